# shellcheck shell=bash
# The steps that use Throng as its users do: installed or fetched, from outside the checkout.
# Sourced by .ci/run. Those that fetch from git see only what is committed.

top=$PWD
station=$top/examples/station.yaml
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 || {
        cat "$scratch/log"
        return 1
    }
}

# make_project SOURCE BUILD [CMAKE_OPTION...]
make_project() {
    quietly cmake -S "$1" -B "$2" "${@:3}"
    quietly cmake --build "$2"
}

# Installs Throng in $prefix, once, and moves it there from elsewhere to show that it can be moved.
install_throng() {
    prefix=$scratch/prefix
    [[ ! -d $prefix ]] || return 0
    make_project . build -DTHRONG_CSHARP=ON -DPython_EXECUTABLE=/usr/bin/python3
    quietly cmake --install build --prefix "$scratch/first"
    mv "$scratch/first" "$prefix"
    hosts=$prefix/share/throng/examples/hosts
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    # shellcheck disable=SC2046 # The flags are words.
    gcc "$hosts/station.c" -o "$scratch/station" -Wl,-rpath,"$prefix/lib" \
        $(pkg-config --cflags --libs throng_formats)
    "$scratch/station" "$station" >"$scratch/story"
    grep -q ' BoardTrain3$' "$scratch/story"
}

# Every station host must print just what the one in C does.
tells_the_story() {
    (cd "$scratch" && "$@" "$station") | diff "$scratch/story" -
    echo "ran the station: ${*##*/}"
}

run_hosts() {
    tells_the_story "$1/station"
    tells_the_story "$1/station_cpp"
    # Seven of the ten shoppers start nearer to the western till.
    "$1/own_movement" | diff <(printf 'West served 7\nEast served 3\n') -
}

# Asks a host that has attached the viewer for a frame, as its page would.
shows_its_world() {
    /usr/bin/python3 -B tests/embed/ask_viewer.py "$1" "$station"
}

check_exports() {
    local declared defined library
    declared=$(cat "$prefix"/include/throng/*.h | tr -d '\n' |
        grep -oP 'THRONG_API [^#(;]*\b\Kthrong_\w+(?=\()' | sort)
    for library in a so; do
        defined=$(nm --defined-only --extern-only "$prefix"/lib/libthrong*."$library" |
            awk 'NF == 3 { print $3 }' | sort)
        diff <(echo "$declared") <(echo "$defined")
    done
    readelf -d "$prefix/lib/libthrong.so" | grep -F 'soname: [libthrong.so.' >/dev/null
    if ldd "$prefix"/lib/libthrong*.so | grep jemalloc; then return 1; fi
}

check_headers() {
    local header strict=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I"$prefix/include")
    for header in "$prefix"/include/throng/*.h; do
        gcc -std=c99 "${strict[@]}" -include "$header" -xc - <<<'int used;'
        g++ -std=c++11 "${strict[@]}" -include "$header" -xc++ /dev/null
    done
}

step_install() {
    install_throng
    check_exports
    check_headers
    make_project "$hosts" "$scratch/found" -DCMAKE_PREFIX_PATH="$prefix"
    run_hosts "$scratch/found"
    # shellcheck disable=SC2046 # The flags are words.
    gcc -static "$hosts/own_movement.c" -o "$scratch/static" \
        $(pkg-config --static --cflags --libs throng) 2>/dev/null
    "$scratch/static" >/dev/null
    # shellcheck disable=SC2046
    gcc "$hosts/watched.c" -o "$scratch/watched" -Wl,-rpath,"$prefix/lib" \
        $(pkg-config --cflags --libs throng_viewer)
    shows_its_world "$scratch/watched"
    shows_its_world "$scratch/found/watched"
}

step_fetch() {
    install_throng
    make_project "$hosts" "$scratch/fetched" -DTHRONG_GIT="file://$top" \
        -DTHRONG_TAG="$(git rev-parse HEAD)" -DCMAKE_BUILD_TYPE=Debug
    run_hosts "$scratch/fetched"
}

step_deb() {
    install_throng
    quietly cpack --config build/CPackConfig.cmake -B "$scratch/deb"
    quietly as_root dpkg --simulate --install "$scratch"/deb/throng_*.deb
    dpkg --field "$scratch"/deb/throng_*.deb Depends | grep -q libyaml
    local usr=$scratch/unpacked/usr
    dpkg --extract "$scratch"/deb/throng_*.deb "$scratch/unpacked"
    "$usr/bin/throng" run "$usr/share/throng/examples/station.yaml" --seconds 60 --json \
        --report "$scratch/report.html" | grep -F '"digest"' >/dev/null
    grep -qF 'Agents by action' "$scratch/report.html"
    groff -man -ww -Tascii "$usr/share/man/man1/throng.1" 2>&1 >"$scratch/page" | diff /dev/null -
    grep -qe --agents "$scratch/page"

    dpkg --field "$scratch"/deb/throng_*.deb Depends | { ! grep gdal; }
    dpkg --field "$scratch"/deb/throng-import_*.deb Depends | grep -q libgdal
    dpkg --extract "$scratch"/deb/throng-import_*.deb "$scratch/unpacked"
    "$usr/bin/throng-import" "$usr/share/throng/examples/hall/hall.dxf" >"$scratch/hall.wkt" 2>/dev/null
    quietly "$usr/bin/throng" check "$scratch/hall.wkt"
    groff -man -ww -Tascii "$usr/share/man/man1/throng-import.1" 2>&1 >/dev/null | diff /dev/null -
}

# Configures with GDAL hidden from pkg-config. No rule may then mention it, so nothing need be built.
step_without_gdal() {
    local folder folders
    mkdir "$scratch/pkgconfig"
    IFS=: read -ra folders < <(pkg-config --variable pc_path pkg-config)
    for folder in "${folders[@]}"; do
        [[ ! -d $folder ]] || find "$folder" -name '*.pc' ! -name gdal.pc \
            -exec cp --no-clobber --target-directory "$scratch/pkgconfig" {} +
    done
    PKG_CONFIG_LIBDIR=$scratch/pkgconfig cmake -S . -B "$scratch/bare" -G 'Unix Makefiles' \
        -DTHRONG_TESTS=ON >"$scratch/configured"
    grep -q 'throng-import is not built' "$scratch/configured"
    [[ -d $scratch/bare/tools/CMakeFiles/throng_command.dir ]]
    if grep -rlE --include=link.txt --include=flags.make --include=cmake_install.cmake \
        'gdal|throng.import' "$scratch/bare" ||
        git grep -lE '^#include <(gdal|ogr_|cpl_)' -- ':!tools/import' ':!tests/import'; then
        echo "These need GDAL."
        return 1
    fi
}

check_python_source() {
    local sources
    mapfile -t sources < <(git grep -lE '^#!.*python' -- ':!tests'; git ls-files '*.py' ':!tests' \
        ':!tools/python')
    "$1/ruff" format --no-cache --check --quiet
    "$1/ruff" check --no-cache --quiet
    "$1/mypy" --cache-dir "$scratch/mypy" --strict --scripts-are-modules "${sources[@]}"
    # As installed, with the modules that are generated.
    (cd "$scratch" && "$1/mypy" --cache-dir mypy --strict --package throng)
}

step_python() {
    install_throng
    /usr/bin/python3 -m venv "$scratch/venv"
    local bin=$scratch/venv/bin url
    url="git+file://$top@$(git rev-parse HEAD)#egg=throng"
    local -x PIP_CACHE_DIR=$scratch/pip # So the wheel is built once.
    quietly "$bin/pip" install "$url"
    tells_the_story "$bin/python" "$hosts/station.py"

    quietly "$bin/pip" wheel --no-deps --wheel-dir "$scratch/wheel" "$url"
    quietly "$bin/pip" uninstall --yes throng
    quietly "$bin/pip" install "$scratch"/wheel/throng-*.whl -r .ci/requirements.txt
    tells_the_story "$bin/python" "$hosts/station.py"
    "$bin/python" -B -m pytest -q -p no:cacheprovider tests/python
    check_python_source "$bin"
}

step_pedpy() {
    install_throng
    /usr/bin/python3 -m venv "$scratch/pedpy"
    quietly "$scratch/pedpy/bin/pip" install pedpy==1.5.1
    "$scratch/pedpy/bin/python" tests/command/check-pedpy "$prefix/bin/throng"
    "$scratch/pedpy/bin/python" tests/command/check-measures "$prefix/bin/throng"
}

step_csharp() {
    install_throng
    git ls-files -z '*.cs' | quietly xargs -0 uncrustify -q -c tools/csharp/uncrustify.cfg --check
    local source library=$scratch/Throng.dll
    mcs -unsafe -warnaserror -target:library -out:"$library" "$prefix"/share/throng/csharp/Throng/*.cs
    for source in "$hosts/Station.cs" tests/csharp/Tests.cs bench/bindings/CallTimes.cs; do
        mcs -unsafe -warnaserror -r:"$library" -out:"$scratch/$(basename "$source" .cs).exe" "$source"
    done
    cp "$prefix"/lib/libthrong{,_formats,_viewer}.so "$scratch" # Without their links, as in a game.
    tells_the_story mono "$scratch/Station.exe"
    mono "$scratch/Tests.exe" build/csharp/layout.txt
}

# Installs the core library for a target in $scratch/TARGET, and links a host to each form of it.
cross_build() {
    local root=$scratch/$1 host=("$1-gcc" -O2 tests/embed/station_in_code.c)
    make_project . "$root/build" --toolchain "$top/tools/cmake/$1.cmake" -DTHRONG_FORMATS=OFF \
        -DTHRONG_COMMAND=OFF -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DCMAKE_INSTALL_PREFIX="$root"
    quietly cmake --install "$root/build"
    local flags=(env PKG_CONFIG_PATH="$root/lib/pkgconfig" pkg-config --cflags --libs throng)
    # shellcheck disable=SC2046 # The flags are words.
    "${host[@]}" $("${flags[@]}") -o "$root/shared_host"
    # shellcheck disable=SC2046
    quietly "${host[@]}" -static $("${flags[@]}" --static) -o "$root/static_host"
}

# Unpacks Debian's Arm builds of some packages in a folder, and leaves this system's lists alone.
# unpack_for_arm FOLDER PACKAGE...
unpack_for_arm() {
    local deb apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o Dir::State::lists="$1/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$1")
    mkdir -p "$1/lists/partial"
    quietly "${apt[@]}" update
    (cd "$1" && quietly "${apt[@]}" download "${@:2}")
    for deb in "$1"/*.deb; do
        dpkg --extract "$deb" "$1"
    done
}

# Runs the tests of fixed digests, and of the kernels, as Arm programs.
test_on_arm() {
    local root=$scratch/arm-packages build=$1
    local libraries=$root/usr/lib/aarch64-linux-gnu
    unpack_for_arm "$root" libyaml-{dev,0-2} libexpat1-dev libutf8proc{-dev,2} libcmocka{-dev,0}
    rm "$libraries/libexpat.so" # An absolute link, which leads nowhere. The archive will do.
    PKG_CONFIG_LIBDIR=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$root quietly cmake "$build" \
        -DTHRONG_FORMATS=ON -DTHRONG_TESTS=ON -DCMAKE_PREFIX_PATH="$root/usr" \
        -DCMAKE_EXE_LINKER_FLAGS="-L$libraries" \
        -DCMAKE_C_FLAGS="-idirafter $root/usr/include -idirafter $root/usr/include/aarch64-linux-gnu"
    quietly cmake --build "$build" --target test_world_golden_digests test_simd_kernels
    QEMU_SET_ENV=LD_LIBRARY_PATH=$libraries \
        ctest --test-dir "$build" --output-on-failure --no-tests=error -R 'golden_digests|simd/'
}

step_arm() {
    install_throng
    cross_build aarch64-linux-gnu
    local agents digest root=$scratch/aarch64-linux-gnu
    # The first is the golden run, and the second is large enough for threads.
    for agents in 600 40000; do
        digest=$("$prefix/bin/throng" run "$station" --agents $agents --ticks 1200 --json |
            grep -oP '"digest": *"\K\w+')
        qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$root/lib" "$root/shared_host" \
            $agents | diff <(printf '%s neon\n%s scalar\n' "$digest" "$digest") -
        echo "$agents agents give $digest on Arm too"
    done
    test_on_arm "$root/build"
}

step_windows() {
    cross_build x86_64-w64-mingw32
    x86_64-w64-mingw32-objdump -p "$scratch/x86_64-w64-mingw32/bin/throng.dll" >"$scratch/dll"
    grep -qw throng_tick "$scratch/dll"
    if grep 'DLL Name' "$scratch/dll" | grep -viE 'kernel32|msvcrt'; then return 1; fi
}
