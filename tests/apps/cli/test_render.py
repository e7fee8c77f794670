import json
import subprocess
import sys

from harness import CORPUS, SKIRMISH, SOURCE, CommandTest, differing_box, header, lines, needs_corpus, tank


class Render(CommandTest):
    def test_draws_the_example_at_the_default_size_without_a_warning(self):
        picture = self.render(SKIRMISH)
        self.assertEqual(picture.size, (1280, 800))
        self.assertEqual(self.warnings, "")
        self.assertGreater(len(picture.getcolors(1 << 24)), 5000)

    def test_reads_standard_input_as_it_reads_a_file(self):
        self.assertIsNone(differing_box(self.render("-", feed=SKIRMISH.read_text()), self.render(SKIRMISH)))

    def test_centres_on_a_place_or_on_a_unit_between_ticks(self):
        feed = self.write("a.jsonl", lines(header(), {"tick": 10, "units": [tank(7, 500, 400)]},
                                           {"tick": 20, "units": [tank(7, 600, 440)]}))
        flags = ["--size", "400x300", "--zoom", "2", "--tick", "15"]
        followed = self.render(feed, *flags, "--follow", "7")
        self.assertIsNone(differing_box(followed, self.render(feed, *flags, "--at", "550,420")))
        bare = self.render(self.write("b.jsonl", lines(header(), {"tick": 15})), *flags, "--at", "550,420")
        left, top, right, bottom = differing_box(followed, bare)
        self.assertTrue(120 < left < 200 < right < 280 and 80 < top < 150 < bottom < 220, (left, top, right, bottom))

    def test_looks_by_default_at_the_fight_that_the_player_can_see(self):
        crowd = [tank(n, 300 + 10 * n, 300) for n in range(8)]
        fight = [tank(20 + n, 1600 + 40 * n, 1200, 1, action="attack") for n in range(2)]
        feed = self.write("a.jsonl", lines(header(), {"tick": 0, "units": crowd + fight}))
        flags = [feed, "--size", "400x300"]
        self.assertIsNone(differing_box(self.render(*flags), self.render(*flags, "--at", "1620,1200")))
        flags += ["--player", "0"]
        self.assertIsNone(differing_box(self.render(*flags), self.render(*flags, "--at", "335,300")))

    def test_draws_the_whole_map_at_a_zoom_or_fitted(self):
        self.assertEqual(self.render(SKIRMISH, "--whole-map", "--zoom", "0.5").size, (384, 240))
        self.assertEqual(self.render(SKIRMISH, "--whole-map", "--size", "500x500").size, (500, 313))
        self.assertEqual(self.render(SKIRMISH, "--view", "minimap", "--size", "96x96").size, (96, 60))

    def test_a_batch_goes_on_after_a_bad_file_and_keeps_inputs_of_one_name_apart(self):
        inputs = [self.write(name, SKIRMISH.read_bytes()) for name in ("a/gäme.jsonl", "b/gäme.jsonl")]
        done = self.run_program("render", inputs[0], self.write("bad.scx", b""), inputs[1], "-o", "out/", status=1)
        self.assertIn("bad.scx", done.stderr)
        self.assertEqual(sorted(path.name for path in (self.folder / "out").iterdir()), ["gäme-2.png", "gäme.png"])

    def test_finds_an_input_inside_the_data(self):
        self.write("game/Feeds/One.jsonl", SKIRMISH.read_bytes())
        self.assertIsNone(differing_box(self.render("feeds/one.jsonl", "--data", "game"), self.render(SKIRMISH)))

    def test_warns_once_of_missing_art(self):
        units = [tank(n, 300 + 50 * n, 300, type="dragon") for n in range(3)]
        self.render(self.write("a.jsonl", lines(header(), {"tick": 0, "units": units})))
        self.assertRegex(self.warnings, r'\A[^\n]*warning: [^\n]*"dragon" is drawn as a marker\n\Z')

    def test_with_no_display_and_no_command_writes_the_battle(self):
        done = self.run_program()
        self.assertIn("battle.png", done.stdout)
        self.assertEqual(done.stderr, "")
        self.assertGreater((self.folder / "battle.png").stat().st_size, 100_000)


class Faults(CommandTest):
    def test_a_bad_file_gives_one_line_with_file_place_and_cause_and_keeps_the_old_picture(self):
        old = self.write("out.png", "old")
        for name, content, place in [
                ("empty.scx", b"", ": byte 0: "), ("empty", b"", ": byte 0: "), ("empty.jsonl", b"", ":1: "),
                ("notes.scx", b"These are my notes.\n", ": byte 0: "), ("cut.scx", b"MPQ\x1a\x20\0\0\0", ": byte "),
                ("cut.jsonl", SKIRMISH.read_bytes()[:100], ":1: "), ("cut.rep", bytes(12) + b"reRS", ": byte "),
                ("late.jsonl", SKIRMISH.read_bytes() + b'{"tick": 3}\n', ":6: ")]:
            for command in (["render", "-o", "out.png"], ["info"]):
                with self.subTest(name=name, command=command[0]):
                    self.write(name, content)
                    self.assertRegex(self.refusal(*command, name), f"^{name}{place}.{{10}}")
        self.assertEqual(old.read_text(), "old")
        self.assertEqual([path for path in self.folder.iterdir() if path.suffix == ".part"], [])

    def test_flags_that_the_input_cannot_meet_say_what_it_has(self):
        for flags, cause in [(["--tick", "81"], "ends at tick 80"), (["--player", "5"], "the ids are 0, 1"),
                             (["--follow", "44"], "no such unit"), (["--data", "nowhere"], "nowhere: cannot open")]:
            self.assertIn(cause, self.refusal("render", SKIRMISH, "-o", "out.png", *flags))
        self.assertIn("gone.scx: cannot open", self.refusal("render", "gone.scx", "-o", "out.png"))
        self.assertIn("no display", self.refusal("watch", SKIRMISH))

    def test_bad_usage_has_status_2(self):
        for flags in (["--zoom", "2.5"], ["--size", "0x5"], ["--size", "40000x5"], ["--at", "5"], ["--at", "nan,1"],
                      ["--at", "1,1", "--follow", "2"], ["--threads", "0"], ["--wings"], [SKIRMISH]):
            with self.subTest(flags=flags):
                self.refusal("render", SKIRMISH, "-o", "out.png", *flags, status=2)
        self.assertIn(".png", self.refusal("render", SKIRMISH, "-o", "out.jpg", status=2))
        self.assertRegex(self.run_program("--version").stdout, r"^craterline \d+\.\d+\.\d+\n$")


class Info(CommandTest):
    def test_describes_a_feed_and_keeps_its_names_as_text(self):
        first = header() | {"players": [{"name": 'a"\x1b[31m\n'}]}
        feed = self.write("a.jsonl", lines(first, {"tick": 4, "units": [tank(1, 5, 5)]}, {"tick": 9, "units": []}))
        facts = self.info(feed)
        self.assertEqual([facts[key] for key in ("kind", "width", "height", "first_tick", "last_tick", "most_units")],
                         ["feed", 64, 48, 4, 9, 1])
        self.assertEqual(facts["players"][0]["name"], 'a"\x1b[31m\n')
        self.assertNotIn("\x1b", self.run_program("info", feed).stdout)

    def check_map(self, facts, expected):
        self.assertEqual(facts["name"], "".join(c for c in expected["name"] if c >= " " or c in "\t\r\n"))
        self.assertEqual(facts["start_locations"][:16], expected["start_locations"])
        for key in ("width", "height", "tileset", "mineral_fields", "geysers", "walkable_cells"):
            self.assertEqual(facts[key], expected[key], key)

    @needs_corpus
    def test_agrees_with_the_corpus(self):
        for name, expected in json.loads((CORPUS / "starcraft/expected.json").read_text())["files"].items():
            path = CORPUS / "starcraft" / name
            with self.subTest(name=name):
                if "error" in expected:
                    self.assertRegex(self.refusal("info", path), r": byte \d+: ")
                elif "walkable_cells" in expected:
                    self.check_map(self.info(path), expected)
                elif "commands" in expected:
                    facts = self.info(path)
                    self.check_map(facts["map"], expected["map"])
                    self.assertEqual(facts["commands"], expected["commands"])
                    self.assertEqual(facts["last_command_frame"], expected["last_command_frame"])
                    self.assertEqual([player["name"].encode().hex() for player in facts["players"]],
                                     [player["name_hex"] for player in expected["players"]])
                    self.assertLess(facts["frames"], 100_000)
                elif "frame_count" in expected:
                    facts = self.info(path)
                    for key in {"frame_count", "box", "scale"} & set(expected):
                        self.assertEqual(facts[key], expected[key])


class RealGames(CommandTest):
    @needs_corpus
    def test_a_replay_draws_as_its_map_and_says_so(self):
        picture = self.render(CORPUS / "starcraft/replays/remastered-1v1.rep", "--whole-map", "--size", "256x256")
        self.assertEqual(picture.size, (256, 224))
        self.assertRegex(self.warnings, r"\A[^\n]*its map alone\n\Z")

    @needs_corpus
    def test_the_microrts_converter_gives_a_feed_that_draws_without_a_warning(self):
        trace = CORPUS / "traces/microrts/two-bases-barracks-16x16.xml.xz"
        converter = SOURCE / "examples/microrts_trace.py"
        feed = self.write("a.jsonl", subprocess.check_output([sys.executable, converter, trace]))
        facts = self.info(feed)
        self.assertEqual((facts["last_tick"], facts["most_units"]), (500, 29))
        self.render(feed, "--tick", "333", "--player", "0")
        self.assertEqual(self.warnings, "")
