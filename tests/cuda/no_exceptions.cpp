#include "no_exceptions.hpp"

#ifdef __cpp_exceptions
#error "compile this file with -fno-exceptions"
#endif

namespace no_exceptions {

tlaunch::result<kernel> create(const std::string& path, const tlaunch::cuda::options& options) {
  const auto code = tlaunch::cuda::module::try_from_file(path);
  if (!code) return code.error();
  return kernel::try_create(*code, "device_descriptor", options);
}

tlaunch::status try_launch(const kernel& target, const tlaunch::cuda::config& launch, long long rows) {
  return target.try_launch(launch, nullptr, nullptr, rows, 1);
}

void create_and_launch(const std::string& path, const tlaunch::cuda::options& options, long long rows) {
  const kernel target{tlaunch::cuda::module::from_file(path), "device_descriptor", options};
  const tlaunch::cuda::stream stream;
  tlaunch::cuda::buffer<float> memory{4};
  target.load();
  target({.grid = {1}, .stream = stream}, memory, memory, rows, 1);
  stream.synchronize();
}

}  // namespace no_exceptions
