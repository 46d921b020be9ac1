// A function's code drops checks and shares guards. It must agree with plain evaluation all the same.
#include <random>

#include "made_up.hpp"

namespace function_test {
namespace {

namespace exports = tl::detail::exports;

struct expression_maker {
  std::mt19937_64 random;

  template <class T>
  T any_of(std::initializer_list<T> items) {
    return items.begin()[random() % items.size()];
  }

  std::int64_t number() {
    return any_of<std::int64_t>(
        {0, 1, 1, 2, 3, 4, 16, 17, -1, -4, 1LL << 31, 1LL << 62, INT64_MAX, -INT64_MAX});
  }

  std::string expression(int depth) {
    if (depth == 0 || random() % 5 == 0) {
      return random() % 2 == 0 ? any_of<std::string>({"a", "b"}) : "(" + std::to_string(number()) + ")";
    }
    const std::string left = expression(depth - 1);
    const std::string right = expression(depth - 1);
    switch (random() % 8) {
      case 0:
        return any_of<std::string>({"next_power_of_2(", "(not ", "(-"}) + left + ")";
      case 1:
        return any_of<std::string>({"min(", "max(", "cdiv("}) + left + ", " + right + ")";
      case 2:
      case 3:
        return "(" + left + any_of<std::string>({"==", "!=", "<", "<=", ">", ">=", " and ", " or "}) + right +
               ")";
      default:
        return "(" + left + any_of<std::string>({"+", "-", "*", "//", "%"}) + right + ")";
    }
  }
};

std::int64_t plain_value(const std::string& source, std::int64_t a, std::int64_t b) {
  const auto resolve = [&](std::string_view name, exports::expression::step& out) {
    out = {exports::operation::literal, name == "a" ? a : b};
    return true;
  };
  return exports::expression_parser::parse(source, exports::name_resolver(resolve)).value().run(nullptr);
}

TEST_CASE("random paths are chosen and evaluated as their expressions say") {
  int taken = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    expression_maker make{std::mt19937_64(seed)};
    made_up<> made;
    std::array<std::pair<std::int64_t, std::int64_t>, 2> ranges;
    for (auto& range : ranges) {
      range = std::minmax({make.number(), make.number()});
    }
    made.function = {{{"a", "i64", false}, {"b", "i64", false}},
                     {{"a", ranges[0].first, ranges[0].second}, {"b", ranges[1].first, ranges[1].second}}};
    auto& paths = made.target().paths;
    paths.resize(6);
    for (std::size_t index = 0; index < paths.size(); ++index) {
      auto& guards = paths[index].guards;
      guards = paths[index == 0 ? 0 : index - 1].guards;
      guards.resize(make.random() % (guards.size() + 1));
      guards.push_back({make.expression(1 + static_cast<int>(seed % 3))});
      paths[index].outputs = {make.expression(3)};
    }
    const auto program = functions::program<on_hip>::create(made.description).value();
    for (int turn = 0; turn < 12; ++turn) {
      const std::int64_t a = std::clamp(make.number(), ranges[0].first, ranges[0].second);
      const std::int64_t b = std::clamp(make.number(), ranges[1].first, ranges[1].second);
      const auto expected = std::ranges::find_if(paths, [&](const described::path& path) {
        return std::ranges::all_of(path.guards, [&](const tl::exported::condition& guard) {
          const std::int64_t holds = plain_value(guard.expression, a, b);
          return holds != 0 && holds != exports::undefined;
        });
      });
      const std::int64_t output =
          expected != paths.end() ? plain_value(expected->outputs[0], a, b) : exports::undefined;
      functions::call<on_hip> call(*program);
      call.set(0, static_cast<tl::detail::word>(a));
      call.set(1, static_cast<tl::detail::word>(b));
      CAPTURE(seed, a, b);
      REQUIRE(call.choose() == (output != exports::undefined));
      if (output == exports::undefined) {
        CHECK_CONTAINS(call.refusal().what(), expected == paths.end() ? "no path" : "overflow");
      } else {
        REQUIRE(call.path_index() == static_cast<std::size_t>(expected - paths.begin()));
        REQUIRE(call.output(0) == output);
        ++taken;
      }
    }
  }
  CHECK(taken > 2000);
}

}  // namespace
}  // namespace function_test
