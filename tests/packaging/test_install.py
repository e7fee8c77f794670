"""Each way of installing must draw the build's own pictures where neither the checkout nor the build can be seen."""
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from harness import NO_DISPLAY, PROGRAM, SKIRMISH, SOURCE, CommandTest, differing_box
from PIL import Image

BUILD = Path(PROGRAM).parent
DATA = (BUILD / "share/craterline").resolve()
MANUAL = (SOURCE / "docs/using/installing.md").read_text()

# What is mounted here only the script sees, and it is gone when the script ends, however it ends.
HIDE = """
for folder in "$@"; do mount -t tmpfs hidden "$folder"; done
"""
SHADOW_SYSTEM = """
mkdir changes && mount -t tmpfs changes changes
for folder in usr var etc; do
    mkdir changes/$folder changes/$folder.work
    mount -t overlay -o "lowerdir=/$folder,upperdir=changes/$folder,workdir=changes/$folder.work" shadow /$folder
done
"""


class InstallTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.sources = self.folder / "sources"
        self.sources.mkdir()
        # ccache then sees the relative paths that it saw in the build.
        self.environment = NO_DISPLAY | {"CCACHE_BASEDIR": str(self.folder), "CCACHE_NOHASHDIR": "1",
                                         "TMPDIR": str(self.folder), "PIP_NO_CACHE_DIR": "1"}
        for name in ("PYTHONPATH", "LD_LIBRARY_PATH", "GIT_DIR", "GIT_INDEX_FILE"):
            self.environment.pop(name, None)

    def call(self, *command, **variables):
        done = subprocess.run(list(map(str, command)), cwd=self.folder, env=self.environment | variables, text=True,
                              stdin=subprocess.DEVNULL, capture_output=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
        return done.stdout

    def out_of_reach(self, script, shadow_system=False):
        if os.geteuid() == 0:
            unshare = ["unshare"]
        else:
            unshare = ["sudo", "env", "-u", "TMPDIR", "unshare"] if shadow_system else ["unshare", "--map-root-user"]
        script = f"{SHADOW_SYSTEM if shadow_system else ''}{HIDE}test ! -e {shlex.quote(PROGRAM)}\n{script}"
        inner_first = sorted({SOURCE, BUILD, DATA, self.sources}, reverse=True)
        return self.call(*unshare, "--mount", "--propagation", "private", "bash", "-euxc", script, "-", *inner_first)

    def commit_sources(self):
        """A repository of the checkout as it stands, committed or not."""
        for name in self.call("git", "-C", SOURCE, "ls-files", "-z", "-co", "--exclude-standard").split("\0"):
            if (SOURCE / name).is_file():
                (self.sources / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(SOURCE / name, self.sources / name)
        for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "All"]):
            self.call("git", "-C", self.sources, "-c", "user.name=Test", "-c", "user.email=test@example.invalid",
                      *command, GIT_CONFIG_GLOBAL=os.devnull)

    def make_venv(self):
        self.call(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv")
        shutil.copy(SOURCE / "examples/observations.py", self.folder)

    def assert_drawn_by(self, example, *names):
        self.call(*{"command": [PROGRAM, "render", SKIRMISH, "-o"],
                    "c": [BUILD / "battle_to_png"],
                    "python": [sys.executable, "-B", SOURCE / "examples/observations.py"]}[example],
                  "expected.png", PYTHONPATH=str(BUILD / "python"))
        for name in names:
            with Image.open(self.folder / name) as drawn, Image.open(self.folder / "expected.png") as expected:
                self.assertEqual(drawn.size, expected.size, name)
                self.assertIsNone(differing_box(drawn, expected), name)


class Prefix(InstallTest):
    def test_a_moved_prefix_serves_the_command_cmake_pkg_config_and_python(self):
        self.call("cmake", "--install", BUILD, "--prefix", "first")
        prefix = (self.folder / "first").rename(self.folder / "moved here")
        self.assertEqual(sorted(str(path.relative_to(prefix)) for path in prefix.rglob("*.h*")
                                if path.suffix != ".html"),
                         [f"include/craterline/{name}" for name in (
                             "bwapi.hpp", "craterline.h", "craterline.hpp", "feed_starcraft.hpp", "feed_text.hpp",
                             "feed_writer.hpp", "openbw.hpp")])
        self.out_of_reach(f"""
            prefix="$PWD/moved here" examples="$PWD/moved here/share/doc/craterline/examples"
            "$prefix/bin/craterline" render "$examples/skirmish.jsonl" -o command.png

            cmake -S "$examples" -B examples -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
            cmake --build examples --target battle_to_png sdl_loop
            examples/battle_to_png cmake.png

            flags=$(PKG_CONFIG_PATH="$prefix/lib/pkgconfig" pkg-config --cflags --libs craterline)
            xargs cc "$examples/battle_to_png.c" -Wl,-rpath,"$prefix/lib" -o battle <<<"$flags"
            ./battle pkg-config.png

            PYTHONPATH="$prefix/lib/python3/dist-packages" {sys.executable} "$examples/observations.py" python.png

            rm -r "$prefix/share/craterline"
            ./battle no-art.png 2>no-art.txt || true""")
        self.assert_drawn_by("command", "command.png")
        self.assert_drawn_by("c", "cmake.png", "pkg-config.png")
        self.assert_drawn_by("python", "python.png")
        self.assertIn("share/craterline", (self.folder / "no-art.txt").read_text())
        self.assertFalse((self.folder / "no-art.png").exists())


class Fetched(InstallTest):
    def configure(self, build, *flags):
        self.commit_sources()
        self.call("cmake", "-S", SOURCE / "tests/packaging/parent", "-B", build, "-G", "Ninja",
                  "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_CXX_FLAGS=-march=native", *flags)
        commands = {Path(item["file"]).name: item["command"]
                    for item in json.loads((build / "compile_commands.json").read_text())}
        self.assertNotRegex(commands.pop("battle_to_png.c"), r" -(W|O|f|D|std)")
        for command in commands.values():
            self.assertEqual(re.findall(r" -(?:O|pedantic|march)\S*", command), [" -O2"], command)
        return commands

    def test_linking_the_library_bakes_its_art_and_needs_nothing_of_the_programs(self):
        build = self.folder / "build"
        commands = self.configure(build, f"-DREPOSITORY={self.sources.as_uri()}")
        self.assertNotIn("-Werror", " ".join(commands.values()))

        # Whatever is looked for leaves an entry in the cache.
        looked_for = " ".join(re.findall(r"^(\w+):", (build / "CMakeCache.txt").read_text(), re.MULTILINE))
        self.assertRegex(looked_for, "simdjson_DIR.*spng_FOUND")
        self.assertNotRegex(looked_for, r"(?i)\b(SDL2|wxWidgets|enet|CLI11|pixman|GTest|rapidcheck|OpenSSL|Vulkan)_")
        self.assertIn("\nCMAKE_BUILD_TYPE:STRING=\n", (build / "CMakeCache.txt").read_text())

        steps = self.call("ninja", "-C", build, "-t", "commands", "game")
        data = build / "_deps/craterline-build/share/craterline"
        for baker in ("effect", "ground", "gui", "scars"):
            self.assertRegex(steps, rf"/bake_{baker} .*{re.escape(str(data))}/")
        self.assertIn("-o _deps/craterline-build/libcraterline.so", steps)

    def test_a_debug_build_draws_in_place_and_when_installed(self):
        # One folder below the sources, as the build that ccache has seen is.
        build = self.sources / "build"
        self.configure(build, f"-DFETCHCONTENT_SOURCE_DIR_CRATERLINE={self.sources}", "-DREPOSITORY=unused",
                       f"-DCRATERLINE_BAKED_DATA={DATA}", "-DCMAKE_BUILD_TYPE=Debug",
                       "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache", "-DCMAKE_CXX_FLAGS_DEBUG=-O0",
                       "-DCMAKE_PROJECT_Craterline_INCLUDE="
                       + str(self.write("as_built.cmake", "set(CMAKE_COMPILE_WARNING_AS_ERROR ON)")))
        self.call("cmake", "--build", build)
        self.call(build / "game", "in-place.png")
        self.call("cmake", "--install", build, "--prefix", "prefix")
        self.out_of_reach("prefix/bin/game installed.png")
        self.assert_drawn_by("c", "in-place.png", "installed.png")
        self.assertFalse((self.folder / "prefix/include").exists())


class Packages(InstallTest):
    def test_the_deb_and_the_wheel(self):
        self.commit_sources()
        deb, wheel = self.call(self.sources / "packaging/make_packages.sh", BUILD, "packages").splitlines()
        self.assertEqual(len(list((self.folder / "packages").iterdir())), 2)
        with self.subTest(deb):
            self.try_deb(deb)
        with self.subTest(wheel):
            self.try_wheel(wheel)

    def try_deb(self, deb):
        printed = self.out_of_reach(f"""
            dpkg --force-unsafe-io --path-include='*' --install {deb}
            examples=/usr/share/doc/craterline/examples
            craterline render $examples/skirmish.jsonl -o command.png
            craterline render $examples/skirmish.jsonl -o command.html
            cc $examples/battle_to_png.c $(pkg-config --cflags --libs craterline) -o changes/battle
            changes/battle c.png
            /usr/bin/python3 $examples/observations.py python.png
            man craterline
            source /usr/share/bash-completion/completions/craterline && complete -p craterline
            dpkg --remove craterline
            test ! -e /usr/lib/python3/dist-packages/craterline -a ! -e /usr/share/craterline""", shadow_system=True)
        self.assertIn("--whole-map", printed)
        self.assert_drawn_by("command", "command.png")
        self.assert_drawn_by("c", "c.png")
        self.assert_drawn_by("python", "python.png")
        depends = self.call("dpkg-deb", "--field", deb, "Depends")
        self.assertIn("libsdl2", depends)

    def try_wheel(self, wheel):
        self.make_venv()
        self.out_of_reach(f"""
            venv/bin/python -m pip install --no-index {wheel}
            venv/bin/python observations.py wheel.png
            venv/bin/python -c 'import craterline; craterline.Game([["sand"]]).save_html("wheel.html")'""")
        self.assertIn('id="bundle"', (self.folder / "wheel.html").read_text())
        self.assert_drawn_by("python", "wheel.png")
        self.assertRegex(wheel, r"-py3-none-linux_\w+\.whl$")

        with zipfile.ZipFile(self.folder / wheel) as archive:
            library = archive.extract("craterline/libcraterline.so", self.folder)
        for name in re.findall(r"NEEDED +(\S+)", self.call("objdump", "-p", library)):
            package = self.call("dpkg-query", "--search", f"*/lib/*-linux-gnu/{name}").split(":")[0]
            if package not in ("libc6", "libgcc-s1", "libstdc++6"):
                self.assertIn(package, MANUAL.split(), "docs/using/installing.md must list what the wheel needs")


class GitUrl(InstallTest):
    def test_pip_builds_from_a_repository(self):
        self.commit_sources()
        self.make_venv()
        self.call("venv/bin/python", "-m", "pip", "install", "--no-index", "--no-build-isolation",
                  "git+" + self.sources.as_uri(), CRATERLINE_BAKED_DATA=str(DATA),
                  CMAKE_CXX_COMPILER_LAUNCHER="ccache", CMAKE_ARGS="-DCMAKE_COMPILE_WARNING_AS_ERROR=ON",
                  DIST_EXTRA_CONFIG=str(self.write("quick.cfg", "[bdist_wheel]\ncompression = stored\n")))
        self.out_of_reach("venv/bin/python observations.py git.png")
        self.assert_drawn_by("python", "git.png")
