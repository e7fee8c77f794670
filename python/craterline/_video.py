import ctypes
import os

import numpy as np

from . import _c
from ._picture import FilePath, Pixels, image_of


class Video(_c.Handle):
    """Takes frames as they come. An .mp4, a .webm or a .gif needs ffmpeg, and appears once it is closed; a name
    such as "frames/%05d.png" needs nothing."""

    _has_frames = False

    def __init__(self, path: FilePath, fps: float = 30) -> None:
        super().__init__("video", "open", _c.text(os.fsencode(path)), ctypes.c_double(fps))

    def write(self, pixels: Pixels, *, bgra: bool = False, channel_first: bool = False) -> None:
        """Any array that `Game.draw` takes, in the size of the first."""
        frame = np.ascontiguousarray(pixels)
        self._call("write", image_of(frame, bgra, channel_first))
        self._has_frames = True

    def close(self) -> None:
        """Raises if it could not be written whole."""
        try:
            if self._has_frames and self._pointer:
                self._call("finish")
        finally:
            super().close()
