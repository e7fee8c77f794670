import ctypes
import json
import os
import re
from dataclasses import dataclass
from typing import Any, Callable, Literal, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c
from ._art import Art, make_with
from ._picture import FilePath, Picture, Pixels, target_of
from ._setup import TERRAIN, Grid, Map, setup_of

ACTIONS = ("idle", "move", "attack", "gather", "build")
FLAGS = ("flying", "grounded", "cloaked", "burrowed", "hallucination", "jump")
SCARS = ("crater", "burn", "blood", "footprint")
VIEWS = ("top", "first", "minimap", "whole_map")
UNIT = np.dtype([("id", "i8"), ("seen_by", "i8"), ("detected_by", "i8"), ("type", "i4"), ("owner", "i4"), ("x", "f4"),
                 ("y", "f4"), ("heading", "f4"), ("turret_heading", "f4"), ("health", "f4"), ("progress", "f4"),
                 ("shields", "f4"), ("action", "i4"), ("sight", "i4"), ("flags", "u4"), ("z", "f4"), ("scale", "f4"),
                 ("tint", "u4")], align=True)
PLAIN_UNIT = np.array((0, _c.AUTO, _c.AUTO, 0, -1, 0, 0, _c.AUTO, _c.AUTO, 1, 1, _c.AUTO, _c.AUTO, _c.AUTO, 0,
                       0, 1, 0), UNIT)

Units = NDArray[np.void]


def tint_of(color: str) -> int:
    if not re.fullmatch("#[0-9a-fA-F]{6}", color):
        raise _c.Error(f"a tint must be like '#ff8040', not {color!r}")
    return 0xFF000000 | int(color[1:], 16)


@dataclass
class View:
    """What a picture shows. `at` is its middle or its eye in map pixels, by default the middle of the map."""

    width: int = 1280
    height: int = 800
    kind: Literal["top", "first", "minimap", "whole_map"] = "top"
    at: tuple[float, float] | None = None
    zoom: float = 1
    player: int | None = None
    follow: int | None = None
    heading: float = 0
    pitch: float = 0
    selected: Sequence[int] = ()
    fov: float = 0


def plain(value: Any) -> Any:
    if not isinstance(value, (np.ndarray, np.generic)):
        raise _c.Error(f"a frame cannot hold {value!r}")
    return value.tolist()


class Game(_c.Handle):
    """A map, and what happens on it.

    `map` is a file, its bytes, a grid of terrain names or numbers, or a feed's inline map. `players` is a count, or a
    list as in a feed's header.
    """

    _is_recording = False

    def __init__(self, map: Map, players: int | Sequence[Mapping[str, Any]] = 2, *, levels: Grid | None = None,
                 tick_ms: float = 42, art: Art | None = None) -> None:
        setup, kept = setup_of(map, levels, players, tick_ms)
        make_with(art, self, "game", "new", setup)
        self._read_facts()

    @classmethod
    def open(cls, path: FilePath, *, art: Art | None = None) -> "Game":
        """A recording, a feed or a map with its units, at its first tick."""
        game = cls.__new__(cls)
        make_with(art, game, "game", "open", _c.text(os.fsencode(path)))
        game._read_facts()
        return game

    def _info(self) -> _c.GameInfo:
        info = _c.GameInfo()
        self._call("get_info", info)
        return info

    def _read_facts(self) -> None:
        info = self._info()
        self.tiles: tuple[int, int] = (info.width, info.height)
        self.tick_ms: float = info.tick_ms

    @property
    def ticks(self) -> range:
        """From the first to the last."""
        info = self._info()
        return range(info.first_tick, info.last_tick + 1)

    def type(self, name: str) -> int:
        """The number that arrays of units have for a type."""
        number = ctypes.c_int32()
        self._call("type", _c.text(name), ctypes.byref(number))
        return number.value

    def action(self, name: str) -> int:
        """The number that arrays of units have for one of ACTIONS, or for any clip of their art."""
        number = ctypes.c_int32()
        self._call("action", _c.text(name), ctypes.byref(number))
        return number.value

    def type_name(self, number: int) -> str:
        name = ctypes.c_char_p()
        with self._lock:  # the name is the game's memory
            self._call("type_name", _c.whole(number, "the type"), ctypes.byref(name))
            return (name.value or b"").decode(errors="replace")

    def make_units(self, **columns: ArrayLike) -> Units:
        """An array of UNIT. A column is one value or one for each unit; types, actions and tints may be text, and
        each of FLAGS may be a column of booleans."""
        for needed in ("id", "type", "x", "y"):
            if needed not in columns:
                raise _c.Error(f"units have no {needed!r}")
        readers: dict[str, Callable[[str], int]] = {"type": self.type, "action": self.action, "tint": tint_of}
        units = np.full(np.size(columns["id"]), PLAIN_UNIT)
        for name, given in sorted(columns.items(), key=lambda item: item[0] in FLAGS):  # those add to "flags"
            column = np.asarray(given)
            if column.size != 1 and column.shape != units.shape:
                raise _c.Error(f"{name!r} has the shape {column.shape}, and there are {len(units)} units")
            if column.dtype.kind in "UO" and name in readers:
                words, places = np.unique(column, return_inverse=True)
                column = np.array([readers[name](word) for word in words.tolist()], UNIT[name])[places]
            if name in FLAGS:
                units["flags"] |= column.astype(bool) * np.uint32(1 << FLAGS.index(name))
                if name == "flying":
                    units["flags"] |= ~column.astype(bool) * np.uint32(1 << FLAGS.index("grounded"))
            elif name in (UNIT.names or ()):
                units[name] = column
                if UNIT[name].kind != "f" and column.dtype != UNIT[name] and (units[name] != column).any():
                    raise _c.Error(f"{name!r} must hold whole numbers that fit in {UNIT[name]}")
            else:
                raise _c.Error(f"units have no column {name!r}")
        return units

    def submit(self, tick: int, units: Units | Mapping[str, ArrayLike] | Sequence[Mapping[str, Any]] | None = None,
               deaths: ArrayLike = (), **more: Any) -> None:
        """One tick, with a feed's keys: `game.submit(**json.loads(line))` works.

        `units` are dicts as in a feed, columns as for `make_units`, or a structured array of such columns.
        """
        if isinstance(units, np.ndarray) and units.dtype != UNIT:
            units = {name: units[name] for name in units.dtype.names or ()}
        if isinstance(units, Mapping):
            units = self.make_units(**units)
        if isinstance(units, np.ndarray):
            items, dead = np.ascontiguousarray(units), np.ascontiguousarray(deaths, np.int64)
            self._call("submit", _c.Frame(_c.array_of(items), _c.array_of(dead), _c.whole(tick, "tick")))
            if not more:
                return
        else:
            more.update(units=units, deaths=deaths)
        self._call("submit_json", json.dumps({"tick": tick, **more}, default=plain, check_circular=False).encode())

    def seek(self, time: float) -> None:
        """In ticks. A game that takes frames goes only forwards, from the tick before the one just submitted."""
        self._call("seek", ctypes.c_double(time))

    def reset(self) -> None:
        """Back to bare ground and no tick. This is much quicker than a new game."""
        self._call("reset")

    def units(self, player: int | None = None) -> Units:
        """Those that the player plainly sees, as an array of UNIT."""
        units, count = np.empty(0, UNIT), ctypes.c_size_t(1)
        while len(units) != count.value:
            units = np.empty(count.value, UNIT)
            self._call("get_units", -1 if player is None else _c.whole(player, "player"), _c.array_of(units),
                       ctypes.byref(count))
        return units

    def add_scar(self, kind: str, x: float, y: float, radius: float = 16, heading: float = 0) -> None:
        self._call("add_scar", _c.choice(kind, SCARS, "kind"), *map(ctypes.c_float, (x, y, radius, heading)))

    def tile(self, x: int, y: int) -> str:
        """Its terrain name, as scars have left it."""
        kind = ctypes.c_int32()
        self._call("get_tile", _c.whole(x, "x"), _c.whole(y, "y"), ctypes.byref(kind))
        return TERRAIN[kind.value]

    def record(self, path: FilePath | None) -> None:
        """From here until `None` is given, or the game is reset or closed."""
        self._call("record", None if path is None else _c.text(os.fsencode(path)))
        self._is_recording = path is not None

    def close(self) -> None:
        """Raises if a recording could not be written whole."""
        try:
            if self._is_recording and self._pointer:
                self.record(None)
        finally:
            super().close()

    def _look(self, name: str, view: View, *arguments: Any) -> None:
        selected = np.array(view.selected, np.int64)
        x, y = (16 * self.tiles[0], 16 * self.tiles[1]) if view.at is None else view.at
        self._call(name, _c.View(
            _c.array_of(selected), _c.NO_UNIT if view.follow is None else _c.whole(view.follow, "follow", 63),
            _c.choice(view.kind, VIEWS, "kind"), -1 if view.player is None else _c.whole(view.player, "player"),
            _c.whole(view.width, "width"), _c.whole(view.height, "height"), x, y, view.zoom, view.heading, view.pitch,
            0, view.fov),
            *arguments)

    def render(self, view: View | None = None) -> Picture:
        """Drawn straight into a new array."""
        view = view or View()
        if not (0 < view.width <= 32768 and 0 < view.height <= 32768):
            raise _c.Error(f"the view is {view.width}x{view.height}; a side must be from 1 to 32768")
        picture = Picture((view.height, view.width, 3), np.uint8)
        self.draw(view, picture)
        return picture

    def draw(self, view: View, pixels: Pixels, *, bgra: bool = False) -> None:
        """Into an array of height x width x 3 or 4, such as a slice of a batch."""
        self._look("draw", view, target_of(pixels, bgra))

    def pick(self, view: View, x: int, y: int) -> int | None:
        """The id of the unit under a pixel."""
        unit = ctypes.c_int64()
        self._look("pick", view, _c.whole(x, "x"), _c.whole(y, "y"), ctypes.byref(unit))
        return None if unit.value == _c.NO_UNIT else unit.value

    def _convert(self, name: str, view: View, x: float, y: float) -> tuple[float, float]:
        new_x, new_y = ctypes.c_float(), ctypes.c_float()
        self._look(name, view, ctypes.c_float(x), ctypes.c_float(y), ctypes.byref(new_x), ctypes.byref(new_y))
        return new_x.value, new_y.value

    def to_map(self, view: View, x: float, y: float) -> tuple[float, float]:
        """NaN for the sky."""
        return self._convert("to_map", view, x, y)

    def to_screen(self, view: View, x: float, y: float) -> tuple[float, float]:
        """NaN for what is behind the eye."""
        return self._convert("to_screen", view, x, y)
