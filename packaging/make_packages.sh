#!/usr/bin/env bash
# Makes the .deb and the wheel from a finished build: make_packages.sh BUILD OUT. Run it through ./run package.
set -euo pipefail
source=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build=$(realpath "$1")
mkdir -p "$2"

# The files to pack are a gigabyte, and a package appears only when it is whole.
staging=$(mktemp -d "$(realpath "$2")/.staging-XXXXXX")
trap 'rm -rf "$staging"' EXIT

cpack --config "$build/CPackConfig.cmake" -B "$staging" >&2

# The release preset's flags and an unchanged locale, so that ccache has every object.
CRATERLINE_BAKED_DATA=$build/share/craterline CMAKE_ARGS=-DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
    CMAKE_CXX_COMPILER_LAUNCHER=ccache PYTHONCOERCECLOCALE=0 \
    /usr/bin/python3 -m pip wheel --no-index --no-deps --no-build-isolation --wheel-dir "$staging" "$source" >&2

for package in "$staging"/*.deb "$staging"/*.whl; do
    mv "$package" "$2"
    echo "$2/${package##*/}"
done
