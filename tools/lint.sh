#!/usr/bin/env bash
# Lints the files named, or all of them. Run it through ./run lint, which builds first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Skips a file whose object is older than its last clean check: the object is rebuilt whenever a header changes.
tidy() {
    local source=$1 stamp=build/tidy/$1.clean object
    object=$(find build -path "*.dir/*" -name "${source##*/}.o" -newer "$stamp" -print -quit 2>/dev/null || true)
    [[ -f $stamp && -z $object && $stamp -nt .clang-tidy ]] && return
    clang-tidy-19 -p build --quiet --extra-arg=-Wno-unknown-warning-option "$source" 2> >(grep -v ' generated\.$' >&2) ||
        return 1
    mkdir -p "${stamp%/*}" && touch "$stamp"
}
export -f tidy

if (($#)); then files=("$@"); else mapfile -t files < <(git ls-files --cached --others --exclude-standard); fi
matching() { printf '%s\n' "${files[@]}" | grep -E "$1" || true; }

status=0
matching '\.[ch]pp$' | xargs -r clang-format-19 --dry-run --Werror || status=1
matching '\.sh$|(^|/)run$' | xargs -r shellcheck || status=1
matching '\.py$' | xargs -r /usr/bin/flake8 || status=1
matching '^(examples|tools|python)/.*\.py$' | xargs -r /usr/bin/mypy --strict --cache-dir build/mypy || status=1
# shellcheck disable=SC2016 # the inner shell expands $1
matching '\.cpp$' | xargs -r -n 1 -P "$(nproc)" bash -c 'tidy "$1"' tidy || status=1
((status)) || echo "lint: clean"
exit "$status"
