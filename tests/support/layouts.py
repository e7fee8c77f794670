"""Writes the files of C&C Generals: layouts, string tables and archives."""
import struct

WHITE_TEXT = "TEXTCOLOR = " + ", ".join(["C: 255 255 255 255, B: 0 0 0 255"] * 3) + ";"


def draw_data(image="NoImage", color="0 0 200 255"):
    return "ENABLEDDRAWDATA = " + ",\n".join([f"IMAGE: {image}, COLOR: {color}, BORDERCOLOR: {color}"] * 9) + ";"


def window(kind, name, box, *fields, children=""):
    return "\n".join(["WINDOW", f"  WINDOWTYPE = {kind};",
                      "  SCREENRECT = UPPERLEFT: {} {}, BOTTOMRIGHT: {} {}, CREATIONRESOLUTION: 800 600;".format(*box),
                      f'  NAME = "T.wnd:{name}";', "  STATUS = ENABLED;", *("  " + field for field in fields),
                      *(["  CHILD", children, "  ENDALLCHILDREN"] if children else []), "END\n"])


def layout(*windows):
    return "FILE_VERSION = 2;\nSTARTLAYOUTBLOCK\nENDLAYOUTBLOCK\n" + "".join(windows)


def archive(members):
    table, content = b"", b""
    start = 16 + sum(9 + len(name.encode()) for name in members)
    for name, data in members.items():
        table += struct.pack(">II", start + len(content), len(data)) + name.encode() + b"\0"
        content += data.encode() if isinstance(data, str) else data
    return b"BIGF" + struct.pack("<I", start + len(content)) + struct.pack(">II", len(members), start) + table + content


def string_table(texts):
    body = b"".join(b" LBL" + struct.pack("<II", 1, len(name)) + name.encode() + b" RTS" + struct.pack("<I", len(text))
                    + bytes(255 - byte for byte in text.encode("utf-16-le")) for name, text in texts.items())
    return b" FSC" + struct.pack("<5I", 3, len(texts), len(texts), 0, 0) + body


BUTTON = window("PUSHBUTTON", "Go", (100, 100, 180, 130), 'FONT = NAME: "Arial", SIZE: 15, BOLD: 0;',
                'TEXT = "GUI:Go";', WHITE_TEXT, draw_data())
