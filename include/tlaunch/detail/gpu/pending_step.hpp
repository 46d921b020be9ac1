#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "../../sequence/step.hpp"
#include "scratch.hpp"
#include "site.hpp"
#include "workspace_pool.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// A step on HIP or CUDA. Beside its items it has what a function needs: calls, and a workspace.
///
/// The workspace is leased at submit, when the frames have long been written. So a function writes them for
/// the address that the last step had, and marks those words. They are moved only if the address is another.
template <class Backend>
class pending_step : public step<Backend, const binding<typename Backend::driver_>*> {
  using driver = typename Backend::driver_;
  using site = binding<driver>;
  using base = step<Backend, const site*>;
  using stream_handle = typename Backend::stream_handle;

 public:
  static constexpr std::size_t workspace_alignment = 256;

  struct progress {
    typename base::progress items;
    std::size_t claims;
    std::size_t marks;
  };

  /// The site lives as long as the step.
  result<const site*> locate(const destination& wanted) {
    std::uint64_t id = 0;
    if (const site* last = sites_.empty() ? nullptr : sites_.back().get();
        last != nullptr && wanted.device.value_or(last->where.device) == last->where.device &&
        last->driver->current_place_id(id) && id == last->where.id) {
      return last;
    }
    device_scope<driver> scope;
    if (const status entered = scope.enter(wanted); !entered) {
      return entered.error();
    }
    return site_of(scope);
  }

  result<const site*> locate(const driver& api, const place& where) {
    if (const site* known = find_site(where)) {
      return known;
    }
    device_scope<driver> scope;
    const status entered = scope.reenter(api, where);
    return entered ? site_of(scope) : entered.error();
  }

  /// `run` is called at submit, in order, with the site's place current and a copy of `words`.
  template <class Owner>
  void add_call(const site* where, stream_handle stream, const std::shared_ptr<const Owner>& owner,
                typename base::task_function run, std::span<const word> words) {
    this->push_task(item_kind::call, owner, run, {.grid = {1}, .stream = stream}, words, where);
  }

  /// Returns a provisional address, which is aligned but must not be used.
  word claim_workspace(const site* where, std::size_t bytes, scratch_allocator* allocator) {
    drop_unused_claim();
    if (claim_count_ == claims_.size()) {
      claims_.emplace_back();
    }
    claim& next = claims_[claim_count_++];
    next = {where, allocator, bytes, marks_.size(), next.address};
    return next.address;
  }

  /// This word of the newest item is an address in the newest claim.
  void mark_workspace(std::size_t index) { marks_.push_back(this->items().back().first_word + index); }

  [[nodiscard]] progress checkpoint() const noexcept {
    return {base::checkpoint(), claim_count_, marks_.size()};
  }

  void take_back(const progress& before) noexcept {
    base::take_back(before.items);
    claim_count_ = before.claims;
    marks_.resize(before.marks);
  }

  void start_over(bool was_submitted) {
    base::start_over(was_submitted);
    claim_count_ = 0;
    marks_.clear();
  }

  /// Sets `has_moved` if words have changed since they were added.
  TLAUNCH_THROWS TLAUNCH_INLINE status lease_workspace(stream_handle stream, bool& has_moved) {
    return marks_.empty() ? status() : lease_claims(stream, has_moved);
  }

  /// The newest goes first, which suits an allocator that is a stack.
  TLAUNCH_INLINE void release_workspace() {
    while (!leases_.empty()) {
      release_newest();
    }
  }

 private:
  struct claim {
    const site* where = nullptr;
    scratch_allocator* allocator = nullptr;
    std::size_t bytes = 0;
    std::size_t first_mark = 0;
    word address = word{1} << 32;

    /// Functions run one after another, so those with one source of memory can have the same.
    [[nodiscard]] bool shares_with(const claim& other) const {
      return where == other.where && allocator == other.allocator;
    }
  };

  struct lease {
    const claim* first;
    scratch_lease<driver> memory;
    word address = 0;
  };

  [[nodiscard]] const site* find_site(const place& where) const {
    for (const auto& known : sites_) {
      if (known->where.id == where.id) {
        return known.get();
      }
    }
    return nullptr;
  }

  result<const site*> site_of(const device_scope<driver>& scope) {
    if (const site* known = find_site(scope.where())) {
      return known;
    }
    auto made = site_at(scope);
    if (!made) {
      return made.error();
    }
    return sites_.emplace_back(std::make_unique<const site>(std::move(*made))).get();
  }

  void drop_unused_claim() noexcept {
    if (claim_count_ != 0 && claims_[claim_count_ - 1].first_mark == marks_.size()) {
      --claim_count_;
    }
  }

  TLAUNCH_THROWS [[gnu::noinline]] status lease_claims(stream_handle stream, bool& has_moved) {
    drop_unused_claim();
    for (std::size_t index = 0; index < claim_count_; ++index) {
      claim& next = claims_[index];
      std::size_t found = 0;
      while (found < leases_.size() && !leases_[found].first->shares_with(next)) {
        ++found;
      }
      if (status leased = found == leases_.size() ? lease_from(index, stream) : status(); !leased) {
        return about("buffer", "workspace", leased.error());
      }
      const word distance = leases_[found].address - std::exchange(next.address, leases_[found].address);
      const std::size_t end = index + 1 < claim_count_ ? claims_[index + 1].first_mark : marks_.size();
      for (std::size_t mark = next.first_mark; distance != 0 && mark < end; ++mark) {
        this->word_at(marks_[mark]) += distance;
        has_moved = true;
      }
    }
    return {};
  }

  /// Enough for this claim, and for the later ones that share with it.
  TLAUNCH_THROWS status lease_from(std::size_t index, stream_handle stream) {
    const claim& first = claims_[index];
    scratch_request request{0, workspace_alignment, stream, first.where->where.device};
    for (const claim& later : std::span(claims_).subspan(index, claim_count_ - index)) {
      request.bytes = later.shares_with(first) && later.bytes > request.bytes ? later.bytes : request.bytes;
    }
    device_scope<driver> scope;
    if (status entered = visit(*first.where, scope); !entered) {
      return entered;
    }
    const auto lease_with = [&](scratch_allocator* source) {
      lease& made = leases_.emplace_back(lease{&first, {*first.where, request, source}});
      return made.memory.acquire({}, made.address);
    };
    if (first.allocator == nullptr && workspace_pool<driver>::is_offered(*first.where) &&
        !may_be_capturing(*first.where->driver, stream)) {
      if (lease_with(&pool_at(*first.where)).ok()) {
        return {};
      }
      leases_.pop_back();  // the device's own pool may have the memory, or else says why not
    }
    return lease_with(first.allocator);
  }

  workspace_pool<driver>& pool_at(const site& where) {
    for (const auto& known : pools_) {
      if (&known->site() == &where) {
        return *known;
      }
    }
    return *pools_.emplace_back(std::make_unique<workspace_pool<driver>>(where));
  }

  [[gnu::noinline]] void release_newest() {
    device_scope<driver> scope;
    static_cast<void>(visit(*leases_.back().first->where, scope));  // an allocator gets it back regardless
    leases_.pop_back();
  }

  std::size_t claim_count_ = 0;
  std::vector<std::size_t> marks_;  ///< Indices among all the step's words.
  std::vector<lease> leases_;
  std::vector<claim> claims_;  ///< Those past `claim_count_` still have their last address.
  std::vector<std::unique_ptr<const site>> sites_;
  std::vector<std::unique_ptr<workspace_pool<driver>>> pools_;
};

}  // namespace tlaunch::inline v1::detail::gpu
