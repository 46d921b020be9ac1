#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>

#include "../launcher/torch_access.hpp"
#include "compiler_off.hpp"

// What a whole function needs of PyTorch, beyond a tensor's address. _function/torch_calls.py finds it all.
namespace tlaunch::detail::python {

using extents = std::span<const std::int64_t>;

// The types that the names of two of PyTorch's C++ functions spell, as the C++ ABI passes them.
namespace torch_abi {

struct sizes {
  const std::int64_t* data;
  std::size_t size;
};

template <class T>
struct optional {
  T value;
  bool has_value;
};

struct device {
  std::int8_t type;
  std::int8_t index;
};

struct tensor {
  tensor(const tensor&) = delete;
  tensor& operator=(const tensor&) = delete;
  ~tensor() {}  // NOLINT(modernize-use-equals-default): it must be returned through memory
  void* fields;
};

using as_strided = tensor(void* base, sizes shape, sizes strides, optional<std::int64_t>* offset);
using empty_strided = tensor(sizes shape, sizes strides, optional<std::int8_t> type,
                             optional<std::int8_t> layout, optional<device> where, optional<bool> is_pinned);

}  // namespace torch_abi

/// A device as PyTorch names it.
struct torch_device {
  std::int32_t type = 0;
  std::int32_t index = -1;
  torch_abi::empty_strided* allocate = nullptr;  ///< A way around the dispatcher, if there is one.
};

/// All that a trace takes for granted about a tensor, apart from its sizes and its address.
struct tensor_sort {
  word keys = 0;  ///< Its dispatch keys, which show its layout, its kind of device, and bits such as conj.
  word rest = 0;  ///< Its low byte is zero.

  static constexpr word gradient_bit = word{1} << 8;

  [[nodiscard]] bool requires_grad() const { return (rest & gradient_bit) != 0; }
  friend bool operator==(const tensor_sort&, const tensor_sort&) = default;
};

class torch_calls {
  using failure = std::int32_t;

 public:
  /// An `at::Tensor` that has no Python object. It needs no GIL.
  using bare_tensor = std::unique_ptr<void, failure (*)(void*)>;

  explicit torch_calls(PyObject* described)
      : tensor_type_(attribute<"tensor_type">(described)),
        context_type_(attribute<"context_type">(described)),
        find_thread_keys_(attribute<"find_thread_keys">(described)),
        raise_versions_(attribute<"raise_versions">(described)),
        allocate_in_python_(attribute<"allocate_in_python">(described)),
        view_in_python_(attribute<"view_in_python">(described)),
        keys_offset_(integer_from(attribute<"keys_offset">(described))) {
    find<"dim">(described, dim_);
    find<"sizes">(described, sizes_);
    find<"strides">(described, strides_);
    find<"storage_offset">(described, storage_offset_);
    find<"device_index">(described, device_index_);
    find<"device_type">(described, device_type_);
    find<"data_ptr">(described, data_);
    find<"empty_strided">(described, empty_strided_);
    find<"from_blob">(described, from_blob_);
    find<"delete">(described, delete_);
    find<"grad_mode">(described, is_grad_enabled);
    find<"requires_grad">(described, requires_grad_);
    find<"wrap">(described, wrap_);
    find<"as_strided">(described, as_strided_);
    const object codes = attribute<"dtype_codes">(described);
    for (std::size_t index = 1; index < dtypes.size(); ++index) {
      PyObject* const code = find_item(codes, string(dtypes[index].name));
      codes_[index] = code != nullptr ? static_cast<std::int32_t>(integer_from(code)) : -1;
      if (code != nullptr) {
        types_.at(static_cast<std::size_t>(codes_[index])) = static_cast<dtype>(index);
      }
    }
  }

  [[nodiscard]] bool is_tensor(PyObject* value) const { return is_instance(value, tensor_type_); }

  /// The `ctx` of an `autograd.Function`.
  [[nodiscard]] bool is_autograd_context(PyObject* value) const {
    return !plain_tensors.covers(value) && is_instance(value, context_type_);
  }

  /// The dispatch keys that this thread adds and leaves out. They show autocast, inference mode, dispatch
  /// modes and functorch's transforms.
  [[nodiscard]] TLAUNCH_INLINE std::span<const word, 2> thread_keys() const {
    thread_local const word* keys = nullptr;
    if (keys == nullptr) [[unlikely]] {
      keys = reinterpret_cast<const word*>(address_from(call_uncompiled(find_thread_keys_)));
    }
    return std::span<const word, 2>(keys, 2);
  }

  /// For any tensor that `plain_tensors` covers.
  TLAUNCH_INLINE tensor_sort sort_of(PyObject* tensor) const {
    void* const handle = plain_tensors.handle_of(tensor);
    const auto* const fields = *static_cast<const std::byte* const*>(handle);
    tensor_sort sort;
    std::memcpy(&sort.keys, fields + keys_offset_, sizeof sort.keys);
    std::int64_t rank = 0;
    std::int32_t device = 0;
    dim_(handle, &rank);
    device_index_(handle, &device);
    const bool is_parameter = reinterpret_cast<PyObject*>(Py_TYPE(tensor)) != tensor_type_;
    sort.rest = (requires_grad_(fields) ? tensor_sort::gradient_bit : 0) | word{is_parameter} << 9 |
                plain_tensors.dtype_of(tensor) << 16 | static_cast<word>(device + 1) << 24 |
                static_cast<word>(rank) << 40;
    return sort;
  }

  [[nodiscard]] torch_device device_of(PyObject* tensor) const {
    torch_device device;
    device_type_(plain_tensors.handle_of(tensor), &device.type);
    device_index_(plain_tensors.handle_of(tensor), &device.index);
    return device;
  }

  /// Leaves the device to the caller. The view's shape is the tensor's own. False if it has no address.
  TLAUNCH_INLINE bool describe(PyObject* tensor, tensor_view& out) const {
    void* const handle = plain_tensors.handle_of(tensor);
    std::int64_t rank = 0;
    std::int64_t* shape = nullptr;
    std::int64_t* strides = nullptr;
    if (overrides_data_ptr(tensor) || (data_(handle, &out.data) | dim_(handle, &rank) |
                                       sizes_(handle, &shape) | strides_(handle, &strides)) != 0) {
      return false;
    }
    out.type = type_of(tensor);
    out.extent = static_cast<std::size_t>(plain_tensors.storage_bytes(tensor));
    out.shape = {shape, static_cast<std::size_t>(rank)};
    out.strides = {strides, static_cast<std::size_t>(rank)};
    return true;
  }

  /// Null if there is no memory.
  TLAUNCH_INLINE bare_tensor try_allocate(extents shape, extents strides, dtype type,
                                          torch_device device) const {
    if (device.allocate != nullptr) [[likely]] {
      const auto narrow = [](std::int32_t code) { return static_cast<std::int8_t>(code); };
      try {
        return {
            new torch_abi::tensor(device.allocate(
                {shape.data(), shape.size()}, {strides.data(), strides.size()}, {narrow(code_of(type)), true},
                {}, {{narrow(device.type), narrow(device.index)}, true}, {})),
            delete_};
      } catch (const std::exception&) {
        return {nullptr, delete_};
      }
    }
    void* made = nullptr;
    empty_strided_(std::ssize(shape), shape.data(), strides.data(), code_of(type), device.type, device.index,
                   &made);
    return {made, delete_};
  }

  /// A failure is tried again from Python, which raises PyTorch's own exception.
  TLAUNCH_INLINE object allocate(extents shape, extents strides, dtype type, torch_device device) const {
    const bare_tensor made = try_allocate(shape, strides, type, device);
    return made != nullptr ? own(wrap_(made.get())) : allocate_in_python(shape, strides, type, device);
  }

  [[nodiscard]] void* address_of(const bare_tensor& tensor) const { return address_at(tensor.get()); }
  [[nodiscard]] void* address_of(PyObject* tensor) const {
    return plain_tensors.covers(tensor) ? address_at(plain_tensors.handle_of(tensor)) : nullptr;
  }

  /// A tensor over memory that it does not own.
  object borrow(const tensor_view& memory, torch_device device) const {
    void* made = nullptr;
    if (from_blob_(memory.data, std::ssize(memory.shape), memory.shape.data(), memory.strides.data(), 0,
                   code_of(memory.type), device.type, device.index, &made) != 0) {
      raise(PyExc_RuntimeError, "tlaunch: PyTorch could not make the tensor for an operator");
    }
    return own(wrap_(bare_tensor(made, delete_).get()));
  }

  /// `offset` is in bytes from the base's first element.
  object view(PyObject* base, extents shape, extents strides, std::int64_t offset, dtype type) const {
    std::int64_t start = 0;
    storage_offset_(plain_tensors.handle_of(base), &start);
    const std::int64_t size = size_of(type);
    const auto is_negative = [](std::int64_t number) {
      return number < 0;
    };  // a SymInt may read as a pointer
    if (as_strided_ == nullptr || type != type_of(base) || offset % size != 0 || start + offset / size < 0 ||
        std::ranges::any_of(shape, is_negative) || std::ranges::any_of(strides, is_negative)) [[unlikely]] {
      return call_uncompiled(view_in_python_, base, tuple_of(shape), tuple_of(strides),
                             own(PyLong_FromLong(offset)), string(name_of(type)));
    }
    torch_abi::optional<std::int64_t> first{start + offset / size, true};
    const bare_tensor made(
        new torch_abi::tensor(as_strided_(plain_tensors.handle_of(base), {shape.data(), shape.size()},
                                          {strides.data(), strides.size()}, &first)),
        delete_);
    return own(wrap_(made.get()));
  }

  /// `tensors` is a tuple.
  void raise_versions(PyObject* tensors) const { call(raise_versions_, tensors); }

  bool (*is_grad_enabled)() = nullptr;

 private:
  template <literal Name, class Function>
  static void find(PyObject* described, Function*& out) {
    const object addresses = attribute<"addresses">(described);
    out = reinterpret_cast<Function*>(address_from(own(PyObject_GetItem(addresses, interned<Name>()))));
  }

  static bool is_instance(PyObject* value, PyObject* type) {
    return PyType_IsSubtype(Py_TYPE(value), reinterpret_cast<PyTypeObject*>(type)) != 0;
  }

  static object tuple_of(extents numbers) {
    object tuple = own(PyTuple_New(std::ssize(numbers)));
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      PyTuple_SET_ITEM(tuple.get(), static_cast<Py_ssize_t>(index),
                       own(PyLong_FromLong(numbers[index])).release());
    }
    return tuple;
  }

  TLAUNCH_COLD object allocate_in_python(extents shape, extents strides, dtype type,
                                         torch_device device) const {
    return call_uncompiled(allocate_in_python_, tuple_of(shape), tuple_of(strides), string(name_of(type)),
                           own(PyLong_FromLong(device.index)));
  }

  [[nodiscard]] void* address_at(void* handle) const {
    void* data = nullptr;
    data_(handle, &data);
    return data;
  }

  [[nodiscard]] std::int32_t code_of(dtype type) const { return codes_[static_cast<std::size_t>(type)]; }
  TLAUNCH_INLINE dtype type_of(PyObject* tensor) const {
    return types_[plain_tensors.dtype_of(tensor) % types_.size()];
  }

  object tensor_type_;
  object context_type_;
  object find_thread_keys_;
  object raise_versions_;
  object allocate_in_python_;
  object view_in_python_;
  std::int64_t keys_offset_;  ///< Of the dispatch keys in a `TensorImpl`.
  std::array<std::int32_t, dtypes.size()> codes_{};
  std::array<dtype, 256> types_{};

  failure (*dim_)(void* tensor, std::int64_t* out) = nullptr;
  failure (*sizes_)(void* tensor, std::int64_t** out) = nullptr;
  failure (*strides_)(void* tensor, std::int64_t** out) = nullptr;
  failure (*storage_offset_)(void* tensor, std::int64_t* out) = nullptr;
  failure (*device_index_)(void* tensor, std::int32_t* out) = nullptr;
  failure (*device_type_)(void* tensor, std::int32_t* out) = nullptr;
  failure (*data_)(void* tensor, void** out) = nullptr;
  failure (*empty_strided_)(std::int64_t rank, const std::int64_t* shape, const std::int64_t* strides,
                            std::int32_t type, std::int32_t device_type, std::int32_t device,
                            void** out) = nullptr;
  failure (*from_blob_)(void* data, std::int64_t rank, const std::int64_t* shape, const std::int64_t* strides,
                        std::int64_t offset, std::int32_t type, std::int32_t device_type, std::int32_t device,
                        void** out) = nullptr;
  failure (*delete_)(void* tensor) = nullptr;
  bool (*requires_grad_)(const void* fields) = nullptr;
  PyObject* (*wrap_)(void* tensor) = nullptr;
  torch_abi::as_strided* as_strided_ = nullptr;  ///< May be null.
};

/// Set before the first function runs, and never freed.
inline constinit const torch_calls* torch = nullptr;

}  // namespace tlaunch::detail::python
