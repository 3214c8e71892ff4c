#include "tools/io/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>

namespace shale::io {
namespace {

constexpr size_t kSmallestRead = 4096;
constexpr int kMaxSymbolicLinks = 40;

int WriteAndClose(int descriptor, std::string_view contents) {
  const int error = WriteAll(descriptor, contents);
  return close(descriptor) != 0 && error == 0 ? errno : error;
}

int WriteInPlace(const std::string& path, std::string_view contents) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  return descriptor < 0 ? errno : WriteAndClose(descriptor, contents);
}

// Renaming onto a file makes ext4 and Btrfs write the new one to the disk first, which was measured
// at 300 us and more. Swapping the names is as atomic, and takes 40 us.
int MoveOnto(const std::string& from, const std::string& to) {
#ifdef RENAME_EXCHANGE
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE) == 0) {
    unlink(from.c_str());
    return 0;
  }
#endif
  return rename(from.c_str(), to.c_str()) == 0 ? 0 : errno;
}

int WriteAndRename(const std::string& path, mode_t mode, std::string_view contents) {
  std::string temporary;
  int descriptor = -1;
  // Other threads and processes may be writing beside us: take the first name that is free.
  for (int n = 0; descriptor < 0; ++n) {
    temporary = std::string(FolderOf(path)) + ".shale-" + std::to_string(n) + ".tmp";
    descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0 && errno != EEXIST) return errno;
  }
  int error = WriteAndClose(descriptor, contents);
  if (error == 0) error = MoveOnto(temporary, path);
  if (error != 0) unlink(temporary.c_str());
  return error;
}

}  // namespace

int ReadAll(int descriptor, size_t limit, std::string& contents) {
  struct stat status;
  if (fstat(descriptor, &status) != 0) return errno;
  const size_t expected = S_ISREG(status.st_mode) ? static_cast<size_t>(status.st_size) : 0;
  contents.resize(expected == 0 ? kSmallestRead : std::min(expected, limit) + 1);
  size_t size = 0;
  while (size <= limit) {
    if (size == contents.size()) contents.resize(2 * size);
    const ssize_t count = read(descriptor, contents.data() + size, contents.size() - size);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return errno;
    size += static_cast<size_t>(count);
    if (count == 0 || size == expected) break;
  }
  contents.resize(size);
  return 0;
}

int ReadFile(const std::string& path, size_t limit, std::string& contents) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return errno;
  const int error = ReadAll(descriptor, limit, contents);
  close(descriptor);
  return error;
}

int WriteAll(int descriptor, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t count = write(descriptor, contents.data(), contents.size());
    if (count < 0 && errno != EINTR) return errno;
    if (count > 0) contents.remove_prefix(static_cast<size_t>(count));
  }
  return 0;
}

int ReplaceFile(const std::string& path, std::string_view contents) {
  std::string target = path;
  for (int links = 0; links < kMaxSymbolicLinks; ++links) {
    struct stat status;
    if (lstat(target.c_str(), &status) != 0) {
      return errno == ENOENT ? WriteAndRename(target, DEFFILEMODE, contents) : errno;
    }
    if (S_ISREG(status.st_mode)) {
      return WriteAndRename(target, status.st_mode & ACCESSPERMS, contents);
    }
    // These links name open descriptors, not paths.
    const bool is_descriptor = target.starts_with("/dev/fd/") || target.starts_with("/proc/");
    if (!S_ISLNK(status.st_mode) || is_descriptor) return WriteInPlace(target, contents);
    std::string link(PATH_MAX, '\0');
    const ssize_t size = readlink(target.c_str(), link.data(), link.size());
    if (size < 0) return errno;
    link.resize(static_cast<size_t>(size));
    target = link.starts_with('/') ? link : std::string(FolderOf(target)) + link;
  }
  return ELOOP;
}

bool IsOneOf(const std::string& path, std::span<const std::string> others) {
  struct stat file;
  if (stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return false;
  return std::ranges::any_of(others, [&](const std::string& name) {
    struct stat other;
    return stat(name.c_str(), &other) == 0 && other.st_dev == file.st_dev &&
           other.st_ino == file.st_ino;
  });
}

std::string_view FolderOf(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

std::string_view FileNameOf(std::string_view path) { return path.substr(FolderOf(path).size()); }

std::string_view ExtensionOf(std::string_view path) {
  return path.substr(std::min(WithoutExtension(path).size() + 1, path.size()));
}

std::string_view WithoutExtension(std::string_view path) {
  const size_t dot = path.find_last_of("./");
  return dot != std::string_view::npos && path[dot] == '.' ? path.substr(0, dot) : path;
}

}  // namespace shale::io
