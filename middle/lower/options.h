#pragma once

namespace shale::lower {

struct Options {
  // Whether to declare resources that no code uses. Stage variables are always declared.
  bool unused_resources = true;
  // Whether to record the lexical scopes that debug information describes.
  bool scopes = false;
};

}  // namespace shale::lower
