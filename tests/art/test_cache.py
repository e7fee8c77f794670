"""The cache of art on disk, which must never show in a picture."""
import json
import random
import shutil
import subprocess

from harness import NO_DISPLAY, PROGRAM, SKIRMISH, CommandTest, header, lines, tank


class Cache(CommandTest):
    def start(self, *arguments, **variables):
        environment = NO_DISPLAY | {"XDG_CACHE_HOME": str(self.folder / "cache")} | variables
        return subprocess.Popen([PROGRAM, *map(str, arguments)], cwd=self.folder, env=environment, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def finish(self, process):
        output, messages = process.communicate(timeout=600)
        self.assertEqual((process.returncode, messages), (0, ""))
        return output

    def picture(self, *flags, source=SKIRMISH, **variables):
        self.finish(self.start("render", source, "-o", "out.png", "--size", "640x400", *flags, **variables))
        return (self.folder / "out.png").read_bytes()

    def usage(self, *flags, **variables):
        return json.loads(self.finish(self.start("cache", "--json", *flags, **variables)))

    def entries(self):
        return sorted(self.folder.glob("cache/craterline/art/*/*"))

    def test_a_picture_is_the_same_with_none_cold_warm_damaged_deleted_or_unwritable(self):
        expected = self.picture("--threads", 1, CRATERLINE_CACHE_MB="0")
        self.assertEqual(self.entries(), [])
        self.assertEqual(self.picture("--threads", 5), expected)
        whole = {path: path.read_bytes() for path in self.entries()}
        self.assertGreater(len(whole), 10)
        self.assertEqual(self.picture(), expected)

        chance = random.Random(1)
        for path, content in whole.items():
            at = chance.randrange(len(content))
            path.write_bytes(chance.choice([content[:at], content[:at] + bytes([content[at] ^ 255]) + content[at + 1:],
                                            bytes(len(content))]))
        self.assertEqual(self.picture(), expected)
        self.assertEqual({path: path.stat().st_size for path in self.entries()},
                         {path: len(content) for path, content in whole.items()})
        shutil.rmtree(self.folder / "cache")
        self.write("cache", "a file, in which no folder can be made")
        self.assertEqual(self.picture(), expected)
        self.assertEqual(self.picture(XDG_CACHE_HOME="", HOME=""), expected)

    def test_64_processes_share_one_that_is_too_small_for_them(self):
        self.write("game.jsonl", lines(header(8, 8), {"tick": 0, "units": [
            tank(i, 60 + 30 * (i % 4), 60 + 30 * (i // 4), heading=25 * i) for i in range(12)]}))
        expected = self.picture(source="game.jsonl", CRATERLINE_CACHE_MB="0")
        cap = {"CRATERLINE_CACHE_MB": "12"}
        for process in [self.start("render", "game.jsonl", "-o", f"{number}.png", "--size", "640x400", **cap)
                        for number in range(64)]:
            self.finish(process)
        self.assertEqual({(self.folder / f"{number}.png").read_bytes() for number in range(64)}, {expected})
        self.assertLessEqual(sum(path.stat().st_size for path in self.entries()), 12 << 20)

    def test_an_edited_model_is_drawn_anew(self):
        self.write("game.jsonl", lines(header(8, 8), {"tick": 0, "units": [tank(1, 99, 99)]}))
        pictures = set()
        for size in (10, 11, 10):
            self.write("mod/models/tank.toml", f"footprint = [32, 32]\nparts = [{{ box = {size}, is = 'team' }}]")
            pictures.add(self.picture("--data", "mod", source="game.jsonl"))
        self.assertEqual(len(pictures), 2)

    def test_after_filling_a_game_adds_nothing_and_clearing_leaves_nothing(self):
        self.write("game.jsonl", lines(header(8, 8), *(
            {"tick": tick, "units": [tank(1, 99, 99, heading=tick * 37 % 360, action="attack")]} for tick in range(9))))
        filled = self.usage("--fill", "game.jsonl", "--zoom", 0.5)["entries"]
        self.assertEqual(filled, len(self.entries()))
        self.finish(self.start("render", "game.jsonl", "-o", "%d.png", "--zoom", 0.5, "--size", "64x64"))
        self.assertEqual(len(self.entries()), filled)
        self.assertEqual((self.usage("--clear")["bytes"], self.entries()), (0, []))
