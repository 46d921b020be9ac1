// Whatever the steps, a sequence gives what plain launches do.
#include <random>

#include "platforms.hpp"

namespace steps {
namespace {

/// Like a real program it mostly repeats a list, or alternates between two, with a few values changed.
class step_source {
 public:
  step_source(unsigned seed, int kinds, bool has_functions)
      : random_(seed), kinds_(kinds), has_functions_(has_functions) {
    for (step& calls : lists_) {
      for (int left = 1 + below(7); left > 0; --left) calls.push_back(any_call());
    }
  }

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  bool one_in(int odds) { return below(odds) == 0; }

  step next() {
    if (one_in(4)) {
      std::swap(current_, previous_);
    } else if (one_in(8)) {
      previous_ = std::exchange(current_, random_() % lists_.size());
    }
    step& calls = lists_[current_];
    if (one_in(16)) change_kernels(calls);
    for (call& each : calls) {
      if (one_in(3)) change_values(each);
    }
    return calls;
  }

  call bad_call() {
    call bad = any_call();
    bad.programs = 1;
    bad.how = route::launch;
    if (bad.what == kind::host_descriptor) {
      bad.is_misaligned = true;
    } else if (bad.what == kind::needs_scratch) {
      bad.scratch = source::too_small;
    } else {
      bad.programs = -1;
    }
    return bad;
  }

 private:
  call any_call() {
    call made{.what = one_in(3) ? kind::add : static_cast<kind>(below(kinds_))};
    if (has_functions_ && one_in(4)) made.how = one_in(2) ? route::callback : route::workspace;
    for (int round = 0; round < 6; ++round) change_values(made);
    return made;
  }

  void change_kernels(step& calls) {
    const auto place = calls.begin() + below(static_cast<int>(calls.size()));
    if (one_in(3)) {
      *place = any_call();
    } else if (calls.size() > 1 && one_in(2)) {
      calls.erase(place);
    } else {
      calls.insert(place + 1, any_call());
    }
  }

  /// One thing at a time, so that no change hides behind another.
  void change_values(call& each) {
    switch (below(4)) {
      case 0:
        each.out = below(region_count);
        each.in = (each.out + 1 + below(region_count - 1)) % region_count;
        break;
      case 1:
        each.programs = below(most_programs + 1);
        break;
      case 2:
        each.value = below(1000);
        break;
      default:
        each.scratch = static_cast<source>(below(3));
    }
    if (each.how == route::workspace) each.scratch = source::allocator;  // the driver's address would vary
  }

  std::mt19937 random_;
  int kinds_;
  bool has_functions_;
  std::array<step, 12> lists_;
  std::size_t current_ = 0;
  std::size_t previous_ = 1;
};

template <class Rig>
void take_back(Rig& rig, typename Rig::sequence& sequence, const step& calls, int lane) {
  auto& pending = *tl::detail::sequence_access::pending(sequence);
  const auto before = pending.checkpoint();
  rig.add(sequence, calls, lane);
  pending.take_back(before);
}

}  // namespace

TEMPLATE_TEST_CASE("random steps give what plain launches do", "[rocm-slow]", RANDOM_PLATFORMS) {
  constexpr unsigned step_count = 200;
  const unsigned seed = GENERATE(range(0U, TLAUNCH_SEEDS));
  rig<TestType> rig;
  step_source source(seed, TestType::usable_kinds(), rig.takes_functions && seed % 2 == 1);
  tl::sequence<typename TestType::backend> sequence;
  int lane = 1;

  for (unsigned index = 0; index < step_count; ++index) {
    CAPTURE(seed, index);
    lane = source.one_in(6) ? source.below(lane_count) : lane;
    if (source.one_in(12)) {
      step dropped = source.next();
      dropped.resize(static_cast<std::size_t>(source.below(static_cast<int>(dropped.size()) + 1)));
      rig.add(sequence, dropped, lane);
      sequence.discard();
    }

    const step calls = source.next();
    for (const call& each : calls) {
      if (source.one_in(20)) {
        const call bad = source.one_in(2) ? source.bad_call() : call{.what = each.what, .programs = -1};
        const tl::status added = rig.try_add(sequence, bad, lane);
        const tl::status launched = rig.try_launch(bad, lane);
        REQUIRE_FALSE(added.ok());
        REQUIRE_FALSE(launched.ok());
        CHECK(std::string{added.error().what()} == launched.error().what());
      }
      if constexpr (steps::rig<TestType>::takes_functions) {
        if (seed % 2 == 1 && source.one_in(20)) take_back(rig, sequence, source.next(), lane);
      }
      rig.try_add(sequence, each, lane).value();
    }
    sequence.submit(rig.stream(lane));
    rig.expect(calls, lane);

    // Between two comparisons nothing waits, so steps are submitted while others are in flight.
    if (source.one_in(3)) REQUIRE(rig.difference() == std::string{});
  }
  CHECK_LIKE_PLAIN(rig);

  const tl::sequence_counters counted = sequence.counters();
  CAPTURE(seed);
  CHECK(counted.replays + counted.plain_steps == step_count);
  if (TestType::has_graphs()) {
    CHECK(counted.replays > step_count / 10);
    CHECK(counted.patches > step_count / 20);
    CHECK(counted.rebuilds > 2);
  } else {
    CHECK(counted.replays == 0);
  }
}

TEMPLATE_TEST_CASE("the comparison notices a wrong order, a wrong value and a lost launch", "",
                   ALL_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  const step right = chain();
  for (const step& wrong : {step{right[0], right[2], right[1]}, chain(2), step{right[0], right[1]}}) {
    rig.add(sequence, wrong);
    sequence.submit(rig.stream(1));
    rig.expect(right);
    CHECK(rig.difference() != std::string{});
  }
}

}  // namespace steps
