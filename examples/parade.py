#!/usr/bin/env python3
"""Prints a feed in which every built-in type stands over its name, then walks, attacks, is damaged and dies.

    parade.py | ./run watch -
"""
import json
import signal
import sys
import tomllib
from pathlib import Path

WIDTH = 1280
COLORS = ["#2060e8", "#e82818", "#18c8a0"]
STAGES: list[dict[str, object]] = [
    {"action": "idle"}, {"action": "move"}, {"action": "attack"}, {"action": "build", "progress": 0.6},
    {"action": "idle", "health": 0.3}]


def main() -> None:
    text = (Path(__file__).parent.parent / "data/types/built-in.toml").read_text(encoding="utf-8")
    units: list[dict[str, object]] = []
    labels: list[dict[str, object]] = []
    y = 0
    for owner, group in enumerate(text.split("\n# ")[1:]):
        x = WIDTH
        for name, traits in tomllib.loads("# " + group).items():
            room = max(traits["size"][0] * 5 // 4 + 24, 8 * len(name) + 8)
            if x + room > WIDTH:
                x, y = 16, y + 128
            units.append({"id": len(units), "type": name, "owner": owner, "x": x + room // 2, "y": y - 56,
                          "heading": 135})
            labels.append({"text": name, "at": [x + room // 2, y - 50 + max(traits["size"][1] // 2, 22)]})
            x += room
    rows = ["." * (WIDTH // 32)] * (y // 32 + 1)
    print(json.dumps({"craterline": 1, "map": {"legend": {".": "dirt"}, "rows": rows},
                      "players": [{"color": color} for color in COLORS]}))
    for number, stage in enumerate(STAGES):
        print(json.dumps({"tick": 100 * number, "units": [unit | stage for unit in units], "shapes": labels}))
    print(json.dumps({"tick": 100 * len(STAGES), "deaths": list(range(len(units)))}))
    print(json.dumps({"tick": 100 * len(STAGES) + 100}))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        sys.exit(__doc__)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end quietly when the window is closed
    main()
