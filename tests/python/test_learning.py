"""Batches, planes, formats and videos, from Python."""
import json
import os
import shutil
import subprocess
import sys
import threading
import unittest
import warnings
from pathlib import Path

import numpy as np
from harness import PROGRAM, CommandTest, header, lines, tank
from PIL import Image

PACKAGE = Path(PROGRAM).parent / "python"
EXAMPLES = Path(__file__).parents[2] / "examples"
sys.path.insert(0, str(PACKAGE))
import craterline  # noqa: E402
from craterline import NO_UNIT, Batch, Error, Game, View  # noqa: E402

equal = np.testing.assert_array_equal
VIEWS = (View(150, 101, at=(300, 330), player=0), View(84, 84, "whole_map", player=0),
         View(90, 60, "whole_map", player=0), View(64, 64, "minimap", player=0),
         View(96, 64, "first", at=(300, 480), player=0))


def new_game(art=None):
    ground = np.full((20, 20), "grass", "U16")
    ground[:, 10:] = "dirt"
    return Game(ground, art=art)


def rows_for(game, count, tick):
    dice = np.random.default_rng(5)
    x, y = dice.uniform(200, 420, (2, count, 6)) + tick * 3
    return game.make_units(id=np.tile(np.arange(6), (count, 1)), type=["tank", "trooper", "gunship"] * 2,
                           owner=[0, 1] * 3, x=x, y=y, health=0.5, action="attack")


class Batches(CommandTest):
    def test_it_gives_the_pixels_and_planes_of_games_that_share_nothing(self):
        apart = [new_game(craterline.Art()) for _ in range(5)]
        batches = [Batch([new_game() for _ in apart], threads) for threads in (1, 3)]
        for tick in range(4):
            rows = rows_for(apart[0], 5, tick)
            deaths = np.full((5, 1), NO_UNIT)
            if tick >= 2:  # each loses another unit, so their scars differ
                deaths[:, 0] = np.arange(5) if tick == 2 else NO_UNIT
                rows["id"][np.arange(5), np.arange(5)] = NO_UNIT
            for game, row, dead in zip(apart, rows, deaths):
                game.submit(tick * 100, row[row["id"] != NO_UNIT], dead[dead != NO_UNIT])
            for batch in batches:
                batch.submit(tick * 100, rows, deaths)
                for view in VIEWS:
                    equal(batch.render(view), [game.render(view) for game in apart], view)
        for view in VIEWS:
            for name, plane in batches[1].planes(view).items():
                equal(plane, [game.planes(view, [name])[name] for game in apart], name)
        views = [View(40, 30, at=(200 + 40 * i, 300)) for i in range(5)]
        equal(batches[1].render(views), [game.render(view) for game, view in zip(apart, views)])

    def test_a_bad_row_names_its_game_and_changes_none(self):
        batch = Batch([new_game() for _ in range(4)], 2)
        batch.submit(3, rows_for(batch.games[0], 4, 0))
        before = batch.render(VIEWS[0])
        rows = rows_for(batch.games[0], 4, 9)
        with self.assertRaisesRegex(Error, r"games\[1\]: tick 2 comes after tick 3"):
            batch.submit([4, 2, 4, 4], rows)
        rows["x"][3, 2] = np.nan
        with self.assertRaisesRegex(Error, r"games\[3\]: units\[2\].x is nan"):
            batch.submit(4, rows)
        equal(batch.render(VIEWS[0]), before)
        self.assertEqual([game.ticks[-1] for game in batch.games], [3] * 4)

    def test_misuse_is_refused(self):
        games = [new_game(), new_game()]
        batch = Batch(games)
        for call, cause in ((lambda: Batch([]), "number of games is 0"), (lambda: Batch(games * 2), "twice"),
                            (lambda: batch.submit(0, rows_for(games[0], 3, 0)), "each of the 2 games"),
                            (lambda: batch.submit([0] * 3, rows_for(games[0], 2, 0)), "3 ticks for 2 games"),
                            (lambda: batch.render([View(8, 8), View(9, 8)]), r"views\[1\] is 9x8"),
                            (lambda: batch.render([View(8, 8)] * 3), "3 views"),
                            (lambda: batch.draw(View(8, 8), np.empty((1, 8, 8, 3), np.uint8)), "each of the 2"),
                            (lambda: batch.planes(View(8, 8), ["mass"]), "'mass'"),
                            (lambda: (games[1].close(), batch.render(View(8, 8))), r"games\[1\] is closed")):
            self.assertRaisesRegex(Error, cause, call)

    def test_a_warning_from_any_thread_reaches_the_caller(self):
        batch = Batch([new_game() for _ in range(4)], 4)
        rows = rows_for(batch.games[0], 4, 0)
        rows["health"] = 1.5
        with warnings.catch_warnings(record=True) as heard:
            warnings.simplefilter("always")
            batch.submit(0, rows)
        self.assertEqual(len(heard), 4)

    def test_games_on_one_map_may_be_drawn_by_threads_at_once(self):
        games = [new_game() for _ in range(4)]
        for game, row in zip(games, rows_for(games[0], 4, 0)):
            game.submit(0, row)
        expected, same = [game.render(VIEWS[0]) for game in games], []
        threads = [threading.Thread(target=lambda i=i: same.extend(
            (games[i].render(VIEWS[0]) == expected[i]).all() for _ in range(100))) for i in range(4)]
        for act in (threading.Thread.start, threading.Thread.join):
            list(map(act, threads))
        self.assertEqual(same, [True] * 400)


class Pictures(CommandTest):
    def test_grey_and_channel_first_are_the_same_picture(self):
        game = new_game()
        game.submit(0, rows_for(game, 1, 0)[0])
        for view in VIEWS:
            rgb = np.asarray(game.render(view))
            equal(game.render(view, channel_first=True), rgb.transpose(2, 0, 1))
            grey = game.render(view, grey=True)
            self.assertLessEqual(np.abs(grey[:, :, 0] - rgb @ [0.299, 0.587, 0.114]).max(), 1)
            stack = np.zeros((2, 4, view.height, view.width), np.uint8)
            Batch([game]).draw(view, stack[1:, 2])
            equal(stack[1, 2], grey[:, :, 0])
            self.assertFalse(stack[0].any() or stack[1, [0, 1, 3]].any())

    def test_a_fitted_map_looks_like_a_larger_one_shrunk_and_keeps_up_with_its_ground(self):
        game = new_game()
        for tick, more in enumerate(({}, {"creep": [[x, y, 1] for x in range(7, 12) for y in range(8, 12)]},
                                     {"scars": [{"kind": "burn", "x": 260, "y": 230, "radius": 60}]})):
            game.submit(tick, rows_for(game, 1, 0)[0], **more)
            large = Image.fromarray(np.asarray(game.render(View(640, 640, player=0))))
            apart = np.abs(np.asarray(large.resize((84, 84), Image.BOX), int) - game.render(VIEWS[1]))
            self.assertLess(apart.mean(), 2)
            self.assertLess((apart.max(axis=2) > 25).mean(), 0.012)

    def test_many_dicts_give_what_a_feeds_line_gives(self):
        alike = [tank(i, 30 + i * 9.5, 300, i % 3, heading=i * 7, action="attack", target=i + 1, flying=i % 5 == 0)
                 for i in range(60)]
        mixed = [{**unit, "health": 0.25} if unit["id"] % 2 else unit for unit in alike]
        for units in (alike, mixed, [*alike, tank(70, 5, 5, seen_by=[0], scale=2)]):
            quick, slow = new_game(), new_game()
            quick.submit(0, units, [3])
            slow.submit(0, units, [3], shapes=[])
            equal(quick.units(), slow.units())
            self.assertEqual(quick.units()["target"][:4].tolist(), [1, 2, NO_UNIT, 5])
        self.assertRaisesRegex(Error, r"units\[59\].x", quick.submit, 1, [*alike[:59], {**alike[59], "x": 1e12}])

    def test_a_target_is_recorded(self):
        with new_game() as game:
            game.record(self.folder / "a.crec")
            game.submit(0, [tank(1, 100, 100, target=-7), tank(-7, 200, 100, 1)])
        self.assertEqual(Game.open(self.folder / "a.crec").units()["target"].tolist(), [NO_UNIT, -7])


class Planes(CommandTest):
    def test_units_are_where_they_are_picked_and_drawn(self):
        game, bare = new_game(), new_game()
        units = [tank(2 ** 40, 290, 330, health=0.5), tank(-3, 320, 340, 1), tank(9, 250, 300, 7)]
        game.submit(0, units)
        bare.submit(0, [])
        for view in (View(**{**vars(view), "player": None}) for view in VIEWS):
            planes = game.planes(view)
            ids = planes["id"]
            self.assertEqual(set(ids.flat), {NO_UNIT, 2 ** 40, -3, 9}, view)
            self.assertGreater((game.render(view) != bare.render(view)).any(axis=2)[ids != NO_UNIT].mean(), 0.98)
            equal(planes["owner"], np.select([ids == 2 ** 40, ids == -3, ids == 9], [0, 1, -1], -2))
            equal(planes["health"], np.select([ids == 2 ** 40, ids != NO_UNIT], [0.5, 1], 0))
            equal(planes["type"], np.where(ids == NO_UNIT, -1, game.type("tank")))
            for y, x in np.argwhere(ids != NO_UNIT)[::7] if view.kind != "minimap" else ():
                self.assertEqual(game.pick(view, x, y), ids[y, x], view)

    def test_the_ground_is_what_lies_under_each_pixel(self):
        levels = np.zeros((20, 20), int)
        levels[:5] = 2
        game = Game([["grass"] * 10 + ["sand"] * 10] * 20, levels=levels)
        game.submit(0, [], creep=[[9, 11, 1]], scars=[{"kind": "crater", "x": 272, "y": 368, "radius": 8}])
        for view in (View(50, 50, at=(300, 520), zoom=0.125), View(84, 84, "whole_map"), View(90, 60, "minimap"),
                     View(60, 40, "first", at=(300, 450), pitch=-15)):
            planes, kinds = game.planes(view), set()
            for y, x in np.ndindex(view.height, view.width):
                place = np.array(game.to_map(view, x + 0.5, y + 0.5)) / 32
                if not (np.abs(place - place.round()) > 0.02).all():
                    continue
                east, south = np.floor(place).astype(int)
                is_on_map = 0 <= east < 20 and 0 <= south < 20
                expected = ((2, craterline.TERRAIN.index(game.tile(east, south)), levels[south, east],
                             (east, south) == (9, 11)) if is_on_map else (0, 255, 0, 0))
                self.assertEqual(tuple(planes[name][y, x] for name in ("visibility", "terrain", "height", "creep")),
                                 expected, (view, x, y))
                kinds.add(expected)
            self.assertGreaterEqual(len(kinds), 4)
        equal(game.planes(View(20, 20, "whole_map"))["depth"], 256 - 36 * levels)

    def test_depth_in_first_person_is_along_the_line_of_sight(self):
        depth = new_game().planes(View(100, 100, "first", at=(320, 600), fov=90), "depth")["depth"]
        self.assertTrue(np.isinf(depth[:30]).all())
        np.testing.assert_allclose(depth[60:, 50], 30 * 50 / (np.arange(60, 100) + 0.5 - 50), rtol=0.02)

    def test_they_tell_nothing_that_the_player_cannot_know(self):
        games = [new_game(), new_game()]
        games[0].submit(0, [tank(1, 100, 540)])
        games[1].submit(0, [tank(1, 100, 540), tank(2, 500, 100, 1), tank(3, 200, 500, 1, cloaked=True)],
                        creep=[[17, 3, 1]], scars=[{"kind": "crater", "x": 520, "y": 200, "radius": 40}])
        for view in (*VIEWS, View(64, 64, "first", at=(120, 560), heading=45, player=0)):
            for name, plane in games[0].planes(view).items():
                equal(plane, games[1].planes(view, [name])[name], name)
        planes = games[1].planes(View(20, 20, "whole_map", player=0))
        self.assertEqual((planes["visibility"][2, 17], planes["terrain"][2, 17], planes["visibility"][16, 3]),
                         (0, 255, 2))


class Videos(CommandTest):
    def frames_of(self, name, shape):
        raw = subprocess.run(["ffmpeg", "-i", self.folder / name, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"],
                             check=True, capture_output=True).stdout
        return np.frombuffer(raw, np.uint8).reshape(-1, *shape, 3).astype(int)

    def test_frames_are_taken_as_they_come(self):
        colors = np.array([[200, 30, 40], [20, 180, 60], [10, 40, 220]], np.uint8)
        with craterline.Video(self.folder / "a.mp4", fps=10) as video:
            for color in colors:
                video.write(np.tile(color, (31, 47, 1)))
            self.assertRaisesRegex(Error, "frame 3 is 8x8", video.write, np.zeros((8, 8), np.uint8))
            child = os.fork()
            if child == 0:
                video._release()
                os._exit(0)
            os.waitpid(child, 0)
            self.assertFalse((self.folder / "a.mp4").exists())
        self.assertLessEqual(np.abs(self.frames_of("a.mp4", (32, 48)) - colors[:, None, None]).max(), 4)
        self.assertRaisesRegex(Error, "mp4", craterline.Video, self.folder / "a.txt")
        craterline.Video(self.folder / "empty.mp4").close()
        self.assertEqual([path.name for path in self.folder.glob("*.mp4*")], ["a.mp4"])

    def test_a_saved_game_has_the_frames_of_the_command(self):
        feed = self.write("game.jsonl", lines(header(), *({"tick": tick, "units": [tank(1, 300 + 4 * tick, 200)]}
                                                          for tick in range(12))))
        game = Game.open(feed)
        game.seek(2)
        before = game.render(View(64, 48))
        for view, flags in ((View(64, 48), ()), (View(64, 48, follow=1, zoom=2), ("--follow", 1, "--zoom", 2))):
            self.run_program("render", feed, "-o", "theirs/%d.png", "--size", "64x48", "--ticks", "3:9", *flags)
            game.save_video(self.folder / "ours/%d.png", view, ticks=range(3, 9))
            self.assertEqual(*({path.name: path.read_bytes() for path in (self.folder / name).iterdir()}
                               for name in ("ours", "theirs")))
        game.save_video(self.folder / "all.webm", View(64, 48, "first", follow=1), fps=1000 / 42)
        self.assertEqual(len(self.frames_of("all.webm", (48, 64))), 12)
        equal(game.render(View(64, 48)), before)
        self.assertRaisesRegex(Error, "keeps no past", new_game().save_video, self.folder / "no.mp4")


@unittest.skipUnless(shutil.which("micromamba"), "Debian 12 has no Gymnasium, and micromamba is not there to fetch it")
class Reviews(CommandTest):
    def test_an_opened_game_has_the_commands_fights_stats_and_pictures(self):
        feed = self.write("game.jsonl", lines(
            header(), {"tick": 0, "units": [tank(1, 300, 300, energy=0.5), tank(2, 1900, 1400, 1), tank(3, 350, 300)],
                       "stats": [{"player": 1, "gold": 9}]}, {"tick": 50, "deaths": [2]}, {"tick": 400, "deaths": [3]}))
        game, facts = Game.open(feed), self.info(feed)
        self.assertEqual((game.fights(), game.stats(), len(facts["fights"])), (facts["fights"], facts["stats"], 2))
        self.assertEqual((game.fights(0), "gold" in game.stats(0)["1"]), (facts["fights"][1:], False))
        game.seek(400)
        self.assertEqual((game.units()["energy"][0], game.units()["flags"][0] & craterline.HAS_ENERGY), (0.5, 128))
        equal(game.render(View(500, 300, at=(300, 300), style="symbols", labels=True, hud=True)),
              self.render(feed, "--size", "500x300", "--at", "300,300", "--style", "symbols", "--labels", "--hud"))
        self.assertEqual(game.planes(View(84, 63, "whole_map", style="symbols"), "id")["id"][12, 12], 1)
        self.assertRaisesRegex(Error, "keeps no past", new_game().fights)


class RealGymnasium(CommandTest):
    def test_the_example_passes_its_checker_and_is_recorded(self):
        home = Path(PROGRAM).parent / "gymnasium"
        if not (home / "bin/python").exists():
            subprocess.run(["micromamba", "create", "-qy", "-p", home, "-c", "conda-forge", "python=3.11", "gymnasium",
                            "moviepy"], check=True)
        done = subprocess.run([home / "bin/python", "-B", Path(__file__).with_name("try_gymnasium.py")],
                              cwd=self.folder, env={**os.environ, "PYTHONPATH": f"{PACKAGE}:{EXAMPLES}"},
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertGreater(json.loads(done.stdout.splitlines()[-1])["endings"], 0)
        self.assertEqual({path.parent.name for path in self.folder.glob("*/*.mp4")}, {"one", "many"})
