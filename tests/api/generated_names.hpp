// All that a user may name in a generated header. Only add to it: this must compile with every later
// exporter. The headers are written afresh from tests/export/stored/recording.
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <tlaunch/hip.hpp>
#include <tuple>
#include <utility>

#include "count.hpp"
#include "delete.hpp"

namespace tl = tlaunch;

using backend = tl::hip::backend;
using count = kernels::count<backend>;
using renamed = kernels::delete_<backend>;

static_assert(std::derived_from<
              count, tl::exported::kernel<backend, tl::exported::zeroed<std::int32_t*>, std::int32_t>>);
static_assert(
    std::derived_from<renamed, tl::exported::kernel<backend, tl::exported::one_of<tl::half*, float*>,
                                                    const float*, std::tuple<std::int64_t, float>, bool>>);

static_assert(std::same_as<count::backend, backend>);
static_assert(std::same_as<count::config, tl::exported::config<backend, count::constants, false>>);
static_assert(std::same_as<decltype(count::constants::BLOCK), std::int64_t>);
static_assert(std::same_as<decltype(count::constants::EVEN), std::int64_t>);
static_assert(std::same_as<decltype(renamed::constants::switch_), std::int64_t>);
static_assert(offsetof(count::constants, BLOCK) < offsetof(count::constants, EVEN));

static_assert(std::default_initializable<count> && std::copyable<count>);
static_assert(std::same_as<decltype(count::try_create()), tl::result<count>>);
static_assert(std::same_as<decltype(count::describe()), tl::exported::description<backend>>);

static_assert(requires(const count& kernel, std::span<std::int32_t> total, tl::hip::config plain) {
  kernel({.grid = {1}}, total, 1);
  kernel(plain, total, 1);
  { kernel.try_launch({.grid = {1}}, total, 1) } -> std::same_as<tl::status>;
  { kernel.try_launch(plain, total, 1) } -> std::same_as<tl::status>;
  kernel.load();
  { kernel.try_load(0) } -> std::same_as<tl::status>;
  { kernel.scratch_bytes({1}) } -> std::same_as<std::size_t>;
  { kernel.name() } -> std::same_as<std::string_view>;
});

static_assert(requires(const count& kernel, std::span<std::int32_t> total, count::arguments named,
                       tl::hip::sequence step) {
  count::arguments{.total = total, .n = 1};
  kernel({.grid = {1}}, {.total = total, .n = 1});
  { kernel.try_launch({.grid = {1}}, named) } -> std::same_as<tl::status>;
  step.add(kernel, {.grid = {1}}, {.total = total, .n = 1});
  { step.try_add(kernel, {.grid = {1}}, named) } -> std::same_as<tl::status>;
});
