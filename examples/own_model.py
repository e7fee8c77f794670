#!/usr/bin/env python3
"""Writes a six-legged gun carrier as FOLDER/models/beetle.glb, and prints a feed in which two of them meet.

    own_model.py FOLDER [--still] > beetles.jsonl

With --still the model has no clips. It needs nothing but Python.
"""
import itertools
import json
import math
import struct
import sys
from pathlib import Path
from typing import Any, Sequence

Vector = Sequence[float]


class Glb:
    """As much of glTF as boxes on moving nodes need. Lengths are metres, +Y is up and +Z the front."""

    def __init__(self) -> None:
        self.data = b""
        self.root: dict[str, Any] = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{}]}

    def add(self, kind: str, **fields: Any) -> int:
        self.root.setdefault(kind, []).append(fields)
        return len(self.root[kind]) - 1

    def view(self, data: bytes) -> int:
        number = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=len(data))
        self.data += data + bytes(-len(data) % 4)
        return number

    def numbers(self, rows: Sequence[Vector]) -> int:
        view = self.view(b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows))
        return self.add("accessors", bufferView=view, componentType=5126, count=len(rows),
                        type={1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(rows[0])],
                        min=list(map(min, zip(*rows))), max=list(map(max, zip(*rows))))

    def material(self, name: str, color: Vector, metal: float = 0, **more: Any) -> int:
        return self.add("materials", name=name, **more, pbrMetallicRoughness={
            "baseColorFactor": [*color, 1], "metallicFactor": metal, "roughnessFactor": 0.5})

    def node(self, parent: int, **fields: Any) -> int:
        number = self.add("nodes", **fields)
        self.root["nodes"][parent].setdefault("children", []).append(number)
        return number

    def box(self, parent: int, at: Vector, size: Vector, material: int, taper: float = 1) -> int:
        corners = [(x * size[0] * (taper if y > 0 else 1), y * size[1], z * size[2] * (taper if y > 0 else 1))
                   for x, y, z in itertools.product((-0.5, 0.5), repeat=3)]
        sides = (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)
        points = self.numbers([corners[side[i]] for side in sides for i in (0, 1, 2, 0, 2, 3)])
        mesh = self.add("meshes", primitives=[{"attributes": {"POSITION": points}, "material": material}])
        return self.node(parent, translation=at, mesh=mesh)

    def clip(self, name: str, seconds: float, tracks: Sequence[tuple[int, str, Sequence[Vector]]]) -> None:
        """A track is a node, what moves, and evenly spaced keys."""
        self.add("animations", name=name,
                 channels=[{"sampler": i, "target": {"node": node, "path": path}}
                           for i, (node, path, _) in enumerate(tracks)],
                 samplers=[{"input": self.numbers([[seconds * i / (len(keys) - 1)] for i in range(len(keys))]),
                            "output": self.numbers(keys)} for _, _, keys in tracks])

    def to_bytes(self) -> bytes:
        text = json.dumps(self.root | {"buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN")
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.data)) + chunks + self.data


def yaw(degrees: float) -> Vector:
    return 0, math.sin(math.radians(degrees) / 2), 0, math.cos(math.radians(degrees) / 2)


def beetle(is_still: bool) -> Glb:
    model = Glb()
    team = model.material("team", (0.6, 0.6, 0.6))  # this name takes the player's colour
    steel = model.material("steel", (0.16, 0.17, 0.2), metal=0.6)
    ivory = model.material("ivory", (0.7, 0.66, 0.55))
    lamp = model.material("lamp", (1, 0.5, 0.1), emissiveFactor=(1, 0.45, 0.05))

    model.box(0, (0, 0.6, 0), (1.1, 0.3, 1.7), steel)
    model.box(0, (0, 0.9, -0.1), (1.3, 0.3, 1.7), team, taper=0.75)
    model.box(0, (0, 0.72, 0.98), (0.7, 0.3, 0.4), ivory, taper=0.7)
    for x in (-0.2, 0.2):
        model.box(0, (x, 0.72, 1.18), (0.16, 0.14, 0.1), lamp)
    legs = []
    for z, side in itertools.product((-0.65, 0, 0.65), (-1, 1)):
        leg = model.node(0, translation=(0.5 * side, 0.6, z))
        model.box(leg, (0.3 * side, 0.05, 0), (0.7, 0.14, 0.16), ivory)
        model.box(leg, (0.65 * side, -0.22, 0), (0.12, 0.76, 0.12), steel, taper=1.8)
        legs.append((leg, 1 if z == 0 else -1))  # so that three feet are always down
    turret = model.node(0, name="turret", translation=(0, 1.2, -0.1))  # the engine aims a node of this name
    model.box(turret, (0, 0, 0), (0.66, 0.3, 0.76), ivory, taper=0.7)
    barrel = model.box(turret, (0, 0.02, 0.8), (0.14, 0.14, 1), steel)

    if not is_still:
        model.clip("move", 0.6, [(leg, "rotation", [yaw(22 * lead * way) for way in (1, -1, 1)]) for leg, lead in legs])
        model.clip("attack", 0.5, [(barrel, "translation", [(0, 0.02, z) for z in (0.45, 0.65, 0.8, 0.8)])])
        model.clip("hop", 0.5, [(0, "translation", [(0, y, 0) for y in (0, 0.5, 0.7, 0.5, 0)])])
    return model


def print_feed(is_still: bool) -> None:
    print(json.dumps({"craterline": 1, "map": {"legend": {".": "sand"}, "rows": ["." * 20] * 12},
                      "players": [{"name": "Red"}, {"name": "Blue"}]}))
    for tick in range(1 if is_still else 170):
        walked = 1.5 * min(tick, 80)
        action = "move" if tick < 80 else "attack" if tick < 130 else "hop"
        units = [{"id": 1, "type": "beetle", "owner": 0, "x": 140 + walked, "y": 210, "action": action},
                 {"id": 2, "type": "beetle", "owner": 1, "x": 500 - walked, "y": 170, "action": action, "scale": 1.25}]
        aim = math.degrees(math.atan2(360 - 2 * walked, 40))
        units = [unit | {"turret_heading": aim + 180 * side} for side, unit in enumerate(units)]
        print(json.dumps({"tick": tick, "units": units[:1] if tick > 130 else units,
                          "deaths": [2] if tick == 130 else []}))


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-") or sys.argv[2:] not in ([], ["--still"]):
        sys.exit(__doc__)
    path = Path(sys.argv[1], "models/beetle.glb")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(beetle("--still" in sys.argv).to_bytes())
    print_feed("--still" in sys.argv)
