# shellcheck shell=bash
# Shared by the scripts beside it: installs what is missing, and configures the build.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
PATH="$PWD/.venv/bin:$PATH"
jobs=${TLAUNCH_JOBS:-$(nproc)}
preset=dev
all=true # Otherwise, only what the product's own suite needs is installed and built.

step() { printf '\n== %s\n' "$*"; }
warn() { printf 'warning: %s\n' "$*" >&2; }
die() { printf 'error: %s\n' "$*" >&2; exit 1; }
usage() { sed -n '2,/^[^#]/s/^# \?//p' "$script"; }

has_command() { command -v "$1" >/dev/null; }
has_header() { [[ -e /usr/include/$1 || -e /usr/local/include/$1 || -e ${ROCM_PATH:-/opt/rocm}/include/$1 ]]; }

has_python() {
  python3 - 2>/dev/null <<'PYTHON'
import ensurepip, os, sys, sysconfig
sys.exit(not os.path.exists(sysconfig.get_path("include") + "/Python.h"))
PYTHON
}

# One line for each missing thing: the packages that provide it, best first.
missing_packages() {
  has_command c++ || echo g++
  has_command git || echo git
  has_command cmake || echo cmake
  has_command ninja || echo ninja-build
  has_command ccache || echo ccache
  has_command clang-19 || echo clang-19
  # The API check and clang-tidy cannot parse the omp.h of g++.
  compgen -G '/usr/lib/llvm-19/lib/clang/*/include/omp.h' >/dev/null || echo libomp-19-dev
  has_command ld.lld-19 || echo lld-19
  has_python || printf '%s\n' python3-venv python3-dev
  has_header catch2 || echo catch2
  # Boost has had PFR since 1.75, and the default of Debian 12 is 1.74.
  has_header boost/pfr.hpp || echo libboost1.83-dev libboost1.81-dev libboost-dev
  has_header nlohmann/json.hpp || echo nlohmann-json3-dev
  has_header oneapi/tbb.h || echo libtbb-dev
  has_header dlpack/dlpack.h || echo libdlpack-dev
  $all || return 0
  compgen -G '/usr/lib/llvm-19/lib/clang/19/lib/*/libclang_rt.fuzzer*' >/dev/null || echo libclang-rt-19-dev
  has_command clang-format-19 || echo clang-format-19
  has_command clang-tidy-19 || echo clang-tidy-19
  has_command aarch64-linux-gnu-g++ || echo g++-aarch64-linux-gnu
  has_command qemu-aarch64 || echo qemu-user
  has_header hip/hip_runtime_api.h || echo libamdhip64-dev
  has_command clang++-14 || echo clang-14
  [[ -e /usr/lib/llvm-19/include/c++/v1/__config ]] || printf '%s\n' libc++-19-dev libc++abi-19-dev
  has_command x86_64-w64-mingw32-g++-posix || echo g++-mingw-w64-x86-64-posix
  [[ $(uname -m) != x86_64 ]] || has_command wine || printf '%s\n' wine wine64
  has_command pkg-config || echo pkg-config
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

first_available() {
  local package
  for package; do
    if [[ $(LC_ALL=C apt-cache policy "$package") =~ Candidate:\ [0-9] ]]; then
      echo "$package"
      return
    fi
  done
  warn "this system has no package $1; what needs it will be skipped"
}

install_packages() {
  local missing choices packages=()
  missing=$(missing_packages)
  [[ -n $missing ]] || return 0
  if ! has_command apt-get; then
    warn "apt-get is not here to install these, so what needs them will be skipped:"$'\n'"$missing"
    return
  fi
  step "Installing system packages"
  as_root apt-get update -qq || warn "some package lists could not be updated"
  while read -ra choices; do
    mapfile -t -O "${#packages[@]}" packages < <(first_available "${choices[@]}")
  done <<<"$missing"
  ((${#packages[@]} > 0)) || return 0
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
}

install_python_packages() {
  if ! cmp -s scripts/requirements.txt .venv/requirements.txt; then
    step "Installing Python packages into .venv"
    [[ -x .venv/bin/pip ]] || python3 -m venv .venv
    .venv/bin/python -m pip install --quiet --disable-pip-version-check -r scripts/requirements.txt
    cp scripts/requirements.txt .venv/requirements.txt
  fi
  # A CMake that cannot read the presets is older than 3.25.
  if ! cmake --list-presets >/dev/null 2>&1; then
    .venv/bin/python -m pip install --quiet --disable-pip-version-check 'cmake>=3.25'
  fi
  hash -r
}

# The oldest and the newest that the Python package supports. Only the tests need them.
install_other_tritons() {
  local version
  for version in 3.4.0 3.9.0; do
    [[ -d .cache/triton/$version/triton-$version.dist-info ]] && continue
    step "Installing Triton $version into .cache/triton"
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile --upgrade \
      --target ".cache/triton/$version" "triton==$version"
  done
}

# It is a whole Triton, under the same name, so it gets a folder of its own.
install_triton_ascend() {
  [[ -d .cache/triton-ascend/triton_ascend-3.2.0.dist-info ]] && return
  step "Installing triton-ascend into .cache/triton-ascend"
  .venv/bin/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile --upgrade \
    --only-binary :all: --target .cache/triton-ascend triton-ascend==3.2.0 ||
    warn "triton-ascend has no wheel for this Python, so its test will be skipped"
}

# They bring PyTorch, of which the other tests have a stand-in, so they get an environment of their own.
install_public_libraries() {
  local listed=tests/libraries/requirements.txt
  cmp -s $listed .cache/libraries/requirements.txt && return
  step "Installing PyTorch and public kernel libraries into .cache/libraries"
  .venv/bin/python -m venv .cache/libraries
  .cache/libraries/bin/python -m pip install --quiet --disable-pip-version-check --no-compile -r $listed
  cp $listed .cache/libraries/requirements.txt
}

install_current_gcc() {
  compgen -G '.cache/gcc/bin/*-g++' >/dev/null && return
  if ! has_command micromamba; then
    warn "micromamba is not here to install a current g++, so its test will be skipped"
    return
  fi
  step "Installing a current g++ into .cache/gcc"
  local platform=linux-64
  [[ $(uname -m) == aarch64 ]] && platform=linux-aarch64
  micromamba create --yes --quiet --prefix "$PWD/.cache/gcc" --channel conda-forge "gxx_impl_$platform=16" ||
    warn "a current g++ could not be installed, so its test will be skipped"
}

# AMD's own runtime, which the tests run on a stand-in for its kernel driver. It is built only for x86-64.
install_rocm() {
  local release
  for release in 6.3.3 6.1.0 6.0.2; do
    [[ -e .cache/rocm/$release/lib/libamdhip64.so.6 ]] && continue
    if ! has_command micromamba || [[ $(uname -m) != x86_64 ]]; then
      warn "AMD's runtime needs micromamba and x86-64, so the tests on it will be skipped"
      return
    fi
    step "Installing ROCm $release into .cache/rocm"
    micromamba create --yes --quiet --prefix "$PWD/.cache/rocm/$release" --channel conda-forge \
      "hip-runtime-amd=$release" || warn "ROCm $release could not be installed, so the tests on it will be skipped"
  done
}

# The oldest and the newest CPython that the extension supports.
install_other_pythons() {
  local version
  for version in 3.10 3.15; do
    [[ -x .cache/python/$version/bin/python ]] && continue
    if ! has_command micromamba; then
      warn "micromamba is not here to install other CPythons, so their tests will be skipped"
      return
    fi
    step "Installing CPython $version into .cache/python"
    micromamba create --yes --quiet --prefix "$PWD/.cache/python/$version" --channel conda-forge "python=$version" ||
      warn "CPython $version could not be installed, so its test will be skipped"
  done
}

install_missing() {
  install_packages
  install_python_packages
}

# Sets $build.
configure() {
  build=${TLAUNCH_BUILD_DIR:-build/$preset}
  step "Configuring $build"
  cmake --preset "$preset" -B "$build" -DTLAUNCH_TEST_ALL=$all --log-level=WARNING
}
