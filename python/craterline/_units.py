"""Arrays of units, from the forms that Python has for them."""
import re
import struct
from itertools import starmap
from operator import itemgetter
from typing import Any, Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c

ACTIONS = ("idle", "move", "attack", "gather", "build")
FLAGS = ("flying", "grounded", "cloaked", "burrowed", "hallucination", "jump")
UNIT = np.dtype([("id", "i8"), ("seen_by", "i8"), ("detected_by", "i8"), ("type", "i4"), ("owner", "i4"), ("x", "f4"),
                 ("y", "f4"), ("heading", "f4"), ("turret_heading", "f4"), ("health", "f4"), ("progress", "f4"),
                 ("shields", "f4"), ("action", "i4"), ("sight", "i4"), ("flags", "u4"), ("z", "f4"), ("scale", "f4"),
                 ("tint", "u4"), ("energy", "f4"), ("target", "i8")], align=True)
PLAIN_UNIT = np.array((0, _c.AUTO, _c.AUTO, 0, -1, 0, 0, _c.AUTO, _c.AUTO, 1, 1, _c.AUTO, _c.AUTO, _c.AUTO, 0,
                       0, 1, 0, 0, _c.NO_UNIT), UNIT)
HAS_TARGET = 1 << len(FLAGS)
HAS_ENERGY = 2 * HAS_TARGET

Units = NDArray[np.void]
Dicts = Sequence[Mapping[str, Any]]
# For each column that may be text, what gives a word's number.
Readers = Mapping[str, Callable[[str], int]]

# The keys of a feed's unit that a column holds just as they are, with their letters for `struct`.
PLAIN_KEYS = {**dict.fromkeys(("id", "target"), "q"), **dict.fromkeys(("owner", "sight"), "i"),
              **dict.fromkeys(("x", "y", "heading", "turret_heading", "health", "progress", "shields", "z"), "f"),
              "energy": "f",
              **dict.fromkeys(("flying", "cloaked", "burrowed", "hallucination", "jump"), "b")}


def tint_of(color: str) -> int:
    if not re.fullmatch("#[0-9a-fA-F]{6}", color):
        raise _c.Error(f"a tint must be like '#ff8040', not {color!r}")
    return 0xFF000000 | int(color[1:], 16)


def units_of_columns(columns: Mapping[str, ArrayLike], readers: Readers) -> Units:
    for needed in ("id", "type", "x", "y"):
        if needed not in columns:
            raise _c.Error(f"units have no {needed!r}")
    shape = np.shape(columns["id"]) or (1,)
    units = np.frombuffer(bytearray(PLAIN_UNIT.tobytes() * int(np.prod(shape))), UNIT).reshape(shape)
    for name, given in sorted(columns.items(), key=lambda item: item[0] in FLAGS):  # those add to "flags"
        column = np.asarray(given)
        if column.size != 1 and column.shape not in (shape, shape[1:]):
            raise _c.Error(f"{name!r} has the shape {column.shape}, and there are {' by '.join(map(str, shape))} units")
        if column.dtype.kind in "UO" and name in readers:
            words, places = np.unique(column, return_inverse=True)
            numbers = np.array([readers[name](word) for word in words.tolist()], UNIT[name])
            column = numbers[places].reshape(column.shape)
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
    for name, flag in (("target", HAS_TARGET), ("energy", HAS_ENERGY)):
        if name in columns:
            units["flags"] |= np.uint32(flag)
    return units


class Numbers(dict[str, int]):
    """Asks for each word's once."""

    def __init__(self, read: Callable[[str], int]) -> None:
        self.read = read

    def __missing__(self, word: str) -> int:
        return self.setdefault(word, self.read(word))


def units_of_like_dicts(dicts: Dicts, readers: Readers) -> Units:
    """Each has the keys of the first. No line of Python runs for each dict."""
    keys = [key for key in dicts[0] if key not in readers]
    packer = struct.Struct("=" + "".join(PLAIN_KEYS[key] for key in keys))
    rows = np.frombuffer(b"".join(starmap(packer.pack, map(itemgetter(*keys), dicts))),
                         [(key, PLAIN_KEYS[key]) for key in keys])
    columns: dict[str, ArrayLike] = {key: rows[key] for key in keys}
    for key in readers.keys() & dicts[0].keys():
        columns[key] = np.fromiter(map(Numbers(readers[key]).__getitem__, map(itemgetter(key), dicts)), UNIT[key],
                                   len(dicts))
    return units_of_columns(columns, readers)


def units_of_dicts(dicts: Dicts, readers: Readers) -> Units | None:
    """None if they are too few or too varied to gain by it, or hold anything that only the feed's reader can judge."""
    fewest_alike = 24
    try:
        if len(dicts) < fewest_alike:
            return None
        if len(set(map(len, dicts))) == 1:
            return units_of_like_dicts(dicts, readers)
        kinds: dict[tuple[str, ...], list[Mapping[str, Any]]] = {}
        for unit in dicts:
            kinds.setdefault(tuple(unit), []).append(unit)
        if len(kinds) * fewest_alike > len(dicts):
            return None
        return np.frombuffer(b"".join(units_of_like_dicts(alike, readers).tobytes() for alike in kinds.values()), UNIT)
    except (KeyError, TypeError, OverflowError, UnicodeError, struct.error, _c.Error):
        return None


def as_array(units: Units | Mapping[str, ArrayLike], readers: Readers) -> Units:
    if isinstance(units, np.ndarray) and units.dtype == UNIT:
        return np.ascontiguousarray(units)
    columns = {name: units[name] for name in units.dtype.names or ()} if isinstance(units, np.ndarray) else units
    return units_of_columns(columns, readers)
