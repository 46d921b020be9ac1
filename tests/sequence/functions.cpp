// What a step offers a function: calls between graphs, a workspace, and taking back.
#include "platforms.hpp"

namespace steps {
namespace {

call in_workspace(int programs, source from = source::allocator) {
  return {.out = 2, .in = 1, .programs = programs, .scratch = from, .how = route::workspace};
}

}  // namespace

TEMPLATE_TEST_CASE("a step with a call in each of 40 layers is built once, and patched", "[rocm-slow]",
                   GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  for (int position = 0; position < 4; ++position) {
    step calls;
    for (int layer = 0; layer < 40; ++layer) {
      calls.push_back({.what = kind::store, .out = 1, .in = 0, .value = 1, .how = route::callback});
      calls.push_back({.out = 2, .in = 1});
      calls.push_back({.what = kind::store, .out = 1, .in = 0, .value = layer == 7 ? position : 0});
    }
    calls.push_back({.out = 3, .in = 1, .value = position, .how = route::callback});
    rig.submit(sequence, calls);
  }
  CHECK(counts_of(sequence) == if_graphs<TestType>({3, 2, 1, 1}));
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("a call that fails ends the step, and the next one is whole", "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  for (int round = 0; round < 4; ++round) {
    const step calls{
        in_workspace(1), {.programs = round % 2 == 0 ? -1 : 1, .how = route::callback}, {.out = 3}};
    rig.add(sequence, calls);
    CHECK(sequence.try_submit(rig.stream(1)).ok() == (round % 2 == 1));
    rig.expect(round % 2 == 1 ? calls : step{calls[0]});
    CHECK_LIKE_PLAIN(rig);
  }
}

TEMPLATE_TEST_CASE("functions share one workspace, and are patched only when it moves", "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  const step calls{in_workspace(1), in_workspace(3), {}, in_workspace(2)};
  for (int round = 0; round < 4; ++round) rig.submit(sequence, calls);
  CHECK(rig.workspaces.requests == 4);
  CHECK(rig.workspaces.last_bytes == 256 + 3 * 4096);
  CHECK(counts_of(sequence) == if_graphs<TestType>({3, 0, 1, 1}));
  CHECK_LIKE_PLAIN(rig);

  // Only the workspace is another, which `add` cannot see.
  rig.start_over();
  rig.workspaces.offset += 64;
  for (int round = 0; round < 2; ++round) rig.submit(sequence, calls);
  CHECK(counts_of(sequence) == if_graphs<TestType>({5, 6, 1, 1}));
}

TEMPLATE_TEST_CASE("a workspace may come from the driver, also inside a capture", "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  rig.platform.expect_captured_code();
  tl::sequence<typename TestType::backend> sequence;
  const step calls{in_workspace(1, source::driver), in_workspace(2), in_workspace(3, source::driver)};
  for (int round = 0; round < 3; ++round) rig.submit(sequence, calls);
  int rounds = 3;
  if (TestType::has_graphs()) {
    const typename TestType::captured graph(rig.own_stream(1), [&] { rig.submit(sequence, calls); });
    graph.replay();
    ++rounds;
  }
  const auto found = rig.start_over();
  for (; rounds > 0; --rounds) {
    for (const call& each : calls) rig.try_launch(each).value();
  }
  const auto wanted = rig.start_over();
  CHECK(found.launches.size() == wanted.launches.size());
  CHECK((found.memory == wanted.memory));
}

TEMPLATE_TEST_CASE("a sequence with the driver's workspace may change streams, and end while its steps run",
                   "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  const step calls{in_workspace(3, source::driver), {.out = 1, .in = 2, .programs = 3}};
  {
    tl::sequence<typename TestType::backend> sequence;
    for (int round = 0; round < 6; ++round) rig.submit(sequence, calls, round % lane_count);
  }
  const auto found = rig.start_over();
  for (int round = 0; round < 6; ++round) {
    for (const call& each : calls) rig.try_launch(each, round % lane_count).value();
  }
  const auto wanted = rig.start_over();
  CHECK(found.launches.size() == wanted.launches.size());
  CHECK((found.memory == wanted.memory));
}

TEMPLATE_TEST_CASE("with no workspace to be had, nothing of the step runs", "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  const step calls{{}, in_workspace(1)};
  for (const int most : {1, 1, 0, 1}) {
    rig.workspaces.most_outstanding = most;
    if (most == 0) {
      CHECK_ERROR(rig.submit(sequence, calls), tl::errc::out_of_resources, "workspace", "4352", ".allocator");
    } else {
      rig.submit(sequence, calls);
    }
    CHECK_LIKE_PLAIN(rig);
  }
}

TEMPLATE_TEST_CASE("a step that was all taken back and then discarded hides no change", "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  auto& pending = *tl::detail::sequence_access::pending(sequence);
  for (int value = 0; value < 4; ++value) {
    const auto before = pending.checkpoint();
    rig.add(sequence, chain(value));
    pending.take_back(before);
    sequence.discard();
    rig.submit(sequence, chain(value));
  }
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("what is taken back leaves no trace", "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  auto& pending = *tl::detail::sequence_access::pending(sequence);
  const step first{in_workspace(1)};
  for (int value = 0; value < 4; ++value) {
    rig.add(sequence, first);
    const auto before = pending.checkpoint();
    rig.add(sequence, chain(value));  // the same as what follows, which must be patched all the same
    rig.add(sequence, {in_workspace(3), {.how = route::callback}});
    pending.take_back(before);
    CHECK(sequence.size() == 2);
    rig.expect(first);
    rig.submit(sequence, chain(value));
    CHECK(rig.workspaces.last_bytes == 256 + 4096);
  }
  CHECK(counts_of(sequence) == if_graphs<TestType>({3, 2, 1, 1}));
  CHECK_LIKE_PLAIN(rig);
}

}  // namespace steps
