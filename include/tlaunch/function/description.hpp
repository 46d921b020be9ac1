#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "../exported/description.hpp"
#include "../exported/packed.hpp"

// An exported function as plain data. Each `read_from` gives the order of its fields in packed text.
//
// Expressions are those of exported/description.hpp. Their names are sizes, integer scalars, tensors (the
// address), "x.extent" (the bytes of its buffer), "x.shape[0]", "x.strides[0]" where strides are free, a
// float's "eps.bits", and within a path's results and steps "$3", which is its values[3].
namespace tlaunch::inline v1::detail::functions {

/// The first `exported::format` that has functions.
inline constexpr int first_format = 3;

namespace described {

/// An entry of `shape` that is a size not yet bound binds it. Any other must equal the tensor's.
struct parameter {
  std::string name;
  std::string type;
  bool is_tensor = true;
  std::vector<std::string> shape{};
  bool free_strides = false;  ///< Otherwise it is contiguous.
  bool written = false;
  bool held = false;    ///< These come last.
  std::string label{};  ///< As Python spells it.

  void read_from(exports::unpacker& in) {
    in.read_all(name, type, is_tensor, shape, free_strides, written, held, label);
  }
};

/// It may also name an integer scalar, whose range it then is.
struct size {
  std::string name;
  std::int64_t least = 0;
  std::int64_t most = 0;
  std::vector<std::int64_t> values{};  ///< If there are any, it is one of them.

  void read_from(exports::unpacker& in) { in.read_all(name, least, most, values); }
};

/// A result of the function, or a parameter of an operator.
struct operand {
  std::string name;
  std::string type;
  bool is_tensor = true;
  std::uint32_t rank = 0;
  bool written = true;

  void read_from(exports::unpacker& in) { in.read_all(name, type, is_tensor, rank, written); }
};

struct external_operator {
  std::string name;
  std::vector<operand> parameters{};

  void read_from(exports::unpacker& in) { in.read_all(name, parameters); }
};

/// Buffers are numbered: the parameters, then the results, then the path's temporaries.
struct argument {
  std::int64_t buffer = -1;
  /// An integer, or an offset in bytes into the buffer. A float is a parameter's name, or "0x" and the 16
  /// digits of a double.
  std::string value{};
  std::vector<std::string> shape{};  ///< These are for a descriptor, or an operator's tensor.
  std::vector<std::string> strides{};
  bool nan_padding = false;
  bool round_to_tf32 = false;

  void read_from(exports::unpacker& in) {
    in.read_all(buffer, value, shape, strides, nan_padding, round_to_tf32);
  }
};

/// Fills and copies are launches too.
struct step {
  bool is_operator = false;
  std::uint32_t index = 0;  ///< Among the target's kernels, or the function's operators.
  std::vector<argument> arguments{};
  std::vector<std::vector<std::string>> grids{};
  std::vector<std::uint32_t> grid_of{};  ///< For each variant of the kernel. Empty if there is one grid.
  std::string origin{};                  ///< "ops.py:40".

  void read_from(exports::unpacker& in) {
    in.read_all(is_operator, index, arguments, grids, grid_of, origin);
  }
};

struct result_layout {
  std::vector<std::string> shape;
  std::vector<std::string> strides;

  void read_from(exports::unpacker& in) { in.read_all(shape, strides); }
};

/// A part of the workspace.
struct temporary {
  std::string offset;
  std::string bytes;

  void read_from(exports::unpacker& in) { in.read_all(offset, bytes); }
};

/// One way through the Python. A call takes the first whose guards hold and whose results' strides it has.
struct path {
  std::vector<exported::condition> guards{};
  std::string refusal{};  ///< What Python raises here, if it does. The rest is then unused.
  std::vector<std::string> values{};
  std::vector<result_layout> results{};
  std::vector<temporary> temporaries{};
  std::string workspace = "0";
  std::vector<step> steps{};
  std::vector<std::string> outputs{};  ///< Integers that Python needs, to return what the function did.

  void read_from(exports::unpacker& in) {
    in.read_all(guards, refusal, values, results, temporaries, workspace, steps, outputs);
  }
};

template <class Backend>
struct target {
  std::string arch;
  std::vector<exported::description<Backend>> kernels{};  ///< Each has this one target.
  std::vector<path> paths{};

  void read_from(exports::unpacker& in) { in.read_all(arch, kernels, paths); }
};

/// All that is the same on every target.
struct prototype {
  std::vector<parameter> parameters{};
  std::vector<size> sizes{};
  std::vector<operand> results{};
  std::vector<external_operator> operators{};

  void read_from(exports::unpacker& in) { in.read_all(parameters, sizes, results, operators); }
};

}  // namespace described

/// A function's targets for one backend.
template <class Backend>
struct description {
  std::int64_t format = 0;
  std::string name{};
  described::prototype function{};
  std::vector<described::target<Backend>> targets{};

  void read_from(exports::unpacker& in) { in.read_all(format, name, function, targets); }
};

/// Both lists are in pieces, and the result points into those of `binaries`. Damaged text gives format 0,
/// from which no program can be made.
template <class Backend>
TLAUNCH_COLD description<Backend> unpack(std::span<const std::string_view> text,
                                         std::span<const std::string_view> binaries) {
  description<Backend> out;
  exports::unpacker reader(text, binaries);
  out.read_from(reader);
  out.format = reader.is_whole() ? out.format : 0;
  return out;
}

}  // namespace tlaunch::inline v1::detail::functions
