#pragma once

#include <array>
#include <cstddef>
#include <exception>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>

#include "exported.hpp"
#include "function/bound_function.hpp"
#include "function/call.hpp"

// What `tlaunch export --function` writes its headers against.
namespace tlaunch::inline v1 {

/// What a call with some shapes and scalars needs of its caller.
template <std::size_t... Rank>
struct function_needs {
  std::tuple<tensor_layout<Rank>...> results;
  std::size_t workspace_bytes = 0;  ///< Enough for `function_config::scratch`, at any addresses.
};

namespace detail::functions {

template <class Backend, std::size_t Rank>
void read_layout(const evaluation<Backend>& call, std::size_t result, tensor_layout<Rank>& out) {
  word last = 0;
  bool is_empty = false;
  for (std::size_t axis = 0; axis != Rank; ++axis) {
    out.shape[axis] = call.result_size(result, axis);
    out.strides[axis] = call.result_stride(result, axis);
    is_empty = is_empty || out.shape[axis] == 0;
    const word reach =
        saturating_product(static_cast<word>(out.shape[axis]) - 1, static_cast<word>(out.strides[axis]));
    last = reach < uint64_max - 1 - last ? last + reach : uint64_max - 1;
  }
  out.elements = is_empty ? 0 : last + 1;
}

/// The members of `exported::function` that tell its inputs from its results.
template <class Backend, class Inputs, class Results, class... P>
class typed_function;

template <class Backend, std::size_t... Input, std::size_t... Result, class... P>
class typed_function<Backend, std::index_sequence<Input...>, std::index_sequence<Result...>, P...> {
  template <std::size_t Index>
  using operand = operand_for<Backend::device, std::tuple_element_t<Index, std::tuple<P...>>>;

  static_assert((!operand<Input>::declared.is_result && ...),
                "tlaunch: a function's results come after its inputs");

 public:
  using needs = function_needs<operand<sizeof...(Input) + Result>::declared.rank...>;

  /// The results' layouts and the size of the workspace, from the inputs' shapes and the scalars. It checks
  /// those, but no launch. Only a function with several targets asks the driver, about `launch.device`.
  [[nodiscard]] TLAUNCH_THROWS needs query(const function_config<Backend>& launch,
                                           const typename operand<Input>::for_query&... inputs) const {
    return try_query(launch, inputs...).value();
  }

  result<needs> try_query(const function_config<Backend>& launch,
                          const typename operand<Input>::for_query&... inputs) const {
    evaluation<Backend> call(*code_);
    (inputs.give(call, Input), ...);
    if (!call.choose(launch.device, launch.stream)) {
      return call.refusal();
    }
    needs out;
    (read_layout(call, Result, std::get<Result>(out.results)), ...);
    out.workspace_bytes = call.most_workspace_bytes();
    return out;
  }

 protected:
  explicit typed_function(const std::shared_ptr<const bound_function<Backend>>& bound)
      : code_(bound->code.get()), bound_(bound) {}

  /// The first phase of a call. It is shared by launches and sequences.
  TLAUNCH_INLINE bool begin(call<Backend>& call, const function_config<Backend>& launch,
                            const typename operand<Input>::type&... inputs,
                            const typename operand<sizeof...(Input) + Result>::type&... results) const {
    (inputs.give(call, Input), ...);
    if (!call.choose(launch.device, launch.stream)) [[unlikely]] {
      return false;
    }
    (results.give(call, code_->declared().parameter_count + Result), ...);
    return true;
  }

  const program<Backend>* code_;
  std::shared_ptr<const operator_set> bound_;  ///< It owns `code_`.
};

template <class Backend, class... P>
inline constexpr std::size_t result_count = (0 + ... + operand_for<Backend::device, P>::declared.is_result);

template <class Backend, class... P>
using typed_function_for =
    typed_function<Backend, std::make_index_sequence<sizeof...(P) - result_count<Backend, P...>>,
                   std::make_index_sequence<result_count<Backend, P...>>, P...>;

}  // namespace detail::functions

namespace exported {

/// What a call takes for a parameter declared as `P`: it converts implicitly from whatever `P` accepts.
template <class Backend, class P>
using operand = typename detail::functions::operand_for<Backend::device, P>::type;

/// A function's targets for one backend, as data. Its fields are not public.
template <class Backend>
using function_description = detail::functions::description<Backend>;

/// For generated headers, as `unpack` is.
template <class Backend>
function_description<Backend> unpack_function(std::span<const std::string_view> text,
                                              std::span<const std::string_view> binaries) {
  return detail::functions::unpack<Backend>(text, binaries);
}

/// A Python function that launches kernels, exported whole. `P...` are its inputs, each a `tensor_ref` or a
/// number, and then its results, each a `returned`. Copies share it, and `const` calls are thread-safe.
template <class Backend, class... P>
class function : public detail::functions::typed_function_for<Backend, P...> {
  static_assert(Backend::device == device_type::hip || Backend::device == device_type::cuda,
                "tlaunch: an exported function runs on hip::backend or cuda::backend");

  using base = detail::functions::typed_function_for<Backend, P...>;
  using bound = detail::functions::bound_function<Backend>;

 public:
  using backend = Backend;
  using config = function_config<Backend>;
  using lookup = held_lookup<Backend>;
  using callbacks = std::initializer_list<named_callback>;

  /// Checks the signature, the held tensors and the callbacks, and copies the binaries. Touches no driver.
  TLAUNCH_THROWS explicit function(const function_description<Backend>& source, const lookup& held = {},
                                   callbacks operators = {})
      : function(try_create(source, held, operators).value()) {}

  TLAUNCH_THROWS static result<function> try_create(const function_description<Backend>& source,
                                                    const lookup& held = {}, callbacks operators = {}) {
    static constexpr std::array<detail::functions::operand_type, sizeof...(P)> declared{
        detail::functions::operand_for<Backend::device, P>::declared...};
    const auto created = bound::create(source, declared, held, operators);
    return created ? result<function>(function(*created)) : created.error();
  }

  // Moving copies, so that no function is ever empty.
  function(const function&) = default;
  function& operator=(const function&) = default;
  ~function() = default;

  /// Checks every step, and then enqueues them all.
  TLAUNCH_THROWS TLAUNCH_INLINE void operator()(const config& launch,
                                                const operand<Backend, P>&... arguments) const {
    try_launch(launch, arguments...).value();
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status try_launch(const config& launch,
                                                  const operand<Backend, P>&... arguments) const {
    detail::functions::call<Backend> call(*this->code_);
    return this->begin(call, launch, arguments...) ? call.launch(launch, this->bound_.get()) : call.refusal();
  }

  template <class... Given>
    requires(sizeof...(Given) != sizeof...(P))
  void operator()(const config& launch, Given&&... given) const {
    static_cast<void>(try_launch(launch, given...));
  }

  template <class... Given>
    requires(sizeof...(Given) != sizeof...(P))
  status try_launch(const config& /*launch*/, Given&&... /*given*/) const {
    static_assert(detail::never<Given...>,
                  "tlaunch: a function takes its inputs, and then each of its results");
    return {};
  }

  /// Loads every kernel that the device may need, so that no call has to.
  TLAUNCH_THROWS void load(integer device = {}) const { try_load(device).value(); }
  status try_load(integer device = {}) const { return this->code_->load(device); }

  [[nodiscard]] std::string_view name() const noexcept { return this->code_->name(); }

 private:
  friend sequence<Backend>;

  explicit function(const std::shared_ptr<const bound>& created) : base(created) {}

  TLAUNCH_THROWS [[gnu::noinline]] status add_to(sequence<Backend>& steps, const config& launch,
                                                 const operand<Backend, P>&... arguments) const {
    detail::functions::call<Backend> call(*this->code_);
    return this->begin(call, launch, arguments...) ? call.add_to(steps, launch, this->bound_)
                                                   : call.refusal();
  }
};

}  // namespace exported
}  // namespace tlaunch::inline v1
