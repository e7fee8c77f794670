import functools
import subprocess

from desktop import PATIENCE, WindowTest
from harness import CORPUS, NO_DISPLAY, PROGRAM, needs_corpus
from PIL import Image, ImageChops
from layouts import archive, draw_data, layout, window

RED, GREEN, BLUE, SELECTED = (250, 0, 0), (0, 250, 0), (0, 0, 250), (255, 200, 64)
ENDING = " - Craterline browser"


class BrowserTest(WindowTest):
    def browse(self, *arguments):
        # The toolkit gets no session bus.
        self.environment |= {"NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory", "GIO_USE_VFS": "local",
                             "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        self.launch("browse", *arguments)
        self.find_window(ENDING)
        self.main_window = self.window

    def find_window(self, title):
        # The toolkit names a window before it shows it, and a hidden one cannot take the focus.
        self.until(lambda: self.xdotool("search", "--onlyvisible", "--name", title, check=False))
        super().find_window(title, state=None)

    def shown(self):
        return self.title().removesuffix(ENDING)

    def find(self, words, title):
        self.xdotool("key", "ctrl+f", "type", words + "\n")
        self.until(lambda: self.shown() == title)

    def count(self, color):
        return dict((value, count) for count, value in self.screenshot(None).getcolors(1 << 24)).get(color, 0)

    def export(self, path, key="ctrl+e"):
        self.xdotool("key", key)
        self.find_window("^Export")
        self.xdotool("key", "ctrl+a", "type", path)
        self.accept("^Export")

    def accept(self, title):
        """A file dialog passes over Return while it is still looking at the name."""
        self.until(lambda: not self.xdotool("search", "--onlyvisible", "--name", title, check=False)
                   or self.xdotool("key", "Return", "sleep", 0.3))

    def quit(self, status=0):
        self.xdotool("windowfocus", "--sync", self.main_window)
        self.assertNotIn("CRITICAL", super().quit(status))


class Browser(BrowserTest):
    def paint(self, color):
        (self.folder / "mod").mkdir(exist_ok=True)
        Image.new("RGB", (40, 30), color).save(self.folder / "mod/flag.tga")

    def test_only_the_browser_loads_the_toolkit_and_it_refuses_clearly(self):
        self.assertNotIn("libwx", subprocess.check_output(["ldd", PROGRAM], text=True))
        self.assertEqual(self.refusal("browse", "nowhere"), "nowhere: cannot open: No such file or directory\n")
        self.assertIn("nowhere", self.refusal("browse", "--data", "nowhere"))
        done = subprocess.run([PROGRAM, "browse"], env=NO_DISPLAY | {"ASAN_OPTIONS": "detect_leaks=0"},
                              capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual((done.returncode, "DISPLAY" in done.stderr), (1, True), done.stderr)

    def test_the_built_in_data_opens_and_a_unit_moves(self):
        self.browse()
        self.assertEqual(self.shown(), "Built-in data")
        self.find("trooper.toml", "models/trooper.toml")
        pictures = set()
        self.until(lambda: pictures.add(self.screenshot((600, 300, 1000, 700)).tobytes()) or len(pictures) > 5)
        self.quit()

    def test_a_picture_follows_its_file_and_is_exported_only_elsewhere(self):
        self.paint(RED)
        self.browse("mod")
        self.find("FLAG", "flag.tga")
        self.until(lambda: self.count(RED) == 160 * 120)
        self.xdotool("mousemove", 780, 450, "click", 4)
        self.until(lambda: self.count(RED) == 320 * 240)
        self.write("mod/flag.tga", (self.folder / "mod/flag.tga").read_bytes()[:50])
        self.until_title("flag.tga (error)")
        self.paint(GREEN)
        self.until(lambda: self.count(GREEN) == 320 * 240)

        self.export(self.folder / "mod/out.png")
        self.find_window("^Error")
        self.accept("^Error")
        self.find_window(ENDING)
        self.export(self.folder / "out.png")
        self.until((self.folder / "out.png").exists)
        with Image.open(self.folder / "out.png") as picture:
            self.assertEqual(picture.getcolors(), [(40 * 30, (*GREEN, 255))])
        self.assertEqual([path.name for path in (self.folder / "mod").iterdir()], ["flag.tga"])
        self.quit()

    def test_a_text_is_exported_by_the_key_for_the_file_itself(self):
        self.write("mod/notes.txt", "one")
        self.browse("mod/notes.txt")
        self.until(lambda: self.shown() == "notes.txt")
        self.export(self.folder / "out.txt", "ctrl+shift+e")
        self.until((self.folder / "out.txt").exists)
        self.assertEqual((self.folder / "out.txt").read_text(), "one")
        self.quit()

    def test_keys_lead_into_an_archive_and_a_layouts_selection_is_linked(self):
        hidden = window("USER", "Secret", (0, 0, 100, 100), "STATUS = ENABLED+HIDDEN;", draw_data(color="0 0 250 255"))
        shown = window("USER", "Panel", (200, 200, 600, 400), draw_data(color="250 0 0 255"))
        self.write("mod.big", archive({"Window\\a.wnd": layout(shown, hidden).encode()}))
        self.browse("mod.big")
        for keys, title in (((), "mod.big"), (("Down",), "mod.big/Window"),
                            (("Right", "Right"), "mod.big/Window/a.wnd")):
            self.xdotool("key", "shift", *keys)
            self.until(lambda: self.shown() == title)
        self.until(lambda: self.count(RED))
        self.assertEqual((self.count(SELECTED), self.count(BLUE)), (0, 0))
        self.xdotool("mousemove", 600, 440, "click", 1)
        self.until(lambda: self.count(SELECTED))
        self.xdotool("key", "Tab", "Down")
        self.until(lambda: self.count(BLUE))
        self.quit()


class Editor(BrowserTest):
    def setUp(self):
        super().setUp()
        button = window("PUSHBUTTON", "Go", (240, 240, 400, 300), draw_data(color="0 0 250 255"))
        panel = window("USER", "Panel", (200, 200, 600, 400), draw_data(color="250 0 0 255"), children=button)
        self.text = "\ufeff" + layout(panel).replace("\n", "\r\n")
        self.path = self.write("mod/a.wnd", self.text.encode())
        self.write("mod/b.txt", "other")

    def edit(self, root="mod", title="a.wnd"):
        self.browse(root)
        self.find("a.wnd", title)
        self.until(lambda: self.count(BLUE))

    def box_of(self, color):
        bands = [band.point(lambda value, wanted=wanted: 255 * (value == wanted))
                 for band, wanted in zip(self.screenshot(None).split(), color)]
        return functools.reduce(ImageChops.multiply, bands).getbbox()

    def drag(self, start, end):
        self.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "sleep", 0.2, "mouseup", 1)

    def drag_to_the_corner(self, title="*a.wnd"):
        panel, button = self.box_of(RED), self.box_of(BLUE)
        self.drag((button[0] + 20, button[1] + 20), (panel[0] + 23, panel[1] + 18))
        self.until(lambda: self.shown() == title)
        return self.text.replace("240 240", "200 200").replace("400 300", "360 260").encode()

    def answer(self, title, key):
        self.find_window(title)
        self.xdotool("key", key)
        self.until(lambda: not self.xdotool("search", "--onlyvisible", "--name", title, check=False))
        self.find_window(ENDING)

    def test_a_drag_snaps_is_undone_and_is_saved_as_its_numbers_alone(self):
        self.edit()
        moved = self.drag_to_the_corner()
        for key, title in (("ctrl+z", "a.wnd"), ("ctrl+shift+z", "*a.wnd"), ("ctrl+s", "a.wnd")):
            self.xdotool("key", key)
            self.until(lambda: self.shown() == title)
        self.assertEqual(self.path.read_bytes(), moved)
        self.xdotool("key", "h")
        self.until(lambda: not self.count(BLUE))
        self.xdotool("key", "ctrl+z", "ctrl+s")
        self.until(lambda: self.path.read_bytes() == self.text.encode())
        self.quit()

    def test_a_field_is_typed_and_a_bad_one_is_refused(self):
        self.edit()
        button = self.box_of(BLUE)
        self.xdotool("mousemove", button[0] + 20, button[1] + 20, "click", 1)
        self.until(lambda: self.count(SELECTED))
        self.xdotool("key", "Tab", "Tab", *["Down"] * 6, "sleep", 0.3, "key", "Return", "sleep", 0.3)
        self.xdotool("type", "IMAGE: NoImage\n")
        self.assertEqual(self.shown(), "a.wnd")
        self.xdotool("key", "ctrl+a", "type", "IMAGE: NoImage, COLOR: 0 250 0 255, BORDERCOLOR: 0 0 250 255")
        self.xdotool("key", "ctrl+s")
        self.until(lambda: self.count(GREEN))
        self.assertEqual(self.path.read_bytes(), self.text.replace("0 0 250 255", "0 250 0 255", 1).encode())
        self.quit()

    def test_it_asks_before_anyones_changes_are_lost(self):
        self.edit()
        moved = self.drag_to_the_corner()
        self.xdotool("key", "ctrl+q")
        self.answer("^Unsaved", "Escape")
        self.xdotool("key", "ctrl+f", "ctrl+a", "type", "b.txt\n")
        self.answer("^Unsaved", "Escape")
        self.path.write_text(theirs := layout(window("USER", "Theirs", (0, 0, 9, 9))))
        self.xdotool("sleep", 0.6, "key", "ctrl+s")
        self.answer("^Changed on disk", "Return")
        self.assertEqual((self.shown(), self.path.read_text()), ("*a.wnd", theirs))
        self.xdotool("key", "ctrl+s")
        self.answer("^Changed on disk", "alt+o")
        self.until(lambda: self.path.read_bytes() == moved)
        self.xdotool("key", "ctrl+z", "ctrl+f", "ctrl+a", "type", "b.txt\n")
        self.answer("^Unsaved", "alt+d")
        self.until(lambda: self.shown() == "b.txt")
        self.assertEqual(self.path.read_bytes(), moved)
        self.quit()

    def test_a_member_of_an_archive_is_saved_as_a_file(self):
        packed = archive({"a.wnd": self.text.encode()})
        self.write("mod.big", packed)
        self.edit("mod.big", "mod.big/a.wnd")
        moved = self.drag_to_the_corner("*mod.big/a.wnd")
        self.xdotool("key", "ctrl+s")
        self.find_window("^Save the layout")
        self.xdotool("key", "ctrl+a", "type", self.folder / "out.wnd")
        self.accept("^Save the layout")
        self.until((self.folder / "out.wnd").exists)
        self.assertEqual([(self.folder / name).read_bytes() for name in ("out.wnd", "mod.big")], [moved, packed])
        self.quit()


@needs_corpus
class RealFiles(BrowserTest):
    def test_the_arrow_keys_lead_through_every_file(self):
        unseen = {path.relative_to(CORPUS).as_posix() for path in CORPUS.rglob("[!.]*") if path.is_file()}
        refused = set()
        self.browse(CORPUS)
        title = "sage"
        self.until(lambda: self.xdotool("key", "Home") or self.shown() == title)
        while unseen:
            self.xdotool("key", "Return", "Down")
            title = self.until(lambda: (now := self.shown()) != title and now)
            unseen.discard(title.removesuffix(" (error)"))
            if title.endswith("(error)"):
                refused.add(title.removesuffix(" (error)"))
        # The sound is packed by a method that only sounds use.
        self.assertEqual(refused, {"starcraft/replays/truncated.rep",
                                   "starcraft/maps/la-mancha.scx/staredit/wav/PRescue.wav"})
        self.quit()
