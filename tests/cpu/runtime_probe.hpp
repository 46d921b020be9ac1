#pragma once

#include <cstddef>
#include <cstdint>

namespace test {

/// The runtime's functions, as a kernel in its link sees them.
struct imports {
  void* (*malloc)(std::size_t);
  void* (*calloc)(std::size_t, std::size_t);
  void* (*aligned_alloc)(std::size_t, std::size_t);
  void (*free)(void*);
  void (*copy)(std::int64_t element_bytes, const void* from, const void* to);
  float (*to_bfloat)(float);
};

struct visitor {
  virtual ~visitor() = default;
  virtual void visit(const imports& runtime) const = 0;
};

}  // namespace test
