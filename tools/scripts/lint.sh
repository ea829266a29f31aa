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

# A unity unit includes all of a target's sources, so their headers are parsed only once.
tidy() {
  generate_headers || return
  sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$build/compile_commands.json" |
    xargs -d '\n' -n 1 -P "$jobs" "$CLANG_TIDY" --quiet --config-file=.clang-tidy -p "$build" \
      --extra-arg=-fno-caret-diagnostics --extra-arg="-idirafter$(c++ -print-file-name=include)"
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
