import json
import subprocess

from desktop import WindowTest
from harness import CORPUS, CommandTest, differing_box, header, lines, needs_corpus, tank
from layouts import BUTTON, archive, draw_data, layout, string_table, window
from PIL import Image


class Layouts(CommandTest):
    def setUp(self):
        super().setUp()
        for language, text in (("English", "HH"), ("German", "HHHHHHHH")):
            self.write(f"game/Data/{language}/Language.ini", "Language\nEnd\n")
            self.write(f"game/Data/{language}/generals.csf", string_table({"GUI:Go": text}))
        self.menu = self.write("game/Window/Menus/Menu.wnd", layout(BUTTON))

    def check(self, *arguments, status=0):
        return self.run_program("check", *arguments, status=status).stdout.splitlines()

    def test_checks_the_images_of_its_own_folder_and_not_those_of_a_longer_name(self):
        for folder, texture in (("mod", "own.tga"), ("mod-base", "lost.tga")):
            self.write(f"{folder}/Data/INI/MappedImages/HandCreated/{folder}.ini",
                       f"MappedImage {folder}\n Texture = {texture}\n TextureWidth = 4\n TextureHeight = 4\n"
                       " Coords = Left:0 Top:0 Right:4 Bottom:4\nEnd\n")
        self.assertIn("lost.tga", "".join(self.check("mod-base")))
        said = "".join(self.check("mod", "--data", "mod-base"))
        self.assertEqual(("own.tga" in said, "lost.tga" in said), (True, False))

    def test_finds_its_game_folder_and_is_the_same_however_it_was_saved(self):
        english = self.render(self.menu)
        self.assertEqual(self.warnings, "")
        self.assertIsNotNone(differing_box(self.render(self.menu, "--language", "german"), english))
        self.assertIsNone(differing_box(self.render("menus\\MENU.wnd", "--data", "game"), english))
        clean = layout(BUTTON)
        for saved in ("\ufeff" + clean, clean.replace("\n", " \t\r\n"), clean.replace("  ", "\t").rstrip(),
                      clean.replace("\n", "\r")):
            self.assertIsNone(differing_box(self.render(self.write("game/Window/é.txt", saved)), english))
        for flag in ("--language", "--scheme", "--show", "--hide"):
            self.assertIn("Nonesuch", self.refusal("render", self.menu, "-o", "x.png", flag, "Nonesuch"))
        self.assertEqual(len(self.render(self.menu, "--hide", "go").getcolors()), 1)
        self.assertIsNotNone(differing_box(self.render(self.menu, "--state", "disabled"), english))

    def test_says_where_a_path_resolves_and_who_uses_a_name(self):
        for name in ("game/b.big", "game/!A.BIG", "mod/z.big"):
            self.write(name, archive({"WINDOW\\menus\\menu.wnd": layout(), "Window\\Other.wnd": layout(BUTTON)}))
        facts = json.loads(self.run_program("info", "--json", "--data", "game", "--data", "mod",
                                            "--resolve", "window/Menus/MENU.WND").stdout)
        self.assertEqual([name.split("!W")[0] for name in [facts["resolves_to"], *facts["hides"]]],
                         ["mod/z.big", "game/Window/Menus/Menu.wnd", "game/!A.BIG", "game/b.big"])
        uses = json.loads(self.run_program("info", "game", "--json", "--uses", "gui:go").stdout)["uses"]
        self.assertEqual([(use["file"], use["line"]) for use in uses],
                         [("game/Window/Menus/Menu.wnd", 10), ("game/!A.BIG!Window/Other.wnd", 10)])
        self.assertEqual(self.info(uses[1]["file"])["by_type"], {"PUSHBUTTON": 1})
        self.assertEqual(self.info("game/b.big")["entries"], 2)
        self.assertEqual(self.info("game/Data/German/generals.csf")["labels"], 1)

    def test_check_names_text_that_does_not_fit_by_language_and_size(self):
        # Eight Hs are 112 pixels wide, and the button is a tenth of the screen.
        self.assertEqual(self.check("game"), ['game/Window/Menus/Menu.wnd:10: warning: GUI:Go does not fit Go: '
                                              'German "HHHHHHHH" at 800x600 (32 pixels too wide)'])
        self.assertEqual(self.check("game", "--language", "English", "--strict"), [])
        self.assertEqual(self.check("game", "--size", "1120x600"), [])
        self.check("game", "--size", "1920x1080", "--size", "1110x600", "--strict", status=1)

    def test_check_names_a_button_that_takes_no_clicks(self):
        def said(box, kind="PUSHBUTTON", panel=(100, 100, 300, 200)):
            inner = window("USER", "Panel", panel, children=window(kind, "Go", box))
            self.menu.write_text(layout(window("USER", "Root", (0, 0, 400, 300), children=inner)))
            return [line.split(":", 1)[1] for line in self.check(self.menu)]

        self.assertEqual(said((310, 100, 390, 130)),
                         ["18: warning: Go lies outside its parent Panel, so it takes no clicks"])
        self.assertEqual(said((280, 100, 360, 130)),
                         ["18: warning: Go lies mostly outside its parent Panel, so that part takes no clicks"])
        self.assertEqual(said((410, 100, 490, 130), panel=(100, 100, 500, 200)),
                         ["18: warning: Go lies outside its ancestor Root, so it takes no clicks"])
        self.assertEqual(said((230, 100, 310, 130)) + said((310, 100, 390, 130), "STATICTEXT"), [])

    def test_the_font_factor_stands_for_the_languages_own(self):
        self.write("game/Data/English/HeaderTemplate.ini", 'HeaderTemplate Big\n Font = "Arial"\n Point = 15\nEnd\n')
        self.write("game/Data/English/generals.csf", string_table({"GUI:Go": "HHHHHHHH"}))
        self.menu.write_text(layout(BUTTON.replace("  TEXT =", '  HEADERTEMPLATE = "Big";\n  TEXT =')))
        wide = ("--size", "1600x1200", "--language", "English")
        # Eight Hs are 112 pixels wide with no growth, and the button 160.
        self.assertIn("too wide", self.check(self.menu, *wide)[0])
        self.assertEqual(self.check(self.menu, *wide, "--font-factor", "0"), [])
        usual, flagged = self.render(self.menu, *wide), self.render(self.menu, *wide, "--font-factor", "0.25")
        self.assertIsNotNone(differing_box(usual, flagged))
        self.write("game/Data/English/Language.ini", "Language\n ResolutionFontAdjustment = 0.25\nEnd\n")
        self.assertIsNone(differing_box(self.render(self.menu, *wide), flagged))
        self.assertIn("--font-factor must be a number from 0 to 10",
                      self.run_program("check", self.menu, "--font-factor", "big", status=2).stderr)

    def test_check_finds_what_is_missing_and_fails_on_what_crashes(self):
        self.write("game/Data/INI/MappedImages/HandCreated/a.ini",
                   "MappedImage Far\n Texture = gone.tga\n TextureWidth = 8\n TextureHeight = 8\n"
                   " Coords = Left:0 Top:0 Right:9 Bottom:8\nEnd\n")
        self.write("mod/Window/M.wnd", layout(
            window("STATICTEXT", "A", (0, 0, 99, 99), 'TEXT = "GUI:No";', 'HEADERTEMPLATE = "Nil";', draw_data("Nix")),
            window("USER", "B", (0, 0, 9, 9), draw_data("Far"), 'TEXT = "";')))
        report = json.loads(self.check("mod", "--data", "game", "--json", status=1)[0])
        self.assertEqual([(fault["line"], fault["severity"], fault["cause"][:26]) for fault in report["faults"]],
                         [(1, "warning", 'image "Far" has Coords 0,0'), (1, "warning", 'missing texture "gone.tga"'),
                          (9, "warning", 'missing label "GUI:No"'), (10, "warning", 'missing header template "N'),
                          (11, "warning", 'missing image "Nix"'), (35, "error", "TEXT is empty, which crash")])

    def test_check_takes_feeds_and_art_sets_too(self):
        feed = self.write("f.jsonl", lines(header(), {"tick": 0, "units": [tank(1, 5, 5, type="unicorn")]},
                                           {"tick": -1}))
        self.assertRegex("\n".join(self.check(feed, status=1)), r"f.jsonl:3: error: tick")
        self.assertIn("unicorn", self.check(self.write("g.jsonl", "".join(feed.read_text().splitlines(True)[:2])))[0])
        self.write("set/art/x.toml", 'footprint = [8, 8]\n[clips.idle]\nlayers = [{ image = "none.anim" }]\n')
        self.assertIn("none.anim", self.check("set", status=1)[0])

    def test_diff_marks_and_lists_what_changed(self):
        after = self.write("after.wnd", layout(BUTTON.replace("180 130", "200 130"),
                                               window("USER", "New", (0, 0, 9, 9))))
        said = self.run_program("diff", self.menu, after, "-o", "d.png", "--size", "800x600").stdout.splitlines()
        self.assertEqual([line.split(": ", 1)[1] for line in said[:2]],
                         ["changed Go SCREENRECT: BOTTOMRIGHT: 180 130 -> BOTTOMRIGHT: 200 130", "added New"])
        with Image.open(self.folder / "d.png") as picture:
            self.assertEqual([picture.getpixel((x, 129)) for x in (190, 998, 203, 1011)],
                             [(48, 52, 56), (0, 0, 200), (255, 48, 192), (255, 48, 192)])
        self.assertEqual(self.run_program("diff", "d.png", "d.png", "-o", "e.png").stdout,
                         "the pictures are the same\n")


@needs_corpus
class RealLayouts(CommandTest):
    def test_the_quit_menu_lands_where_the_screenshot_has_it(self):
        picture = self.render("Menus/QuitNoSave.wnd", "--data", CORPUS / "sage/game", "--size", "1920x1080")
        with Image.open(CORPUS / "sage/reference/pro-v1.0-1920x1080-quitnosave.jpg") as screenshot:
            inks = [image.crop((790, 600, 1130, 640)).convert("L").point(lambda v: 255 * (v > 190)).getbbox()
                    for image in (picture, screenshot)]
        panel = differing_box(picture, Image.new("RGB", picture.size, picture.getpixel((0, 0))))
        for ours, theirs in zip(inks[0] + panel, inks[1] + (720, 200, 1200, 680)):
            self.assertAlmostEqual(ours, theirs, delta=2)

    def test_the_game_and_its_mods_pass_with_few_warnings(self):
        game = CORPUS / "sage/game"
        said = self.run_program("check", game).stdout.splitlines()
        self.assertEqual(len([line for line in said if "/ControlBar.wnd:" in line and "swallowed" in line]), 4)
        self.assertLess(len(said), 50)
        # All of its buttons work in the game, where some are hidden and the scheme places others.
        self.assertEqual([line for line in said if "clicks" in line], [])
        for mod in ("boss", "contra"):
            self.run_program("check", CORPUS / "sage/mods" / mod, "--data", game)


class Preview(WindowTest):
    def test_takes_input_reloads_on_save_and_keeps_the_last_good_layout(self):
        def menu(color):
            return layout(window("USER", "Back", (0, 0, 800, 600), draw_data(color=color), children=BUTTON + window(
                "ENTRYFIELD", "Name", (100, 200, 400, 230), "TEXTENTRYDATA = M: 99, S: 0, N: 0, A: 0, A: 0;")))

        def shows(color):
            return self.screenshot((700, 500, 701, 501)).getpixel((0, 0)) == color

        path = self.write("Menu.wnd", menu("200 0 0 255"))
        self.launch("watch", path, "--size", "800x600", stdout=subprocess.PIPE)
        self.find_window("^Menu.wnd", state=None)
        self.until(lambda: shows((200, 0, 0)))
        self.xdotool("mousemove", 120, 110, "click", 1, "key", "Tab", "Tab", "sleep", 0.3, "type", "ab")
        self.xdotool("key", "shift+Left", "ctrl+c", "Home", "ctrl+v", "Return")
        self.until_title("Go, line")

        path.write_text(menu("0 200 0 255").replace("PUSHBUTTON", "PUSHBUTON"))
        self.until_title("PUSHBUTON")
        self.assertTrue(shows((200, 0, 0)))
        self.until(lambda: self.screenshot((790, 5, 791, 6)).getpixel((0, 0)) != (200, 0, 0))
        path.unlink()
        path.write_text(menu("0 200 0 255"))
        self.until(lambda: shows((0, 200, 0)))
        self.assertIn("Menu.wnd:20: ", self.quit())
        said = self.program.stdout.read()
        self.assertIn("GBM_SELECTED T.wnd:Go 0\n", said)
        self.assertIn('GEM_EDIT_DONE T.wnd:Name 0 "bab"\n', said)
