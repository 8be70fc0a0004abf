# shellcheck shell=bash
# Sourced by the scripts that build Throng. It moves to the top of the repository.

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." || exit

command_packages=(gcc libc6-dev make cmake pkg-config libyaml-dev libpopt-dev libjansson-dev
    libjemalloc-dev libexpat1-dev libutf8proc-dev libcivetweb-dev libsqlite3-dev libgeos-dev
    libmbedtls-dev)
# shellcheck disable=SC2034 # The sourcing scripts read it.
test_packages=("${command_packages[@]}" libcmocka-dev locales libgdal-dev)

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Abbrev}' "$1" 2>/dev/null) == ?i* ]]
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the given packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt-get here. The build needs what Debian calls: $*"
        return
    fi
    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing missing packages: ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}"
}

# build PRESET TARGET [CMAKE_OPTION...]
build() {
    local preset=$1 target=$2
    shift 2
    echo "Building $target ($preset)"
    cmake --preset "$preset" --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF \
        -DCMAKE_TARGET_MESSAGES=OFF "$@" >/dev/null
    cmake --build --preset "$preset" --target "$target" --parallel "$(nproc)"
}

# run_tests PRESET [CTEST_OPTION...]
run_tests() {
    ctest --parallel "$(nproc)" --preset "$@"
}
