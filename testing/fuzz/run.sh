#!/bin/bash
# usage: testing/fuzz/run.sh preprocessor|glsl|hlsl|commands FOLDER [libFuzzer's options]
#
# Fuzzes one target under ASan and UBSan. FOLDER keeps the corpus, which starts from golden/, and
# the findings. LIBFUZZER names libFuzzer's archive, if the `clang` on the PATH does not have it.
set -euo pipefail
target=$1
mkdir -p "$2/corpus"
folder=$(realpath "$2")
shift 2
cd "$(dirname "$0")/../.."

./bazelw build --config=asan --per_file_copt='^//(frontend|middle|backend|tools)@-fsanitize-coverage=trace-pc' \
  --linkopt="${LIBFUZZER:-$(clang -print-runtime-dir)/libclang_rt.fuzzer-x86_64.a}" \
  //testing/fuzz:fuzzer

# Each seed ends in a comment whose last two letters choose its stage and options.
stages=(vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall)
letters=abcdefghijklmn
for i in "${!stages[@]}"; do
  pattern="*.${stages[i]}"
  [[ $target == hlsl ]] && pattern+=.hlsl
  find golden -name "$pattern" | while read -r shader; do
    if [[ $target == commands ]]; then
      sed -n '1s|^// flags: \(dxc \)\?\(.*\)|\2 in.vert|p' "$shader" | tr ' ' '\n'
    else
      cat "$shader" - <<<"// ${letters:i:1}@"
    fi >"$folder/corpus/${shader//\//-}"
  done
done

SHALE_FUZZ_TARGET=$target exec bazel-bin/testing/fuzz/fuzzer "$folder/corpus" \
  -artifact_prefix="$folder/" -max_len=4096 -timeout=10 -max_total_time=1800 "$@"
