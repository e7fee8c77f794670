"""The look, pinned. `./run pictures` renews the references in tests/pictures; look at them before committing."""
import os
import struct
from pathlib import Path

from harness import PROGRAM, SOURCE, CommandTest, lines
from PIL import Image, ImageChops, ImageEnhance, ImageFilter, ImageStat

REFERENCES = SOURCE / "tests/pictures"
SIZE = (320, 200)

# Room for another version of FreeType or libm, and for nothing that can be seen.
MOST_MEAN_DIFFERENCE = 0.5  # of 255
PLAIN_DIFFERENCE = 24
MOST_SHARE_PLAINLY_DIFFERENT = 0.002

LEGEND = {".": "grass", ",": "dirt", "#": "cliff", "/": "ramp", "=": "cement", "-": "road", ":": "sand",
          "~": "shallow_water", "w": "deep_water"}
ROWS = ["..........##............",
        "..........##............",
        ".=====.....###//########",
        ".=====,,...,,,,,,,......",
        "-=====,,,,,,,,,,,,,,....",
        ".=====,,,,,,,,,,,,,,,...",
        "....,,,,,,,,,,,,,,,,,,..",
        "..:::::,,,,,,,,,,,,,,...",
        ".::~~~::..,,,,,,,,,,....",
        ".:~~ww~~:.....,,,.......",
        ".:~wwww~:...............",
        ".:~~ww~~:...............",
        "..::~~::................",
        "........................"]
LEVELS = ["0" * 12 + "1" * 12] * 2 + ["0" * 24] * 12
HEADER = {"craterline": 1, "map": {"legend": LEGEND, "rows": ROWS, "levels": LEVELS},
          "players": [{"name": "Blue", "color": "#2060e8"}, {"name": "Red", "color": "#e82818"}]}
ARMIES = [("factory", 0, 110, 120), ("tank", 0, 250, 150), ("tank", 0, 236, 214), ("trooper", 0, 300, 130),
          ("trooper", 0, 310, 168), ("trooper", 0, 296, 200), ("gunship", 0, 290, 96), ("warden", 0, 322, 228),
          ("skitter", 1, 350, 150), ("skitter", 1, 356, 186), ("spitter", 1, 420, 140), ("gorehorn", 1, 400, 216),
          ("stinger", 1, 440, 100), ("nest", 1, 600, 210)]

# By tileset: its number, and the tile groups of low ground, high ground, a liquid, a second soil and a cliff or wall.
TILESETS = {"platform": (1, 4, 8, 2, 6, 214), "ashworld": (3, 2, 6, 14, 10, 120), "jungle": (4, 2, 4, 6, 8, 36),
            "ice": (6, 2, 4, 12, 6, 36)}


def battle():
    units = [{"id": number, "type": kind, "owner": owner, "x": x, "y": y, "heading": 100 + 170 * owner,
              "action": "idle" if kind in ("factory", "nest") else "attack", "health": 0.4 if number == 3 else 1}
             for number, (kind, owner, x, y) in enumerate(ARMIES)]
    creep = [[x, y, 1] for x in range(14, 23) for y in range(4, 10) if (x - 18) ** 2 + 2 * (y - 6) ** 2 < 18]
    blast = {"type": "explosion_medium", "x": 385, "y": 175}
    return lines(HEADER, {"tick": 0, "units": units, "creep": creep}, {"tick": 40, "effects": [blast]},
                 {"tick": 46, "units": units})


def scarred_field():
    marks = [("crater", 330, 190, 34), ("crater", 372, 172, 20), ("crater", 180, 150, 24), ("burn", 260, 160, 28),
             ("blood", 300, 260, 16), ("footprint", 410, 250, 18), ("crater", 250, 270, 22)]
    return lines(HEADER, {"tick": 0, "units": [], "scars": [
        {"kind": kind, "x": x, "y": y, "radius": radius} for kind, x, y, radius in marks]})


def scout():
    """One who has crossed the map, so that there is ground in sight, ground remembered and ground unexplored."""
    others = [{"id": 2, "type": "nest", "owner": 1, "x": 150, "y": 130},
              {"id": 3, "type": "skitter", "owner": 1, "x": 560, "y": 260}]
    return lines(HEADER, *({"tick": tick, "units": [
        {"id": 1, "type": "trooper", "owner": 0, "x": 120 + 40 * tick, "y": 200, "sight": 128}, *others]}
        for tick in range(11)))


def starcraft_map(tileset, low, high, liquid, soil, cliff):
    def group(x, y):
        """Borders run in steps of two tiles by one, as the editor draws them."""
        to_plateau = abs(x // 2 - 7) + abs(y - 2)
        if to_plateau <= 5:
            return high if to_plateau <= 3 else cliff
        if abs(x // 2 - 1) + abs(y - 10) <= 3:
            return liquid
        return soil if abs(x // 2 - 8) + abs(y - 11) <= 3 else low

    tiles = [16 * group(x, y) for y in range(64) for x in range(64)]
    sections = {b"VER ": [205], b"ERA ": [tileset], b"DIM ": [64, 64], b"MTXM": tiles}
    return b"".join(struct.pack(f"<4sI{len(words)}H", tag, 2 * len(words), *words) for tag, words in sections.items())


def visible_difference(picture, reference):
    """In words; None when there is none."""
    if picture.size != reference.size:
        return f"its size is {picture.size}, not {reference.size}"
    red, green, blue = ImageChops.difference(picture, reference).split()
    apart = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    mean = ImageStat.Stat(apart).mean[0]
    share = sum(apart.histogram()[PLAIN_DIFFERENCE:]) / (picture.width * picture.height)
    if mean <= MOST_MEAN_DIFFERENCE and share <= MOST_SHARE_PLAINLY_DIFFERENT:
        return None
    return f"it differs by {mean:.2f} on average, and plainly in {share:.2%} of its pixels"


class Look(CommandTest):
    def check(self, name, picture):
        path = REFERENCES / f"{name}.png"
        with self.subTest(name):
            difference = visible_difference(picture, Image.open(path).convert("RGB")) if path.exists() else "it is new"
            if difference and "CRATERLINE_RENEW_PICTURES" in os.environ:
                picture.save(path, optimize=True)
                print(f"renewed {path}: {difference}")
            else:
                self.assertIsNone(difference, f"{path.name}: if the change is meant, run ./run pictures")

    def draw(self, name, source, *flags, feed=""):
        self.check(name, self.render(source, "--size", "%dx%d" % SIZE, *flags, feed=feed))
        self.assertEqual(self.warnings, "")

    def test_a_battle_at_three_zooms(self):
        for zoom in ("0.5", "1", "2"):
            self.draw(f"battle-zoom-{zoom}", "-", "--at", "345,170", "--zoom", zoom, feed=battle())

    def test_four_tilesets(self):
        for name, tileset in TILESETS.items():
            path = self.write("map.chk", starcraft_map(*tileset))
            self.draw(f"tileset-{name}", path, "--at", "320,200", "--zoom", "0.5")

    def test_scars(self):
        self.draw("scars", "-", "--at", "300,210", feed=scarred_field())

    def test_fog(self):
        self.draw("fog", "-", "--at", "360,210", "--zoom", "0.5", "--player", "0", feed=scout())

    def test_the_minimap(self):
        self.draw("minimap", "-", "--view", "minimap", feed=battle())

    def test_first_person(self):
        self.draw("first-person", "-", "--view", "first", "--follow", "2", feed=battle())

    def test_the_main_menu_and_the_battle_behind_it(self):
        gui = Path(PROGRAM).parent / "share/craterline/gui"
        self.check("menu", self.render(gui / "Window/MainMenu.wnd", "--data", gui, "--size", "480x270"))
        self.run_program()
        with Image.open(self.folder / "battle.png") as picture:
            self.check("menu-battle", picture.convert("RGB").reduce(4))

    def test_the_tolerance_lets_through_nothing_that_can_be_seen(self):
        reference = Image.open(REFERENCES / "battle-zoom-1.png").convert("RGB")
        lost_unit = reference.copy()
        lost_unit.paste(reference.crop((0, 0, 24, 24)), (113, 48))
        for worse in (reference.filter(ImageFilter.GaussianBlur(0.5)), ImageEnhance.Brightness(reference).enhance(0.97),
                      ImageChops.offset(reference, 1, 0), lost_unit):
            self.assertIsNotNone(visible_difference(worse, reference))
        self.assertIsNone(visible_difference(reference.point(lambda value: value + (value % 16 == 0)), reference))
