"""Input past a limit is refused by name, under a cap on memory and on processor time."""
import json
import resource
import struct
import subprocess
import zlib
from base64 import b64encode
from unittest import mock

from art_files import anim
from harness import NO_DISPLAY, PROGRAM, SKIRMISH, SOURCE, CommandTest, header, lines, tank
from layouts import layout, window
from tiled_maps import raw_layer, tmx

MIB = 1 << 20
MOST_MEMORY = 400 * MIB
MOST_SECONDS = 10


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def zlib_bomb(mebibytes):
    packer = zlib.compressobj(9)
    first, later = (packer.compress(bytes(MIB)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + later * (mebibytes - 1)


def png(side, data):
    chunks = ((b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0)), (b"IDAT", data), (b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body)) for tag, body in chunks)


def recording(unpacked_bytes):
    """Its one block is a zstd stream of runs, each of 128 KiB."""
    packed = b"\x28\xb5\x2f\xfd\x00\x38" + b"\x02\x00\x10\x00" * 8192
    head = struct.pack("<HHIIIII", 0, 0, 0, 0, len(packed), unpacked_bytes, zlib.crc32(packed))
    return b"\x89CREC\r\n\x1a\x01\0\0\0" + head + struct.pack("<I", zlib.crc32(head)) + packed


def tick(**lists):
    return lines(header(), {"tick": 0, **lists})


class Limits(CommandTest):
    def assert_refused(self, cause, *arguments):
        done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, env=NO_DISPLAY, capture_output=True,
                              text=True, preexec_fn=cap)
        self.assertEqual(done.returncode, 1, done.stderr[:500])
        self.assertRegex(done.stderr, rf"\A[^\n]{{0,200}}{cause}[^\n]{{0,200}}\n\Z")

    def assert_each_refused(self, command, *flags, cases):
        for name, content, cause in cases:
            with self.subTest(cause):
                self.write(name, content)
                self.assert_refused(f"{name}.*{cause}", command, name, *flags)

    def test_feeds(self):
        self.assert_each_refused("render", "-o", "a.png", cases=(
            ("a.jsonl", lines(header(257, 4)), "1 to 256"),
            ("a.jsonl", lines(header() | {"players": [{}] * 33}), "limit of 32"),
            ("a.jsonl", lines(header()) + " " * (65 * MIB), "limit of 64 MiB"),
            ("a.jsonl", lines(header()) + "[" * MIB + "]" * MIB + "\n", "limit of 1024"),
            ("a.jsonl", tick(units=[tank(i, 0, 0) for i in range(100_001)]), "limit of 100000"),
            ("a.jsonl", tick(units=[tank(i, 0, 0) | {"type": f"t{i}"} for i in range(4097)]), "limit of 4096 types"),
            ("a.jsonl", tick(units=[tank(0, 0, 0) | {"type": "t" * MIB}]), "1 to 200 bytes"),
            ("a.jsonl", tick(units=[tank(0, 1e7, 0)]), "1000000"),
            ("a.jsonl", tick(scars=[{"kind": "crater", "x": 0, "y": 0, "radius": 1e6}]), "256"),
            ("a.jsonl", tick(shapes=[{"text": "t" * 1001, "at": [0, 0]}]), "limit of 1000 bytes"),
            ("a.jsonl", lines(header(), {"tick": 2 ** 40}), "2000000000")))

    def test_bombs(self):
        bomb = zlib_bomb(2048)
        self.write("huge.png", png(16000, bomb))
        data = f'<data encoding="base64" compression="zlib">{b64encode(bomb).decode()}</data>'
        entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
        self.assert_each_refused("render", "-o", "a.png", cases=(
            ("a.crec", recording(1024 * MIB), "limit of 256 MiB"),
            ("a.crec", recording(100), "does not unpack"),
            ("a.tmx", tmx((4, 4), raw_layer((4, 4), data)), "16"),
            ("a.tmx", tmx((4, 4), orientation="&e12;").replace("<map", f"<!DOCTYPE map [{entities}]><map"), "e12")))
        self.write("a.tmx", tmx((4, 4), '<imagelayer><image source="huge.png"/></imagelayer>'))
        self.assert_refused("huge.png.*limit of 67108864 pixels", "render", "a.tmx", "-o", "a.png")

    def test_starcraft_maps_and_art(self):
        texture = struct.pack("<4s7I44xII4s20xI16x", b"DDS ", 124, 0x81007, 65536, 65536, 0, 0, 0, 32, 4, b"DXT1", 0)
        self.assert_each_refused("info", cases=(
            ("a.chk", b"DIM \4\0\0\0" + struct.pack("<HH", 4000, 4000) + b"ERA \2\0\0\0\0\0MTXM\2\0\0\0\0\0", "256"),
            ("a.chk", b"DIM \4\0\0\0\4\0\4\0" + bytes(64 * MIB), "limit of 64 MiB"),
            ("a.dds", texture, "16384"),
            ("a.tga", struct.pack("<3B5x4H2B", 0, 0, 10, 0, 0, 65535, 65535, 32, 0) + bytes(100), "16384"),
            ("a.anim", anim(4, ["diffuse"], [((8, 8), [(0, 0, 0, 0, 30000, 30000)], {})]), "limit is 4096")))

    def test_generals_files(self):
        nested = ""
        for _ in range(12):
            nested = window("USER", "A", (0, 0, 1, 1), children=nested)
        self.assert_each_refused("info", cases=(
            ("a.wnd", layout(nested), "limit of 10"),
            ("a.wnd", layout(window("USER", "A", (0, 0, 1, 1)) * 5001), "limit of 5000"),
            ("a.wnd", layout(" " * 17 * MIB), "limit of 16 MiB"),
            ("a.str", " " * 17 * MIB, "limit of 16 MiB"),
            ("a.big", b"BIGF" + struct.pack(">III", 0, 2 ** 31, 0), "limit of 1000000")))

    def test_deep_or_long_toml_and_json(self):
        for text, cause in (("#" * 5 * MIB, "limit of 4194304"), ("a = " + "[" * MIB, "nested"),
                            ("a." * MIB + "a = 1", "limit of 256"),
                            ("[" + "'a' . " * (MIB // 2) + "a]", "limit of 256")):
            with self.subTest(cause):
                self.write("mod/types/a.toml", text)
                self.assert_refused(f"a.toml.*{cause}", "render", SKIRMISH, "--data", "mod", "-o", "a.png")
        for text, cause in (("[" * MIB + "]" * MIB, "nested too deeply"), (" " * 17 * MIB, "16")):
            with self.subTest(cause):
                self.write("frames/art.json", text)
                self.assert_refused(f"art.json.*{cause}", "pack", "frames", "-o", "a.anim")
        self.assert_each_refused("render", "-o", "a.png", cases=(
            ("a.tmj", '{"type": "map", "layers": ' + '[{"layers": ' * 100_000 + "[]" + "}]" * 100_000 + "}", "4096"),))


class Names(CommandTest):
    HOSTILE = "Zoë \x1b[2J\x9b2J\"$(x)`x`\n-i"

    def test_stay_text_on_the_terminal_and_in_json(self):
        game = header() | {"players": [{"name": self.HOSTILE}]}
        self.write("a.jsonl", lines(game, {"tick": 0, "units": [tank(0, 9, 9) | {"type": self.HOSTILE}]}))
        self.render("a.jsonl")
        for shown in (self.warnings, self.run_program("info", "a.jsonl").stdout, self.refusal("info", self.HOSTILE)):
            self.assertIn("Zoë \\x1b[2J\\x9b2J", shown)
        printed = self.run_program("info", "a.jsonl", "--json").stdout
        self.assertEqual(json.loads(printed)["players"][0]["name"], self.HOSTILE)

    def test_stay_text_in_paths_and_for_ffmpeg_in_any_locale(self):
        self.enterContext(mock.patch.dict(NO_DISPLAY, LC_ALL="C"))
        for name in ("-i", "concat:a|b", "Zoë's $(x) 100%"):
            source = self.write(name + ".jsonl", (SOURCE / "tests/released/1/game.jsonl").read_bytes())
            self.run_program("render", source, "-o", f"./{name}.mp4", "--size", "32x32", "--fps", 2)
            self.run_program("render", source, "-o", "all/", "--size", "32x32")
            self.assertIn(b"ftyp", (self.folder / f"{name}.mp4").read_bytes()[:12])
            self.assertTrue((self.folder / f"all/{name}.png").exists())
