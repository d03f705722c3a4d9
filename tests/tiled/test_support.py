"""Writes maps for the converter's tests, and reads back the collision that they give."""

import base64
import gzip
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path
from xml.sax.saxutils import quoteattr

HERE = Path(__file__).resolve().parent
CONVERTER = HERE.parent.parent / "ports" / "tiled"
sys.path.insert(0, str(CONVERTER))

from clack_levels import ldtk, tiled
from clack_levels.choices import Choice, Role
from clack_levels.figures import Convex, Line, Round
from clack_levels.level import convert
from clack_levels.report import MapError, Place, Report
from clack_levels.tilemaps import Tilemap
from clack_levels.writer import write_c

PIXEL = 256
X, Y, DIAGONAL = 0x80000000, 0x40000000, 0x20000000
ENCODINGS = ("elements", "csv", "base64", "zlib", "gzip", "zstd")


def element(tag, inner="", **attributes):
    text = "".join(f" {name}={quoteattr(str(value))}" for name, value in attributes.items())
    return f"<{tag}{text}>{inner}</{tag}>\n"


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    items = (
        element("property", name=name, type=types[type(v)], value=str(v).lower() if type(v) is bool else v)
        for name, v in values.items()
    )
    return element("properties", "".join(items))


def obj(inner="", **attributes):
    return element("object", inner, **attributes)


def rect(x, y, width, height, inner="", **attributes):
    return obj(inner, x=x, y=y, width=width, height=height, **attributes)


def outline(points, tag="polygon", inner="", **attributes):
    return obj(inner + element(tag, points=" ".join(f"{x},{y}" for x, y in points)), **attributes)


def objects(*items, **attributes):
    return element("objectgroup", "".join(items), **attributes)


def tile(number, *shapes, inner="", **attributes):
    return element("tile", inner + (objects(*shapes) if shapes else ""), id=number, **attributes)


def tileset(*tiles, **attributes):
    defaults = dict(firstgid=1, name="set", tilewidth=16, tileheight=16, tilecount=8)
    return element("tileset", "".join(tiles), **{k: v for k, v in {**defaults, **attributes}.items() if v})


def compress(data, encoding):
    if encoding == "zstd":
        return subprocess.run(["zstd", "-cq"], input=data, stdout=subprocess.PIPE, check=True).stdout
    return {"zlib": zlib.compress, "gzip": gzip.compress, "base64": bytes}[encoding](data)


def encode(gids, encoding):
    if encoding == "elements":
        return "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids)
    if encoding == "csv":
        return ",".join(map(str, gids))
    return base64.b64encode(compress(struct.pack(f"<{len(gids)}I", *gids), encoding)).decode()


def data(text, encoding):
    if encoding in ("zlib", "gzip", "zstd"):
        return element("data", text, encoding="base64", compression=encoding)
    return element("data", text, **({} if encoding == "elements" else {"encoding": encoding}))


def layer(rows, encoding="csv", inner="", **attributes):
    text = encode([gid for row in rows for gid in row], encoding)
    defaults = dict(name="tiles", width=len(rows[0]), height=len(rows))
    return element("layer", inner + data(text, encoding), **{**defaults, **attributes})


def chunk(x, y, gids, encoding="csv", side=16):
    return element(
        "chunk", encode(gids + [0] * (side * side - len(gids)), encoding), x=x, y=y, width=side, height=side
    )


def tmx(*parts, **attributes):
    defaults = dict(version="1.8", orientation="orthogonal", width=4, height=4, tilewidth=16, tileheight=16)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + element(
        "map", "".join(parts), **{**defaults, **attributes}
    )


def inside(ring, x, y):
    """By counting crossings, so for any outline."""
    sides = zip(ring, [*ring[1:], ring[0]])
    return (
        sum(
            (a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
            for a, b in sides
        )
        % 2
        == 1
    )


def area(ring):
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(ring, [*ring[1:], ring[0]])) / 2


def tile_rings(tilemap, value):
    """A cell's value as terrain.h defines it."""
    width, height = tilemap.tile_size
    number = value & ~sum(tilemap.flip_bits.values())
    if not number:
        return
    kind = tilemap.kinds[number - 1]
    rings = [p.outline if isinstance(p, Round) else p.points for p in kind.pieces]
    if kind.heights:
        left, right = (height * (1 - h) for h in kind.heights)
        rings = [[(0, left), (width, right), (width, height), (0, height)]]
    diagonal, flip_x, flip_y = (value & tilemap.flip_bits.get(f"flip_{f}", 0) for f in ("diagonal", "x", "y"))
    for ring in rings:
        ring = [(y, x) if diagonal else (x, y) for x, y in ring]
        yield [(width - x if flip_x else x, height - y if flip_y else y) for x, y in ring]


def rings(level):
    """Every piece of a level, in pixels. Lines count too, and curves as their outlines."""
    found = []
    for shape in level.shapes:
        form = shape.form
        if isinstance(form, Tilemap):
            for at, value in enumerate(form.cells):
                row, column = divmod(at, form.columns)
                corner = form.origin[0] + column * form.tile_size[0], form.origin[1] + row * form.tile_size[1]
                found += [(corner, ring) for ring in tile_rings(form, value)]
        else:
            found.append((shape.origin, form.outline if isinstance(form, Round) else form.points))
    return [[((x + dx) / PIXEL, (y + dy) / PIXEL) for x, y in ring] for (dx, dy), ring in found]


def span(level):
    xs, ys = zip(*(point for ring in rings(level) for point in ring))
    return min(xs), min(ys), max(xs), max(ys)


def covered(level):
    return sum(abs(area(ring)) for ring in rings(level))


def solid(level, x, y):
    return any(inside(ring, x, y) for ring in rings(level))


class MapTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read_all(self, path, *options, **selection):
        """An option is such as "solid layer:rocks". A path that ends in .ldtk is a project."""
        report = Report()
        choices = [
            Choice.parse(Role(role), selector) for role, selector in (o.split(" ", 1) for o in options)
        ]
        if path.suffix == ".ldtk":
            maps = ldtk.Reader(path, report).read_maps(ldtk.Selection(**selection))
        else:
            maps = [tiled.Reader(report).read_map(path)]
        levels = convert(maps, Place(path), choices, report)
        self.warnings, self.summary = list(report.warnings), report.summary
        return levels

    def read(self, path, *options):
        return self.read_all(path, *options)[0]

    def level(self, *parts, options=(), **attributes):
        return self.read(self.write("map.tmx", tmx(*parts, **attributes)), *options)

    def c_text(self, path):
        """Less the first lines, which name the map's file."""
        texts = write_c(self.read_all(path), path, "level", "level.h", path.suffix == ".ldtk")
        return [text.split("\n", 1)[1] for text in texts]

    def refused(self, content, *expected, name="map.tmx"):
        with self.assertRaises(MapError) as caught:
            self.c_text(self.write(name, content))
        for words in expected:
            self.assertIn(words, str(caught.exception))
        self.assertIn(str(self.folder), str(caught.exception))

    def command(self, *arguments, tool="tiled", **options):
        line = [sys.executable, "-B", CONVERTER / f"{tool}_to_c.py", *arguments]
        return subprocess.run(line, cwd=self.folder, capture_output=True, text=True, timeout=60, **options)
