# shellcheck shell=bash
# What every command shares. Commands run in the project's root.

BUILD_DIR=${CLACK_BUILD_DIR:-build}
[[ $BUILD_DIR == /* ]] || BUILD_DIR=$PWD/$BUILD_DIR
JOBS=${CLACK_JOBS:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

# The boards that have peers' baselines, and that a plain ./dev test runs, each in the format that suits it.
# shellcheck disable=SC2034 # the commands use it
HEADLINE_BUILDS=("m4f float" "m0plus fixed" "rv32imac fixed")

say() { printf '==> %s\n' "$*" >&2; }
die() { printf 'dev: %s\n' "$1" >&2 && exit "${2:-1}"; }
refuse() { die "$1" 2; }
have() { command -v "$1" >/dev/null; }

toolchain() { echo "$PWD/cmake/toolchains/$1.cmake"; }
boards() { for file in cmake/toolchains/*.cmake; do basename "$file" .cmake; done | sort -V; }
is_target() { [[ $1 == host || ($1 != */* && -f $(toolchain "$1")) ]]; }
describe() { if [[ $1 == host ]]; then echo "This computer"; else sed -n '1s/^# //p' "$(toolchain "$1")"; fi; }
scenes() { for path in examples/scenes/*.c examples/scenes/*/; do basename "$path" .c; done; }
is_scene() { scenes | grep -xF -- "$1" >/dev/null; }
is_format() { [[ $1 == float || $1 == fixed ]]; }
test_programs() { printf '%s\n' tests/*/test_*.c* | sed -E '/^tests.(bench|harness)/d; s|.*/||; s|\..*||'; }
is_test_program() { test_programs | grep -xF -- "$1" >/dev/null; }

# shellcheck source=tools/lib/packages.sh
. tools/lib/packages.sh
# shellcheck source=tools/lib/build.sh
. tools/lib/build.sh
