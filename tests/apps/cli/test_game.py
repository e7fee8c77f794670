import json
import math
import re
import time
from pathlib import Path

from desktop import GameTest
from harness import CORPUS, PROGRAM, SOURCE, CommandTest, needs_corpus


class Simulate(CommandTest):
    def simulate(self, *flags):
        return json.loads(self.run_program("simulate", "--json", *flags).stdout)

    def test_a_save_goes_on_in_a_new_process_to_the_same_hash(self):
        game = ("--map", "riverlands", "--seed", 4)
        self.simulate(*game, "--ticks", 3000, "--save", "half.csave")
        whole = self.simulate(*game, "--ticks", 5000, "-o", "whole.crec")
        self.assertEqual(self.simulate("--load", "half.csave", "--ticks", 2000, "-o", "rest.crec"), whole)
        self.assertEqual((whole["tick"], whole["winner"]), (5000, None))
        self.assertEqual(self.render("rest.crec", "--player", 1), self.render("whole.crec", "--player", 1))
        self.assertEqual(self.info("half.csave")["tick"], 3000)

    def test_a_damaged_save_is_refused_and_left_alone(self):
        cut = (SOURCE / "tests/released/1/game.csave").read_bytes()[:-100]
        self.write("cut.csave", cut)
        self.assertRegex(self.refusal("simulate", "--load", "cut.csave", "--save", "cut.csave"),
                         r"^cut.csave: byte \d+: its map needs")
        self.assertEqual((self.folder / "cut.csave").read_bytes(), cut)

    def test_names_the_maps_and_factions_that_there_are(self):
        self.assertIn("highlands, riverlands, town", self.refusal("simulate", "--map", "moon"))
        self.assertIn("industrial, organic, energy", self.refusal("simulate", "--faction", "elves"))

    def test_flags_that_would_do_nothing_are_refused(self):
        for flags, cause in ((("simulate", "--speed", 2), "--host"),
                             (("play", "--mode", "hero", "--enemy-level", "hard"), "skirmish"),
                             (("play", "--mode", "hero", "--load", "a.csave"), "excludes"),
                             (("render", "-", "-o", "a.png", "--view", "first", "--follow", 1, "--zoom", 2), "--zoom")):
            self.assertIn(cause, self.refusal(*flags, status=2))

    def test_the_screens_pass_the_checks(self):
        screens = Path(PROGRAM).parent / "share/craterline/gui"
        self.run_program("check", screens, "--strict", "--size", "1280x720")


class RealMaps(CommandTest):
    @needs_corpus
    def test_computers_play_on_a_melee_map(self):
        game = json.loads(self.run_program("simulate", "--json", "--ticks", 4000, "--map",
                                           CORPUS / "starcraft/maps/fighting-spirit.scx").stdout)
        self.assertGreater(min(player["made"] for player in game["players"]), 10)


class Play(GameTest):
    def hurried_rules(self):
        """For the industrial faction alone, things are nearly free and quick, and a trooper is an army."""
        rules = (SOURCE / "data/rules.toml").read_text()
        for kind, changes in (("factory", {"cost": "{ ore = 10, ticks = 10 }"}),
                              ("trooper", {"cost": "{ ore = 10, supply = 1, ticks = 10 }", "moves": '"air"', "speed": 8,
                                           "health": 9000, "weapon": "{ damage = 900, range = 300, cooldown = 4 }"})):
            for key, value in changes.items():
                rules = re.sub(rf"(\[kinds\.{kind}\][^[]*?\n{key} = )[^\n]*", rf"\g<1>{value}",
                               rules.replace("tiles = [", "tiles = <"), count=1).replace("tiles = <", "tiles = [")
        return self.write("hurried/rules.toml", rules).parent

    def test_a_skirmish_from_the_menu_to_victory_and_its_recording(self):
        self.play("--seed", 3, "--enemy", "organic", "--enemy-level", "easy", "--data", self.hurried_rules())
        self.click(240, 226, until="Setup")
        self.click(860, 568, until="supply 6/12 | 1 selected")

        self.xdotool("mousemove", 800, 150, "mousedown", 1, "mousemove", 1230, 520, "mouseup", 1)
        self.until_state("6 selected")
        self.key("s")
        self.click(1128, 288, button=3)
        ore = self.number("ore")
        self.until(lambda: self.number("ore") > ore + 48)

        self.key("w")
        self.click(720, 250)
        self.until(lambda: self.click(720, 250) or "1 selected" in self.state())
        self.until(lambda: self.key("q") or self.number("supply") > 6)
        self.until(lambda: self.key("x", "ctrl+1", "BackSpace", "1") or "Trooper" in self.state())

        self.key("Escape", until="Pause")
        self.click(640, 296, until="Files")
        self.xdotool("type", "my game")
        self.key("Return", until="selected")
        saved = self.info(self.folder / "data/craterline/saves/my game.csave")
        self.assertEqual(self.quit(), "")

        self.play()
        self.click(240, 434, until="Files")
        self.key("Return", until="Trooper")
        self.assertGreaterEqual(self.number("tick"), saved["tick"])
        self.key("BackSpace", until="Headquarters")
        self.key("1", until="Trooper")
        self.key("a")
        self.click(33, 566)
        self.until_state("Result: Victory")
        self.click(408, 568, until="eyes: ")
        self.key("Escape", until="MainMenu")
        self.assertEqual(self.quit(), "")
        self.assertEqual(len(list(self.folder.glob("data/craterline/recordings/*.crec"))), 2)

    def test_hero_mode_from_inside_the_hero_and_from_above(self):
        self.play("--seed", 3)
        self.click(240, 278, until="Setup")
        self.click(860, 568, until="inside")
        start, heading = self.centre(), self.number("facing")
        self.xdotool("keydown", "w")
        self.until(lambda: math.dist(self.centre(), start) > 40)
        self.xdotool("keyup", "w")
        self.until(lambda: self.xdotool("mousemove_relative", 40, 0) or abs(self.number("facing") - heading) > 20)
        self.key("e")
        self.until(lambda: "facing" not in self.state())
        self.key("BackSpace", until="Headquarters")
        self.key("v", until="first person")
        self.key("e", until="Champion | inside")
        self.key("F10", until="Pause")
        self.assertEqual(self.quit(), "")

    def test_the_battle_behind_the_menu_stands_still_until_the_mouse_moves(self):
        def moves():
            before = self.screenshot((500, 0, 1280, 720))
            time.sleep(1)
            return self.screenshot((500, 0, 1280, 720)) != before
        self.play()
        self.until(moves)
        self.until(lambda: not moves())
        self.xdotool("mousemove", 700, 300)
        self.until(moves)

    def test_options_are_kept(self):
        self.play()
        self.click(240, 538, until="Options")
        self.click(345, 208)
        self.click(700, 330)
        self.key("l")
        self.key("Escape", until="MainMenu")
        self.assertEqual(self.quit(), "")
        self.assertRegex((self.folder / "config/craterline/settings.toml").read_text(), r"(?s)gore = false.*east = 15")
