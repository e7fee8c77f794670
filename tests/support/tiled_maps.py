"""Writes Tiled maps, and draws them with Tiled's own programs."""
import os
import random
import subprocess

from PIL import Image, ImageChops

from harness import CommandTest

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def noise(size, seed=0, alphas=(255,)):
    chance = random.Random(seed)
    picture = Image.new("RGBA", size)
    picture.putdata([(*chance.randbytes(3), chance.choice(alphas)) for _ in range(size[0] * size[1])])
    return picture


def attributes(**named):
    return "".join(f' {name}="{value}"' for name, value in named.items())


def properties(**named):
    return "<properties>" + "".join(f'<property name="{n}" value="{v}"/>' for n, v in named.items()) + "</properties>"


def tileset(image="tiles.png", side=16, inside="", **more):
    start = attributes(**{"firstgid": 1, "name": "set", "tilewidth": side, "tileheight": side, **more})
    return f'<tileset{start}>\n<image source="{image}"/>{inside}</tileset>\n'


def layer(size, gids, inside="", **more):
    rows = [",".join(map(str, gids[at:at + size[0]])) for at in range(0, len(gids), size[0])]
    return raw_layer(size, '<data encoding="csv">\n' + ",\n".join(rows) + "\n</data>" + inside, **more)


def raw_layer(size, data, **more):
    return f'<layer{attributes(name="Ground", width=size[0], height=size[1], **more)}>{data}</layer>\n'


def tmx(size, *parts, side=(16, 16), **more):
    start = attributes(**{"version": "1.8", "orientation": "orthogonal", "width": size[0], "height": size[1],
                          "tilewidth": side[0], "tileheight": side[1], **more})
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map{start}>\n{"".join(parts)}</map>\n'


def differences(a, b):
    """How many pixels differ by each amount, in the channel where they differ most."""
    red, green, blue = ImageChops.difference(a, b).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()


class TiledTest(CommandTest):
    def save(self, name, picture):
        picture.save(self.write(name, b""))
        return picture

    def whole(self, source, *flags, zoom=1):
        return self.render(source, "--whole-map", "--zoom", zoom, *flags)

    def run_tiled(self, *command):
        own = {name: str(self.folder) for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")}
        subprocess.run(command, cwd=self.folder, env={**os.environ, **own, "QT_QPA_PLATFORM": "offscreen"},
                       check=True, capture_output=True, timeout=120)

    def against_tiled(self, source, background="black", rasterized=None):
        self.run_tiled("tmxrasterizer", "--no-smoothing", rasterized or source, "theirs.png")
        with Image.open(self.folder / "theirs.png") as drawn:
            theirs = Image.alpha_composite(Image.new("RGBA", drawn.size, background), drawn.convert("RGBA"))
        return differences(self.whole(source).crop((0, 0, *theirs.size)), theirs.convert("RGB"))
