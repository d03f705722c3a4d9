"""Writes levels as the text of a C source and header."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from . import names, polygons
from .figures import Figure, Line, Marker, Round
from .level import Level, Shape
from .polygons import PIXEL, Box, Point
from .properties import Surface
from .report import Place, quoted
from .tilemaps import TileKind, Tilemap

SHARED_HEADER = Path(__file__).resolve().parent.parent / "clack_level.h"
UP = "CLACK_VEC_INIT(0, -1)"
INDEX_RUN = 4
SHORTEST_INDEXED_CHAIN = 9  # segments


def number(value: float) -> str:
    return f"{value + 0.0:.15g}"


def real(value: float) -> str:
    return f"CLACK_REAL({number(round(value, 9))})"


def vec(point: tuple[float, float], unit: float = PIXEL) -> str:
    return f"CLACK_VEC_INIT({number(round(point[0] / unit, 9))}, {number(round(point[1] / unit, 9))})"


def aabb(box: Box) -> str:
    return braces([vec(box[:2]), vec(box[2:])])


def braces(items: Iterable[str]) -> str:
    return "{" + ", ".join(items) + "}"


def struct(**fields: object) -> str:
    """Leaves out what C would make zero anyway."""
    return braces([f".{name} = {value}" for name, value in fields.items() if value] or ["0"])


def chain_index(line: Line) -> list[Box]:
    """What clack_chain_build_index would write."""
    segments = polygons.segments(line.points, line.loop)
    if len(segments) < SHORTEST_INDEXED_CHAIN:
        return []
    index: list[Box] = []
    boxes = [polygons.bounds(ends) for ends in segments]
    while len(boxes) > INDEX_RUN:
        runs = (boxes[i : i + INDEX_RUN] for i in range(0, len(boxes), INDEX_RUN))
        boxes = [polygons.bounds([corner for box in run for corner in (box[:2], box[2:])]) for run in runs]
        index += boxes
    return index


class Writer:
    def __init__(self, levels: list[Level], origin: Path, name: str, is_project: bool) -> None:
        self.levels, self.origin, self.is_project = levels, origin, is_project
        self.name, self.prefix = name, name.upper()
        self.definitions: dict[tuple[str, str], str] = {}  # (declarator, initialiser) to identifier
        self.taken = {f"{self.prefix}_{word}" for word in ("BODIES", "SHAPES", "LEVELS", "MAP_H")}
        self.tags = names.Constants(f"{self.prefix}_TAG", self.taken)
        self.tag_names: dict[int, tuple[str, str]] = {}

    def define(self, c_type: str, noun: str, initialiser: str, suffix: str = "") -> str:
        """Equal data is written once."""
        key = f"static const {c_type} {noun}_@{suffix}", initialiser
        return self.definitions.setdefault(key, f"{noun}_{len(self.definitions)}")

    def array(self, c_type: str, noun: str, items: Sequence[str], across: int = 1) -> str:
        if not items:
            return ""
        lines = ("    " + ", ".join(items[i : i + across]) + ",\n" for i in range(0, len(items), across))
        return self.define(c_type, noun, "{\n" + "".join(lines) + "}", "[]")

    def tag(self, tag: int | str) -> str:
        if isinstance(tag, int):
            return f"{tag}U" if tag else ""
        value = names.tag_number(tag)
        if value not in self.tag_names:
            self.tag_names[value] = tag, self.tags.add(tag, value)
        owner, identifier = self.tag_names[value]
        if owner != tag:
            raise Place(self.origin).error(
                f"the tags {quoted(owner)} and {quoted(tag)} have one number: rename one"
            )
        return identifier

    def surface(self, surface: Surface) -> dict[str, str]:
        material = struct(**{name: real(value) for name, value in surface.material})
        return {
            "material": "&" + self.define("clack_material", "material", material) if surface.material else "",
            "filter": struct(**dict(surface.filter)) if surface.filter else "",
            "flags": " | ".join(f"CLACK_SHAPE_{flag.upper()}" for flag in surface.flags),
            "tag": self.tag(surface.tag),
        }

    def geometry(self, figure: Figure) -> str:
        points = figure.points
        if isinstance(figure, Round) and points[0] == points[1]:
            return struct(type="CLACK_CIRCLE", center=vec(points[0]), radius=real(figure.radius / PIXEL))
        if isinstance(figure, Round):
            return struct(
                type="CLACK_CAPSULE", a=vec(points[0]), b=vec(points[1]), radius=real(figure.radius / PIXEL)
            )
        if isinstance(figure, Line):
            return struct(type="CLACK_SEGMENT", a=vec(points[0]), b=vec(points[1]))
        left, top, right, bottom = box = polygons.bounds(points)
        if points == polygons.box_ring(box) and min(right - left, bottom - top) >= 2 * polygons.THINNEST:
            center, half = vec((left + right, top + bottom), 2 * PIXEL), vec(
                (right - left, bottom - top), 2 * PIXEL
            )
            return struct(type="CLACK_BOX", center=center, half=half)
        normals = [vec((b[1] - a[1], a[0] - b[0]), math.dist(a, b)) for a, b in polygons.edges(points)]
        polygon = f"{{\n    {len(points)},\n    {braces(map(vec, points))},\n    {braces(normals)},\n}}"
        return struct(type="CLACK_POLYGON", polygon="&" + self.define("clack_polygon", "polygon", polygon))

    def points(self, points: Sequence[Point]) -> str:
        return self.array("clack_vec2", "points", [vec(point) for point in points], 3)

    def chain(self, line: Line) -> str:
        return struct(
            points=self.points(line.points),
            count=len(line.points),
            flags="CLACK_CHAIN_LOOP" if line.loop else "CLACK_CHAIN_TWO_SIDED",
            index=self.array("clack_aabb", "index", [aabb(box) for box in chain_index(line)]),
        )

    def tile(self, kind: TileKind) -> str:
        surface = self.surface(kind.surface)
        if kind.heights == (1, 1):
            return struct(type="CLACK_TILE_FULL", **surface)
        if kind.heights:
            return struct(
                type="CLACK_TILE_SLOPE", left=real(kind.heights[0]), right=real(kind.heights[1]), **surface
            )
        pieces = self.array("clack_geometry", "pieces", [self.geometry(piece) for piece in kind.pieces])
        return struct(type="CLACK_TILE_PIECES", piece_count=len(kind.pieces), pieces=pieces, **surface)

    def tilemap(self, tilemap: Tilemap) -> str:
        tiles = [struct(type="CLACK_TILE_EMPTY"), *map(self.tile, tilemap.kinds)]
        cells = list(map(str, tilemap.cells))
        return struct(
            cells=self.array(f"uint{8 * tilemap.cell_bytes}_t", "cells", cells, min(tilemap.columns, 256)),
            cell_bytes=tilemap.cell_bytes,
            columns=tilemap.columns,
            rows=tilemap.rows,
            **tilemap.flip_bits,
            tiles=self.array("clack_tile", "tiles", tiles),
            tile_count=len(tiles),
            origin=vec(tilemap.origin),
            tile_size=vec(tilemap.tile_size),
            up=UP,
        )

    def shape(self, shape: Shape) -> str:
        if isinstance(shape.form, Tilemap):
            kind, text = "tilemap", self.tilemap(shape.form)
        elif isinstance(shape.form, Line):
            kind, text = "chain", self.chain(shape.form)
        else:
            kind, text = "geometry", self.geometry(shape.form)
        fields = {
            kind: "&" + self.define(f"clack_{kind}", kind, text),
            "def": struct(**self.surface(shape.surface), up=UP),
        }
        return struct(origin=vec(shape.origin), **fields)

    def object(self, marker: Marker, shapes: range) -> str:
        return struct(
            name=names.string(marker.name),
            tag=self.tag(marker.tag),
            position=vec(marker.position),
            half=any(marker.half) and vec(marker.half),
            angle=marker.angle and real(marker.angle),
            points=self.points(marker.path),
            point_count=len(marker.path),
            first_shape=shapes and shapes.start,
            shape_count=len(shapes),
        )

    def banner(self) -> str:
        tool = "ldtk_to_c" if self.is_project else "tiled_to_c"
        return f"/* Converted from {names.string(self.origin.name)} by clack's {tool}. Edit the map, not this. */\n"

    def declarator(self) -> str:
        name = f"{self.name}_levels[{self.prefix}_LEVELS]" if self.is_project else f"{self.name}_map"
        return f"const clack_level {name}"

    def level(self, level: Level) -> str:
        return struct(
            bounds=aabb(level.bounds or (0, 0, 0, 0)),
            shapes=self.array("clack_level_shape", "shapes", [self.shape(shape) for shape in level.shapes]),
            objects=self.array(
                "clack_level_object", "objects", [self.object(*item) for item in level.objects]
            ),
            shape_count=len(level.shapes),
            object_count=len(level.objects),
            add_tilemap_=any(isinstance(shape.form, Tilemap) for shape in level.shapes)
            and "clack_add_tilemap",
            add_chain_=any(isinstance(shape.form, Line) for shape in level.shapes) and "clack_add_chain",
        )

    def source(self, header_name: str) -> str:
        levels = [self.level(level) for level in self.levels]
        whole = "{\n" + "".join(f"    {level},\n" for level in levels) + "}" if self.is_project else levels[0]
        data = "".join(
            f"{declarator.replace('@', str(i))} = {initialiser};\n\n"
            for i, (declarator, initialiser) in enumerate(self.definitions)
        )
        return f'{self.banner()}#include "{header_name}"\n\n{data}{self.declarator()} = {whole};\n'

    def contents(self, level: Level, prefix: str) -> str:
        layers, objects = (names.Constants(f"{prefix}_{word}", self.taken) for word in ("LAYER", "OBJECT"))
        for i, shape in enumerate(level.shapes):
            if shape.layer:
                layers.add(shape.layer, i)
        for i, (marker, _) in enumerate(level.objects):
            if marker.name:
                objects.add(marker.name, i)
        return layers.text("Tile layers, as indices of shapes.") + objects.text(
            "Named objects, as indices of objects."
        )

    def project_contents(self) -> str:
        indices = names.Constants(self.prefix, self.taken)
        prefixes = [indices.add(level.name, i) for i, level in enumerate(self.levels)]
        return (
            f"enum {{ {self.prefix}_LEVELS = {len(self.levels)} }};\n\n"
            + indices.text("The levels, as indices.")
            + "".join(map(self.contents, self.levels, prefixes))
        )

    def header(self) -> str:
        """Call it after `source`, which finds the tags."""
        prefix = self.prefix
        bodies = max(len({shape.origin for shape in level.shapes}) for level in self.levels)
        shapes = max(len(level.shapes) for level in self.levels)
        return (
            f"{self.banner()}#ifndef {prefix}_MAP_H\n#define {prefix}_MAP_H\n\n"
            f"{SHARED_HEADER.read_text(encoding='utf-8')}\n"
            "/* The most slots that a call of clack_level_create takes. */\n"
            f"enum {{ {prefix}_BODIES = {bodies}, {prefix}_SHAPES = {shapes} }};\n\n"
            + (self.project_contents() if self.is_project else self.contents(self.levels[0], prefix))
            + self.tags.text("Tags. A name has the same number in every level.")
            + f'#ifdef __cplusplus\nextern "C" {{\n#endif\nextern {self.declarator()};\n'
            "#ifdef __cplusplus\n}\n#endif\n\n#endif\n"
        )


def write_c(
    levels: list[Level], origin: Path, name: str, header_name: str, is_project: bool
) -> tuple[str, str]:
    writer = Writer(levels, origin, name, is_project)
    return writer.source(header_name), writer.header()
