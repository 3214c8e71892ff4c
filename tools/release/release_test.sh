#!/usr/bin/env bash
# Unpacks the release and uses it from a shell, pkg-config and CMake.
source testing/checks.sh
tar -xzf "$runfiles/tools/release/shale.tar.gz"
readonly root="$PWD/shale"
export PATH="$root/bin:$PATH" PKG_CONFIG_PATH="$root/lib/pkgconfig"

echo 'const float kSize = 2.0;' >size.h
printf '#version 450\n#include "size.h"\nvoid main() { gl_PointSize = kSize; }\n' >dot.vert
prints 'OpEntryPoint Vertex' glslc --validate -S dot.vert -o -
prints 'Glslang Version' glslangValidator --version

source "$root/share/bash-completion/completions/glslc"
COMP_WORDS=(glslc -fauto-m) COMP_CWORD=1 && _shale
[[ "${COMPREPLY[*]}" == -fauto-map-locations ]]

cat >main.c <<'END'
#include <shaderc/shaderc.h>
#include <stdio.h>
#include <string.h>
int main(void) {
  const char* text = "#version 450\nvoid main() {}";
  shaderc_compiler_t compiler = shaderc_compiler_initialize();
  shaderc_compilation_result_t result = shaderc_compile_into_spv(
      compiler, text, strlen(text), shaderc_compute_shader, "a.comp", "main", NULL);
  printf("%08x\n", *(const uint32_t*)shaderc_result_get_bytes(result));
  return 0;
}
END
# shellcheck disable=SC2046
cc -std=c99 -pedantic -Werror main.c $(pkg-config --cflags --libs shaderc) -o shared
prints 07230203 env LD_LIBRARY_PATH="$root/lib" ./shared
[[ -z "$(nm -D --defined-only "$root/lib/libshaderc.so.1" | grep -v ' shaderc_')" ]]
prints "^45$" bash -c "nm -D --defined-only $root/lib/libshaderc.so.1 | wc -l"

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(Example C)
find_package(Vulkan QUIET)
message(STATUS "glslc is ${Vulkan_GLSLC_EXECUTABLE}")
find_package(Shale REQUIRED)
shale_add_shaders(shaders SOURCES dot.vert OPTIONS -O)
add_executable(static main.c)
# The machine's own C++ runtime may be older than the library needs.
target_link_libraries(static Shale::shaderc_static ${CMAKE_PREFIX_PATH}/lib/shale/libstdc++.so.6)
END
prints "glslc is $root/bin/glslc" cmake -B build -DCMAKE_PREFIX_PATH="$root"
prints 'Compiling shader dot.vert' cmake --build build
prints 07230203 build/static
[[ -s build/spirv/shaders/dot.vert.spv ]]
cmake --build build >/dev/null
touch -d tomorrow size.h
prints 'Compiling shader dot.vert' cmake --build build
