# shellcheck shell=bash
# Shared by the scripts in this folder. All messages go to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

as_root() {
  if ((EUID == 0)); then
    "$@"
  else
    sudo "$@"
  fi
}

# install_packages GROUP...: installs what is missing from those groups of packages.txt.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian: install the equivalents of scripts/packages.txt yourself." >&2
    return
  fi
  local group package only release installed missing=()
  release=$(sed -n 's/^VERSION_ID="\(.*\)"/\1/p' /etc/os-release)
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
  while read -r group package only; do
    if [[ -n $package && " $* " == *" $group "* && ${only:-$release} == "$release" ]] &&
      ! grep -qxF "installed $package" <<<"$installed"; then
      missing+=("$package")
    fi
  done <"$root/scripts/packages.txt"
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
    return 3
  fi
  as_root apt-get update >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends "${missing[@]}" >&2
}

# Installs the pinned Node.js libraries where the bundled drivers of a checkout find them.
install_node_libraries() {
  node --eval 'process.exit(parseInt(process.versions.node) >= 26 ? 0 : 1)' ||
    { echo "The tests and the benchmarks need Node.js 26 or later." >&2 && return 3; }
  local folder=$root/build/npm
  cmp --silent "$root/tests/npm/package.json" "$folder/installed.json" && return
  mkdir -p "$folder"
  cp "$root/tests/npm/package.json" "$folder"
  npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund >&2
  cp "$root/tests/npm/package.json" "$folder/installed.json"
}

# prepare PRESET: builds it with its tests. The lock lets lint and the tests share a build.
prepare() {
  mkdir -p "$root/build"
  (
    flock 9
    cmake -S "$root" --preset "$1" -DBUILD_TESTING=ON >&2 && build "$1"
  ) 9>"$root/build/$1.lock"
}

# Leaves this shell and its children only the processor time that nothing else wants, so that
# they do not upset the timing of live tests.
yield_to_tests() {
  chrt --idle --pid 0 "$BASHPID"
}

# build PRESET [CMAKE ARGUMENTS]
build() {
  (cd "$root" && cmake --build --preset "$@" >&2)
}
