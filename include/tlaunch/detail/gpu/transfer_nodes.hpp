#pragma once

#include <cstddef>
#include <cstring>
#include <memory>

#include "../../sequence/transfers.hpp"
#include "api.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// Which of a step's fills and copies are nodes. The others run between graphs, as a call does.
struct node_kinds {
  bool fills = true;
  bool copies = true;

  [[nodiscard]] bool has(item_kind kind) const {
    return kind == item_kind::launch || (kind == item_kind::fill && fills) ||
           (kind == item_kind::copy && copies);
  }
  friend bool operator==(node_kinds, node_kinds) = default;
};

/// Makes and patches one graph's fill and copy nodes, and notes a kind that the driver refuses.
template <class Driver>
class transfer_nodes {
 public:
  transfer_nodes(const Driver& driver, const place& where, node_kinds wanted)
      : driver_(driver),
        where_(where),
        kinds_(driver.has_transfer_nodes() ? wanted : node_kinds{false, false}) {}

  [[nodiscard]] node_kinds kinds() const { return kinds_; }

  /// What a graph that takes this one's place should have.
  [[nodiscard]] node_kinds kinds_that_work() const { return working_; }
  [[nodiscard]] bool has_refused_kind() const { return working_ != kinds_; }

  /// A node cannot be empty. That one gets memory of the graph's own, and is switched off before it runs.
  status add(void*& node, void* graph, void* previous, item_kind kind, const word* words) {
    transfer work = transfer_of(kind, words);
    if (work.bytes == 0) {
      void* memory = spare_.get();
      if (memory == nullptr) {
        if (const int allocated = driver_.allocate(&memory, 8)) {
          return checked(kind, allocated);
        }
        spare_ = {memory, {&driver_, where_}};
      }
      work.target = memory;
      work.bytes = work.element_bytes;
      work.source = kind == item_kind::copy ? static_cast<std::byte*>(memory) + 4 : nullptr;
    }
    return checked(kind, driver_.add_transfer_node(node, graph, previous, work, where_));
  }

  status patch(void* executable, void* node, item_kind kind, const word* old_words, const word* words) {
    const transfer next = transfer_of(kind, words);
    return checked(kind, driver_.can_patch(transfer_of(kind, old_words), next)
                             ? driver_.set_transfer_node(executable, node, next, where_)
                             : code::invalid_value);
  }

 private:
  static transfer transfer_of(item_kind kind, const word* words) {
    transfer work{reinterpret_cast<void*>(words[transfer_word::target]), words[transfer_word::bytes], nullptr,
                  1, 0};
    if (kind == item_kind::copy) {
      work.source = reinterpret_cast<const void*>(words[transfer_word::source]);
    } else {
      work.element_bytes = static_cast<unsigned>(words[transfer_word::element_bytes]);
      std::memcpy(&work.value, words + transfer_word::count, work.element_bytes);
    }
    return work;
  }

  status checked(item_kind kind, int outcome) {
    if (outcome != 0) {
      (kind == item_kind::fill ? working_.fills : working_.copies) = false;
    }
    return driver_.check(outcome, "setting a fill or copy node");
  }

  const Driver& driver_;
  place where_;
  node_kinds kinds_;
  node_kinds working_ = kinds_;
  std::unique_ptr<void, releaser<Driver, &api::free>> spare_;
};

}  // namespace tlaunch::inline v1::detail::gpu
