"""Run by a Python that has Gymnasium."""
import json
import warnings

import gym_render  # noqa: F401
import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

with warnings.catch_warnings():
    warnings.simplefilter("error")
    check_env(gymnasium.make("Skirmish-v0", render_mode="rgb_array").unwrapped)

one = gymnasium.wrappers.RecordVideo(gymnasium.make("Skirmish-v0", render_mode="rgb_array"), "one")
many = gymnasium.wrappers.vector.RecordVideo(gymnasium.make_vec("Skirmish-v0", 2, render_mode="rgb_array"), "many")
for env in (one, many):
    env.reset(seed=1)
    for _ in range(8):
        env.step(env.action_space.sample())
    env.close()

many, endings = gymnasium.make_vec("Skirmish-v0", 3), 0
assert type(many.unwrapped).__name__ == "Skirmishes" and many.reset(seed=2)[0] in many.observation_space
for _ in range(520):
    observations, rewards, terminated, truncated, info = many.step(np.tile(np.float32([1, 0]), (3, 1)))
    assert observations in many.observation_space and rewards.shape == (3,)
    endings += int((terminated | truncated).sum())
print(json.dumps({"endings": endings}))
