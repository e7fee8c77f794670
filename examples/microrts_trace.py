#!/usr/bin/env python3
"""Turns a MicroRTS trace (its own .zip, or the XML, plain or .xz) into a feed on standard output.

    microrts_trace.py TRACE > game.jsonl
"""
import io
import json
import lzma
import math
import signal
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

CELL = 64  # map pixels, or two tiles: room for a building
TYPES = {"Resource": "crystals", "Base": "bunker", "Barracks": "bladder", "Worker": "rigger",
         "Light": "skitter", "Heavy": "tank", "Ranged": "trooper"}  # none is larger than a cell
ONLOOKER = 31  # no player has this id, so its shapes show only in the view of everything
ACTIONS = {"0": "idle", "1": "move", "2": "gather", "3": "gather", "4": "build", "5": "attack"}
DURATIONS = {"1": "moveTime", "2": "harvestTime", "3": "moveTime", "4": "produceTime", "5": "attackTime"}
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]

Attributes = dict[str, str]


def unit_from(unit: Attributes, kinds: dict[str, Attributes], order: Attributes, age: int) -> dict[str, object]:
    kind, x, y = kinds[unit["type"]], float(unit["x"]), float(unit["y"])
    seen: dict[str, object] = {
        "id": int(unit["ID"]), "type": TYPES.get(unit["type"], unit["type"]), "owner": int(unit["player"]),
        "health": int(unit["hitpoints"]) / int(kind["hp"]), "sight": int(kind["sightRadius"]) * CELL, "action": "idle"}
    duration = DURATIONS.get(order.get("type", "0"))
    if duration and age < (ticks := int(kinds[order.get("unitType", unit["type"])][duration])):
        dx, dy = (int(order["x"]) - x, int(order["y"]) - y) if "x" in order else STEPS[int(order["parameter"])]
        seen.update(action=ACTIONS[order["type"]], heading=math.degrees(math.atan2(dx, -dy)))
        if order["type"] == "1":  # the trace keeps a unit in its cell until the move ends
            x, y = x + dx * age / ticks, y + dy * age / ticks
    return seen | {"x": (x + 0.5) * CELL, "y": (y + 0.5) * CELL}


def header_from(state: ElementTree.Element) -> dict[str, object]:
    width, cells = int(state.attrib["width"]), state.findtext("terrain", "")
    rows = ["".join(2 * cell for cell in cells[at:at + width]) for at in range(0, len(cells), width) for _ in range(2)]
    return {"craterline": 1, "map": {"legend": {"0": "dirt", "1": "cliff"}, "rows": rows}, "tick_ms": 60,
            "players": [{"id": int(player.attrib["ID"])} for player in state.iter("rts.Player")]}


def amount_on(unit: Attributes, seen: dict[str, object], stocks: dict[str, str]) -> list[dict[str, object]]:
    """What a field has left, a worker carries or a base's player has. Shapes are drawn over the fog, so each is for
    one player."""
    amount = stocks[unit["player"]] if unit["type"] == "Base" else unit["resources"]
    if amount == "0" and unit["type"] != "Base":
        return []
    player = ONLOOKER if unit["player"] == "-1" else int(unit["player"])
    return [{"text": amount, "at": [seen["x"], seen["y"]], "player": player}]


def xml_in(content: bytes) -> bytes:
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist()
                       if not member.is_dir() and not member.filename.startswith("__MACOSX/")]
            if len(members) != 1:
                raise ValueError(f"a trace's .zip has one member, and this has {len(members)}")
            return archive.read(members[0])
    return lzma.decompress(content) if content.startswith(b"\xfd7zXZ") else content


def main(path: str) -> None:
    try:
        trace = ElementTree.fromstring(xml_in(Path(path).read_bytes()))
    except (OSError, ValueError, lzma.LZMAError, zipfile.BadZipFile, ElementTree.ParseError) as fault:
        sys.exit(f"{path}: {fault}")
    if trace.find(".//rts.PhysicalGameState") is None:
        sys.exit(f"{path}: not a MicroRTS trace")
    kinds = {kind.attrib["name"]: kind.attrib for kind in trace.iter("rts.units.UnitType")}
    print(json.dumps(header_from(next(trace.iter("rts.PhysicalGameState")))))

    orders: dict[str, tuple[Attributes, int]] = {}
    alive: set[int] = set()
    fullest = max((int(unit.attrib["resources"]) for unit in trace.iter("rts.units.Unit")), default=0) or 1
    for entry in trace.iter("rts.TraceEntry"):
        tick = int(entry.attrib["time"])
        orders.update({action.attrib["unitID"]: (action[0].attrib, tick) for action in entry.iter("action")})
        stocks = {player.attrib["ID"]: player.attrib["resources"] for player in entry.iter("rts.Player")}
        units, shapes = {}, []
        for unit in entry.iter("rts.units.Unit"):
            order, since = orders.get(unit.attrib["ID"], ({}, tick))
            seen = units[int(unit.attrib["ID"])] = unit_from(unit.attrib, kinds, order, tick - since)
            if kinds[unit.attrib["type"]]["isResource"] == "true":
                seen["health"] = int(unit.attrib["resources"]) / fullest
            shapes += amount_on(unit.attrib, seen, stocks)
        print(json.dumps({"tick": tick, "units": list(units.values()), "deaths": sorted(alive - set(units)),
                          "shapes": shapes}))
        alive = set(units)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end quietly when the window is closed
    main(sys.argv[1])
