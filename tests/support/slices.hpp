// What fills, slices and partial copies must do on every backend that has buffers.
#pragma once

#include <array>
#include <cstdint>
#include <tlaunch/gpu_runtime.hpp>
#include <utility>
#include <vector>

#include "support/test.hpp"

namespace test {

/// A slice is filled, and the elements on both sides of it are left alone.
template <class Backend, class T>
void check_fill(T around, T value) {
  const tlaunch::gpu_stream<Backend> stream;
  for (const int count : {0, 1, 2, 3, 64, 1001}) {
    tlaunch::gpu_buffer<Backend, T> memory(count + 2);
    memory.fill(around, stream);
    memory.slice(1, count).fill(value, stream);
    std::vector<T> expected(memory.size(), value);
    expected.front() = expected.back() = around;
    CHECK(memory.to_vector(stream) == expected);
  }
}

template <class Backend>
void check_slices() {
  using tlaunch::errc;
  check_fill<Backend, std::uint8_t>(1, 200);
  check_fill<Backend, float>(0, -1.5F);
  check_fill<Backend, std::int64_t>(-1, 0x0102'0304'0506'0708);
  check_fill<Backend, std::array<std::uint8_t, 3>>({9, 9, 9}, {1, 1, 2});

  const tlaunch::gpu_stream<Backend> stream;
  tlaunch::gpu_buffer<Backend, int> memory(std::vector{0, 1, 2, 3, 4, 5, 6, 7});
  const std::vector pair{10, 11};
  std::vector<int> read(3);
  memory.slice(1, 2).copy_from_async(pair, stream);
  memory.slice(4).slice(1).copy_from_async(std::as_const(memory).slice(0, 3), stream);
  memory.slice(4, 3).copy_to_async(read, stream);
  stream.synchronize();
  CHECK(read == std::vector{4, 0, 10});
  memory.slice(3, 2).copy_from(pair);
  CHECK(memory.slice(2).to_vector() == std::vector{11, 10, 11, 0, 10, 11});
  CHECK(memory.slice(8).size() == 0);

  CHECK_ERROR(memory.slice(9), errc::bad_argument, "offset from 0 to 8", "got 9");
  CHECK_ERROR(memory.slice(-1), errc::bad_argument, "offset", "got -1");
  CHECK_ERROR(memory.slice(6, 3), errc::bad_argument, "count from 0 to 2", "got 3");
  CHECK_ERROR(memory.slice(6, -1), errc::bad_argument, "count", "got -1");
  CHECK_ERROR(memory.slice(1, ~std::uint64_t{0}), errc::bad_argument, "count");
  CHECK_ERROR(memory.slice(0, 3).copy_from_async(pair), errc::bad_argument, "3 elements", "got 2");
  CHECK_ERROR(memory.slice(0, 3).copy_from_async(memory.slice(4)), errc::bad_argument, "3 elements", "got 4");
  CHECK_ERROR(memory.slice(0, 3).copy_from_async(memory.slice(2, 3)), errc::bad_argument, "overlaps");
  CHECK_ERROR(memory.slice(2, 3).copy_from_async(memory.slice(0, 3)), errc::bad_argument, "overlaps");

  const auto moved = std::move(memory);
  CHECK(moved.to_vector() == std::vector{0, 10, 11, 10, 11, 0, 10, 11});
  CHECK_ERROR(memory.fill(1), errc::bad_argument, "moved from");  // NOLINT(bugprone-use-after-move)
}

}  // namespace test
