#!/usr/bin/env bash
# Draws the manual's pictures again. Needs ffmpeg, for JPEG.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
mkdir -p "$root/build/pictures" "$root/docs/pictures"
cd "$root/build/pictures"

env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR "$root/run"
python3 "$root/examples/parade.py" | "$root/run" render - -o parade.png --whole-map --zoom 1 --tick 10
"$root/run" render "$root/examples/skirmish.jsonl" -o first-person.png --view first --follow 2 --tick 64 --size 1280x720
python3 "$root/examples/own_model.py" mod >beetles.jsonl
"$root/run" render mod/models/beetle.glb -o beetle.png --size 900x480
for name in battle parade first-person beetle; do
    ffmpeg -loglevel error -y -i "$name.png" -pix_fmt yuvj444p -q:v 3 "$root/docs/pictures/$name.jpg"
done
