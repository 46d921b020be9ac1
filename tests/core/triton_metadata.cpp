// triton.hpp: options from the metadata of every Triton release, and from JSON that is wrong.
#include <string>
#include <tlaunch/triton.hpp>

#include "packing.hpp"

namespace {

using cuda_metadata = tl::triton::metadata<tl::cuda::backend>;
using hip_metadata = tl::triton::metadata<tl::hip::backend>;

std::string release_file(int minor, const std::string& name) {
  return test::fixture("triton-3." + std::to_string(minor) + '/' + name);
}

std::string descriptor_json() { return test::read_text(release_file(6, "sm_90/host_descriptor.json")); }

/// Real metadata, but for one piece of text.
std::string edited_json(const std::string& from, const std::string& to) {
  std::string json = descriptor_json();
  const std::size_t at = json.find(from);
  REQUIRE(at != std::string::npos);
  return json.replace(at, from.size(), to);
}

/// Constructing a kernel compares its parameters with the binary's own table.
template <class Backend>
void check_release(int minor, const std::string& target, const std::string& extension) {
  const auto path = [&](const char* name) { return release_file(minor, target + '/' + name + extension); };
  using echo = tl::kernel<Backend, std::uint64_t*, bool, std::int8_t, std::int16_t, std::int32_t,
                          std::int64_t, tl::constant<nullptr>, std::uint8_t, std::uint16_t, std::uint32_t,
                          std::uint64_t, tl::constant<1>, tl::half, tl::bfloat16, float, double,
                          std::tuple<std::int8_t, std::tuple<std::int64_t, std::int16_t>>>;
  using host_descriptor = tl::kernel<Backend, std::int8_t, tl::tensor_desc<float, 2>, float*, int, int>;
  CHECK(tl::triton::load<echo>(path("echo")).name() == "echo");
  CHECK(tl::triton::load<tl::kernel<Backend, int*, int>>(path("store_int")).name() == "store_int");
  if (minor >= 4)
    CHECK(tl::triton::load<host_descriptor>(path("host_descriptor")).name() == "host_descriptor");

  // A forgotten or extra pointer must not pass for one of the hidden ones.
  CHECK_ERROR((tl::triton::load<tl::kernel<Backend, int*, int, int*>>(path("store_int"))),
              tl::errc::signature_mismatch);
  CHECK_ERROR((tl::triton::load<tl::kernel<Backend, int*>>(path("store_int"))), tl::errc::signature_mismatch);

  const auto metadata =
      tl::triton::metadata<Backend>::from_file(release_file(minor, target + "/store_int.json"));
  CHECK(metadata.options.abi == Backend::abi::triton(3, minor));
  CHECK(metadata.options.num_warps == 4);
}

}  // namespace

TEST_CASE("each Triton release's metadata describes its binaries") {
  const int minor = GENERATE(3, 4, 5, 6, 7, 8, 9);
  CAPTURE(minor);
  check_release<tl::cuda::backend>(minor, "sm_90", ".cubin");
  check_release<tl::hip::backend>(minor, "gfx942", ".hsaco");

  const auto options = [&](const char* name) {
    return cuda_metadata::from_file(release_file(minor, name)).options;
  };
  CHECK(options("sm_90/cluster.json").cluster == (minor <= 5 ? tl::grid{2, 2} : tl::grid{4}));
  const tl::scratch_size scratch = options("sm_90/device_descriptor.json").global_scratch;
  CHECK((scratch.bytes == 128 && scratch.alignment == 128));
}

TEST_CASE("metadata fills every option") {
  const auto read = [](const std::string& name) {
    return cuda_metadata::from_file(release_file(6, "sm_90/" + name + ".json"));
  };
  const tl::cuda::options matmul = read("matmul").options;
  CHECK((matmul.num_warps == 8 && matmul.shared_bytes == 131072));
  CHECK((!matmul.cooperative && !matmul.pdl && matmul.tensor_maps.empty()));
  CHECK(read("grid_barrier").options.cooperative);
  CHECK(read("pdl").options.pdl);
  CHECK(read("vector_add_small").name == "vector_add");

  const std::vector<tl::tensor_map> maps = read("three_descriptors").options.tensor_maps;
  REQUIRE(maps.size() == 3);
  CHECK((maps[1].swizzle == 2 && maps[1].elem_size == 2 && maps[1].elem_type == 10));
  CHECK(maps[1].block_size == std::vector<std::int64_t>{8, 32});

  const auto profiled =
      cuda_metadata::from_json(edited_json(R"("profile_scratch_size": 0)", R"("profile_scratch_size": 112)"));
  CHECK(profiled.options.profile_scratch.bytes == 112);
}

TEST_CASE("metadata may have a byte order mark, CRLF line ends and unknown keys") {
  std::string json = "\xEF\xBB\xBF";
  for (const char c : edited_json("{", R"({"note": "a \" [ { é", "later": [{}], )"))
    json += c == ',' ? ",\r\n" : std::string{c};
  const test::temp_file file{json + "\r\n"};
  const auto metadata = cuda_metadata::from_file(file.path());
  CHECK(metadata.name == "host_descriptor");
  CHECK(metadata.options.shared_bytes == 2056);
}

TEST_CASE("a key that is missing or wrong is named") {
  const auto refused = [](const std::string& from, const std::string& to, std::string_view key,
                          std::string_view got) {
    const std::string json = edited_json(from, to);
    CHECK_ERROR(cuda_metadata::from_json(json), tl::errc::bad_binary, key, got);
  };
  refused(R"("shared": 2056,)", "", "'shared'", "nothing");
  refused(R"("shared": 2056)", R"("shared": null)", "'shared'", "nothing");
  refused(R"("shared": 2056)", R"("shared": -1)", "'shared'", "-1");
  refused(R"("shared": 2056)", R"("shared": 18446744073709551615)", "'shared'", "18446744073709551615");
  refused(R"("num_warps": 4)", R"("num_warps": "4")", "'num_warps'", R"("4")");
  refused(R"("num_warps": 4)", R"("num_warps": 4.5)", "'num_warps'", "4.5");
  refused(R"("launch_pdl": false)", R"("launch_pdl": 1)", "'launch_pdl'", "true or false");
  refused(R"("name": "host_descriptor")", R"("name": [])", "'name'", "[]");
  refused(R"("block_size": [16, 32])", R"("block_size": 16)", "'block_size'", "a list");
  refused(R"("num_ctas": 1)", R"("cluster_dims": [2, 1])", "'cluster_dims'", "got 2");
  refused(R"("3.6.0")", R"("3.2.0")", "'triton_version'", "3.2.0");
  refused(R"("3.6.0")", R"("4.0.0")", "'triton_version'", "4.0.0");
}

TEST_CASE("conventions that tlaunch does not implement are refused") {
  const std::string gsan =
      edited_json(R"("instrumentation_mode": "")", R"("instrumentation_mode": "consan,gsan")");
  const std::string im2col = edited_json(R"("swizzle")", R"("is_im2col": true, "swizzle")");
  const std::string unknown = edited_json(R"("swizzle")", R"("twist": 1, "swizzle")");
  CHECK_ERROR(cuda_metadata::from_json(gsan), tl::errc::bad_binary, "gsan");
  CHECK_ERROR(cuda_metadata::from_json(im2col), tl::errc::bad_binary, "im2col");
  CHECK_ERROR(cuda_metadata::from_json(unknown), tl::errc::bad_binary, "'twist'");
  CHECK_ERROR(hip_metadata::from_file(release_file(9, "gfx1250/host_descriptor.json")), tl::errc::bad_binary,
              "TDM");
  CHECK_ERROR(hip_metadata::from_json(descriptor_json()), tl::errc::bad_binary, "'hip'", "'cuda'");
}

TEST_CASE("what the exporter refuses in metadata is refused here too") {
  const auto refused = [](const std::string& from, const std::string& to, std::string_view named) {
    CHECK_ERROR(cuda_metadata::from_json(edited_json(from, to)), tl::errc::bad_binary, named);
    CHECK_ERROR(cuda_metadata::from_json_assuming(edited_json(from, to), {.assume_triton = "3.6"}),
                tl::errc::bad_binary, named);
  };
  for (const std::string size : {"128", "0", "null"}) {
    refused("{", R"({"extra_scratch_size": )" + size + ",", "'extra_scratch_size'");
  }
  const std::string mode = R"("instrumentation_mode": ")";
  refused(mode, mode + "fpsan", "'fpsan'");
  refused(mode, mode + "consan,iisan", "'iisan'");
  refused(mode, mode + "consanx", "'consanx'");
  CHECK(cuda_metadata::try_from_json(edited_json(mode, mode + "consan")).ok());
}

TEST_CASE("a later Triton is refused, unless the caller vouches for its convention") {
  const std::string version = GENERATE("3.10.0", "3.25.0", "4.0.0", "3.99999999999.0");
  const test::temp_file json{edited_json("3.6.0", version)};
  CHECK_ERROR(cuda_metadata::from_file(json.path()), tl::errc::bad_binary, version,
              R"(.assume_triton = "3.9")");
  CHECK(cuda_metadata::from_file_assuming(json.path(), {.assume_triton = "3.9"}).options.abi.tf32_flag);
  CHECK_ERROR(cuda_metadata::from_file_assuming(json.path(), {.assume_triton = version}),
              tl::errc::bad_binary, ".assume_triton", "3.3 to 3.9");

  using tile = tl::cuda::kernel<std::int8_t, tl::tensor_desc<float, 2>, float*, int, int>;
  const std::string binary = release_file(6, "sm_90/host_descriptor.cubin");
  CHECK(tl::triton::load_assuming<tile>(binary, json.path(), {.assume_triton = "3.6"}).name() ==
        "host_descriptor");
}

TEST_CASE("a syntax error is given its place") {
  const auto refused = [](std::string_view text, std::string_view place) {
    CHECK_ERROR(cuda_metadata::from_json(text), tl::errc::bad_binary, place);
  };
  refused("{\n  \"a\": 1,\n  b: 2}", "syntax error at line 3, column 3 (offset 14)");
  refused(R"({"shared": NaN})", "line 1, column 12 (offset 11)");
  refused("{\"a\": \"\xFF\"}", "line 1, column 8");
  refused("{\"a\":\r\n", "ends early, at line 2, column 1 (offset 7)");
  refused("", "ends early, at line 1, column 1");
  refused("\n" + std::string(70, '['), "deeper at line 2, column 65");
}

TEST_CASE("text that is not a JSON object is refused") {
  for (const char* text :
       {"", "[]", "null", "{} {}", "{\"name\": \"\xFF\"}", "{\"shared\": NaN}", "\xFF\xFE{"}) {
    CHECK_ERROR(cuda_metadata::from_json(text), tl::errc::bad_binary, "JSON");
  }
  CHECK_ERROR(cuda_metadata::from_json(std::string(100'000, '[')), tl::errc::bad_binary, "nested");

  const std::string whole = descriptor_json();
  for (std::size_t length = 0; length < whole.rfind('}'); length += 7) {
    CHECK_ERROR(cuda_metadata::from_json(whole.substr(0, length)), tl::errc::bad_binary);
  }
}

TEST_CASE("load finds the JSON beside the binary, or takes its path") {
  using store_int = tl::cuda::kernel<int*, int>;
  const test::temp_file binary{test::read_text(release_file(6, "sm_90/store_int.cubin"))};
  CHECK_ERROR(tl::triton::load<store_int>(binary.path()), tl::errc::bad_binary, binary.path() + ".json",
              "cannot be read");
  CHECK(tl::triton::load<store_int>(binary.path(), release_file(6, "sm_90/store_int.json")).name() ==
        "store_int");
  CHECK_ERROR(tl::triton::load<store_int>(binary.path(), release_file(4, "sm_90/store_int.json")),
              tl::errc::signature_mismatch);
  CHECK_ERROR(tl::triton::load<store_int>(binary.path(), release_file(6, "sm_90/echo.json")),
              tl::errc::kernel_not_found, "'echo'", "store_int");
}
