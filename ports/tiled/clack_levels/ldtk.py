"""Reads an LDtk project, and the level files that it names, into the model: a map for each level."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import limits
from .choices import fits
from .document import Node, load_ldtk
from .model import (
    FLIP_X,
    FLIP_Y,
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
from .properties import Properties, labelled, read_items, read_name
from .report import Place, Report, quoted
from .summary import some_of
from .vocabulary import Meaning, meaning_of, words_of

Stack = tuple[tuple[int, int, float, float], ...]  # a cell's tiles: id, flips, and offset in the cell


@dataclass
class Grid:
    size: int
    columns: int
    rows: int


@dataclass
class Selection:
    levels: Sequence[str] = field(default_factory=list)  # patterns; none means all
    is_local: bool = False  # each level starts at (0, 0)


def by_uid(parent: Node, key: str, noun: str) -> dict[int, Node]:
    return {node.integer("uid"): node for node in parent.children(key, noun)}


def look_up(definitions: dict[int, Node], node: Node, key: str) -> Node:
    if node.integer(key) not in definitions:
        raise node.wrong(key, "the uid of a definition in the project")
    return definitions[node.integer(key)]


def walls_first(tags: Sequence[str]) -> list[str]:
    """Tags have no order, and the first that means something decides."""
    return sorted(
        tags, key=lambda tag: (meaning_of(tag) is not Meaning.ONE_WAY, meaning_of(tag) is not Meaning.SOLID)
    )


def plain_tile(size: float, kind: str, names: Sequence[str], place: Place) -> Tile:
    """LDtk has no collision editor, so a name is what makes a slope. The most telling name is the tag."""
    tags = sorted(
        (name for name in names if not name.isdecimal()), key=lambda name: meaning_of(name) is Meaning.SOLID
    )
    tile = Tile((size, size), {**({"tag": tags[0]} if tags else {}), **labelled(kind, names)})
    for words in map(words_of, names):
        if words & {"slope", "ramp"} and words & {"up", "down"}:
            corners = [(size if "up" in words else 0, 0.0), (size, size), (0.0, size)]
            tile.objects = [MapObject(place, "", "polygon", (0, 0), (0, 0), 0, corners, None, {})]
    return tile


def use_of(tile: Tile, number: int, tileset: str = "", flips: int = 0, offset: Vector = (0, 0)) -> TileUse:
    return TileUse(Tileset(offset, (0, 1), False, False, 0, tile, {}, tileset), tile, flips, number)


def tile_layer(layer: Layer, grid: Grid, gids: Sequence[int], uses: dict[int, list[TileUse]]) -> TileLayer:
    return TileLayer(
        **vars(layer),
        tile_size=(grid.size, grid.size),
        first=(0, 0),
        columns=grid.columns,
        rows=grid.rows,
        gids=gids,
        uses=uses,
    )


def read_int_grid(node: Node, definition: Node, layer: Layer, grid: Grid) -> TileLayer:
    if not node.has("intGridCsv") and node.has("intGrid"):
        raise node.place.error("this is from before LDtk 0.8: save it again with a later LDtk")
    values = node.numbers("intGridCsv", grid.columns * grid.rows)
    groups = by_uid(definition, "intGridValuesGroups", "group")
    known = {item.integer("value"): item for item in definition.children("intGridValues", "value")}
    uses = {}
    for value in filter(None, dict.fromkeys(values)):
        if value not in known:
            row, column = divmod(values.index(value), grid.columns)
            raise node.place.within(f"column {column}, row {row}").error(f"the layer has no value {value}")
        item = known[int(value)]
        group = groups.get(item.integer("groupUid", 0))
        names = [
            read_name(item, "identifier"),
            read_name(group, "identifier") if group else "",
            str(int(value)),
        ]
        uses[int(value)] = [use_of(plain_tile(grid.size, "value", list(filter(None, names)), node.place), -1)]
    return tile_layer(layer, grid, list(map(int, values)), uses)


def read_stacks(tiles: list[Node], grid: Grid) -> dict[int, Stack]:
    """By cell. A rule may put a tile off the grid, or outside the layer."""
    stacks: dict[int, Stack] = {}
    for tile in tiles:
        x, y = tile.numbers("px", 2)
        if max(abs(x), abs(y)) > limits.POSITION:
            raise tile.wrong("px", f"within {limits.POSITION:,} pixels")
        column = min(max(int(x // grid.size), 0), grid.columns - 1)
        row = min(max(int(y // grid.size), 0), grid.rows - 1)
        bits = tile.integer("f", 0, 0, 3)
        flips = (FLIP_X if bits & 1 else 0) | (FLIP_Y if bits & 2 else 0)
        at, entry = row * grid.columns + column, (
            tile.integer("t"),
            flips,
            x - column * grid.size,
            y - row * grid.size,
        )
        stacks[at] = (*stacks.get(at, ()), entry)
        if len(stacks[at]) > limits.TILE_PIECES:
            raise tile.place.error(f"a cell has more than {limits.TILE_PIECES} tiles")
    return stacks


def read_enum_tags(tileset: Node) -> dict[int, list[str]]:
    tags: dict[int, list[str]] = {}
    for tag in tileset.children("enumTags", "enum tag"):
        for number in tag.numbers("tileIds"):
            tags.setdefault(int(number), []).append(read_name(tag, "enumValueId"))
    return {number: walls_first(names) for number, names in tags.items()}


class Reader:
    def __init__(self, path: Path, report: Report) -> None:
        self.report, self.cells = report, CellCount()
        self.root = load_ldtk(path, "project", Place(path), report)
        self.root.value("defs")
        self.layers = by_uid(self.root.child("defs"), "layers", "layer")
        self.tilesets = by_uid(self.root.child("defs"), "tilesets", "tileset")

    def placed_levels(self) -> Iterator[tuple[str, Node, Vector]]:
        """With their names and their corners in the world. A linear layout gives only their order."""
        worlds = self.root.children("worlds", "world")
        for world in worlds or [self.root]:
            layout, along = world.text("worldLayout", "Free"), 0.0
            for level in world.children("levels", "level"):
                name = read_name(level, "identifier")
                if len(worlds) > 1:
                    name = f"{read_name(world, 'identifier')}_{name}"
                if layout == "LinearHorizontal":
                    yield name, level, (along, 0)
                    along += level.integer("pxWid")
                elif layout == "LinearVertical":
                    yield name, level, (0, along)
                    along += level.integer("pxHei")
                elif layout in ("Free", "GridVania"):
                    yield name, level, (level.number("worldX"), level.number("worldY"))
                else:
                    raise world.wrong("worldLayout", "Free, GridVania, LinearHorizontal or LinearVertical")

    def read_maps(self, selection: Selection) -> list[Map]:
        levels = list(self.placed_levels())
        if not levels:
            raise self.root.place.error("the project has no levels")
        for pattern in selection.levels:
            if not any(fits(name, pattern) for name, _, _ in levels):
                names = some_of(quoted(name) for name, _, _ in levels)
                raise self.root.place.error(f"no level is called {quoted(pattern)}. The levels are {names}")
        return [
            self.read_level(name, level, (0, 0) if selection.is_local else corner)
            for name, level, corner in levels
            if any(fits(name, pattern) for pattern in selection.levels or "*")
        ]

    def read_level(self, name: str, level: Node, corner: Vector) -> Map:
        far = corner[0] + level.integer("pxWid"), corner[1] + level.integer("pxHei")
        if max(abs(side) for side in (*corner, *far)) > limits.POSITION and any(corner):
            raise level.place.error(
                f"it is over {limits.POSITION:,} pixels from the origin: give --local, and place it in the game"
            )
        if not level.has("layerInstances") and level.has("externalRelPath"):
            path = level.place.file.parent / level.text("externalRelPath").replace("\\", "/")
            level = load_ldtk(path, "level", level.place, self.report)
        level.value("layerInstances")
        properties = self.read_fields(level)
        nodes = level.children("layerInstances", "layer")
        layers = [layer for node in nodes for layer in self.read_layer(node, corner, properties)]
        return Map(level.place, layers, name, (corner, far))

    def read_fields(self, node: Node) -> Properties:
        """Only single values can mean something to clack."""
        items = (
            Node({"name": item.text("__identifier"), "value": item.fields["__value"]}, item.place)
            for item in node.children("fieldInstances", "field")
            if isinstance(item.fields.get("__value"), (bool, int, float, str))
        )
        return read_items(items, self.report)

    def read_layer(self, node: Node, corner: Vector, properties: Properties) -> Iterator[Layer]:
        name, kind = read_name(node, "__identifier"), node.text("__type")
        offset = corner[0] + node.number("__pxTotalOffsetX"), corner[1] + node.number("__pxTotalOffsetY")
        layer = Layer(node.place, name, offset, properties, (name,), (name,))
        if kind == "Entities":
            objects = [self.read_entity(item) for item in node.children("entityInstances", "entity")]
            yield ObjectLayer(**vars(layer), objects=objects)
            return
        if kind not in ("IntGrid", "Tiles", "AutoLayer"):
            raise node.wrong("__type", "IntGrid, Entities, Tiles or AutoLayer")
        grid = Grid(
            node.integer("__gridSize", None, 1, limits.TILE_SIZE),
            node.integer("__cWid", None, 1),
            node.integer("__cHei", None, 1),
        )
        self.cells.reserve(grid.columns, grid.rows, (grid.size, grid.size), node.place)
        definition = look_up(self.layers, node, "layerDefUid")
        if kind == "IntGrid":
            yield read_int_grid(node, definition, layer, grid)
            layer = replace(layer, name=f"{name} tiles", names=(f"{name} tiles",))
        tiles = node.children("gridTiles" if kind == "Tiles" else "autoLayerTiles", "tile")
        if tiles:
            yield self.read_tiles(node, tiles, definition, layer, grid)

    def read_tiles(
        self, node: Node, tiles: list[Node], definition: Node, layer: Layer, grid: Grid
    ) -> TileLayer:
        tileset = look_up(self.tilesets, node, "__tilesetDefUid")
        tags, size = read_enum_tags(tileset), tileset.integer("tileGridSize", None, 1, limits.TILE_SIZE)
        # Rules paint pictures over an IntGrid, and in a tagged tileset the tags have the say.
        is_tagged = any(meaning_of(name) is Meaning.SOLID for names in tags.values() for name in names)
        if (is_tagged or node.text("__type") != "Tiles") and meaning_of(layer.name) is not Meaning.SCENERY:
            layer = replace(layer, telling_names=())

        # The model has a tile's bottom left at its cell's, where LDtk has their pivots together.
        left = definition.number("tilePivotX", 0, 0, 1) * (grid.size - size)
        bottom = (definition.number("tilePivotY", 0, 0, 1) - 1) * (grid.size - size)
        gids, numbers, name = [0] * (grid.columns * grid.rows), dict[Stack, int](), tileset.text("identifier")
        for at, stack in sorted(read_stacks(tiles, grid).items()):
            gids[at] = numbers.setdefault(stack, len(numbers) + 1)
        uses = {
            gid: [
                use_of(
                    plain_tile(size, "class", tags.get(tile, []), node.place),
                    tile,
                    name,
                    flips,
                    (x + left, y + bottom),
                )
                for tile, flips, x, y in stack
            ]
            for stack, gid in numbers.items()
        }
        return tile_layer(layer, grid, gids, uses)

    def read_entity(self, node: Node) -> MapObject:
        name, size = read_name(node, "__identifier"), (
            node.number("width", None, 0),
            node.number("height", None, 0),
        )
        (x, y), (pivot_x, pivot_y) = node.numbers("px", 2), node.numbers("__pivot", 2)
        tags = node.value("__tags", [])
        if not isinstance(tags, list):
            raise node.wrong("__tags", "a list")
        classes = walls_first([name, *map(str, tags)])
        properties: Properties = {"tag": name, **labelled("class", classes), **self.read_fields(node)}
        corner = x - pivot_x * size[0], y - pivot_y * size[1]
        return MapObject(
            node.place, name, "rectangle" if any(size) else "point", corner, size, 0, [], None, properties
        )
