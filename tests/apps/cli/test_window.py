import subprocess
import sys
import time

from desktop import WindowTest
from harness import SOURCE, differing_box, header, lines, tank


class Window(WindowTest):
    def open_game(self, *flags):
        self.feed = self.write("game.jsonl", lines(
            header(256, 256),
            {"tick": 0, "units": [tank(7, 4100, 4050), tank(8, 3800, 3900, 1, sight=32)]},
            {"tick": 500_000, "units": [tank(7, 4100, 4050), tank(8, 3800, 3900, 1, sight=32)]}))
        self.open("watch", self.feed, "--size", "800x600", "--at", "4000,4000", *flags)

    def test_shows_what_render_draws_also_after_a_resize(self):
        self.open_game()
        self.assertEqual(self.title(), self.feed.name + " - Craterline")
        self.xdotool("key", "space")
        self.until_state("paused")
        for width, height in ((800, 600), (1100, 720)):
            self.xdotool("windowsize", "--sync", self.window, width, height)
            expected = self.render(self.feed, "--size", f"{width}x{height}", "--at", "4000,4000", "--tick", 0)
            ground = (width // 2 + 150, 100, width, height - 80)
            self.until(lambda: differing_box(self.screenshot(ground), expected.crop(ground)) is None)
        self.assertEqual(self.quit(), "")

    def test_the_timeline_drags_both_ways_steps_and_shows_what_render_draws(self):
        feed = self.write("game.jsonl", lines(header(), *(
            {"tick": 100 * i, "units": [tank(7, 900 + 5 * i, 700)],
             "scars": [{"kind": "crater", "x": 800 + 9 * i, "y": 640}]}
            for i in range(51))))
        self.run_program("record", feed, "-o", "game.crec")
        for source in ("game.crec", feed):
            self.open("watch", source, "--size", "800x600", "--at", "1000,700")
            self.xdotool("mousemove", 315, 574, "click", 1)
            self.until_state("paused")
            self.xdotool("mousemove", 700, 540, "mousedown", 1, "mousemove", 790, 400)
            self.until_state("tick 5000 ")
            self.xdotool("mousemove", 400, 400, "mouseup", 1, "mousemove", 20, 100)
            self.until(lambda: 1000 < self.tick() < 2000)
            tick = self.tick()
            self.xdotool("key", "comma", "comma", "period")
            self.until_state(f"tick {tick - 1} ")
            expected = self.render(feed, "--size", "800x600", "--at", "1000,700", "--tick", tick - 1)
            world = (100, 150, 800, 380)
            self.until(lambda: differing_box(self.screenshot(world), expected.crop(world)) is None)
            self.xdotool("key", "Home")
            self.until_state("tick 0 ")
            self.assertEqual(self.quit(), "")

    def test_keys_scroll_while_held(self):
        self.open_game()
        for keys, axis, sign in (("d Right", 0, 1), ("a Left", 0, -1), ("s Down", 1, 1), ("w Up", 1, -1)):
            for key in keys.split():
                before = self.centre()
                self.xdotool("keydown", key)
                self.until(lambda: (self.centre()[axis] - before[axis]) * sign > 0)
                self.xdotool("keyup", key)
                self.settle()
                self.assertEqual(self.centre()[1 - axis], before[1 - axis])
        self.assert_still()

    def test_the_edge_scrolls_until_the_pointer_or_the_focus_leaves(self):
        self.open_game()
        self.xdotool("mousemove", 798, 300)
        self.until(lambda: self.centre()[0] > 4000)
        self.xdotool("mousemove", 900, 300)
        self.settle()
        self.assert_still()

        first = self.window
        self.start([self.program.args[0], "watch", self.write("other.jsonl", lines(header())), "--size", "50x50"],
                   env=self.environment)
        other = self.until(lambda: self.xdotool("search", "--name", "^other", check=False))
        self.xdotool("windowmove", "--sync", other, 1000, 700, "windowfocus", "--sync", first, "mousemove", 400, 1)
        self.until(lambda: self.centre()[1] < 4000)
        self.xdotool("windowfocus", "--sync", other)
        self.assertNotEqual(other, first)
        time.sleep(0.6)  # SDL holds back a loss of focus for 200 ms
        self.assert_still()
        self.assertGreater(self.centre()[1], 300, "it stopped short of the map's edge")

    def test_the_wheel_zooms_about_the_mouse_and_the_middle_button_drags(self):
        self.open_game()
        self.xdotool("mousemove", 600, 400, "click", 4, "click", 4)
        self.until_state("zoom 2 ")
        self.assertEqual(self.centre(), (4100, 4050))
        self.xdotool("mousedown", 2, "mousemove", 500, 440, "mouseup", 2, "mousemove", 300, 300)
        self.settle()
        self.assertEqual(self.centre(), (4150, 4030))

    def test_switches_to_first_person_and_rides_in_a_unit(self):
        self.open_game()
        self.xdotool("key", "v")
        self.until_state("first person")
        self.assertEqual(self.centre(), (4000, 4170))
        self.xdotool("key", "v", "mousemove", 500, 350, "key", "e")
        self.until_state("inside 7")
        self.assertEqual(self.centre(), (4100, 4050))
        self.xdotool("key", "space", "Home")  # the clouds move
        expected = self.render(self.feed, "--size", "800x600", "--view", "first", "--follow", 7, "--tick", 0)
        ground, gun = (250, 100, 800, 350), (350, 400, 450, 500)
        self.until(lambda: differing_box(self.screenshot(ground), expected.crop(ground)) is None)
        self.assertIsNotNone(differing_box(self.screenshot(gun), expected.crop(gun)), "only a window shows it")
        self.until(lambda: self.xdotool("mousemove_relative", 40, 0) or "facing 180" not in self.state())
        for _ in range(12):
            self.xdotool("mousemove_relative", 100, 0)
        self.xdotool("key", "Escape")
        self.until_state("zoom 1 | eyes: all | following 7")
        self.assert_still()
        self.assertEqual(self.quit(), "")

    def test_rides_in_a_unit_for_as_long_as_it_is_there(self):
        ticks = [{"tick": tick, "units": [tank(7, 500, 500)] * there} for tick, there in ((0, 0), (4, 1), (9, 0))]
        self.open("watch", self.write("late.jsonl", lines(header(), *ticks)), "--size", "400x300", "--view", "first",
                  "--follow", 7, "--speed", 0.01)
        self.xdotool("key", "space", "Home")
        self.until_state("tick 0 | paused | first person | eyes: all | following 7")
        self.xdotool("key", *["period"] * 5)
        self.until_state("inside 7")
        self.xdotool("key", "End")
        self.until_state("following 7")
        self.assertEqual(self.quit(), "")

    def test_the_minimap_takes_a_click_and_a_drag(self):
        self.open_game()

        # It is 200 pixels square here, and 14 from the window's bottom-left corner.
        def near(x, y):
            return lambda: abs(self.centre()[0] - x) < 42 and abs(self.centre()[1] - y) < 42
        self.xdotool("mousemove", 14 + 50, 386 + 150, "mousedown", 1)
        self.until(near(2048, 6144))
        self.xdotool("mousemove", 14 + 150, 386 + 25)
        self.until(near(6144, 1024))
        self.xdotool("mouseup", 1, "mousemove", 14 + 100, 386 + 100)
        self.settle()
        self.assertTrue(near(6144, 1024)())

    def test_a_click_follows_a_unit_until_escape(self):
        self.open_game()
        self.xdotool("mousemove", 500, 348, "click", 1)
        self.until_state("following 7 | at 4100,4050")
        self.xdotool("key", "Escape")
        self.until(lambda: "following" not in self.state())

    def test_pause_speed_and_whose_eyes(self):
        self.open_game()
        self.until(lambda: self.tick() > 3)
        self.xdotool("key", "equal", "equal", "minus")
        self.until_state("speed 2 ")
        self.xdotool("key", "space")
        self.until_state("paused")
        paused_at = self.tick()
        red_tank = (490, 340, 510, 360)
        self.assertIsNotNone(self.screenshot(red_tank).getbbox())
        self.xdotool("key", "Tab", "Tab")
        self.until_state("eyes: Blue")
        self.until(lambda: self.screenshot(red_tank).getbbox() is None)
        self.assertEqual(self.tick(), paused_at)

    def test_follows_a_live_feed_and_keeps_its_picture_after_a_bad_line(self):
        self.launch("watch", "-", "--size", "640x480", stdin=subprocess.PIPE)

        def send(text):
            self.program.stdin.write(text)
            self.program.stdin.flush()
        send(lines(header()))
        self.find_window()
        send(lines({"tick": 5, "units": [tank(1, 500, 400)]}))
        self.until_state("tick 5 ")
        line = lines({"tick": 12, "units": [tank(1, 560, 400)]})
        send(line[:20])
        self.settle()
        self.assertEqual(self.tick(), 5)
        send(line[20:])
        self.until_state("tick 12 ")
        send("oops\n")
        self.settle()
        self.assertRegex(self.quit(status=1), r"\Astandard input:4: not JSON[^\n]*\n\Z")

    def test_plays_the_live_example(self):
        bot = self.start([sys.executable, SOURCE / "examples/live.py"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.open("watch", "-", "--size", "640x480", stdin=bot.stdout)
        bot.stdout.close()
        self.until(lambda: self.tick() > 10)
        self.assertEqual(self.quit(), "")
        self.assertEqual(bot.stderr.read(), b"", "the example ends quietly with the window")
