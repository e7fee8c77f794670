"""Has CMake add the library and the built-in art to the Python package. See docs/using/installing.md."""
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

SOURCE = Path(__file__).resolve().parent


def cmake(*arguments):
    if subprocess.run(["cmake", *arguments]).returncode != 0:
        sys.exit("CMake failed, as it says above. docs/using/installing.md lists the packages that the build needs.")


def add_web_engine():
    """Without its tools, the package has all but `show` and `save_html`."""
    tools, lacks_tools = SOURCE / "tools/web", 3
    built = subprocess.run([tools / "with_tools.sh", tools / "build.sh", Path(build, "share/craterline/web")])
    if built.returncode not in (0, lacks_tools):
        sys.exit("The web build failed, as it says above.")


class BuildWithLibrary(build_py):
    def run(self):
        if self.editable_mode:
            sys.exit("There is no editable install: use ./run build, and PYTHONPATH=build/python.")
        super().run()
        cmake("-S", SOURCE, "-B", build, "-G", "Ninja", "-DCRATERLINE_PROGRAMS=OFF", "-DCMAKE_BUILD_TYPE=Release",
              "-DCRATERLINE_BAKED_DATA=" + os.environ.get("CRATERLINE_BAKED_DATA", ""),
              *shlex.split(os.environ.get("CMAKE_ARGS", "")))
        cmake("--build", build)
        if not os.environ.get("CRATERLINE_BAKED_DATA"):
            add_web_engine()
        cmake("--install", build, "--component", "wheel", "--prefix", Path(self.build_lib, "craterline"))


# Beside build/, so that ccache sees the same relative paths in both.
with tempfile.TemporaryDirectory(prefix="build-wheel-", dir=SOURCE) as build:
    setup(version=re.search(r"project\(Craterline VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text())[1],
          cmdclass={"build_py": BuildWithLibrary},
          options={"build": {"build_base": os.path.join(build, "setuptools")},
                   "bdist_wheel": {"plat_name": sysconfig.get_platform()}})
