{
  global: shaderc_*;
  local: *;
};
