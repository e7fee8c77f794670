"""Users' models, and the built-in roster. A metre is 16 map pixels, and the camera looks down at 51 degrees."""
import io
import math
import re
import struct
import subprocess
import sys
import tomllib
from pathlib import Path

from PIL import Image

from desktop import WindowTest
from harness import PROGRAM, SOURCE, CommandTest, differing_box, header, lines

sys.path.insert(0, str(SOURCE / "examples"))
from own_model import Glb, yaw  # noqa: E402

SINE, COSINE = math.sin(math.radians(51)), math.cos(math.radians(51))
SAMPLES = Path("/usr/share/assimp/models")
MAGENTA, CYAN = (1, 0, 1), (0, 1, 1)


def place_of(picture, color):
    """The middle and the area of what has that hue, in map pixels from the unit, at zoom 2."""
    found = [(i % picture.width, i // picture.width) for i, pixel in enumerate(picture.getdata())
             if min(v for v, on in zip(pixel, color) if on)
             > 1.5 * max(v for v, on in zip(pixel, color) if not on) + 30]
    if not found:
        return None
    x, y = (sum(axis) / len(found) + 0.5 for axis in zip(*found))
    return (x - picture.width / 2) / 2, (y - picture.height / 2) / 2, len(found) / 4


def cube(color):
    model = Glb()
    model.box(0, (0, 0.5, 0), (1, 1, 1), model.material("paint", color))
    return model


class Gltf(CommandTest):
    def show(self, model, tick=0, settings=None, **unit):
        self.write("mod/models/thing.glb", model.to_bytes())
        if settings is not None:
            self.write("mod/models/thing.toml", settings)
        game = header() | {"map": {"legend": {".": "road"}, "rows": ["." * 20] * 20}}
        unit = {"id": 0, "type": "thing", "owner": 0, "x": 300, "y": 300, "heading": 0} | unit
        self.write("game.jsonl", lines(game, {"tick": 0, "units": [unit]}, {"tick": 200}))
        return self.render("game.jsonl", "--data", "mod", "--size", "240x240", "--at", "300,300", "--zoom", 2,
                           "--tick", tick)

    def assert_at(self, picture, color, x, y, z, delta=0.8):
        """Metres east, north and up."""
        seen = place_of(picture, color)
        self.assertAlmostEqual(seen[0], 16 * x, delta=delta)
        self.assertAlmostEqual(seen[1], -16 * (y * SINE + z * COSINE), delta=delta)

    def test_its_size_front_and_node_tree_are_those_of_gltf(self):
        model = cube(MAGENTA)
        arm = model.node(0, translation=(0, 0.25, 2), rotation=yaw(90), scale=(2, 2, 2))
        model.box(arm, (0, 0, 0.5), (0.25, 0.25, 0.25), model.material("tip", CYAN))
        north = self.show(model)
        self.assertEqual(self.warnings, "")
        self.assertAlmostEqual(place_of(north, MAGENTA)[2], 256 * (SINE + COSINE), delta=20)
        self.assert_at(north, CYAN, -1, 2, 0.25)  # +X is a model's left
        self.assert_at(self.show(model, heading=270), CYAN, -2, -1, 0.25)
        self.assert_at(self.show(model, settings="scale = 0.5"), CYAN, -0.5, 1, 0.125)

    def test_a_unit_has_height_scale_and_tint(self):
        plain = place_of(self.show(cube(MAGENTA)), MAGENTA)
        self.assertAlmostEqual(place_of(self.show(cube(MAGENTA), scale=2), MAGENTA)[2] / plain[2], 4, delta=0.3)
        self.assertAlmostEqual(plain[1] - place_of(self.show(cube(MAGENTA), z=40), MAGENTA)[1], 40 * COSINE, delta=1)
        self.assert_at(self.show(cube((0.8, 0.8, 0.8)), tint="#00ffff"), CYAN, 0, 0, 0.5)

    def test_team_takes_the_players_colour_and_turret_aims(self):
        model = Glb()
        model.box(0, (0, 0.25, 0), (1, 0.5, 1), model.material("Team.001", (0, 1, 0)))
        model.box(model.node(0, name="Turret"), (0, 0.25, 2), (0.5, 0.5, 0.5), model.material("gun", CYAN))
        picture = self.show(model, turret_heading=90)
        self.assert_at(picture, (1, 0, 0), 0, 0, 0.25)
        self.assert_at(picture, CYAN, 2, 0, 0.25)

    def test_clips_go_by_name_and_run_in_seconds(self):
        model = cube(MAGENTA)
        model.clip("Armature|Slide Left", 2, [(0, "translation", [(0, 0, 0), (2, 0, 0)])])
        model.clip("Walk", 1, [(0, "translation", [(0, 0, 2), (0, 0, 2)])])
        self.assert_at(self.show(model), MAGENTA, 0, 0, 0.5)
        self.assert_at(self.show(model, tick=24, action="slide_left"), MAGENTA, -1, 0, 0.5)
        self.assert_at(self.show(model, action="move"), MAGENTA, 0, 2, 0.5)
        self.assert_at(self.show(model, action="dance"), MAGENTA, 0, 0, 0.5)
        self.assertRegex(self.warnings, 'no clip "dance".*slide_left')
        self.assert_at(self.show(model, settings='clips.attack = "Walk"', action="attack"), MAGENTA, 0, 2, 0.5)

    def test_a_skin_blends_its_joints(self):
        model = cube(MAGENTA)
        still, moving = model.node(0), model.node(0, translation=(0, 3, 0))
        lowered = (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -3, 0, 1)
        model.root["nodes"][1] |= {"skin": model.add("skins", joints=[still, moving], inverseBindMatrices=model.numbers(
            [(*lowered[:13], 0, 0, 1), lowered]))}
        joints = model.add("accessors", bufferView=model.view(bytes([0, 1, 0, 0]) * 36), componentType=5121, count=36,
                           type="VEC4")
        model.root["meshes"][0]["primitives"][0]["attributes"] |= {
            "JOINTS_0": joints, "WEIGHTS_0": model.numbers([(0.75, 0.25, 0, 0)] * 36)}
        model.clip("move", 1, [(moving, "translation", [(4, 3, 0), (4, 3, 0)])])
        self.assert_at(self.show(model), MAGENTA, 0, 0, 0.5)
        self.assert_at(self.show(model, action="move"), MAGENTA, -1, 0, 0.5)

    def test_a_texture_lies_by_its_coordinates_and_its_alpha_cuts_holes(self):
        texture, png = Image.new("RGBA", (2, 2), (255, 0, 255, 0)), io.BytesIO()
        texture.putpixel((0, 0), (255, 0, 255, 255))
        texture.putpixel((1, 1), (0, 255, 255, 255))
        texture.save(png, "PNG")
        model = Glb()
        paint = model.material("cloth", (1, 1, 1), alphaMode="MASK")
        model.root["materials"][paint]["pbrMetallicRoughness"]["baseColorTexture"] = {"index": model.add(
            "textures", source=model.add("images", bufferView=model.view(png.getvalue()), mimeType="image/png"),
            sampler=model.add("samplers", magFilter=9728))}
        corners = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)]
        model.node(0, mesh=model.add("meshes", primitives=[{"material": paint, "attributes": {
            "POSITION": model.numbers([(4 * u - 2, 0.25, 4 * v - 2) for u, v in corners]),
            "TEXCOORD_0": model.numbers(corners)}}]))
        picture = self.show(model, heading=180)
        self.assert_at(picture, MAGENTA, -1, 1, 0.25)
        self.assert_at(picture, CYAN, 1, -1, 0.25)
        self.assertAlmostEqual(place_of(picture, MAGENTA)[2], 32 * 32 * SINE, delta=50)

    def test_emission_shows_on_black(self):
        model = Glb()
        model.box(0, (0, 0.5, 0), (1, 1, 1), model.material("lamp", (0, 0, 0), emissiveFactor=CYAN))
        self.assert_at(self.show(model), CYAN, 0, 0, 0.5)

    def test_check_names_the_file_the_place_and_the_cause(self):
        def changed(kind, **fields):
            model = cube(CYAN)
            model.root[kind][-1].update(fields)
            return model.to_bytes()

        for content, settings, fault in [
                (cube(CYAN).to_bytes()[:-9], "", "thing.glb: byte 8: error: the file is shorter"),
                (changed("accessors", byteOffset=2 ** 32), "", r"accessors\[0\].byteOffset must be .*4294967295"),
                (changed("accessors", count=99), "", r"accessors\[0\] runs past the end of its buffer view"),
                (changed("accessors", count=2 ** 31), "", r"accessors\[0\] takes the model past the limit"),
                (changed("nodes", children=[0]), "", r"nodes\[0\] is its own ancestor"),
                (changed("nodes", scale=[100] * 3), "", "the limit is 400; put `scale = "),
                (cube(CYAN).to_bytes(), "\nscale = 0", r'thing.toml:2: error: "scale" must be'),
                (cube(CYAN).to_bytes(), 'clips.move = "Run"', "must name one of the model's animations: it has none"),
                (struct.pack("<4sII", b"glTF", 1, 12), "", "this is glTF 1")]:
            self.write("mod/models/thing.glb", content)
            self.write("mod/models/thing.toml", settings)
            report = self.run_program("check", "mod", status=1).stdout
            self.assertEqual(len(re.findall(fault, report)), 1, report)

    def test_the_example_goes_from_a_still_to_a_film(self):
        for flags, different in (["--still"], 1), ([], 4):
            self.write("game.jsonl", subprocess.check_output(
                [sys.executable, SOURCE / "examples/own_model.py", self.folder / "mod", *flags]))
            self.run_program("check", "--strict", "mod", "game.jsonl", "--data", "mod")
            self.run_program("render", "game.jsonl", "--data", "mod", "--size", "320x200", "--ticks", "0:4",
                             "-o", f"{different}/%d.png")
            self.assertGreaterEqual(len({path.read_bytes() for path in self.folder.glob(f"{different}/*")}), different)
        self.run_program("render", "mod/models/beetle.glb", "--size", "320x200", "--ticks", "0:40", "--fps", 2,
                         "-o", "turning/%d.png")
        self.assertEqual(len({path.read_bytes() for path in self.folder.glob("turning/*")}), 4)


class Samples(CommandTest):
    REFUSED = {
        "glTF/": "glTF 1|only that version", "2CylinderEngine.glb": "put `scale = ", "techniqueWebGL": "KHR_technique",
        "Infinites": "no number", "IndexOutOfRange": "names a vertex past", "MissingBin": "BoxTextured0.bin",
        "Recursive": "its own ancestor", "sceneWrongType": "not readable", "NoScene": "scene names nothing",
        "SceneWithoutNodes": "no triangles", "draco": "KHR_draco", "badArray": "no triangles",
        "Mode_(0[0-37-9]|10)": "points and lines are not drawn"}

    def test_each_of_assimps_files_is_drawn_or_refused_for_its_own_reason(self):
        paths = sorted([*SAMPLES.glob("glTF*/**/*.gltf"), *SAMPLES.glob("glTF*/**/*.glb")])
        self.assertGreater(len(paths), 50)
        for path in paths:
            with self.subTest(path):
                name = str(path.relative_to(SAMPLES))
                cause = next((cause for part, cause in self.REFUSED.items()
                              if re.search("^" + part if part == "glTF/" else part, name)), None)
                if cause:
                    self.assertRegex(self.refusal("render", path, "-o", "out.png"), f"{path.name}.*({cause})")
                    continue
                self.render(path, "--size", "200x150")
                self.assertNotIn("marker", self.warnings)


class Editing(WindowTest):
    def test_watch_shows_a_model_as_it_is_saved_and_keeps_the_last_good_one(self):
        def until_shown(color):
            self.until(lambda: place_of(self.screenshot((120, 60, 520, 360)), color))

        self.write("thing.glb", cube(MAGENTA).to_bytes())
        self.open("watch", "thing.glb", "--size", "640x480")
        until_shown(MAGENTA)
        self.write("thing.glb", cube(CYAN).to_bytes()[:100])
        self.assertIn("the file is shorter than it says", self.program.stderr.readline())
        until_shown(MAGENTA)
        self.write("thing.glb", cube(CYAN).to_bytes())
        until_shown(CYAN)
        self.quit()


class Roster(CommandTest):
    DATA = Path(PROGRAM).parent / "share/craterline"
    # The ids in units.dat of all that a player can make.
    LADDER = [0, 1, 2, 3, 5, 7, 8, 9, 11, 12, 13, 14, 30, 32, 34, *range(35, 48), 50, *range(58, 74), 83, 84, 85, 97,
              103, *range(106, 119), 120, *range(122, 126), *range(130, 145), 146, 149, 154, 155, 156, 157, 159, 160,
              *range(162, 168), 169, 170, 171, 172]

    def test_each_type_of_a_ladder_game_has_a_sound_model_of_its_own(self):
        stand_ins = tomllib.loads((self.DATA / "stand-ins.toml").read_text())
        models = [stand_ins[f"starcraft:{number}"]["model"] for number in self.LADDER]
        self.assertEqual([name for name in models if models.count(name) > 1], [])
        self.run_program("check", "--strict", SOURCE / "data/models")

    def test_a_siege_tank_unfolds_when_it_changes_type(self):
        def picture(first_type, tick):
            unit = {"id": 1, "owner": 0, "x": 300, "y": 300, "heading": 90}
            self.write("game.jsonl", lines(header(), {"tick": 0, "units": [unit | {"type": first_type}]},
                                           {"tick": 10, "units": [unit | {"type": "starcraft:30"}]}, {"tick": 99}))
            return self.render("game.jsonl", "--size", "160x160", "--at", "300,300", "--tick", tick)

        self.assertIsNotNone(differing_box(picture("starcraft:5", 14), picture("starcraft:30", 14)))
        self.assertIsNone(differing_box(picture("starcraft:5", 60), picture("starcraft:30", 60)))
