import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _c

Pixels = NDArray[np.uint8]
FilePath = str | os.PathLike[str]


def image_of(pixels: Pixels, bgra: bool = False, channel_first: bool = False) -> _c.Image:
    """Describes the array's own memory."""
    formats = {4: 0} if bgra else {1: 3, 3: 4} if channel_first else {1: 3, 3: 2, 4: 1}
    shape = pixels.shape if pixels.ndim != 2 else (1, *pixels.shape) if channel_first else (*pixels.shape, 1)
    if pixels.dtype != np.uint8 or len(shape) != 3 or shape[0 if channel_first else 2] not in formats:
        wanted = "1 or 3 x height x width" if channel_first else "height x width x 1, 3 or 4"
        raise _c.Error(f"a picture is {wanted} of uint8, not {pixels.shape} of {pixels.dtype}")
    channels, height, width = shape if channel_first else (shape[2], *shape[:2])
    rows = pixels[0] if channel_first and pixels.ndim == 3 else pixels
    row_bytes = width if channel_first else width * channels
    has_planes = channel_first and channels == 3
    stride = rows.strides[0] if height > 1 else pixels.strides[0] if has_planes else row_bytes
    if not rows[:1].flags.c_contiguous or stride <= 0 or (has_planes and pixels.strides[0] != stride * height):
        raise _c.Error("a picture's rows must each be contiguous, and run downwards in even steps")
    return _c.Image(pixels.ctypes.data, stride * (height * (3 if has_planes else 1) - 1) + row_bytes, stride, width,
                    height, formats[channels])


def target_of(pixels: Pixels, bgra: bool, channel_first: bool = False) -> _c.Image:
    if not pixels.flags.writeable:
        raise _c.Error("the picture is read-only")
    return image_of(pixels, bgra, channel_first)


def new_picture(shape: tuple[int, ...], grey: bool, channel_first: bool) -> "Picture":
    """`shape` ends in its height and width."""
    channels = 1 if grey else 3
    return Picture((*shape[:-2], channels, *shape[-2:]) if channel_first else (*shape, channels), np.uint8)


class Picture(np.ndarray[Any, np.dtype[np.uint8]]):
    """A NumPy array of height x width x RGB, which shows in a notebook."""

    def save(self, path: FilePath) -> None:
        """As a PNG."""
        pixels = np.ascontiguousarray(self)
        _c.call("save_png", image_of(pixels), _c.text(os.fsencode(path)))

    def _repr_png_(self) -> bytes | None:
        if self.dtype != np.uint8 or self.ndim != 3 or self.shape[2] not in (1, 3, 4) or self.size == 0:
            return None
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "picture.png")
            self.save(path)
            return path.read_bytes()

    def __array_wrap__(self, array: Any, *context: Any) -> Any:
        """What is calculated from a picture is a plain array or number."""
        plain = np.asarray(array)
        return plain[()] if plain.ndim == 0 else plain
