import json
import resource
import subprocess
import time

from harness import NO_DISPLAY, PROGRAM, CommandTest, differing_box, header, lines, tank


def ticks(count):
    return [{"tick": tick, "units": [tank(n, 100 + (tick * n * 7919) % 613, 100 + 40 * n, n % 2) for n in range(9)]}
            for tick in range(count)]


class Record(CommandTest):
    def test_draws_as_its_feed_does_for_every_viewer(self):
        depot = {"id": 5, "type": "depot", "owner": 1, "x": 500, "y": 300}
        feed = self.write("game.jsonl", lines(
            header(),
            {"tick": 0, "units": [tank(1, 400, 300), tank(2, 600, 300, 1), depot], "shapes": [{"circle": [9, 9, 300]}]},
            {"tick": 30, "deaths": [2], "scars": [{"kind": "blood", "x": 420, "y": 380}]},
            {"tick": 60, "units": [tank(1, 1600, 900), depot]},
            {"tick": 90, "deaths": [5]}))
        self.assertEqual(self.run_program("record", feed, "-o", "a/game.bin").stderr, "")
        for flags in ([], ["--player", 0], ["--player", 1, "--tick", 45], ["--view", "minimap", "--player", 0]):
            flags += ["--at", "500,300", "--size", "500x400"]
            self.assertIsNone(differing_box(self.render("a/game.bin", *flags), self.render(feed, *flags)), flags)
        self.assertEqual(self.info("a/game.bin"), self.info(feed) | {"kind": "recording", "version": 1, "cut": False})
        self.assertIn("the recording ends at tick 90",
                      self.refusal("render", "a/game.bin", "-o", "x.png", "--tick", 91))
        left, top, right, bottom = differing_box(self.render(feed, "--at", "420,380", "--no-gore"),
                                                 self.render(feed, "--at", "420,380"))
        self.assertTrue(608 <= left < 640 < right <= 673 and 368 <= top < 400 < bottom <= 433)

    def test_killed_while_it_waits_keeps_all_that_it_was_given(self):
        with subprocess.Popen([PROGRAM, "record", "-", "-o", "live.crec"], cwd=self.folder, stdin=subprocess.PIPE,
                              text=True) as recorder:
            recorder.stdin.write(lines(header(), *ticks(100)))
            recorder.stdin.flush()
            deadline = time.monotonic() + 60
            while not (self.folder / "live.crec").exists() or self.info("live.crec")["last_tick"] < 99:
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.1)
            recorder.kill()
        done = self.run_program("info", "live.crec", "--json")
        self.assertIn("the recording is cut off; it plays up to tick 99", done.stderr)
        self.assertTrue(json.loads(done.stdout)["cut"])

    def test_on_a_full_disk_says_so_and_plays_as_far_as_it_got(self):
        feed = self.write("game.jsonl", lines(header(), *ticks(2400)))
        self.run_program("record", feed, "-o", "whole.crec")
        room = (self.folder / "whole.crec").stat().st_size // 2
        done = subprocess.run([PROGRAM, "record", feed, "-o", "cut.crec"], cwd=self.folder, env=NO_DISPLAY, text=True,
                              capture_output=True,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
        self.assertEqual((done.returncode, done.stderr), (1, "cut.crec: cannot write: File too large\n"))
        last = self.info("cut.crec")["last_tick"]
        self.assertGreater(last, 800)
        self.assertIsNone(differing_box(self.render("cut.crec"), self.render("whole.crec", "--tick", last)))

    def test_keeps_the_ticks_before_a_bad_line_and_harms_no_file_before_it_has_any(self):
        self.assertIn("bad.jsonl:12: ", self.refusal(
            "record", self.write("bad.jsonl", lines(header(), *ticks(10), {"tick": "x"})), "-o", "game.crec"))
        self.assertEqual(self.info("game.crec")["last_tick"], 9)
        self.refusal("record", self.write("worse.jsonl", lines(header(), {"tick": "x"})), "-o", "game.crec")
        self.refusal("record", "game.crec", "-o", "./game.crec", status=2)
        self.assertEqual(self.info("game.crec")["last_tick"], 9)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["bad.jsonl", "game.crec", "worse.jsonl"])

    def test_names_what_is_wrong_with_a_scar_or_a_shape(self):
        for tick, cause in (({"scars": [{"kind": "hole", "x": 1, "y": 1}]}, "scars[0].kind must be one of crater, "),
                            ({"scars": [{"kind": "burn", "x": 1, "y": 1, "radius": 257}]}, "from 0 to 256"),
                            ({"shapes": [{"color": "#fff"}]}, "shapes[0] must have exactly one of line, box"),
                            ({"shapes": [{"text": "a"}]}, 'shapes[0] has no "at"'),
                            ({"shapes": [{"box": [1, 2, 3]}]}, "shapes[0].box must be [x, y, x2, y2]")):
            feed = self.write("bad.jsonl", lines(header(), {"tick": 0, **tick}))
            self.assertIn(cause, self.refusal("record", feed, "-o", "game.crec"))
