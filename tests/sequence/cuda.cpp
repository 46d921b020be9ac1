// CUDA's contexts and long steps, on the double and on a GPU.
#include <optional>

#include "platforms.hpp"

namespace steps {

TEST_CASE("each CUDA context has its own graph, and may be destroyed before the sequence",
          "[driver-errors]") {
  CUDA_PLATFORM platform;
  platform.may_leak = true;  // nothing of a destroyed context is touched, not even its graph
  const auto store = on_cuda::load<store_kernel>(kind::store);
  tl::cuda::sequence sequence;
  auto out = filled<int>(1);
  {
    raw::context other;
    std::optional<buffer<int>> other_out;
    void* other_context = nullptr;
    other.visit([&] {
      other_out = filled<int>(1);
      other_context = raw::current_context();
    });
    void* const own_context = raw::current_context();
    for (int value = 0; value < 3; ++value) {
      other.visit([&] { sequence.add(store, {.grid = {1}}, *other_out, value); });
      sequence.submit();
      CUDA_PLATFORM::check_stored(*other_out, value, other_context);
      sequence.add(store, {.grid = {1}}, out, 10 + value);
      other.visit([&] { sequence.submit(); });
      CUDA_PLATFORM::check_stored(out, 10 + value, own_context);
    }
    CHECK(counts_of(sequence) == counts{4, 2, 2, 2});
  }
  sequence.add(store, {.grid = {1}}, out, 20);
  sequence.submit();
  CUDA_PLATFORM::check_stored(out, 20, raw::current_context());
}

TEST_CASE("a PDL kernel may follow each kind of kernel") {
  const auto what = static_cast<kind>(GENERATE(range(0, kind_count)));
  CAPTURE(what);
  rig<CUDA_PLATFORM> rig;
  tl::cuda::sequence sequence;
  for (int programs = 1; programs <= most_programs; ++programs) {
    rig.submit(sequence, {{.what = what, .programs = programs},
                          {.what = kind::pdl, .out = 2, .in = 0, .programs = programs}});
    CHECK_LIKE_PLAIN(rig);
  }
  CHECK(sequence.counters().replays == 2);
}

TEST_CASE("a step may have 10,000 launches", "[slow][no-sanitizer]") {
  rig<CUDA_PLATFORM> rig;
  tl::cuda::sequence sequence;
  step calls(10'000);
  for (std::size_t index = 0; index < calls.size(); index += 100) calls[index].what = kind::store;
  for (int value = 0; value < 3; ++value) {
    for (std::size_t index = 0; index < calls.size(); index += 100) calls[index].value = value;
    rig.submit(sequence, calls);
  }
  CHECK(counts_of(sequence) == counts{2, 100, 1, 1});
  CHECK_LIKE_PLAIN(rig);
}

}  // namespace steps
