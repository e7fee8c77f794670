"""What a picture shows, and the arrays that its planes go into."""
import ctypes
from dataclasses import dataclass
from typing import Any, Iterable, Literal, Sequence

import numpy as np
from numpy.typing import NDArray

from . import _c

VIEWS = ("top", "first", "minimap", "whole_map")
STYLES = ("art", "symbols")
PLANES = {"id": np.int64, "type": np.int32, "owner": np.int8, "health": np.float32, "visibility": np.uint8,
          "terrain": np.uint8, "height": np.uint8, "creep": np.uint8, "depth": np.float32}

Planes = dict[str, NDArray[Any]]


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
    style: Literal["art", "symbols"] = "art"
    labels: bool = False
    hud: bool = False


def struct_of(view: View, tiles: tuple[int, int]) -> _c.View:
    x, y = (16 * tiles[0], 16 * tiles[1]) if view.at is None else view.at
    made = _c.View(
        _c.Array(), _c.NO_UNIT if view.follow is None else _c.whole(view.follow, "follow", 63),
        _c.choice(view.kind, VIEWS, "kind"), -1 if view.player is None else _c.whole(view.player, "player"),
        _c.whole(view.width, "width"), _c.whole(view.height, "height"), x, y, view.zoom, view.heading, view.pitch,
        0, view.fov, _c.choice(view.style, STYLES, "style"), bool(view.labels), bool(view.hud))
    if len(view.selected) > 0:
        made.kept = np.array(view.selected, np.int64)
        made.selected = _c.array_of(made.kept)
    return made


def shape_of(view: View) -> tuple[int, int]:
    if not (0 < view.width <= 32768 and 0 < view.height <= 32768):
        raise _c.Error(f"the view is {view.width}x{view.height}; a side must be from 1 to 32768")
    return view.height, view.width


def new_planes(names: Iterable[str] | None, shape: tuple[int, ...]) -> tuple[Planes, _c.Planes]:
    planes: Planes = {}
    struct = _c.Planes(int(np.prod(shape)))
    for name in PLANES if names is None else [names] if isinstance(names, str) else names:
        place = _c.choice(name, tuple(PLANES), "a plane")
        planes[name] = np.empty(shape, PLANES[name])
        struct.planes[place] = ctypes.c_void_p(planes[name].ctypes.data)
    return planes, struct
