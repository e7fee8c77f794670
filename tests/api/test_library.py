import math
import re
import subprocess
import sys
from pathlib import Path

from desktop import PATIENCE, WindowTest
from harness import PROGRAM, SOURCE, CommandTest, differing_box
from PIL import Image

BUILD = Path(PROGRAM).parent


def output_of(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


class Library(CommandTest):
    def test_it_exports_the_committed_list_which_is_the_header(self):
        listed = (SOURCE / "tests/api/exported_symbols.txt").read_text().split()
        exported = output_of("nm", "-D", "--defined-only", "--just-symbols", BUILD / "libcraterline.so").split()
        declared = re.findall(r"CRL_API [\w* ]+?(crl_\w+)\(", (SOURCE / "include/craterline/craterline.h").read_text())
        self.assertEqual(sorted(exported), listed)
        self.assertEqual(sorted(declared), listed)

    def test_it_loads_no_window_or_gpu_library(self):
        loaded = output_of("ldd", BUILD / "libcraterline.so")
        self.assertIn("libfreetype", loaded)
        self.assertNotRegex(loaded, r"lib(SDL|X|xcb|wayland|GL|EGL|vulkan|drm|gtk|wx|enet)")

    def test_the_headers_suit_strict_and_older_compilers(self):
        for compiler, standard, name in (("gcc", "c99", "craterline.h"), ("g++", "c++17", "craterline.hpp")):
            source = self.write("user." + ("c" if compiler == "gcc" else "cpp"), f"#include <craterline/{name}>\n")
            output_of(compiler, f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow",
                      "-Wcast-qual", "-Werror", "-fsyntax-only", "-I", SOURCE / "include", source)


class Examples(WindowTest):
    def assert_battle(self, path):
        with Image.open(path) as picture:
            pixels = list(picture.convert("RGB").getdata())
        self.assertGreater(sum(red > 2 * max(green, blue) + 40 for red, green, blue in pixels), 200)
        self.assertGreater(sum(blue > 2 * red + 40 for red, green, blue in pixels), 200)

    def test_each_is_under_a_hundred_lines(self):
        for name in ("battle_to_png.c", "sdl_loop.cpp", "observations.py"):
            self.assertLess(len((SOURCE / "examples" / name).read_text().splitlines()), 100, name)

    def test_c_draws_a_battle(self):
        output_of(BUILD / "battle_to_png", self.folder / "c.png")
        self.assert_battle(self.folder / "c.png")

    def test_python_draws_a_battle(self):
        output_of("env", f"PYTHONPATH={BUILD / 'python'}", sys.executable, "-B", SOURCE / "examples/observations.py",
                  self.folder / "python.png")
        self.assert_battle(self.folder / "python.png")

    def test_the_sdl_loop_picks_and_leaves_craters(self):
        self.program = self.start([BUILD / "sdl_loop"], env=self.environment, text=True, stdout=subprocess.PIPE,
                                  stderr=subprocess.PIPE)
        self.find_window("Craterline in SDL", state=None)
        middle = (440, 260, 520, 340)
        self.until(lambda: self.screenshot(middle).getbbox())
        before = self.screenshot(middle)
        self.xdotool("mousemove", 480, 300, "click", 3)
        self.until(lambda: differing_box(self.screenshot(middle), before))
        # Twelve tanks are spread round a ring, so one of these lands on a tank.
        for degrees in range(0, 40, 4):
            self.xdotool("mousemove", round(480 + 200 * math.cos(math.radians(-degrees))),
                         round(297 + 200 * math.sin(math.radians(-degrees))), "click", 1)
        self.xdotool("key", "Escape")
        printed, errors = self.program.communicate(timeout=PATIENCE)
        self.assertEqual(self.program.returncode, 0, errors)
        self.assertRegex(printed, r"^crater at 640, 640\nselected \d+")
