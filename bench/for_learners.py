"""The benchmark's scenes for learners: for_learners.py observations|batches|planes RESULTS.json

Each game is 40 moving units on 20x20 tiles, drawn whole at 84x84 through one player's fog.
"""
import json
import multiprocessing
import os
import resource
import statistics
import sys
import time
from pathlib import Path
from typing import Any, Callable, Iterator

import numpy as np

import craterline
from craterline import View

TILES, UNITS, SIDE, TICKS = 20, 40, 84, 48
VIEW = View(SIDE, SIDE, "whole_map", player=0)

Row = tuple[str, int, dict[str, float], dict[str, float]]  # its scene, threads, milliseconds and counts
Step = Callable[[int], object]


class Games:
    def __init__(self, count: int, threads: int = 1, units: int = UNITS, tiles: int = TILES) -> None:
        self.batch = craterline.Batch((craterline.Game(np.zeros((tiles, tiles), np.uint8)) for _ in range(count)),
                                      threads)
        dice = np.random.default_rng(1)
        self.start = dice.uniform(100, 32 * tiles - 100, (2, count, units))
        self.step = dice.uniform(-2, 2, (2, count, units))
        self.units = self.batch.games[0].make_units(
            id=np.tile(np.arange(units), (count, 1)), owner=np.arange(units) % 2, x=0, y=0,
            type=np.resize(["tank", "trooper", "skitter", "rigger", "gunship"], units))
        self.pixels = np.empty((count, SIDE, SIDE, 3), np.uint8)

    def prepare(self, tick: int) -> None:
        for game in self.batch.games if tick == 0 else ():
            game.reset()
        self.units["x"], self.units["y"] = self.start + tick * self.step

    def observe(self, tick: int) -> None:
        self.batch.submit(tick, self.units)
        self.batch.draw(VIEW, self.pixels)


def race(**contenders: tuple[Step, Step]) -> dict[str, float]:
    """Median milliseconds. Each is what prepares a tick and what is timed. The first round only makes the art."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(4):
        for name, (prepare, run) in contenders.items():
            for tick in range(TICKS):
                prepare(tick)
                start = time.perf_counter()
                run(tick)
                times[name].append(time.perf_counter() - start)
    return {name: 1000 * statistics.median(taken[TICKS:]) for name, taken in times.items()}


def pygame_on(games: Games) -> tuple[Step, Step]:
    """It has a ready ground, ready sprites, a ready fog and a ready list of blits."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame
    screen, ground = pygame.Surface((SIDE, SIDE), 0, 32), pygame.Surface((SIDE, SIDE), 0, 32)
    sprite, fog = pygame.Surface((5, 5), pygame.SRCALPHA), pygame.Surface((SIDE, SIDE), pygame.SRCALPHA)
    ground.fill((70, 100, 40))
    pygame.draw.circle(sprite, (200, 30, 30), (2, 2), 2)
    fog.fill((0, 0, 0, 128))
    pygame.draw.circle(fog, (0, 0, 0, 0), (SIDE // 2, SIDE // 2), SIDE * 2 // 5)
    lists: list[Any] = []

    def prepare(tick: int) -> None:
        places = ((games.start + tick * games.step) * (SIDE / (32 * TILES))).astype(int).transpose(1, 2, 0).tolist()
        lists[:] = [[(ground, (0, 0)), *((sprite, place) for place in game), (fog, (0, 0))] for game in places]

    def draw(tick: int) -> None:
        for blits, pixels in zip(lists, games.pixels):
            screen.blits(blits, False)
            rgb: Any = pygame.image.tostring(screen, "RGB")  # its stub says text
            pixels[:] = np.frombuffer(rgb, np.uint8).reshape(SIDE, SIDE, 3)
    return prepare, draw


def observations() -> Iterator[Row]:
    games = Games(64)

    def singly(tick: int) -> None:
        for game, units, pixels in zip(games.batch.games, games.units, games.pixels):
            game.submit(tick, units)
            game.draw(VIEW, pixels)
    yield "observations", 1, race(craterline=(games.prepare, games.observe), pygame=pygame_on(games),
                                  single_calls=(games.prepare, singly)), {"games": 64}


def batch_ms(count: int, threads: int = 1) -> float:
    games = Games(count, threads)
    return race(batch=(games.prepare, games.observe))["batch"]


def batches() -> Iterator[Row]:
    few, many = Games(102), Games(1024)
    times = race(games_102=(few.prepare, few.observe), games_1024=(many.prepare, many.observe))
    yield "batches", 1, times, {"peak_mib": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10}
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        apart = max(pool.map(batch_ms, [128, 128], 1))
    yield "batches", 2, {"two_threads": batch_ms(256, 2), "two_processes": apart, "one_thread": batch_ms(256)}, {
        "games": 256}


def planes() -> Iterator[Row]:
    """Of a crowd at 1280x800."""
    games = Games(1, units=700, tiles=48)
    game = games.batch.games[0]

    def prepare(tick: int) -> None:
        games.prepare(tick)
        games.batch.submit(tick, games.units)
        game.tile(0, 0)

    def plane(view: View, name: str) -> tuple[Step, Step]:
        return prepare, lambda tick: game.planes(view, [name])
    for view, names in ((View(player=0), craterline.PLANES), (View(kind="first", player=0), ("id", "terrain"))):
        yield f"planes_{view.kind}", 1, race(picture=(prepare, lambda tick: game.render(view)),
                                             **{name: plane(view, name) for name in names}), {}


if __name__ == "__main__":
    scenes = {"observations": observations, "batches": batches, "planes": planes}
    Path(sys.argv[2]).write_text(json.dumps(list(scenes[sys.argv[1]]())))
