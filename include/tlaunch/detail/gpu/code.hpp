#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "../../gpu_types.hpp"
#include "../../result.hpp"
#include "../device/device_scope.hpp"
#include "../support/lean.hpp"
#include "../support/read_file.hpp"
#include "binary.hpp"
#include "graph_references.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// A module's own copy of its bytes, and what they say.
struct image {
  std::string bytes;  ///< PTX is read up to the closing NUL.
  binary contents{};
};

/// An image in one place. HIP reads the bytes for as long as it is loaded, so this shares them.
template <class Driver>
struct loaded_code {
  loaded_code(const Driver& loader, const place& loaded_in, std::shared_ptr<const image> loaded_from)
      : driver(loader), where(loaded_in), source(std::move(loaded_from)) {}
  loaded_code(const loaded_code&) = delete;
  loaded_code& operator=(const loaded_code&) = delete;
  ~loaded_code() {
    if (module != nullptr) {
      release_in(driver, where, [&] { return driver.wait_and_unload(module); });
    }
  }

  const Driver& driver;
  place where;
  std::shared_ptr<const image> source;
  void* module = nullptr;
  const binary_target* target = nullptr;  ///< Null where the driver chose.
  mutable std::atomic<unsigned long long> last_capture{
      0};  ///< The id, plus one, of the last graph to hold this.
};

/// Makes the graph being captured on `stream` keep `code` loaded.
template <class Driver>
status tie_to_capture(const std::shared_ptr<const loaded_code<Driver>>& code, void* stream) {
  const Driver& driver = code->driver;
  if (!has_user_objects(driver)) {
    if (code->last_capture.exchange(1) == 0) {
      keep_for_good(code);
    }
    return {};
  }
  int capture_status = 0;
  unsigned long long id = 0;
  void* graph = nullptr;
  int outcome = driver.stream_get_capture_info(stream, &capture_status, &id, &graph, nullptr, nullptr);
  if (outcome == 0 && capture_status == capture_status_active && code->last_capture.load() != id + 1) {
    outcome = give_to_graph(driver, graph, code);
    code->last_capture.store(outcome == 0 ? id + 1 : 0);
  }
  return driver.check(outcome, "tying the code to the captured graph");
}

/// What every copy of a module, and every kernel made from it, shares.
template <class Driver>
class shared_code {
 public:
  explicit shared_code(std::shared_ptr<const image> source) : source_(std::move(source)) {}
  shared_code(const shared_code&) = delete;
  shared_code& operator=(const shared_code&) = delete;
  ~shared_code() { drop_references_given_up(); }

  TLAUNCH_COLD static result<std::shared_ptr<shared_code>> read(byte_view bytes) {
    auto source = make_lean_shared<image>();
    source->bytes.append(bytes.chars());
    auto contents = Driver::read_binary(
        byte_view({reinterpret_cast<const std::byte*>(source->bytes.data()), bytes.size()}));
    if (!contents) {
      return contents.error();
    }
    source->contents = std::move(*contents);
    return make_lean_shared<shared_code>(std::move(source));
  }

  [[nodiscard]] const binary& contents() const { return source_->contents; }

  /// Loads the image into the scope's place, unless it is there already.
  TLAUNCH_COLD result<std::shared_ptr<const loaded_code<Driver>>> load(const device_scope<Driver>& scope,
                                                                       const device_properties& device) {
    drop_references_given_up();
    const std::lock_guard lock(mutex_);
    for (const auto& code : loaded_) {
      if (code->where.id == scope.where().id) {
        return code;
      }
    }
    auto code = make_lean_shared<loaded_code<Driver>>(scope.driver(), scope.where(), source_);
    const auto loaded = scope.driver().load(source_->bytes.data(), contents(), device, code->target);
    if (!loaded) {
      return loaded.error();
    }
    code->module = *loaded;
    return loaded_.push_back(std::move(code));
  }

 private:
  std::shared_ptr<const image> source_;
  std::mutex mutex_;
  lean_vector<std::shared_ptr<const loaded_code<Driver>>> loaded_;
};

/// A load that the image itself caused is `bad_binary`.
inline errc kind_of_load_failure(int status) {
  const bool is_the_image = status == code::invalid_image || status == code::no_binary_for_gpu ||
                            status == code::invalid_source || status == code::unsupported_ptx;
  return is_the_image ? errc::bad_binary : errc::driver_error;
}

}  // namespace tlaunch::inline v1::detail::gpu
