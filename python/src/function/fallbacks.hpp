#pragma once

#include <Python.h>
#include <frameobject.h>

#include <string>
#include <string_view>

#include "../cpython/native_type.hpp"
#include "../launcher/counters.hpp"

namespace tlaunch::detail::python {

/// "file:line" of the innermost Python that is neither ours nor PyTorch's. Empty if there is none.
inline std::string place_of_caller() {
  for (object frame = share(reinterpret_cast<PyObject*>(PyEval_GetFrame()));
       frame != nullptr && frame != Py_None; frame = attribute<"f_back">(frame)) {
    PyObject* const name = find_item(attribute<"f_globals">(frame), interned<"__name__">());
    const std::string_view module = name != nullptr && PyUnicode_Check(name) ? view_of(name) : "";
    if (!module.starts_with("tlaunch.") && !module.starts_with("torch.")) {
      const object file =
          own(PyUnicode_EncodeFSDefault(attribute<"co_filename">(attribute<"f_code">(frame))));
      return text({PyBytes_AS_STRING(file.get()), ":",
                   PyFrame_GetLineNumber(reinterpret_cast<PyFrameObject*>(frame.get()))});
    }
  }
  return {};
}

/// `refusal` is the reason, the file and line, and a detail. With no file and line, the caller's are counted.
inline void count_refusal(counters& counted, PyObject* refusal) {
  const auto fields = unpack<3>(refusal);
  const object place = own(PyUnicode_EncodeFSDefault(fields[1]));
  const object detail = own(PyUnicode_AsEncodedString(fields[2], "utf-8", "replace"));
  const std::string_view given = PyBytes_AS_STRING(place.get());
  counted.add_fallback(view_of(fields[0]), given.empty() ? place_of_caller() : given,
                       PyBytes_AS_STRING(detail.get()));
}

}  // namespace tlaunch::detail::python
