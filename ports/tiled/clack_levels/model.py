"""A map in Tiled's terms, whichever editor made it, with its files, encodings, groups and templates resolved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from . import limits
from .properties import Properties
from .report import Place

Vector = tuple[float, float]

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 0x80000000, 0x40000000, 0x20000000
ID_MASK = 0x0FFFFFFF  # the fourth flag turns hexagonal tiles, and means nothing here


@dataclass
class Tile:
    size: Vector
    properties: Properties  # the tileset's too
    objects: list[MapObject] = field(default_factory=list)


@dataclass
class Tileset:
    offset: Vector
    anchor: Vector  # where a tile object's position is, as a fraction of its size
    fills_cell: bool
    keeps_aspect: bool
    count: float  # of tiles that need no entry in `tiles`; infinite if the file does not say
    plain: Tile
    tiles: dict[int, Tile]
    name: str = ""


@dataclass
class TileUse:
    tileset: Tileset
    tile: Tile
    flips: int
    number: int  # in its tileset


@dataclass
class MapObject:
    place: Place
    name: str
    kind: str  # rectangle, ellipse, capsule, polygon, polyline, point, text or tile
    position: Vector
    size: Vector
    degrees: float
    points: list[Vector]
    tile: TileUse | None
    properties: Properties


@dataclass
class Layer:
    place: Place
    name: str
    offset: Vector  # with its groups'
    properties: Properties  # with its groups' and the map's
    names: tuple[str, ...]  # its own, its class, and then its groups'
    telling_names: tuple[str, ...]  # those that may say what collides in it


@dataclass
class ObjectLayer(Layer):
    objects: list[MapObject]


@dataclass
class TileLayer(Layer):
    tile_size: tuple[int, int]
    first: tuple[int, int]  # the column and row of gids[0]
    columns: int
    rows: int
    gids: Sequence[int]
    uses: dict[int, list[TileUse]]  # the tiles of each gid that is not empty, in order of first use


@dataclass
class Map:
    place: Place
    layers: list[Layer]
    name: str = ""  # of a level in a project
    area: tuple[Vector, Vector] | None = None  # likewise, its corners


class CellCount:
    """Holds layers to the limits, before anything of their size is decoded."""

    def __init__(self) -> None:
        self.count = 0

    def reserve(self, columns: int, rows: int, tile_size: tuple[int, int], place: Place) -> None:
        width, height = columns * tile_size[0], rows * tile_size[1]
        if max(width, height) > limits.POSITION:
            raise place.error(
                f"the layer is {width:,} x {height:,} pixels, and the most is {limits.POSITION:,} a side"
            )
        self.count += columns * rows
        if self.count > limits.CELLS:
            raise place.error(f"the map has more than {limits.CELLS:,} cells")
