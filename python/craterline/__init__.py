"""Draws real-time-strategy games into NumPy arrays, on any CPU.

    game = craterline.Game([["grass"] * 20] * 20)
    game.submit(0, [{"id": 1, "type": "tank", "owner": 0, "x": 320, "y": 320}])
    game.render(craterline.View(640, 480, zoom=2)).save("tank.png")
"""
from . import _c
from ._art import Art
from ._batch import Batch
from ._c import AUTO, NO_UNIT, Error
from ._game import Game
from ._gui import Gui, Message
from ._picture import Picture
from ._setup import TERRAIN
from ._units import ACTIONS, FLAGS, HAS_ENERGY, HAS_TARGET, UNIT
from ._video import Video
from ._view import PLANES, View

__version__: str = _c.library.crl_version().decode()
__all__ = ["ACTIONS", "AUTO", "FLAGS", "HAS_ENERGY", "HAS_TARGET", "NO_UNIT", "PLANES", "TERRAIN", "UNIT", "Art",
           "Batch", "Error", "Game", "Gui", "Message", "Picture", "Video", "View"]
