import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _c

Pixels = NDArray[np.uint8]
FilePath = str | os.PathLike[str]


def image_of(pixels: Pixels, bgra: bool = False) -> _c.Image:
    """Describes the array's own memory."""
    if pixels.dtype != np.uint8 or pixels.ndim != 3 or pixels.shape[2] not in ((4,) if bgra else (3, 4)):
        raise _c.Error(f"a picture is height x width x 3 or 4 of uint8, not {pixels.shape} of {pixels.dtype}")
    height, width, channels = pixels.shape
    if not pixels[:1].flags.c_contiguous or (height > 1 and pixels.strides[0] <= 0):
        raise _c.Error("a picture's rows must each be contiguous, and run downwards")
    stride = pixels.strides[0] if height > 1 else width * channels
    return _c.Image(pixels.ctypes.data, stride * (height - 1) + width * channels, stride, width, height,
                    0 if bgra else {4: 1, 3: 2}[channels])


def target_of(pixels: Pixels, bgra: bool) -> _c.Image:
    if not pixels.flags.writeable:
        raise _c.Error("the picture is read-only")
    return image_of(pixels, bgra)


class Picture(np.ndarray[Any, np.dtype[np.uint8]]):
    """A NumPy array of height x width x RGB, which shows in a notebook."""

    def save(self, path: FilePath) -> None:
        """As a PNG."""
        pixels = np.ascontiguousarray(self)
        _c.call("save_png", image_of(pixels), _c.text(os.fsencode(path)))

    def _repr_png_(self) -> bytes | None:
        if self.dtype != np.uint8 or self.ndim != 3 or self.shape[2] not in (3, 4) or self.size == 0:
            return None
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "picture.png")
            self.save(path)
            return path.read_bytes()

    def __array_wrap__(self, array: Any, *context: Any) -> Any:
        """What is calculated from a picture is a plain array or number."""
        plain = np.asarray(array)
        return plain[()] if plain.ndim == 0 else plain
