#!/usr/bin/env bash
# Runs a command with Emscripten, Node and the page's tools on the PATH, installing what is missing. Exits with 3 where
# it cannot.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

has_emscripten() {
    local version
    command -v emcc >/dev/null && command -v npm >/dev/null && version=$(emcc -dumpversion 2>/dev/null) &&
        ((${version%%.*} >= 4))
}

own_tools=$root/build-web/emscripten
if ! has_emscripten; then
    if [[ ! -f $own_tools/whole ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "The web build needs emcc 4 and npm on the PATH: install the Emscripten SDK, or micromamba." >&2
            exit 3
        fi
        echo "Installing Emscripten into build-web/emscripten" >&2
        rm -rf "$own_tools"
        micromamba create --quiet --yes --prefix "$own_tools" --override-channels --channel conda-forge \
            emscripten=4.0.9 >&2 </dev/null
        touch "$own_tools/whole"
    fi
    PATH=$own_tools/bin:$PATH
fi

if [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]]; then
    npm ci --prefix "$root" --ignore-scripts --no-audit --no-fund --loglevel error >&2 </dev/null
fi
PATH=$root/node_modules/.bin:$PATH
exec "$@"
