"""The C interface, as ctypes sees it. ctypes releases the GIL for every call."""
import ctypes
import threading
import warnings
from ctypes import POINTER, c_char_p, c_double, c_float, c_int32, c_int64, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any, NoReturn, SupportsIndex, TypeVar

from numpy.typing import NDArray

AUTO = -32768
NO_UNIT = -2 ** 63

Warn = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)
Self = TypeVar("Self", bound="Handle")


class Error(Exception):
    """An argument or a file was refused. The message says why."""


class Sized(ctypes.Structure):
    def __init__(self, *fields: Any, **named: Any) -> None:
        super().__init__(ctypes.sizeof(self), *fields, **named)


class Array(ctypes.Structure):
    _fields_ = [("items", c_void_p), ("count", c_size_t), ("stride", c_size_t), ("item_size", c_size_t)]


class Image(Sized):
    _fields_ = [("size", c_size_t), ("pixels", c_void_p), ("bytes", c_size_t), ("stride", c_size_t),
                ("width", c_int32), ("height", c_int32), ("format", c_int32)]


class ArtOptions(Sized):
    _fields_ = [("size", c_size_t), ("folders", POINTER(c_char_p)), ("folder_count", c_size_t), ("warn", Warn),
                ("user", c_void_p), ("threads", c_int32), ("budget_mb", c_int32), ("no_gore", c_int32)]


class Player(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("id", c_int32), ("color", c_uint32), ("sees_with", c_uint32)]


class Setup(Sized):
    _fields_ = [("size", c_size_t), ("map_path", c_char_p), ("map_bytes", c_char_p), ("map_byte_count", c_size_t),
                ("tiles", c_char_p), ("levels", c_char_p), ("width", c_int32), ("height", c_int32),
                ("players", Array), ("tick_ms", c_double)]


class GameInfo(Sized):
    _fields_ = [("size", c_size_t), ("width", c_int32), ("height", c_int32), ("first_tick", c_int32),
                ("last_tick", c_int32), ("tick_ms", c_double)]


class Frame(Sized):
    _fields_ = [("size", c_size_t), ("units", Array), ("deaths", Array), ("tick", c_int32)]


class View(Sized):
    _fields_ = [("size", c_size_t), ("selected", Array), ("unit", c_int64), ("kind", c_int32), ("player", c_int32),
                ("width", c_int32), ("height", c_int32), ("x", c_float), ("y", c_float), ("zoom", c_float),
                ("heading", c_float), ("pitch", c_float), ("unused", c_float), ("fov", c_float),
                ("style", c_int32), ("labels", c_int32), ("hud", c_int32)]


class Frames(Sized):
    _fields_ = [("size", c_size_t), ("ticks", Array), ("units", Array), ("deaths", Array)]


class Planes(Sized):
    _fields_ = [("size", c_size_t), ("pixels", c_size_t), ("planes", c_void_p * 9)]


class PageOptions(Sized):
    _fields_ = [("size", c_size_t), ("first_tick", c_int32), ("end_tick", c_int32), ("finds_action", c_int32),
                ("install_art", c_int32)]


class VideoOptions(Sized):
    _fields_ = [("size", c_size_t), ("fps", c_double), ("speed", c_double), ("first_tick", c_int32),
                ("end_tick", c_int32), ("follows_action", c_int32)]


class Event(Sized):
    _fields_ = [("size", c_size_t), ("text", c_char_p), ("kind", c_int32), ("x", c_int32), ("y", c_int32),
                ("value", c_int32), ("modifiers", c_uint32)]


class Message(Sized):
    _fields_ = [("size", c_size_t), ("name", c_char_p), ("window", c_char_p), ("text", c_char_p), ("value", c_int32)]


library = ctypes.CDLL(str(Path(__file__).with_name("libcraterline.so")))
library.crl_version.restype = library.crl_error.restype = c_char_p

# An exception cannot leave a callback, so warnings wait for the call to return, in the thread that made it.
unheard: dict[int, list[str]] = {}
hear = Warn(lambda user, text: unheard.setdefault(threading.get_ident(), []).append(text.decode(errors="replace")))


def call(name: str, *arguments: Any) -> None:
    """Structs are passed by their address."""
    status = getattr(library, "crl_" + name)(
        *(ctypes.byref(value) if isinstance(value, ctypes.Structure) else value for value in arguments))
    message = library.crl_error().decode(errors="replace") if status != 0 else ""
    for warning in unheard.pop(threading.get_ident(), ()):
        warnings.warn(warning, stacklevel=4)
    if status != 0:
        raise MemoryError(message) if status == 3 else Error(message)


def whole(value: int, name: str, bits: int = 31) -> int:
    """ctypes would wrap a larger one round."""
    if not -2 ** bits <= value < 2 ** bits or value != int(value):
        raise Error(f"{name} is {value}; it must be a whole number of at most {bits} bits")
    return int(value)


def text(value: str | bytes) -> bytes:
    encoded = value.encode() if isinstance(value, str) else value
    if b"\0" in encoded:
        raise Error(f"{value!r} has a NUL character")
    return encoded


def choice(value: str, names: tuple[str, ...], name: str) -> int:
    if value not in names:
        raise Error(f"{name} is {value!r}; it must be one of {', '.join(names)}")
    return names.index(value)


def array_of(items: NDArray[Any]) -> Array:
    """The caller keeps `items`, which is contiguous."""
    return Array(items.ctypes.data, items.size, items.itemsize, items.itemsize)


class Handle:
    """Owns an object of the library's, and lets one thread at a time use it."""

    def __init__(self, kind: str, opener: str, *arguments: Any) -> None:
        # The library may warn for as long as its object lives, even while the interpreter shuts down.
        self._close, self._hear = getattr(library, f"crl_{kind}_close"), hear
        self._kind, self._lock, self._pointer = kind, threading.RLock(), c_void_p()
        call(f"{kind}_{opener}", *arguments, ctypes.byref(self._pointer))

    def _call(self, name: str, *arguments: Any) -> None:
        with self._lock:
            if not self._pointer:
                raise Error(f"the {self._kind} is closed")
            call(f"{self._kind}_{name}", self._pointer, *arguments)

    def _release(self) -> None:
        """A signal handler can come between any two lines of a call, so the pointer is emptied in place."""
        address, self._pointer.value = self._pointer.value, None
        self._close(type(self._pointer)(address))

    def close(self) -> None:
        with self._lock:
            self._release()

    def __reduce_ex__(self, protocol: SupportsIndex) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled; make another")

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __del__(self) -> None:
        if hasattr(self, "_pointer"):
            self._release()
