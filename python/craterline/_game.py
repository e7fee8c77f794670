import ctypes
import json
import os
import tempfile
from pathlib import Path
from typing import Any, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from . import _c
from ._art import Art, make_with
from ._page import Page
from ._picture import FilePath, Picture, Pixels, new_picture, target_of
from ._setup import TERRAIN, Grid, Map, setup_of
from ._units import UNIT, Dicts, Readers, Units, as_array, tint_of, units_of_columns, units_of_dicts
from ._view import Planes, View, new_planes, shape_of, struct_of

SCARS = ("crater", "burn", "blood", "footprint")


def plain(value: Any) -> Any:
    if not isinstance(value, (np.ndarray, np.generic)):
        raise _c.Error(f"a frame cannot hold {value!r}")
    return value.tolist()


def ends_of(ticks: range | None) -> tuple[int, int]:
    if ticks is None:
        return 0, 0
    if ticks.step != 1 or len(ticks) == 0 or ticks.stop <= 0:
        raise _c.Error("ticks must be a range of one or more in steps of 1")
    return _c.whole(ticks.start, "ticks"), _c.whole(ticks.stop, "ticks")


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

    def _readers(self) -> Readers:
        return {"type": self.type, "action": self.action, "tint": tint_of}

    def make_units(self, **columns: ArrayLike) -> Units:
        """An array of UNIT in the shape of `id`. A column is one value or one for each unit; types, actions and tints
        may be text, and each of FLAGS may be a column of booleans."""
        return units_of_columns(columns, self._readers())

    def _submit_array(self, tick: int, units: Units, deaths: ArrayLike) -> None:
        dead = np.ascontiguousarray(deaths, np.int64)
        self._call("submit", _c.Frame(_c.array_of(units), _c.array_of(dead), _c.whole(tick, "tick")))

    def _submits_quickly(self, tick: int, dicts: Dicts, deaths: ArrayLike) -> bool:
        """A refusal changes nothing, so the feed's reader can then give it in its own words."""
        units = units_of_dicts(dicts, self._readers())
        if units is None or (np.size(deaths) > 0 and np.asarray(deaths).dtype.kind != "i"):
            return False
        try:
            self._submit_array(tick, units, deaths)
        except (_c.Error, TypeError):
            return False
        return True

    def submit(self, tick: int, units: Units | Mapping[str, ArrayLike] | Dicts | None = None, deaths: ArrayLike = (),
               **more: Any) -> None:
        """One tick, with a feed's keys: `game.submit(**json.loads(line))` works.

        `units` are dicts as in a feed, columns as for `make_units`, or a structured array of such columns.
        """
        if isinstance(units, (np.ndarray, Mapping)):
            self._submit_array(tick, as_array(units, self._readers()), deaths)
            if not more:
                return
        elif units is not None and not more and self._submits_quickly(tick, units, deaths):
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

    def _review(self, name: str, player: int | None) -> Any:
        text = ctypes.c_char_p()
        with self._lock:  # the text is the game's memory
            self._call(name, -1 if player is None else _c.whole(player, "player"), ctypes.byref(text))
            return json.loads(text.value or b"")

    def fights(self, player: int | None = None) -> list[dict[str, Any]]:
        """Of an opened game, as far as the player knew. They are as in `info --json`, where ids are text."""
        fights: list[dict[str, Any]] = self._review("get_fights", player)
        return fights

    def stats(self, player: int | None = None) -> dict[str, dict[str, list[list[float]]]]:
        """Likewise: for each player's id and each name, [tick, value] pairs."""
        stats: dict[str, dict[str, list[list[float]]]] = self._review("get_stats", player)
        return stats

    def _look(self, name: str, view: View, *arguments: Any) -> None:
        self._call(name, struct_of(view, self.tiles), *arguments)

    def render(self, view: View | None = None, *, grey: bool = False, channel_first: bool = False) -> Picture:
        """Drawn straight into a new array: height x width x RGB, or x 1 of grey, or with that axis first."""
        view = view or View()
        picture = new_picture(shape_of(view), grey, channel_first)
        self.draw(view, picture, channel_first=channel_first)
        return picture

    def draw(self, view: View, pixels: Pixels, *, bgra: bool = False, channel_first: bool = False) -> None:
        """Into an array of height x width x 1, 3 or 4, such as a slice of a batch. Grey needs no last axis."""
        self._look("draw", view, target_of(pixels, bgra, channel_first))

    def planes(self, view: View, names: Iterable[str] | None = None) -> Planes:
        """Some of PLANES, or all: what each pixel of the view's picture shows, in arrays of height x width."""
        planes, struct = new_planes(names, shape_of(view))
        self._look("get_planes", view, struct)
        return planes

    def save_video(self, path: FilePath, view: View | None = None, *, ticks: range | None = None, fps: float = 30,
                   speed: float = 1) -> None:
        """Of an opened game. From above, a view with no `at` or `follow` glides to where most is happening."""
        view = view or View()
        if not (fps > 0 and speed > 0):
            raise _c.Error("fps and speed must be positive")
        self._look("save_video", view, _c.text(os.fsencode(path)),
                   _c.VideoOptions(fps, speed, *ends_of(ticks), view.at is None))

    def save_html(self, path: FilePath, view: View | None = None, *, ticks: range | None = None,
                  install_art: bool = False) -> None:
        """One page that holds the whole viewer, and starts with the view. With a `player` in that, it holds only what
        the player could know. Of a game that takes frames, it holds what `record` has kept, or else this moment."""
        view = view or View()
        self._look("save_html", view, _c.text(os.fsencode(path)),
                   _c.PageOptions(*ends_of(ticks), view.at is None, bool(install_art)))

    def show(self, view: View | None = None, *, ticks: range | None = None, install_art: bool = False) -> Page:
        """The same page for a notebook's cell, as wide as that and as tall as the view."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "game.html")
            self.save_html(path, view, ticks=ticks, install_art=install_art)
            return Page(path.read_text(encoding="utf-8"), view.height if view else 600)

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
