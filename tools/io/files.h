// Reading and writing whole files in the fewest system calls. An `int` result is 0 or an errno.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace shale::io {

inline constexpr int kStandardInput = 0;
inline constexpr int kStandardOutput = 1;
inline constexpr int kStandardError = 2;

// Stops once `contents` is longer than `limit`, so that an endless device cannot fill the memory.
[[nodiscard]] int ReadAll(int descriptor, size_t limit, std::string& contents);
[[nodiscard]] int ReadFile(const std::string& path, size_t limit, std::string& contents);

[[nodiscard]] int WriteAll(int descriptor, std::string_view contents);

// A regular file is replaced whole or left as it was. A device or a pipe is written in place.
[[nodiscard]] int ReplaceFile(const std::string& path, std::string_view contents);

// Whether `path` is a regular file that one of `others` names too, by any spelling or link.
bool IsOneOf(const std::string& path, std::span<const std::string> others);

// "a/b/c.frag" gives "a/b/", and "c.frag" gives "".
std::string_view FolderOf(std::string_view path);
// "a/b/c.frag" gives "c.frag".
std::string_view FileNameOf(std::string_view path);
// "a/b/c.frag" gives "frag", and "a.d/c" gives "".
std::string_view ExtensionOf(std::string_view path);
// "a/b/c.frag" gives "a/b/c".
std::string_view WithoutExtension(std::string_view path);

}  // namespace shale::io
