#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "family.hpp"
#include "packed.hpp"

namespace tlaunch::inline v1::exported {

/// For generated headers. Both lists are in pieces, and the result points into those of `binaries`. Damaged
/// text gives format 0, from which no kernel can be made.
template <class Backend>
description<Backend> unpack(std::span<const std::string_view> text,
                            std::span<const std::string_view> binaries);

/// The code that all exported kernels of a backend share. Each file that uses one compiles it, unless it has
/// seen `extern template class machinery<Backend>;`. One file then has that line without the `extern`.
template <class Backend>
class machinery {
  using family = detail::exports::family<Backend>;

  template <class, class...>
  friend class kernel;
  friend description<Backend> unpack<Backend>(std::span<const std::string_view>,
                                              std::span<const std::string_view>);

  // They are defined outside the class, since `extern` does not keep an inline function from being compiled.
  TLAUNCH_COLD static description<Backend> read(std::span<const std::string_view> text,
                                                std::span<const std::string_view> binaries);
  TLAUNCH_COLD static result<std::shared_ptr<const family>> create(const description<Backend>& source,
                                                                   const detail::signature& declared);
  TLAUNCH_COLD static status load(const family& variants, integer device);
  // Flattened, since GCC otherwise calls the small functions that it also keeps for cold code.
  TLAUNCH_THROWS [[gnu::noinline, gnu::flatten]] static status launch(const family& variants,
                                                                      const detail::exports::grid_rule& rule,
                                                                      tlaunch::config<Backend>& rest,
                                                                      const detail::frame_view& frame);
};

template <class Backend>
description<Backend> machinery<Backend>::read(std::span<const std::string_view> text,
                                              std::span<const std::string_view> binaries) {
  description<Backend> out;
  detail::exports::unpacker reader(text, binaries);
  reader.read(out);
  out.format = reader.is_whole() ? out.format : 0;
  return out;
}

template <class Backend>
auto machinery<Backend>::create(const description<Backend>& source, const detail::signature& declared)
    -> result<std::shared_ptr<const family>> {
  return family::create(source, declared);
}

template <class Backend>
status machinery<Backend>::load(const family& variants, integer device) {
  return variants.load(device);
}

template <class Backend>
status machinery<Backend>::launch(const family& variants, const detail::exports::grid_rule& rule,
                                  tlaunch::config<Backend>& rest, const detail::frame_view& frame) {
  return variants.launch(rule, rest, frame);
}

template <class Backend>
description<Backend> unpack(std::span<const std::string_view> text,
                            std::span<const std::string_view> binaries) {
  return machinery<Backend>::read(text, binaries);
}

}  // namespace tlaunch::inline v1::exported
