#!/usr/bin/env python3
"""Many small battles at once, with rules in NumPy and observations from one Batch.

    observations.py [OUT.png]
"""
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

import craterline
from craterline import NO_UNIT, View

TILES, UNITS = 20, 24
SIDE = 32 * TILES
OBSERVATION = View(84, 84, kind="whole_map", player=0)  # through the red player's fog
IS_RED = np.arange(UNITS) % 2 == 0

Array = NDArray[Any]


class Battles:
    """In each, an action steers the red army while the blue one closes in."""

    def __init__(self, count: int, threads: int | None = 1) -> None:
        ground = np.full((TILES, TILES), "grass", dtype="U8")
        ground[8:12] = "dirt"
        self.batch = craterline.Batch((craterline.Game(ground, players=2) for _ in range(count)), threads)
        self.army = self.batch.games[0].make_units(
            id=np.arange(UNITS), type=np.where(IS_RED, "tank", "spitter"), owner=~IS_RED, x=0, y=0, target=NO_UNIT)
        self.units = np.tile(self.army, (count, 1))
        self.ticks = np.zeros(count, np.int32)

    def restart(self, which: Array, dice: np.random.Generator) -> None:
        """`which` has a truth value for each battle."""
        for index in np.flatnonzero(which):
            units = self.army.copy()
            units["x"], units["y"] = dice.uniform(40, 200, UNITS) + 400 * ~IS_RED, dice.uniform(80, SIDE - 80, UNITS)
            self.units[index], self.ticks[index] = units, 0
            self.batch.games[index].reset()
            self.batch.games[index].submit(0, units)

    def step(self, actions: Array) -> tuple[Array, Array, Array]:
        """An action is a way to go, east and south. Gives the rewards, and whether each is won or out of time."""
        units, alive = self.units, self.units["id"] != NO_UNIT
        place, steered = units["x"] + 1j * units["y"], (actions @ np.array([1, 1j]))[:, None]
        ways = place[:, None, :] - place[:, :, None]
        gaps = np.where((IS_RED[:, None] != IS_RED) & alive[:, None, :], np.abs(ways), np.inf)
        foe = gaps.argmin(axis=2)
        way = np.take_along_axis(ways, foe[:, :, None], axis=2)[:, :, 0]
        fights = alive & (gaps.min(axis=2) < 140)
        place += 2 * ~fights * np.where(IS_RED, steered, np.exp(1j * np.angle(way)))
        units["x"], units["y"] = place.real.clip(0, SIDE), place.imag.clip(0, SIDE)
        units["heading"] = np.degrees(np.angle(np.where(IS_RED & ~fights, steered, way))) + 90
        units["action"] = np.where(fights, craterline.ACTIONS.index("attack"), craterline.ACTIONS.index("move"))
        units["target"] = foe
        units["health"] -= 0.01 * (fights[:, :, None] & (foe[:, :, None] == np.arange(UNITS))).sum(axis=1)

        dies = alive & (units["health"] <= 0)
        deaths = np.where(dies, units["id"], NO_UNIT)
        units["id"][dies] = NO_UNIT
        self.ticks += 1
        self.batch.submit(self.ticks, units, deaths)
        left = alive & ~dies
        is_won = ~left[:, IS_RED].any(axis=1) | ~left[:, ~IS_RED].any(axis=1)
        return (dies * np.where(IS_RED, -1.0, 1.0)).sum(axis=1), is_won, self.ticks >= 500

    def observe(self) -> Array:
        """Battles x 84 x 84 x RGB."""
        return np.asarray(self.batch.render(OBSERVATION))

    def render(self) -> Array:
        return np.asarray(self.batch.render(View(SIDE, SIDE)))

    def close(self) -> None:
        for game in self.batch.games:
            game.close()


if __name__ == "__main__":
    battles = Battles(8)
    battles.restart(np.ones(8, bool), np.random.default_rng(1))
    for _ in range(100):
        battles.step(np.tile([1.0, 0.0], (8, 1)))
        observations = battles.observe()
    battles.batch.games[0].render(View(SIDE, SIDE)).save(sys.argv[1] if len(sys.argv) > 1 else "battle.png")
