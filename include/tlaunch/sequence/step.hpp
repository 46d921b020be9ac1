#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "../config.hpp"
#include "../detail/frame/frame.hpp"
#include "../result.hpp"

namespace tlaunch::inline v1::detail {

/// The lengths of a frame's three arrays.
struct frame_shape {
  std::size_t words;
  std::size_t parameters;
  std::size_t tensor_maps;
};

template <class Backend, class Signature>
inline constexpr frame_shape shape_of{Signature::counts.word_count + Backend::entry_::hidden_words,
                                      Signature::counts.most_parameters + Backend::entry_::hidden_words,
                                      Signature::counts.descriptor_count};

/// Whatever is not a launch is a task: a function of the host's, and the words that it is given.
enum class item_kind : std::uint8_t { launch, call, fill, copy };

/// The items added since the last submit. Each is written over the last step's item in that place, which is
/// usually of the same kernel: then no reference count moves, and the overwriting shows what has changed.
template <class Backend, class Admission>
class step {
 public:
  using entry = typename Backend::entry_;
  using stream_handle = typename Backend::stream_handle;
  using task_function = status (*)(const void* owner, std::span<const word> words, stream_handle stream);

  struct item {
    std::shared_ptr<const entry> kernel{};  ///< Null for a task.
    config<Backend> launch{.grid = {0}};
    Admission admission{};  ///< What the backend learnt when it checked the launch.
    std::size_t first_word = 0;
    std::uint32_t word_count = 0;
    item_kind kind = item_kind::launch;
  };

  /// How far a step had got.
  struct progress {
    std::size_t size;
    std::size_t used_words;
    bool names_a_stream;
  };

  [[nodiscard]] std::span<item> items() { return {items_.data(), size_}; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] word* words_of(const item& added) { return words_.data() + added.first_word; }

  /// Whether the last step had this kernel where the next launch will go.
  [[nodiscard]] bool expects(const entry& kernel) const {
    return size_ < items_.size() && items_[size_].kernel.get() == &kernel;
  }

  TLAUNCH_INLINE void push(const std::shared_ptr<const entry>& kernel, const config<Backend>& launch,
                           const word* words, const frame_shape& shape, Admission admission) {
    if (!is_repeat_ || size_ >= last_size_ || !expects(*kernel) || items_[size_].admission != admission ||
        items_[size_].launch.grid.empty() != launch.grid.empty()) [[unlikely]] {
      depart(kernel, shape, admission, item_kind::launch);
    }
    overwrite(launch, words, shape.words);
  }

  /// The step keeps `owner`, which may be null. A task whose grid is empty has nothing to do.
  template <class Owner>
  void push_task(item_kind kind, const std::shared_ptr<const Owner>& owner, task_function run,
                 const config<Backend>& launch, std::span<const word> words, Admission admission) {
    if (!is_repeat_ || size_ >= last_size_ || items_[size_].kind != kind ||
        items_[size_].word_count != words.size() || items_[size_].admission != admission ||
        items_[size_].launch.grid.empty() != launch.grid.empty()) {
      depart(nullptr, {words.size(), 0, 0}, admission, kind);
    }
    task& next = tasks_[size_];
    if (next.owner.get() != owner.get()) {
      next.owner = owner;
    }
    next.run = run;
    overwrite(launch, words.data(), words.size());
  }

  [[nodiscard]] progress checkpoint() const noexcept { return {size_, used_words_, names_a_stream_}; }

  /// Drops what was added since `before`. It has overwritten the last step's, so this step is no repeat.
  void take_back(const progress& before) noexcept {
    if (before.size != size_) {
      is_repeat_ = false;
      last_size_ = 0;
      size_ = before.size;
      used_words_ = before.used_words;
      changed_count_ = 0;
      names_a_stream_ = before.names_a_stream;
    }
  }

  /// Whether this step has the kernels of the one submitted before it, with the same ones empty.
  [[nodiscard]] bool repeats() const { return is_repeat_ && size_ == last_size_; }

  /// If it `repeats`: the launches whose grid or arguments differ.
  [[nodiscard]] std::span<const std::size_t> changed() const { return {changed_.data(), changed_count_}; }

  [[nodiscard]] bool names_a_stream() const { return names_a_stream_; }

  void start_over(bool was_submitted) {
    last_size_ = was_submitted ? size_ : size_ == 0 ? last_size_ : 0;
    size_ = used_words_ = changed_count_ = 0;
    is_repeat_ = true;
    names_a_stream_ = false;
  }

  /// Its working space is shared, so only one is valid at a time.
  [[nodiscard]] frame_view frame_of(const item& added) {
    return {words_of(added), parameters_.data(), tensor_maps_.data()};
  }

  TLAUNCH_THROWS status launch(const item& added, const stream_handle& stream) {
    if (added.kind != item_kind::launch) {
      const task& work = tasks_[static_cast<std::size_t>(&added - items_.data())];
      return work.run(work.owner.get(), {words_of(added), added.word_count}, stream);
    }
    config<Backend> on_stream = added.launch;
    on_stream.stream = stream;
    return added.kernel->launch(on_stream, frame_of(added));
  }

 protected:
  [[nodiscard]] word& word_at(std::size_t index) { return words_[index]; }

 private:
  struct task {
    std::shared_ptr<const void> owner{};
    task_function run = nullptr;
  };

  TLAUNCH_INLINE void overwrite(const config<Backend>& launch, const word* words, std::size_t count) {
    item& added = items_[size_];
    word* const kept = words_.data() + used_words_;
    word differences = added.launch.grid == launch.grid ? 0 : 1;
    if constexpr (recorded_rank<Backend::device> != 0) {
      std::memcpy(kept, words, count * sizeof(word));  // a shape leaves words unset, so none is compared
      differences = 1;
    } else {
      for (std::size_t index = 0; index < count; ++index) {
        differences |= std::exchange(kept[index], words[index]) ^ words[index];
      }
    }
    added.launch = copy_config(launch);
    names_a_stream_ = names_a_stream_ || launch.stream != stream_handle{};
    changed_[changed_count_] = size_++;
    changed_count_ += differences != 0 ? 1 : 0;
    used_words_ += count;
  }

  /// The step has left the last one's track: everything about the next place is set anew.
  [[gnu::noinline]] void depart(const std::shared_ptr<const entry>& kernel, frame_shape shape,
                                Admission admission, item_kind kind) {
    const auto grow = [](auto& storage, std::size_t size) {
      if (storage.size() < size) {
        storage.resize(size);  // the vector itself grows geometrically
      }
    };
    grow(words_, used_words_ + shape.words + 1);
    grow(parameters_, shape.parameters + 1);
    grow(tensor_maps_, shape.tensor_maps);
    grow(changed_, size_ + 1);
    grow(items_, size_ + 1);
    is_repeat_ = false;
    item& next = items_[size_];
    if (kind != item_kind::launch) {
      grow(tasks_, size_ + 1);
    } else if (next.kind != item_kind::launch) {
      tasks_[size_].owner.reset();
    }
    next.kind = kind;
    next.kernel = kernel;
    next.admission = admission;
    next.first_word = used_words_;
    next.word_count = static_cast<std::uint32_t>(shape.words);
  }

  std::vector<item> items_;
  std::size_t size_ = 0;
  std::vector<word> words_;
  std::size_t used_words_ = 0;
  std::vector<std::size_t> changed_;
  std::size_t changed_count_ = 0;
  std::size_t last_size_ = 0;
  bool is_repeat_ = true;
  bool names_a_stream_ = false;
  std::vector<void*> parameters_;
  std::vector<tensor_map_bytes> tensor_maps_;
  std::vector<task> tasks_;  ///< By item, as far as the last task.
};

}  // namespace tlaunch::inline v1::detail
