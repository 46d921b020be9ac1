#include <cstdlib>
#include <tlaunch/triton.hpp>

#include "rig.hpp"

namespace {

/// The metadata of a vector kernel for a 910B4, with some keys changed.
std::string metadata_with(std::string_view changes) {
  auto json = nlohmann::json::parse(R"({
      "target": {"backend": "npu", "arch": "Ascend910B4", "warp_size": 0}, "name": "k aiv", "kernel_name": "k",
      "mix_mode": "aiv", "parallel_mode": "simd", "force_simt_only": false, "compile_on_910_95": false,
      "shared": 1, "shared_mem_dynamic_size": 221184, "workspace_size": -1, "tensor_kinds": []})");
  json.update(nlohmann::json::parse(changes));
  return json.dump();
}

npu::options options_with(std::string_view changes) {
  return tl::triton::metadata<npu::backend>::from_json(metadata_with(changes)).options;
}

}  // namespace

TEST_CASE("a kernel loads from triton-ascend's two files") {
  const rig fresh;
  const test::temp_file binary("sum mix ffts args=p,p,i32 workspace=16 locks=2 lock_value=-3 run=sum");
  const test::temp_file json(metadata_with(
      R"({"name": "sum mix", "mix_mode": "mix", "workspace_size": 16, "lock_num": 2, "lock_init_val": -3})"));
  const auto sum = tl::triton::load<npu::kernel<const float*, float*, int>>(binary.path(), json.path());
  const npu::buffer<float> x(ramp(2048));
  npu::buffer<float> total(1);
  sum({.grid = {2}}, x, total, 2048);
  CHECK(total.to_vector()[0] == 2047 * 1024);
}

TEST_CASE("metadata decides the layout and the launch call") {
  const npu::options plain = options_with("{}");
  CHECK(plain.abi == npu::abi{.ffts = true});
  CHECK((!plain.simt && plain.workspace_bytes == 0 && !plain.auto_map.has_value()));
  for (const std::string arch : {"Ascend910A", "Ascend310B4", "Ascend910_9589", "Ascend950PR_9589"}) {
    CHECK(!options_with(R"({"target": {"backend": "npu", "arch": ")" + arch + "\"}}").abi.ffts);
  }
  CHECK(!options_with(R"({"parallel_mode": "simt"})").simt);
  CHECK(!options_with(R"({"compile_on_910_95": true})").simt);
  const npu::options mixed = options_with(
      R"({"compile_on_910_95": true, "parallel_mode": "mix_simd_simt", "shared_mem_dynamic_size": 64})");
  CHECK((mixed.simt && mixed.local_memory_bytes == 64 && mixed.abi == npu::abi{}));
  const npu::options pure =
      options_with(R"({"compile_on_910_95": true, "force_simt_only": true, "lock_num": 1})");
  CHECK((pure.simt && pure.lock_count == 0 && pure.abi == npu::abi{.simt_only = true}));
  CHECK(options_with(R"({"compile_on_910_95": true, "is_pure_simt": true})").abi ==
        npu::abi{.simt_only = true, .print_slot = true, .simt_scratch = true});
}

TEST_CASE("metadata gives the mapping and what msprof needs") {
  using enum npu::tensor_kind;
  const npu::options options = options_with(
      R"({"mix_mode": "aic", "tensor_kinds": [0, 1, 2], "bs_task_type": 32, "auto_blockify_enabled": true})");
  CHECK(options.mix_mode == npu::mix_mode::aic);
  CHECK(options.tensor_kinds == std::vector{input, output, input_output});
  CHECK((options.task_type == 32 && options.auto_map == true));
  CHECK((options_with(R"({"has_auto_blockify_blacklist_op": true})").auto_map == false));
  CHECK(tl::triton::metadata<npu::backend>::from_json(metadata_with(R"({"name": "alone"})")).name == "alone");
}

TEST_CASE("metadata that tlaunch cannot honour is refused by its key") {
  CHECK(
      options_with(
          R"({"sync_block_lock_layout": 0, "global_scratch_size": 0, "coalesce_factor": 1, "program_grid_transforms": null})")
          .abi.print_slot);
  const auto change =
      GENERATE(table<std::string, std::string>({{"sync_block_lock_layout", "4294967296"},
                                                {"global_scratch_size", "128"},
                                                {"profile_scratch_size", "128"},
                                                {"extra_scratch_size", "0"},
                                                {"ptsm_cap_authorized", "true"},
                                                {"coalesce_factor", "2"},
                                                {"program_grid_transforms", R"({"version": 2})"},
                                                {"target", R"({"backend": "cuda", "arch": 90})"},
                                                {"mix_mode", R"("cube")"},
                                                {"lock_num", R"("two")"},
                                                {"workspace_size", "1.5"},
                                                {"tensor_kinds", "[3]"},
                                                {"name", "null"}}));
  const std::string key = std::get<0>(change);
  CHECK_ERROR(options_with("{\"" + key + "\": " + std::get<1>(change) + "}"), tl::errc::bad_binary,
              "key '" + key + "'");
}

TEST_CASE("the symbol is found in the name of each release") {
  const auto symbol = [](const std::string& name, const std::string& kernel_name) {
    const nlohmann::json changes{{"name", name}, {"kernel_name", kernel_name}};
    return tl::triton::metadata<npu::backend>::from_json(metadata_with(changes.dump())).name;
  };
  CHECK(symbol("add_kernel aiv", "add_kernel") == "add_kernel");
  CHECK(symbol("add_kernel_aiv", "add_kernel") == "add_kernel");
  CHECK(symbol("add_kernel", "add_kernel") == "add_kernel");
  CHECK(symbol("add_aiv", "add_aiv") == "add_aiv");
  CHECK(symbol("add_aiv_aiv", "add_aiv") == "add_aiv");
}

namespace {

/// What each kind of metadata makes of `auto_map`: y, n, or ? where it cannot say.
std::string mappings() {
  std::string found;
  for (const char* keys : {
           R"({})",
           R"({"enable_auto_blockify": null, "has_auto_blockify_blacklist_op": false})",
           R"({"enable_auto_blockify": true})",
           R"({"enable_auto_blockify": false})",
           R"({"has_auto_blockify_blacklist_op": true})",
           R"({"enable_auto_blockify": true, "has_auto_blockify_blacklist_op": true})",
           R"({"enable_auto_blockify": false, "has_auto_blockify_blacklist_op": false})",
           R"({"is_pure_simt": false})",
           R"({"is_pure_simt": false, "has_auto_blockify_blacklist_op": true})",
           R"({"auto_blockify_enabled": true, "enable_auto_blockify": false})",
           R"({"auto_blockify_enabled": false, "is_pure_simt": false})",
       }) {
    const npu::options options = options_with(keys);
    found += options.needs_auto_map ? '?' : options.auto_map == true ? 'y' : 'n';
  }
  return found;
}

}  // namespace

TEST_CASE("metadata decides the mapping where it can") { CHECK(mappings() == "??ynn???nyn"); }

TEST_CASE("TRITON_ALL_BLOCKS_PARALLEL=1 answers only where the metadata does not") {
  if (test::rerun_alone()) return;
  setenv("TRITON_ALL_BLOCKS_PARALLEL", "1", 1);
  CHECK(mappings() == "yyynn??ynyn");
}

TEST_CASE("TRITON_ALL_BLOCKS_PARALLEL=0 is no answer for a release that may have ignored it") {
  if (test::rerun_alone()) return;
  setenv("TRITON_ALL_BLOCKS_PARALLEL", "0", 1);
  CHECK(mappings() == "nnynn?n?nyn");
}

TEST_CASE("where the mapping is unknown, only a grid that it would change is refused") {
  const rig fresh;
  npu::options options = options_with("{}");
  const auto unknown = kernel_of<>("ffts", options);
  for (int round = 0; round < 2; ++round) {
    CHECK_ERROR(unknown({.grid = {41}}), tl::errc::bad_argument, "(41, 1, 1)", "40 cores", ".auto_map");
    CHECK_ERROR(npu::sequence{}.add(unknown, {.grid = {7, 6}}), tl::errc::bad_argument, ".auto_map");
    unknown({.grid = {8, 5}});
  }
  CHECK(npu_double_launch_count() == 2);
  for (const bool loops : {false, true}) {
    options.auto_map = loops;
    kernel_of<>(loops ? "ffts auto_map" : "ffts", options)({.grid = {41}});
    CHECK(last_launch().blocks == (loops ? 40 : 41));
  }
}

TEST_CASE("a later release's kernel is deaf to the variables that it dropped") {
  if (test::rerun_alone()) return;
  const rig fresh;
  setenv("TRITON_DISABLE_FFTS", "1", 1);
  setenv("TRITON_REGISTER_TENSOR_MSPROF", "1", 1);
  setenv("TRITON_ASCEND_ARCH", "Ascend950", 1);
  kernel_of<>("ffts print_slot auto_map",
              options_with(R"({"is_pure_simt": false, "auto_blockify_enabled": true})"))({.grid = {100}});
  CHECK(last_launch().blocks == 40);
  CHECK(!options_with("{}").abi.ffts);
}
