// The getters of libtorch's stable C interface, for `Parameter` in rig.py.
#include <Python.h>

#include <cstdint>
#include <cstring>

namespace {

struct tensor_fields {
  void* data;
  std::int64_t storage_bytes;
  std::int32_t dtype;
  std::int32_t device_type;
  std::int32_t device_index;
};

/// As with an `at::Tensor`, the handle is the address of a pointer: here, to a `bytes`.
template <class Field>
std::int32_t get(PyObject* const* handle, Field tensor_fields::* field, Field* out) {
  if (PyBytes_GET_SIZE(*handle) == 0) {
    return 1;
  }
  tensor_fields fields{};
  std::memcpy(&fields, PyBytes_AS_STRING(*handle), sizeof fields);
  *out = fields.*field;
  return 0;
}

}  // namespace

extern "C" {

std::int32_t aoti_torch_device_type_cuda() { return 1; }

std::int32_t aoti_torch_get_data_ptr(PyObject* const* handle, void** out) {
  return get(handle, &tensor_fields::data, out);
}

std::int32_t aoti_torch_get_storage_size(PyObject* const* handle, std::int64_t* out) {
  return get(handle, &tensor_fields::storage_bytes, out);
}

std::int32_t aoti_torch_get_dtype(PyObject* const* handle, std::int32_t* out) {
  return get(handle, &tensor_fields::dtype, out);
}

std::int32_t aoti_torch_get_device_type(PyObject* const* handle, std::int32_t* out) {
  return get(handle, &tensor_fields::device_type, out);
}

std::int32_t aoti_torch_get_device_index(PyObject* const* handle, std::int32_t* out) {
  return get(handle, &tensor_fields::device_index, out);
}
}
