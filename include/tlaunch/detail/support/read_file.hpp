#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "../../result.hpp"
#include "limits.hpp"
#include "text.hpp"

namespace tlaunch::inline v1::detail {

inline error too_large(std::size_t limit) {
  return fail(errc::bad_binary, {"expected at most ", limit, " bytes, got more"});
}

inline result<std::vector<std::byte>> read_file(const std::string& path,
                                                std::size_t limit = limits::file_bytes) {
  struct closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };
  const auto unreadable = [] { return fail(errc::bad_binary, {"cannot be read: ", std::strerror(errno)}); };
  const std::unique_ptr<std::FILE, closer> file(std::fopen(path.c_str(), "rb"));
  if (file == nullptr) {
    return unreadable();
  }
  // A pipe has no size to ask for, so read in chunks. A regular file past the limit is refused at once.
  if (std::fseek(file.get(), static_cast<long>(limit), SEEK_SET) == 0) {
    if (std::fgetc(file.get()) != EOF) {
      return too_large(limit);
    }
    if (std::ferror(file.get()) != 0 || std::fseek(file.get(), 0, SEEK_SET) != 0) {
      return unreadable();
    }
  }
  constexpr std::size_t chunk = 1 << 16;
  std::vector<std::byte> bytes;
  for (std::size_t got = chunk; got == chunk;) {
    const std::size_t used = bytes.size();
    bytes.resize(used + chunk);
    got = std::fread(bytes.data() + used, 1, chunk, file.get());
    bytes.resize(used + got);
    if (bytes.size() > limit) {
      return too_large(limit);
    }
  }
  if (std::ferror(file.get()) != 0) {
    return unreadable();
  }
  return bytes;
}

}  // namespace tlaunch::inline v1::detail
