"""No command destroys what the user has, or leaves anything half made."""
import json
import os
import re
import shutil
import signal
import subprocess
import time

from harness import NO_DISPLAY, PROGRAM, SKIRMISH, SOURCE, CommandTest, header, lines, tank
from layouts import archive

SMALL = ("--size", "64x48")


def walk(count):
    return lines(header(8, 8) | {"tick_ms": 40}, *({"tick": t, "units": [tank(1, t % 200, 99)]} for t in range(count)))


class OutputTest(CommandTest):
    def files(self):
        return {str(path.relative_to(self.folder)): path.is_file() and path.read_bytes()
                for path in self.folder.rglob("*")}

    def shell(self, command):
        return subprocess.run(["bash", "-c", command], cwd=self.folder, env=NO_DISPLAY | {"C": PROGRAM}, text=True,
                              capture_output=True, timeout=240)

    def start(self, *arguments, **options):
        process = self.enterContext(subprocess.Popen([PROGRAM, *map(str, arguments)], cwd=self.folder, env=NO_DISPLAY,
                                                     stdin=subprocess.PIPE, text=True, **options))
        self.addCleanup(process.kill)
        return process

    def until(self, holds):
        deadline = time.monotonic() + 60
        while not holds():
            self.assertLess(time.monotonic(), deadline, "gave up waiting")
            time.sleep(0.02)

    def has_child(self, process):
        return subprocess.run(["pgrep", "-P", str(process.pid)], capture_output=True).returncode == 0

    def frame_count(self, name):
        probe = subprocess.run(["ffprobe", "-count_frames", "-show_streams", "-of", "json", self.folder / name],
                               capture_output=True, check=True)
        stream = json.loads(probe.stdout)["streams"][0]
        self.assertEqual([stream["color_" + key] for key in ("space", "primaries", "transfer")],
                         ["bt709", "bt709", "iec61966-2-1"])
        return int(stream["nb_read_frames"])


class Outputs(OutputTest):
    def test_an_output_that_is_an_input_or_another_output_is_refused_and_nothing_changes(self):
        shutil.copytree(SOURCE / "examples/tiled", self.folder, dirs_exist_ok=True)
        self.run_program("simulate", "--ticks", 1, "--save", "g.csave")
        self.write("feed", lines({"craterline": 1, "map": "meadow.tmx"}, {"tick": 0}))
        self.write("meadow.jsonl", walk(1))
        os.symlink("meadow.png", self.folder / "link.png")
        os.link(self.folder / "meadow.png", self.folder / "f7.png")
        before = self.files()
        for command in ("render meadow.tmx -o meadow.png", "render feed -o link.png", "render meadow.tmx -o ./",
                        "render meadow.jsonl feed -o ./", "render feed -o f%d.png", "record - -o feed < feed",
                        "record feed -o /dev/stdout >> feed", "diff meadow.png f7.png -o link.png",
                        "simulate --load g.csave -o g.csave", "simulate --load g.csave --save ./g.csave",
                        "simulate -o new/x --save new/../new/x"):
            with self.subTest(command):
                done = self.shell("$C " + command)
                self.assertNotEqual(done.returncode, 0)
                self.assertRegex(done.stderr, "is an input|the same file as the output|promises a .csave")
                self.assertTrue(self.files() == before)

    def test_a_name_that_promises_another_format_is_refused(self):
        self.write("a.big", archive({"a.txt": "a"}))
        for command in (("record", SKIRMISH, "-o", "x.JSONL"), ("simulate", "-o", "x.mp4"),
                        ("simulate", "--save", "x.crec"), ("export", "a.big", "-o", "x.zip")):
            self.assertIn("the name promises a .", self.refusal(*command, status=2))
        self.assertEqual(list(self.files()), ["a.big"])

    def test_a_link_is_written_through_and_a_file_keeps_its_mode(self):
        self.write("real/old.png", "old").chmod(0o640)
        for name in ("old.png", "new.png"):
            os.symlink("real/" + name, self.folder / name)
            self.run_program("render", SKIRMISH, "-o", name, *SMALL)
            self.assertTrue((self.folder / name).is_symlink())
            self.assertEqual((self.folder / "real" / name).read_bytes()[1:4], b"PNG")
        self.assertEqual((self.folder / "old.png").stat().st_mode & 0o777, 0o640)

    def test_a_full_standard_output_is_an_error(self):
        for command in (f"info {SKIRMISH}", f"check {SKIRMISH} --json", "simulate --ticks 1", "--help"):
            done = self.shell(f"$C {command} > /dev/full")
            self.assertEqual(done.returncode, 1, command)
            self.assertIn("standard output: cannot write: No space left", done.stderr)

    def test_a_failed_export_or_pack_leaves_things_as_they_were(self):
        self.write("a.big", archive({"a/small.txt": "a", "b/c/large.txt": "b" * 9000, "z.txt": "z"}))
        shutil.copytree(SOURCE / "examples/own-art", self.folder / "art")
        self.run_program("pack", "art", "-o", "set")
        description = self.folder / "art/sheets.toml"
        description.write_text(description.read_text().replace("[knight]", "[squire]"))
        before = self.files()
        for command in ("export a.big -o new/out", "pack art -o new/set", "pack art -o set"):
            self.assertIn("File too large", self.shell("ulimit -f 4; $C " + command).stderr)
            self.assertTrue(self.files() == before, command)

    def test_a_second_writer_of_a_recording_is_refused(self):
        first = self.start("record", "-", "-o", "game.crec")
        head, _, ticks = walk(100).partition("\n")
        for text, sign in ((head + "\n", ".game.crec.part"), (ticks, "game.crec")):
            first.stdin.write(text)
            first.stdin.flush()
            self.until((self.folder / sign).exists)
            self.assertIn("being recorded already", self.refusal("record", SKIRMISH, "-o", "game.crec"))
        first.stdin.close()
        self.assertEqual((first.wait(60), self.info("game.crec")["last_tick"]), (0, 99))
        self.assertEqual(list(self.files()), ["game.crec"])

    def test_a_signal_finishes_a_video_or_a_recording_so_far(self):
        for number, name in ((signal.SIGINT, "a.mp4"), (signal.SIGTERM, "b.webm"), (signal.SIGINT, "c.crec")):
            command = ("record", "-") if name == "c.crec" else ("render", "-", *SMALL, "--fps", 25)
            process = self.start(*command, "-o", name, start_new_session=True,
                                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
            process.stdin.write(walk(400) + '{"tick": 4')
            process.stdin.flush()
            self.until(lambda: (self.folder / name).exists() or self.has_child(process))
            os.killpg(process.pid, number)  # as a terminal does
            self.assertEqual(process.wait(60), -number)
        self.assertEqual(sorted(self.files()), ["a.mp4", "b.webm", "c.crec"])
        self.assertGreater(min(self.frame_count("a.mp4"), self.frame_count("b.webm")), 0)
        self.assertFalse(self.info("c.crec")["cut"])

    def test_a_signal_leaves_no_part_of_a_picture(self):
        self.write("big.jsonl", lines(header(200, 200), {"tick": 0}))
        process = self.start("render", "big.jsonl", "-o", "new/x.png", "--whole-map", "--zoom", 3,
                             stderr=subprocess.DEVNULL)
        self.until(lambda: list(self.folder.glob("new/.*.part")))
        process.terminate()
        self.assertEqual((process.wait(60), list(self.files())), (-signal.SIGTERM, ["big.jsonl"]))

    def test_a_bad_line_finishes_the_video_so_far(self):
        self.write("bad.jsonl", walk(30) + '{"tick": "x"}\n')
        for flags in ((), ("--camera", "fixed")):
            self.assertIn("bad.jsonl:32: ",
                          self.refusal("render", "bad.jsonl", "-o", "x.mp4", "--fps", 25, *SMALL, *flags))
            self.assertEqual(self.frame_count("x.mp4"), 30)

    def test_ffmpeg_is_judged_by_its_exit_status(self):
        script = f'#!/bin/sh\necho a harmless remark >&2\nexec {shutil.which("ffmpeg")} "$@"\n'
        self.write("bin/ffmpeg", script).chmod(0o755)
        self.write("a.jsonl", walk(5))
        done = self.shell("PATH=$PWD/bin:$PATH $C render a.jsonl -o x.mp4 --fps 25 --size 64x48")
        self.assertEqual(done.returncode, 0)
        self.assertEqual(self.frame_count("x.mp4"), 5)

    def test_only_a_true_pattern_starts_a_sequence_and_stale_frames_are_warned_of(self):
        for name in ("My%20day.png", "50%done.png"):
            self.run_program("render", SKIRMISH, "-o", name, *SMALL)
            self.assertTrue((self.folder / name).exists())
        flags = ("-o", "f/%03d.png", "--fps", 25, *SMALL)
        self.assertEqual(self.run_program("render", self.write("a.jsonl", walk(9)), *flags).stderr, "")
        self.assertEqual(self.run_program("render", "a.jsonl", *flags, "--ticks", "0:4").stderr, "")
        self.assertRegex(self.run_program("render", self.write("a.jsonl", walk(6)), *flags).stderr,
                         "^f/006.png: warning: .*stale, as are 2 after it")


class Syncing(OutputTest):
    def traced(self, before, command):
        self.shell(f"{before} strace -f -y -o trace -e trace=fsync,rename,renameat,renameat2 $C {command}")
        calls = re.findall(r"(fsync|rename)\w*\((?:\d+<(.*)>\))?", (self.folder / "trace").read_text())
        return [os.path.basename(path) or call for call, path in calls]

    def test_a_file_is_synced_before_it_is_named_and_its_folder_after(self):
        calls = self.traced("", f"render {SKIRMISH} -o new/x.png --size 64x48")
        self.assertRegex(calls[0], r"^\.x\.png.*\.part$")
        self.assertEqual(calls[1:], ["rename", "new", self.folder.name])

    def test_a_growing_recording_is_synced_while_it_waits(self):
        self.write("a.jsonl", walk(200))
        calls = self.traced("(cat a.jsonl; sleep 5) |", "record - -o x.crec")
        self.assertEqual(calls[:3], [".x.crec.part", "rename", self.folder.name])
        self.assertGreaterEqual(calls[3:].count("x.crec"), 2, "once as it waits, and once at its end")
