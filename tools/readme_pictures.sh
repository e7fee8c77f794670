#!/usr/bin/env bash
# Draws the README's pictures again. Needs ffmpeg, for JPEG.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
mkdir -p "$root/build/pictures" "$root/docs/pictures"
cd "$root/build/pictures"

env -u DISPLAY -u WAYLAND_DISPLAY "$root/run"
python3 "$root/examples/parade.py" | "$root/run" render - -o parade.png --whole-map --zoom 1 --tick 10
for name in battle parade; do
    ffmpeg -loglevel error -y -i "$name.png" -pix_fmt yuvj444p -q:v 3 "$root/docs/pictures/$name.jpg"
done
