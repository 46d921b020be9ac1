#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "../detail/support/elf.hpp"
#include "argument_size.hpp"
#include "driver.hpp"

namespace tlaunch::inline v1::detail::npu {

/// The runtime knows a function by a host address and a name, each unique in the process. It may remember
/// them after the binary is gone, so neither is ever used again.
inline const std::string& new_stub(const std::string& symbol) {
  struct registry {
    std::mutex mutex;
    std::map<std::string, std::size_t> loads;
    std::deque<std::string> names;
  };
  static auto* const stubs = new registry;
  const std::lock_guard lock(stubs->mutex);
  return stubs->names.emplace_back(text({symbol, "_", stubs->loads[symbol]++}));
}

/// A module's bytes, and their registrations.
class shared_code {
 public:
  explicit shared_code(std::vector<std::byte> bytes) : bytes_(std::move(bytes)) {}

  static result<std::shared_ptr<shared_code>> read(byte_view file) {
    if (file.size() == 0) {
      return fail(errc::bad_binary, {"expected an Ascend binary, got 0 bytes"});
    }
    if (const auto machine = file.at<std::uint16_t>(18);
        is_elf(file) && (machine == elf_machine_cuda || machine == elf_machine_amdgpu)) {
      return fail(errc::bad_binary,
                  {"expected code for an Ascend NPU, got code for ", name_of_machine(machine)});
    }
    return std::make_shared<shared_code>(std::vector(file.data(), file.data() + file.size()));
  }

  [[nodiscard]] const recorded_sizes& argument_sizes() const { return argument_sizes_; }

  /// The launch handle of `symbol` on the scope's device. Registers whatever is not registered yet.
  result<const void*> stub_for(const device_scope& scope, const std::string& symbol, bool on_vector_cores) {
    const driver& api = scope.driver();
    const std::lock_guard lock(mutex_);
    registration& loaded = registrations_[{scope.where().device, on_vector_cores}];
    if (loaded.binary == nullptr) {
      const device_binary image{on_vector_cores ? device_binary::vector_magic : device_binary::cube_magic, 0,
                                bytes_.data(), bytes_.size()};
      void* handle = nullptr;
      if (const int registered = api.register_binary(&image, &handle)) {
        return driver::failure(registered, "registering the binary");
      }
      loaded.binary = {handle, {&api, scope.where()}};
    }
    const void*& stub = loaded.stubs[symbol];
    // Another copy of tlaunch in the process, or Triton's own launcher, may have taken the first names.
    constexpr int most_names_tried = 4096;
    for (int tried = 1; stub == nullptr; ++tried) {
      const std::string& name = new_stub(symbol);
      const int registered =
          api.register_function(loaded.binary.get(), &name, name.c_str(), symbol.c_str(), 0);
      if (registered == code::duplicate_kernel && tried < most_names_tried) {
        continue;
      }
      if (registered != 0) {
        return driver::failure(registered, "finding the kernel in its binary",
                               registered == code::internal ? errc::kernel_not_found : errc::driver_error);
      }
      stub = &name;
    }
    return stub;
  }

 private:
  struct registration {
    owned<&driver::unregister> binary;
    std::map<std::string, const void*> stubs;
  };

  std::vector<std::byte> bytes_;
  recorded_sizes argument_sizes_{byte_view(bytes_)};
  std::mutex mutex_;
  std::map<std::pair<int, bool>, registration> registrations_;
};

}  // namespace tlaunch::inline v1::detail::npu
