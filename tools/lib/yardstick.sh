# shellcheck shell=bash
# Builds and runs the programs in tests/bench/. Each measure_ function prints its figures, and leaves them
# in files named TARGET.FORMAT.SUBJECT, for the budgets and the docs.

MEASURED=$BUILD_DIR/measured

# What the measure_ functions work on.
builds=("${HEADLINE_BUILDS[@]}")

start_measuring() { rm -rf "$MEASURED" && mkdir -p "$MEASURED"; }

# script NAME ARGUMENT...
script() { python3 -B "tests/bench/$1.py" "${@:2}"; }

# bench_path TARGET FILE
bench_path() { echo "$BUILD_DIR/$1/tests/bench/$2"; }

# bench_build TARGET PROGRAM...
bench_build() {
    # shellcheck disable=SC2046 # one tool a word
    [[ " ${configured:-} " == *" $1 "* ]] || { need python3 $(tools_for "$1") && configure "$1"; } || exit
    configured+=" $1"
    build "$@" || exit
}

# bench_run TARGET PROGRAM ARGUMENT...
bench_run() { "$BUILD_DIR/$1/run" "$(bench_path "$1" "$2")" "${@:3}"; }

unit_of() { if [[ $1 == host ]]; then echo "nanoseconds of CPU time"; else echo "emulated instructions"; fi; }

# record SUBJECT PROGRAM ARGUMENT...: runs a program on every build at once. The time limit only ends a hang.
record() {
    local each target format
    for each in "${builds[@]}"; do bench_build "${each% *}" "$2.${each#* }"; done
    # shellcheck disable=SC2016 # the inner shell expands it
    for each in "${builds[@]}"; do
        read -r target format <<<"$each"
        printf '%s\0' "$MEASURED/$target.$format.$1" "$BUILD_DIR/$target/run" "$(bench_path "$target" "$2.$format")" "${@:3}"
    done | xargs -0 -n $(($# + 1)) -P "$JOBS" sh -c 'timeout --foreground 1200 "$@" >"$0"'
}

# run_table TABLE
run_table() {
    local each status=0
    record "$1" yardstick "$1" || status=$?
    for each in "${builds[@]}"; do
        say "$each $1, in $(unit_of "${each% *}")"
        script score "${each% *}" <"$MEASURED/${each/ /.}.$1" || status=$?
    done
    return "$status"
}

# inspect SCENE...: the stages and the painted stack come from one run.
inspect() {
    [[ ! -f $MEASURED/${builds[0]/ /.}.stages ]] || return 0
    record stages inspect "$@"
}

# measure_stack SCENE...
measure_stack() {
    local each target format tools reports status=0
    inspect "$@" || return
    for each in "${builds[@]}"; do
        read -r target format <<<"$each"
        bench_build "$target" "call_graph.$format"
        tools=$(cmake_value "$target" CMAKE_OBJDUMP) reports=(src/*/*.c)
        reports=("${reports[@]/#/$BUILD_DIR/$target/CMakeFiles/clack_$format.dir/}")
        say "$each: stack at -O2, in bytes"
        script stack "${tools%objdump}" "$(bench_path "$target" "call_graph.$format")" "${reports[@]/%/.ci}" \
            <"$MEASURED/$target.$format.stages" | tee "$MEASURED/$target.$format.stack" || status=$?
    done
    return "$status"
}

# flash_of TARGET IMAGE...
flash_of() {
    local images=("${@:2}")
    bench_build "$1" "${images[@]/#/flash_}"
    say "$1 fixed: flash at -Os, in bytes"
    script flash "$(bench_path "$1" .)" "${images[@]}" | tee "$MEASURED/$1.fixed.flash"
}

measure_flash() { flash_of m0plus hello kernel && flash_of m3 walker; }

# show SUBJECT TITLE: prints what `record` left.
show() {
    local each
    for each in "${builds[@]}"; do
        say "$each: $2, in $(unit_of "${each% *}")"
        cat "$MEASURED/${each/ /.}.$1"
    done
}

measure_stages() { inspect "$@" && show stages "each stage of the mean step"; }
measure_growth() { record growth growth sizes && show growth "a step among 100 and 1,000 bodies"; }
measure_cap() { record cap growth cap && show cap "the worst step of a collapsing wall"; }

# The least mean of five runs of `crowd`.
best_crowd() { for _ in 1 2 3 4 5; do bench_run host "$1" crowd | sed 1d | cut -d, -f3; done | sort -n | sed -n 1p; }

measure_timed() {
    need cmake cc c++ /usr/include/box2d/box2d.h=libbox2d-dev
    configure host -DCLACK_BOX2D=ON && bench_build host yardstick.float yardstick.box2d growth.float || return
    local own peer
    own=$(best_crowd yardstick.float) peer=$(best_crowd yardstick.box2d)
    say "host float, in $(unit_of host)"
    echo "crowd clack=$own box2d=$peer thousandths=$((1000 * own / peer))"
    bench_run host growth.float large
}

# with_peers TARGET: adds Box2D and Chipmunk2D, from Debian's sources, to a Cortex-M board's build.
with_peers() {
    local peer
    [[ $(tools_for "$1") == *cortex-m* ]] || refuse "the peers are built for the Cortex-M boards only"
    need cmake cortex-m '/usr/include/newlib/c++/*/new=libstdc++-arm-none-eabi-dev'
    for peer in box2d chipmunk; do
        [[ -d $BUILD_DIR/peers/$peer ]] || tools/fetch-source "$peer" "$BUILD_DIR/peers/$peer" || exit
    done
    configure "$1" "-DCLACK_PEER_SOURCE=$BUILD_DIR/peers" || exit
}

# measure_peers SCENE...: rows for baselines.csv. A peer may fail a scene.
measure_peers() {
    local target peer scene
    for target in $(printf '%s\n' "${builds[@]% *}" | uniq); do
        with_peers "$target" && bench_build "$target" yardstick.box2d yardstick.chipmunk
        for peer in box2d chipmunk; do
            for scene; do bench_run "$target" "yardstick.$peer" "$scene" | sed "1d; s/^/$target,/" || true; done
        done
    done
}

# rp2040_run flash|hot ENGINE SCENE...
rp2040_run() {
    local modules=$BUILD_DIR/rp2040js
    if [[ ! -d $modules/node_modules/rp2040js ]]; then
        need node=nodejs npm
        quietly npm install --ignore-scripts --no-save --prefix "$modules" rp2040js@1.4.3 || return
    fi
    NODE_PATH=$modules/node_modules node ports/rp2040/run.js "$1" "$(bench_path m0plus "rp2040/rp2040.$2")" "${@:3}"
}

# Turns the yardstick's rows into figures. It fails if a scene did.
as_figures() { awk -F, -v place="$1" 'NR > 1 { print $2, place, "mean=" $3, "worst=" $4; failed += $9 != "pass" } END { exit failed }'; }

# measure_rp2040 SCENE...
measure_rp2040() {
    bench_build m0plus rp2040.clack
    say "RP2040 fixed, at -O3: cycles in rp2040js with a model of the flash cache, and bytes of CLACK_HOT"
    {
        arm-none-eabi-size -A "$(bench_path m0plus rp2040/rp2040.clack)" | awk '$1 == "clack_hot" { print "hot bytes=" $2 }'
        rp2040_run flash clack "$@" | as_figures "from flash" && rp2040_run hot clack "$@" | as_figures "with hot"
    } | tee "$MEASURED/rp2040.fixed.cycles"
}

# measure_rp2040_peers SCENE...
measure_rp2040_peers() {
    local peer scene
    with_peers m0plus && bench_build m0plus rp2040.box2d rp2040.chipmunk
    for peer in box2d chipmunk; do
        for scene; do rp2040_run flash "$peer" "$scene" | sed '1d; s/^/rp2040,/' || true; done
    done
}
