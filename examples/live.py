#!/usr/bin/env python3
"""A live feed:  python3 examples/live.py | ./run watch -"""
import itertools
import json
import math
import signal
import time

signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end quietly when the window is closed
rows = ["." * 40] * 8 + ["." * 12 + "," * 16 + "." * 12] * 9 + ["." * 40] * 8
ground = {"legend": {".": "grass", ",": "dirt"}, "rows": rows}
print(json.dumps({"craterline": 1, "map": ground, "players": [{"name": "Red"}, {"name": "Blue"}]}), flush=True)

for tick in itertools.count():
    units = []
    for n in range(12):
        angle = tick / 100 + n * math.tau / 12
        units.append({"id": n, "type": "trooper" if n % 3 else "tank", "owner": n % 2,
                      "x": 640 + 300 * math.cos(angle), "y": 400 + 200 * math.sin(angle)})
    print(json.dumps({"tick": tick, "units": units}), flush=True)
    time.sleep(0.042)
