#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <tlaunch/detail/frame/frame.hpp>
#include <tlaunch/exported/config.hpp>
#include <tlaunch/function/config.hpp>

#include "../cpython/native_type.hpp"

// The interpreter of functions and the families of exported kernels, each behind one interface for both
// backends. Only programs.cpp compiles them.
namespace tlaunch::detail::python {

struct launch_site {
  int device = 0;
  void* stream = nullptr;
  scratch_buffer scratch{};
  scratch_allocator* allocator = nullptr;
};

/// As `functions::call`.
class program_call {
 public:
  virtual ~program_call() = default;

  /// The view's device is taken on trust. The results are numbered after the parameters.
  virtual void set(std::size_t operand, tensor_view& tensor) = 0;
  virtual void set(std::size_t operand, word value) = 0;
  virtual bool choose(const launch_site& where) = 0;
  [[nodiscard]] virtual error refusal() const = 0;

  [[nodiscard]] virtual std::size_t target_index() const = 0;
  [[nodiscard]] virtual std::size_t path_index() const = 0;
  [[nodiscard]] virtual std::int64_t output(std::size_t index) const = 0;
  [[nodiscard]] virtual std::size_t workspace_bytes() const = 0;

  /// Its shape, and then its strides.
  virtual void layout_of(std::size_t result, std::span<std::int64_t> out) const = 0;

  /// It releases the GIL.
  virtual status launch(const launch_site& where, bool as_graph,
                        const std::shared_ptr<const functions::operator_set>& operators) = 0;
};

class any_program {
 public:
  class caller {
   public:
    virtual ~caller() = default;
    virtual object drive(program_call& started) = 0;
  };

  virtual ~any_program() = default;
  virtual object run(caller& client) = 0;
  virtual status load(int device) const = 0;

  std::span<const functions::operand_rule> operands;  ///< The parameters, and then the results.
  std::size_t parameter_count = 0;
};

/// One variant of a kernel, chosen for a frame.
struct chosen_variant {
  const void* variant = nullptr;
  grid programs{0};
  std::span<const std::int64_t> constants;
};

class any_family {
 public:
  virtual ~any_family() = default;

  /// With `has_grid`, the caller sets the grid.
  virtual result<chosen_variant> choose(const launch_site& where, bool has_grid,
                                        const frame_view& frame) const = 0;

  /// It releases the GIL.
  virtual status launch(const chosen_variant& chosen, const launch_site& where,
                        const frame_view& frame) const = 0;

  std::size_t hidden_words = 0;
};

/// What packed.py makes, and the pieces that it numbers.
struct packed_export {
  std::string_view backend;
  std::string_view text;
  std::span<const std::string_view> binaries;
};

std::shared_ptr<any_program> create_program(const packed_export& source);
std::shared_ptr<const any_family> create_family(const packed_export& source, const signature& declared);

}  // namespace tlaunch::detail::python
