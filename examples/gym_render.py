#!/usr/bin/env python3
"""The battles of observations.py as a Gymnasium environment, and as a vector environment. It needs Gymnasium 1.1.

    gym_render.py [OUT.mp4]
"""
import sys
from typing import Any

import gymnasium  # type: ignore[import]
import numpy as np
from observations import OBSERVATION, Array, Battles

import craterline

Info = dict[str, Any]
METADATA = {"render_modes": ["rgb_array"], "render_fps": 24}


def spaces() -> tuple[Any, Any]:
    return (gymnasium.spaces.Box(0, 255, (OBSERVATION.height, OBSERVATION.width, 3), np.uint8),
            gymnasium.spaces.Box(-1, 1, (2,), np.float32))


class Skirmish(gymnasium.Env):  # type: ignore[misc]
    metadata = METADATA

    def __init__(self, render_mode: str | None = None) -> None:
        self.render_mode = render_mode
        self.observation_space, self.action_space = spaces()
        self.battles = Battles(1)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self.battles.restart(np.ones(1, bool), self.np_random)
        return self.battles.observe()[0], {}

    def step(self, action: Array) -> tuple[Array, float, bool, bool, Info]:
        rewards, is_won, is_late = self.battles.step(np.asarray(action)[None])
        return self.battles.observe()[0], float(rewards[0]), bool(is_won[0]), bool(is_late[0]), {}

    def render(self) -> Array | None:
        return self.battles.render()[0] if self.render_mode else None

    def close(self) -> None:
        self.battles.close()


class Skirmishes(gymnasium.vector.VectorEnv):  # type: ignore[misc]
    """One that has ended starts again at the next step, as Gymnasium's own do."""

    metadata = {**METADATA, "autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, threads: int | None = None) -> None:
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space, self.single_action_space = spaces()
        self.observation_space = gymnasium.vector.utils.batch_space(self.single_observation_space, num_envs)
        self.action_space = gymnasium.vector.utils.batch_space(self.single_action_space, num_envs)
        self.battles = Battles(num_envs, threads)
        self.has_ended: Array = np.zeros(num_envs, bool)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self.battles.restart(np.ones(self.num_envs, bool), self.np_random)
        self.has_ended = np.zeros(self.num_envs, bool)
        return self.battles.observe(), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        rewards, is_won, is_late = self.battles.step(np.asarray(actions))
        self.battles.restart(self.has_ended, self.np_random)
        goes_on = ~self.has_ended
        self.has_ended = (is_won | is_late) & goes_on
        return self.battles.observe(), rewards * goes_on, is_won & goes_on, is_late & goes_on, {}

    def render(self) -> tuple[Array, ...] | None:
        return tuple(self.battles.render()) if self.render_mode else None

    def close_extras(self, **options: Any) -> None:
        self.battles.close()


gymnasium.register("Skirmish-v0", entry_point=Skirmish, vector_entry_point=Skirmishes)

if __name__ == "__main__":
    env = gymnasium.make("Skirmish-v0", render_mode="rgb_array")
    env.reset(seed=1)
    with craterline.Video(sys.argv[1] if len(sys.argv) > 1 else "battle.mp4", fps=24) as video:
        is_over = False
        while not is_over:
            is_over = any(env.step(np.array([1, 0], np.float32))[2:4])
            video.write(env.render())
