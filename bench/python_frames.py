"""The Python side of the benchmark's `python` scene: python_frames.py RECORDING X Y RESULTS.json"""
import json
import statistics
import sys
import time
from pathlib import Path
from typing import Any, Callable

import numpy as np

import craterline
from craterline import View


def median_ms(game: craterline.Game, frames: list[Any], look: Callable[[int], View]) -> float:
    """A frame is a submit and a new picture. The first pass only decodes the art."""
    times = []
    for _ in range(3):
        game.reset()
        for tick, units in enumerate(frames):
            start = time.perf_counter()
            game.submit(tick, units)
            game.render(look(tick))
            times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[len(frames):])


def main(recording: str, x: str, y: str, results: str) -> None:
    played = craterline.Game.open(recording)
    game = craterline.Game(np.zeros(played.tiles, np.uint8))
    arrays: list[Any] = []
    dicts: list[Any] = []
    for tick in played.ticks:
        played.seek(tick)
        units = played.units()
        names = [played.type_name(number) for number in units["type"]]
        units["type"] = [game.type(name) for name in names]
        arrays.append(units)
        dicts.append([{"type": name, "action": craterline.ACTIONS[unit["action"]],
                       **{key: unit[key].item() for key in ("id", "owner", "x", "y", "heading", "turret_heading")}}
                      for name, unit in zip(names, units)])
    figures = {name: median_ms(game, frames, lambda tick: View(at=(float(x), float(y)), player=0))
               for name, frames in (("arrays", arrays), ("dicts", dicts))}
    Path(results).write_text(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
