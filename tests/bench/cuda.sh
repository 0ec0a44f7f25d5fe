#!/bin/sh
# Compiles the reference's CUDA for every GPU test to PTX: with nvcc if it is installed, and
# otherwise with clang. With nvcc it also builds and links the program that runs a plan on a GPU.
# Needs no GPU. Usage: cuda.sh [BUILD]
set -eu
cd "$(dirname "$0")/../.."
build=$(realpath "${1-build}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# One file, with a namespace for each text, since nvcc takes a second to start.
count=0
for program in tests/toolkit/gpu/*.uir tests/week*/gpu/*.uir; do
    case $program in */rejected_* | */overbudget_* | *\**) continue ;; esac
    week=$(echo "$program" | sed -n 's|^tests/week0*\([0-9]*\)-.*|\1|p')
    "$build/uirc" --week "${week:-8}" render --target cuda "$program" >"$scratch/one.cu"
    count=$((count + 1))
    printf 'namespace text%d {\n#line 1 "%s"\n' $count "$program"
    sed -e 's/^#include.*//' -e 's/extern "C" //' "$scratch/one.cu"
    echo "}"
done >"$scratch/texts.cu"

if ! command -v nvcc >/dev/null; then
    clang -x cuda --cuda-device-only -nocudainc -nocudalib -nostdlibinc -std=c++17 -w -S \
        -ffp-contract=off -include grader/gpu/harness/prelude.cuh "$scratch/texts.cu" \
        -o "$scratch/texts.ptx"
    echo "clang compiled the CUDA of $count programs to PTX"
    echo "skipped: building the program for a GPU needs nvcc, from the CUDA toolkit"
    exit 0
fi

nvcc -ptx -w -fmad=false -prec-div=true -prec-sqrt=true -ftz=false \
    -include stdint.h -include math.h -include string.h "$scratch/texts.cu" -o "$scratch/texts.ptx"
if grep -q 'fma\.rn\.f32\|\.ftz\.\|\.approx\.' "$scratch/texts.ptx"; then
    echo "nvcc fused, flushed or approximated a float operation" >&2
    exit 1
fi
echo "nvcc compiled the CUDA of $count programs to PTX"

# A stand-in for nvidia-smi makes uirlab try the GPU. Without one, the program says so itself.
printf '#!/bin/sh\necho a GPU\n' >"$scratch/nvidia-smi"
chmod +x "$scratch/nvidia-smi"
env -u CUDA_VISIBLE_DEVICES PATH="$scratch:$PATH" "$build/uirlab" gpu tests/toolkit/gpu/add.uir \
    tests/toolkit/gpu/allowed.cu >"$scratch/said" 2>&1 &&
    grep -q 'starting CUDA\|On the GPU' "$scratch/said" ||
    { cat "$scratch/said" >&2; exit 1; }
echo "nvcc built and linked the program for a GPU"
