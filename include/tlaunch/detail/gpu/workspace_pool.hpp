#pragma once

#include <cstdint>
#include <memory>

#include "../../config.hpp"
#include "binding.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// Stream-ordered memory for one sequence's workspace in one place. The device's own pool gives its memory
/// back whenever the host waits, and getting it again takes longer than a small model's step.
template <class Driver>
class workspace_pool final : public scratch_allocator {
 public:
  explicit workspace_pool(const binding<Driver>& where) : site_(where) {}

  [[nodiscard]] const binding<Driver>& site() const { return site_; }

  static bool is_offered(const binding<Driver>& where) {
    const Driver& driver = *where.driver;
    return where.has_memory_pools && driver.pool_create != nullptr && driver.pool_destroy != nullptr &&
           driver.pool_set_attribute != nullptr && driver.allocate_from_pool != nullptr;
  }

  /// The site's place is current.
  void* allocate(const scratch_request& request) override {
    // It keeps about what the last step took, so a long prompt's memory does not stay for good.
    constexpr std::uint64_t granule = std::uint64_t{64} << 20;
    const std::uint64_t wanted = (request.bytes / granule + 1) * granule;
    void* memory = nullptr;
    const bool has_memory =
        (wanted == kept_bytes_ || keep(wanted)) &&
        site_.driver->allocate_from_pool(&memory, request.bytes, pool_.get(), request.stream) == 0;
    return has_memory ? memory : nullptr;
  }

  void deallocate(void* memory, const scratch_request& request) noexcept override {
    static_cast<void>(site_.driver->free_async(memory, request.stream));
  }

 private:
  bool keep(std::uint64_t bytes) {
    const Driver& driver = *site_.driver;
    const relaxed_capture relaxed(driver);
    if (pool_ == nullptr) {
      const pool_properties properties{.device = site_.where.device};
      void* made = nullptr;
      if (driver.pool_create(&made, &properties) != 0) {
        return false;
      }
      pool_ = {made, {&driver, site_.where}};
    }
    if (driver.pool_set_attribute(pool_.get(), pool_release_threshold, &bytes) != 0) {
      return false;
    }
    kept_bytes_ = bytes;
    return true;
  }

  const binding<Driver>& site_;
  std::uint64_t kept_bytes_ = 0;
  std::unique_ptr<void, releaser<Driver, &api::pool_destroy>> pool_;  ///< The driver lets queued work finish.
};

}  // namespace tlaunch::inline v1::detail::gpu
