#pragma once

#include <cstddef>
#include <map>
#include <string>

namespace shale::driver {

// Where included files come from. A compile reads nothing in any other way.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  // Returns 0, or an errno. After ENOENT, ENOTDIR or EISDIR the search goes on to the next folder.
  // Reading may stop once `contents` is longer than `limit`.
  virtual int Read(const std::string& path, size_t limit, std::string& contents) = 0;
};

// The files of this machine. Threads may share one.
class Disk final : public FileSystem {
 public:
  int Read(const std::string& path, size_t limit, std::string& contents) override;
};

// Files that the caller holds in memory, under exactly the paths given. Threads may share one.
class MemoryFiles final : public FileSystem {
 public:
  void Add(std::string path, std::string contents);
  int Read(const std::string& path, size_t limit, std::string& contents) override;

 private:
  std::map<std::string, std::string> files_;
};

}  // namespace shale::driver
