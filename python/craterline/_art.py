import ctypes
import functools
import os

from . import _c
from ._picture import FilePath


class Art(_c.Handle):
    """The built-in art under some data folders, and how games draw it. `threads=None` is one for each core."""

    def __init__(self, *folders: FilePath, threads: int | None = 1, budget_mb: int = 256, gore: bool = True) -> None:
        paths = (ctypes.c_char_p * len(folders))(*(_c.text(os.fsencode(folder)) for folder in folders))
        super().__init__("art", "open", _c.ArtOptions(
            paths, len(folders), _c.hear, None, -1 if threads is None else _c.whole(threads, "threads"),
            _c.whole(budget_mb, "budget_mb"), not gore))


@functools.cache
def usual_art() -> Art:
    """One for all that name none, so that they share what games on one map can."""
    return Art()


def make_with(art: Art | None, handle: _c.Handle, kind: str, opener: str, *arguments: object) -> None:
    """Opens a game or a GUI, which then no longer needs the art."""
    art = usual_art() if art is None else art
    if not isinstance(art, Art):
        raise TypeError(f"art must be an Art, not {type(art).__name__}")
    with art._lock:
        _c.Handle.__init__(handle, kind, opener, art._pointer, *arguments)
