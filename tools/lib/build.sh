# shellcheck shell=bash
# Configures and builds with CMake, in one folder a target.

CMOCKA_SOURCE=${CLACK_CMOCKA_SOURCE:-$BUILD_DIR/cmocka}

# Runs a command, and shows its output, less the lines of progress, only if it fails or warns.
quietly() {
    local output status=0
    output=$("$@" 2>&1) || status=$?
    if ((status != 0)) || [[ $output == *[Ww]arning* ]]; then grep -v '^\[[ 0-9/%]*\] ' <<<"$output" >&2 || true; fi
    return "$status"
}

# configure TARGET
configure() {
    # -g1 gives line numbers for faults and profiles, at little cost in build time.
    local options=(-DCLACK_TESTS=AUTO "-DCLACK_WERROR=${CLACK_WERROR:-OFF}" "-DCMAKE_C_FLAGS_RELWITHDEBINFO=-O2 -g1")
    [[ $1 == host ]] || options+=("-DCMAKE_TOOLCHAIN_FILE=$(toolchain "$1")" "-DCLACK_CMOCKA_SOURCE=$CMOCKA_SOURCE")
    if [[ ! -f $BUILD_DIR/$1/CMakeCache.txt ]] && have ninja; then options+=(-G Ninja); fi
    quietly cmake -S . -B "$BUILD_DIR/$1" --no-warn-unused-cli "${options[@]}" "${@:2}"
}

# build TARGET PROGRAM...
build() { quietly cmake --build "$BUILD_DIR/$1" --parallel "$JOBS" --target "${@:2}"; }

# cmake_value TARGET VARIABLE
cmake_value() { sed -n "s/^$2:[A-Z]*=//p" "$BUILD_DIR/$1/CMakeCache.txt"; }

# make_in FOLDER PORT [ARGUMENT...]: runs a port's Makefile in a folder of the build.
make_in() { mkdir -p "$BUILD_DIR/$1" && quietly make -s -C "$BUILD_DIR/$1" -f "$PWD/$2/Makefile" -j "$JOBS" "${@:3}"; }

# build_sandbox FORMAT...
build_sandbox() {
    need cmake cc python3 SDL2/SDL.h=libsdl2-dev
    configure host -DCLACK_SANDBOX=ON && build host "${@/#/sandbox.}"
}

LUA_SOURCE=$BUILD_DIR/lua-source

# Lua's header fixes the size of its numbers, so only its source can give 32 bits.
need_lua_source() {
    [[ -d $LUA_SOURCE ]] || fetch_source lua5.4 "$LUA_SOURCE"
    if grep -q '^#define LUA_32BITS.0' "$LUA_SOURCE/src/luaconf.h"; then
        sed -i 's/^\(#define LUA_32BITS.\)0/\11/' "$LUA_SOURCE/src/luaconf.h"
    fi
}

# fetch_source PACKAGE FOLDER
fetch_source() {
    say "Fetching the source of $1"
    if can_install && [[ -z $(apt-get indextargets) ]]; then
        say "Updating apt's package lists, which are empty"
        update_package_lists
    fi
    tools/fetch-source "$@" || exit
}
