#include "tools/io/files.h"

#include <sys/resource.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <iterator>
#include <string>

#include "gtest/gtest.h"

namespace shale::io {
namespace {

namespace fs = std::filesystem;

class Files : public ::testing::Test {
 protected:
  Files() { fs::create_directory(folder_); }
  ~Files() override { fs::remove_all(folder_); }

  static std::string Read(const std::string& path, size_t limit = 100) {
    std::string text;
    EXPECT_EQ(ReadFile(path, limit, text), 0);
    return text;
  }

  const std::string folder_ = ::testing::TempDir() + "files/";
  const std::string path_ = folder_ + "a b.spv";
};

TEST_F(Files, AFailedWriteLeavesTheOldFileAlone) {
  ASSERT_EQ(ReplaceFile(path_, "old"), 0);
  rlimit before;
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tiny{4, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tiny);
  const int error = ReplaceFile(path_, "much too long");
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_EQ(error, EFBIG);
  EXPECT_EQ(Read(path_), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_), {}), 1);
}

TEST_F(Files, WritesThroughSymbolicLinks) {
  fs::create_symlink("a b.spv", folder_ + "link");
  ASSERT_EQ(ReplaceFile(folder_ + "link", "new"), 0);
  EXPECT_TRUE(fs::is_symlink(folder_ + "link"));
  EXPECT_EQ(Read(path_), "new");
}

TEST_F(Files, WritesDevicesInPlace) {
  EXPECT_EQ(ReplaceFile("/dev/null", "text"), 0);
  EXPECT_TRUE(fs::is_character_file("/dev/null"));
  EXPECT_EQ(ReplaceFile(folder_ + "missing/a", "text"), ENOENT);
}

TEST_F(Files, StopsReadingAnEndlessFile) {
  const size_t size = Read("/dev/zero", 10'000).size();
  EXPECT_GT(size, 10'000U);
  EXPECT_LE(size, 20'000U);
}

TEST(Paths, ComeApart) {
  EXPECT_EQ(FolderOf("a/b/c.frag"), "a/b/");
  EXPECT_EQ(FileNameOf("c.frag"), "c.frag");
  EXPECT_EQ(ExtensionOf("a/c.frag.hlsl"), "hlsl");
  EXPECT_EQ(ExtensionOf("a.d/c"), "");
}

}  // namespace
}  // namespace shale::io
