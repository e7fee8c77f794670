import json
import shlex
import subprocess

from harness import NO_DISPLAY, PROGRAM, CommandTest, differing_box, header, lines, tank
from PIL import Image, ImageChops, ImageStat


def fight(x, y):
    return [tank(1, x, y, action="attack"), tank(2, x + 90, y, 1, action="attack")]


class Video(CommandTest):
    def setUp(self):
        super().setUp()
        # At 25 frames a second, a frame is a tick. The circles tell where the camera is.
        marks = [{"circle": [345, 300, 4], "color": "#f0f"}, {"circle": [1545, 1100, 4], "color": "#0ff"}]
        self.feed = self.write("game.jsonl", lines(
            header() | {"tick_ms": 40},
            {"tick": 0, "units": fight(300, 300) + [tank(7, 600, 600)], "shapes": marks},
            {"tick": 40, "units": [tank(7, 700, 600)], "deaths": [1, 2]},
            {"tick": 50, "units": fight(1500, 1100)},
            {"tick": 199}))

    def frames(self, folder, *flags, source=None):
        self.run_program("render", source or self.feed, "-o", f"{folder}/%05d.png", "--size", "200x150", *flags)
        return self.frames_in(folder)

    def frames_in(self, folder):
        return {path.name: path.read_bytes() for path in sorted((self.folder / folder).iterdir())}

    def picture(self, name):
        with Image.open(self.folder / name) as picture:
            return picture.convert("RGB")

    def colors(self, name):
        return {color for _, color in self.picture(name).getcolors(1 << 20)}

    def test_frames_are_the_pictures_of_their_ticks(self):
        frames = self.frames("a", "--ticks", "30:45", "--fps", 25, "--speed", 2, "--at", "340,300")
        self.assertEqual(list(frames), [f"{number:05}.png" for number in range(15, 23)])
        still = self.render(self.feed, "--size", "200x150", "--at", "340,300", "--tick", 44)
        self.assertIsNone(differing_box(self.picture("a/00022.png"), still))

    def test_the_action_camera_glides_from_one_fight_to_the_next(self):
        self.frames("a", "--fps", 25)
        self.assertIn((255, 0, 255), self.colors("a/00030.png"))
        self.assertFalse({(255, 0, 255), (0, 255, 255)} & self.colors("a/00100.png"))
        self.assertIn((0, 255, 255), self.colors("a/00199.png"))

    def test_a_following_camera_waits_where_its_unit_was_last_seen(self):
        self.frames("a", "--fps", 25, "--follow", 7, "--ticks", "20:61")
        for tick, place in ((20, "650,600"), (60, "700,600")):
            still = self.render(self.feed, "--size", "200x150", "--at", place, "--tick", tick)
            self.assertIsNone(differing_box(self.picture(f"a/{tick:05}.png"), still))

    def test_ranges_rendered_apart_by_gnu_parallel_equal_the_whole(self):
        self.run_program("record", self.feed, "-o", "game.crec")
        for name, flags in (("action", []), ("fixed", ["--camera", "fixed"]), ("follow", ["--follow", "7"]),
                            ("fogged", ["--player", "1", "--whole-map"])):
            flags += ["--fps", "7", "--speed", "1.3"]
            command = shlex.join([PROGRAM, "render", "game.crec", "-o", f"{name}/%05d.png", "--size", "200x150",
                                  *flags])
            subprocess.run(["parallel", "--will-cite", command + " --ticks {}", ":::", "0:47", "47:90", "90:91000"],
                           cwd=self.folder, env=NO_DISPLAY | {"HOME": str(self.folder)}, check=True,
                           capture_output=True)
            together = self.frames(name + "-together", *flags)
            self.assertEqual(len(together), 44, "200 ticks of 40 ms, at 1.3 times and 7 a second")
            self.assertTrue(self.frames_in(name) == together, name)

    def test_a_late_range_has_the_camera_of_the_whole(self):
        self.feed = self.write("long.jsonl", lines(header(), *(
            {"tick": 50 * i, "units": fight(200 + i * 577 % 1500, 200 + i * 331 % 1100)} for i in range(140))))
        together = self.frames("together", "--fps", 0.4)
        for index, ticks in enumerate(("5700:5800", "5770:5900", "6500:6700")):
            apart = self.frames(f"apart-{index}", "--fps", 0.4, "--ticks", ticks)
            self.assertTrue(apart and apart.items() <= together.items(), ticks)

    def test_mp4_and_webm_hold_every_frame_in_its_colours(self):
        flags = ["--size", "201x151", "--at", "340,300"]
        still = self.render(self.feed, *flags, "--tick", 10)
        for name, codec in (("-a: $(b) é.mp4", "h264"), ("x.webm", "vp9")):
            self.run_program("render", self.feed, f"--output={name}", *flags, "--ticks", "10:35", "--fps", 25)
            probe = subprocess.run(["ffprobe", "-count_frames", "-show_streams", "-of", "json", self.folder / name],
                                   capture_output=True, check=True)
            stream = json.loads(probe.stdout)["streams"][0]
            self.assertEqual([stream[key] for key in ("codec_name", "width", "nb_read_frames", "r_frame_rate")],
                             [codec, 202, "25", "25/1"])
            subprocess.run(["ffmpeg", "-y", "-i", self.folder / name, "-frames:v", "1", self.folder / "first.png"],
                           capture_output=True, check=True)
            difference = ImageChops.difference(self.picture("first.png").crop((0, 0, 201, 151)), still)
            self.assertLess(max(ImageStat.Stat(difference).mean), 7)

    def test_a_missing_or_failing_ffmpeg_is_named_and_leaves_nothing(self):
        def render(source):
            return subprocess.run([PROGRAM, "render", source, "-o", "out/x.mp4"], cwd=self.folder, text=True,
                                  env={"PATH": str(self.folder / "bin")}, capture_output=True)
        missing = render("not even looked for.jsonl")
        self.assertEqual(missing.returncode, 1)
        self.assertRegex(missing.stderr, r"^out/x.mp4: .*ffmpeg.*frames/%05d.png\n$")
        self.write("bin/ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n").chmod(0o755)
        failing = render(self.feed)
        self.assertEqual((failing.returncode, failing.stderr), (1, "out/x.mp4: ffmpeg failed: Unknown encoder\n"))
        self.assertFalse((self.folder / "out").exists())

    def test_refuses_flags_that_contradict_the_output(self):
        for flags in (["-o", "x.png", "--ticks", "0:5"], ["-o", "x.mp4", "--tick", 5],
                      ["-o", "x.mp4", "--ticks", "5:5"],
                      ["-o", "x.avi"], ["-o", "x.mp4", "--camera", "action", "--at", "1,1"]):
            self.refusal("render", self.feed, *flags, status=2)
        self.assertIn("the game ends at tick 199", self.refusal("render", self.feed, "-o", "x.mp4", "--ticks", "200:"))
