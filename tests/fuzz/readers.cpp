// A libFuzzer target for each reader. TLAUNCH_READER picks one; scripts/fuzz builds and runs them.
// Each also takes what it has read as far as the library would without a driver.
#include <cstdio>
#include <cstdlib>
#include <tlaunch/cpu.hpp>
#include <tlaunch/cuda.hpp>
#include <tlaunch/function.hpp>
#include <tlaunch/hip.hpp>
#include <tlaunch/npu.hpp>
#include <tlaunch/triton.hpp>

#include "choice.hpp"
#include "synthetic.hpp"

namespace {

namespace tl = tlaunch;
namespace exports = tl::detail::exports;
using tl::detail::byte_view;
using on_cuda = tl::cuda::backend;
using on_hip = tl::hip::backend;
using descriptor = tl::tensor_desc<const float, 2>;

void require(bool holds, const char* what) {
  if (!holds) {
    static_cast<void>(std::fprintf(stderr, "broken: %s\n", what));
    std::abort();
  }
}

bool lies_in(std::string_view part, byte_view whole) {
  return part.empty() || (part.data() >= whole.chars().data() &&
                          part.data() + part.size() <= whole.chars().data() + whole.size());
}

template <class Backend>
void read_binary(byte_view input) {
  // The input itself comes first: a module's copy has spare bytes at its end, which would hide an overrun.
  const auto contents = Backend::driver_::read_binary(input);
  if (!contents) {
    require(contents.error().code() == tl::errc::bad_binary, "a refusal is bad_binary");
    return;
  }
  require(!contents->targets.empty() || !contents->unreadable.empty(), "a binary has code");
  std::string_view name = "absent";
  for (const auto& target : contents->targets) {
    require(lies_in(target.image.chars(), input), "a target lies in the file");
    for (const auto& kernel : target.kernels) {
      require(lies_in(kernel.name, target.image), "a name lies in its target");
      name = kernel.name;
    }
  }
  using kernel = tl::kernel<Backend, std::int32_t*, std::int32_t>;
  const typename Backend::module code({input.data(), input.size()});
  static_cast<void>(kernel::try_create(code, name, {.num_warps = 4}));
  static_cast<void>(kernel::try_create(code, name, {.block = {64}}));
}

void read_ptx(byte_view input) {
  read_binary<on_cuda>(input);
  const tl::grid block = tl::detail::cuda::required_block_in(input.chars(), "vector_add");
  require(block.x >= 0 && block.y >= 0 && block.z >= 0, "no extent is negative");
}

/// It is never loaded: that would run it.
void read_library(byte_view input) {
  const auto elf = tl::detail::cpu::read_shared_library(input);
  const auto functions = elf ? tl::detail::cpu::exported_functions(*elf) : elf.error();
  require(functions || functions.error().code() == tl::errc::bad_binary, "a refusal is bad_binary");
  require(!functions || functions->size() <= input.size(), "each function takes room in the file");
}

void read_msgpack(byte_view input) {
  tl::detail::hip::msgpack_reader skipped(input);
  skipped.skip();
  const std::string file = synthetic::hsaco_with_note(input.chars());
  const auto target = tl::detail::hip::read_code_object(byte_view(std::as_bytes(std::span(file))));
  require(!target || skipped.ok(), "what can be read can be skipped");
}

template <class Backend>
void read_gpu_metadata(byte_view input) {
  static int never_called = 0;
  const auto function = reinterpret_cast<typename Backend::function_handle>(&never_called);
  if (const auto about = tl::triton::metadata<Backend>::try_from_json(input.chars())) {
    const auto made =
        tl::kernel<Backend, descriptor, int>::try_borrow_unchecked(function, about->name, about->options);
    static_cast<void>(made ? made->scratch_bytes({1 << 30, 65535, 3}) : 0);
  }
}

void read_metadata(byte_view input) {
  read_gpu_metadata<on_hip>(input);
  read_gpu_metadata<on_cuda>(input);
  static_cast<void>(tl::triton::metadata<tl::npu::backend>::try_from_json(input.chars()));
}

template <class Backend, class... P>
constexpr const tl::detail::signature& signature_of =
    tl::detail::signature_of<tl::argument<Backend, P>...>::value;

constexpr std::array<tl::detail::word, 6> edge_values{0, 1, 1000, ~0ULL, 1ULL << 63, (1ULL << 63) - 1};

template <class Backend>
void choose_variants(const tl::exported::description<Backend>& source,
                     const tl::detail::signature& declared) {
  const synthetic::choice<Backend> ready(source, declared);
  for (const tl::detail::word value : edge_values) {
    const std::vector<tl::detail::word> frame(declared.word_count, value);
    const auto fits = [&](const exports::prepared_variant<Backend>& variant) {
      return std::ranges::all_of(variant.requirements, [&](const exports::requirement& needed) {
        return needed.holds(frame.data());
      });
    };
    const std::uint32_t chosen = ready.chooser.find(frame.data());
    require(chosen == exports::no_variant
                ? std::ranges::none_of(ready.target.variants, fits)
                : chosen < ready.target.variants.size() && fits(ready.target.variants[chosen]),
            "a variant that fits is chosen, if there is one");
  }
}

template <class Backend, class... P>
void load_manifest() {
  tl::detail::triton::manifest_reader<Backend> reader(".");
  if (const auto source = reader.read(); source && tl::exported::kernel<Backend, P...>::try_create(*source)) {
    choose_variants(*source, signature_of<Backend, P...>);
  }
}

/// The working folder has the binaries that the seeds name.
void write_manifest(byte_view input) {
  std::FILE* file = std::fopen("manifest.json", "wb");
  require(file != nullptr && std::fwrite(input.data(), 1, input.size(), file) == input.size() &&
              std::fclose(file) == 0,
          "the working folder can be written");
}

void read_manifest(byte_view input) {
  write_manifest(input);
  load_manifest<on_hip, tl::exported::zeroed<std::int32_t*>, const std::int32_t*, std::int32_t>();
  load_manifest<on_cuda, std::int8_t, descriptor, float*, std::int32_t, std::int32_t>();
}

/// Takes calls as far as they go with no driver: through the choice of a path, and its values.
void evaluate_function(tl::detail::functions::description<on_hip> source) {
  namespace functions = tl::detail::functions;
  source.targets.resize(std::min<std::size_t>(source.targets.size(), 1));
  const auto program = functions::program<on_hip>::create(source);
  if (!program) {
    return;
  }
  const functions::prototype& declared = (*program)->declared();
  for (const tl::detail::word value : {0ULL, 1ULL, 4ULL, 8ULL, 1000ULL, ~0ULL, (1ULL << 63) - 1}) {
    functions::evaluation<on_hip> call(**program);
    for (std::size_t index = 0; index < declared.parameter_count; ++index) {
      const functions::operand_rule& rule = declared.rules[index];
      std::vector<std::int64_t> shape;
      for (const std::string& entry : declared.source.parameters[index].shape) {
        shape.push_back(static_cast<std::int64_t>(value));
        std::from_chars(entry.data(), entry.data() + entry.size(), shape.back());
      }
      if (rule.is_tensor) {
        call.set(index,
                 {reinterpret_cast<void*>(4096), rule.type, on_hip::device, -1, tl::unknown_extent, shape});
      } else {
        call.set(index, value);
      }
    }
    if (!call.choose()) {
      require(call.refusal().code() == tl::errc::bad_argument, "a refused call is bad_argument");
      continue;
    }
    for (std::size_t result = 0; result < declared.source.results.size(); ++result) {
      for (std::size_t axis = 0; axis < declared.source.results[result].rank; ++axis) {
        require(call.result_size(result, axis) >= 0 && call.result_stride(result, axis) >= 0,
                "no size or stride of a result is negative");
      }
    }
    const std::size_t bytes = call.workspace_bytes();
    require(bytes <= call.most_workspace_bytes(), "a query's workspace is enough");
  }
}

void read_function(byte_view input) {
  write_manifest(input);
  tl::detail::triton::function_manifest_reader<on_hip> reader(".");  // It owns the binaries.
  if (auto source = reader.read()) {
    evaluate_function(std::move(*source));
  }
}

/// The input is packed text. Every piece of a binary that it names is the same small kernel.
void read_packed(byte_view input) {
  static const std::vector<std::byte> binary = tl::detail::read_file("packed.hsaco").value();
  static const std::vector<std::string_view> pieces(64, byte_view(binary).chars());
  const std::string_view text = input.chars();
  evaluate_function(tl::exported::unpack_function<on_hip>({&text, 1}, pieces));
}

void read_expression(byte_view input) {
  static const exports::named_signature arguments(
      signature_of<on_cuda, int, std::uint64_t, float*, float, descriptor>,
      {{"n", "i32"}, {"u", "u64"}, {"x", "*fp32"}, {"f", "fp32"}, {"a", "tensordesc<fp32, 2>"}}, "kernel",
      {});
  if (const auto parsed = exports::expression_parser::parse(input.chars(), arguments)) {
    for (const tl::detail::word value : edge_values) {
      const std::vector<tl::detail::word> frame(arguments.declared().word_count, value);
      require(parsed->evaluate(frame.data()) == parsed->run(frame.data()), "the short cut agrees");
    }
  }
}

void read_print(byte_view input) {
  std::string out;
  require(tl::detail::npu::print_decoder(input).decode(out) <= input.size(), "it stops inside the log");
  require(out.size() <= 64 * input.size(), "the text is in proportion to the log");
}

struct reader {
  std::string_view name;
  void (*read)(byte_view);
};

// Those that share a function differ in their seeds.
constexpr std::array<reader, 13> readers{{{"cubin", read_binary<on_cuda>},
                                          {"fatbin", read_binary<on_cuda>},
                                          {"ptx", read_ptx},
                                          {"library", read_library},
                                          {"hsaco", read_binary<on_hip>},
                                          {"bundle", read_binary<on_hip>},
                                          {"msgpack", read_msgpack},
                                          {"metadata", read_metadata},
                                          {"manifest", read_manifest},
                                          {"function", read_function},
                                          {"packed", read_packed},
                                          {"expression", read_expression},
                                          {"print", read_print}}};

const reader& chosen_reader() {
  const char* name = std::getenv("TLAUNCH_READER");
  const auto* const found = std::ranges::find(readers, std::string_view(name ? name : ""), &reader::name);
  require(found != readers.end(), "TLAUNCH_READER names a reader");
  return *found;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::byte* data, std::size_t size) {
  static const reader& chosen = chosen_reader();
  chosen.read(byte_view({data, size}));
  return 0;
}
