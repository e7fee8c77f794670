import ctypes
from collections import deque
from operator import attrgetter, methodcaller
from typing import Any, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from . import _c
from ._game import Game
from ._picture import Picture, Pixels, new_picture, target_of
from ._units import Units, as_array
from ._view import Planes, View, new_planes, shape_of, struct_of

Views = View | Sequence[View]


class Batch(_c.Handle):
    """Many games in one call, with the pixels of single calls. `threads=None` is one for each core.

    Games that have one Art and one map share their painted ground and their sprites.
    """

    def __init__(self, games: Iterable[Game], threads: int | None = 1) -> None:
        self.games = tuple(games)
        if not all(isinstance(game, Game) for game in self.games):
            raise TypeError("a Batch is made of Games")
        self._pointers = [game._pointer for game in self.games]
        # In one order, so that batches with games in common cannot wait for each other.
        self._locks = sorted(map(attrgetter("_lock"), self.games), key=id)
        self._has_one_size = len({game.tiles for game in self.games}) == 1
        super().__init__("batch", "new", (ctypes.c_void_p * len(self.games))(*self._pointers),
                         ctypes.c_size_t(len(self.games)), -1 if threads is None else _c.whole(threads, "threads"))

    def __len__(self) -> int:
        return len(self.games)

    def _call(self, name: str, *arguments: Any) -> None:
        held: list[bool] = []
        try:
            held.extend(map(methodcaller("acquire"), self._locks))
            if not all(self._pointers):
                raise _c.Error(f"games[{list(map(bool, self._pointers)).index(False)}] is closed")
            super()._call(name, *arguments)
        finally:
            deque(map(methodcaller("release"), self._locks[:len(held)]), 0)

    def _rows(self, array: Any, name: str) -> _c.Array:
        if array.ndim != 2 or len(array) != len(self):
            raise _c.Error(f"{name} has the shape {array.shape}; it must have a row for each of the {len(self)} games")
        return _c.array_of(array)

    def submit(self, tick: ArrayLike, units: Units | Mapping[str, ArrayLike], deaths: ArrayLike | None = None) -> None:
        """`units` is of UNIT and `deaths` of ids, each with a row for each game, which NO_UNIT as an id pads. `tick` is
        one, or one for each game. If a row is refused, no game changes."""
        ticks = np.ascontiguousarray(tick, np.int32)
        if (ticks != tick).any():
            raise _c.Error("ticks must be whole numbers of at most 31 bits")
        # Each game is asked for a word, so that all have a number for it, and it must be the same.
        readers = {name: lambda word, name=name: self._number_of(name, word) for name in self.games[0]._readers()}
        items = as_array(units, readers)
        dead = None if deaths is None else np.ascontiguousarray(deaths, np.int64)
        self._call("submit", _c.Frames(_c.array_of(ticks), self._rows(items, "units"),
                                       _c.Array() if dead is None else self._rows(dead, "deaths")))

    def _number_of(self, column: str, word: str) -> int:
        numbers = {game._readers()[column](word) for game in self.games}
        if len(numbers) > 1:
            raise _c.Error(f"the games have different numbers for the {column} {word!r}; give each row its own")
        return numbers.pop()

    def _look(self, name: str, view: Views, *arguments: Any) -> None:
        if isinstance(view, View) and (self._has_one_size or view.at is not None):
            structs = [struct_of(view, self.games[0].tiles)]
        else:
            views = [view] * len(self) if isinstance(view, View) else view
            structs = [struct_of(each, game.tiles) for each, game in zip(views, self.games)]
        items = (_c.View * len(structs))(*structs)
        size = ctypes.sizeof(_c.View)
        self._call(name, _c.Array(ctypes.addressof(items), len(structs), size, size), *arguments)

    def _shape_of(self, view: Views) -> tuple[int, int, int]:
        if not isinstance(view, View) and len(view) != len(self):
            raise _c.Error(f"there are {len(view)} views for {len(self)} games")
        return len(self), *shape_of(view if isinstance(view, View) else view[0])

    def render(self, view: Views, *, grey: bool = False, channel_first: bool = False) -> Picture:
        """As `Game.render`, with the games along a first axis. `view` is one, or one for each game."""
        pictures = new_picture(self._shape_of(view), grey, channel_first)
        self.draw(view, pictures, channel_first=channel_first)
        return pictures

    def draw(self, view: Views, pixels: Pixels, *, bgra: bool = False, channel_first: bool = False) -> None:
        """The same into your own array."""
        count = self._shape_of(view)[0]
        if pixels.ndim not in (3, 4) or len(pixels) != count or (count > 1 and pixels.strides[0] <= 0):
            raise _c.Error(f"the array is {pixels.shape}; it must have a picture for each of the {count} games in turn")
        image = target_of(pixels[0], bgra, channel_first)
        image.bytes += (count - 1) * pixels.strides[0]
        self._look("draw", view, image, ctypes.c_size_t(pixels.strides[0]))

    def planes(self, view: Views, names: Iterable[str] | None = None) -> Planes:
        """As `Game.planes`, with the games along a first axis."""
        planes, struct = new_planes(names, self._shape_of(view))
        self._look("get_planes", view, struct)
        return planes
