# shellcheck shell=bash
# Finds or installs the tools that the scripts need. They go into the user's cache, and nothing else is changed.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/brittle

# from_conda NAME PACKAGE...: installs packages of conda-forge under $cache/NAME once, and puts them on the path.
from_conda() {
  local prefix=$cache/$1 package verb
  shift
  for package in "$@"; do
    if ! compgen -G "$prefix/conda-meta/${package/=/-}-*.json" > /dev/null; then
      [ -d "$prefix/conda-meta" ] && verb=install || verb=create
      micromamba "$verb" --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2
    fi
  done
  export PATH="$prefix/bin:$PATH"
}

# Puts maturin, zig, uv and pipx on the path.
use_python_tools() {
  local prefix=$cache/python
  [ -d "$prefix" ] || python3 -m venv "$prefix"
  "$prefix/bin/pip" install --quiet --disable-pip-version-check --requirement packaging/requirements.txt >&2
  export PATH="$prefix/bin:$PATH"
}

# use_rust_for TARGET: makes `cargo` one that builds for it.
use_rust_for() {
  local target=$1 version=1.94.0
  # A folder of its own, so that another toolchain does not make the usual builds stale.
  export CARGO_TARGET_DIR=$PWD/target/cross
  if [ -d "$(rustc --print target-libdir --target "$target")" ] || rustup target add "$target" 2> /dev/null; then
    return
  fi
  # Where rustup cannot add the target, conda-forge has a whole toolchain with it.
  if [ "$target" = x86_64-pc-windows-gnu ]; then
    # For this one it has only the standard library's source.
    from_conda "rust-$version" "rust=$version" "rust-src=$version"
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort
  else
    from_conda "rust-$version" "rust=$version" "rust-std-$target=$version"
  fi
}

fail() {
  echo "$0: $*" >&2
  exit 2
}
