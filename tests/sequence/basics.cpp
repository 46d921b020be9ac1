// What holds on every backend, with graphs or without.
#include <optional>
#include <thread>

#include "platforms.hpp"

namespace steps {

TEMPLATE_TEST_CASE("nothing runs until submit, and nothing that was discarded", "", ALL_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  sequence.submit(rig.stream(1));
  rig.add(sequence, chain());
  CHECK(sequence.size() == 3);
  CHECK_LIKE_PLAIN(rig);

  sequence.discard();
  CHECK(sequence.size() == 0);
  sequence.submit(rig.stream(1));
  CHECK_LIKE_PLAIN(rig);
  CHECK(counts_of(sequence) == counts{});
}

TEMPLATE_TEST_CASE("a new list is launched plainly, then as a graph with only its changes patched", "",
                   ALL_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  step calls = chain();
  const auto submit_for = [&](const counts& expected) {
    rig.submit(sequence, calls);
    CHECK(sequence.size() == 0);
    CHECK(counts_of(sequence) == if_graphs<TestType>(expected));
  };
  submit_for({0, 0, 0, 1});
  submit_for({1, 0, 1, 1});
  submit_for({2, 0, 1, 1});
  calls[0].value = 2;
  submit_for({3, 1, 1, 1});
  calls[1].programs = 2;
  calls[2].out = 3;
  submit_for({4, 3, 1, 1});
  submit_for({5, 3, 1, 1});
  calls.pop_back();
  submit_for({5, 3, 1, 2});
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("the values of a discarded step are not taken for the graph's", "", ALL_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  rig.submit(sequence, chain(1));
  rig.submit(sequence, chain(1));
  rig.add(sequence, chain(2));
  sequence.discard();
  sequence.discard();
  rig.submit(sequence, chain(2));
  CHECK(counts_of(sequence) == if_graphs<TestType>({2, 1, 1, 1}));
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("hooks see each launch, at submit", "", ALL_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  rig.submit(sequence, chain());
  rig.submit(sequence, chain());

  std::string seen;
  tl::set_hooks(
      [&](const tl::launch_info& launch) {
        seen += std::string{launch.name} + " " + std::to_string(launch.grid.x) + " " +
                std::to_string(launch.arguments[launch.arguments.size() - 1].template as<int>());
      },
      [&](const tl::launch_info&) { seen += ";"; });
  step calls = chain(0);
  calls[2].programs = 0;
  rig.add(sequence, calls);
  const std::string before_submit = seen;
  const tl::status submitted = sequence.try_submit(rig.stream(1));
  tl::clear_hooks();
  CHECK(submitted.ok());
  CHECK(before_submit.empty());
  CHECK(seen == "store_int 1 0;vector_add 1 1023;vector_add 0 -1;");

  rig.expect(calls);
  rig.submit(sequence, chain(0));
  CHECK(counts_of(sequence) == if_graphs<TestType>({2, 1, 1, 2}));
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("a hook that throws ends the step there, and the next one runs", "", ALL_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  rig.submit(sequence, chain(1));
  rig.submit(sequence, chain(1));
  rig.add(sequence, chain(2));
  tl::set_hooks([](const tl::launch_info& launch) {
    if (launch.name == "vector_add") throw std::domain_error{"no"};
  });
  CHECK_THROWS_AS(sequence.submit(rig.stream(1)), std::domain_error);
  tl::clear_hooks();
  rig.expect({chain(2).front()});
  rig.submit(sequence, chain(2));
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("a sequence and its kernels may be destroyed while a step is in flight", "",
                   ALL_PLATFORMS) {
  rig<TestType> rig;
  std::optional<tl::sequence<typename TestType::backend>> sequence{std::in_place};
  const int warm_steps = GENERATE(0, 1, 3);
  for (int value = 0; value < warm_steps; ++value) rig.submit(*sequence, chain(value));
  rig.add(*sequence, chain(9));
  rig.drop_kernels();
  sequence->submit(rig.stream(1));
  rig.expect(chain(9));
  sequence.reset();
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("a sequence moves with its graphs and its waiting launches", "", ALL_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> first;
  tl::sequence<typename TestType::backend> third;
  for (int value = 0; value < 2; ++value) {
    rig.submit(first, chain(value));
    rig.submit(third, numbered_list(5, value));
  }
  rig.add(first, chain(2));
  auto second = std::move(first);
  third = std::move(second);
  third.submit(rig.stream(1));
  rig.expect(chain(2));
  CHECK(counts_of(third) == if_graphs<TestType>({2, 1, 1, 1}));

  // NOLINTBEGIN(bugprone-use-after-move): what is left is a new sequence
  for (int value = 0; value < 3; ++value) rig.submit(first, chain(value));
  CHECK(counts_of(first) == if_graphs<TestType>({2, 1, 1, 1}));
  // NOLINTEND(bugprone-use-after-move)
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("another thread may submit, and destroy the sequence", "[driver-errors]", ALL_PLATFORMS) {
  rig<TestType> rig;
  std::optional<tl::sequence<typename TestType::backend>> sequence{std::in_place};
  const int lane = GENERATE(0, 1);
  for (int value = 0; value < 3; ++value) {
    rig.add(*sequence, chain(value), lane);
    tl::status submitted;
    std::thread([&] { submitted = sequence->try_submit(rig.stream(lane)); }).join();
    submitted.value();
    rig.expect(chain(value), lane);
  }
  CHECK(counts_of(*sequence) == if_graphs<TestType>({2, 1, 1, 1}));
  std::thread([&] { sequence.reset(); }).join();
  CHECK_LIKE_PLAIN(rig);
}

}  // namespace steps
