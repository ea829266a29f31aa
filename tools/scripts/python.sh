# The Python environment of the jobs in ./run.
# shellcheck shell=bash

# use_python FOLDER PYPROJECT GROUP: installs that dependency group into the environment in FOLDER,
# unless it is there already, and puts the environment on the path.
use_python() {
  local venv project=$2 group=$3
  venv=$(realpath -m "$1")
  if [[ ! $venv/$group.installed -nt $project ]]; then
    echo "Installing the $group packages of pyproject.toml into $1"
    [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet 'pip>=25.1'
    "$venv/bin/pip" install --quiet --no-compile --group "$project:$group"
    touch "$venv/$group.installed"
  fi
  PATH=$venv/bin:$PATH
}
