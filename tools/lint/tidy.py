"""Runs clang-tidy on the targets that hold the files named.

A target's sources are joined into one text, so that its headers are read once. They are not included, as the build's
units are, because some checks look only at the main file. This also finds private names that clash, however the build
happens to batch the files, and anything that is used without its header, which a precompiled one would hide.
"""
import bisect
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
TIDY = ["clang-tidy-19", "--load", str(BUILD / "own_code_only.so"), "--quiet", f"--config-file={ROOT}/.clang-tidy"]

# It makes clang-tidy forget which headers have been included, so that the next file may include them again.
BETWEEN_FILES = "#undef CRATERLINE_NEXT_FILE\n"


@dataclass
class Unit:
    name: str
    flags: list[str]
    sources: list[Path] = field(default_factory=list)


def flags_of(command: str) -> list[str]:
    """Without the files, the precompiled header, and what only g++ knows."""
    words = shlex.split(re.sub(r" -(include|o|c) \S+", "", command))[1:]
    return [word for word in words if word.startswith(("-D", "-I", "-isystem", "-std", "-W", "/"))]


def all_units() -> list[Unit]:
    units: dict[str, Unit] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        if path.parent.name == "Unity":
            name = path.parents[1].stem
            sources = [Path(found) for found in re.findall(r'#include "(.*)"', path.read_text())]
        else:
            name, sources = str(path), [path]
        if own := [source for source in sources if not source.is_relative_to(BUILD)]:
            units.setdefault(name, Unit(name, flags_of(entry["command"]))).sources += own
    return list(units.values())


def tidy(unit: Unit) -> bool:
    main, starts = unit.sources[0], [0]
    if len(unit.sources) > 1:
        main = BUILD / "tidy" / f"{unit.name}.cpp"
        texts = [source.read_text() + BETWEEN_FILES for source in unit.sources]
        for text in texts:
            starts.append(starts[-1] + text.count("\n"))
        main.parent.mkdir(exist_ok=True)
        main.write_text("".join(texts))

    def place_in_source(found: re.Match[str]) -> str:
        index = bisect.bisect_left(starts, int(found[1])) - 1
        return f"{unit.sources[index]}:{int(found[1]) - starts[index]}"

    beside = [f"-iquote{folder}" for folder in sorted({source.parent for source in unit.sources})]
    done = subprocess.run([*TIDY, str(main), "--", *unit.flags, *beside, "-Wno-unknown-warning-option"], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    said = re.sub(r"(?m)^.* generated\.\n", "", done.stdout)
    print(re.sub(re.escape(str(main)) + r":(\d+)", place_in_source, said), end="", flush=True)
    return done.returncode == 0


def main() -> int:
    named = {Path(argument).resolve() for argument in sys.argv[1:]}
    folders = {path.parent for path in named if path.suffix in (".h", ".hpp")}
    units = [unit for unit in all_units() if any(path in named or path.parent in folders for path in unit.sources)]

    # Those for aarch64 and the web are in no target of this build.
    tests = next(unit for unit in all_units() if unit.name == "test_support")
    built = {source for unit in units for source in unit.sources}
    flags = [*tests.flags, f"-I{ROOT}/apps/web", '-DCRATERLINE_VERSION=""']
    units += [Unit(path.stem, flags, [path]) for path in sorted(named - built) if path.suffix == ".cpp"]

    units.sort(key=lambda unit: -sum(source.stat().st_size for source in unit.sources))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(tidy, units))) else 1


if __name__ == "__main__":
    sys.exit(main())
