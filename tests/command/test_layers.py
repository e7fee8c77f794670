import re
import unittest

from harness import SOURCE


def layers_below():
    """Each layer's own name and all that it may include, from the ABOVE lists of src/CMakeLists.txt."""
    below = {}
    for name, rest in re.findall(r"craterline_layer\((\w+)([^)]*)\)", (SOURCE / "src/CMakeLists.txt").read_text()):
        above = re.search(r"ABOVE((?:\s+[a-z]+)+)", rest)
        below[name] = {name}.union(*(below[lower] for lower in (above[1].split() if above else [])))
    return below


def includes_in(folder):
    for path in sorted(folder.rglob("*.[ch]pp")):
        for included in re.findall(r'^\s*#\s*include\s*["<]([^">]+)', path.read_text(), re.MULTILINE):
            yield path.relative_to(SOURCE), included


class Layers(unittest.TestCase):
    def test_includes_run_only_downwards(self):
        below = layers_below()
        self.assertEqual(set(below), {path.name for path in (SOURCE / "src").iterdir() if path.is_dir()})
        folders = {SOURCE / "src" / name: allowed for name, allowed in below.items()}
        folders[SOURCE / "tools/bake"] = below["formats"]
        for folder, allowed in folders.items():
            for path, included in includes_in(folder):
                layer = included.split("/")[0]
                self.assertFalse(layer == ".." or layer in set(below) - allowed, f"{path} includes {included}")

    def test_only_the_apps_know_the_window_system_and_only_one_folder_the_operating_system(self):
        for path, included in includes_in(SOURCE / "src"):
            self.assertNotRegex(included, r"^(SDL|X11|wx/)", path)
            if path.parent.name != "os":
                self.assertNotRegex(included, r"^(unistd\.h|fcntl\.h|poll\.h|sys/|windows\.h)", path)
