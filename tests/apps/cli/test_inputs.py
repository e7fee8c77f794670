"""Files are known by their content, however they come and whichever Unicode they are in."""
import json
import lzma
import shutil
import subprocess
import sys
import zipfile

from harness import CORPUS, NO_DISPLAY, PROGRAM, SKIRMISH, SOURCE, CommandTest, header, lines, needs_corpus, tank
from PIL import Image
from layouts import BUTTON, archive, layout, string_table

SMALL = ("--size", "200x150")


class Inputs(CommandTest):
    def piped(self, content, *arguments):
        done = subprocess.run([PROGRAM, *arguments], cwd=self.folder, env=NO_DISPLAY, input=content,
                              capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_a_pipe_or_an_archive_of_any_name_gives_what_the_file_gives(self):
        shutil.copytree(SOURCE / "examples/tiled", self.folder, dirs_exist_ok=True)
        self.run_program("record", SKIRMISH, "-o", "game.crec")
        self.write("T.wnd", layout(BUTTON))
        shutil.copy(SKIRMISH, self.folder / "game.jsonl")
        for name in ("game.crec", "game.jsonl", "meadow.tmx", "T.wnd"):
            with self.subTest(name):
                content, expected = (self.folder / name).read_bytes(), self.render(name, *SMALL)
                self.piped(content, "render", "-", "-o", "piped.png", *SMALL)
                with Image.open(self.folder / "piped.png") as picture:
                    self.assertEqual(picture.convert("RGB"), expected)
                facts = json.loads(self.piped(content, "info", "-", "--json"))
                self.assertEqual(facts["kind"], self.info(name)["kind"])
                self.write("!Mod.gib", archive({name: content}))
                self.assertEqual(self.render("!Mod.gib!" + name, *SMALL), expected)
        self.assertEqual(self.render("T.wnd", "--data", "!Mod.gib", *SMALL), expected)

    def test_utf16_reads_like_its_utf8_twin_in_every_text_format(self):
        shutil.copytree(SOURCE / "examples/own-art", self.folder / "art")
        words = {"text": "Größe 𝄞", "at": [99, 99]}
        texts = {"game": lines(header(), *({"tick": t, "units": [tank(1, t, 99)]} for t in range(2000)))
                 + json.dumps({"tick": 2000, "shapes": [words]}, ensure_ascii=False),
                 "mod/Window/T": layout(BUTTON), "mod/Data/Generals.str": 'GUI:Go\n"Größe"\nEND\n',
                 "mod/Data/English/Language.ini": "Language\n ResolutionFontAdjustment = 0.1\nEnd\n",
                 "art/sheets.toml": (self.folder / "art/sheets.toml").read_text()}
        outcomes = []
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            for name, text in texts.items():
                self.write(name, ("\ufeff" + text.replace("\n", "\r\n")).encode(encoding))
            self.run_program("pack", "art", "-o", encoding)
            outcomes.append([self.render("game", "--at", "99,99", *SMALL), self.render("mod/Window/T"),
                             (self.folder / encoding / "art/knight.toml").read_text(),
                             self.piped((self.folder / "game").read_bytes(), "info", "-")])
        self.assertTrue(outcomes[0] == outcomes[1] == outcomes[2])

    def test_a_fraction_a_little_out_of_range_is_clamped_with_one_warning(self):
        def feed(*healths):
            return self.write("a.jsonl", lines(header(), *({"tick": 0, "units": [tank(1, 99, 99, health=health)]}
                                                           for health in healths)))
        clamped = self.render(feed(1.2, -0.2), *SMALL)
        self.assertRegex(self.warnings, r"^[^\n]*a.jsonl:2: warning: .units.health. is outside 0 to 1[^\n]*\n$")
        self.assertEqual(clamped, self.render(feed(0), *SMALL))
        self.assertIn("from 0 to 1, not 40", self.refusal("info", feed(40)))

    def test_a_last_line_is_cut_off_only_if_it_never_closes(self):
        start = lines(header(), {"tick": 0})
        for last in ('{"tick": 1, "units": [{"x": NaN}]}', "Traceback"):
            self.assertIn("a.jsonl:3: not JSON", self.refusal("info", self.write("a.jsonl", start + last)))
        for last in ('{"tick": 1, "units": [{"x": 1}', '{"a": "\\"}', "\0\0\0"):
            self.assertIn("cut off", self.run_program("info", self.write("a.jsonl", start + last)).stderr)

    def test_a_feed_gets_all_of_its_types_and_so_does_its_recording(self):
        def feed(count):
            return self.write("a.jsonl", lines(header(), {"tick": 0, "units": [
                tank(i, 9, 9) | {"type": f"own {i}"} for i in range(count)] + [tank(-1, 9, 9)]}))
        self.run_program("record", feed(4096), "-o", "a.crec")
        self.assertEqual(self.info("a.crec")["most_units"], 4097)
        self.assertIn("limit of 4096 types", self.refusal("info", feed(4097)))

    def test_neither_a_spell_nor_a_building_hides_a_unit_on_the_minimap(self):
        units = [tank(1, 140, 128), tank(2, 180, 128, 1), {"id": 3, "type": "starcraft:202", "x": 160, "y": 128},
                 {"id": 4, "type": "house", "x": 180, "y": 128}]
        players = [{"color": "#f00"}, {"color": "#00f"}]
        feed = self.write("a.jsonl", lines(header(10, 8) | {"players": players}, {"tick": 0, "units": units}))
        picture = self.render(feed, "--view", "minimap", "--size", "320x256")
        self.assertEqual([picture.getpixel((x, 128)) for x in (140, 180)], [(255, 0, 0), (0, 0, 255)])
        self.assertNotEqual(picture.getpixel((100, 128)), (0x9C, 0xA4, 0xAC))

    def test_a_view_that_follows_a_unit_draws_on_the_tick_when_it_dies(self):
        feed = self.write("a.jsonl", lines(header(), {"tick": 0, "units": [tank(1, 300, 300)]},
                                           {"tick": 5, "deaths": [1]}))
        self.assertEqual(self.render(feed, "--follow", 1, *SMALL), self.render(feed, "--at", "300,300", *SMALL))
        self.assertEqual(self.render(feed, "--follow", 1, "--view", "first", "--player", 0, *SMALL).size, (200, 150))


class Generals(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("Window/T.wnd", layout(BUTTON))
        self.write("Data/English/Language.ini", "Language\nEnd\n")

    def faults(self, *flags):
        printed = subprocess.run([PROGRAM, "check", ".", "--json", *flags], cwd=self.folder, env=NO_DISPLAY,
                                 capture_output=True).stdout
        return [(fault["severity"], fault.get("line"), fault["cause"]) for fault in json.loads(printed)["faults"]]

    def test_a_string_table_of_several_languages_has_each(self):
        self.write("Data/Generals.str", 'GUI:Go\nUS: "Go"\n// DE: "no"\nDE: "Größtmöglicher Vormarsch"\nEND\n')
        facts = json.loads(self.run_program("info", ".", "--uses", "GUI:Go", "--json").stdout)
        self.assertEqual((facts["text"], facts["texts"]),
                         ("Go", {"English": "Go", "German": "Größtmöglicher Vormarsch"}))
        (_, _, cause), = self.faults()
        self.assertIn("does not fit Go: German", cause)
        self.assertNotEqual(self.render("Window/T.wnd"), self.render("Window/T.wnd", "--language", "German"))

    def test_a_quote_inside_a_text_is_warned_of(self):
        self.write("Data/Generals.str", 'GUI:Go\n"A "B" C"\nEND\nGUI:Fine\n"A \\"B\\"" // "note"\nEND\n')
        self.assertEqual(self.faults(),
                         [("warning", 2, 'the text of GUI:Go ends at a quote inside it; write that as \\"')])

    def test_the_patchs_labels_are_added(self):
        self.write("Data/English/Generals.csf", string_table({"GUI:Old": "Old"}))
        self.assertIn("missing label", self.faults()[0][2])
        self.write("PatchData.big", archive({"Data\\Patch.str": 'GUI:Go\r\n"Go"\r\nEND\r\n'}))
        self.assertEqual(self.faults(), [])

    def test_each_unknown_field_and_broken_archive_is_named_and_the_rest_draws(self):
        self.write("Data/Generals.str", 'GUI:Go\n"Go"\nEND\n')
        sound = self.render("Window/T.wnd")
        self.write("Data/English/Language.ini",
                   "Language\n CopyrightFont = Arial 9 No\n UnicodeFontNme = Arial\nEnd\n")
        self.write("Data/INI/ControlBarScheme.ini",
                   "ControlBarScheme A\n Side America\n Sidee America\n"
                   " MonyUL X:1 Y:1\n UAttackButtonDisabled B\nEnd\n")
        self.write("Broken.big", "BIGF")
        self.assertEqual([fault[:2] for fault in self.faults()], [("error", line) for line in (None, 3, 3, 4, 5)])
        self.assertEqual(self.render("Window/T.wnd"), sound)
        self.assertEqual(len(self.warnings.splitlines()), 5, self.warnings)


@needs_corpus
class RealTrace(CommandTest):
    def test_microrts_is_read_from_its_own_zip_with_its_resources(self):
        with zipfile.ZipFile(self.folder / "trace_0.zip", "w") as packed:
            packed.writestr("game.dat", lzma.decompress(next(CORPUS.glob("traces/microrts/*.xz")).read_bytes()))
        feed = subprocess.run([sys.executable, SOURCE / "examples/microrts_trace.py", self.folder / "trace_0.zip"],
                              capture_output=True, check=True, text=True).stdout
        ticks = [json.loads(line) for line in feed.splitlines()[1:]]
        # Six fields of 20, and four bases whose players have 5.
        self.assertEqual(sorted(shape["text"] for shape in ticks[0]["shapes"]), ["20"] * 6 + ["5"] * 4)
        self.assertLess(min(unit["health"] for unit in ticks[-1]["units"] if unit["type"] == "crystals"), 1)
        self.assertEqual(self.info(self.write("a.jsonl", feed))["last_tick"], 500)
