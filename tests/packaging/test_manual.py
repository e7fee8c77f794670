"""The man page and the completion are both read out of --help, so these notice a change in its layout."""
import os
import re
import shlex
import subprocess

from harness import PROGRAM, SOURCE, CommandTest


class ManualTest(CommandTest):
    def flags_of(self, *command):
        starts = re.findall(r"^  (-\S+)", self.run_program(*command, "--help").stdout, re.MULTILINE)
        return [flag for start in starts for flag in start.split(",")]

    def commands(self):
        names = re.findall(r"^  ([a-z]+) ", self.run_program("--help").stdout, re.MULTILINE)
        self.assertLessEqual({"render", "watch", "play", "simulate", "browse"}, set(names))
        return names


class ManPage(ManualTest):
    def test_it_holds_every_word_of_every_help_page(self):
        page = self.folder / "craterline.1.gz"
        subprocess.run([SOURCE / "packaging/man_page.sh", PROGRAM, page], check=True)
        shown = subprocess.run(["man", "--warnings", "--local-file", page], check=True, capture_output=True, text=True,
                               env=os.environ | {"MANWIDTH": "400", "LC_ALL": "C"})
        self.assertEqual(shown.stderr, "")
        sections = dict(re.findall(r"^([A-Z ]+)\n((?: .*\n|\n)+)", shown.stdout, re.MULTILINE))
        for command in self.commands():
            self.assertIn(command, sections["COMMANDS"].split())
            words = set(self.run_program(command, "--help").stdout.split())
            self.assertLessEqual(words - set(sections[command.upper()].split()),
                                 {"Usage:", "Options:", "Positionals:", "Excludes:", "TEXT"}, command)
        self.assertRegex(sections["RENDER"], r"\n +--at X,Y\n +Centre, in map pixels.*\n +Not with --")
        self.assertRegex(sections["RENDER"], r"\n +--size WxH\n +Size in pixels")


class Completion(ManualTest):
    def offered(self, *words):
        script = f"""
            source {shlex.quote(str(SOURCE / "packaging/completion.bash"))}
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            _craterline "$1" "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
            echo "${{COMPREPLY[@]}}" """
        return subprocess.run(["bash", "-c", script, "-", PROGRAM, *words], check=True, capture_output=True,
                              text=True).stdout.split()

    def test_it_offers_every_command_and_flag(self):
        self.assertEqual(self.offered(""), self.commands())
        self.assertEqual(self.offered("--v"), ["--version"])
        for command in self.commands():
            self.assertEqual(self.offered(command, "-"), self.flags_of(command))
        self.assertEqual(self.offered("render", "x.jsonl", "--who"), ["--whole-map"])

    def test_it_offers_choices_and_leaves_the_rest_to_file_names(self):
        self.assertEqual(self.offered("render", "--view", ""), ["top", "first", "minimap"])
        self.assertEqual(self.offered("play", "--mode", "=", "s"), ["skirmish", "sandbox"])
        self.assertEqual(self.offered("render", "--data", ""), [])
        self.assertEqual(self.offered("nonsense", "x"), [])
