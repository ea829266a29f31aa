# The Debian and Ubuntu packages that each job needs. COMMAND:PACKAGE is satisfied by any COMMAND
# on the path, wherever it came from.
# shellcheck shell=bash disable=SC2034

build_packages=(
  ninja:ninja-build pkg-config:pkg-config glslangValidator:glslang-tools
  libassimp-dev libcli11-dev libcsv-dev libdraco-dev libeigen3-dev libembree-dev libfmt-dev
  libmeshoptimizer-dev libstb-dev libtomlplusplus-dev libvulkan-dev libwebp-dev nlohmann-json3-dev
  glslang-dev libspirv-cross-c-shared-dev spirv-cross spirv-tools
  libopenexr-dev libpugixml-dev libxxhash-dev libzstd-dev zlib1g-dev
)
python_packages=(python3-dev python3-venv)
driver_packages=(mesa-vulkan-drivers)
test_packages=(libgmock-dev libgtest-dev vulkan-validationlayers chromium:chromium python3-renderdoc librenderdoc-dev
  "${driver_packages[@]}")
# From version 21, clang-tidy skips library headers, which were most of its time.
export CLANG_TIDY=${CLANG_TIDY:-clang-tidy-22}
export CLANG_FORMAT=${CLANG_FORMAT:-clang-format-22}
lint_packages=(
  "$CLANG_FORMAT:$CLANG_FORMAT" "$CLANG_TIDY:$CLANG_TIDY" shellcheck:shellcheck
  libgmock-dev libgtest-dev
)

is_installed() {
  if [[ $1 == *:* ]]; then
    command -v "${1%:*}" >/dev/null
  else
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
  fi
}

install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here, so assuming that these or their equals are installed: ${*#*:}"
    return
  fi
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
  for package in "$@"; do
    is_installed "$package" || missing+=("${package#*:}")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing with apt-get: ${missing[*]}"
  local install=("${apt[@]}" install --yes --no-install-recommends "${missing[@]}")
  if ! "${install[@]}"; then
    echo "Updating the package lists, which may be missing or old, and trying again."
    "${apt[@]}" update
    "${install[@]}"
  fi
}
