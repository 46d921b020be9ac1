#pragma once

#include <cstdint>
#include <span>
#include <tlaunch/cuda/cubin.hpp>
#include <tlaunch/hip/code_object.hpp>
#include <tlaunch/python/object.hpp>

// What the binary readers find, as dictionaries and lists.
namespace tlaunch::detail::python {

inline byte_view bytes_of(PyObject* bytes) {
  char* data = nullptr;
  Py_ssize_t size = 0;
  check(PyBytes_AsStringAndSize(bytes, &data, &size));
  return std::as_bytes(std::span(data, static_cast<std::size_t>(size)));
}

template <class Items, class Describe>
object list_of(const Items& items, Describe describe) {
  object list = own(PyList_New(0));
  for (const auto& item : items) {
    check(PyList_Append(list, describe(item)));
  }
  return list;
}

inline object describe_parameter(const gpu::binary_parameter& parameter) {
  using passing = gpu::binary_parameter::passing;
  const char* kind = parameter.kind == passing::pointer ? "pointer"
                     : parameter.kind == passing::value ? "value"
                                                        : nullptr;
  return own(Py_BuildValue("{sksksz}", "offset", parameter.offset, "size", parameter.size, "kind", kind));
}

inline object describe_kernel(const gpu::binary_kernel& kernel) {
  const auto extents = [](const grid& size) {
    return size.empty() ? share(Py_None) : own(Py_BuildValue("(lll)", size.x, size.y, size.z));
  };
  const auto count = [](std::int64_t value, std::int64_t least) {
    return value < least ? share(Py_None) : own(PyLong_FromLong(value));
  };
  // clang-format off
  return own(Py_BuildValue("{sOsOsOsOsOsisOsOsk}",
                           "name", string(kernel.name).get(),
                           "parameters", list_of(kernel.parameters, describe_parameter).get(),
                           "required_block", extents(kernel.required_block).get(),
                           "required_cluster", extents(kernel.required_cluster).get(),
                           "max_threads", count(saturate(kernel.max_threads), 1).get(),
                           "warp_size", kernel.warp_size,
                           "registers", count(kernel.registers, 0).get(),
                           "spilled_registers", count(kernel.spilled_registers, 0).get(),
                           "static_shared_bytes", kernel.static_shared_bytes));
  // clang-format on
}

inline object describe_target(const gpu::binary_target& target) {
  return own(Py_BuildValue("{sOsksO}", "arch", string(target.arch).get(), "size", target.image.size(),
                           "kernels", list_of(target.kernels, describe_kernel).get()));
}

inline object describe_binary(PyObject* image) {
  const byte_view file = bytes_of(image);
  const bool is_hip = file.chars().starts_with(hip::bundle_magic) || file.chars().starts_with("CCOB") ||
                      (is_elf(file) && file.at<std::uint16_t>(18) == elf_machine_amdgpu);
  if (!is_hip && !is_elf(file) && file.at<std::uint32_t>(0) != cuda::fatbin_magic && !cuda::is_ptx(file)) {
    throw gpu::unknown_format("an hsaco, an offload bundle, a cubin, a fatbin or PTX", file);
  }
  const gpu::binary found = (is_hip ? hip::read_binary(file) : cuda::read_binary(file)).value();
  const object unreadable = found.unreadable.empty() ? share(Py_None) : string(found.unreadable);
  return own(Py_BuildValue("{sssOsO}", "backend", is_hip ? "hip" : "cuda", "targets",
                           list_of(found.targets, describe_target).get(), "unreadable", unreadable.get()));
}

}  // namespace tlaunch::detail::python
