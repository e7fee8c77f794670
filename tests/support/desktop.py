"""A private X server, and a Craterline window on it that takes real key and mouse events."""
import os
import re
import subprocess
import time

from harness import NO_DISPLAY, PROGRAM, CommandTest
from PIL import ImageGrab

PATIENCE = 60  # seconds; only a failing test waits this long


class WindowTest(CommandTest):
    wrapper = ()  # a command that becomes the program

    def setUp(self):
        super().setUp()
        self.state_logs = {}
        ready, announce = os.pipe()
        self.start(["Xvfb", "-displayfd", str(announce), "-screen", "0", "1280x900x24", "-nolisten", "tcp",
                    "-noreset"], pass_fds=[announce], stderr=subprocess.DEVNULL)
        os.close(announce)
        with open(ready) as number:
            self.display = ":" + number.readline().strip()
        self.environment = NO_DISPLAY | {"DISPLAY": self.display, "SDL_RENDER_DRIVER": "software",
                                         "SDL_FRAMEBUFFER_ACCELERATION": "0", "ASAN_OPTIONS": "detect_leaks=0",
                                         "XDG_CONFIG_HOME": str(self.folder / "config"),
                                         "XDG_DATA_HOME": str(self.folder / "data")}

    def start(self, command, **options):
        process = self.enterContext(subprocess.Popen(list(map(str, command)), **options))
        self.addCleanup(process.terminate)
        return process

    def xdotool(self, *arguments, check=True):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=check, text=True,
                              capture_output=True, timeout=PATIENCE).stdout.strip()

    def launch(self, *arguments, **options):
        self.xdotool("mousemove", 1279, 899)
        log = self.write(f"state-{len(self.state_logs)}.log", "")
        self.program = self.start([*self.wrapper, PROGRAM, *arguments], cwd=self.folder, stderr=subprocess.PIPE,
                                  env=self.environment | {"CRATERLINE_STATE_LOG": str(log)}, text=True, **options)
        self.state_logs[self.program] = log

    def find_window(self, title="Craterline$", state="tick "):
        self.until(lambda: state is None or re.search(state, self.state()))
        self.window = self.until(lambda: self.xdotool("search", "--all", "--pid", self.program.pid, "--name", title,
                                                      check=False))
        self.xdotool("windowmove", "--sync", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def open(self, *arguments, **options):
        self.launch(*arguments, **options)
        self.find_window()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            if self.program.poll() is not None:
                self.fail("the program ended: " + self.program.stderr.read())
            self.assertLess(time.monotonic(), deadline, "gave up waiting")
            time.sleep(0.03)
        return value

    def title(self):
        return self.xdotool("getwindowname", self.window)

    def until_title(self, text):
        self.until(lambda: text in self.title())

    def state(self):
        """The last whole line of the program's log."""
        return ["", *self.state_logs[self.program].read_text().split("\n")][-2]

    def until_state(self, text):
        self.until(lambda: text in self.state())

    def centre(self):
        return tuple(map(int, re.search(r"at (-?\d+),(-?\d+)", self.state()).groups()))

    def tick(self):
        return int(re.search(r"tick (\d+)", self.state()).group(1))

    def settle(self):
        """Returns once all earlier input has been handled, by changing whose eyes all the way round."""
        self.xdotool("windowfocus", "--sync", self.window, "key", "Tab")
        self.until_state("eyes: Red")
        self.xdotool("key", "Tab", "Tab")
        self.until_state("eyes: all")

    def assert_still(self):
        before = self.centre()
        time.sleep(0.4)
        self.assertEqual(self.centre(), before)

    def screenshot(self, box):
        return ImageGrab.grab(box, xdisplay=self.display)

    def quit(self, status=0):
        self.xdotool("key", "ctrl+q", "ctrl+q")  # an unsaved game asks the first time
        ended, messages = self.program.wait(PATIENCE), self.program.stderr.read()
        self.assertEqual(ended, status, messages)
        return messages


class GameTest(WindowTest):
    def play(self, *flags, state="MainMenu"):
        self.environment |= {"SDL_AUDIODRIVER": "none-such"}
        self.launch("play", "--size", "1280x720", *flags)
        self.find_window(state=state)

    def click(self, x, y, button=1, until=None):
        self.xdotool("mousemove", x, y, "click", button)
        if until:
            self.until_state(until)

    def key(self, *keys, until=None):
        self.xdotool("key", *keys)
        if until:
            self.until_state(until)

    def number(self, name):
        return int(re.search(name + r" (\d+)", self.state()).group(1))
