"""The headers for bots, against stand-ins that are played from a list of units or from the corpus's traces."""
import collections
import csv
import itertools
import json
import lzma
import shutil
import subprocess
from pathlib import Path

from harness import CORPUS, PROGRAM, SOURCE, CommandTest, needs_corpus

BUILT = Path(PROGRAM).parent / "tests"
PLAIN = dict(id=1, type=0, owner=1, x=40, y=40, heading=0, turret_heading=-1, hp=40, max_hp=40, shields=0,
             max_shields=0, energy=-1, building=0, completed=1, order=3, moving=0, cooldown=0, flying=0, burrowed=0,
             hallucination=0, cloaked=0, visible_to=255, detected_by=255, target=0, loaded=0)
GROUND = ["M 8 8", "P 1", "P 3"] + [f"T {x} {y} {2 if x < 3 else 1 if x == 3 else 0} {int(x == 7)}"
                                    for x in range(8) for y in range(8)]


def unit(**values):
    return "U " + " ".join(str(value) for value in (PLAIN | values).values())


def table(path):
    with lzma.open(path, "rt") if path.suffix == ".xz" else path.open() as rows:
        yield from csv.DictReader(rows)


def by_id(tick):
    return {listed["id"]: listed for listed in tick["units"]}


class BotTest(CommandTest):
    def play(self, program, script, *flags, map_file="none.scx", feed="game.jsonl"):
        done = subprocess.run([BUILT / program, feed, map_file, *map(str, flags)], input="\n".join(script), text=True,
                              cwd=self.folder, capture_output=True, timeout=240)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.error = done.stderr
        return self.feed(feed) if (self.folder / feed).exists() else None

    def feed(self, name):
        self.run_program("check", "--strict", name)
        return [json.loads(line) for line in (self.folder / name).read_text().splitlines()]


class Both(BotTest):
    def test_a_unit_has_its_condition_order_and_target(self):
        script = GROUND + [
            unit(id=5, heading=192, hp=10, shields=15, max_shields=60, energy=50, order=10, cooldown=3, target=6),
            unit(id=6, type=177, owner=11, building=1), unit(id=7, type=109, building=1, completed=0),
            unit(id=8, loaded=1), unit(id=9, order=87), unit(id=10, moving=1, cooldown=3), "F 0"]
        for program, owner in ("bwapi_bot", 0), ("openbw_player", 1):
            with self.subTest(program):
                header, tick = self.play(program, script, feed=program + ".jsonl")
                units = by_id(tick)
                self.assertEqual(list(units), [5, 6, 7, 9, 10])
                wanted = {"owner": owner, "heading": 270, "health": 0.25, "shields": 0.25, "energy": 0.25, "target": 6,
                          "action": "attack", "info": {"order": "attack"}}
                self.assertEqual({key: units[5][key] for key in wanted}, wanted)
                self.assertEqual((units[6]["health"], "owner" in units[6], "shields" in units[6]), (0.5, False, False))
                self.assertEqual(units[7]["progress"], 0.25)
                self.assertEqual([units[number]["action"] for number in (7, 9, 10)], ["build", "gather", "move"])
                stats = next(own for own in tick["stats"] if own["player"] == owner)
                self.assertEqual([stats[name] for name in ("minerals", "gas", "supply", "supply_limit")],
                                 [51, 8, 4.5, 10])
                self.assertEqual(header["map"]["rows"], ["dddrwccc"] * 8)
                self.assertEqual(header["map"]["levels"], ["00000001"] * 8)

    def test_deaths_between_lines_and_after_the_last_are_kept_and_a_refinery_dies_into_its_geyser(self):
        script = GROUND + [unit(id=1), unit(id=2), unit(id=3, type=110, building=1), "F 0",
                           unit(id=4), "F 1", "N", unit(id=2), unit(id=3, type=188, owner=11, building=1),
                           "D 1 1", "D 3 1", "D 4 1", "F 2", "F 8", "F 8", "N", "D 2 1", "F 9"]
        for program in "bwapi_bot", "openbw_player":
            ticks = self.play(program, script, feed=program + ".jsonl")[1:]
            self.assertEqual([(tick["tick"], tick["deaths"]) for tick in ticks], [(0, []), (8, [1, 3]), (9, [2])])


class Bwapi(BotTest):
    def test_a_bots_drawing_and_notes_make_a_valid_feed_whatever_they_hold(self):
        header, _, tick = self.play("bwapi_bot", GROUND + [unit(id=1), unit(id=2), "F 0", "F 4", "F 8"], 1)
        self.assertEqual(header["players"], [{"id": 0, "color": "#f40404", "name": 'A"b\ufffd\ufffd1'},
                                             {"id": 1, "color": "#0c48cc", "name": 'A"b\ufffd\ufffd3'}])
        line, circle, text = tick["shapes"]
        self.assertEqual(line, {"line": [0, 0, 8, 1000000], "color": "#00ff80", "player": 0})
        self.assertEqual((circle["circle"], text["text"]), ([10, 20, 0], "two\nlines " + "x" * 990))
        self.assertEqual(by_id(tick)[1]["label"], "scout")
        self.assertEqual(by_id(tick)[1]["info"], {"order": 3, "plan": "hold \\ wait", "odds": 0.25})
        self.assertEqual(len(by_id(tick)[2]["info"]), 32)
        self.assertEqual([(own["player"], own["confidence"]) for own in tick["stats"]], [(0, -1.5)])

    def test_under_fog_minerals_and_creep_stay_and_an_undetected_enemy_has_no_health(self):
        minerals = [unit(id=number, type=176, owner=11, building=1, x=x, visible_to=0) for number,
                    x in ((1, 40), (2, 200))]
        _, first, second = self.play("bwapi_bot", GROUND + minerals + [
            "C 0 0 1", "C 7 7 1", "V 0 0 2", "F 0", "V 0 0 8", "V 6 1 2", "N", minerals[0],
            unit(id=3, owner=3, cloaked=1, detected_by=8),
            unit(id=4, owner=3, type=109, building=1, completed=0, hp=22),
            "F 8"], 1)
        self.assertEqual((first["creep"], second["creep"]), ([[0, 0, 1]], []))
        self.assertEqual(second["vision"], [[0, 0, []], [6, 1, [0]]])
        units = by_id(second)
        self.assertEqual(list(units), [1, 3, 4], "the field whose place is now in sight has gone")
        self.assertEqual((units[3]["detected_by"], "health" in units[3], units[4]["progress"]), ([], False, 0.5))

    def test_each_game_has_a_file_of_its_own_and_none_is_replaced(self):
        self.write("game.jsonl", "mine")
        subprocess.run([BUILT / "bwapi_bot", "game.jsonl", "none"], cwd=self.folder, check=True, text=True,
                       input="\n".join(GROUND + [unit(), "C 1 1 1", "F 0", "F 8", "F 0"]))
        self.assertEqual((self.folder / "game.jsonl").read_text(), "mine")
        first, second = self.feed("game-2.jsonl"), self.feed("game-3.jsonl")
        self.assertEqual(([tick["tick"] for tick in first[1:]], second[1]["creep"]), ([0, 8], [[1, 1, 1]]))
        self.assertNotIn("vision", first[1], "in a replay it would be everyone's together")

    def test_no_fault_leaves_a_call(self):
        self.assertIsNone(self.play("bwapi_bot", GROUND + ["F 0", "F 8"], feed="missing/game.jsonl"))
        self.assertEqual(self.error, "missing/game.jsonl: cannot be opened for writing")
        self.assertEqual(len(self.play("bwapi_bot", GROUND + ["F 0", "X", "F 8", "F 16"])), 2)
        self.assertEqual(self.error, "game.jsonl: the game has gone")


class SlowWindows(BotTest):
    def test_both_build_into_a_32_bit_dll_after_windows_h(self):
        for source in "bwapi_bot.cpp", "openbw_player.cpp":
            subprocess.run(["i686-w64-mingw32-g++-win32", "-std=c++17", "-shared", "-Wall", "-Wextra", "-Wconversion",
                            "-Wshadow", "-Werror", "-I", SOURCE / "include", "-I", "stand_ins", source,
                            "-o", self.folder / "bot.dll"], check=True)
            dll = (self.folder / "bot.dll").read_bytes()
            self.assertEqual(dll[int.from_bytes(dll[0x3C:0x40], "little"):][:6], b"PE\0\0\x4C\x01")


@needs_corpus
class RealTrace(BotTest):
    """Half a minute of the busiest fight, frame by frame, which holds a frame with sprites and fog."""
    FIRST, SPRITES, LAST = 35280, 35384, 35800

    @classmethod
    def setUpClass(cls):
        cls.game = CORPUS / "traces/broodwar/terran-zerg"
        kinds = {row["id"]: row for row in table(cls.game.parent / "unit-types.csv")}
        rows = itertools.takewhile(lambda row: int(row["frame"]) <= cls.LAST, table(cls.game / "units-minute.csv.xz"))
        cls.rows = {int(frame): list(group) for frame, group in itertools.groupby(rows, lambda row: row["frame"])}
        cls.deaths = [row for row in table(cls.game / "deaths.csv.xz") if cls.FIRST < int(row["frame"]) <= cls.LAST]
        cls.sprites, cls.images, cls.vision = (
            [row for row in table(cls.game / f"{name}.csv.xz") if int(row["frame"]) == cls.SPRITES]
            for name in ("sprites", "images", "vision"))
        events = collections.defaultdict(list)
        for row in cls.deaths:
            events[int(row["frame"])].append("D {id} {destroyed}".format(**row))
        for row in table(cls.game / "creep.csv.xz"):
            events[max(int(row["frame"]), cls.FIRST)].append("C {tile_x} {tile_y} {creep}".format(**row))
        events[cls.SPRITES] += ["V {tile_x} {tile_y} {visible_to}".format(**row) for row in cls.vision]
        for row in cls.sprites:
            events[cls.SPRITES].append("S {unit_id} {owner} {elevation} {x} {y} {turret} {visible_to}".format(**row))
            events[cls.SPRITES] += [
                "I {image_type} {image_frame} {flipped} {offset_x} {offset_y} {draw_mode} {hidden}".format(**image)
                for image in cls.images if image["sprite"] == row["sprite"]]
        cls.script = ["M 112 128", "P 0", "P 1"]
        cls.script += ["T {tile_x} {tile_y} {walkable} {height}".format(**row)
                       for row in table(cls.game / "tiles.csv.xz")]
        for frame, listed in cls.rows.items():
            cls.script += ["N", *(unit(**{key: row[key] for key in PLAIN if key in row},
                                       **{key: kinds[row["type"]][key] for key in ("building", "max_shields")},
                                       order={"gather": 87, "build": 75}.get(row["action"], 3),
                                       moving=int(row["action"] == "move"), cooldown=int(row["action"] == "attack"))
                                  for row in listed), *events[frame], f"F {frame}"]

    def assert_true_to_the_trace(self, ticks, id_of):
        self.assertEqual([tick["tick"] for tick in ticks], list(range(self.FIRST, self.LAST + 1, 8)))
        for tick in ticks:
            units = by_id(tick)
            self.assertEqual(len(units), len(self.rows[tick["tick"]]))
            for row in self.rows[tick["tick"]]:
                sent = units[id_of(int(row["id"]))]
                self.assertEqual((sent["x"], sent["y"], sent["action"], sent["seen_by"], "burrowed" in sent),
                                 (int(row["x"]), int(row["y"]), row["action"],
                                  [slot for slot in (0, 1) if int(row["visible_to"]) >> slot & 1],
                                  row["burrowed"] == "1"))
                self.assertAlmostEqual((sent["heading"] - int(row["heading"]) * 360 / 256 + 1) % 360, 1, 2)

    def died(self, kinds):
        def was_sent(row):
            return any(listed["id"] == row["id"] for listed in self.rows[(int(row["frame"]) - 1) // 8 * 8])
        return {int(row["id"]) for row in self.deaths if row["destroyed"] in kinds and was_sent(row)}

    def test_bwapi_in_a_replay_with_the_map_copied_beside_the_feed(self):
        shutil.copy(self.game / "scenario.chk", self.folder)
        (self.folder / "write").mkdir()
        header, *ticks = self.play("bwapi_bot", self.script, map_file="scenario.chk", feed="write/game.jsonl")
        self.assertEqual((self.folder / "write" / header["map"]).read_bytes(),
                         (self.game / "scenario.chk").read_bytes())
        self.assert_true_to_the_trace(ticks, lambda number: number)
        self.assertEqual({number for tick in ticks for number in tick["deaths"]}, self.died("01"))

    def test_openbw_with_its_sprites_and_fog(self):
        def id_of(number):
            return number // 1700 * 2048 + number % 1700
        header, *ticks = self.play("openbw_player", self.script, map_file=self.game / "scenario.chk")
        self.assertEqual(header["players"],
                         [{"id": 0, "color": "#f40404"}, {"id": 1, "color": "#0c48cc", "name": "One"}])
        self.assert_true_to_the_trace(ticks, id_of)
        self.assertGreater(len(self.died("1")), 20)
        self.assertEqual({number for tick in ticks for number in tick["deaths"]}, set(map(id_of, self.died("1"))))
        tick = ticks[(self.SPRITES - self.FIRST) // 8]
        self.assertEqual({(x, y): seers for x, y, seers in tick["vision"]}, {
            (int(row["tile_x"]), int(row["tile_y"])): [slot for slot in (0, 1) if int(row["visible_to"]) >> slot & 1]
            for row in self.vision if int(row["visible_to"]) & 3})
        shown = [image for image in self.images if image["hidden"] == "0"]
        self.assertEqual(sorted((image["id"], image["frame"]) for sprite in tick["sprites"]
                                for image in sprite["images"]),
                         sorted((int(image["image_type"]), int(image["image_frame"])) for image in shown))
        self.assertEqual(sum("unit" in sprite and "turret" in sprite for sprite in tick["sprites"]),
                         sum(row["turret_heading"] != "-1" for row in self.rows[self.SPRITES]))
