// libruntime.so's entry points.
#include "kernels.hpp"

namespace npu_double {

process& the_process() {
  static auto* const instance = new process;
  return *instance;
}

namespace {

struct thread_context {
  int device = 0;
  int resets = -1;  ///< When the device was set.
};
thread_local thread_context context;

/// An entry point that needs the thread to have a device.
template <class Body>
int on_device(const char* name, Body body) {
  return enter(name, [&](state& now) -> int {
    return context.resets == the_process().resets ? body(now) : no_context;
  });
}

template <class Body>
int on_stream(const char* name, void* handle, Body body) {
  return on_device(name, [&](state& now) -> int {
    const auto found =
        now.streams.find(handle != nullptr ? address_of(handle) : static_cast<address>(context.device));
    if (!now.require(found != now.streams.end(), std::string(name) + " on a stream that does not exist")) {
      return bad_parameter;
    }
    return found->second.device == context.device ? body(now, found->second) : foreign_stream;
  });
}

template <class Map>
int release(state& now, Map& objects, void* handle, std::uint64_t bytes, const std::string& what) {
  if (handle == nullptr ||
      !now.require(objects.contains(address_of(handle)), "releasing " + what + " that is not live")) {
    return bad_parameter;
  }
  now.require(!now.is_queued({address_of(handle), bytes}), "releasing " + what + " that queued work uses");
  objects.erase(address_of(handle));
  return success;
}

int copy(state& now, int device, void* to, const void* from, std::uint64_t bytes, int kind) {
  void* target = kind == 2 ? to : now.touch(device, {address_of(to), bytes});
  const void* source = kind == 1 ? from : now.touch(device, {address_of(from), bytes});
  if (target == nullptr || source == nullptr || kind < 1 || kind > 3) {
    return bad_parameter;
  }
  std::memmove(target, source, bytes);
  return success;
}

int fill(state& now, int device, void* to, std::uint32_t value, std::uint64_t bytes) {
  unsigned char* target = now.touch(device, {address_of(to), bytes});
  if (target == nullptr) {
    return bad_parameter;
  }
  std::memset(target, static_cast<int>(value & 0xFF), bytes);
  return success;
}

/// `local_memory` is -1 for the plain launch.
int enqueue(state& now, stream& queue, void* handle, const void* stub, std::uint32_t blocks,
            const void* block, std::uint32_t bytes, std::int64_t local_memory) {
  if (stub == nullptr || block == nullptr || bytes == 0 || blocks == 0 || blocks > 65535) {
    return bad_parameter;
  }
  const auto found = now.functions.find(stub);
  if (found == now.functions.end() || !now.binaries.contains(found->second.binary)) {
    return internal_error;
  }
  const kernel& compiled = found->second.compiled;
  now.require(now.binaries.at(found->second.binary).device == context.device,
              "the stub belongs to another device");
  now.require(local_memory == (compiled.has("v2") ? compiled.number("v2") : -1),
              "the wrong launch call or local memory size");
  const auto* first = static_cast<const unsigned char*>(block);
  now.launches.push_back({found->second, {first, first + bytes}, blocks, handle, context.device});
  work prepared = kernel_run(now, now.launches.back()).prepare();
  for (const range& own : prepared.exclusive) {
    now.require(!now.is_queued(own, &work::exclusive, &queue), "two streams share a live buffer");
  }
  queue.queued.push_back(std::move(prepared));
  return success;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int rtSetDevice(int device) {
  return enter(__func__, [&](state&) {
    if (device < 0 || device >= device_count) {
      return bad_device;
    }
    context = {device, the_process().resets};
    return success;
  });
}

int rtGetDevice(int* device) {
  return on_device(__func__, [&](state&) { return *device = context.device, success; });
}

int rtGetDeviceCount(int* count) {
  return enter(__func__, [&](state&) { return *count = device_count, success; });
}

int rtDeviceSynchronize() {
  return on_device(__func__, [&](state& now) {
    int outcome = success;
    for (auto& [handle, queue] : now.streams) {
      outcome = std::max(outcome, queue.device == context.device ? drain(queue) : 0);
    }
    return outcome;
  });
}

int rtGetSocVersion(char* name, std::uint32_t capacity) {
  return enter(__func__, [&](state& now) {
    if (capacity <= now.chip.size()) {
      return bad_parameter;
    }
    std::memcpy(name, now.chip.c_str(), now.chip.size() + 1);
    return success;
  });
}

int rtGetAiCoreCount(std::uint32_t* count) {
  return on_device(__func__, [&](state& now) { return *count = now.ai_cores(), success; });
}

int rtGetDeviceInfo(std::uint32_t device, int module, int info, std::int64_t* value) {
  return enter(__func__, [&](state& now) {
    if (device >= device_count || info != 3 || (module != 4 && module != 7)) {
      return bad_parameter;
    }
    *value = module == 4 ? now.ai_cores() : now.vector_cores();
    return success;
  });
}

int rtDeviceSetLimit(int device, int limit, std::uint32_t value) {
  return on_device(__func__, [&](state& now) {
    if (limit < 0 || limit > 3) {
      return bad_parameter;
    }
    if ((limit == 1 || limit == 2) && !now.is_950()) {
      return unsupported;
    }
    now.limits[{device, limit}] = value;
    return success;
  });
}

int rtGetC2cCtrlAddr(address* ffts, std::uint32_t* length) {
  return on_device(__func__, [&](state& now) {
    *ffts = state::ffts_address(context.device);
    *length = 32;
    return now.is_950() ? unsupported : success;
  });
}

int rtDevBinaryRegister(const void* image, void** handle) {
  return on_device(__func__, [&](state& now) {
    const auto magic = read<std::uint32_t>(image);
    const auto length = read<std::uint64_t>(image, 16);
    if ((magic != 0x41415246 && magic != 0x43554245) || read<std::uint32_t>(image, 4) != 0 || length == 0) {
      return bad_parameter;
    }
    *handle = reinterpret_cast<void*>(now.new_address(1));
    now.binaries[address_of(*handle)] = {context.device, magic,
                                         read_image({read<const char*>(image, 8), length})};
    return success;
  });
}

int rtDevBinaryUnRegister(void* handle) {
  return on_device(__func__, [&](state& now) { return release(now, now.binaries, handle, 1, "a binary"); });
}

int rtFunctionRegister(void* handle, const void* stub, const char* stub_name, const char* symbol,
                       std::uint32_t mode) {
  return on_device(__func__, [&](state& now) {
    const auto image = now.binaries.find(address_of(handle));
    if (image == now.binaries.end() || stub == nullptr || mode != 0) {
      return bad_parameter;
    }
    if (std::ranges::any_of(now.functions, [&](const auto& known) {
          return known.first == stub || known.second.stub_name == stub_name;
        })) {
      return duplicate_kernel;
    }
    const auto found = image->second.kernels.find(symbol);
    if (found == image->second.kernels.end()) {
      return internal_error;
    }
    now.require((image->second.magic == 0x41415246) == found->second.on_vector_cores(),
                "the magic does not fit the mix mode");
    now.functions[stub] = {image->first, stub_name, found->second};
    return success;
  });
}

int rtKernelLaunch(const void* stub, std::uint32_t blocks, void* block, std::uint32_t bytes, void* unused,
                   void* handle) {
  return on_stream(__func__, handle, [&](state& now, stream& queue) {
    now.require(unused == nullptr, "a launch's descriptor is not null");
    return enqueue(now, queue, handle, stub, blocks, block, bytes, -1);
  });
}

int rtKernelLaunchWithFlagV2(const void* stub, std::uint32_t blocks, void* arguments, void* unused,
                             void* handle, std::uint32_t flags, const void* config) {
  return on_stream(__func__, handle, [&](state& now, stream& queue) {
    now.require(unused == nullptr && flags == 0 && all_zero(arguments, 8, 16) &&
                    all_zero(arguments, 20, 40) && all_zero(config, 0, 12),
                "a V2 launch's unused fields are not zero");
    return enqueue(now, queue, handle, stub, blocks, read<void*>(arguments),
                   read<std::uint32_t>(arguments, 16), read<std::uint32_t>(config, 12));
  });
}

int rtMalloc(void** memory, std::uint64_t bytes, std::uint32_t type, std::uint16_t module) {
  return on_device(__func__, [&](state& now) {
    std::uint64_t available = now.capacity;
    for (const auto& [first, held] : now.memory) {
      available -= held.device == context.device ? std::min(available, held.bytes) : 0;
    }
    if (bytes == 0 || type != 2 || module != 0) {
      return bad_parameter;
    }
    if (bytes > available) {
      return out_of_memory;
    }
    *memory = reinterpret_cast<void*>(now.new_address(bytes));
    now.memory[address_of(*memory)] = {context.device, bytes};
    return success;
  });
}

int rtMallocHost(void** memory, std::uint64_t bytes, std::uint16_t /*module*/) {
  return on_device(__func__, [&](state& now) {
    std::vector<unsigned char> storage(bytes, poison);
    *memory = storage.data();
    now.pinned[address_of(*memory)] = std::move(storage);
    return success;
  });
}

int rtFree(void* memory) {
  return on_device(__func__, [&](state& now) {
    const auto found = now.memory.find(address_of(memory));
    return release(now, now.memory, memory, found != now.memory.end() ? found->second.bytes : 0, "memory");
  });
}

int rtFreeHost(void* memory) {
  return on_device(__func__,
                   [&](state& now) { return release(now, now.pinned, memory, 1, "pinned memory"); });
}

int rtMemcpy(void* to, std::uint64_t capacity, const void* from, std::uint64_t bytes, int kind) {
  return on_device(__func__, [&](state& now) {
    return bytes == 0 || bytes > capacity ? bad_parameter : copy(now, context.device, to, from, bytes, kind);
  });
}

int rtMemcpyAsync(void* to, std::uint64_t capacity, const void* from, std::uint64_t bytes, int kind,
                  void* handle) {
  return on_stream(__func__, handle, [&](state& now, stream& queue) -> int {
    if (bytes == 0 || bytes > capacity || (kind == 3 && (address_of(to) | address_of(from)) % 64 != 0)) {
      return bad_parameter;
    }
    const address host = address_of(kind == 1 ? from : to);
    const bool is_pageable = kind != 3 && !now.pinned.contains(host);
    queue.queued.push_back({[=, &now, device = queue.device] {
                              return kind == 3 || is_pageable || now.pinned.contains(host)
                                         ? copy(now, device, to, from, bytes, kind)
                                         : internal_error;
                            },
                            {{address_of(to), bytes}, {address_of(from), bytes}}});
    return is_pageable ? drain(queue) : success;
  });
}

int rtMemset(void* to, std::uint64_t capacity, std::uint32_t value, std::uint64_t bytes) {
  return on_device(__func__, [&](state& now) {
    return bytes == 0 || bytes > capacity ? bad_parameter : fill(now, context.device, to, value, bytes);
  });
}

int rtMemsetAsync(void* to, std::uint64_t capacity, std::uint32_t value, std::uint64_t bytes, void* handle) {
  return on_stream(__func__, handle, [&](state& now, stream& queue) {
    if (bytes == 0 || bytes > capacity) {
      return bad_parameter;
    }
    queue.queued.push_back({[=, &now, device = queue.device] { return fill(now, device, to, value, bytes); },
                            {{address_of(to), bytes}}});
    return success;
  });
}

int rtStreamCreate(void** handle, int /*priority*/) {
  return on_device(__func__, [&](state& now) {
    *handle = reinterpret_cast<void*>(now.new_address(1));
    now.streams[address_of(*handle)] = {context.device};
    return success;
  });
}

int rtStreamDestroy(void* handle) {
  return on_stream(__func__, handle, [&](state& now, stream& queue) {
    now.require(queue.queued.empty(), "destroying a stream that has work queued");
    return release(now, now.streams, handle, 1, "a stream");
  });
}

int rtStreamSynchronize(void* handle) {
  return on_stream(__func__, handle, [&](state&, stream& queue) { return drain(queue); });
}

int rtStreamQuery(void* handle) {
  return on_stream(__func__, handle,
                   [&](state&, stream& queue) { return queue.queued.empty() ? success : stream_pending; });
}
}
// NOLINTEND(readability-identifier-naming)

}  // namespace npu_double
