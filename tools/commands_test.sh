#!/usr/bin/env bash
# Runs the commands as their users do.
source testing/checks.sh
PATH="$runfiles/tools:$PATH"

mkdir 'my shaders'
echo 'const vec4 kSky = vec4(SHADE);' >'my shaders/色#.h'
cat >sky.frag <<'END'
#version 450
#extension GL_GOOGLE_include_directive : require
#include "my shaders\色#.h"
layout(set = 2, binding = 5) uniform Light { vec4 light; };
layout(location = 0) out vec4 color;
void main() { color = kSky * light; }
END
echo 'float4 Tint(float4 c : COLOR) : SV_Target { return c * 2; }' >tint.hlsl
printf '#version 450\nvoid main() { nothing; }\n' >wrong.frag
printf '#version 450\n' >empty.frag

# Each form of output.
compile -DSHADE=1 sky.frag -o sky.spv --validate
prints 'OpEntryPoint Fragment' compile -DSHADE=1 -S sky.frag -o -
prints '^\{0x07230203,' compile -mfmt=c sky.spv -o -
prints '^ +EntryPoint Fragment' compile --listing sky.spv
prints 'vec4 ?\( ?7 ?\)' compile -E -DSHADE=7 sky.frag
prints '"binding": 5' compile -DSHADE=1 --reflect sky.frag
prints '% +parse' compile -DSHADE=1 --time-report sky.frag
prints '^sky.frag$' glslang -V -DSHADE=1 sky.frag
cmp frag.spv sky.spv
prints 'const uint32_t sky\[\]' glslang -V -DSHADE=1 --vn sky -o /dev/stdout sky.frag
prints 'OpEntryPoint Fragment .* "Tint"' dxc -spirv -T ps_6_0 -E Tint tint.hlsl
prints 'unsigned char g_Tint\[\]' dxc /spirv /Tps_6_0 /ETint /Fh /dev/stdout tint.hlsl
compile -DSHADE=1 -fshader-stage=frag - -o - <sky.frag | cmp - sky.spv
compile -S sky.spv && compile sky.spvasm --validate -o again.spv

# Which stream glslang talks on.
glslang -V -DSHADE=1 sky.frag -o /dev/stdout 2>/dev/null | cmp - frag.spv
[[ -z "$(glslang empty.frag 2>&1)" ]]
exits 2 '^wrong.frag$' bash -c 'glslang wrong.frag 2>/dev/null'
exits 2 'error' bash -c 'glslang -V wrong.frag >/dev/null'

# Make and Ninja read the dependencies back.
compile -DSHADE=1 -MD sky.frag -o sky.spv
printf 'sky.spv:\n\t@echo stale\ninclude sky.spv.d\n' >Makefile
prints 'up to date' make
printf 'rule shader\n command = compile -DSHADE=1 -MD $in -o $out\n depfile = $out.d\n' >build.ninja
printf ' deps = gcc\nbuild a$ b$:$$.spv: shader sky.frag\n' >>build.ninja
ninja >/dev/null
prints 'no work to do' ninja
touch -d tomorrow 'my shaders/色#.h'
prints stale make
prints 'compile -DSHADE' ninja
mkdir os=linux && printf '#version 450\nvoid main() {}\n' >os=linux/dot.vert
compile -MD os=linux/dot.vert -o dot.spv
touch -d tomorrow os=linux/dot.vert
prints stale make -f dot.spv.d --eval='dot.spv: ; @echo stale'

# Names and source text stay text: in C, and on a terminal.
printf '#version 450\n#pragma \033[2J\nvoid main() {} // */ \033[2J\n' >$'*\033[2J.comp'
glslang -V -g --vn words ./*.comp -o words.h 2>terminal
cc -fsyntax-only -w -include stdint.h -xc words.h
script -qec 'compile -g -S ./*.comp -o -; compile -M ./*.comp' /dev/null >>terminal
prints '^[4-9]$' grep -cF '\x1b[2J' terminal
exits 1 '^0$' grep -cF $'\033[2J' terminal

# Failures.
cp sky.spv before.spv
exits 1 '^wrong.frag:2:15: error: ' compile wrong.frag -o sky.spv
cmp sky.spv before.spv
exits 2 'wrong.frag:2:15' glslang -V wrong.frag
exits 3 'entry point' glslang -V empty.frag
exits 1 'missing.frag: error: cannot read' glslang -V missing.frag
exits 1 'No space left' compile sky.spv -o /dev/full
exits 1 'standard output: No space' bash -c 'compile sky.spv -o - >/dev/full'
# ThreadSanitizer would write a file in TMPDIR before the command starts.
exits 1 'File too large' bash -c 'ulimit -f 0; TMPDIR=/nonexistent compile -DSHADE=2 sky.frag -o sky.spv'
cmp sky.spv before.spv
exits 1 '^0$' grep -c tmp <(ls -A)
exits 1 'is a source' compile -DSHADE=1 sky.frag -o ./sky.frag
exits 1 'is a source' compile -DSHADE=1 sky.frag -MD -MF 'my shaders/色#.h'
exits 1 'also an input' dxc -spirv -T ps_6_0 -E Tint tint.hlsl -Fe tint.hlsl
prints kSky cat sky.frag
ln -s loop.h loop.h
exits 1 'loop.h: Too many levels' compile -x hlsl -E - <<<'#include "loop.h"'
exits 1 '"ruleId"' compile --diagnostics-format=sarif wrong.frag
exits 1 'limit of 64 bytes' compile --limit source-bytes=64 -fshader-stage=frag /dev/zero
exec 3> >(:)
wait $!
exits 1 'Broken pipe' bash -c 'compile sky.spv -o - >&3'
exits 1 'Broken pipe' bash -c 'compile sky.spv -o /dev/stdout >&3'

# A batch says and makes the same on any number of threads, and goes on after a failure.
for i in {1..40}; do
  echo "sky.frag -DSHADE=$( ((i % 5)) && echo "$i" || echo "unknown$i") -o $i.out"
done >manifest
compile --batch manifest -j1 2>one.log && exit 1
cat ./*.out >one.all && rm ./*.out
compile --batch manifest -j8 2>eight.log && exit 1
cat ./*.out | cmp - one.all
cmp one.log eight.log
prints '^32$' bash -c 'ls *.out | wc -l'
TERM=xterm exits 1 '#\] 40/40' script -qec 'compile --batch manifest' /dev/null
