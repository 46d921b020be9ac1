#pragma once

#include <cstdint>
#include <map>
#include <sstream>
#include <string>
#include <vector>

// The double's "binary" is text that says what a compiler would have baked in. README.md has the words.
namespace npu_double {

struct kernel {
  std::map<std::string, std::string> words;

  [[nodiscard]] bool has(const std::string& key) const { return words.contains(key); }
  [[nodiscard]] std::string text(const std::string& key) const { return has(key) ? words.at(key) : ""; }
  [[nodiscard]] std::int64_t number(const std::string& key) const {
    return has(key) ? std::stoll(text(key)) : 0;
  }
  [[nodiscard]] std::uint64_t amount(const std::string& key) const {
    return static_cast<std::uint64_t>(number(key));
  }
  [[nodiscard]] bool on_vector_cores() const { return !has("aic") && !has("mix"); }

  [[nodiscard]] std::vector<std::string> argument_types() const {
    std::istringstream list(text("args"));
    std::vector<std::string> types;
    for (std::string type; std::getline(list, type, ',');) {
      types.push_back(type);
    }
    return types;
  }
};

inline std::map<std::string, kernel> read_image(const std::string& image) {
  std::map<std::string, kernel> kernels;
  std::istringstream lines(image);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string name;
    words >> name;
    kernel& described = kernels[name];
    for (std::string word; words >> word;) {
      const std::size_t equals = word.find('=');
      described.words[word.substr(0, equals)] = equals == std::string::npos ? "" : word.substr(equals + 1);
    }
  }
  return kernels;
}

}  // namespace npu_double
