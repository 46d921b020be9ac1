// memrefCopy as triton-shared's runtime behaves: one memcpy for each element. Linked with this, a kernel also
// uses the plain malloc, and never frees. It is built twice: unoptimised, as triton-shared builds it, and
// with -O2. It calls no helper, so that the first build is no slower than it has to be.
#include <cstddef>
#include <cstdint>
#include <cstring>

struct unranked_memref {
  std::int64_t rank;
  const std::int64_t* words;  // allocated, data, offset, then the sizes and the strides
};

// NOLINTNEXTLINE(readability-identifier-naming): MLIR's name
extern "C" void memrefCopy(std::int64_t width, const unranked_memref* from, const unranked_memref* to) {
  const std::int64_t rank = from->rank;
  const std::int64_t* sizes = from->words + 3;
  const std::int64_t* read_strides = sizes + rank;
  const std::int64_t* write_strides = to->words + 3 + rank;
  const char* read = reinterpret_cast<const char*>(from->words[1]) + from->words[2] * width;
  char* write = reinterpret_cast<char*>(to->words[1]) + to->words[2] * width;

  std::int64_t count = 1;
  for (std::int64_t axis = 0; axis < rank; ++axis) {
    count *= sizes[axis];
  }
  for (std::int64_t index[8] = {}; count > 0; --count) {
    std::memcpy(write, read, static_cast<std::size_t>(width));
    for (std::int64_t axis = rank - 1; axis >= 0; --axis) {
      read += read_strides[axis] * width;
      write += write_strides[axis] * width;
      if (++index[axis] != sizes[axis]) {
        break;
      }
      read -= sizes[axis] * read_strides[axis] * width;
      write -= sizes[axis] * write_strides[axis] * width;
      index[axis] = 0;
    }
  }
}
