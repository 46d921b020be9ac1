#pragma once

#include <stdexcept>
#include <string>

#include "version.hpp"

namespace tlaunch::inline v1 {

enum class errc {
  bad_binary = 1,
  kernel_not_found,
  signature_mismatch,
  bad_grid,
  bad_argument,
  out_of_resources,
  runtime_not_found,
  driver_error,
};

class error : public std::runtime_error {
 public:
  error(errc code, const std::string& message, int driver_code = 0)
      : std::runtime_error(message), code_(code), driver_code_(driver_code) {}

  [[nodiscard]] errc code() const noexcept { return code_; }

  /// The status that the driver returned, or 0 if tlaunch itself refused.
  [[nodiscard]] int driver_code() const noexcept { return driver_code_; }

 private:
  errc code_;
  int driver_code_;
};

}  // namespace tlaunch::inline v1
