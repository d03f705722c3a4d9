# shellcheck shell=bash
# Finds out which tools are missing, and installs or names them.

# compiles HEADER COMPILER...
compiles() {
    local header=$1
    shift
    printf '#include <%s>\n' "$header" | "$@" -E -x c - >/dev/null 2>&1
}

# cmocka may also be where only CMake looks, as with Homebrew.
have_cmocka() { compiles cmocka.h "${CC:-cc}" || pkg-config --exists cmocka 2>/dev/null; }

# Prints the Debian packages that provide a tool, unless it is there already.
packages_for() {
    case $1 in
    cc) compiles stdio.h "${CC:-cc}" || echo gcc libc6-dev ;;
    c++) have "${CXX:-g++}" || echo g++ ;; # clang also provides c++, but not the sanitizers that cc links
    gcc) compiles stdio.h gcc || echo gcc libc6-dev ;;
    cmake)
        have cmake || echo cmake
        have ninja || have make || echo ninja-build
        ;;
    cmocka) have_cmocka || echo libcmocka-dev ;;
    cortex-m)
        have arm-none-eabi-gcc || echo gcc-arm-none-eabi
        compiles picolibc.h arm-none-eabi-gcc --specs=picolibc.specs || echo picolibc-arm-none-eabi
        have qemu-system-arm || echo qemu-system-arm
        ;;
    riscv)
        have riscv64-unknown-elf-gcc || echo gcc-riscv64-unknown-elf
        compiles picolibc.h riscv64-unknown-elf-gcc --specs=picolibc.specs || echo picolibc-riscv64-unknown-elf
        have qemu-system-riscv32 || riscv_emulator_package
        ;;
    aarch64 | powerpc | mipsel | m68k)
        compiles stdio.h "$1-linux-gnu-gcc" || echo "gcc-$1-linux-gnu" "libc6-dev-${1/aarch64/arm64}-cross"
        have "qemu-${1/powerpc/ppc}" || echo qemu-user
        ;;
    wasm32)
        have wasm-ld || echo lld
        have node || echo nodejs
        ;;
    *.h=*) compiles "${1%=*}" "${CC:-cc}" || echo "${1#*=}" ;;
    /*=*) compgen -G "${1%=*}" >/dev/null || echo "${1#*=}" ;;
    *=*) have "${1%=*}" || echo "${1#*=}" ;;
    *) have "$1" || echo "$1" ;;
    esac
}

# Later releases moved it out of qemu-system-misc.
riscv_emulator_package() {
    if [[ $(apt-cache show qemu-system-riscv 2>/dev/null) ]]; then echo qemu-system-riscv; else echo qemu-system-misc; fi
}

missing_packages() { for tool; do packages_for "$tool"; done | tr ' ' '\n' | sort -u | xargs; }

is_debian_or_ubuntu() { have apt-get && grep -Eqs '^ID(_LIKE)?=.*(debian|ubuntu)' /etc/os-release; }

can_install() { [[ -z ${CLACK_NO_INSTALL:-} ]] && is_debian_or_ubuntu && { ((EUID == 0)) || have sudo; }; }

apt_as_root() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120 "$@")
    ((EUID == 0)) || command=(sudo "${command[@]}")
    "${command[@]}" >&2
}

# One unreachable third-party archive must not stop an install from the others.
update_package_lists() { apt_as_root update || say "Some package lists could not be updated."; }

install_missing() {
    local missing packages
    missing=$(missing_packages "$@")
    [[ $missing ]] || return 0
    can_install || die "please install these, given by their names in Debian: $missing"
    say "Installing with apt-get$( ((EUID == 0)) || echo ' and sudo'): $missing"
    update_package_lists
    read -ra packages <<<"$(missing_packages "$@")" # names may differ with the new lists
    apt_as_root install -y --no-install-recommends "${packages[@]}" || die "could not install $missing"
    hash -r
    missing=$(missing_packages "$@")
    [[ -z $missing ]] || die "still not usable after installing: $missing"
}

# need TOOL...: returns once they are all there. A TOOL is a case of packages_for; a program whose
# package has the same name; or PROGRAM=PACKAGE, HEADER.h=PACKAGE or /PATH/GLOB=PACKAGE.
need() {
    mkdir -p "$BUILD_DIR"
    {
        # Of two commands that run at once, one must not find the other's packages half installed.
        if have flock; then flock 9; fi
        install_missing "$@" 9>&-
    } 9>"$BUILD_DIR/packages.lock"
}

# The tools that building and running for these targets takes.
tools_for() {
    local target
    echo cmake
    for target; do
        if [[ $target == host ]]; then
            echo cc
        else
            sed -n 's/^clack_bare_metal(\([^ ]*\) .*/\1/p' "$(toolchain "$target")"
        fi
    done
}
