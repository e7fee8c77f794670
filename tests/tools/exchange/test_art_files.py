"""`export` and `pack`, and what `info` says of art."""
import json
import struct
import zlib
from random import Random

from PIL import Image, ImageChops, ImageStat

import art_files as art
from harness import CORPUS, CommandTest, header, lines, needs_corpus, tank
from layouts import archive


class ArtTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.random = Random(7)

    def export(self, source, *flags, to="x"):
        self.warnings = self.run_program("export", source, "-o", to, *flags).stderr
        return json.loads((self.folder / to / "art.json").read_text())

    def pack(self, name, source="x"):
        self.warnings = self.run_program("pack", source, "-o", "out/" + name).stderr
        return (self.folder / "out" / name).read_bytes()

    def picture(self, name):
        with Image.open(self.folder / name) as picture:
            return picture.convert("RGBA")

    def files_in(self, name):
        folder = self.folder / name
        return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    def sprite(self, scale=4):
        """Its frames lie off the grid of blocks; one is empty, and two share their texels."""
        frames = [(2, 6, -5, 7, 37, 21), (42, 3, 9, -2, 22, 45), (0, 0, 3, 3, 0, 0), (2, 6, 1, 1, 37, 21)]
        codings = {"diffuse": "DXT5", "teamcolor": "DXT1", "normal": "DXT5", "extra": "DXT3"}
        layers = {name: (art.dds(self.random, 64, 48, coding), (64, 48)) for name, coding in codings.items()}
        return art.anim(scale, ["diffuse", "bright", "teamcolor", "normal", "extra"], [((81, 60), frames, layers)])


class RoundTrips(ArtTest):
    def test_an_anim_keeps_every_texel_of_every_layer(self):
        for scale in (4, 2):
            source = self.sprite(scale)
            index = self.export(self.write("a.anim", source), to=f"x{scale}")
            self.assertEqual([index[key] for key in ("craterline_art", "format", "scale", "box")],
                             [1, "anim", scale, [81, 60]])
            self.assertEqual([frame["offset"] for frame in index["frames"]], [[-5, 7], [9, -2], [3, 3], [1, 1]])
            for name, expected in art.read_anim(source)[1][0][1][1][1].items():
                self.assertEqual(self.picture(f"x{scale}/" + index["frames"][1]["files"][name]), expected)
            self.assertEqual(art.read_anim(self.pack("b.anim", f"x{scale}")), art.read_anim(source))
            self.assertEqual(self.warnings, "")

    def test_the_sd_anim_keeps_its_images_references_and_masks(self):
        diffuse = (art.dds(self.random, 32, 24, "DXT1"), (32, 24))
        mask = (b"BMP " + bytes(self.random.choice([0, 255]) for _ in range(32 * 24)), (32, 24))
        source = art.anim(1, ["diffuse", "teamcolor"], [
            2, ((0, 0), [(1, 2, 3, -4, 27, 19)], {"diffuse": diffuse}),
            ((0, 0), [(0, 0, 1, 1, 9, 9), (10, 3, 0, 5, 22, 21)], {"diffuse": diffuse, "teamcolor": mask})])
        index = self.export(self.write("mainSD.anim", source))
        self.assertEqual(index["images"][0], {"same_as": 2})
        self.assertEqual(index["images"][1]["frames"],
                         [{"offset": [3, -4], "files": {"diffuse": "001/diffuse/000.png"}}])
        self.assertEqual(art.read_anim(self.pack("mainSD.anim")), art.read_anim(source))
        self.assertEqual(self.info("mainSD.anim"), {"kind": "art", "format": "sd.anim", "frame_count": 3, "scale": 1,
                                                    "images": 3, "references": 1})

    def test_a_dds_grp_keeps_odd_and_empty_frames(self):
        source = art.dds_grp(2, [((33, 34), art.dds(self.random, 36, 36, "DXT1")), ((0, 0), b""),
                                 ((64, 64), art.dds(self.random, 64, 64, "DXT1"))])
        self.export(self.write("a.dds.vr4", source))
        self.assertEqual(art.read_dds_grp(self.pack("b.dds.vr4")), art.read_dds_grp(source))

    def test_a_paletted_tileset_comes_back_byte_for_byte(self):
        source = art.paletted_vr4([self.random.randbytes(1024) for _ in range(5)])
        self.export(self.write("a.dds.vr4", source))
        self.assertEqual(self.picture("x/000.png").getpixel((1, 0)), (*art.COLORS[source[0x40D]], 255))
        self.assertEqual(self.pack("b.dds.vr4"), source)

    def test_a_classic_tileset_is_three_files_in_any_letter_case(self):
        cells = self.random.randbytes(64 * 9)
        self.write("Ice.VR4", cells)
        self.write("game/TileSet/ice.wpe", art.WPE)
        for kind, entry in (("vx4", "H"), ("vx4ex", "I")):
            table = struct.pack(f"<48{entry}", *(i * 5 % 18 for i in range(48)))
            self.write("ice." + kind, table)
            self.assertIn("it needs ice.wpe", self.refusal("export", "ice." + kind, "-o", kind))
            self.assertEqual(len(self.export("ice." + kind, "--data", "game", to=kind)["frames"]), 3)
            self.assertEqual(self.picture(kind + "/000.png").getpixel((8, 0))[:3], art.COLORS[cells[2 * 64 + 7]])
            packed = self.pack(f"{kind}/new.{kind}", kind)
            beside = self.files_in("out/" + kind)
            self.assertEqual(art.read_megatiles(packed, entry, beside["new.vr4"]),
                             art.read_megatiles(table, entry, cells))
            self.assertEqual((beside["new.wpe"], len(beside["new.vr4"])), (art.WPE, len(cells)))
            self.assertEqual(self.info(f"out/{kind}/new.vr4")["format"], kind)
        self.assertIn("new.vx4ex: the new .vr4 would spoil", self.refusal("pack", "vx4", "-o", "out/vx4ex/new.vx4"))

    def test_a_grp_keeps_its_indices_with_or_without_a_palette(self):
        frames = [(3, 250, [bytes(range(256)) + bytes(44), bytes([200] * 300)]), (0, 1, [b"\0\x09"])]
        self.write("game/unit/terran/a.grp", art.grp((320, 256), frames))
        self.export("game/unit/terran/a.grp", to="grey")
        self.assertIn("no colours of its own", self.warnings)
        self.picture("grey/000.png").save(self.folder / "grey/000.png")
        self.assertEqual(art.read_grp(self.pack("b.grp", "grey")), ((320, 256), frames))

        self.write("game/tileset/Ice.wpe", art.WPE)
        self.export("unit\\terran\\A.GRP", "--data", "game")
        self.assertEqual(self.export("game/unit/terran/a.grp", to="y")["palette"][1], "#01fe07")
        self.assertEqual(list(self.picture("x/001.png").getdata()), [(0, 0, 0, 0), (*art.COLORS[9], 255)])
        self.assertEqual(art.read_grp(self.pack("b.grp")), ((320, 256), frames))

    def test_a_doodad_takes_the_palette_of_the_tileset_that_its_folder_names(self):
        self.write("game/TileSet/ashworld.wpe", bytes(1024))
        self.write("game/TileSet/jungle.wpe", art.WPE)
        path = self.write("game/unit/thingy/tileset/Jungle/tree.grp", art.grp((2, 2), [(0, 0, [b"\1"])]))
        self.assertEqual(self.export(path)["palette"][1], "#01fe07")
        self.assertEqual(self.export(path, "--data", "game", to="y")["palette"][1], "#01fe07")

    def test_textures_keep_their_size_and_mip_levels(self):
        source = art.dds(self.random, 18, 7, "DXT3", levels=5)
        self.write("t.big", archive({"Art\\Textures\\a.dds": source}))
        self.export("t.big!art/textures/A.dds")
        packed = self.pack("b.dds")
        self.assertEqual(art.decode(packed), art.decode(source))
        self.assertEqual((packed[28], len(packed)), (5, 128 + 16 * (10 + 3 + 1 + 1 + 1)))
        for mode in ("RGB", "RGBA"):
            Image.frombytes(mode, (5, 3), self.random.randbytes(60)).save(self.folder / "a.tga")
            self.export("a.tga", to=mode)
            self.pack("b.tga", mode)
            self.assertEqual(self.picture("out/b.tga"), self.picture("a.tga"))
            self.assertEqual(self.info("a.tga"), {"kind": "art", "format": "tga", "frame_count": 1, "size": [5, 3]})

    @needs_corpus
    def test_real_files_come_back_texel_for_texel(self):
        readers = {".anim": art.read_anim, ".dds.grp": art.read_dds_grp, ".grp": art.read_grp, ".dds": art.decode,
                   ".tga": art.decode}
        paths = [path for folder in ("starcraft/art-formats", "sage") for path in (CORPUS / folder).rglob("*")
                 if "".join(path.suffixes) in readers]
        self.assertGreater(len(paths), 12)
        for number, path in enumerate(paths):
            with self.subTest(path.name):
                self.export(path, to=str(number))
                read = readers["".join(path.suffixes)]
                self.assertTrue(read(self.pack(path.name, str(number))) == read(path.read_bytes()))


class Editing(ArtTest):
    def edit_index(self, change):
        index = json.loads((self.folder / "x/art.json").read_text())
        change(index)
        self.write("x/art.json", json.dumps(index))

    def test_edited_built_in_art_is_drawn_through_data(self):
        self.write("game.jsonl", lines(header(), {"tick": 0, "units": [tank(1, 300, 300)]}))
        view = ("--size", "200x200", "--at", "300,300")
        before = self.render("game.jsonl", *view)
        name = "tank_turret.anim"
        self.export("art/" + name)
        self.pack("art/" + name)
        # The sheet has the model's own frames, through DXT and scaled down.
        difference = ImageChops.difference(self.render("game.jsonl", *view, "--data", "out"), before)
        self.assertLess(max(ImageStat.Stat(difference.crop((80, 76, 120, 116))).mean), 8)
        for path in (self.folder / "x/diffuse").iterdir():
            Image.new("RGB", self.picture(path).size, "#00ff00").save(path)
        self.edit_index(lambda index: [frame["files"].pop("teamcolor") for frame in index["frames"]])
        self.pack("art/" + name)
        self.assertEqual(self.render("game.jsonl", *view, "--data", "out").getpixel((100, 92)), (0, 255, 0))

    def test_a_png_may_have_any_colour_type_and_depth(self):
        def png(depth, color_type, row, *chunks):
            chunks = (b"IHDR" + struct.pack(">IIBB3x", 2, 1, depth, color_type), *chunks,
                      b"IDAT" + zlib.compress(b"\0" + bytes(row)), b"IEND")
            return b"\x89PNG\r\n\x1a\n" + b"".join(
                struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)

        white, grey = (255, 255, 255, 255), (85, 85, 85, 255)
        self.write("x/art.json", '\ufeff{"craterline_art": 1, "format": "TGA", // by hand\r\n'
                   '"layers": [{"name": "diffuse"}], "frames": [{"files": {"diffuse": "é\\\\p.png"}}]}')
        for picture, expected in [
                (png(1, 0, [0x80]), [white, (0, 0, 0, 255)]), (png(2, 0, [0xD0]), [white, grey]),
                (png(4, 0, [0xF5]), [white, grey]), (png(8, 0, [255, 85], b"tRNS\0\x55"), [white, (85, 85, 85, 0)]),
                (png(16, 0, [255, 255, 85, 85]), [white, grey]),
                (png(8, 4, [255, 255, 85, 9]), [white, (85, 85, 85, 9)]),
                (png(16, 4, [255] * 4 + [85, 85, 9, 9]), [white, (85, 85, 85, 9)]),
                (png(16, 2, [255] * 6 + [1, 1, 2, 2, 3, 3]), [white, (1, 2, 3, 255)]),
                (png(16, 6, [255] * 8 + [1, 1, 2, 2, 3, 3, 4, 4]), [white, (1, 2, 3, 4)]),
                (png(2, 3, [0x40], b"PLTE\1\2\3\xff\xff\xff", b"tRNS\4"), [white, (1, 2, 3, 4)])]:
            self.write("x/é/p.png", picture)
            self.pack("a.tga")
            self.assertEqual(list(self.picture("out/a.tga").getdata()), expected)

    def test_a_frame_may_change_its_size_and_offset(self):
        self.export(self.write("a.anim", self.sprite(2)))
        Image.new("RGBA", (5, 3), "#ff000080").save(self.folder / "x/new.png")
        self.edit_index(lambda index: index["frames"][0].update(
            offset=[-20, 4.0], ofset=1, files={"diffuse": "new.png", "teamcolor": "new.png"}))
        place, layers = art.read_anim(self.pack("b.anim"))[1][0][1][0]
        self.assertEqual((place, layers["diffuse"].getcolors(), layers["normal"].getcolors()),
                         ((-20, 4, 10, 6), [(15, (255, 0, 0, 128))], [(15, (0, 0, 0, 0))]))
        self.assertRegex(self.warnings, r"frames\[0\].ofset is ignored.*\n.*new.png: warning: .*half-transparent.*\n$")

    def test_a_new_colour_takes_the_nearest_that_is_not_the_players(self):
        self.write("a.wpe", art.WPE)
        self.export(self.write("a.grp", art.grp((4, 1), [(0, 0, [b"\1\1\1\1"])])))
        picture = Image.new("RGBA", (4, 1))
        picture.putdata([(*art.COLORS[8], 255), (8, 247, 55, 255), (51, 205, 94, 255), (9, 9, 9, 20)])
        picture.save(self.folder / "x/000.png")
        self.assertEqual(art.read_grp(self.pack("b.grp"))[1], [(0, 0, [bytes([8, 7, 50, 0])])])
        self.assertIn("000.png: warning: in this file, colours that the palette lacks", self.warnings)

    def test_a_fault_is_named_and_leaves_the_old_file(self):
        self.export(self.write("a.anim", self.sprite()))
        self.write("b.anim", "old")
        good = (self.folder / "x/art.json").read_text()
        for old, new, cause in [
                ('"craterline_art": 1', '"craterline_art": 2', "craterline_art is 2, and this release reads up to 1"),
                ('"craterline_art"', '"version"', "not an index of art"),
                ('"scale": 4,', '"scale": 4', "art.json:5: not JSON"),
                ('"scale": 4', '"scale": 3', 'scale must be 4 or 2 for "anim"'),
                ('"scale": 4', '"scale": 1e999', "a number is too large"),
                ("[9, -2]", "[9, 40000]", "frames[1].offset[1] must be a whole number from -32768 to 32767"),
                ("[9, -2]", '"9,-2"', "frames[1].offset must be a list of 2"),
                ('"DXT3"', '"BC7"', 'layers[3].compression must be "DXT5" or'),
                ('"name": "normal"', '"name": "diffuse"', "layers[2].name must be"),
                ("normal/001", "normal/000", "000.png: it is 37x21, and the layers before it in its frame are 22x45"),
                ("normal/001", "gone", "gone.png: cannot open"),
                ("normal/001.png", "art.json", "not a readable PNG")]:
            self.write("x/art.json", good.replace(old, new))
            self.assertIn(cause, self.refusal("pack", "x", "-o", "b.anim"))
        self.assertEqual((self.folder / "b.anim").read_text(), "old")
        self.write("x/art.json", good)
        self.assertIn("the name must end in .anim", self.refusal("pack", "x", "-o", "b.grp"))
        self.assertIn("not an art file", self.refusal("export", "x/art.json", "-o", "y"))

    def test_exporting_again_never_replaces_an_edit(self):
        self.export(self.write("a.anim", self.sprite()))
        self.export("a.anim")
        self.write("x/normal/001.png", "edited")
        (self.folder / "x/diffuse/000.png").unlink()
        before = self.files_in("x")
        self.assertIn("normal/001.png: a different file is in the way", self.refusal("export", "a.anim", "-o", "x"))
        self.assertEqual(self.files_in("x"), before)


class Archives(ArtTest):
    def test_every_member_lands_inside_the_folder_under_a_name_of_its_own(self):
        outside = self.folder / "absolute.txt"
        paths = {
            "Data\\INI\\a.ini": "data/ini/a.ini", "DATA\\ini\\B.ini": "data/ini/B~2.ini",
            "data\\ini\\b.ini": "data/ini/b.ini",
            "..\\..\\up.txt": "__/__/up.txt", "a/../../b": "a/__/__/b", str(outside): str(outside)[1:],
            "C:\\Windows\\w.ini": "C_/Windows/w.ini", "\\\\server\\share": "server/share", "NUL": "_NUL",
            "x\\com1.tar.gz": "x/_com1.tar.gz", "stream:ads": "stream_ads", "dot.": "dot_~2", "dot_": "dot_",
            "both": "both~2", "both\\inner": "both/inner", "": "_", "line\nbreak": "line_break", "é" * 300: "é" * 99}
        self.write("a.big", archive({name: ("of " + name).encode() for name in paths}))
        warnings = self.run_program("export", "a.big", "-o", "deep/er/x").stderr.splitlines()
        self.assertEqual(self.files_in("deep/er/x"), {path: ("of " + name).encode() for name, path in paths.items()})
        self.assertEqual(len(self.files_in(".")), len(paths) + 1)
        self.assertEqual(len(warnings), len(paths) - 4)
        self.assertIn('a.big: warning: the member "../../up.txt" is written as "__/__/up.txt"', warnings)

    def test_a_map_gives_its_scenario_and_what_its_list_names(self):
        listed = b"STAREDIT\\scenario.chk\r\nsound\\a.wav\r\n..\\up.txt\r\ngone.wav\r\n"
        self.write("a.scx", art.mpq({"staredit\\scenario.chk": b"map", "sound\\a.wav": b"wave", "..\\up.txt": b"up",
                                     "(listfile)": listed}))
        self.assertRegex(self.run_program("export", "a.scx", "-o", "x").stderr,
                         r'^.*gone.wav is left out.*\n.*is written as "__/up.txt"\n$')
        self.assertEqual(self.files_in("x"),
                         {"staredit/scenario.chk": b"map", "sound/a.wav": b"wave", "__/up.txt": b"up"})
        self.write("b.scx", art.mpq({"staredit\\scenario.chk": b"map"}))
        self.assertIn("only the scenario", self.run_program("export", "b.scx", "-o", "y").stderr)

    def test_a_link_in_the_folder_is_never_followed(self):
        self.write("a.big", archive({"first": "1", "Data\\a.ini": "2"}))
        self.write("elsewhere/a.ini", "mine")
        for number, (link, target) in enumerate([("Data", "elsewhere"), ("Data/a.ini", "elsewhere/a.ini"),
                                                 ("Data/a.ini", "elsewhere/new")]):
            path = self.folder / str(number) / link
            path.parent.mkdir(parents=True)
            path.symlink_to(self.folder / target)
            self.assertIn(f"{link}: a link is in the way", self.refusal("export", "a.big", "-o", number))
            self.assertFalse((self.folder / str(number) / "first").exists())
        self.assertEqual(self.files_in("elsewhere"), {"a.ini": b"mine"})

    @needs_corpus
    def test_real_archives_give_their_members(self):
        for path in (CORPUS / "sage").rglob("*.big"):
            self.run_program("export", path, "-o", path.name)
            self.assertEqual({name: len(data) for name, data in self.files_in(path.name).items()},
                             {member["path"]: member["bytes"] for member in self.info(path)["members"]})
        for name in ("benzene.scx", "protected-2.scx"):
            self.run_program("export", CORPUS / "starcraft/maps" / name, "-o", name)
            self.assertEqual(self.info(name + "/staredit/scenario.chk"), self.info(CORPUS / "starcraft/maps" / name))
