// Device memory: allocation, copies and pointer attributes.
#include <algorithm>

#include "state.hpp"

namespace cuda_double::detail {
namespace {

// Far from anything that the process maps, and from integers that a test would pass.
constexpr CUdeviceptr first_address = 0x0D00'0000'0000'0000;
CUdeviceptr next_address = first_address;

/// The allocation that an address is in, or one past.
memory_state* find_memory(CUdeviceptr address) {
  auto after = driver().memory.upper_bound(address);
  if (after == driver().memory.begin()) return nullptr;
  memory_state& candidate = std::prev(after)->second;
  return address - candidate.info.address <= candidate.info.size ? &candidate : nullptr;
}

memory_state& allocate(CUcontext context, allocation info) {
  driver_state& d = driver();
  require(info.size > 0, "the size is zero");
  info.device = device_of(context);
  std::size_t available = device_at(info.device).memory;
  for (const auto& [address, other] : d.memory)
    available -= other.info.device == info.device ? other.info.size : 0;
  fail_unless(info.size <= available, CUDA_ERROR_OUT_OF_MEMORY);

  // Aligned to the promised 256 bytes and to no more.
  info.address = next_address + 256;
  next_address += (info.size / 512 + 2) * 512;
  if (d.log.recording) d.log.allocations.push_back(info);
  return d.memory[info.address] = {info, context};
}

void release(CUdeviceptr address) {
  require(driver().memory.erase(address) == 1, "this is not a live allocation");
}

std::byte* content_at(CUdeviceptr address, std::size_t size) {
  memory_state* memory = find_memory(address);
  require(memory != nullptr, "this is not device memory");
  const std::size_t offset = address - memory->info.address;
  require(size <= memory->info.size - offset, "the range leaves its allocation");
  if (memory->content.size() < offset + size) memory->content.resize(offset + size, std::byte{0xCD});
  return memory->content.data() + offset;
}

void write_device(CUdeviceptr target, const void* source, std::size_t size) {
  if (size > 0) std::memcpy(content_at(target, size), source, size);
}

void read_device(void* target, CUdeviceptr source, std::size_t size) {
  if (size > 0) std::memcpy(target, content_at(source, size), size);
}

void fill_device(CUdeviceptr target, unsigned char value, std::size_t size) {
  if (size > 0) std::memset(content_at(target, size), value, size);
}

void copy_on_device(CUdeviceptr target, CUdeviceptr source, std::size_t size) {
  require(target + size <= source || source + size <= target, "the two ranges overlap");
  std::vector<std::byte> bytes(size);
  read_device(bytes.data(), source, size);
  write_device(target, bytes.data(), size);
}

void check_node_range(CUdeviceptr address, std::size_t size, CUcontext context) {
  require(size > 0, "a node cannot be empty");
  content_at(address, size);
  require(context != nullptr && find_memory(address)->context == context, "the memory is another context's");
}

/// Does the work at once, or leaves a node that stands for it if the stream is capturing.
template <class Work>
CUresult transfer(std::string_view name, CUstream stream, CUgraphNodeType type, const Work& work,
                  const std::function<void()>& replayed = {}) {
  return entry(name, [&](driver_state&) {
    if (stream_state* capturing = enqueue_on(stream)) {
      capture_node(*capturing, {.type = type, .transfer = replayed});
    } else {
      work();
    }
  });
}

CUresult allocate_on_stream(CUdeviceptr* address, std::size_t size, CUstream stream) {
  return entry("cuMemAllocAsync", [&](driver_state&) {
    CUcontext context = context_of(stream);
    fail_unless(device_at(device_of(context)).memory_pools, CUDA_ERROR_NOT_SUPPORTED);
    stream_state* capturing = enqueue_on(stream);
    const memory_state& memory = allocate(
        context,
        {.size = size, .stream_ordered = true, .graph_owned = capturing != nullptr, .stream = stream});
    output(address) = memory.info.address;
    if (capturing != nullptr)
      capture_node(*capturing, {.type = CU_GRAPH_NODE_TYPE_MEM_ALLOC, .memory = memory});
  });
}

CUresult free_on_stream(CUdeviceptr address, CUstream stream) {
  return entry("cuMemFreeAsync", [&](driver_state& d) {
    if (stream_state* capturing = enqueue_on(stream)) {
      require(d.memory.contains(address) && d.memory[address].info.graph_owned,
              "a capture can free only what a graph allocated");
      capture_node(*capturing, {.type = CU_GRAPH_NODE_TYPE_MEM_FREE, .memory = d.memory[address]});
    }
    release(address);
  });
}

}  // namespace

void check_for_freed_memory(const void* argument, std::size_t size) {
  CUdeviceptr address = 0;
  if (size != sizeof address) return;
  std::memcpy(&address, argument, size);
  if (address >= first_address && address < next_address && find_memory(address) == nullptr) {
    note_violation("an argument points to freed memory");
  }
}

std::function<void()> node_transfer(const CUDA_MEMSET_NODE_PARAMS* given, CUcontext context) {
  require(given != nullptr && given->height == 1, "the double knows only fills of one row");
  const std::size_t element = given->elementSize;
  require(element == 1 || element == 2 || element == 4, "an element has 1, 2 or 4 bytes");
  require(given->dst % element == 0, "the address is misaligned");
  require(element == 4 || given->value >> 8 * element == 0, "the value does not fit an element");
  check_node_range(given->dst, given->width * element, context);
  return [fill = *given, element] {
    for (std::size_t index = 0; index < fill.width; ++index) {
      write_device(fill.dst + index * element, &fill.value, element);
    }
  };
}

std::function<void()> node_transfer(const CUDA_MEMCPY3D* given, CUcontext context) {
  require(given != nullptr && given->Height == 1 && given->Depth == 1, "only one row can be updated");
  require(given->srcMemoryType == CU_MEMORYTYPE_DEVICE && given->dstMemoryType == CU_MEMORYTYPE_DEVICE,
          "the double knows only copies on the device");
  const CUdeviceptr target = given->dstDevice + given->dstXInBytes;
  const CUdeviceptr source = given->srcDevice + given->srcXInBytes;
  check_node_range(target, given->WidthInBytes, context);
  check_node_range(source, given->WidthInBytes, context);
  return [=, size = given->WidthInBytes] { copy_on_device(target, source, size); };
}

extern "C" {

CUresult cuMemAlloc_v2(CUdeviceptr* address, std::size_t size) {
  return entry(__func__, [&](driver_state&) {
    forbid_during_capture();
    output(address) = allocate(current_context(), {.size = size}).info.address;
  });
}

CUresult cuMemPoolCreate(CUmemoryPool* pool, const CUmemPoolProps* given) {
  return entry(__func__, [&](driver_state& d) {
    forbid_during_capture();
    require(given != nullptr && given->allocType == CU_MEM_ALLOCATION_TYPE_PINNED &&
                given->handleTypes == CU_MEM_HANDLE_TYPE_NONE && given->maxSize == 0 &&
                given->location.type == CU_MEM_LOCATION_TYPE_DEVICE,
            "the double knows only a plain pool of a device");
    fail_unless(device_at(given->location.id).memory_pools, CUDA_ERROR_NOT_SUPPORTED);
    output(pool) = d.pools.add(given->location.id);
  });
}

CUresult cuMemPoolDestroy(CUmemoryPool pool) {
  return entry(__func__, [&](driver_state& d) { d.pools.remove(pool); });
}

CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value) {
  return entry(__func__, [&](driver_state& d) {
    d.pools.get(pool);
    require(attribute == CU_MEMPOOL_ATTR_RELEASE_THRESHOLD && value != nullptr,
            "the double does not know this attribute");
  });
}

CUresult cuMemAllocFromPoolAsync(CUdeviceptr* address, std::size_t size, CUmemoryPool pool, CUstream stream) {
  return entry(__func__, [&](driver_state& d) {
    CUcontext context = context_of(stream);
    require(d.pools.get(pool) == device_of(context), "the pool is another device's");
    require(enqueue_on(stream) == nullptr, "the double cannot capture this");
    output(address) =
        allocate(context, {.size = size, .stream_ordered = true, .stream = stream}).info.address;
  });
}

CUresult cuMemFree_v2(CUdeviceptr address) {
  return entry(__func__, [&](driver_state&) {
    current_context();
    forbid_during_capture();
    if (address != 0) release(address);
  });
}

CUresult cuMemcpyHtoD_v2(CUdeviceptr target, const void* source, std::size_t size) {
  return transfer(__func__, nullptr, CU_GRAPH_NODE_TYPE_MEMCPY, [&] { write_device(target, source, size); });
}

CUresult cuMemcpyDtoH_v2(void* target, CUdeviceptr source, std::size_t size) {
  return transfer(__func__, nullptr, CU_GRAPH_NODE_TYPE_MEMCPY, [&] { read_device(target, source, size); });
}

CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr target, const void* source, std::size_t size, CUstream stream) {
  return transfer(__func__, stream, CU_GRAPH_NODE_TYPE_MEMCPY, [&] { write_device(target, source, size); });
}

CUresult cuMemcpyDtoHAsync_v2(void* target, CUdeviceptr source, std::size_t size, CUstream stream) {
  return transfer(__func__, stream, CU_GRAPH_NODE_TYPE_MEMCPY, [&] { read_device(target, source, size); });
}

CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr target, CUdeviceptr source, std::size_t size, CUstream stream) {
  const auto copy = [=] { copy_on_device(target, source, size); };
  return transfer(__func__, stream, CU_GRAPH_NODE_TYPE_MEMCPY, copy, copy);
}

CUresult cuMemsetD8_v2(CUdeviceptr target, unsigned char value, std::size_t size) {
  return transfer(__func__, nullptr, CU_GRAPH_NODE_TYPE_MEMSET, [&] { fill_device(target, value, size); });
}

CUresult cuMemsetD8Async(CUdeviceptr target, unsigned char value, std::size_t size, CUstream stream) {
  const auto fill = [=] { fill_device(target, value, size); };
  return transfer(__func__, stream, CU_GRAPH_NODE_TYPE_MEMSET, fill, fill);
}

CUresult cuPointerGetAttribute(void* value, CUpointer_attribute attribute, CUdeviceptr address) {
  return entry(__func__, [&](driver_state&) {
    const memory_state* memory = find_memory(address);
    fail_unless(memory != nullptr && address != memory->info.address + memory->info.size,
                CUDA_ERROR_INVALID_VALUE);
    const auto answer = [&]<class T>(T result) { output(static_cast<T*>(value)) = result; };
    switch (attribute) {
      case CU_POINTER_ATTRIBUTE_CONTEXT:
        return answer(memory->context);
      case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        return answer(unsigned{CU_MEMORYTYPE_DEVICE});
      case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
        return answer(address);
      case CU_POINTER_ATTRIBUTE_IS_MANAGED:
        return answer(0U);
      case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        return answer(memory->info.device);
      case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        return answer(memory->info.address);
      case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
        return answer(memory->info.size);
      default:
        throw refusal{CUDA_ERROR_INVALID_VALUE, "the double does not know this attribute"};
    }
  });
}

}  // extern "C"

EXPORT_SINCE(11020, cuMemAllocAsync, allocate_on_stream);
EXPORT_SINCE(11020, cuMemFreeAsync, free_on_stream);

}  // namespace cuda_double::detail
