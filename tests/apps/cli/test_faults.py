"""Whatever writes files is killed, or finds the disk full, at each of its writes in turn. strace does both."""
import itertools
import resource
import shutil
import signal
import subprocess

from harness import NO_DISPLAY, PROGRAM, SKIRMISH, SOURCE, CommandTest
from desktop import GameTest

OLD = b"what was here before"
RELEASED = SOURCE / "tests/released/1"
KILLS = (("write", "signal=KILL"), ("/^rename", "signal=KILL"))
FULL_DISKS = (("write", "error=ENOSPC"), ("/^rename", "error=ENOSPC"))


def injecting(call, fault, turn):
    """It counts the calls of each thread apart."""
    return ["strace", "-D", "-f", "-qq", "-o", "/dev/null", "-e", "trace=" + call,
            "-e", f"inject={call}:{fault}:when={turn}"]


class Files(CommandTest):
    def files(self):
        out = self.folder / "out"
        return {str(path.relative_to(out)): path.read_bytes() for path in out.rglob("*") if path.is_file()}

    def faulted_runs(self, arguments, old):
        """Gives the files of a run with no fault, and those that each faulted run leaves where `old` were."""
        self.run_program(*arguments)
        whole = self.files()
        for call, fault in KILLS + FULL_DISKS:
            for turn in itertools.count(1):
                shutil.rmtree(self.folder / "out", ignore_errors=True)
                for name, content in old.items():
                    self.write("out/" + name, content)
                done = subprocess.run([*injecting(call, fault, turn), PROGRAM, *map(str, arguments)], cwd=self.folder,
                                      env=NO_DISPLAY, capture_output=True, text=True, timeout=60)
                left = self.files()
                if done.returncode == 0:
                    self.assertGreater(turn, 1, "no fault was injected")
                    self.assertEqual(left, whole)
                    break
                if "KILL" in fault:
                    self.assertEqual(done.returncode, -signal.SIGKILL)
                    left = {name: content for name, content in left.items() if not name.endswith(".part")}
                else:
                    self.assertEqual(done.returncode, 1)
                    self.assertRegex(done.stderr, r"No space left on device\n\Z")
                yield whole, left

    def assert_old_or_whole(self, name, *arguments):
        for whole, left in self.faulted_runs(arguments, {name: OLD}):
            self.assertIn(left, ({name: OLD}, whole))

    def test_a_picture(self):
        self.assert_old_or_whole("a.png", "render", SKIRMISH, "--size", "96x64", "-o", "out/a.png")

    def test_a_save(self):
        self.assert_old_or_whole("a.csave", "simulate", "--ticks", 5, "--save", "out/a.csave")

    def test_a_packed_art_file(self):
        self.run_program("export", RELEASED / "art-set/art/a.move.anim", "-o", "frames")
        self.assert_old_or_whole("a.anim", "pack", "frames", "-o", "out/a.anim")

    def test_a_recording_is_the_old_one_or_says_that_it_is_cut_off(self):
        for whole, left in self.faulted_runs(("record", RELEASED / "game.jsonl", "-o", "out/a.crec"), {"a.crec": OLD}):
            if left not in ({"a.crec": OLD}, whole):
                self.assertEqual(list(left), ["a.crec"])
                self.assertTrue(self.info("out/a.crec")["cut"])

    def test_an_export_has_no_index_until_it_is_whole_and_can_be_finished(self):
        arguments = ("export", RELEASED / "art-set/art/a.idle.anim", "-o", "out")
        for whole, left in self.faulted_runs(arguments, {}):
            self.assertLess(left.items(), whole.items())
            self.assertNotIn("art.json", left)
            self.run_program(*arguments)
            self.assertGreaterEqual(self.files().items(), whole.items())

    def test_an_art_set_has_only_whole_files_and_can_be_finished(self):
        arguments = ("pack", RELEASED / "sheets", "-o", "out")
        for whole, left in self.faulted_runs(arguments, {}):
            self.assertLessEqual(left.items(), whole.items())
            self.run_program(*arguments)
            self.assertGreaterEqual(self.files().items(), whole.items())

    def test_a_video_on_a_full_disk(self):
        self.write("out/a.mp4", OLD)
        done = subprocess.run([PROGRAM, "render", SKIRMISH, "-o", "out/a.mp4", "--ticks", "0:20"], cwd=self.folder,
                              capture_output=True, text=True, timeout=60,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"\Aout/a.mp4: ffmpeg failed: .*\n\Z")
        self.assertEqual(self.files(), {"a.mp4": OLD})


class Settings(GameTest):
    def open_options(self):
        self.settings = self.write("config/craterline/settings.toml", "volume = 5")
        self.play()
        self.click(240, 538, until="Options")

    def test_a_full_disk_is_warned_of_and_leaves_the_old_ones(self):
        self.open_options()
        resource.prlimit(self.program.pid, resource.RLIMIT_FSIZE, (20, 20))
        self.click(345, 208)
        self.assertRegex(self.program.stderr.readline(), r"settings.toml: warning: cannot write")
        self.quit()
        self.assertEqual([path.read_text() for path in self.settings.parent.iterdir()], ["volume = 5"])

    def test_a_kill_leaves_the_old_ones(self):
        self.wrapper = injecting("/^rename", "signal=KILL", 1)
        self.open_options()
        self.click(345, 208)
        self.assertEqual(self.program.wait(60), -signal.SIGKILL)
        self.assertEqual(self.settings.read_text(), "volume = 5")
