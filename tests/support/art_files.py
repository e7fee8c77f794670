"""Art files laid out from the formats' descriptions, and readers of them that share nothing with the product."""
import io
import struct

from PIL import Image

BLOCK_BYTES = {"DXT1": 8, "DXT3": 16, "DXT5": 16}
# Index 200 has the colour of index 100, as the game's palettes have some colours twice.
COLORS = [(i, 255 - i, i * 7 % 256) for i in [*range(200), 100, *range(201, 256)]]
WPE = b"".join(bytes([*color, 0]) for color in COLORS)


def dds(random, width, height, coding, levels=0):
    """Any bytes are valid blocks."""
    size = (width + 3) // 4 * ((height + 3) // 4) * BLOCK_BYTES[coding]
    header = struct.pack("<4s7I44xII4s20xI16x", b"DDS ", 124, 0x81007, height, width, size, 0, levels,
                         32, 4, coding.encode(), 0x1000)
    return header + random.randbytes(size)


def decode(texture):
    with Image.open(io.BytesIO(texture)) as picture:
        return Image.frombytes("RGBA", picture.size, picture.convert("RGBA").tobytes())  # without its metadata


def anim(scale, names, images):
    """An image is another's number, or (box, frames, {name: (texture, size)})."""
    data = struct.pack("<4sBBHHH", b"ANIM", scale, 1 if scale == 1 else 2, 0, len(names), len(images))
    data += b"".join(name.encode().ljust(32, b"\0") for name in names).ljust(320, b"\0")
    start = len(data) + (4 * len(images) if scale == 1 else 0)
    body = b""
    for image in images:
        data += struct.pack("<I", start + len(body)) if scale == 1 else b""
        if isinstance(image, int):
            body += struct.pack("<HH8x", 0, image)
            continue
        box, frames, layers = image
        frames_at = start + len(body) + 12 + 12 * len(names)
        body += struct.pack("<4HI", len(frames), 0xFFFF, *box, frames_at)
        rest = b"".join(struct.pack("<HHhhHHI", *frame, 1) for frame in frames)
        for name in names:
            texture, size = layers.get(name, (b"", (0, 0)))
            body += struct.pack("<IIHH", frames_at + len(rest) if texture else 0, len(texture), *size)
            rest += texture
        body += rest
    return data + body


def read_anim(data):
    """(scale, images); an image is another's number, or (box, [(offset and size, {layer: picture})])."""
    scale, form, _, layer_count, count = struct.unpack_from("<BBHHH", data, 4)
    shrink = 2 if scale == 2 else 1
    images = []
    for at in struct.unpack_from(f"<{count}I", data, 332) if form == 1 else [332]:
        frame_count, other, *box, frames_at = struct.unpack_from("<4HI", data, at)
        if other != 0xFFFF:
            images.append(other)
            continue
        layers = {}
        for slot in range(layer_count):
            offset, length, *size = struct.unpack_from("<IIHH", data, at + 12 + 12 * slot)
            name, texture = data[12 + 32 * slot:][:32].split(b"\0")[0].decode(), data[offset:offset + length]
            if offset:
                is_mask = texture.startswith(b"BMP ")
                layers[name] = Image.frombytes("L", size, texture[4:]).convert("RGBA") if is_mask else decode(texture)
        frames = []
        for x, y, left, top, width, height in struct.iter_unpack("<HHhhHH4x", data[frames_at:][:16 * frame_count]):
            x, y = x // shrink, y // shrink
            part = (x, y, x - -width // shrink, y - -height // shrink)
            frames.append(((left, top, width, height), {name: atlas.crop(part) for name, atlas in layers.items()}))
        images.append((box, frames))
    return scale, images


def dds_grp(scale, frames):
    body = b"".join(struct.pack("<IHHI", 0, *size, len(texture)) + texture for size, texture in frames)
    return struct.pack("<IHBB", 8 + len(body), len(frames), scale, 0x10) + body


def read_dds_grp(data):
    length, count, scale = struct.unpack_from("<IHB", data)
    at, frames = 8, []
    for _ in range(count):
        width, height, size = struct.unpack_from("<4xHHI", data, at)
        frames.append(decode(data[at + 12:][:size]).crop((0, 0, width, height)) if size else None)
        at += 12 + size
    assert at == length == len(data)
    return scale, frames


def paletted_vr4(frames):
    body = struct.pack("<HBBHH", len(frames), 0x11, 0x10, 32, 32) + WPE + b"".join(frames)
    return struct.pack("<I", 4 + len(body)) + body


def grp(box, frames):
    """A frame is (x, y, rows of indices), stored as runs of one."""
    table, body = b"", b""
    for x, y, rows in frames:
        width = len(rows[0])
        table += struct.pack("<4BI", x, y, width % 256, len(rows), 6 + 8 * len(frames) + len(body) | width // 256 << 31)
        coded = [b"".join(bytes([1, index] if index else [0x81]) for index in row) for row in rows]
        body += b"".join(struct.pack("<H", 2 * len(rows) + sum(map(len, coded[:i]))) for i in range(len(rows)))
        body += b"".join(coded)
    return struct.pack("<3H", len(frames), *box) + table + body


def read_grp(data):
    count, *box = struct.unpack_from("<3H", data)
    frames = []
    for x, y, width, height, word in struct.iter_unpack("<4BI", data[6:6 + 8 * count]):
        start, rows = word % 2 ** 31, []
        for offset in struct.unpack_from(f"<{height}H", data, start):
            stream, row = io.BytesIO(data[start + offset:]), b""
            while len(row) < width + 256 * (word >> 31):
                code = stream.read(1)[0]
                row += bytes(code - 128) if code >= 128 else stream.read(1) * (code - 64) if code >= 64 \
                    else stream.read(code)
            rows.append(row)
        frames.append((x, y, rows))
    return tuple(box), frames


def read_megatiles(table, entry, cells):
    """The 16 cells of each in turn, as rows of indices; `entry` is H or I."""
    return [[cells[value // 2 * 64 + 8 * y:][:8][::-1 if value % 2 else 1] for y in range(8)]
            for value, in struct.iter_unpack("<" + entry, table)]


def mpq(members):
    """Members are stored as they are, and only the two tables are encrypted."""
    seeds = [0x100001]
    for _ in range(2560):
        seeds.append((seeds[-1] * 125 + 3) % 0x2AAAAB)
    cipher = [seeds[10 * byte + 2 * use + 1] % 65536 << 16 | seeds[10 * byte + 2 * use + 2] % 65536
              for use in range(5) for byte in range(256)]

    def hashed(name, use):
        first, second = 0x7FED7FED, 0xEEEEEEEE
        for byte in name.upper().encode():
            first = (cipher[256 * use + byte] ^ first + second) % 2 ** 32
            second = (byte + first + 33 * second + 3) % 2 ** 32
        return first

    def encrypted(rows, name):
        key, seed, data = hashed(name, 3), 0xEEEEEEEE, b""
        for word in (word for row in rows for word in row):
            seed += cipher[1024 + key % 256]
            data += struct.pack("<I", (word ^ key + seed) % 2 ** 32)
            key, seed = ((~key << 21) + 0x11111111) % 2 ** 32 | key >> 11, (word + 33 * seed + 3) % 2 ** 32
        return data

    body, blocks = b"", []
    for data in members.values():
        blocks.append((32 + len(body), len(data), len(data), 2 ** 31))
        body += data
    # The table is full, so a search finds each name wherever it starts.
    hashes = [(hashed(name, 1), hashed(name, 2), 0, number) for number, name in enumerate(members)]
    tables_at = 32 + len(body)
    return (struct.pack("<4sIIHH4I", b"MPQ\x1a", 32, 0, 0, 3, tables_at, tables_at + 16 * len(hashes), len(hashes),
                        len(blocks)) + body + encrypted(hashes, "(hash table)") + encrypted(blocks, "(block table)"))
