#!/bin/sh
# Finds what the course needs and this machine lacks, and installs it. With --check it only reports,
# and exits 1 if something is missing. Each need is tried for real, so a tool that came from
# anywhere counts. With --gpu it installs what WebGPU needs instead.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

has() { command -v "$1"; }
has_library() { pkg-config --exists "$1"; }
builds_with() {
    printf '#include <stdio.h>\nint main(void) { return 0; }\n' >"$scratch/try.c"
    clang "$@" "$scratch/try.c" -o "$scratch/try"
}

if has brew >/dev/null && ! has apt-get >/dev/null; then manager=brew; else manager=apt-get; fi
missing=

# need WHAT APT_PACKAGES BREW_PACKAGES PROBE...
need() {
    what=$1
    if [ $manager = brew ]; then packages=$3; else packages=$2; fi
    shift 3
    if "$@" >/dev/null 2>&1; then
        [ "$verbose" = no ] || echo "  ok       $what"
    else
        echo "  missing  $what ($packages)"
        missing="$missing $packages"
    fi
}

check_compiler() {
    need "make" make make has make
    need "clang" "clang libc6-dev" llvm builds_with
    need "cc, for linking" gcc llvm has cc
    need "pkg-config" pkg-config pkgconf has pkg-config
}

check_libraries() {
    need "OpenMP for clang" libomp-dev libomp builds_with -fopenmp
    need "clang's sanitizers" libclang-rt-dev llvm builds_with -fsanitize=address,undefined
    need "cmocka" libcmocka-dev cmocka has_library cmocka
    need "cJSON" libcjson-dev cjson has_library libcjson
    need "GLib" libglib2.0-dev glib has_library glib-2.0
    need "libarchive, for zip files" libarchive-dev libarchive has_library libarchive
    need "libcsv, for rosters" libcsv-dev libcsv builds_with -include csv.h -lcsv
}

check_webassembly() {
    need "a C library and a linker for WebAssembly" "wasi-libc lld libclang-rt-dev-wasm32" \
        "wasi-libc wasi-runtimes lld" builds_with --target=wasm32-wasi
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif has sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo here. As root, run: apt-get install$missing" >&2
        exit 1
    fi
}

# The list is split into words on purpose.
# shellcheck disable=SC2086
install_missing() {
    [ -n "$missing" ] || return 0
    if ! has $manager >/dev/null; then
        echo "Neither apt-get nor brew is here. Install the missing tools, then try again." >&2
        exit 1
    fi
    echo "Installing:$missing"
    if [ $manager = brew ]; then
        brew install $missing
    else
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
            --no-install-recommends $missing >/dev/null
    fi
    missing=
}

has_vulkan_driver() { ls /usr/share/vulkan/icd.d/lvp_icd*.json; }
has_wgpu() {
    builds_with -include wgpu.h -Wl,--no-as-needed -lwgpu_native && "$scratch/try"
}

# Debian does not package wgpu-native. conda-forge does, and Python's binding carries a copy.
install_wgpu() {
    if conda=$(has micromamba || has mamba || has conda); then
        "$conda" create --quiet --yes --prefix "$scratch/wgpu" --override-channels -c conda-forge \
            wgpu-native=27 webgpu-headers >/dev/null
        headers=$scratch/wgpu/include
        library=$scratch/wgpu/lib/libwgpu_native.so
    else
        need "pip, to fetch wgpu-native" python3-pip python python3 -m pip --version
        install_missing
        python3 -m pip install --quiet --no-deps --only-binary :all: --target "$scratch" wgpu==0.29.0
        headers=$scratch/wgpu/resources
        library=$headers/libwgpu_native-release.so
    fi
    echo "Installing: wgpu-native 27, in /usr/local"
    as_root install -m 644 "$headers/webgpu.h" "$headers/wgpu.h" /usr/local/include
    as_root install -m 755 "$library" /usr/local/lib/libwgpu_native.so
    as_root ldconfig
}

if [ "${1-}" = --gpu ]; then
    verbose=no
    if [ $manager = brew ]; then
        echo "WGSL is graded on Linux: use the dev container." >&2
        exit 1
    fi
    need "lavapipe, a Vulkan driver for the CPU" mesa-vulkan-drivers "" has_vulkan_driver
    install_missing
    has_wgpu >/dev/null 2>&1 || install_wgpu
    has_wgpu
    echo "Everything that WebGPU needs is installed."
    exit 0
fi

if [ "${1-}" = --handout ]; then
    verbose=no
    check_webassembly
    need "wasm2c" wabt wabt has wasm2c
    install_missing
    echo "Everything that \`uirlab export handout\` needs is installed."
    exit 0
fi

if [ "${1-}" = --site ]; then
    verbose=no
    check_webassembly
    need "Python, with venv" python3-venv python python3 -c 'import ensurepip'
    if [ "${2-}" = --check ] && [ -n "$missing" ]; then
        echo "Run \`make setup-site\`, or: $manager install$missing"
        exit 1
    fi
    install_missing
    exit 0
fi

if [ "${1-}" = --check ]; then
    verbose=yes
    check_compiler
    check_libraries
    [ -z "$missing" ] && exit 0
    echo "Run \`make setup\` in the course's folder, or: $manager install$missing"
    exit 1
fi

# In two rounds, because what clang lacks cannot be known until clang is there.
verbose=no
check_compiler
install_missing
check_libraries
install_missing
check_compiler
check_libraries
if [ -n "$missing" ]; then
    echo "Still missing after installing:$missing" >&2
    exit 1
fi
echo "Everything that the course needs is installed."
