#!/usr/bin/env bash
# Usage: lint.sh BUILD_FOLDER JOBS, with the folder configured for every target as a unity build.
# Runs every check, and fails at the end if any did.
set -euo pipefail

build=$(realpath "$1")
jobs=$2
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/scripts/packages.sh
source tools/scripts/packages.sh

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
    xargs -d '\n' -n 1 -P "$jobs" clang-tidy --quiet --config-file=.clang-tidy -p "$build" \
      --extra-arg=-fno-caret-diagnostics
}

lint_python() {
  local venv=$build/venv typed
  if [[ ! -x $venv/bin/mypy ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || install_missing python3-venv
    echo "Installing ruff and mypy into $venv"
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet ruff mypy
  fi
  check "ruff check" "$venv/bin/ruff" check --cache-dir "$build/ruff" "$@"
  check "ruff format" "$venv/bin/ruff" format --cache-dir "$build/ruff" --diff "$@"
  mapfile -t typed < <(sources '(python|tools)/.*\.py')
  if ((${#typed[@]} > 0)); then
    check mypy "$venv/bin/mypy" --strict --cache-dir "$build/mypy" "${typed[@]}"
  fi
}

mapfile -t cpp < <(sources '.*\.(h|cpp)')
mapfile -t shell < <(sources '.*\.sh')
mapfile -t python < <(sources '.*\.pyi?')

check clang-format clang-format --dry-run --Werror "${cpp[@]}"
check shellcheck shellcheck --external-sources run .ci/run "${shell[@]}"
if ((${#python[@]} > 0)); then lint_python "${python[@]}"; fi
check clang-tidy tidy

if ((${#failed[@]} > 0)); then
  echo "Lint failed: ${failed[*]}" >&2
  exit 1
fi
echo "Lint passed."
