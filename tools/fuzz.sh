#!/usr/bin/env bash
# Fuzzes the targets named, or all, for some seconds each. Run it through ./run fuzz, which builds first.
# shellcheck disable=SC2317 # xargs calls the function
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../build-fuzz"
export seconds=${1:-120} UBSAN_OPTIONS=print_stacktrace=1

fuzz() {
    mkdir -p "fuzz/inputs/$1" "fuzz/found/$1"
    if ./craterline-fuzz -max_total_time="$seconds" -timeout=30 -rss_limit_mb=4096 -artifact_prefix="fuzz/found/$1/" \
        "fuzz/inputs/$1" 2>"fuzz/$1.log"; then
        echo "$1: $(grep ^Done "fuzz/$1.log")"
    else
        echo "$1: FAILED; see $PWD/fuzz/$1.log"
        return 1
    fi
}
export -f fuzz

# shellcheck disable=SC2016 # the inner shell expands $1
if (($# > 1)); then printf '%s\n' "${@:2}"; else ./craterline-fuzz; fi | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$1"' fuzz
