import ctypes
import os
from typing import NamedTuple

from . import _c
from ._art import Art, make_with
from ._picture import FilePath, Pixels, target_of

MOUSE_EVENTS = ("move", "press", "release")
BUTTONS = ("left", "middle", "right")
KEYS = {"backspace": 8, "tab": 9, "enter": 13, "escape": 27, "delete": 127, "left": -1, "right": -2, "up": -3,
        "down": -4, "home": -5, "end": -6, "page_up": -7, "page_down": -8}


class Message(NamedTuple):
    """What a gadget says, such as ("GBM_SELECTED", "ButtonOk", "OK", 0)."""

    name: str
    window: str
    text: str
    value: int


class Gui(_c.Handle):
    """A .wnd layout. Each kind of input says whether the GUI took it."""

    def __init__(self, path: FilePath, width: int = 1280, height: int = 800, *, language: str = "",
                 art: Art | None = None) -> None:
        make_with(art, self, "gui", "open", _c.text(os.fsencode(path)), _c.text(language), _c.whole(width, "width"),
                  _c.whole(height, "height"))

    def _input(self, kind: int, x: int = 0, y: int = 0, value: int = 0, modifiers: int = 0, text: str = "") -> bool:
        taken = ctypes.c_int32()
        event = _c.Event(_c.text(text), kind, _c.whole(x, "x"), _c.whole(y, "y"), _c.whole(value, "value"), modifiers)
        self._call("input", event, ctypes.byref(taken))
        return bool(taken.value)

    def mouse(self, event: str, x: int, y: int, button: str = "left", *, double: bool = False) -> bool:
        """`event` is "move", "press" or "release"."""
        return self._input(_c.choice(event, MOUSE_EVENTS, "event"), x, y, _c.choice(button, BUTTONS, "button"),
                           8 * double)

    def wheel(self, x: int, y: int, steps: int) -> bool:
        return self._input(3, x, y, steps)

    def key(self, key: str, pressed: bool = True, *, shift: bool = False, control: bool = False,
            alt: bool = False) -> bool:
        """A character, or a name such as "enter" or "page_up"."""
        if len(key) != 1:
            _c.choice(key, tuple(KEYS), "key")
        value = KEYS[key] if key in KEYS else ord(key.lower()[0])
        return self._input(4 if pressed else 5, value=value, modifiers=shift + 2 * control + 4 * alt)

    def type_text(self, text: str) -> bool:
        return self._input(6, text=text)

    def messages(self) -> list[Message]:
        """Those since the last call."""
        found: list[Message] = []
        message = _c.Message()
        with self._lock:
            while True:
                self._call("poll", message)
                if not message.name:
                    return found
                name, window, text = (raw.decode(errors="replace")
                                      for raw in (message.name, message.window, message.text))
                found.append(Message(name, window, text, message.value))

    def set_text(self, window: str, text: str) -> None:
        self._call("set_text", _c.text(window), _c.text(text))

    def show(self, window: str, shown: bool = True) -> None:
        self._call("show", _c.text(window), int(shown))

    def draw(self, pixels: Pixels, seconds: float = 0, *, bgra: bool = False) -> None:
        """Over what the array holds, laid out for its size. `seconds` have passed since the last time."""
        self._call("draw", target_of(pixels, bgra), ctypes.c_double(seconds))
