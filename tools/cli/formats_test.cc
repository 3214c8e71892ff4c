#include "tools/cli/formats.h"

#include <string>
#include <vector>

#include "gtest/gtest.h"

namespace shale::cli {
namespace {

TEST(Formats, DefineArrays) {
  const std::vector<uint32_t> words = {0x07230203, 1, 2, 3, 0xffffffff};
  EXPECT_EQ(WordArray("sky", words),
            "#pragma once\nconst uint32_t sky[] = {\n"
            "  0x07230203,0x00000001,0x00000002,0x00000003,\n  0xffffffff\n};\n");
  EXPECT_EQ(ByteArray("sky", std::vector<uint32_t>{0x80ff0203}),
            "const unsigned char sky[] = {\n  0x03,0x02,0xff,0x80\n};\n");
}

TEST(Formats, QuoteWhatMakeWouldActOn) {
  const std::vector<std::string> paths = {"a b.h", "$(x)#.h", R"(c\d\ e:f)"};
  EXPECT_EQ(MakeRule("out.spv", paths), R"(out.spv: a\ b.h $$(x)\#.h c\d\\\ e\:f)"
                                        "\n");
  EXPECT_EQ(MakeRule("out.spv", std::vector<std::string>{"os=linux/a.frag"}),
            "out.spv: $< $^ os=linux/a.frag\n");
  for (const std::string path : {"a\nb.h", "a;b.h", "a!=b.h"}) {
    EXPECT_EQ(MakeRule("out.spv", {&path, 1}), std::nullopt);
  }
}

}  // namespace
}  // namespace shale::cli
