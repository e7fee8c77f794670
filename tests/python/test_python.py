import copy
import io
import json
import multiprocessing
import os
import pickle
import resource
import subprocess
import sys
import textwrap
import threading
import warnings
from pathlib import Path

import numpy as np
from harness import PROGRAM, CommandTest, header, lines, tank
from PIL import Image
from tiled_maps import properties, tmx

sys.path.insert(0, str(Path(PROGRAM).parent / "python"))
import craterline  # noqa: E402
from craterline import View  # noqa: E402

SMALL = View(160, 120, at=(300, 200))
inherited = None


def new_game():
    return craterline.Game(header()["map"], header()["players"])


def draw_in_worker(number):
    game = inherited if number % 2 else new_game()
    game.reset()
    game.submit(0, [tank(1, 300, 200, heading=number * 20)])
    return game.render(SMALL)


class Python(CommandTest):
    def test_it_draws_what_the_command_draws(self):
        frame = {"tick": 5, "units": [tank(1, 300, 200, heading=70), tank(2, 340, 230, 1, health=0.3, heading=0)],
                 "creep": [[9, 5, 1]], "shapes": [{"text": "Grüße", "at": [300, 160]}]}
        feed = self.write("game.jsonl", lines(header(), frame))
        game = new_game()
        game.submit(**frame)
        for flags, view in ((("--at", "300,200", "--zoom", 2), View(160, 120, at=(300, 200), zoom=2, player=0)),
                            (("--view", "first", "--follow", 1), View(160, 120, "first", follow=1, player=0)),
                            (("--view", "minimap"), View(160, 120, "minimap", player=0))):
            expected = np.asarray(self.render(feed, "--size", "160x120", "--player", 0, *flags))
            np.testing.assert_array_equal(game.render(view), expected)
            np.testing.assert_array_equal(craterline.Game.open(feed).render(view), expected)

    def test_dicts_columns_and_arrays_are_the_same_frame(self):
        columns = {"id": [4, 2], "type": ["tank", "trooper"], "owner": [0, 1], "x": [280, 330], "y": [200, 210],
                   "heading": [10, 200], "turret_heading": [90, 90], "health": [0.5, 1], "shields": [0.25, 1],
                   "progress": [1, 1], "action": ["attack", "move"], "sight": [64, 100], "cloaked": [False, True]}
        dicts = [dict(zip(columns, map(np.asarray, values))) for values in zip(*columns.values())]
        game = new_game()
        pictures = []
        for units in (dicts, columns, np.rec.fromarrays(list(columns.values()), names=list(columns)),
                      game.make_units(**columns)[::-1]):
            game.reset()
            game.submit(np.int64(1), units, scars=[{"kind": "burn", "x": 300, "y": 170}])
            pictures.append(game.render(View(160, 120, at=(300, 200), player=1)))
        for picture in pictures[1:]:
            np.testing.assert_array_equal(picture, pictures[0])
        seen = game.units()
        self.assertEqual([(unit["id"], game.type_name(unit["type"]), unit["x"], unit["health"]) for unit in seen],
                         [(2, "trooper", 330, 1), (4, "tank", 280, 0.5)])

    def test_a_tick_may_come_in_parts(self):
        whole, parted = new_game(), new_game()
        for tick in range(9):
            units = [{"id": 1, "type": "trooper", "owner": 0, "x": 280 + 3 * tick, "y": 200}]
            whole.submit(tick, units)
            parted.submit(tick, shapes=[])
            parted.submit(tick, units)
        for game in (whole, parted):
            game.seek(7.5)
        np.testing.assert_array_equal(parted.render(SMALL), whole.render(SMALL))

    def test_a_column_of_flying_grounds_as_a_dict_does_and_adds_to_the_flags(self):
        units = new_game().make_units(id=[1, 2], type="tank", x=0, y=0, flying=[True, False], flags=4)
        self.assertEqual(units["flags"].tolist(), [4 + 1, 4 + 2])

    def test_pictures_are_drawn_in_place_and_show_in_a_notebook(self):
        game = new_game()
        picture = game.render(SMALL)
        self.assertTrue(picture.flags.owndata and picture.flags.c_contiguous)
        np.testing.assert_array_equal(np.asarray(Image.open(io.BytesIO(picture._repr_png_()))), picture)
        self.assertIsNone(picture[0]._repr_png_())
        self.assertIsInstance(picture.mean(), float)

        batch = np.zeros((2, 120, 320, 4), np.uint8)
        game.draw(SMALL, batch[1, :, 160:], bgra=True)
        np.testing.assert_array_equal(batch[1, :, 160:, 2::-1], picture)
        self.assertFalse(batch[0].any() or batch[1, :, :160].any())

    def test_other_threads_run_while_it_draws(self):
        game = new_game()
        pixels = np.zeros((3000, 3000, 3), np.uint8)
        saw_it_half_done = False
        for _ in range(20):  # on a busy machine, this thread may get no turn during one picture
            pixels.fill(0)
            drawing = threading.Thread(target=game.draw, args=(View(3000, 3000, at=(0, 0), zoom=4), pixels))
            drawing.start()
            while drawing.is_alive():
                saw_it_half_done |= bool(pixels[1600, 1600:1700].any() and not pixels[-1, -100:].any())
            if saw_it_half_done:
                break
        self.assertTrue(saw_it_half_done)

    def test_sixteen_forked_workers_draw_with_a_game_of_their_own_or_their_parents(self):
        global inherited
        inherited = new_game()
        threads = len(list(Path("/proc/self/task").iterdir()))
        expected = [draw_in_worker(number) for number in range(16)]
        self.assertEqual(len(list(Path("/proc/self/task").iterdir())), threads)
        with multiprocessing.get_context("fork").Pool(16) as pool:
            np.testing.assert_array_equal(pool.map_async(draw_in_worker, range(16), 1).get(120), expected)

    def test_a_recording_opens_in_the_command(self):
        with new_game() as game:
            game.record(self.folder / "a.crec")
            for tick in range(3, 9):
                game.submit(tick, [tank(1, 280 + tick, 200, heading=90, action="move")])
            game.add_scar("crater", 320, 220, 20)
            picture = game.render(SMALL)
            self.assertEqual(game.ticks, range(3, 9))
            self.assertEqual((game.pick(SMALL, 68, 60), game.to_map(SMALL, 0, 0)), (1, (220, 140)))
        np.testing.assert_array_equal(self.render("a.crec", "--size", "160x120", "--at", "300,200"), picture)

    def test_closing_tells_of_a_recording_that_did_not_fit(self):
        game = new_game()
        game.record(self.folder / "a.crec")
        game.submit(0, [tank(1, 300, 200)])
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        with self.assertRaisesRegex(craterline.Error, "a.crec"), warnings.catch_warnings(action="ignore"):
            try:
                resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
                game.close()
            finally:
                resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    def test_maps_come_as_names_numbers_or_a_feeds_rows(self):
        for given in ([["snow", "lava"]], np.array([[9, 17]]), {"legend": {"a": "snow", "≈": "lava"}, "rows": ["a≈"]}):
            game = craterline.Game(given, levels=[[0, 2]])
            self.assertEqual((game.tiles, game.tile(0, 0), game.tile(1, 0)), ((2, 1), "snow", "lava"))

    def test_a_gui_takes_text(self):
        gui = craterline.Gui(Path(PROGRAM).parent / "share/craterline/gui/Window/Connect.wnd", 800, 600)
        pixels = np.zeros((600, 800, 3), np.uint8)
        gui.draw(pixels)
        self.assertTrue(pixels.any())
        gui.key("tab")
        gui.key("a", control=True)
        gui.type_text("123")
        gui.key("backspace")
        self.assertEqual([message.text for message in gui.messages() if message.name == "GEM_UPDATE_TEXT"][-1], "12")

    def test_mistakes_are_errors_that_say_what_is_wrong(self):
        game = new_game()
        frozen = np.zeros((120, 160, 3), np.uint8)
        frozen.flags.writeable = False
        for mistake, cause in (
                (lambda: game.submit(0, [tank(1, float("nan"), 0)]), "NaN"),
                (lambda: game.submit(0, {"id": [1], "type": "tank", "x": np.inf, "y": 0}), r"units\[0\].x is inf"),
                (lambda: game.submit(0, {"id": [1, 2], "type": "tank", "x": [1, 2, 3], "y": 0}), "there are 2 units"),
                (lambda: game.submit(0, {"id": [1], "type": "tank", "x": 0, "y": 0, "hp": 1}), "no column 'hp'"),
                (lambda: game.make_units(id=[1.5], type="tank", x=0, y=0), "'id' must hold whole numbers"),
                (lambda: game.make_units(id=[1], type="tank", x=0, y=0, owner=2 ** 32), "fit in int32"),
                (lambda: game.submit(2 ** 32, np.empty(0, craterline.UNIT)), "31 bits"),
                (lambda: game.render(View(0, 10)), "0x10"),
                (lambda: game.render(View(player=9)), "no player has the id 9"),
                (lambda: game.render(View(follow=2 ** 64 + 1)), "63 bits"),
                (lambda: craterline.Game([["grass"]], np.int64(2)).render(View(player=2)), "no player has the id 2"),
                (lambda: game.render(View(kind="side")), "one of top, first"),
                (lambda: game.draw(SMALL, frozen), "read-only"),
                (lambda: game.draw(SMALL, np.zeros((120, 160, 3))), "float64"),
                (lambda: game.draw(SMALL, np.zeros((120, 320, 3), np.uint8)[:, ::2]), "contiguous"),
                (lambda: craterline.Game([["grass"], []]), "rows of one length"),
                (lambda: craterline.Game([["gras"]]), "'gras'"),
                (lambda: craterline.Game(json.dumps("not a map").encode()), "the map"),
                (lambda: craterline.Game.open("missing.crec"), "missing.crec"),
                (lambda: craterline.Art("missing"), "missing"),
                (lambda: (game.close(), game.render()), "closed")):
            with self.subTest(cause), self.assertRaisesRegex(craterline.Error, cause):
                mistake()

    def test_warnings_are_pythons(self):
        game = new_game()
        game.submit(0, [{"id": 1, "type": "dragon", "x": 300, "y": 200}])
        with self.assertWarnsRegex(UserWarning, "dragon"):
            game.render(SMALL)
        with self.assertWarnsRegex(UserWarning, "gras"):
            craterline.Game(self.write("map.tmx", tmx((2, 2), properties(terrain="gras"))))

    def in_own_process(self, script):
        start = "import craterline, copy, os, pickle\nfrom test_python import *\n"
        done = subprocess.run([sys.executable, "-B", "-c", start + textwrap.dedent(script)], cwd=self.folder, text=True,
                              env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path + [str(Path(__file__).parent)])},
                              capture_output=True, timeout=240)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_a_handle_cannot_be_copied_or_taken_for_another(self):
        for handle in (new_game(), craterline.Art()):
            for way in (copy.copy, copy.deepcopy, pickle.dumps):
                self.assertRaises(TypeError, way, handle)
        self.assertRaises(TypeError, craterline.Game, header()["map"], art=new_game())

    def test_a_forked_worker_leaves_its_parents_recording_alone(self):
        self.in_own_process("""
            for job in ("game.reset()", "game.close()", "[game.submit(t, []) for t in range(100, 900)]"):
                game = craterline.Game(header()["map"], art=craterline.Art(threads=2))
                game.record("game.crec")
                for tick in range(200):
                    game.submit(tick, [tank(1, tick, 99)])
                    if tick in (0, 99) and game.render(SMALL).any() and os.fork() == 0:
                        exec("game.render(SMALL);" + job + "; del game")
                        os._exit(0)
                    assert tick not in (0, 99) or os.wait()[1] == 0
                game.close()
                played = craterline.Game.open("game.crec")
                played.seek(120)
                assert played.ticks == range(200) and played.units()["x"] == 120
            """)

    def test_height_scale_tint_and_clips_are_the_same_from_dicts_arrays_and_a_recording(self):
        unit = {"id": 1, "type": "rigger", "owner": 0, "x": 300, "y": 200}
        pictures = []
        for more in ({}, {"z": 12.5}, {"scale": 1.5}, {"tint": "#40ff40"}, {"action": "carry_ore"}):
            from_dicts, from_arrays = new_game(), new_game()
            from_dicts.record(self.folder / "game.crec")
            from_dicts.submit(0, [unit | more])
            from_dicts.record(None)
            from_arrays.submit(0, {name: [value] for name, value in (unit | more).items()})
            again = new_game()
            again.action("carry_ore")
            again.submit(0, from_arrays.units())
            games = from_dicts, from_arrays, again, craterline.Game.open(self.folder / "game.crec")
            drawn, = {np.asarray(game.render(SMALL)).tobytes() for game in games}
            pictures.append(drawn)
        self.assertEqual(len(set(pictures)), 5)

    def test_art_that_is_cut_short_while_in_use_does_not_end_the_process(self):
        self.run_program("export", "art/tank.anim", "-o", "frames")
        self.run_program("pack", "frames", "-o", "own/art/tank.anim")
        self.assertGreater(max(path.stat().st_size for path in self.folder.glob("own/art/*.anim")), 1 << 20)
        self.assertEqual(self.in_own_process("""
            game = craterline.Game(header()["map"], art=craterline.Art("own"))
            for heading in range(0, 360, 30):
                game.submit(heading, [tank(1, 300, 200, heading=heading, action="move")])
                game.render(SMALL)
                for path in Path("own/art").glob("*.anim"):
                    path.write_bytes(b"")
            print("alive")
            """), "alive\n")

    def test_a_name_that_promises_another_format_or_is_being_recorded_is_refused(self):
        game = new_game()
        self.assertRaisesRegex(craterline.Error, "promises a .jpg", game.render(SMALL).save, self.folder / "x.jpg")
        self.assertRaisesRegex(craterline.Error, "promises a .jsonl", game.record, self.folder / "x.jsonl")
        for _ in range(2):
            game.record(self.folder / "x.crec")
        self.assertRaisesRegex(craterline.Error, "being recorded already", new_game().record, self.folder / "x.crec")
        game.close()
