#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <tlaunch/detail/arguments/signature.hpp>
#include <tlaunch/python/object.hpp>
#include <unordered_map>
#include <utility>

// Where the fast path keeps what it has worked out.
namespace tlaunch::detail::python {

/// By a description of a call. An entry stays where it is for as long as the table lives.
template <class Entry>
class table_by_words {
 public:
  /// Null if there is none.
  TLAUNCH_INLINE Entry* find(std::span<const word> words) {
    if (last_ == nullptr || last_->first != bytes_of(words)) {
      const auto found = entries_.find(bytes_of(words));
      if (found == entries_.end()) {
        return nullptr;
      }
      last_ = &*found;
    }
    return &last_->second;
  }

  Entry& find_or_add(std::span<const word> words) { return entries_[std::string(bytes_of(words))]; }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }

 private:
  struct hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  static std::string_view bytes_of(std::span<const word> words) {
    return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
  }

  std::unordered_map<std::string, Entry, hash, std::equal_to<>> entries_;
  std::pair<const std::string, Entry>* last_ = nullptr;
};

/// By an object's address, so that the object gains no attribute and lives no longer. An entry may be that of
/// a dead object, which its `watched` shows. It may be gone once any Python code has run.
template <class Entry>
class table_by_address {
 public:
  static table_by_address& instance() {
    static auto* const table = new table_by_address;  // its references cannot be dropped after Python's end
    return *table;
  }

  /// Null if there is none. `part` tells the entries of one object apart.
  TLAUNCH_INLINE Entry* find(const PyObject* owner, const void* part = nullptr) {
    const auto found = entries_.find({owner, part});
    return found != entries_.end() ? &found->second : nullptr;
  }

  void put(const PyObject* owner, const void* part, Entry entry) {
    // What is dropped goes last, since that may run Python code.
    decltype(entries_) dropped;
    if (entries_.size() >= most_entries) {
      dropped.swap(entries_);
    }
    std::swap(entries_[{owner, part}], entry);
  }

 private:
  static constexpr std::size_t most_entries = 16384;

  using key = std::pair<const void*, const void*>;

  struct hash {
    std::size_t operator()(const key& place) const noexcept {
      return reinterpret_cast<word>(place.first) + reinterpret_cast<word>(place.second);
    }
  };

  std::unordered_map<key, Entry, hash> entries_;
};

}  // namespace tlaunch::detail::python
