// Which steps get a graph on HIP and CUDA, and how that goes with streams and captures.
#include <optional>

#include "platforms.hpp"

namespace steps {

TEMPLATE_TEST_CASE("alternating steps keep their graphs", "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  for (int index = 0; index < 12; ++index) rig.submit(sequence, numbered_list(index % 3));
  CHECK(counts_of(sequence) == if_graphs<TestType>({9, 0, 3, 3}));
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("cycling through more lists than are kept rebuilds nothing", "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  for (int index = 0; index < 120; ++index) rig.submit(sequence, numbered_list(index % 12));
  CHECK(counts_of(sequence) == if_graphs<TestType>({9 * 8, 0, 8, 12 + 9 * 4}));
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("a graph that has not run for 64 steps makes way", "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  for (int index = 0; index < 16; ++index) rig.submit(sequence, numbered_list(1 + index % 8));
  // The first graph last ran seven steps ago.
  for (int index = 0; index < 64 - 7; ++index) rig.submit(sequence, numbered_list(0, index));
  CHECK(counts_of(sequence) == if_graphs<TestType>({8, 0, 8, 65}));
  rig.submit(sequence, numbered_list(0));
  rig.submit(sequence, numbered_list(8));
  rig.submit(sequence, numbered_list(1));
  CHECK(counts_of(sequence) == if_graphs<TestType>({11, 0, 10, 65}));
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("each kind of kernel is replayed and patched, if a graph can hold it", "",
                   GRAPH_PLATFORMS) {
  const auto what = static_cast<kind>(GENERATE(range(0, TestType::usable_kinds())));
  CAPTURE(what);
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  for (int index = 0; index < 4; ++index) {
    const call changing{
        .what = what, .out = 2 + index % 2, .in = 0, .programs = 1 + index % 3, .value = index};
    rig.submit(sequence, {{.programs = 3}, changing, {.out = 4, .in = changing.out, .programs = 3}});
    CHECK_LIKE_PLAIN(rig);
  }
  const bool fits = TestType::has_graphs() && (what != kind::cooperative || TestType::has_cooperative_nodes);
  CHECK(sequence.counters().replays == (fits ? 3 : 0));
  CHECK(sequence.counters().rebuilds == (fits ? 1 : 0));
}

TEMPLATE_TEST_CASE("each kind of kernel may be empty, in a new graph or an old one", "[rocm-slow]",
                   GRAPH_PLATFORMS) {
  const auto what = static_cast<kind>(GENERATE(range(0, TestType::usable_kinds())));
  const int first = GENERATE(0, 1);
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  for (const int programs : {first, first, 0, 0, 2, 2, 0, 1}) {
    CAPTURE(what, first, programs);
    rig.submit(sequence, {{}, {.what = what, .out = 2, .in = 0, .programs = programs}, {.out = 4, .in = 2}});
    CHECK_LIKE_PLAIN(rig);
  }
}

TEMPLATE_TEST_CASE("a grid may become empty, and fill again", "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  const bool starts_empty = GENERATE(false, true);
  int value = 0;
  for (const bool is_empty : {starts_empty, starts_empty, true, true, false, true, false, false}) {
    step calls = chain();
    calls[1].programs = is_empty ? 0 : 1;
    calls[1].value = ++value;
    rig.submit(sequence, calls);
    CHECK_LIKE_PLAIN(rig);
  }
  // HIP cannot switch a node off, so the step without that launch is another list.
  CHECK(sequence.counters().rebuilds == (!TestType::has_graphs() ? 0 : TestType::switches_nodes_off ? 1 : 2));

  for (int round = 0; round < 3; ++round) rig.submit(sequence, {{.programs = 0}});
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("one graph serves every stream, with no wait between them", "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  for (int index = 0; index < 12; ++index) {
    step calls = chain(index);
    calls.push_back({.what = kind::needs_scratch, .out = 3, .in = 2, .programs = 1 + index % 2});
    rig.submit(sequence, calls, index % lane_count);
  }
  CHECK(counts_of(sequence) == if_graphs<TestType>({11, 40, 1, 1}));
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("an allocator that lends one block at a time is enough, as for plain launches", "",
                   GRAPH_PLATFORMS) {
  rig<TestType> rig;
  rig.allocator.most_outstanding = 1;
  tl::sequence<typename TestType::backend> sequence;
  const step calls{{.what = kind::needs_scratch, .scratch = source::allocator},
                   {.what = kind::needs_scratch, .out = 2, .in = 0, .scratch = source::allocator}};
  for (int round = 0; round < 3; ++round) rig.submit(sequence, calls);
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("when scratch runs out, the launches before that one have run", "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  const step calls{{}, {.what = kind::needs_scratch, .out = 2, .scratch = source::allocator}, {}};
  rig.submit(sequence, calls);
  rig.submit(sequence, calls);
  rig.allocator.most_outstanding = 0;
  rig.add(sequence, calls);
  CHECK_ERROR(sequence.submit(rig.stream(1)), tl::errc::out_of_resources, "device_descriptor", ".allocator");
  rig.expect({calls[0]});
  rig.allocator.most_outstanding = 1;
  rig.submit(sequence, calls);
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("a launch that names a stream must be submitted to it", "", GRAPH_PLATFORMS) {
  using backend = typename TestType::backend;
  rig<TestType> rig;
  const auto store = TestType::template load<tl::kernel<backend, int*, int>>(kind::store);
  tl::gpu_buffer<backend, int> out{1};
  tl::sequence<backend> sequence;
  sequence.add(store, {.grid = {1}}, out, 1);
  sequence.add(store, {.grid = {1}, .stream = rig.stream(1)}, out, 2);
  CHECK_ERROR(sequence.submit(rig.stream(2)), tl::errc::bad_argument, "launch 1", "store_int", ".stream");
  CHECK_LIKE_PLAIN(rig);
  CHECK(sequence.size() == 2);
  sequence.submit(rig.stream(1));
  if (TestType::computes) CHECK(out.to_vector(rig.stream(1)).at(0) == 2);
}

TEMPLATE_TEST_CASE("inside a capture the steps join the user's graph, which outlives the sequence", "",
                   GRAPH_PLATFORMS) {
  rig<TestType> rig;
  rig.platform.expect_captured_code();
  std::optional<tl::sequence<typename TestType::backend>> sequence{std::in_place};
  const auto with_scratch = [](int value) {
    step calls = chain(value);
    calls.push_back({.what = kind::needs_scratch, .out = 3, .in = 2, .scratch = source::lent});
    return calls;
  };
  rig.submit(*sequence, with_scratch(1));
  rig.submit(*sequence, with_scratch(2));
  const typename TestType::captured graph(rig.own_stream(1), [&] {
    for (const int value : {3, 4}) {
      rig.add(*sequence, with_scratch(value));
      sequence->submit(rig.stream(1));
    }
  });
  rig.submit(*sequence, with_scratch(4));
  CHECK(counts_of(*sequence) == if_graphs<TestType>({2, 1, 1, 3}));
  sequence.reset();
  rig.drop_kernels();

  for (int round = 0; round < 2; ++round) {
    graph.replay();
    rig.expect(with_scratch(3));
    rig.expect(with_scratch(4));
  }
  CHECK_LIKE_PLAIN(rig);
}

TEMPLATE_TEST_CASE("a sequence's whole life leaves another stream's capture valid", "[no-sanitizer]",
                   GRAPH_PLATFORMS) {
  rig<TestType> rig;
  rig.platform.expect_captured_code();
  const call captured{.what = kind::grid_ids};
  const typename TestType::captured graph(rig.own_stream(2), [&] {
    rig.try_launch(captured, 2).value();
    tl::sequence<typename TestType::backend> sequence;
    for (int value = 0; value < 3; ++value) rig.submit(sequence, chain(value), 1);
    CHECK(counts_of(sequence) == if_graphs<TestType>({2, 1, 1, 1}));
    rig.drop_kernels();
  });
  graph.replay();
  rig.expect({captured}, 2);
  CHECK_LIKE_PLAIN(rig);
}

}  // namespace steps
