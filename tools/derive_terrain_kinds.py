#!/usr/bin/env python3
"""Prints data/starcraft/terrain-kinds.txt, given the corpus's starcraft/terrain-kinds.json."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HEADER = """\
# What each tile id of StarCraft's tilesets is, so that a map can be drawn without the game's files.
# Derived by tools/derive_terrain_kinds.py from terrain-kinds.json, which takes its masks from Remastered's cv5 and vf4
# tables and its kinds from the terrain names in the Chkdraft editor. It holds no colour or pixel of the game's art.
#
# p WALK MIDDLE HIGH SIGHT RAMP  a pattern, numbered from 0: hex masks of a tile's cells, bit = 4 * row + column
# tileset NAME PLAIN LIQUID      starts a tileset: the ground under its creep, and what its shores lead into
# k FIRST LAST GROUND BLOCKED    the kinds of the walkable and the other cells of these groups; else void
# t FIRST LAST PATTERN...        the pattern of each variant of these groups; else 0"""

Tileset = dict[str, Any]


def kind_lines(tileset: Tileset) -> Iterator[str]:
    """Joins neighbouring ranges that differ only in columns that the table leaves out."""
    runs: list[tuple[int, int, str]] = []
    for first, last, _, ground, blocked, *_ in tileset["groups"]:
        kinds = f"{ground} {blocked}"
        if runs and runs[-1][1:] == (first - 1, kinds):
            first = runs.pop()[0]
        runs.append((first, last, kinds))
    return (f"k {first} {last} {kinds}" for first, last, kinds in runs if kinds != "void void")


def tileset_lines(tileset: Tileset) -> Iterator[str]:
    plains = [(ground, blocked) for _, _, role, ground, blocked, *_ in tileset["groups"] if role == "plain"]
    liquid = next((blocked for _, blocked in plains if blocked in ("water", "lava", "tar")), "void")
    yield f"tileset {tileset['name']} {plains[0][0]} {liquid}"
    yield from kind_lines(tileset)
    for first, last, patterns in tileset["tiles"]:
        yield " ".join(map(str, ["t", first, last, *patterns]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    source = json.loads(parser.parse_args().source.read_text(encoding="utf-8"))
    print(HEADER)
    for masks in source["patterns"]:
        print("p", *(f"{mask:x}" for mask in masks))
    for tileset in source["tilesets"]:
        print(*tileset_lines(tileset), sep="\n")


if __name__ == "__main__":
    main()
