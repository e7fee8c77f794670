"""`pack` on PNG sheets, judged by the pictures that the set gives."""
import json
import math
import shutil
from random import Random

from PIL import Image, ImageChops, ImageDraw

from harness import SOURCE, CommandTest, lines

SPACING = 48  # map pixels between the units of a line-up


def shade(number):
    """A colour that tells frames apart."""
    return (20 + number % 6 * 40, 20 + number // 6 % 6 * 40, 20 + number // 36 * 40, 255)


def number_of(color):
    return sum(round((channel - 20) / 40) * 6 ** i for i, channel in enumerate(color))


def numbered_grid(columns, rows, side=8):
    cells = Image.new("RGBA", (columns, rows))
    cells.putdata([shade(i) for i in range(columns * rows)])
    return cells.resize((columns * side, rows * side), Image.NEAREST)


def speckles(size, seed=1):
    """Pixel art at its worst: no two neighbours are alike."""
    random = Random(seed)
    picture = Image.new("RGBA", size)
    picture.putdata([(*random.randbytes(3), random.choice([0, 255, 255])) for _ in range(size[0] * size[1])])
    return picture


def largest_difference(a, b):
    return max(high for _, high in ImageChops.difference(a.convert("RGB"), b.convert("RGB")).getextrema())


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


class SheetTest(CommandTest):
    def save(self, name, picture, **options):
        picture.save(self.write("in/" + name, b""), **options)

    def pack(self, description, **pictures):
        for name, picture in pictures.items():
            self.save(name + ".png", picture)
        self.write("in/sheets.toml", description)
        return self.run_program("pack", "in", "-o", "set").stderr

    def refusal_of(self, description):
        self.write("in/sheets.toml", description)
        return self.refusal("pack", "in", "-o", "set")

    def files(self):
        folder = self.folder / "set"
        return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    def line_up(self, units, zoom=1, tick=0, ground="dirt", flags=(), columns=56):
        """A square picture about each unit. `None` gives the bare ground."""
        start = {"craterline": 1, "map": {"legend": {".": ground}, "rows": ["." * columns] * 4},
                 "players": [{"color": "#ff4000"}]}
        listed = [{"id": i, "type": "a", "owner": 0, "x": SPACING * (i + 1), "y": 64, **unit}
                  for i, unit in enumerate(units) if unit is not None]
        side = int(SPACING * zoom)
        feed = self.write("feed.jsonl", lines(start, {"tick": 0, "units": listed}, {"tick": 200}))
        picture = self.render(feed, "--data", "set", "--zoom", zoom, "--tick", tick, "--size",
                              f"{side * len(units)}x{side}", "--at", f"{SPACING * (len(units) + 1) // 2},64", *flags)
        self.assertEqual(self.warnings, "")
        return [picture.crop((side * i, 0, side * (i + 1), side)) for i in range(len(units))]

    def frames_shown(self, units, tick=0):
        return [number_of(view.getpixel((24, 24))) for view in self.line_up(units, tick=tick)]

    def frames_around(self, count, **unit):
        return self.frames_shown([{"heading": 360 * i / count, **unit} for i in range(count)])

    def frames_at(self, times_ms, action):
        return [self.frames_shown([{"action": action}], round(ms * 0.024))[0] for ms in times_ms]

    def assert_drawn(self, picture, anchor, zoom=1, **unit):
        expected = self.line_up([None], zoom)[0]
        grown = picture.resize((picture.width * zoom, picture.height * zoom), Image.NEAREST)
        expected.paste(grown, ((24 - anchor[0]) * zoom, (24 - anchor[1]) * zoom), grown)
        self.assertLessEqual(largest_difference(self.line_up([unit], zoom)[0], expected), 2)


class Grids(SheetTest):
    START = '[a]\nsheet = "a.png"\ncell = [8, 8]\n'

    def test_each_count_of_directions_goes_clockwise_from_north(self):
        for count in (1, 4, 8, 16, 32):
            self.pack(self.START + f"directions = {count}", a=numbered_grid(1, count))
            self.assertEqual(self.frames_around(count), list(range(count)))

    def test_directions_may_come_in_any_order(self):
        for keys, expected in [('directions = ["down", "left", "right", "up"]', [12, 8, 0, 4]),
                               ('directions = 4\nstart = "e"\nclockwise = false', [4, 0, 12, 8]),
                               ('directions = 4\norder = "columns"', [0, 1, 2, 3]),
                               ('directions = 4\norder = "by_step"\nclips.idle.first = [1, 1]', [5, 6, 7, 8]),
                               ('directions = 4\norder = "by_direction"\nclips.idle.steps = 3', [0, 3, 6, 9]),
                               ('directions = 4\nmirror = true\nstart = "s"', [8, 4, 0, 4])]:
            self.pack(self.START + keys, a=numbered_grid(4, 4))
            self.assertEqual(self.frames_around(4), expected, keys)

    def test_what_is_not_drawn_is_mirrored_about_the_anchor(self):
        art = speckles((9, 7))
        self.pack('[a]\nsheet = "a.png"\ndirections = ["e"]\nanchor = [2, 5]', a=art)
        self.assert_drawn(art, (2, 5), heading=20)
        self.assert_drawn(art.transpose(Image.FLIP_LEFT_RIGHT), (7, 5), heading=340)

    def test_a_clip_ends_before_the_empty_cells_of_its_row(self):
        sheet = numbered_grid(5, 2)
        sheet.paste(0, (24, 8, 40, 16))
        warnings = self.pack(self.START + 'clips.move = { first = [0, 1], ms = 500, play = "pingpong" }', a=sheet)
        self.assertIn("no clip uses cell [0, 0], nor 4 more", warnings)
        self.assertEqual(self.frames_at([250, 750, 1250, 1750, 2250], "move"), [5, 6, 7, 6, 5])
        self.assertEqual(self.frames_at([750], "idle"), [5])

    def test_a_turret_turns_by_itself(self):
        self.pack('[a]\nsheet = "a.png"\n[a.turret]\nsheet = "gun.png"\ncell = [8, 8]\ndirections = 4',
                  a=Image.new("RGBA", (20, 20), shade(30)), gun=numbered_grid(1, 4))
        view = self.line_up([{"heading": 90, "turret_heading": 270}])[0]
        self.assertEqual([number_of(view.getpixel(at)) for at in [(24, 24), (16, 16)]], [3, 30])

    def test_every_colour_type_gives_the_same_set(self):
        art = Image.new("RGBA", (6, 6))
        art.paste((85, 85, 85, 255), (1, 1, 4, 5))
        self.pack('[a]\nsheet = "a.png"', a=art)
        clean = self.files()
        indexed = Image.new("P", art.size)
        indexed.putpalette([255, 0, 255, 85, 85, 85])
        indexed.paste(1, (1, 1, 4, 5))
        deep = Image.new("I", art.size)
        deep.paste(85 * 257, (1, 1, 4, 5))
        for picture, options in [(art.convert("LA"), {}), (indexed, {"transparency": 0, "bits": 1}),
                                 (indexed.convert("RGB"), {"transparency": (255, 0, 255)}),
                                 (art.convert("L"), {"transparency": 0}), (deep, {"transparency": 0})]:
            self.save("a.png", picture, **options)
            self.pack('[a]\nsheet = "a.png"')
            self.assertEqual(self.files(), clean, picture.mode)


class Atlases(SheetTest):
    def write_json(self, frames, as_hash=False, **meta):
        listed = dict(frames) if as_hash else [{"filename": name, **frame} for name, frame in frames]
        self.write("in/a.json", json.dumps({"frames": listed, "meta": {"image": "a.png", **meta}}))

    def strip(self, names, durations=None):
        self.save("a.png", numbered_grid(len(names), 1))
        return [(name, {"frame": box(8 * i, 0, 8, 8), **({"duration": durations[i]} if durations else {})})
                for i, name in enumerate(names)]

    def test_tags_give_clips_with_their_durations_in_both_forms(self):
        frames = self.strip([f"a {i}.aseprite" for i in range(12)], [100] * 9 + [250, 750, 500])
        tags = [{"name": "Idle", "from": 0, "to": 8, "direction": "reverse", "repeat": "1"},
                {"name": "Walk", "from": 9, "to": 11, "direction": "pingpong"}]
        sets = []
        unnumbered = [("zyxwvutsrqpo"[i], frame) for i, (_, frame) in enumerate(frames)]
        for listed, as_hash in [(frames, False), (frames, True), (sorted(frames), True), (unnumbered, True)]:
            self.write_json(listed, as_hash, frameTags=tags, image="C:\\Users\\Zoë\\A.PNG")
            self.pack('[a]\nsheet = "a.json"')
            sets.append(self.files())
        self.assertEqual(sets[1:], sets[:1] * 3)
        self.assertEqual(self.frames_at([200, 300, 950, 1050, 1450, 1550, 2200, 2300], "move"),
                         [9, 10, 10, 11, 11, 10, 10, 9])
        self.assertEqual(self.frames_at([0, 1200], "idle"), [8, 0])

    def test_names_give_units_clips_directions_and_the_order_of_steps(self):
        self.write_json(self.strip(["b/idle/s/1.png", "a/walk_left_10.png", "a/walk_left_9.png", "a/walkUp09.png",
                                    "a/walkUp10.png", "a/walk/s/9.png", "a/walk/s/10.png"]), True)
        self.assertNotIn("no clip uses", self.pack('a.sheet = "a.json"\nb.sheet = "a.json"'))
        self.assertEqual(self.frames_around(4, action="move"), [3, 2, 5, 2])
        self.assertEqual(self.frames_shown([{"type": "b"}, {"heading": 180}]), [0, 5])

    def test_a_trimmed_and_rotated_frame_lies_on_its_pivot(self):
        art = speckles((7, 4))
        sheet = Image.new("RGBA", (12, 12), "magenta")
        sheet.paste(art.transpose(Image.ROTATE_270), (3, 2))
        frame = {"frame": box(3, 2, 7, 4), "rotated": True, "trimmed": True, "spriteSourceSize": box(5, 9, 7, 4),
                 "sourceSize": {"w": 16, "h": 20}}
        self.write_json([("a.png", {**frame, "pivot": {"x": 0.25, "y": 0.9}})])
        self.pack('[a]\nsheet = "a.json"', a=sheet)
        self.assert_drawn(art, (4 - 5, 18 - 9))
        self.write_json([("a.png", frame)],
                        slices=[{"keys": [{"frame": 0, "bounds": box(2, 3, 9, 9), "pivot": {"x": 5, "y": 1}}]}])
        self.pack('[a]\nsheet = "a.json"')
        self.assert_drawn(art, (7 - 5, 4 - 9))

    def test_faults_are_named(self):
        good = self.strip(["walk_n_0", "walk_e_0", "walk_e_1"])
        for frames, cause in [(good, 'has 2 frames in "walk e" and 1 in "walk n"'),
                              ([("x", {"frame": box(20, 0, 8, 8)})], "frame 0 reaches outside a.png"),
                              ([("x", {})], "frames[0].frame.w is missing"),
                              ([("cat", good[0][1]), ("dog", good[1][1])], 'could be "cat" or "dog"')]:
            self.write_json(frames)
            self.assertIn(cause, self.refusal_of('[a]\nsheet = "a.json"'))


class Edges(SheetTest):
    ZOOMS = (0.25, 0.5, 1, 1.5, 2, 3, 4)

    def disc(self, scale):
        """Coverage with a soft edge, which touches the sides of its cell."""
        large = Image.new("L", (30 * 16, 30 * 16))
        ImageDraw.Draw(large).ellipse((0, 0, 30 * 16, 30 * 16), 255)
        return large.resize((30 * scale, 30 * scale), Image.BOX)

    @staticmethod
    def covered(alpha, scale, zoom):
        """The share of each screen pixel that the texels cover, by exact areas."""
        side = int(SPACING * zoom)
        edges = [(i - side / 2) / zoom * scale + alpha.width / 2 for i in range(side + 1)]
        shares = [[(t, (min(t + 1, b) - max(t, a)) / (b - a))
                   for t in range(max(math.floor(a), 0), min(math.ceil(b), alpha.width))]
                  for a, b in zip(edges, edges[1:])]
        texels = alpha.load()
        picture = Image.new("L", (side, side))
        picture.putdata([round(sum(texels[x, y] * u * v for x, u in across for y, v in down))
                         for down in shares for across in shares])
        return picture

    def test_no_zoom_has_a_halo_on_dark_or_light_ground(self):
        # Each disc has the opposite colour hidden under its clear texels, and in the cells on both sides.
        cases, description = [], ""
        for scale in (1, 2, 4):
            alpha = self.disc(scale)
            for name, paint, shown in [("light", (255,) * 3, (255,) * 3), ("dark", (0,) * 3, (0,) * 3),
                                       ("masked", (255,) * 3, (255, 64, 0))]:
                sheet = Image.new("RGBA", (alpha.width * 3, alpha.height), tuple(255 - c for c in paint))
                cell = sheet.crop((0, 0, *alpha.size))
                cell.paste(paint, mask=alpha.point(lambda a: 255 if a else 0))
                cell.putalpha(alpha)
                sheet.paste(cell, (alpha.width, 0))
                self.save(f"{name}{scale}.png", sheet)
                description += (f'[{name}{scale}]\nsheet = "{name}{scale}.png"\ncell = {list(alpha.size)}\n'
                                f"scale = {scale}\nclips.idle = {{ first = 1, steps = 1 }}\nclips.move = {{}}\n")
                description += f'mask = "{name}{scale}.png"\n' if name == "masked" else ""
                cases.append((f"{name}{scale}", scale, shown))
        self.pack(description)
        for zoom in self.ZOOMS:
            coverage = {scale: self.covered(self.disc(scale), scale, zoom) for scale in (1, 2, 4)}
            for ground in ("void", "snow"):
                # On a wider map, the farthest zoom would show glyphs.
                views, bare = ([view for start in range(0, len(units), 3)
                                for view in self.line_up(units[start:start + 3], zoom, ground=ground, columns=28)]
                               for units in ([{"type": name} for name, _, _ in cases], [None] * len(cases)))
                for (name, scale, shown), view, expected in zip(cases, views, bare):
                    expected.paste(shown, mask=coverage[scale])
                    # DXT5 has 8 alphas to a block, so one may be off by 255 / 14. Those of scale 1 are exact.
                    with self.subTest(name=name, zoom=zoom, ground=ground):
                        self.assertLessEqual(largest_difference(view, expected), 3 if scale == 1 else 20)
                        outside = coverage[scale].point(lambda a: 0 if a else 255)
                        self.assertLessEqual(largest_difference(Image.composite(view, expected, outside), expected), 1)

    def test_the_colours_of_texels_that_hardly_show_do_not_tinge_the_outline(self):
        random = Random(2)
        art = Image.new("RGBA", (120, 120))
        art.putdata([(200, 40, 30, 255) if alpha > 127 else (*random.randbytes(3), random.randrange(4))
                     for alpha in self.disc(4).getdata()])
        self.pack('[a]\nsheet = "a.png"\nscale = 4', a=art)
        expected = self.line_up([None], 4)[0]
        expected.paste(art, (36, 36), art)
        self.assertLessEqual(largest_difference(self.line_up([{}], 4)[0], expected), 5)

    def test_pixel_art_stays_crisp_and_keeps_its_colours(self):
        art = speckles((21, 17))
        self.pack('[a]\nsheet = "a.png"', a=art)
        for zoom in (1, 2, 3, 4):
            self.assert_drawn(art, (10, 8), zoom)

    def test_a_shadow_darkens_and_a_glow_adds(self):
        glow = Image.new("RGBA", (16, 16), (255, 255, 255, 0))
        glow.paste((0, 0, 200, 128), (0, 0, 8, 8))
        art = Image.new("RGBA", (16, 16))
        art.paste((90, 90, 90, 255), (4, 4, 12, 12))
        self.pack('[a]\nsheet = "a.png"\nglow = "glow.png"\nshadow = [4, 4]\n'
                  '[b]\nsheet = "a.png"\nshadow = "glow.png"', a=art, glow=glow)
        views, bare = self.line_up([{}, {"type": "b"}]), self.line_up([None, None])
        for unit, at, share, added in [(0, (17, 17), 1, (0, 0, 100)), (0, (22, 22), 0, (90, 90, 190)),
                                       (0, (30, 30), 0.5, (0, 0, 0)), (0, (30, 17), 1, (0, 0, 0)),
                                       (1, (17, 17), 0.75, (0, 0, 0))]:
            for got, ground, light in zip(views[unit].getpixel(at), bare[unit].getpixel(at), added):
                self.assertAlmostEqual(got, ground * share + light, delta=2, msg=at)


class Sets(SheetTest):
    def test_the_example_packs_and_checks_cleanly(self):
        example = SOURCE / "examples/own-art"
        self.assertEqual(self.run_program("pack", example, "-o", "set").stderr, "")
        self.run_program("check", "--strict", "set", example, "--data", "set")
        self.assertIn((example / "sheets.toml").read_text(), (SOURCE / "docs/art/sheets.md").read_text())

    def test_a_built_in_type_is_replaced_and_keeps_what_is_not_given(self):
        self.pack('[tank]\nsheet = "a.png"\nsight = 64\nlabel = "Char \\"é\\""', a=numbered_grid(1, 1))
        self.assertEqual(self.frames_shown([{"type": "tank"}]), [0])
        self.assertIn(b"size = [32, 32]", self.files()["types/packed.toml"])
        near, far = self.line_up([{"type": "tank"}, None, None, None, None], flags=("--player", 0))[::4]
        self.assertGreater(max(near.getpixel((4, 4))), 40)
        self.assertEqual(far.getpixel((24, 24)), (0, 0, 0))

    def seen_from_the_ground(self):
        feed = lines({"craterline": 1, "map": {"legend": {".": "cement"}, "rows": ["." * 8] * 8}},
                     {"tick": 0, "units": [{"id": 1, "type": "trooper", "x": 128, "y": 180, "heading": 0},
                                           {"id": 2, "type": "tank", "x": 128, "y": 120}]})
        return self.render(self.write("f.jsonl", feed), "--data", "set", "--view", "first", "--follow", 1,
                           "--size", "160x100")

    def test_first_person_stands_the_low_art_on_the_ground_or_else_that_from_above(self):
        boxes = []
        for keys, channel in [('[tank.low]\nsheet = "low.png"\nanchor = [16, 32]', 2), ("", 0),
                              ("anchor = [16, 30]", 0)]:
            self.pack('[tank]\nsheet = "a.png"\n' + keys, a=Image.new("RGBA", (32, 32), "red"),
                      low=Image.new("RGBA", (32, 32), "blue"))
            view = self.seen_from_the_ground()
            found = Image.new("1", view.size)
            found.putdata([2 * pixel[channel] - sum(pixel) > 150 for pixel in view.getdata()])
            boxes.append(found.getbbox())
        for other in boxes[1:]:
            self.assertLessEqual(max(abs(a - b) for a, b in zip(boxes[0], other)), 1, boxes)

    def test_packing_again_replaces_its_own_files_and_no_others(self):
        self.pack('a.sheet = "a.png"\nb.sheet = "a.png"\nb.sight = 9', a=speckles((4, 4)))
        self.write("set/staging.toml", "# mine")
        self.pack('a.sheet = "a.png"')
        kept = self.files()
        self.assertEqual(set(kept), {"art/a.toml", "art/a.idle.anim", "packed.txt", "staging.toml"})
        self.assertIn("staging.toml: pack did not make this",
                      self.refusal_of('c.sheet = "a.png"\nc.staging.range = 9'))
        self.assertEqual(self.files(), kept)

    def test_a_description_as_any_system_saves_it_gives_the_same_set(self):
        self.save("Été/a.png", speckles((4, 4)))
        self.pack('["é"]\nsheet = "Été/a.png"\n')
        clean = self.files()
        for text in ("\ufeff['é']\r\nsheet = 'Été\\A.PNG'\r\n", "['é']\rsheet = 'Été/a.png'\r"):
            self.pack(text)
            self.assertEqual(self.files(), clean)
        self.assertIn("not UTF-8", self.refusal_of("['é']\n".encode("cp1252")))

    def test_check_finds_an_absent_effect_and_damaged_low_art(self):
        warnings = self.pack('a.sheet = "a.png"\na.low.sheet = "a.png"\na.staging.shot = "arow"', a=speckles((4, 4)))
        self.assertIn('"arow", which has no art', warnings)
        self.run_program("check", "in", "--strict", status=1)
        self.write("set/art/low/a.idle.anim", "ANIM")
        self.assertIn("low/a.idle.anim", self.run_program("check", "set", status=1).stdout)

    def test_faults_have_their_line_and_nothing_is_written(self):
        self.save("a.png", numbered_grid(2, 4))
        self.save("small.png", numbered_grid(1, 1))
        for line, cause in [("cell = [7, 8]", "16x32, which is not a whole number of cells of 7x8"),
                            ("directions = 5", "must be 1, 4, 8, 16 or 32"), ("scale = 3", "must be 1, 2 or 4"),
                            ('directions = ["n", "up"]', "twice"), ("clips.fly = {}", "is not a clip"),
                            ("clips.move.steps = 3", "runs off the end"), ('mask = "small.png"', "must be 16x32"),
                            ('glow = "none.png"', "none.png: not found"), ("sigth = 3", "is not known here"),
                            ('["../b"]', "cannot be a file's name"), ("[A]", "only in letter case")]:
            message = self.refusal_of('[a]\nsheet = "a.png"\n' + line)
            self.assertIn(cause, message)
            self.assertRegex(message, r"sheets.toml:[123]: ")
        self.assertIn("letter case", self.run_program("check", "in", status=1).stdout)
        self.assertFalse((self.folder / "set").exists())

    def test_the_first_release_s_description_and_set_still_work(self):
        released = SOURCE / "tests/released/1"
        shutil.copytree(released / "art-set", self.folder / "set")
        self.assertEqual(self.frames_around(4, action="move"), [5, 3, 1, 3])
        self.run_program("pack", released / "sheets", "-o", "set")
        self.assertEqual(self.frames_around(4, action="move"), [5, 3, 1, 3])


class Exporters(SheetTest):
    def sheet(self, names, tags=(), **more):
        frames = [{"filename": name, "frame": box(8 * i, 0, 8, 8), "duration": 420, **more}
                  for i, name in enumerate(names)]
        return {"frames": frames, "meta": {"image": "a.png", "frameTags": list(tags)}}

    def shown(self, sheet, steps, **unit):
        """The number of the frame in each step, or None for the bare ground."""
        self.write("in/a.json", json.dumps(sheet))
        self.pack('[a]\nsheet = "a.json"', a=numbered_grid(6, 1))
        pairs = (self.line_up([unit, None], tick=10 * step + 5) for step in range(steps))
        middles = [picture.getpixel((24, 24)) for picture, _ in pairs]
        return [number_of(color) if largest_difference(Image.new("RGB", (1, 1), color), Image.new(
            "RGB", (1, 1), shade(number_of(color))[:3])) <= 2 else None for color in middles]

    def test_a_tag_plays_as_many_passes_as_it_repeats(self):
        for direction, repeat, expected in (
                ("pingpong", "1", [0, 1, 2, 2, 2, 2]), ("pingpong", "2", [0, 1, 2, 1, 0, 0]),
                ("reverse", 2, [2, 1, 0, 2, 1, 0, 0]), ("pingpong", "0", [0, 1, 2, 1, 0, 1])):
            tag = {"name": "idle", "from": 0, "to": 2, "direction": direction, "repeat": repeat}
            self.assertEqual(self.shown(self.sheet(["a", "b", "c"], [tag]), len(expected)), expected)

    def test_tags_count_the_empty_frames_that_aseprite_has_dropped(self):
        sheet = self.sheet([f"orc {i}.aseprite" for i in (0, 2, 3, 4, 5)],
                           [{"name": "idle", "from": 0, "to": 2}, {"name": "walk", "from": 3, "to": 4}])
        self.assertEqual(self.shown(sheet, 3), [0, None, 1])
        self.assertEqual(self.shown(sheet, 3, action="move"), [2, 3, 2])

    def test_phaser_3_has_its_frames_under_each_of_its_pictures(self):
        self.save("b.png", numbered_grid(6, 2).crop((0, 8, 8, 16)))
        pages = [{"image": image, "frames": self.sheet(names)["frames"]}
                 for image, names in (("a.png", ["idle_0", "idle_2"]), ("b.png", ["idle_1"]))]
        self.assertEqual(self.shown({"textures": pages}, 3), [0, 6, 1])

    def test_trimming_may_give_the_whole_size_and_a_polygon_keeps_only_its_own(self):
        trimmed = {"spriteSourceSize": box(12, 12, 32, 32), "sourceSize": {"w": 32, "h": 32}}
        self.assertEqual(self.shown(self.sheet(["idle"], **trimmed), 1), [0])
        for corner, expected in (([8, 8], [0]), ([0, 0], [None])):
            polygon = {"vertices": [[7, 0], [0, 7], corner], "triangles": [[0, 1, 2]]}
            self.assertEqual(self.shown(self.sheet(["idle"], **polygon), 1), expected)
