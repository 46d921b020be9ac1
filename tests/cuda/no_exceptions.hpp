// Functions that are compiled with -fno-exceptions, and use the same templates as their callers do.
#pragma once

#include <string>
#include <tlaunch/cuda.hpp>

namespace no_exceptions {

using kernel = tlaunch::cuda::kernel<float*, const float*, std::int32_t, std::int32_t>;

tlaunch::result<kernel> create(const std::string& path, const tlaunch::cuda::options& options);
tlaunch::status try_launch(const kernel& target, const tlaunch::cuda::config& launch, long long rows);

/// Uses the forms that would throw, so it returns only if all goes well.
void create_and_launch(const std::string& path, const tlaunch::cuda::options& options, long long rows);

}  // namespace no_exceptions
