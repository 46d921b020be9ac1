// The rules of choosing, on descriptions written here.
#include <random>

#include "rig.hpp"

namespace export_test {

using tl::exported::assumed;

TEST_CASE("the first variant that fits is taken, however many there are") {
  const recording_runtime runtime;
  made_up made;
  std::mt19937 random(3);
  struct needs {
    std::int64_t alignment, multiple, above;
  };
  std::vector<needs> all;
  for (int left = 150; left != 0; --left) {
    const needs own = all.emplace_back(needs{4 << random() % 4, 1 << random() % 5, left * 6});
    auto& variant = made.add();
    variant.assumptions = {{"out", assumed::multiple_of, own.alignment},
                           {"n", assumed::multiple_of, own.multiple}};
    variant.conditions = {{"n > " + std::to_string(own.above)}};
  }
  made.add();
  const made_up::kernel variants(made.description);
  for (int trial = 0; trial < 500; ++trial) {
    const auto n = static_cast<std::int64_t>(random() % 1000);
    const auto offset = static_cast<std::int64_t>(random() % 8 * 4);
    const auto expected = std::ranges::find_if(all, [&](const needs& own) {
      return offset % own.alignment == 0 && n % own.multiple == 0 && n > own.above;
    });
    REQUIRE(made_up::chosen(variants, n, static_cast<std::uintptr_t>(offset)) == expected - all.begin());
  }
}

TEST_CASE("an unseen key takes the nearest row by ratio whose variant fits") {
  const recording_runtime runtime;
  made_up made;
  for (int left = 4; left != 0; --left) {
    made.add();
  }
  made.target().variants[2].assumptions = {{"out", assumed::multiple_of, 16}};
  made.target().key = {"n"};
  made.target().table = {{{4096}, {3}}, {{64}, {1}}, {{1024}, {2}}, {{0}, {0}}};
  const made_up::kernel variants(made.description);
  CHECK(made_up::chosen(variants, 0) == 0);
  CHECK(made_up::chosen(variants, -5) == 0);
  CHECK(made_up::chosen(variants, 64) == 1);
  CHECK(made_up::chosen(variants, 256) == 1);  // a tie
  CHECK(made_up::chosen(variants, 257) == 2);
  CHECK(made_up::chosen(variants, 2049) == 3);
  CHECK(made_up::chosen(variants, 1 << 30) == 3);
  CHECK(made_up::chosen(variants, 1024, 4) == 3);
  CHECK(made_up::chosen(variants, 300, 4) == 1);
}

TEST_CASE("the nearest of keys with several values is that of a full search") {
  const recording_runtime runtime;
  made_up made;
  made.target().key = {"n // 1000", "n % 1000"};
  std::mt19937 random(4);
  const auto any_key = [&] {
    return std::vector<std::int64_t>{1 + std::int64_t(random() % 999), 1 + std::int64_t(random() % 999)};
  };
  for (std::uint32_t index = 0; index < 20; ++index) {
    made.add();
    made.target().table.push_back({any_key(), {index}});
  }
  const made_up::kernel variants(made.description);
  for (int trial = 0; trial < 300; ++trial) {
    const auto key = any_key();
    const auto ratio = [](std::int64_t a, std::int64_t b) {
      return double(std::max(a, b)) / double(std::min(a, b));
    };
    const auto nearest = std::ranges::min(made.target().table, {}, [&](const tl::exported::tuning& row) {
      return ratio(row.key[0], key[0]) * ratio(row.key[1], key[1]);
    });
    REQUIRE(made_up::chosen(variants, key[0] * 1000 + key[1]) == nearest.variants.front());
  }
}

TEST_CASE("a variant with more shared memory than the device has is passed over") {
  const recording_runtime runtime("gfx942,gfx942,gfx942");
  hip_double_set_attribute(1, hip_test::attribute_max_shared_per_block, 2000);
  hip_double_set_attribute(2, hip_test::attribute_max_shared_per_block, 500);
  made_up made;
  made.add().options.shared_bytes = 3000;
  made.add().options.shared_bytes = 1000;
  made.target().table = {{{}, {0}}};
  const made_up::kernel variants(made.description);
  CHECK(made_up::chosen(variants, 1) == 0);
  CHECK(made_up::chosen(variants, 1, 0, 1) == 1);
  variants.load(1);
  CHECK_ERROR(variants.load(2), tl::errc::out_of_resources, "1000 bytes", "device 2 has 500");
}

TEST_CASE("a description that is wrong is refused when the kernel is made") {
  made_up made;
  auto& variant = made.add();
  const auto make = [&] { return made_up::kernel(made.description); };
  SECTION("a later format") {
    made.description.format = tl::exported::format + 1;
    CHECK_ERROR(make(), tl::errc::bad_binary, "format");
  }
  SECTION("another signature") {
    made.description.signature[1].type = "fp32";
    CHECK_ERROR(make(), tl::errc::signature_mismatch, "argument 1 'n' (i32)", "the export has fp32");
  }
  SECTION("a fold that the binary does not have") {
    variant.assumptions = {{"out", assumed::folded, 0}};
    CHECK_ERROR(make(), tl::errc::signature_mismatch, "gfx942/0", "parameter 0");
  }
  SECTION("an assumption that makes no sense") {
    variant.assumptions = {GENERATE(tl::exported::assumption{"m", assumed::multiple_of, 16},
                                    tl::exported::assumption{"n", assumed::multiple_of, 12},
                                    tl::exported::assumption{"n", assumed::under_2gib},
                                    tl::exported::assumption{"out", assumed::type, 0, "fp33"})};
    CHECK_ERROR(make(), tl::errc::bad_binary, "assumption");
  }
  SECTION("zeroing with no size") {
    variant.zeroes = {"out"};
    CHECK_ERROR(make(), tl::errc::signature_mismatch, "'out'", "zeroed<T*>");
  }
  SECTION("a table past the variants") {
    made.target().table = {{{}, {1}}};
    CHECK_ERROR(make(), tl::errc::bad_binary, "table");
  }
}

}  // namespace export_test
