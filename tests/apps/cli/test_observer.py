import collections
import csv
import itertools
import json
import lzma
import subprocess
import sys

import numpy as np
from harness import CORPUS, SOURCE, CommandTest, differing_box, header, lines, needs_corpus, tank
from PIL import Image, ImageSequence


def war(secret=0):
    """Two fights at once and far apart, and a third much later where the first was."""
    west = [tank(1, 200, 200), tank(2, 260, 200, 1), tank(3, 200, 260, 1, type="rigger"), tank(4, 150, 200)]
    east = [tank(5, 1800, 1300, 1), tank(6, 1860, 1300 + secret, 1, hallucination=True)]
    return lines(header(),
                 {"tick": 0, "units": west + east, "stats": [{"player": 0, "gold": 50}, {"player": 1, "gold": secret}]},
                 {"tick": 100, "deaths": [2, 5, 6]},
                 {"tick": 300, "deaths": [3], "stats": [{"player": 0, "gold": 7.5}]},
                 {"tick": 600, "units": [west[0], tank(4, 750, 200)], "deaths": [1]},
                 {"tick": 700})


class Review(CommandTest):
    def test_fights_and_stats_are_the_same_in_a_feed_and_its_recording(self):
        facts = self.info(self.write("war.jsonl", war()))
        self.assertEqual(facts["fights"], [
            {"first_tick": 100, "last_tick": 300, "x": 230, "y": 230, "losses": {"1": {"rigger": 1, "tank": 1}}},
            {"first_tick": 100, "last_tick": 100, "x": 1800, "y": 1300, "losses": {"1": {"tank": 1}}},
            {"first_tick": 600, "last_tick": 600, "x": 200, "y": 200, "losses": {"0": {"tank": 1}}}])
        self.assertEqual(facts["stats"]["0"], {"workers": [[0, 0]], "army": [[0, 2], [600, 1]],
                                               "losses": [[0, 0], [600, 1]], "gold": [[0, 50], [300, 7.5]]})
        self.assertEqual(facts["stats"]["1"]["workers"], [[0, 1], [300, 0]])
        self.run_program("record", "war.jsonl", "-o", "war.crec")
        recorded = self.info("war.crec")
        self.assertEqual((recorded["fights"], recorded["stats"]), (facts["fights"], facts["stats"]))

    def test_the_first_releases_types_get_their_roles(self):
        stats = self.info(SOURCE / "tests/released/1/workers.crec")["stats"]["0"]
        self.assertEqual((stats["workers"], stats["army"]), ([[0, 2]], [[0, 1]]), "a rigger, a drone, a larva, a tank")

    def test_the_built_in_game_sends_its_own(self):
        self.run_program("simulate", "--ticks", 50, "-o", "game.crec")
        stats = self.info("game.crec")["stats"]["1"]
        self.assertEqual((stats["workers"][-1][1], stats["supply"][0][1] > 0, "crystals" in stats), (6, True, True))

    def test_bad_stats_info_and_labels_are_refused_with_their_place(self):
        for tick, message in [
                ({"stats": {"player": 0}}, 'stats must be a list'),
                ({"stats": [3]}, 'stats[0] must be an object'),
                ({"stats": [{"gold": 1}]}, '"player"'),
                ({"stats": [{"player": 5, "gold": 1}]}, "one of the header's players"),
                ({"stats": [{"player": 0, "gold": "much"}]}, 'stats[0].gold must be a number'),
                ({"stats": [{"player": 0, "g" * 64: 1}]}, "the limit is 1 to 63"),
                ({"stats": [{"player": 0, f"s{i}": 1} for i in range(65)]}, "limit of 64 names"),
                ({"units": [tank(1, 0, 0, info=[1])]}, 'units[0].info must be an object'),
                ({"units": [tank(1, 0, 0, info={"a": [1]})]}, 'units[0].info.a must be a string or a number'),
                ({"units": [tank(1, 0, 0, info={f"k{i}": i for i in range(33)})]}, "limit of 32 entries"),
                ({"units": [tank(1, 0, 0, label="x" * 201)]}, "limit of 200 bytes"),
                ({"units": [tank(1, 0, 0, energy=150)]}, "from 0 to 1")]:
            with self.subTest(message):
                said = self.refusal("info", self.write("bad.jsonl", lines(header(), {"tick": 0} | tick)))
                self.assertIn("bad.jsonl:2", said)
                self.assertIn(message, said)


class Sending(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("war.jsonl", war())

    def test_the_hud_holds_only_what_the_player_knew(self):
        flags = "--size", "640x360", "--at", "300,200", "--tick", 350, "--hud", "--labels"
        self.write("other.jsonl", war(90))
        mine = self.render("war.jsonl", *flags, "--player", 0)
        self.assertIsNone(differing_box(mine, self.render("other.jsonl", *flags, "--player", 0)))
        self.assertIsNotNone(differing_box(self.render("war.jsonl", *flags), self.render("other.jsonl", *flags)))
        left, top, _, bottom = differing_box(mine, self.render("war.jsonl", *flags[:-2], "--labels", "--player", 0))
        self.assertEqual((left < 10, top < 10, bottom > 345), (True, True, True), "the bars and the minimap")
        self.run_program("render", "war.jsonl", *flags[:4], *flags[6:], "--player", 0, "--ticks", "0:351",
                         "--speed", 14.7, "--fps", 2, "-o", "f/%d.png")
        self.assertIsNone(differing_box(mine, Image.open(self.folder / "f/2.png")), "a video's frame is the picture")

    def test_a_time_is_the_first_tick_that_shows_it(self):
        view = "--size", "200x100", "--at", "450,200"
        self.assertIsNone(differing_box(self.render("war.jsonl", *view, "--tick", "0:12"),
                                        self.render("war.jsonl", *view, "--tick", 286)))
        self.assertIsNotNone(differing_box(self.render("war.jsonl", *view, "--tick", "0:12"),
                                           self.render("war.jsonl", *view, "--tick", 285)))
        self.assertIn("ends at tick 700, or 0:29",
                      self.refusal("render", "war.jsonl", "-o", "x.png", "--tick", "1:00:00"))
        for typed in "1:5", "1:60", ":30", "1.5:00", "1:00-2:00":
            self.assertIn("like 24:50", self.refusal("render", "war.jsonl", "-o", "x.png", "--tick", typed, status=2))

    def test_a_clip_plays_like_the_whole(self):
        self.run_program("record", "war.jsonl", "--ticks", "0:05-0:20", "-o", "clip.crec")
        self.assertEqual([self.info("clip.crec")[key] for key in ("first_tick", "last_tick")], [120, 476])
        for tick, eyes in itertools.product((120, 310, 476), ((), ("--player", 0))):
            view = "--size", "700x300", "--at", "400,200", "--tick", tick, *eyes
            self.assertIsNone(differing_box(self.render("clip.crec", *view), self.render("war.jsonl", *view)), view)
        self.assertIn("ends at tick 700", self.refusal("record", "war.jsonl", "--ticks", "701:", "-o", "clip.crec"))
        self.assertEqual(self.info("clip.crec")["first_tick"], 120, "the older file stays")

    def test_a_gif_has_the_frames_and_leaves_nothing_beside_it(self):
        view = "--size", "161x99", "--at", "230,200"
        self.run_program("render", "war.jsonl", *view, "--ticks", "0:00-0:01", "--fps", 10, "-o", "out/x.gif")
        self.assertEqual([path.name for path in (self.folder / "out").iterdir()], ["x.gif"])
        with Image.open(self.folder / "out/x.gif") as gif:
            first = np.asarray(gif.convert("RGB"), int)
            self.assertEqual([frame.info["duration"] for frame in ImageSequence.Iterator(gif)], [100] * 11)
        self.assertLess(np.abs(first - np.asarray(self.render("war.jsonl", *view, "--tick", 0))).mean(), 4)
        self.assertIn("at most 50", self.refusal("render", "war.jsonl", "--fps", 60, "-o", "x.gif"))

    def test_a_label_lies_under_its_unit_and_names_only_when_asked(self):
        def picture(*flags, **more):
            return self.render("-", "--size", "200x200", "--at", "300,300", *flags,
                               feed=lines(header(), {"tick": 0, "units": [tank(1, 300, 300, **more)]}))
        named = picture("--labels")
        self.assertGreater(differing_box(picture(), named)[1], 116)
        self.assertIsNone(differing_box(named, picture(label="Tank")))


# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {"usual": np.eye(3),
        "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]}


def lab(rgb, eyes):
    linear = np.clip(np.array(eyes) @ (np.array(rgb) / 255) ** 2.2, 0.009, 1)
    x, y, z = np.cbrt(np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]) @ linear)
    return np.array([116 * y, 500 * (x - y), 200 * (y - z)])


class Symbols(CommandTest):
    def picture(self, units, *flags):
        return self.render("-", "--whole-map", *flags, feed=lines(header(128, 128), {"tick": 0, "units": units}))

    def test_a_soldier_is_found_on_a_whole_map_and_each_role_has_its_shape(self):
        bare = np.asarray(self.picture([], "--zoom", 0.25), int)
        shapes = []
        for kind in "trooper", "gunship", "rigger":
            picture = np.asarray(self.picture([tank(1, 2000, 2000, type=kind)], "--zoom", 0.25))
            changed = np.abs(picture - bare).max(2) > 40
            self.assertGreater(changed.sum(), 25 if kind == "rigger" else 70, kind)
            shapes.append(changed)
        for one, other in itertools.combinations(shapes, 2):
            self.assertGreater((one != other).sum(), 20)

    def test_two_sides_and_the_ground_stay_apart_for_the_colour_blind(self):
        picture = self.picture([tank(1, 1000, 1000), tank(2, 2000, 1000, 1)], "--zoom", 0.5, "--style", "symbols")
        self.assertEqual(len(picture.crop((0, 600, 2048, 2048)).getcolors()), 1, "the ground is flat")
        colors = [picture.getpixel(at) for at in ((504, 500), (1004, 500), (9, 9))]
        for (name, eyes), (one, other) in itertools.product(EYES.items(), itertools.combinations(colors, 2)):
            self.assertGreater(np.linalg.norm(lab(one, eyes) - lab(other, eyes)), 30, (name, one, other))
        self.assertEqual((picture.getpixel((500, 500)), picture.getpixel((1000, 500))), (colors[0], (255, 255, 255)))


@needs_corpus
class RealReplays(CommandTest):
    def test_rates_and_buildings_are_those_of_the_format_note(self):
        for name, kept, rates in [("legacy-1v1", 264, {(243, 207), (257, 211)}),
                                  ("remastered-1v1", 108, {(322, 257), (322, 224)}),
                                  ("false-frame-count", 103, {(217, 170), (254, 206)})]:
            facts = self.info(CORPUS / f"starcraft/replays/{name}.rep")
            self.assertEqual({(player["apm"], player["eapm"]) for player in facts["players"]}, rates)
            self.assertEqual(len(facts["buildings"]), kept)
            self.assertEqual(sum(step["kind"] == "build" for player in facts["players"]
                                 for step in player["build_order"]), kept)

    def test_a_tick_shows_blueprints_under_a_notice_and_no_tick_the_bare_map(self):
        replay = CORPUS / "starcraft/replays/legacy-1v1.rep"
        first = self.info(replay)["buildings"][0]
        view = "--size", "400x300", "--at", f"{first['x']},{first['y']}"
        bare, before, after = (np.asarray(self.render(replay, *view, *more), int)
                               for more in ((), ("--tick", first["frame"] - 1), ("--tick", first["frame"] + 6)))
        middle = np.s_[140:160, 190:210]
        self.assertEqual([(picture[middle][..., 2] - picture[middle][..., 0]).mean() > 80
                          for picture in (bare, before, after)], [False, False, True], "blue")
        self.assertEqual(self.render(CORPUS / "starcraft/replays/no-commands.rep", *view, "--tick", 9999).width, 400)
        self.assertGreater(np.abs(before[5:15, 5:300] - bare[5:15, 5:300]).mean(), 20)


@needs_corpus
class RealFights(CommandTest):
    def test_they_hold_each_death_of_the_trace_once(self):
        game = CORPUS / "traces/broodwar"
        feed = subprocess.run([sys.executable, SOURCE / "examples/broodwar_trace.py", game, "units-minute.csv.xz"],
                              check=True, capture_output=True, text=True).stdout
        with lzma.open(game / "deaths.csv.xz", "rt") as rows:
            died = collections.Counter(
                (row["owner"], f"starcraft:{row['type']}") for row in csv.DictReader(rows)
                if 21120 < int(row["frame"]) < 22560 and (row["destroyed"], row["off_map"]) == ("1", "0"))
        found = collections.Counter()
        for fight in json.loads(self.run_program("info", "-", "--json", feed=feed).stdout)["fights"]:
            found.update({(player, kind): count for player, own in fight["losses"].items() for kind,
                          count in own.items()})
        self.assertGreater(died.total(), 50)
        self.assertEqual(found, died)
