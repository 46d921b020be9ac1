#pragma once

#include <bit>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "arguments.hpp"
#include "program.hpp"

// What a function is given when it is constructed: the tensors that it holds, and its operators.
namespace tlaunch::inline v1 {

/// A tensor that a function holds, such as a weight, as a lookup is asked for it. Valid only during the
/// lookup.
struct held_tensor {
  std::string_view name;   ///< As a C++ field: "layers_0_up".
  std::string_view label;  ///< As in Python: "layers[0].up".
  dtype type = dtype::opaque;
  std::span<const std::int64_t> shape{};
  bool written = false;
};

namespace detail::functions {

/// Keeps a held tensor's view, with copies of its shape and strides. An argument takes it for a call.
struct held_view {
  tensor_view view;
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> strides;
  flaw found;

  TLAUNCH_COLD void set(std::size_t /*operand*/, const tensor_view& tensor) {
    view = tensor;
    view.shape = shape = std::vector(tensor.shape.begin(), tensor.shape.end());
    view.strides = strides = std::vector(tensor.strides.begin(), tensor.strides.end());
  }
  void refuse(std::size_t /*operand*/, const flaw& cause) { found = cause; }
};

/// What a lookup returned. A pointer or a buffer is taken to have the shape that was asked for.
template <device_type Where, class U, bool Converted = has_convert<U>>
void take_held(U& source, const held_tensor& wanted, held_view& out) {
  auto&& value = to_builtin<Converted>(source);
  using given = std::remove_cvref_t<decltype(value)>;
  if constexpr (std::is_same_v<given, tensor_view>) {
    out.set(0, value);
  } else if constexpr (is_tensor_ref<given>) {
    using element = std::remove_pointer_t<decltype(value.data)>;
    out.set(0, {const_cast<std::remove_const_t<element>*>(value.data), dtype_of<element>(), Where, -1,
                unknown_extent, value.shape, value.strides, std::is_const_v<element>});
  } else if constexpr (pointer_source<std::remove_reference_t<decltype(value)>>) {
    using element = std::remove_pointer_t<decltype(pointer_from(value))>;
    constexpr bool is_untyped = std::is_void_v<element> || std::is_same_v<const element, const std::byte>;
    std::array<word, pointer_words> words{};
    frame_writer writer{words.data()};
    pointer_argument<Where, element>(value).write(writer);
    out.set(0, {reinterpret_cast<void*>(words[0]),
                is_untyped ? wanted.type : dtype_of<element>(),
                Where,
                -1,
                words[1],
                wanted.shape,
                {},
                std::is_const_v<element>});
  } else {
    static_assert(never<U>, "tlaunch: a lookup returns a tensor, a pointer or a buffer");
  }
}

template <class T>
struct operand_reader {
  static T read(const operator_call& wanted, std::size_t index) {
    const word bits = wanted.scalar(index);
    if constexpr (any_integer<T>) {
      return static_cast<T>(bits);
    } else {
      return static_cast<T>(std::bit_cast<double>(bits));
    }
  }
};

template <class T, std::size_t Rank>
struct operand_reader<tensor_ref<T, Rank>> {
  static tensor_ref<T, Rank> read(const operator_call& wanted, std::size_t index) {
    const tensor_view tensor = wanted.tensor(index);
    tensor_ref<T, Rank> out{static_cast<T*>(tensor.data), {}, {}};
    for (std::size_t axis = 0; axis != Rank; ++axis) {
      out.shape[axis] = tensor.shape[axis];
      out.strides[axis] = tensor.strides[axis];
    }
    return out;
  }
};

/// A callback with its types erased.
struct any_callback {
  std::shared_ptr<const operator_set> code_;  ///< Null if the callable was.
  std::span<const operand_type> types_;
};

template <class Backend>
class bound_function;

}  // namespace detail::functions

namespace exported {

/// Gives a function the tensors that it holds, from a callable that takes a `held_tensor`. It returns a
/// tensor, or a pointer or buffer with the elements in row-major order. The function does not own the memory.
template <class Backend>
class held_lookup {
 public:
  /// For a function that holds none.
  held_lookup() = default;

  /// Refers to the callable, which is used only while the function is constructed.
  template <class Lookup>
    requires std::is_invocable_v<Lookup&, const held_tensor&>
  held_lookup(Lookup&& lookup)
      : held_lookup(
            std::in_place, lookup,
            [](const void* kept, const held_tensor& wanted, std::size_t /*index*/,
               detail::functions::held_view& out) {
              auto& callable = *const_cast<std::remove_reference_t<Lookup>*>(
                  static_cast<const std::remove_reference_t<Lookup>*>(kept));
              using found = decltype(callable(wanted));
              static_assert(
                  std::is_reference_v<found> || std::is_trivially_destructible_v<found> ||
                      detail::has_convert<found>,
                  "tlaunch: a lookup must return a buffer by reference, since the function does not own it");
              auto&& tensor = callable(wanted);
              detail::functions::take_held<Backend::device>(tensor, wanted, out);
            }) {}

  /// For a generated class, whose `held` struct gives its fields by number.
  template <class Named>
  static held_lookup of_fields_(const Named& named) {  // NOLINT(readability-identifier-naming): not public
    return {std::in_place, named,
            [](const void* kept, const held_tensor& /*wanted*/, std::size_t index,
               detail::functions::held_view& out) { static_cast<const Named*>(kept)->give_(index, out); }};
  }

 private:
  friend detail::functions::bound_function<Backend>;

  using finder = void (*)(const void*, const held_tensor&, std::size_t, detail::functions::held_view&);

  template <class Source>
  held_lookup(std::in_place_t /*unused*/, const Source& source, finder find)
      : source_(std::addressof(source)), find_(find) {
    static_assert(!std::is_function_v<Source>, "tlaunch: pass a lookup function by its address, as &lookup");
  }

  const void* source_ = nullptr;
  finder find_ = nullptr;
};

/// Runs an external operator. It keeps a copy of a callable that takes `P...` and the stream, enqueues its
/// work on that stream, and returns nothing or a `status`.
template <class Backend, class... P>
class callback : public detail::functions::any_callback {
  using stream_handle = typename Backend::stream_handle;

 public:
  template <detail::other_than<callback> Callable>
  TLAUNCH_THROWS callback(Callable&& callable) : any_callback{nullptr, types} {
    using kept = std::decay_t<Callable>;
    constexpr bool is_callable = std::is_invocable_v<const kept&, P..., stream_handle>;
    static_assert(
        is_callable,
        "tlaunch: a callback takes the operator's tensors and scalars and then the stream, and is not "
        "mutable");
    if constexpr (is_callable) {
      using returned = std::invoke_result_t<const kept&, P..., stream_handle>;
      static_assert(std::is_void_v<returned> || std::is_same_v<returned, status>,
                    "tlaunch: a callback returns nothing or a tlaunch::status");
      auto made = std::make_shared<const holder<kept>>(std::forward<Callable>(callable));
      if constexpr (std::is_constructible_v<bool, const kept&> &&
                    std::is_assignable_v<kept&, std::nullptr_t>) {
        made = made->callable ? made : nullptr;
      }
      code_ = std::move(made);
    }
  }

 private:
  static constexpr std::array<detail::functions::operand_type, sizeof...(P)> types{
      detail::functions::operand_for<Backend::device, P>::declared...};

  template <class Callable>
  struct holder final : detail::functions::operator_set {
    explicit holder(Callable given) : callable(std::move(given)) {}

    status run(const detail::functions::operator_call& wanted) const override {
      return call(wanted, std::index_sequence_for<P...>());
    }

    template <std::size_t... Index>
    status call(const detail::functions::operator_call& wanted, std::index_sequence<Index...> /*all*/) const {
      const auto stream = static_cast<stream_handle>(wanted.stream());
      if constexpr (std::is_void_v<std::invoke_result_t<const Callable&, P..., stream_handle>>) {
        callable(detail::functions::operand_reader<P>::read(wanted, Index)..., stream);
        return {};
      } else {
        return callable(detail::functions::operand_reader<P>::read(wanted, Index)..., stream);
      }
    }

    Callable callable;
  };
};

/// An operator's name, and its `callback`.
struct named_callback {
  std::string_view name;
  detail::functions::any_callback run;
};

}  // namespace exported

namespace detail::functions {

TLAUNCH_COLD inline std::string spell(std::span<const operand_type> types) {
  std::string list;
  for (const operand_type& one : types) {
    append_item(list, !one.is_tensor
                          ? std::string(name_of(one.type))
                          : text({one.is_result ? "returned" : "tensor_ref", one.written ? "<" : "<const ",
                                  name_of(one.type), ", ", one.rank, ">"}));
  }
  return text({"(", list, ")"});
}

TLAUNCH_COLD inline status check_types(std::span<const operand_type> declared,
                                       std::span<const operand_type> wanted) {
  std::size_t index = 0;
  while (index < declared.size() && index < wanted.size() && declared[index] == wanted[index]) {
    ++index;
  }
  if (index == declared.size() && index == wanted.size()) {
    return {};
  }
  return fail(errc::signature_mismatch, {"the signature differs from the export's at argument ", index,
                                         "\n  declared: ", spell(declared), "\n  exported: ", spell(wanted)});
}

inline operand_type type_of(const operand_rule& rule, bool is_result = false) {
  return {rule.type, rule.is_tensor, rule.rank, rule.is_tensor && rule.written, is_result};
}

/// A program with its held tensors and its callbacks. Copies of a typed function share it, as sequences do.
template <class Backend>
class bound_function final : public operator_set {
 public:
  TLAUNCH_THROWS TLAUNCH_COLD static result<std::shared_ptr<const bound_function>> create(
      const description<Backend>& source, std::span<const operand_type> declared,
      const exported::held_lookup<Backend>& lookup, std::span<const exported::named_callback> callbacks) {
    auto made = std::make_shared<bound_function>();
    std::vector<held_view> held(source.function.parameters.size());
    std::vector<tensor_view> views;
    if (const status found = find_held(source.function, lookup, held, views); !found) {
      return about("function", source.name, found.error());
    }
    auto created = program<Backend>::create(source, views);
    if (!created) {
      return created.error();
    }
    made->code = std::move(*created);
    status fits = made->check_signature(declared);
    if (fits = fits ? made->take_callbacks(callbacks) : std::move(fits); !fits) {
      return made->code->named(fits.error());
    }
    return std::shared_ptr<const bound_function>(std::move(made));
  }

  status run(const operator_call& wanted) const override { return callbacks_[wanted.index()]->run(wanted); }

  std::shared_ptr<const program<Backend>> code;

 private:
  TLAUNCH_THROWS static status find_held(const described::prototype& function,
                                         const exported::held_lookup<Backend>& lookup,
                                         std::vector<held_view>& held, std::vector<tensor_view>& views) {
    for (const described::parameter& one : function.parameters) {
      if (!one.held) {
        continue;
      }
      if (lookup.find_ == nullptr) {
        return fail(errc::bad_argument,
                    {"held tensor '", one.name, "': expected a lookup that gives it, got none"});
      }
      std::vector<std::int64_t> shape(one.shape.size(), -1);
      for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        std::from_chars(one.shape[axis].data(), one.shape[axis].data() + one.shape[axis].size(), shape[axis]);
      }
      held_view& out = held[views.size()];
      lookup.find_(lookup.source_, {one.name, one.label, dtype_named(one.type), shape, one.written},
                   views.size(), out);
      if (out.found.what != flaw::kind::none) {
        return fail(errc::bad_argument,
                    {"held tensor '", one.name,
                     "': ", spell(out.found, {.rank = static_cast<std::uint32_t>(shape.size())})});
      }
      views.push_back(out.view);
    }
    return {};
  }

  [[nodiscard]] status check_signature(std::span<const operand_type> declared) const {
    const prototype& function = code->declared();
    std::vector<operand_type> wanted;
    for (std::size_t index = 0; index < function.rules.size(); ++index) {
      if (index < function.input_count || index >= function.parameter_count) {
        wanted.push_back(type_of(function.rules[index], index >= function.parameter_count));
      }
    }
    return check_types(declared, wanted);
  }

  status take_callbacks(std::span<const exported::named_callback> given) {
    const prototype& function = code->declared();
    for (const prepared_operator& needed : function.operators) {
      const std::string& name = function.source.operators[needed.index].name;
      if (std::ranges::count(given, name, &exported::named_callback::name) > 1) {
        return fail(errc::bad_argument, {"operator '", name, "': expected one callback, got several"});
      }
      const auto found = std::ranges::find(given, name, &exported::named_callback::name);
      if (found == given.end() || found->run.code_ == nullptr) {
        return fail(errc::bad_argument, {"operator '", name, "': expected a callback, got none"});
      }
      std::vector<operand_type> wanted;
      wanted.reserve(needed.parameters.size());
      for (const operand_rule& rule : needed.parameters) {
        wanted.push_back(type_of(rule));
      }
      if (const status fits = check_types(found->run.types_, wanted); !fits) {
        return about("operator", name, fits.error());
      }
      callbacks_.push_back(found->run.code_);
    }
    if (given.size() != callbacks_.size()) {
      return fail(errc::bad_argument,
                  {"expected a callback for each of ", callbacks_.size(), " operators, got ", given.size()});
    }
    return {};
  }

  std::vector<std::shared_ptr<const operator_set>> callbacks_;
};

}  // namespace detail::functions
}  // namespace tlaunch::inline v1
