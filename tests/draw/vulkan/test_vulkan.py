"""--backend vulkan, against the CPU's pictures and under the validation layers."""
import subprocess
import sys
from pathlib import Path
from unittest import mock

from PIL import Image, ImageChops

from harness import CORPUS, NO_DISPLAY, PROGRAM, SKIRMISH, SOURCE, CommandTest, header, lines, needs_corpus, tank
from desktop import GameTest

BUILD = Path(PROGRAM).parent
VALIDATED = {"VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation", "ASAN_OPTIONS": "detect_leaks=0",
             "VK_LAYER_SETTINGS_PATH": str(SOURCE / "tests/support/vk_layer_settings.txt")}
NO_DRIVER = {"VK_ICD_FILENAMES": "none.json"}
FAILING = {"LD_LIBRARY_PATH": str(BUILD / "tests/failing")}


def is_alike(a, b, tolerance=2, share=0.999):
    """At least that share of the pixels are within the tolerance in every channel."""
    red, green, blue = ImageChops.difference(a.convert("RGB"), b.convert("RGB")).split()
    counts = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    return a.size == b.size and sum(counts[:tolerance + 1]) >= share * sum(counts)


class VulkanTest(CommandTest):
    def setUp(self):
        self.enterContext(mock.patch.dict(NO_DISPLAY, VALIDATED))
        super().setUp()

    def assert_validated(self):
        log = self.folder / "validation.log"
        self.assertIn("Validation Layer Active", log.read_text())
        self.assertNotRegex(log.read_text(), "Validation (Error|Warning|Performance)")
        log.unlink()

    def assert_as_on_the_cpu(self, source, *flags, **bounds):
        expected, warnings = self.render(source, *flags), self.warnings
        self.assertGreater(len(expected.getcolors(1 << 24)), 3)
        self.assertTrue(is_alike(self.render(source, *flags, "--backend", "vulkan"), expected, **bounds),
                        (source, flags))
        self.assertEqual(self.warnings, warnings)
        self.assert_validated()


class Pictures(VulkanTest):
    def test_every_view(self):
        for flags in (("--zoom", 2, "--player", 0), ("--whole-map",), ("--view", "minimap"), ("--art-budget", 1)):
            self.assert_as_on_the_cpu(SKIRMISH, "--tick", 75, *flags)
        game = self.write("game.jsonl", lines(header(), {"tick": 0, "units": [tank(7, 900, 700), tank(8, 900, 600)]}))
        self.assert_as_on_the_cpu(game, "--view", "first", "--follow", 7, "--size", "320x200", tolerance=12, share=0.95)

    def test_the_games_layouts(self):
        for name in ("MainMenu", "Options", "ControlBar"):
            self.assert_as_on_the_cpu(BUILD / f"share/craterline/gui/Window/{name}.wnd", "--size", "1280x720")

    def test_frames_follow_ground_that_changes(self):
        game = self.write("game.jsonl", lines(header(), *(
            {"tick": 10 * i, "scars": [{"kind": "crater", "x": 950 + 20 * i, "y": 700}]} for i in range(5))))
        for backend in ("cpu", "vulkan"):
            self.run_program("render", game, "-o", backend + "/%d.png", "--at", "1000,700", "--size", "256x128",
                             "--fps", 4, "--backend", backend)
        self.assert_validated()
        frames = {backend: [Image.open(path).convert("RGB") for path in sorted((self.folder / backend).iterdir())]
                  for backend in ("cpu", "vulkan")}
        self.assertFalse(is_alike(frames["cpu"][0], frames["cpu"][-1]))
        self.assertEqual(frames["vulkan"], frames["cpu"])

    def test_no_driver_or_a_lost_device_is_an_error_and_leaves_no_picture(self):
        self.write("lost", "")
        for cause, environment in (("no driver is installed", NO_DRIVER), ("the device was lost", FAILING)):
            with mock.patch.dict(NO_DISPLAY, environment):
                self.assertEqual(self.refusal("render", SKIRMISH, "-o", "out.png", "--backend", "vulkan"),
                                 f"craterline: cannot draw with Vulkan: {cause}\n")
            self.assertFalse((self.folder / "out.png").exists())

    def test_nothing_of_vulkan_is_loaded_unless_it_is_asked_for(self):
        with mock.patch.dict(NO_DISPLAY, {"LD_DEBUG": "files"}):
            for backend in ("cpu", "vulkan"):
                self.render(SKIRMISH, "--size", "16x16", "--backend", backend)
                self.assertEqual("vulkan.so" in self.warnings, backend == "vulkan")


@needs_corpus
class RealFiles(VulkanTest):
    def test_the_brood_war_trace(self):
        self.write("game.jsonl", subprocess.check_output(
            [sys.executable, SOURCE / "examples/broodwar_trace.py", CORPUS / "traces/broodwar/terran-zerg"]))
        self.run_program("record", "game.jsonl", "-o", "game.crec")
        player = self.info("game.crec")["players"][0]["id"]
        for flags in (("--tick", 35384), ("--tick", 20000, "--player", player, "--zoom", 2), ("--whole-map",)):
            self.assert_as_on_the_cpu("game.crec", *flags)

    def test_three_of_generals_layouts(self):
        for layout in (("Menus/QuitNoSave.wnd",), ("Menus/OptionsMenu.wnd",),
                       ("ControlBar.wnd", "--scheme", "America8x6")):
            self.assert_as_on_the_cpu(*layout, "--data", CORPUS / "sage/game")


class Windows(VulkanTest, GameTest):
    def uses_vulkan(self):
        return "libvulkan_" in Path(f"/proc/{self.program.pid}/maps").read_text()

    def until_shows_the_ground(self, width, height):
        expected = self.render(self.feed, "--size", f"{width}x{height}", "--at", "1000,700", "--tick", 0)
        ground = (width // 2 - 100, 100, width, height - 80)
        self.until(lambda: is_alike(self.screenshot(ground), expected.crop(ground)))

    def watch(self):
        self.feed = self.write("game.jsonl", lines(header(), {"tick": 0, "units": [tank(7, 1100, 750)]}))
        self.open("watch", self.feed, "--size", "800x600", "--at", "1000,700", "--backend", "vulkan")
        self.until_shows_the_ground(800, 600)

    def settings(self):
        return (self.folder / "config/craterline/settings.toml").read_text()

    def test_the_window_is_resized_hidden_and_shown_again(self):
        self.watch()
        for width, height in ((1100, 720), (500, 400)):
            self.xdotool("windowunmap", "--sync", self.window, "windowmap", "--sync", self.window,
                         "windowsize", "--sync", self.window, width, height)
            self.until_shows_the_ground(width, height)
        self.xdotool("windowfocus", "--sync", self.window)
        self.assertEqual(self.quit(), "")
        self.assert_validated()

    def test_a_window_manager_minimises_and_restores_it(self):
        frameless = self.write("rc.xml", """<openbox_config xmlns="http://openbox.org/3.4/rc">
            <theme><keepBorder>no</keepBorder></theme>
            <applications><application class="*"><decor>no</decor></application></applications></openbox_config>""")
        self.program = self.start(["openbox", "--config-file", frameless, "--startup", "touch managed"],
                                  env=self.environment | {"HOME": str(self.folder)}, cwd=self.folder,
                                  stderr=subprocess.DEVNULL)
        self.until((self.folder / "managed").exists)
        self.watch()
        self.xdotool("windowminimize", self.window)
        self.until(lambda: self.screenshot(None).getbbox() is None)
        self.xdotool("windowactivate", "--sync", self.window)
        self.until_shows_the_ground(800, 600)
        self.assertEqual(self.quit(), "")
        self.assert_validated()

    def test_a_lost_device_leaves_the_cpu_to_draw(self):
        self.environment |= FAILING
        self.watch()
        self.write("lost", "")
        self.xdotool("windowsize", self.window, 700, 500, check=False)  # any frame may already have ended this window
        self.until(lambda: self.xdotool("getwindowname", self.window, check=False) == "")
        self.find_window()
        self.assertFalse(self.uses_vulkan())
        self.xdotool("windowsize", "--sync", self.window, 900, 640)
        self.until_shows_the_ground(900, 640)
        self.assertEqual(self.quit(), "craterline: warning: cannot draw with Vulkan: the device was lost\n")

    def test_the_game_takes_it_from_its_options_and_keeps_the_choice_when_the_device_is_lost(self):
        self.environment |= FAILING
        self.play()
        self.click(240, 538, until="Options")
        self.assertFalse(self.uses_vulkan())
        first = self.window
        self.click(345, 304)
        self.until(lambda: self.xdotool("getwindowname", first, check=False) == "")
        self.find_window(state="Options")
        self.assertTrue(self.uses_vulkan())
        self.assertEqual(self.quit(), "")
        self.assert_validated()

        self.play("--mode", "sandbox", state="ore")
        self.until(lambda: self.number("tick") > 5)
        self.write("lost", "")
        self.until(lambda: self.xdotool("getwindowname", self.window, check=False) == "")
        self.find_window(state="ore")
        self.assertFalse(self.uses_vulkan())
        tick = self.number("tick")
        self.until(lambda: self.number("tick") > tick + 5)
        self.assertIn("the device was lost", self.quit())
        self.assertIn("vulkan = true", self.settings())

    def test_with_no_driver_the_flag_is_an_error_and_the_setting_a_notice(self):
        self.environment |= NO_DRIVER
        for command in (("play",), ("watch", SKIRMISH)):
            self.launch(*command, "--backend", "vulkan")
            self.assertEqual(self.program.wait(60), 1)
            self.assertRegex(self.program.stderr.read(), r"\Acraterline: cannot .*Vulkan.*\n\Z")
        self.write("config/craterline/settings.toml", "vulkan = true")
        self.play()
        self.until(lambda: (0xF0, 0xD8, 0x90) in self.screenshot((400, 10, 880, 34)).getdata())
        self.assertRegex(self.quit(), r"\Acraterline: warning: cannot .*Vulkan.*\n\Z")
        self.assertEqual(self.settings(), "vulkan = true")
