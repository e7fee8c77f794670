"""Tiled maps, against Tiled's own rasterizer and against pictures put together here."""
import base64
import gzip
import json
import random
import shutil
import struct
import unicodedata
import unittest
import zlib
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from harness import SOURCE, differing_box, lines
from tiled_maps import (ACROSS, DIAGONAL, DOWN, TiledTest, differences, layer, noise, properties, raw_layer, tileset,
                        tmx)

EXAMPLES = Path("/usr/share/doc/tiled/examples")
MEADOW = SOURCE / "examples/tiled/meadow.tmx"
SIZE = (6, 4)


def any_tiles(seed, count=24, first=1, kinds=4):
    chance = random.Random(seed)
    return [chance.randrange(first, first + kinds) | chance.randrange(8) << 29 for _ in range(count)]


def packed(gids, compression, pack):
    text = base64.b64encode(pack(struct.pack(f"<{len(gids)}I", *gids))).decode()
    return raw_layer(SIZE, f'<data encoding="base64" compression="{compression}">\n {text}\n</data>')


def zstd_frame(content):
    """With one raw block, as RFC 8878 lays it out."""
    return b"\x28\xb5\x2f\xfd\x20" + bytes([len(content)]) + (len(content) << 3 | 1).to_bytes(3, "little") + content


def feed(path, *ticks):
    return lines({"craterline": 1, "map": str(path)}, *ticks)


@unittest.skipUnless(EXAMPLES.is_dir(), "this system leaves out the documentation of packages")
class Examples(TiledTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(EXAMPLES, self.folder, dirs_exist_ok=True)
        for path in list(self.folder.rglob("*.gz")):
            path.with_suffix("").write_bytes(gzip.decompress(path.read_bytes()))

    def without_shapes(self, name, flat=False):
        """The rasterizer draws the editor's outlines of them, which are no part of the ground."""
        tree = ElementTree.parse(self.folder / name)
        for group in tree.iter("objectgroup"):
            group[:] = [item for item in group if "gid" in item.attrib or "template" in item.attrib]
            if flat:
                group.insert(0, ElementTree.fromstring(properties(upright="false")))
        tree.write(self.folder / name)
        return name

    def test_tile_layers_have_the_rasterizers_pixels(self):
        for name, rounding in {"desert.tmx": 0, "perspective_walls.tmx": 0, "rpg/island.tmx": 0, "sewers.tmx": 1,
                               "orthogonal-outside.tmx": 0, "sewer_automap/sewers.tmx": 0}.items():
            with self.subTest(name):
                self.assertEqual(sum(self.against_tiled(self.without_shapes(name))[rounding + 1:]), 0)
                self.assertEqual(self.warnings, "")

    def test_stretched_and_turned_objects_differ_only_in_a_few_samples(self):
        for name, background in {"sandbox": "#27b99a", "sandbox2": "#35495e"}.items():
            source = self.without_shapes(f"sticker-knight/map/{name}.tmx", flat=True)  # it is seen from the side
            # The rasterizer draws no template's tile.
            self.run_tiled("tiled", "--detach-templates", "--export-map", "tmx", source, "detached.tmx")
            counts = self.against_tiled(source, background, "detached.tmx")
            self.assertLess(sum(counts[4:]), sum(counts) / 200, name)

    def test_other_orientations_are_refused_by_name(self):
        for name, kind in {"isometric_grass_and_water": "isometric", "hexagonal-mini": "hexagonal",
                           "isometric_staggered_grass_and_water": "staggered isometric"}.items():
            self.assertIn(f"{name}.tmx:2: {kind} maps are not supported", self.refusal("info", name + ".tmx"))


class Maps(TiledTest):
    def setUp(self):
        super().setUp()
        self.tiles = self.save("tiles.png", noise((32, 32)))
        self.gids = any_tiles(1)
        self.plain = tmx(SIZE, tileset(), layer(SIZE, self.gids))

    def expected(self):
        picture = Image.new("RGB", (96, 64))
        for place, gid in enumerate(self.gids):
            row, column = divmod((gid & 0xFF) - 1, 2)
            tile = self.tiles.crop((column * 16, row * 16, column * 16 + 16, row * 16 + 16))
            for bit, flip in ((DIAGONAL, Image.TRANSPOSE), (ACROSS, Image.FLIP_LEFT_RIGHT),
                              (DOWN, Image.FLIP_TOP_BOTTOM)):
                tile = tile.transpose(flip) if gid & bit else tile
            picture.paste(tile, (place % 6 * 16, place // 6 * 16))
        return picture

    def assert_plain(self, source, *flags):
        self.assertEqual(self.whole(source, *flags), self.expected(), source)
        self.assertEqual(self.warnings, "")

    def test_every_encoding_in_both_formats_gives_the_flipped_tiles(self):
        elements = "".join(f'<tile gid="{gid}"/>' for gid in self.gids)
        for name, data in {"csv": layer(SIZE, self.gids), "xml": raw_layer(SIZE, f"<data>{elements}</data>"),
                           "base64": packed(self.gids, "", bytes), "zlib": packed(self.gids, "zlib", zlib.compress),
                           "gzip": packed(self.gids, "gzip", gzip.compress),
                           "zstd": packed(self.gids, "zstd", zstd_frame)}.items():
            self.assert_plain(self.write(name + ".tmx", tmx(SIZE, tileset(), data)))
            self.run_tiled("tiled", "--export-map", "json", name + ".tmx", name + ".tmj")
            self.assert_plain(name + ".tmj")

    def test_a_map_is_known_by_its_content_and_a_feed_that_looks_like_one_stays_a_feed(self):
        self.assert_plain(self.write("map.xml", self.plain))
        self.run_tiled("tiled", "--export-map", "json", self.write("a.tmx", self.plain), "map.json")
        self.assert_plain(self.write("one-line", json.dumps(json.loads((self.folder / "map.json").read_text()))))
        game = self.write("game", lines({"layers": 1, "tilewidth": 1, "craterline": 1, "map": "map.json"}, {"tick": 0}))
        self.assertEqual(self.info(game)["kind"], "feed")

    def test_stacked_layers_of_odd_sizes_match_the_rasterizer_in_both_formats(self):
        self.save("odd.png", noise((45, 63), 2, (0, 128, 255)))
        self.save("one.png", noise((23, 9), 3))
        parts = (tileset("odd.png", tilewidth=19, tileheight=28, margin=2, spacing=3,
                         inside='<tileoffset x="-3" y="5"/><tile id="1"><animation><frame tileid="2" duration="9"/>'
                                '</animation></tile>'),
                 '<tileset firstgid="5" name="few" tilewidth="23" tileheight="9" objectalignment="center">'
                 '<tile id="3"><image source="one.png"/></tile></tileset>',
                 '<imagelayer name="sky"><image source="tiles.png"/></imagelayer>',
                 layer(SIZE, any_tiles(4)), layer(SIZE, any_tiles(5), visible=0),
                 '<group name="g" opacity="0.8">', layer(SIZE, any_tiles(6, first=8, kinds=1), opacity=0.5), "</group>",
                 f'<objectgroup name="o"><object id="1" gid="{8 | ACROSS}" x="40" y="33" width="46" height="18"/>'
                 '<object id="2" gid="1" x="20" y="4" width="19" height="28" rotation="90"/></objectgroup>')
        for order in ("right-down", "left-up"):
            self.write("map.tmx", tmx(SIZE, *parts, side=(13, 11), renderorder=order))
            self.run_tiled("tiled", "--export-map", "json", "map.tmx", "map.tmj")
            self.assertEqual(sum(self.against_tiled("map.tmx")[4:]), 0, order)
            picture = self.whole("map.tmj")
            self.assertEqual(picture, self.whole("map.tmx"))
            self.assertEqual((picture.size, picture.getbbox()), ((96, 64), (0, 0, 78, 44)))

    def test_groups_move_and_tint_their_layers_and_images_repeat_over_the_background(self):
        self.save("white.png", Image.new("RGB", (16, 16), "white"))
        picture = self.whole(self.write("map.tmx", tmx(
            SIZE, tileset("white.png"), '<imagelayer offsetx="40" repeatx="1"><image source="tiles.png"/></imagelayer>',
            '<group offsetx="7" offsety="30" tintcolor="#ff8000">', layer(SIZE, [1] + [0] * 23, offsety=10), "</group>",
            backgroundcolor="#102030")))
        expected = Image.new("RGB", (96, 64), "#102030")
        for x in range(-24, 96, 32):
            expected.paste(self.tiles, (x, 0))
        expected.paste("#ff8000", (7, 40, 23, 56))
        self.assertEqual(picture, expected)

    def test_zooming_in_keeps_pixels_square_and_zooming_out_averages_them(self):
        source = self.write("map.tmx", self.plain)
        for zoom in (2, 3, 4):
            self.assertEqual(self.whole(source, zoom=zoom),
                             self.expected().resize((96 * zoom, 64 * zoom), Image.NEAREST))
        half_again = self.expected().resize((288, 192), Image.NEAREST).reduce(2)
        self.assertEqual(sum(differences(self.whole(source, zoom=1.5), half_again)[2:]), 0)
        self.assertEqual(sum(differences(self.whole(source, zoom=0.25), self.expected().reduce(4))[2:]), 0)

    def test_maps_and_paths_as_other_systems_save_them(self):
        self.save(unicodedata.normalize("NFD", "art/Forêt/été.png"), self.tiles)
        self.write("art/set.tsx", "\ufeff" + tileset("FORÊT\\Été.PNG").replace("\n", "\r\n"))
        self.write("a.tmx", self.plain)
        self.run_tiled("tiled", "--export-map", "json", "a.tmx", "a.tmj")
        as_json = {**json.loads((self.folder / "a.tmj").read_text()),
                   "tilesets": [{"firstgid": 1, "source": "..\\Art\\set.tsj"}]}
        self.write("art/set.tsj", json.dumps({"type": "tileset", "tilewidth": 16, "tileheight": 16,
                                              "image": "forêt/été.png"}))
        as_xml = tmx(SIZE, '<tileset firstgid="1" source="..\\ART\\Set.tsx"/>', layer(SIZE, self.gids))
        for name, text in (("Île.tmx", as_xml), ("Île.tmj", json.dumps(as_json, indent=1))):
            for encoding, ending in (("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")):
                self.assert_plain(self.write("maps/" + name, text.replace("\n", ending).encode(encoding)))
        latin = tmx(SIZE, tileset("art/forêt/été.png"), layer(SIZE, self.gids)).replace("UTF-8", "ISO-8859-1")
        self.assert_plain(self.write("latin.tmx", latin.encode("latin-1")))
        self.assert_plain(self.write("drive.tmx", self.plain.replace("tiles.png", "D:/Art/tiles.png")))

    def test_a_map_is_found_in_the_data_with_its_tileset(self):
        self.write("data/maps/a.tmx", self.plain.replace("tiles.png", "../art/a.png"))
        self.save("data/art/a.png", self.tiles)
        self.assert_plain("maps/a.tmx", "--data", "data")
        self.assert_plain(self.write("feeds/game.jsonl", feed("maps/a.tmx", {"tick": 0})), "--data", "data")

    def test_the_highest_tile_with_a_terrain_decides_even_when_hidden(self):
        said = "".join(f'<tile id="{id}">{properties(terrain=kind)}</tile>'
                       for id, kind in enumerate(("deep_water", "Road", "forest")))
        source = self.write("map.tmx", tmx(
            (5, 1), tileset(inside=said), layer((5, 1), [1, 1, 1, 4, 0]), layer((5, 1), [2, 3, 0, 0, 0]),
            layer((5, 1), [0, 0, 0, 4, 0], properties(terrain="cliff"), visible=0)))
        # A road, two of water, a cliff, and the default; each is four cells, and the padding is void.
        self.assertEqual(self.info(source), {
            "kind": "map", "name": "map", "width": 3, "height": 1, "start_locations": [], "mineral_fields": 0,
            "geysers": 0, "walkable_cells": 8,
            "tiled": {"size": [5, 1], "tile_size": [16, 16], "layers": ["Ground"] * 3, "tilesets": ["set"]}})
        self.assertIn('map.tmx:4: warning: the terrain "forest" is unknown', self.run_program("check", ".").stdout)

    def test_a_layer_takes_its_groups_terrain_unless_it_has_its_own(self):
        source = self.write("map.tmx", tmx(
            (4, 1), tileset(), "<group>", properties(terrain="deep_water"), layer((4, 1), [1, 1, 1, 0]),
            layer((4, 1), [1, 0, 0, 0], properties(terrain="road")), "</group>"))
        self.assertEqual(self.info(source)["walkable_cells"], 8)

    def test_a_scar_marks_every_layer_spares_water_and_is_recorded_with_the_art(self):
        water = f'<tile id="3">{properties(terrain="deep_water")}</tile>'
        self.write("map.tmx", tmx(SIZE, tileset(inside=water), layer(SIZE, [1] * 24),
                                  layer(SIZE, [0, 0, 2, 4, 4, 4] * 4)))
        burn = {"kind": "burn", "x": 36, "y": 32, "radius": 30}
        self.write("game.jsonl", feed("map.tmx", {"tick": 0, "scars": [burn]}, {"tick": 500}))
        scarred = self.whole("game.jsonl")
        left, _, right, _ = differing_box(scarred, self.whole("map.tmx"))
        self.assertTrue(left < 28 and 40 < right <= 48, (left, right))
        self.run_program("record", "game.jsonl", "-o", "game.crec")
        for name in ("map.tmx", "tiles.png"):
            (self.folder / name).unlink()
        self.assertEqual(self.whole("game.crec"), scarred)

    def test_a_recording_of_the_first_release_keeps_its_ground(self):
        self.assertEqual(self.whole(SOURCE / "tests/released/1/tiled.crec"), self.expected())

    def test_a_game_is_played_saved_and_recorded_on_the_example(self):
        facts = self.info(MEADOW)
        self.assertEqual(facts["start_locations"], [[0, 288, 272], [1, 1248, 752]])
        self.run_program("simulate", "--map", MEADOW, "--ticks", 300, "--save", "game.csave")
        done = self.run_program("simulate", "--load", "game.csave", "--ticks", 300, "-o", "game.crec", "--json")
        self.assertTrue(all(player["gathered"] > 0 for player in json.loads(done.stdout)["players"]))
        river = ("--at", "768,512", "--size", "256x256", "--tick", 400)
        self.write("empty.jsonl", lines({"craterline": 1, "map": str(MEADOW), "tick_ms": 1000 / 24},
                                        {"tick": 0}, {"tick": 400}))
        self.assertEqual(self.render("game.crec", *river), self.render("empty.jsonl", *river))
        self.assertIn('needs 2 objects of class "start", and this map has 0',
                      self.refusal("simulate", "--map", self.write("map.tmx", self.plain)))

    def test_a_tileset_that_is_not_used_need_not_be_there(self):
        source = self.write("map.tmx", tmx(SIZE, tileset(), tileset("gone.png", firstgid=9),
                                           '<tileset firstgid="20" source="gone.tsx"/>', layer(SIZE, self.gids)))
        self.assertEqual(self.whole(source), self.expected())
        self.assertIn("gone.tsx: not found", self.warnings)

    def test_an_infinite_map_is_as_the_rasterizer_draws_it_in_both_formats(self):
        def chunk(x, y, seed):
            text = base64.b64encode(zlib.compress(struct.pack("<256I", *any_tiles(seed, 256)))).decode()
            return f'<chunk x="{x}" y="{y}" width="16" height="16">{text}</chunk>'
        parts = [raw_layer(SIZE, f'<data encoding="base64" compression="zlib">{chunks}</data>')
                 for chunks in (chunk(-32, 16, 1) + chunk(0, -16, 2), chunk(-16, 0, 3), "")]
        thing = '<objectgroup><object id="1" gid="2" x="-40" y="-7" width="16" height="16"/></objectgroup>'
        self.write("map.tmx", tmx(SIZE, tileset(), *parts, thing, infinite=1))
        self.assertEqual(sum(self.against_tiled("map.tmx")[1:]), 0)
        self.run_tiled("tiled", "--export-map", "json", "map.tmx", "map.tmj")
        picture = self.whole("map.tmj")
        self.assertEqual((picture.size, self.warnings), ((768, 768), ""))
        self.assertEqual(picture, self.whole("map.tmx"))

    def test_images_of_other_formats_and_inside_the_file_are_drawn(self):
        self.tiles = self.tiles.convert("RGB").quantize(200).convert("RGB")
        for name in ("a.bmp", "a.gif", "a.tga"):
            self.save(name, self.tiles.quantize(256) if name == "a.gif" else self.tiles)
            self.assert_plain(self.write("map.tmx", self.plain.replace("tiles.png", name)))
        self.save("a.png", self.tiles)
        text = base64.b64encode((self.folder / "a.png").read_bytes()).decode()
        for image in (f'<image format="png"><data encoding="base64">{text}</data></image>',
                      f'<image source="data:image/png;base64,{text}"/>'):
            self.assert_plain(self.write("map.tmx", self.plain.replace('<image source="tiles.png"/>', image)))
        self.save("a.jpg", Image.new("RGB", (32, 32), (128, 128, 128)))
        self.assertEqual(self.whole(self.write("map.tmx", self.plain.replace("tiles.png", "a.jpg"))).getcolors(),
                         [(96 * 64, (128, 128, 128))])

    def test_json_from_before_tiled_1_2_keeps_its_properties(self):
        old = {"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16,
               "properties": {"terrain": "deep_water"},
               "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tiles.png",
                             "tiles": {"1": {"animation": [{"tileid": 0, "duration": 9}]}},
                             "tileproperties": {"1": {"terrain": "road"}}}],
               "layers": [{"type": "tilelayer", "data": [1, 2]}]}
        picture = self.whole(self.write("old.json", json.dumps(old)))
        self.assertEqual(picture.crop((16, 0, 32, 16)), self.tiles.convert("RGB").crop((0, 0, 16, 16)))
        self.assertEqual(self.info("old.json")["walkable_cells"], 4)

    def test_what_later_versions_of_tiled_add_is_drawn(self):
        self.save("wide.png", Image.new("RGB", (64, 32), (200, 100, 0)))
        wide = {"image": "wide.png", "tilewidth": 64, "tileheight": 32}

        def colors(*parts):
            picture = self.whole(self.write("map.tmx", tmx((1, 1), *parts, side=(32, 32), backgroundcolor="#648040")))
            self.assertEqual(self.warnings, "")
            return {color: count for count, color in picture.getcolors()}
        self.assertEqual(colors(tileset(**wide, tilerendersize="grid", fillmode="preserve-aspect-fit"),
                                layer((1, 1), [1])), {(200, 100, 0): 512, (100, 128, 64): 512})
        (half,) = colors(tileset(**wide), '<objectgroup><object gid="1" y="32" opacity="0.5"/></objectgroup>')
        self.assertLessEqual(max(abs(a - b) for a, b in zip(half, (150, 114, 32))), 1)
        for mode, color in {"add": (255, 228, 64), "multiply": (78, 50, 0), "difference": (100, 28, 64),
                            "screen": (222, 178, 64), "darken": (100, 100, 0)}.items():
            self.assertEqual(colors(tileset(**wide), layer((1, 1), [1], mode=mode)), {color: 1024}, mode)

    def test_a_broken_or_undrawn_piece_is_named_with_its_place_and_the_rest_loads(self):
        self.write("junk.png", "RIFF")
        self.write("junk.tsx", "<tileset")
        one = layer(SIZE, [0] * 8 + [9] + [0] * 15)
        for cause, parts in {
            ':10: warning: layer "Ground": cell 2,1: the tileset "set" has no tile 8': [one],
            ":11: warning: the image cannot be used: gone.png: not found": [tileset("gone.png", firstgid=9), one],
            "junk.png: it is damaged, or not a PNG": [tileset("junk.png", firstgid=9), one],
            ":10: warning: the tileset cannot be used": ['<tileset firstgid="9" source="gone.tsx"/>', one],
            "junk.tsx:1: warning: not valid XML": ['<tileset firstgid="9" source="junk.tsx"/>', one],
            ":10: warning: the template cannot be used": ['<objectgroup><object template="gone.tx"/></objectgroup>'],
            "its text objects are not drawn": ["<objectgroup><object><text>Hello</text></object></objectgroup>"],
            "its parallax is ignored": ['<group parallaxx="0.5"/>'],
            'the blend mode "dream" is unknown': ['<group mode="dream"/>'],
        }.items():
            with self.subTest(cause):
                ground = layer(SIZE, self.gids).replace("\n</data>", "</data>")
                source = self.write("map.tmx", tmx(SIZE, tileset(), ground, *parts))
                self.assertEqual(self.whole(source), self.expected())
                self.assertIn(cause, self.warnings)
        self.whole(self.write("map.tmx", tmx(SIZE, one)))
        self.assertIn("cell 2,1: tile 9 is in no tileset", self.warnings)

    def test_what_is_unsupported_damaged_or_past_a_limit_is_refused_by_name(self):
        huge = b"IHDR" + struct.pack(">IIBBBBB", 16000, 16000, 8, 6, 0, 0, 0)
        self.write("huge.png", b"\x89PNG\r\n\x1a\n\0\0\0\r" + huge + struct.pack(">I", zlib.crc32(huge)))
        ground = layer(SIZE, self.gids)
        for cause, text in {
            ":2: isometric maps are not": tmx(SIZE, orientation="isometric"),
            ":2: the map is 8208x16 pixels, and the limit is 8192": tmx((513, 1)),
            ":2: the map's `tilewidth` must be": tmx(SIZE, side=(0, 16)),
            ':1: this is a "tileset", and not a Tiled map': tileset(),
            ":9: not valid XML": self.plain[:self.plain.index("\n</data>")],
            ":3: not JSON": '{"layers": [],\n"tilewidth": 1,\n]',
            ":2: the map has no `width`": '\n{"layers": [], "tilewidth": 1, "type": "map"}',
            "nested too deeply": '{"layers":' + "[" * 100_000,
            "limit of 67108864 pixels": tmx(SIZE, tileset("huge.png"), ground),
            "it has 23 of its 24": tmx(SIZE, tileset(), layer(SIZE, [1] * 23)),
            '"-1" is not the number': tmx(SIZE, tileset(), layer(SIZE, [-1] * 24)),
            'compression "lz4"': tmx(SIZE, packed([0], "lz4", bytes)),
            "gzip stream is damaged": tmx(SIZE, packed([0] * 24, "gzip", zlib.compress)),
            "zstd stream is damaged": tmx(SIZE, packed([0] * 24, "zstd", bytes)),
            "more than its 24": tmx(SIZE, packed([], "zlib", lambda _: zlib.compress(bytes(1 << 24)))),
            "has more than its": tmx(SIZE, packed([0] * 60, "zstd", zstd_frame)),
            "limit of 8388608 tiles": tmx((8192, 8192), raw_layer((8192, 8192), ""), side=(1, 1)),
            "limit of 256 layers": tmx(SIZE, "<group>" * 9000, "</group>" * 9000),
            "limit of 256 tiles over one another": tmx((32, 32), tileset(side=32), layer((32, 32), [1] * 1024),
                                                       side=(1, 1)),
        }.items():
            with self.subTest(cause):
                self.assertIn(cause, self.refusal("render", self.write("bad.tmx", text), "-o", "bad.png"))
