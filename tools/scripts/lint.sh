#!/usr/bin/env bash
# Usage: lint.sh BUILD_FOLDER JOBS, with the folder configured for every target as a unity build.
# Runs every check, and fails at the end if any did.
set -euo pipefail

build=$(realpath "$1")
jobs=$2
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

failed=()

check() {
  echo "== $1"
  "${@:2}" || failed+=("$1")
}

# sources PATTERN: the project's files whose paths match.
sources() {
  find . \( -path './.*' -o -path './build*' -o -path ./out -o -samefile "$build/.." \) -prune -o \
    -type f -printf '%P\n' | grep -Ex "$1" | sort
}

# Runs only the commands that make headers: asking ninja for them would build libraries first.
generate_headers() {
  ninja -C "$build" -t targets rule CUSTOM_COMMAND | grep '^[^/].*\.h$' |
    xargs ninja -C "$build" -t commands -s | sh -e
}

# tidy_each [OPTION...]: checks the files named on its input, compiled with those options too.
tidy_each() {
  xargs -d '\n' -n 1 -P "$jobs" "$CLANG_TIDY" --quiet --config-file=.clang-tidy -p "$build" \
    "${@/#/--extra-arg=}"
}

# Parsing is most of the time, so each target is one unit and library headers are precompiled.
tidy() {
  # A precompiled header serves only units with its own options, and so none for an instruction set.
  local options=(-std=c++23 -O2 -fPIC -fopenmp -ffp-contract=off -fno-sanitize=all -DNDEBUG
    -DFMT_SHARED -fno-caret-diagnostics "-idirafter$(c++ -print-file-name=include)")
  local eigen units status=0
  eigen=$(pkg-config --cflags-only-I eigen3 | sed 's/^-I//; s/ *$//')
  units=$(sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$build/compile_commands.json")
  generate_headers || return
  "${CLANG_TIDY/clang-tidy/clang++}" "${options[@]}" -isystem "$eigen" -fpch-instantiate-templates \
    -xc++-header tools/scripts/lint_headers.h -o "$build/headers.pch" || return
  grep -v '\.simd\.cpp$' <<<"$units" |
    tidy_each "${options[@]}" -include-pch "$build/headers.pch" || status=1
  grep '\.simd\.cpp$' <<<"$units" | tidy_each "${options[@]}" || status=1
  return "$status"
}

mapfile -t cpp < <(sources '.*\.(h|cpp)')
mapfile -t shell < <(sources '.*\.sh')
mapfile -t python < <(sources '.*\.(pyi?|ipynb)')
mapfile -t typed < <(sources '(python|tools)/.*\.pyi?')

check clang-format "$CLANG_FORMAT" --dry-run --Werror "${cpp[@]}"
check shellcheck shellcheck --external-sources run .ci/run "${shell[@]}"
check "ruff check" ruff check --cache-dir "$build/ruff" "${python[@]}"
check "ruff format" ruff format --cache-dir "$build/ruff" --diff "${python[@]}"
check mypy mypy --cache-dir "$build/mypy" "${typed[@]}"
check clang-tidy tidy

if ((${#failed[@]} > 0)); then
  echo "Lint failed: ${failed[*]}" >&2
  exit 1
fi
echo "Lint passed."
