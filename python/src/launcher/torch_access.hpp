#pragma once

#include <cstddef>
#include <cstdint>

#include "../cpython/native_type.hpp"
#include "known_values.hpp"

// Quicker ways to what Triton asks PyTorch. torch_access.py finds them.
namespace tlaunch::detail::python {

/// A stream's handle, and the object that it came as, if any.
struct stream_argument {
  void* handle;
  PyObject* given;

  [[nodiscard]] object as_object() const {
    return given != nullptr ? share(given) : own(PyLong_FromVoidPtr(handle));
  }
};

struct torch_getters {
  object device_getter;
  object native_device_getter;  ///< The function in C that it ends in, or `None` if there is only one device.
  object stream_getter;
  const dl_exchange* exchange = nullptr;
  object first_device;

  TLAUNCH_INLINE object device(PyObject* getter) const {
    if (getter != device_getter) {
      return call(share(getter));
    }
    return native_device_getter == Py_None ? first_device : call(native_device_getter);
  }

  TLAUNCH_INLINE stream_argument stream(PyObject* getter, PyObject* device, kept_objects& kept) const {
    if (getter != stream_getter || exchange == nullptr) {
      PyObject* const given = kept.keep(call(share(getter), device));
      return {handle_from(given), given};
    }
    constexpr std::int32_t dlpack_cuda = 2;
    void* handle = nullptr;
    if (exchange->current_stream(dlpack_cuda, static_cast<std::int32_t>(extent_from(device)), &handle) != 0) {
      propagate();
    }
    return {handle, nullptr};
  }
};

/// Reads a plain `torch.Tensor` through libtorch's stable C interface, several times as fast as DLPack does.
class torch_tensors {
 public:
  torch_tensors() = default;

  /// `described` is a `TensorInterface` of torch_access.py.
  explicit torch_tensors(PyObject* described)
      : first_type_(attribute<"first_type">(described).release()),
        last_type_(attribute<"last_type">(described).release()),
        offset_(integer_from(attribute<"offset">(described))),
        gpu_code_(integer_from(attribute<"gpu_code">(described))),
        gpu_(is_true(attribute<"is_rocm">(described)) ? device_type::hip : device_type::cuda),
        data_(function<"data_ptr", void*>(described)),
        dtype_(function<"dtype", std::int32_t>(described)),
        device_type_(function<"device_type", std::int32_t>(described)),
        device_index_(function<"device_index", std::int32_t>(described)),
        storage_bytes_(function<"storage_size", std::int64_t>(described)) {}

  /// Whether the rest may be asked of it.
  [[nodiscard]] TLAUNCH_INLINE bool covers(PyObject* value) const {
    const auto* const type = reinterpret_cast<PyObject*>(Py_TYPE(value));
    return type == first_type_ || type == last_type_;
  }

  /// PyTorch's number for it.
  TLAUNCH_INLINE word dtype_of(PyObject* tensor) const {
    std::int32_t code = 0;
    dtype_(handle_of(tensor), &code);
    return static_cast<word>(code);
  }

  /// False for a tensor that has no address, such as a sparse one, or that has its own way to give it.
  TLAUNCH_INLINE bool locate(PyObject* tensor, known_tensor& out) const {
    void* const handle = handle_of(tensor);
    void* data = nullptr;
    std::int32_t kind = 0;
    std::int32_t index = 0;
    if (overrides_data_ptr(tensor) ||
        (data_(handle, &data) | device_type_(handle, &kind) | device_index_(handle, &index)) != 0) {
      return false;
    }
    out = {tensor, reinterpret_cast<word>(data), kind == gpu_code_ ? gpu_ : device_type::other, index};
    return true;
  }

  /// A tensor that still has its address is still on its device.
  TLAUNCH_INLINE bool locate_again(known_tensor& known) const {
    void* data = nullptr;
    return (data_(handle_of(known.source), &data) == 0 && reinterpret_cast<word>(data) == known.address) ||
           locate(known.source, known);
  }

  /// For a tensor that has an address.
  TLAUNCH_INLINE std::int64_t storage_bytes(PyObject* tensor) const {
    std::int64_t bytes = INT64_MAX;
    storage_bytes_(handle_of(tensor), &bytes);
    return bytes;
  }

  /// Its `at::Tensor`, which libtorch's functions take.
  TLAUNCH_INLINE void* handle_of(PyObject* tensor) const {
    return reinterpret_cast<std::byte*>(tensor) + offset_;
  }

 private:
  template <class Answer>
  using getter = std::int32_t (*)(void* tensor, Answer* out);

  template <literal Name, class Answer>
  static getter<Answer> function(PyObject* described) {
    return reinterpret_cast<getter<Answer>>(address_from(attribute<Name>(described)));
  }

  PyObject* first_type_ = nullptr;  ///< Kept for good, as is the next.
  PyObject* last_type_ = nullptr;
  std::int64_t offset_ = 0;  ///< Of the `at::Tensor` in the Python object.
  std::int64_t gpu_code_ = 0;
  device_type gpu_ = device_type::other;
  getter<void*> data_ = nullptr;
  getter<std::int32_t> dtype_ = nullptr;
  getter<std::int32_t> device_type_ = nullptr;
  getter<std::int32_t> device_index_ = nullptr;
  getter<std::int64_t> storage_bytes_ = nullptr;
};

/// It covers nothing until the first tensor has been classified.
inline constinit torch_tensors plain_tensors;

}  // namespace tlaunch::detail::python
