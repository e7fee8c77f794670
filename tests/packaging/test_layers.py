import re
import unittest

from harness import SOURCE


def layers():
    """By the folders of src/: each one's layer, and all the layers that it may include. From src/CMakeLists.txt."""
    below, by_folder = {}, {}
    for name, rest in re.findall(r"craterline_layer\((\w+)([^)]*)\)", (SOURCE / "src/CMakeLists.txt").read_text()):
        lists = {word: items.split() for word, items in re.findall(r"\b(IN|ABOVE)((?:\s+[a-z/]+\b(?!:))+)", rest)}
        below[name] = {name}.union(*(below[lower] for lower in lists.get("ABOVE", [])))
        by_folder |= {folder: (name, below[name]) for folder in lists.get("IN", [name])}
    return by_folder


LAYERS = layers()


def layer_of(path):
    """The innermost that holds it."""
    return LAYERS.get(max((folder for folder in LAYERS if f"{path}".startswith(folder + "/")), key=len, default=""))


def includes_in(folder):
    for path in sorted((SOURCE / folder).rglob("*.[ch]pp")):
        for included in re.findall(r'^\s*#\s*include\s*["<]([^">]+)', path.read_text(), re.MULTILINE):
            yield path.relative_to(SOURCE / folder), included


class Layers(unittest.TestCase):
    def assert_allowed(self, path, included, allowed):
        self.assertFalse(included.startswith(".."), f"{path} includes {included}")
        if layer_of(included):
            self.assertIn(layer_of(included)[0], allowed, f"{path} includes {included}")

    def test_includes_run_only_downwards(self):
        self.assertEqual(layer_of("game/sim/combat.cpp"), ("sim", {"sim", "scene", "base"}))
        for path, included in includes_in("src"):
            self.assertIsNotNone(layer_of(path), f"{path} is in no layer")
            self.assert_allowed(path, included, layer_of(path)[1])
        for path, included in includes_in("tools/bake"):
            self.assert_allowed(path, included, LAYERS["model"][1])

    def test_only_the_apps_know_the_window_system_and_only_one_folder_the_operating_system(self):
        for path, included in includes_in("src"):
            self.assertNotRegex(included, r"^(SDL|X11|wx/)", path)
            if path.parent.name != "platform":
                self.assertNotRegex(included, r"^(unistd\.h|fcntl\.h|poll\.h|sys/|windows\.h)", path)

    def test_the_views_know_no_source_of_art(self):
        for path, included in includes_in("src/view"):
            self.assertNotRegex(included, r"starcraft|^art/sources/(?!art_source)", path)

    def test_a_folder_shows_its_parts_at_a_glance(self):
        for top in ("apps", "bench", "docs", "src", "tests", "tools"):
            for folder in [SOURCE / top, *(path for path in (SOURCE / top).rglob("*") if path.is_dir())]:
                files = [path for path in folder.iterdir() if path.is_file()]
                self.assertLessEqual(len(files), 32, f"{folder} needs sub-folders")
