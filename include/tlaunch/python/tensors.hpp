#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../detail/arguments/signature.hpp"
#include "../dlpack.hpp"
#include "argument_site.hpp"
#include "object.hpp"
#include "small_vector.hpp"

// The protocols by which a Python object says where its memory is.
namespace tlaunch::inline v1::detail::python {

// DLPack 1's structures, as far as they are read here.
struct dl_tensor {
  void* data;
  struct {
    std::int32_t device_type;
    std::int32_t device_id;
  } device;
  std::int32_t ndim;
  struct {
    std::uint8_t code;
    std::uint8_t bits;
    std::uint16_t lanes;
  } dtype;
  const std::int64_t* shape;
  const std::int64_t* strides;
  std::uint64_t byte_offset;
};

struct dl_version {
  std::uint32_t major;
  std::uint32_t minor;
};

struct dl_versioned_tensor {
  dl_version version;
  void* context;
  void* deleter;
  std::uint64_t flags;
  python::dl_tensor dl_tensor;
};

struct dl_exchange {
  dl_version version;
  const dl_exchange* older;
  std::array<void*, 3> owning_conversions;
  int (*view)(void* source, dl_tensor* out);
  int (*current_stream)(std::int32_t device_type, std::int32_t device, void** stream);
};

/// The type's `__dlpack_c_exchange_api__`, or null. A subclass may give `data_ptr()` another meaning, so it
/// does not inherit one, except for PyTorch's `Parameter`.
TLAUNCH_COLD inline const dl_exchange* find_exchange(PyTypeObject* type) {
  constexpr const char* capsule_name = "dlpack_exchange_api";
  const bool is_parameter = std::string_view(type->tp_name) == "Parameter" && type->tp_base != nullptr;
  const object members =
      attribute<"__dict__">(reinterpret_cast<PyObject*>(is_parameter ? type->tp_base : type));
  PyObject* const name = interned<"__dlpack_c_exchange_api__">();
  if (check(PySequence_Contains(members, name)) == 0) {
    return nullptr;
  }
  const object capsule = own(PyObject_GetItem(members, name));
  const auto* table = static_cast<const dl_exchange*>(
      PyCapsule_IsValid(capsule, capsule_name) != 0 ? PyCapsule_GetPointer(capsule, capsule_name) : nullptr);
  while (table != nullptr && table->version.major > dlpack::major_version) {
    table = table->older;
  }
  return table != nullptr && table->version.major == dlpack::major_version && table->view != nullptr
             ? table
             : nullptr;
}

/// Remembers an answer about each of the last few objects, which it keeps alive so that no other takes their
/// address.
template <class Answer, std::size_t Size = 8>
class recent_answers {
 public:
  template <class Find>
  TLAUNCH_INLINE Answer about(PyObject* subject, Find find) {
    for (const auto& [known, answer] : entries_) {
      if (known == subject) {
        return answer;
      }
    }
    return remember(subject, find());
  }

 private:
  TLAUNCH_COLD Answer remember(PyObject* subject, Answer answer) {
    const auto forgotten = std::exchange(entries_[next_++ % Size], {Py_NewRef(subject), answer});
    Py_XDECREF(forgotten.first);
    return answer;
  }

  std::array<std::pair<PyObject*, Answer>, Size> entries_{};
  std::size_t next_ = 0;
};

TLAUNCH_INLINE const dl_exchange* exchange_of(PyObject* value) {
  static constinit recent_answers<const dl_exchange*> tables;
  PyTypeObject* const type = Py_TYPE(value);
  return tables.about(reinterpret_cast<PyObject*>(type), [type] { return find_exchange(type); });
}

/// The quickest protocol: it calls no Python and allocates nothing. Where it declines a tensor, the other
/// protocols either read it or raise the better error.
TLAUNCH_INLINE bool view_by_exchange(const dl_exchange& table, PyObject* value, tensor_view& out) {
  dl_tensor tensor{};
  if (table.view(value, &tensor) != 0) [[unlikely]] {
    PyErr_Clear();
    return false;
  }
  out = dlpack::view_of(tensor);
  out.data = out.extent != 0 ? out.data : nullptr;  // as data_ptr() has it
  return true;
}

/// `stream` is where the tensor will be used; its producer orders its own work before that.
inline bool view_by_dlpack(PyObject* value, void* stream, kept_objects& kept, tensor_view& out) {
  const object method = optional_attribute<"__dlpack__">(value);
  if (method == nullptr) {
    return false;
  }
  const object options = own(Py_BuildValue("{s(ii)}", "max_version", 1, 0));
  if (stream != nullptr) {
    check(PyDict_SetItemString(options, "stream", own(PyLong_FromVoidPtr(stream))));
  }
  PyObject* exported = PyObject_VectorcallDict(method, nullptr, 0, options);
  if (exported == nullptr && PyErr_ExceptionMatches(PyExc_TypeError) != 0) {  // from before DLPack 1
    PyErr_Clear();
    check(PyDict_DelItemString(options, "max_version"));
    exported = PyObject_VectorcallDict(method, nullptr, 0, options);
  }
  // The capsule is left unconsumed, so it frees the tensor itself.
  PyObject* const capsule = kept.keep(own(exported));
  if (PyCapsule_IsValid(capsule, "dltensor_versioned") != 0) {
    out = dlpack::view_of(
        *static_cast<dl_versioned_tensor*>(PyCapsule_GetPointer(capsule, "dltensor_versioned")));
  } else if (PyCapsule_IsValid(capsule, "dltensor") != 0) {
    out = dlpack::view_of(*static_cast<dl_tensor*>(PyCapsule_GetPointer(capsule, "dltensor")));
  } else {
    raise(PyExc_TypeError,
          text({"tlaunch: __dlpack__(): expected a DLPack capsule, got ", type_name(capsule)}));
  }
  return true;
}

inline dtype dtype_of_typestr(std::string_view typestr) {
  constexpr std::string_view kinds = "iuf...b";  // by DLPack's type code
  if (typestr.size() != 3 || typestr[0] == '>' || kinds.find(typestr[1]) == std::string_view::npos) {
    return dtype::opaque;
  }
  return dlpack::dtype_of(static_cast<unsigned>(kinds.find(typestr[1])),
                          8 * (static_cast<unsigned>(typestr[2]) & 0xF), 1);
}

/// The interface does not say whose GPU the memory is on, and its strides count bytes: the view has no shape.
inline bool view_by_array_interface(PyObject* value, device_type backend, tensor_view& out) {
  const object fields = optional_attribute<"__cuda_array_interface__">(value);
  if (fields == nullptr) {
    return false;
  }
  const auto field = [&](const char* key) { return own(PyMapping_GetItemString(fields, key)); };
  const auto read_integers = [&](const char* key, small_vector<std::int64_t, 8>& numbers) {
    const object given = PyMapping_HasKeyString(fields, key) != 0 ? field(key) : share(Py_None);
    const object items = own(given == Py_None ? PyTuple_New(0) : PySequence_Tuple(given));
    for (PyObject* item : items_of(items)) {
      numbers.push_back(PyLong_AsLong(item));
      check(PyErr_Occurred() != nullptr ? -1 : 0);
    }
  };
  const object data = field("data");
  out = {.data = reinterpret_cast<void*>(address_from(own(PySequence_GetItem(data, 0)))),
         .type = dtype_of_typestr(view_of(field("typestr"))),
         .device = backend == device_type::hip ? backend : device_type::cuda,
         .read_only = is_true(own(PySequence_GetItem(data, 1)))};
  small_vector<std::int64_t, 8> shape;
  small_vector<std::int64_t, 8> strides;
  read_integers("shape", shape);
  read_integers("strides", strides);
  if (const std::uint32_t size = size_of(out.type); size != 0 && strides.size() == 0) {
    out.extent = dlpack::span_in_bytes(shape, {}, size);
  } else if (size != 0 && strides.size() == shape.size()) {
    const std::size_t to_last = dlpack::span_in_bytes(shape, strides, 1);
    out.extent = to_last == 0 || to_last > unknown_extent - size ? to_last : to_last - 1 + size;
  }
  return true;
}

}  // namespace tlaunch::inline v1::detail::python
