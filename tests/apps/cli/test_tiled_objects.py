"""What stands up on a Tiled map, and what moves on it."""
from PIL import Image, ImageChops

from harness import differing_box, lines, tank
from tiled_maps import (ACROSS, DIAGONAL, DOWN, TiledTest, attributes, differences, layer, noise, properties,
                        tileset, tmx)

GREEN, RED, BLUE, YELLOW, BLACK = (0, 128, 0), (255, 0, 0), (0, 0, 255), (255, 255, 0), (0, 0, 0)
UPRIGHT, FLAT = properties(upright="true"), properties(upright="false")


def thing(gid, x, y, inside="", **more):
    return f"<object{attributes(gid=gid, x=x, y=y, **more)}>{inside}</object>"


def objects(*parts, **more):
    return f'<objectgroup{attributes(**more)}>{"".join(parts)}</objectgroup>'


def cells(placed, inside="", **more):
    return layer((8, 8), [placed.get((x, y), 0) for y in range(8) for x in range(8)], inside, **more)


def animation(tile, *frames):
    steps = "".join(f'<frame tileid="{id}" duration="{duration}"/>' for id, duration in frames)
    return f'<tile id="{tile}"><animation>{steps}</animation></tile>'


class Field(TiledTest):
    """8 by 8 green tiles of 32 pixels. The tiles 2 to 4 are red, blue and yellow."""

    def setUp(self):
        super().setUp()
        sheet = Image.new("RGB", (128, 32))
        for place, color in enumerate((GREEN, RED, BLUE, YELLOW)):
            sheet.paste(color, (32 * place, 0, 32 * place + 32, 32))
        self.save("tiles.png", sheet)

    def field(self, *parts, tiles=""):
        return self.write("map.tmx", tmx((8, 8), tileset(side=32, inside=tiles), layer((8, 8), [1] * 64), *parts,
                                         side=(32, 32)))

    def game(self, *ticks, **header):
        return self.write("game.jsonl", lines({"craterline": 1, "map": "map.tmx", "players": [{"name": "A"}], **header},
                                              *ticks))


class Uprights(Field):
    def hides_a_tank(self, y, *parts, **more):
        """Whether the tank's middle, at 112 and y, is red."""
        self.field(*parts, **more)
        return self.whole(self.game({"tick": 0, "units": [tank(1, 112, y)]})).getpixel((112, y)) == RED

    def test_an_object_hides_a_unit_north_of_its_foot_and_no_other(self):
        tree = objects(thing(2, 96, 128))
        self.assertTrue(self.hides_a_tank(127, tree))
        self.field(tree)
        self.assertNotEqual(self.whole(self.game({"tick": 0, "units": [tank(1, 112, 129)]})).getpixel((112, 126)), RED)

    def test_the_nearest_property_says_whether_an_object_stands(self):
        plain = thing(2, 96, 128)
        for stands, parts in ((False, [objects(thing(2, 96, 128, FLAT))]), (False, [objects(FLAT, plain)]),
                              (False, ["<group>", FLAT, objects(plain), "</group>"]), (False, [FLAT, objects(plain)]),
                              (True, [objects(FLAT, thing(2, 96, 128, UPRIGHT))])):
            self.assertEqual(self.hides_a_tank(112, *parts), stands, parts)
        self.assertFalse(self.hides_a_tank(112, objects(plain), tiles=f'<tile id="1">{FLAT}</tile>'))

    def test_an_object_under_something_flat_stays_there_unless_it_is_marked(self):
        roof = cells({(3, 2): 3}, offsety=4)
        self.assertEqual(self.whole(self.field(objects(thing(2, 96, 128)), roof)).getpixel((112, 98)), BLUE)
        self.assertEqual(self.whole(self.field(objects(UPRIGHT, thing(2, 96, 128)), roof)).getpixel((112, 98)), RED)
        self.assertTrue(self.hides_a_tank(112, objects(thing(2, 96, 132)), roof))

    def test_a_run_of_tiles_stands_on_its_lowest_and_a_gap_ends_it(self):
        # A flat tile would be under the tank wherever it is, and a tile on its own foot under one just south of it.
        for placed, color in (({(3, 3): 2, (3, 4): 3}, True), ({(3, 3): 2, (3, 5): 3}, False)):
            self.field(cells(placed, UPRIGHT))
            picture = self.whole(self.game({"tick": 0, "units": [tank(1, 112, 130)]}))
            self.assertEqual(picture.getpixel((112, 126)) == RED, color)
        self.assertFalse(self.hides_a_tank(112, cells({(3, 3): 2})))

    def test_tiles_taller_than_their_cells_stand_each_on_its_own(self):
        self.save("tall.png", Image.new("RGB", (32, 40), RED))
        self.field(tileset("tall.png", 32, firstgid=9, tileheight=40), cells({(3, 3): 9, (3, 4): 9}, UPRIGHT))
        picture = self.whole(self.game({"tick": 0, "units": [tank(1, 112, 129, scale=2)]}))
        self.assertEqual((picture.getpixel((112, 116)) == RED, picture.getpixel((112, 124))), (False, RED))

    def test_alone_they_look_as_they_do_flat_at_every_zoom_and_on_the_minimap(self):
        self.save("odd.png", noise((64, 64), 5, (0, 128, 255)))

        def pictures(mark):
            source = self.field(
                tileset("odd.png", 32, firstgid=9),
                cells({(1, 1): 9 | DIAGONAL, (1, 2): 10 | DOWN, (2, 2): 11}, mark, opacity=0.6, tintcolor="#ff8040"),
                objects(mark, thing(12 | ACROSS, 128, 64), thing(9, -16, 272), thing(10, 160, 160, width=64, height=48),
                        thing(11, 96, 192, rotation=90)))
            return [self.whole(source, zoom=zoom) for zoom in (0.125, 0.5, 1, 1.5, 2, 4)] + [
                self.render(source, "--view", "minimap", "--size", "64x64").resize((8, 8), Image.NEAREST)]
        for place, (standing, flat) in enumerate(zip(pictures(UPRIGHT), pictures(FLAT))):
            self.assertEqual(sum(differences(standing, flat)[3:]), 0, place)

    def test_nothing_shows_on_unexplored_tiles_and_a_wall_shows_where_it_is_known(self):
        self.field(cells({(1, y): 2 for y in range(8)}, UPRIGHT), objects(thing(2, 192, 224)))
        known = [[x, y, [0]] for x in range(4) for y in range(4)]
        picture = self.whole(self.game({"tick": 0, "vision": known}), "--player", 0)
        self.assertEqual([picture.getpixel(at) for at in ((48, 48), (48, 208), (208, 208))], [RED, BLACK, BLACK])

    def test_in_first_person_they_rise_from_a_bare_ground_once_explored(self):
        def red_box(mark, *flags):
            self.field(cells({(3, y): 2 for y in (0, 1, 2)}, mark))
            game = self.game({"tick": 0, "units": [tank(1, 112, 240, heading=0)], "vision": [[3, 7, [0]]]})
            picture = self.render(game, "--view", "first", "--follow", 1, "--size", "320x240", *flags)
            red, green, _ = picture.split()
            return ImageChops.subtract(red, green).point(lambda more: more > 150).getbbox()
        standing, flat = red_box(UPRIGHT), red_box(FLAT)
        self.assertLess(standing[1], flat[1] - 40)
        self.assertIsNone(red_box(UPRIGHT, "--player", 0))

    def test_what_cannot_stand_is_named_and_absurd_counts_are_refused(self):
        self.assertFalse(self.hides_a_tank(112, cells({(3, 3): 2}, UPRIGHT, mode="lighten")))
        self.assertIn("cannot be upright", self.warnings)
        dots = layer((1024, 512), ([1] * 1024 + [0] * 1024) * 256, UPRIGHT)
        self.save("big.png", Image.new("RGB", (1024, 1024)))
        for cause, text in {
            "limit of 250000 upright things": tmx((1024, 512), tileset(side=1), dots, side=(1, 1)),
            "limit of 268435456 pixels of upright": tmx((64, 64), tileset("big.png", 1024),
                                                        objects(UPRIGHT, thing(1, 0, 1024) * 257)),
        }.items():
            self.assertIn(cause, self.refusal("info", self.write("bad.tmx", text)))


class Animations(Field):
    # Red for 100 ms, then blue for 200; and yellow for 70, then green for 70.
    TILES = animation(1, (1, 100), (3, 0), (2, 200)) + animation(3, (3, 70), (0, 70))

    def lively_field(self):
        self.field(cells({(0, 0): 2, (4, 4): 2}), cells({(0, 0): 4}, offsetx=16),
                   cells({(2, 0): 2, (2, 1): 3}, UPRIGHT),
                   objects(thing(2, 128, 32), thing(2, 192, 32, FLAT, width=48, height=20)), tiles=self.TILES)
        burn = {"kind": "burn", "x": 156, "y": 156, "radius": 4}
        return self.game({"tick": 0, "scars": [burn]}, {"tick": 500}, tick_ms=10)

    def assert_at(self, tick, picture):
        first = RED if tick * 10 % 300 < 100 else BLUE
        second = YELLOW if tick * 10 % 140 < 70 else GREEN
        places = ((8, 8), (130, 130), (80, 16), (144, 16), (230, 24), (24, 8), (80, 48))
        self.assertEqual([picture.getpixel(at) for at in places], [first] * 5 + [second, BLUE], tick)

    def test_tiles_play_by_the_games_clock_in_layers_and_objects(self):
        game = self.lively_field()
        for tick in (0, 6, 7, 9, 10, 29, 30, 209, 210, 433):
            self.assert_at(tick, self.whole(game, "--tick", tick))

    def test_playing_gives_what_seeking_gives_and_a_recording_holds_it_all(self):
        self.run_program("record", self.lively_field(), "-o", "game.crec")
        for name in ("map.tmx", "tiles.png"):
            (self.folder / name).unlink()
        self.run_program("render", "game.crec", "--whole-map", "--zoom", 1, "--ticks", "0:45", "--fps", 100,
                         "-o", "f%03d.png")
        frames = sorted(self.folder.glob("f*.png"))
        self.assertGreater(len(frames), 40)
        for tick, path in enumerate(frames):
            with Image.open(path) as picture:
                self.assert_at(tick, picture.convert("RGB"))

    def test_frames_of_different_sizes_share_their_bottom_left_corner(self):
        self.save("small.png", Image.new("RGB", (8, 8), RED))
        self.save("tall.png", Image.new("RGB", (4, 50), BLUE))
        first = animation(0, (0, 42), (1, 42)).replace("<animation>", '<image source="small.png"/><animation>')
        bare = self.whole(self.field())
        self.field(f'<tileset firstgid="9">{first}<tile id="1"><image source="tall.png"/></tile></tileset>',
                   cells({(1, 1): 9}))
        game = self.game({"tick": 0}, {"tick": 1})
        self.assertEqual([differing_box(self.whole(game, "--tick", tick), bare) for tick in (0, 1)],
                         [(32, 56, 40, 64), (32, 14, 36, 64)])

    def test_absurd_counts_of_frames_are_refused_by_name(self):
        self.assertIn("limit of 1024 frames", self.refusal("info", self.field(tiles=animation(1, *[(1, 9)] * 1025))))
        many = self.field(objects(thing(2, 0, -9) * 1000), tiles=animation(1, *[(1, 9)] * 1024))
        self.assertIn("limit of 1000000 frames", self.refusal("info", many))
