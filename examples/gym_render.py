#!/usr/bin/env python3
"""An environment in Gymnasium's style whose observations and render() come from Craterline.

    gym_render.py [OUT.png]
"""
import sys
from typing import Any

import numpy as np

import craterline

TILES, UNITS = 20, 24
SIDE = 32 * TILES


class Skirmish:
    """An action steers the red army, while the blue one closes in."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 24}
    render_mode = "rgb_array"

    def __init__(self) -> None:
        ground = np.full((TILES, TILES), "grass", dtype="U8")
        ground[8:12] = "dirt"
        self.game = craterline.Game(ground, players=2)
        self.reset()

    def reset(self, *, seed: int | None = None) -> tuple[craterline.Picture, dict[str, Any]]:
        dice = np.random.default_rng(seed)
        owner = np.arange(UNITS) % 2
        self.units = self.game.make_units(
            id=np.arange(UNITS), type=np.where(owner == 0, "tank", "spitter"), owner=owner,
            x=dice.uniform(40, 200, UNITS) + 400 * owner, y=dice.uniform(80, SIDE - 80, UNITS))
        self.tick = 0
        self.game.reset()
        self.game.submit(self.tick, self.units)
        return self.observe(), {}

    def step(self, action: tuple[float, float]) -> tuple[craterline.Picture, float, bool, bool, dict[str, Any]]:
        units = self.units
        place, red = units["x"] + 1j * units["y"], units["owner"] == 0
        ways = np.where(red[:, None] != red[None, :], place[None, :] - place[:, None], np.inf)
        foe = np.abs(ways).argmin(axis=1)
        way = ways[np.arange(len(units)), foe]
        fights = np.abs(way) < 140
        place += 2 * ~fights * np.where(red, complex(*action), way / np.abs(way))
        units["x"], units["y"] = place.real, place.imag
        units["heading"] = np.degrees(np.angle(np.where(red & ~fights, complex(*action), way))) + 90
        units["action"] = np.where(fights, craterline.ACTIONS.index("attack"), craterline.ACTIONS.index("move"))
        units["health"] -= 0.01 * np.bincount(foe[fights], minlength=len(units))

        dead = units["health"] <= 0
        self.units, self.tick = units[~dead], self.tick + 1
        self.game.submit(self.tick, self.units, deaths=units["id"][dead])
        reward = float((dead & ~red).sum() - (dead & red).sum())
        return self.observe(), reward, len(set(self.units["owner"])) < 2, self.tick >= 500, {}

    def observe(self) -> craterline.Picture:
        """The whole map through the red player's fog, as 84 x 84 x 3 bytes."""
        return self.game.render(craterline.View(84, 84, kind="whole_map", player=0))

    def render(self) -> craterline.Picture:
        return self.game.render(craterline.View(SIDE, SIDE))


if __name__ == "__main__":
    env = Skirmish()
    env.reset(seed=1)
    for _ in range(100):
        observation, reward, terminated, truncated, info = env.step((1, 0))
    env.render().save(sys.argv[1] if len(sys.argv) > 1 else "battle.png")
