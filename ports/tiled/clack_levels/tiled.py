"""Reads a Tiled map, and the tilesets and templates that it names, into the model."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from . import cells, limits
from .document import LINE, Fields, Node, load_tiled
from .model import (
    ID_MASK,
    CellCount,
    Layer,
    Map,
    MapObject,
    ObjectLayer,
    Tile,
    TileLayer,
    Tileset,
    TileUse,
    Vector,
)
from .properties import Properties, read_name, read_properties, read_with_class
from .report import Place, Report, quoted
from .vocabulary import Meaning, first_meaning, words_of

Tilesets = dict[int, Tileset]  # by first id

SHAPES = ("polygon", "polyline", "ellipse", "capsule", "point", "text")
ANCHORS = {
    "unspecified": (0.0, 1.0),
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}


def vector(node: Node, x: str, y: str, default: float | None = 0) -> Vector:
    return node.number(x, default), node.number(y, default)


def choice(node: Node, key: str, *choices: str) -> str:
    """The first choice is the default."""
    value = node.text(key, choices[0])
    if value not in choices:
        raise node.wrong(key, "one of " + ", ".join(choices))
    return value


def shape_of(node: Node) -> str | None:
    for shape in SHAPES:
        if node.fields.get(shape) not in (None, False):
            return shape
    return None


def find_tile(gid: int, tilesets: Tilesets, place: Place) -> TileUse:
    number = gid & ID_MASK
    first = max((first for first in tilesets if first <= number), default=0)
    if first:
        tileset, local = tilesets[first], number - first
        if local in tileset.tiles or (local < tileset.count and min(tileset.plain.size) >= 1):
            return TileUse(tileset, tileset.tiles.get(local, tileset.plain), gid & ~ID_MASK, local)
    raise place.error(f"tile {number} is in none of the tilesets")


def with_tile_list(tileset: Node) -> Node:
    """Before Tiled 1.2, JSON kept tiles by id, and their properties apart."""
    if not tileset.has("tileproperties") and not isinstance(tileset.fields.get("tiles"), dict):
        return tileset
    tiles, properties = tileset.child("tiles"), tileset.child("tileproperties")
    merged: list[Fields] = [
        {**tiles.child(number).fields, "id": number, "properties": properties.child(number).fields}
        for number in {**tiles.fields, **properties.fields}
    ]
    return Node({**tileset.fields, "tiles": merged}, tileset.place)


def spare_backdrops(layers: list[Layer]) -> None:
    """Seen from above, "ground" fills the map and is walked on, and another layer has the walls."""
    full = [layer for layer in layers if isinstance(layer, TileLayer) and all(layer.gids)]
    rest = (layer for layer in layers if not any(layer is other for other in full))
    if any(first_meaning(layer.names) is Meaning.SOLID for layer in rest):
        for layer in full:
            if "ground" in words_of(layer.name):
                layer.telling_names = ("",)


class Reader:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.files: dict[tuple[Path, str], Node] = {}
        self.tileset_files: dict[Path, Tileset] = {}
        self.tilesets: Tilesets = {}
        self.tile_size = (0, 0)
        self.cells = CellCount()

    def named_file(self, node: Node, key: str, kind: str) -> Node:
        path = node.place.file.parent / node.text(key).replace("\\", "/")
        if (path, kind) not in self.files:
            self.files[path, kind] = load_tiled(path, kind, node.place, self.report)
        return self.files[path, kind]

    def read_map(self, path: Path) -> Map:
        root = load_tiled(path, "map", Place(path), self.report)
        orientation = root.text("orientation")
        if orientation != "orthogonal":
            raise root.place.error(f"{quoted(orientation)} maps are not supported, only orthogonal ones")
        width, height = (root.integer(key, None, 1, limits.TILE_SIZE) for key in ("tilewidth", "tileheight"))
        self.tile_size = width, height
        self.tilesets = self.read_tilesets(root.children("tilesets", "tileset"))
        top = Layer(root.place, "", (0, 0), read_properties(root, self.report), (), ())
        layers = list(self.read_layers(root, top, root.flag("infinite")))
        spare_backdrops(layers)
        return Map(root.place, layers)

    def read_tilesets(self, nodes: list[Node]) -> Tilesets:
        tilesets = {}
        for node in nodes:
            first = node.integer("firstgid", None, 1, ID_MASK)
            if first in tilesets:
                raise node.place.error(f"another tileset also starts at tile {first}")
            if node.has("source"):
                root = self.named_file(node, "source", "tileset")
                if root.place.file not in self.tileset_files:
                    self.tileset_files[root.place.file] = self.read_tileset(root)
                tilesets[first] = self.tileset_files[root.place.file]
            else:
                tilesets[first] = self.read_tileset(node)
        return tilesets

    def read_tileset(self, node: Node) -> Tileset:
        node = with_tile_list(node)
        is_collection = not node.has("image")
        size = node.number("tilewidth", None, 0), node.number("tileheight", None, 0)
        plain = Tile(size, read_properties(node, self.report))
        tiles = {}
        for tile in node.children("tiles", "tile"):
            if tile.integer("id") in tiles:
                raise tile.place.error("this tile is given twice")
            tiles[tile.integer("id")] = self.read_tile(tile, plain)
        has_own_images = is_collection and any(tile.has("image") for tile in node.children("tiles", "tile"))
        return Tileset(
            offset=vector(node.child("tileoffset"), "x", "y"),
            anchor=ANCHORS[choice(node, "objectalignment", *ANCHORS)],
            fills_cell=choice(node, "tilerendersize", "tile", "grid") == "grid",
            keeps_aspect=choice(node, "fillmode", "stretch", "preserve-aspect-fit") != "stretch",
            count=0 if has_own_images else node.integer("tilecount", 0) or math.inf,
            plain=plain,
            tiles=tiles,
            name=node.text("name", ""),
        )

    def read_tile(self, node: Node, plain: Tile) -> Tile:
        width = node.number("width", 0, 0) or node.number("imagewidth", 0, 0) or plain.size[0]
        height = node.number("height", 0, 0) or node.number("imageheight", 0, 0) or plain.size[1]
        if min(width, height) < 1:
            raise node.place.error("the tile has no size")
        group = node.child("objectgroup")
        dx, dy = vector(group, "offsetx", "offsety")
        shared = read_properties(group, self.report)
        objects = [self.read_object(child, None) for child in group.children("objects", "object")]
        return Tile(
            (width, height),
            {**plain.properties, **read_with_class(node, self.report)},
            [
                replace(
                    o,
                    position=(o.position[0] + dx, o.position[1] + dy),
                    properties={**shared, **o.properties},
                )
                for o in objects
            ],
        )

    def read_object(self, node: Node, tilesets: Tilesets | None) -> MapObject:
        """`tilesets` is None among a tile's collision shapes, where no tile may be."""
        kind = shape_of(node)
        inherited: Properties = {}
        own = read_with_class(node, self.report)
        if node.has("template"):
            template = self.named_file(node, "template", "template")
            template.value("object")
            base = template.child("object")
            if base.has("template"):
                raise base.place.error("a template cannot use another template")
            if tilesets is not None and base.has("gid") and not node.has("gid"):
                template.value("tileset")
                tilesets = self.read_tilesets([template.child("tileset")])
            inherited = read_with_class(base, self.report)
            kind = kind or shape_of(base)
            kept = {key: value for key, value in base.fields.items() if key not in ("x", "y", LINE)}
            node = Node({**kept, **node.fields}, node.place)

        tile, size = None, vector(node, "width", "height")
        if node.integer("gid", 0):
            if tilesets is None:
                raise node.place.error("a tile cannot be a collision shape of a tile")
            tile, kind = find_tile(node.integer("gid"), tilesets, node.place), "tile"
            size = size[0] or tile.tile.size[0], size[1] or tile.tile.size[1]
        points = node.children(kind, "point") if kind in ("polygon", "polyline") else []
        return MapObject(
            place=node.place,
            name=read_name(node, "name"),
            kind=kind or ("rectangle" if any(size) else "point"),
            position=vector(node, "x", "y"),
            size=size,
            degrees=node.number("rotation", 0),
            points=[vector(point, "x", "y", None) for point in points],
            tile=tile,
            properties={**inherited, **own},
        )

    def read_layers(self, parent: Node, outer: Layer, infinite: bool) -> Iterator[Layer]:
        if len(parent.place.trail) > limits.NESTING:
            raise Place(parent.place.file).error(f"groups are nested more than {limits.NESTING} deep")
        for node in parent.children("layers", "layer"):
            node.value("type")
            kind = choice(node, "type", "tilelayer", "objectgroup", "group", "imagelayer")
            dx, dy = vector(node, "offsetx", "offsety")
            offset = outer.offset[0] + dx, outer.offset[1] + dy
            own = read_properties(node, self.report)
            name = read_name(node, "name")
            names = (name, *filter(None, [read_name(node, "class")]), *outer.names)
            layer = Layer(node.place, name, offset, {**outer.properties, **own}, names, names)
            if kind in ("tilelayer", "objectgroup") and any(vector(node, "x", "y")):
                raise node.place.error('a layer\'s "x" and "y" are not supported: use its offset')
            if kind == "group":
                yield from self.read_layers(node, layer, infinite)
            elif kind == "tilelayer":
                yield self.read_tile_layer(node, layer, infinite)
            elif kind == "objectgroup":
                objects = [
                    self.read_object(child, self.tilesets) for child in node.children("objects", "object")
                ]
                yield ObjectLayer(**vars(layer), objects=objects)
            elif own.get("solid"):
                raise node.place.error("an image layer cannot be solid")

    def read_chunks(self, node: Node) -> tuple[tuple[int, int], int, int, Sequence[int]]:
        chunks = node.children("chunks", "chunk")
        boxes = [
            (
                *(c.integer(key, None, -(2**31)) for key in "xy"),
                c.integer("width", None, 1),
                c.integer("height", None, 1),
            )
            for c in chunks
        ]
        left, top = (min((box[axis] for box in boxes), default=0) for axis in (0, 1))
        right, bottom = (max((box[axis] + box[axis + 2] for box in boxes), default=0) for axis in (0, 1))
        columns, rows = right - left, bottom - top
        self.cells.reserve(columns, rows, self.tile_size, node.place)
        gids, covered = [0] * (columns * rows), bytearray(columns * rows)
        for chunk, (x, y, width, height) in zip(chunks, boxes):
            block = cells.decode(node, chunk, width, height)
            for row in range(height):
                start = (y - top + row) * columns + x - left
                if 1 in covered[start : start + width]:
                    raise chunk.place.error("it overlaps another chunk")
                covered[start : start + width] = b"\1" * width
                gids[start : start + width] = block[row * width : (row + 1) * width]
        return (left, top), columns, rows, gids

    def read_tile_layer(self, node: Node, layer: Layer, infinite: bool) -> TileLayer:
        data = node.value("data", "")
        if node.has("chunks") or (infinite and not (data.strip() if isinstance(data, str) else data)):
            first, columns, rows, gids = self.read_chunks(node)
        else:
            first, columns, rows = (0, 0), node.integer("width"), node.integer("height")
            self.cells.reserve(columns, rows, self.tile_size, node.place)
            gids = cells.decode(node, node, columns, rows)

        uses, at = {}, 0
        for gid in dict.fromkeys(gids):
            at = gids.index(gid, at)
            if gid & ID_MASK:
                cell = f"column {first[0] + at % columns}, row {first[1] + at // columns}"
                uses[gid] = [find_tile(gid, self.tilesets, node.place.within(cell))]
        return TileLayer(
            **vars(layer),
            tile_size=self.tile_size,
            first=first,
            columns=columns,
            rows=rows,
            gids=gids,
            uses=uses,
        )
