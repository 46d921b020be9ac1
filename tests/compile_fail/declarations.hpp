// What the mistakes are made with.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <tlaunch/cpu.hpp>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>
#include <tuple>
#include <vector>

#include "../export/stored/format_3/biased.hpp"
#include "../export/stored/format_3/layer.hpp"

namespace tl = tlaunch;

/// A kernel with the signature `P...`. Nothing is linked, so it needs no definition.
template <class... P>
const tl::hip::kernel<P...>& kernel_of();

extern const tl::hip::config one_block;

using layer = kernels::layer<tl::hip::backend>;
extern const kernels::biased<tl::hip::backend>& biased;

enum class colour { red };
enum class shape { round };

struct plain_struct {
  int first;
  int second;
};

struct other_struct {
  int first;
  int second;
};

struct const_tensor {
  const void* data_ptr() const;
};

struct owning_source {};
template <>
struct tl::argument_traits<owning_source> {
  static std::string convert(const owning_source& source);
};

struct wide_half {
  float value;
};
template <>
struct tl::argument_traits<wide_half> {
  using parameter = tl::half;
};
