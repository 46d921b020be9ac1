#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// An exported kernel as plain data. Generated headers and manifests hold this, and users store those, so
// within a `format` nothing here changes its meaning, and structs only gain fields at the end.
//
// Arguments go by their names in the kernel, and elements of tuples as "shape[1]". An expression is Python's
// integer arithmetic (+ - * // %, comparisons, and, or, not, min, max, cdiv, next_power_of_2) over integer
// arguments, addresses, and descriptors' fields: "a.shape[0]", "a.strides[0]". A float has only "x.bits".
namespace tlaunch::inline v1::exported {

/// The newest format that these headers read. They read every earlier one. Format 2 changed only how a
/// generated header is written, and format 3 added functions. So a kernel's manifest, and what `describe()`
/// returns, are still in format 1.
inline constexpr int format = 3;

enum class assumed : std::uint8_t {
  multiple_of,  ///< The integer or address is a multiple of `value`, a power of two.
  folded,       ///< It equals `value`, and is not a parameter of the binary. `None` is the address 0.
  under_2gib,   ///< The pointer's buffer is known to be smaller than 2 GiB.
  type,         ///< The binary takes it as `type`: "i32" for an i64, or one of a pointer's element types.
};

struct assumption {
  std::string argument;
  assumed what = assumed::multiple_of;
  std::int64_t value = 0;
  std::string type{};
};

struct condition {
  std::string expression;
  std::string origin{};  ///< For messages: "the heuristic EVEN_K".
};

/// One binary, and when it may run.
template <class Options>
struct variant {
  std::string symbol;
  std::vector<std::string_view> binary;  ///< In pieces, since compilers limit the length of a literal.
  Options options;
  std::vector<assumption> assumptions{};
  std::vector<condition> conditions{};
  std::vector<std::string> zeroes{};      ///< Arguments whose buffers are cleared before each launch.
  std::vector<std::string> grid{};        ///< Three expressions, or none if the caller must give it.
  std::vector<std::int64_t> constants{};  ///< In the order of `description::constants`.
};

/// What the autotuner chose for one key.
struct tuning {
  std::vector<std::int64_t> key;
  std::vector<std::uint32_t> variants;
};

/// Wherever several variants fit, the first is taken.
template <class Options>
struct target {
  std::string arch;  ///< "gfx942", "sm_90", or "compute_80" for PTX.
  std::vector<variant<Options>> variants;
  std::vector<std::string> key{};  ///< The expressions that `table` is looked up by.
  std::vector<tuning> table{};
};

/// One element of the signature, after tuples are flattened.
struct leaf {
  std::string name;
  std::string type;  ///< "i32", "*fp16", "*fp8e4b8|fp8e4nv", "tensordesc<fp16, 2>" or "constexpr".
};

/// A kernel's variants for one backend.
template <class Backend>
struct description {
  int format = 0;
  std::string name;
  std::vector<leaf> signature{};
  std::vector<std::string> constants{};
  std::vector<target<typename Backend::options>> targets{};
};

}  // namespace tlaunch::inline v1::exported
