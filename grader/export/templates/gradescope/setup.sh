#!/bin/sh
# Gradescope runs this once, as root, while it builds the image. Add what other languages need.
set -eu
cd "$(dirname "$0")"

tar xf bundle.tar --no-same-owner
chmod 700 .
sh bundle/course/grader/setup.sh
if grep -q '"webgpu":.true' bundle/bundle.json; then
    sh bundle/course/grader/setup.sh --gpu
fi
if ! command -v python3 || ! command -v ocamlopt; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends python3 ocaml-nox
fi
make -s -C bundle/course -j"$(nproc)" all
