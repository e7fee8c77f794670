#!/usr/bin/env python3
"""Turns a Brood War game, written out of OpenBW as CSV tables, into a feed on standard output.

    broodwar_trace.py FOLDER [UNITS_FILE] > game.jsonl

FOLDER holds scenario.chk, units.csv.xz, creep.csv.xz and deaths.csv.xz; unit-types.csv is there or one level up.
Where it also holds sprites.csv.xz and images.csv.xz, the frames that they cover are sent with their sprites.
"""
import collections
import csv
import itertools
import json
import lzma
import signal
import sys
from pathlib import Path
from typing import Iterator

Row = dict[str, str]
NEUTRAL = 11
SITE_SIGHT = 128  # of an unfinished building, unless it is morphing from a finished one
MORPHING = {"132", "133", "137", "144", "146"}
COLORS = ["#f03018", "#2868f0", "#f0d020", "#20b890", "#f08020", "#e8e8e8", "#f070c0", "#70d020"]


def table(path: Path) -> Iterator[Row]:
    with lzma.open(path, "rt", newline="") if path.suffix == ".xz" else path.open(newline="") as lines:
        yield from csv.DictReader(lines)


def due(events: collections.deque[Row], tick: int) -> Iterator[Row]:
    while events and int(events[0]["frame"]) <= tick:
        yield events.popleft()


def players_in(mask: str) -> list[int]:
    return [slot for slot in range(8) if int(mask) >> slot & 1]


def unit_from(row: Row, kind: Row) -> dict[str, object]:
    health = min(int(row["hp"]) / max(int(row["max_hp"]), 1), 1)
    unit: dict[str, object] = {
        "id": int(row["id"]), "type": f"starcraft:{row['type']}", "owner": int(row["owner"]),
        "x": int(row["x"]), "y": int(row["y"]), "heading": int(row["heading"]) * 360 / 256,
        "action": row["action"], "seen_by": players_in(row["visible_to"])}
    if row["completed"] == "0" and kind["building"] == "1":
        unit["progress"] = round(min(health, 0.99), 3)  # a building gains its hit points as it rises
        if row["type"] not in MORPHING:
            unit["sight"] = SITE_SIGHT
    elif health < 1:
        unit["health"] = round(health, 3)
    if kind["max_shields"] != "0" and row["completed"] == "1":
        unit["shields"] = round(min(int(row["shields"]) / int(kind["max_shields"]), 1), 3)
    if row["turret_heading"] != "-1":
        unit["turret_heading"] = int(row["turret_heading"]) * 360 / 256
    if row["detected_by"] != "255":
        unit["detected_by"] = players_in(row["detected_by"])
    unit.update({flag: True for flag in ("flying", "cloaked", "burrowed", "hallucination") if row[flag] == "1"})
    return unit


def image_from(row: Row) -> dict[str, object]:
    return {"id": int(row["image_type"]), "frame": int(row["image_frame"]), "flip": row["flipped"] == "1",
            "offset": [int(row["offset_x"]), int(row["offset_y"])], "mode": int(row["draw_mode"])}


def sprites_by_tick(folder: Path) -> dict[int, list[dict[str, object]]]:
    if not (folder / "sprites.csv.xz").exists():
        return {}
    images = collections.defaultdict(list)
    for row in sorted(table(folder / "images.csv.xz"), key=lambda row: int(row["list_index"])):
        if row["hidden"] == "0":
            images[row["frame"], row["sprite"]].append(image_from(row))

    sprites = collections.defaultdict(list)
    for row in table(folder / "sprites.csv.xz"):
        sprite: dict[str, object] = {key: int(row[key]) for key in ("owner", "x", "y", "elevation")}
        sprite.update(turret=row["turret"] == "1", seen_by=players_in(row["visible_to"]),
                      images=images[row["frame"], row["sprite"]])
        if row["unit_id"] != "0":
            sprite["unit"] = int(row["unit_id"])
        sprites[int(row["frame"])].append(sprite)
    return sprites


def main(folder: Path, units_file: str = "units.csv.xz") -> None:
    types_file = next(path for path in (folder / "unit-types.csv", folder.parent / "unit-types.csv") if path.exists())
    kinds = {row["id"]: row for row in table(types_file)}
    creep = collections.deque(table(folder / "creep.csv.xz"))
    deaths = collections.deque(table(folder / "deaths.csv.xz"))
    sprites = sprites_by_tick(folder)

    for index, (frame, group) in enumerate(itertools.groupby(table(folder / units_file), lambda row: row["frame"])):
        tick, rows = int(frame), list(group)
        if index == 0:
            owners = sorted({int(row["owner"]) for row in rows} - {NEUTRAL})
            print(json.dumps({"craterline": 1, "map": str(folder / "scenario.chk"), "tick_ms": 42,
                              "players": [{"id": owner, "color": color} for owner, color in zip(owners, COLORS)]}))
        print(json.dumps({
            "tick": tick,
            "units": [unit_from(row, kinds[row["type"]]) for row in rows],
            "deaths": [int(row["id"]) for row in due(deaths, tick) if row["destroyed"] == "1" and index > 0],
            "creep": [[int(row["tile_x"]), int(row["tile_y"]), int(row["creep"])] for row in due(creep, tick)],
            **({"sprites": sprites[tick]} if tick in sprites else {}),
        }, separators=(",", ":")))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end quietly when the window is closed
    main(Path(sys.argv[1]).resolve(), *sys.argv[2:])
