"""A map and its players, from the forms that Python has for them."""
import ctypes
import os
import re
from typing import Any, Mapping, Sequence, Sized

import numpy as np
from numpy.typing import NDArray

from . import _c
from ._picture import FilePath

TERRAIN = ("grass", "cement", "road", "sidewalk", "rocky", "dirt", "sand", "scrub", "mud", "snow", "ice", "metal",
           "ramp", "shallow_water", "medium_water", "deep_water", "cliff", "lava", "void")

Grid = NDArray[Any] | Sequence[Sequence[str]] | Sequence[Sequence[int]]
Map = FilePath | bytes | Mapping[str, Any] | Grid


def grid_of(rows: Grid, name: str, names: tuple[str, ...]) -> NDArray[np.uint8]:
    """Of names, or of their numbers."""
    lengths = {len(row) if isinstance(row, Sized) else 0 for row in rows}
    if len(lengths) != 1 or 0 in lengths:
        raise _c.Error(f"{name} must be rows of one length")
    cells = np.array([list(row) for row in rows])
    known, places = np.unique(cells, return_inverse=True)
    numbers = [value if value in range(len(names)) else _c.choice(value, names, f"one of the {name}")
               for value in known.tolist()]
    return np.array(numbers, np.uint8)[places].reshape(cells.shape)


def player_of(given: Mapping[str, Any], place: int) -> _c.Player:
    color = given.get("color") or ""
    if color and not re.fullmatch("#[0-9a-fA-F]{6}", color):
        raise _c.Error(f"players[{place}].color is {color!r}; it must be such as '#0c48cc'")
    others = set(given.get("sees_with", ()))
    if not others <= set(range(32)):
        raise _c.Error(f"players[{place}].sees_with must hold ids from 0 to 31")
    return _c.Player(_c.text(given.get("name") or "") or None, _c.whole(given.get("id", place), "a player's id"),
                     int("ff" + color[1:], 16) if color else 0, sum(1 << int(other) for other in others))


def setup_of(map: Map, levels: Grid | None, players: int | Sequence[Mapping[str, Any]],
             tick_ms: float) -> tuple[_c.Setup, object]:
    """The second must be kept for as long as the first is used."""
    listed = [{}] * min(int(players), 33) if isinstance(players, (int, np.integer)) else players
    items = (_c.Player * len(listed))(*(player_of(player, place) for place, player in enumerate(listed)))
    size = ctypes.sizeof(_c.Player)
    setup = _c.Setup(players=_c.Array(ctypes.addressof(items), len(listed), size, size), tick_ms=tick_ms)
    if isinstance(map, bytes):
        setup.map_bytes, setup.map_byte_count = map, len(map)
    elif isinstance(map, (str, os.PathLike)):
        setup.map_path = _c.text(os.fsencode(map))
    else:
        if isinstance(map, Mapping):
            levels = map.get("levels", levels)
            map = [[map["legend"].get(character, character) for character in row] for row in map["rows"]]
        tiles = grid_of(map, "tiles", TERRAIN)
        setup.tiles, (setup.height, setup.width) = tiles.tobytes(), tiles.shape
        if levels is not None:
            heights = grid_of(levels, "levels", ("0", "1", "2"))
            if heights.shape != tiles.shape:
                raise _c.Error(f"the levels are {heights.shape}, and the tiles {tiles.shape}")
            setup.levels = heights.tobytes()
    return setup, items
