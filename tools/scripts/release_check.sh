#!/usr/bin/env bash
# Usage: release_check.sh BUILD_FOLDER, with everything built there and the release tools on the
# path. Installs cullcheck in every supported way, and uses each copy outside the checkout.
set -euo pipefail

build=$(realpath "$1")
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

say() {
  printf '\n== %s\n' "$1"
}

# use_package NAME REQUIREMENT: installs it into a new environment and runs the main job.
use_package() {
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet pytest "$2"
  "$1/bin/cullcheck" run city --frames 3 --size 320x180
  cp "$root/tests/consumer/test_installed.py" "$1"
  "$1/bin/pytest" --quiet "$1/test_installed.py"
}

say "cmake --install, and a project that finds it"
cmake --install "$build" --prefix prefix >/dev/null
prefix/bin/cullcheck run city --frames 3 --size 320x180
cmake -S "$root/tests/consumer" -B consumer --log-level=WARNING -DCMAKE_PREFIX_PATH="$PWD/prefix" \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS=-march=native
cmake --build consumer
consumer/consumer

say "pip install ."
SKBUILD_BUILD_DIR=$build/wheel use_package folder "$root"

say "A self-contained wheel"
SKBUILD_BUILD_DIR=$build/wheel pip wheel --quiet --no-deps --wheel-dir plain "$root"
auditwheel repair --wheel-dir wheels plain/*.whl
use_package wheel wheels/*.whl
ldd wheel/lib/python*/site-packages/cullcheck/_core*.so | grep embree | grep -F cullcheck.libs
mkdir -p "$build/dist"
cp wheels/*.whl "$build/dist"

say "pip install git+file://, which takes the last commit"
use_package git "git+file://$root"

say "Every way works. The wheel is in $build/dist."
