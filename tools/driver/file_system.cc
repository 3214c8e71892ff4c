#include "tools/driver/file_system.h"

#include <cerrno>
#include <utility>

#include "tools/io/files.h"

namespace shale::driver {

int Disk::Read(const std::string& path, size_t limit, std::string& contents) {
  return io::ReadFile(path, limit, contents);
}

void MemoryFiles::Add(std::string path, std::string contents) {
  files_.insert_or_assign(std::move(path), std::move(contents));
}

int MemoryFiles::Read(const std::string& path, size_t /*limit*/, std::string& contents) {
  const auto file = files_.find(path);
  if (file == files_.end()) return ENOENT;
  contents = file->second;
  return 0;
}

}  // namespace shale::driver
