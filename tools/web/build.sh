#!/usr/bin/env bash
# Builds the engine as WebAssembly and the page around it, into FOLDER: the web/ of a build's share/craterline.
# Run it through with_tools.sh.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
out=$1
build=$root/build-web
page=$root/apps/web/page
"$root/tools/web/library_sources.sh" "$build/sources"

export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_COMPILERTYPE=clang
[[ -f $build/build.ninja ]] || emcmake cmake -S "$root" --preset web --log-level=WARNING >&2 </dev/null
cmake --build "$build" </dev/null | sed -u '/^ninja: no work to do/d; /Re-checking globbed/d' >&2
if [[ -f $out/page.html && -z $(find "$build/engine.wasm" "$page" "$root/tools/web" -newer "$out/page.html") ]]; then
    exit 0
fi

rm -rf "$out"
mkdir -p "$out/engine"
fonts=/usr/share/fonts/truetype/liberation
zstd -19 --quiet --force "$build/engine.wasm" -o "$out/engine/engine.wasm.zst"
cp "$fonts"/LiberationSans-{Regular,Bold}.ttf "$out/engine/"
{
    cat "$root/LICENSE"
    for package in fonts-liberation libexpected-dev libfast-float-dev libflatbuffers-dev libfmt-dev libfreetype-dev \
        libglm-dev libharfbuzz-dev libhwy-dev libmeshoptimizer-dev libpugixml-dev libsimdjson-dev libspng-dev libstb-dev \
        libtinygltf-dev libtomlplusplus-dev libuchardet-dev libxxhash-dev libzstd-dev nlohmann-json3-dev zlib1g-dev; do
        printf '\n==== %s ====\n\n' "${package%-dev}"
        cat "/usr/share/doc/$package/copyright"
    done
    for licence in Apache-2.0 GPL-2 MPL-1.1; do
        printf '\n==== %s ====\n\n' "$licence"
        cat "/usr/share/common-licenses/$licence"
    done
    printf '\n==== Emscripten, with musl and libc++ ====\n\n'
    cat "$(em-config EMSCRIPTEN_ROOT)"/{LICENSE,system/lib/libc/musl/COPYRIGHT}
} >"$out/engine/licences.txt"

bundle() { esbuild --bundle --minify --target=es2022 --log-level=warning "$@"; }
# The loader's address is never used: the worker is handed the compiled module.
bundle "$page/worker/worker.ts" --alias:craterline-engine="$build/engine.mjs" --define:import.meta.url='"file:///"' \
    --outfile="$out/engine/worker.js"
bundle "$page/main.ts" --outfile="$build/main.js"
# Last, since its being there says that the rest is.
sed -e "/@STYLE@/{r $page/page.css" -e 'd}' -e "/@SCRIPT@/{r $build/main.js" -e 'd}' "$page/page.html" >"$build/page.html"
mv "$build/page.html" "$out/page.html"
