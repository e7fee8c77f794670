"""What the tests of the `craterline` command share."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image, ImageChops

PROGRAM = os.environ["CRATERLINE_PROGRAM"]
# Tests leave the user's cache of art alone, but share that of the compiler.
os.environ.setdefault("CCACHE_DIR", str(Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "ccache")))
os.environ["XDG_CACHE_HOME"] = str(Path(PROGRAM).parent / "tests/cache")
SOURCE = Path(__file__).resolve().parents[2]
SKIRMISH = SOURCE / "examples/skirmish.jsonl"
CORPUS = Path(os.environ["CRATERLINE_CORPUS"]) if "CRATERLINE_CORPUS" in os.environ else None
needs_corpus = unittest.skipUnless(CORPUS, "CRATERLINE_CORPUS is not set")
# Without the runtime folder, nothing finds the user's Wayland display or sound server by its usual name.
DESKTOP = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "GDK_BACKEND", "SDL_VIDEODRIVER")
# A GPU's driver complains of Xvfb.
LAVAPIPE = {"VK_ICD_FILENAMES": f"/usr/share/vulkan/icd.d/lvp_icd.{os.uname().machine}.json"}
NO_DISPLAY = {name: value for name, value in os.environ.items() if name not in DESKTOP} | LAVAPIPE


def header(width=64, height=48):
    rows = ["".join(".,"[(x // 5 + y // 3) % 2] for x in range(width)) for y in range(height)]
    return {"craterline": 1, "map": {"legend": {".": "grass", ",": "dirt"}, "rows": rows},
            "players": [{"name": "Red"}, {"name": "Blue"}]}


def tank(number, x, y, owner=0, **more):
    return {"id": number, "type": "tank", "owner": owner, "x": x, "y": y, **more}


def lines(*objects):
    return "".join(json.dumps(item) + "\n" for item in objects)


def differing_box(a, b):
    return ImageChops.difference(a.convert("RGB"), b.convert("RGB")).getbbox()


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="craterline-test-")))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run_program(self, *arguments, status=0, feed=""):
        done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, env=NO_DISPLAY, input=feed,
                              capture_output=True, encoding="utf-8", errors="replace", timeout=240)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def refusal(self, *arguments, status=1):
        done = self.run_program(*arguments, status=status)
        self.assertEqual(done.stdout, "")
        self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
        return done.stderr

    def render(self, source, *flags, feed=""):
        self.warnings = self.run_program("render", source, "-o", "out.png", *flags, feed=feed).stderr
        with Image.open(self.folder / "out.png") as picture:
            return picture.convert("RGB")

    def info(self, source):
        return json.loads(self.run_program("info", source, "--json").stdout)
