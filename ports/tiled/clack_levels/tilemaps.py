"""Turns a tile layer into clack's tile maps, where a tile stays in its cell and has one surface."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from . import figures, limits, polygons
from .figures import Convex, Figure, Line, Marker, Round, Transform
from .model import TileLayer, TileUse
from .polygons import PIXEL, Box, Point
from .properties import Properties, Surface
from .report import Place, Report

Content = tuple[tuple[Figure, Surface], ...]  # of one cell, in its own space
Cell = tuple[int, int]  # column, row
Flips = tuple[str, ...]  # as clack_tilemap names them


@dataclass(frozen=True)
class TileKind:
    """A slope with these heights, which is a full tile if both are 1, or else pieces."""

    surface: Surface
    heights: tuple[float, float] | None = None
    pieces: tuple[Figure, ...] = ()


@dataclass
class Tilemap:
    origin: Point
    tile_size: Point
    columns: int
    rows: int
    cells: Sequence[int]
    cell_bytes: int
    flip_bits: dict[str, int]
    kinds: list[TileKind]  # from id 1

    def extent(self) -> Box:
        x, y = self.origin
        return x, y, x + self.columns * self.tile_size[0], y + self.rows * self.tile_size[1]


def cut(figure: Figure, size: Point, place: Place) -> Iterator[tuple[Cell, Figure]]:
    """The parts of a figure in each cell that it covers."""
    if isinstance(figure, Line) and len(figure.points) > 2:
        for ends in polygons.segments(figure.points, figure.loop):
            yield from cut(Line(ends), size, place)
        return

    box = figures.extent(figure)
    spans = []
    for axis in (0, 1):
        low, high = box[axis], box[axis + 2]
        # A line along the tile's far edge is still the tile's own.
        first = 0 if low == high == size[axis] else low // size[axis]
        spans.append(range(first, max(first + 1, -(-high // size[axis]))))
    count = len(spans[0]) * len(spans[1])
    if count > limits.CELLS_UNDER_A_TILE:
        raise place.error(f"a tile's shape covers more than {limits.CELLS_UNDER_A_TILE:,} cells")

    for row in spans[1]:
        for column in spans[0]:
            local = figures.shifted(figure, -column * size[0], -row * size[1])
            if count == 1:
                yield (column, row), local
                continue
            inside = polygons.clip(local.outline if isinstance(local, Round) else local.points, (0, 0, *size))
            if isinstance(local, Line):
                parts = figures.line([min(inside), max(inside)], False) if inside else []
            else:
                parts = [Convex(piece) for piece in polygons.split(polygons.tidy_convex(inside))]
            yield from (((column, row), part) for part in parts)


def as_slope(figure: Figure, size: Point) -> tuple[tuple[float, float], Flips] | None:
    """The heights and flips of the slope that is this figure. Slopes are quicker than pieces, and smaller."""
    if not isinstance(figure, Convex):
        return None
    width, height = size
    views: dict[Flips, list[Point]] = {
        (): list(figure.points),
        ("flip_y",): [(x, height - y) for x, y in figure.points],
    }
    if width == height:
        views["flip_diagonal",] = [(y, x) for x, y in figure.points]
        views["flip_diagonal", "flip_x"] = [(y, width - x) for x, y in figure.points]
    for flips, points in views.items():
        left, right = (min((y for x, y in points if x == side), default=height) for side in (0, width))
        if set(points) == {(0, left), (width, right), (width, height), (0, height)}:
            return (1 - left / height, 1 - right / height), flips
    return None


def kind_of(pieces: list[Figure], surface: Surface, size: Point, place: Place) -> tuple[TileKind, Flips]:
    if Convex(polygons.box_ring((0, 0, *size))) in pieces:
        return TileKind(surface, (1, 1)), ()
    slope = as_slope(pieces[0], size) if len(pieces) == 1 else None
    if slope:
        return TileKind(surface, slope[0]), slope[1]
    if len(pieces) > limits.TILE_PIECES:
        raise place.error(f"a cell has {len(pieces)} convex pieces, and the most is {limits.TILE_PIECES}")
    return TileKind(surface, None, tuple(pieces)), ()


class LayerConverter:
    def __init__(
        self, layer: TileLayer, properties_for: Callable[[TileUse], Properties], report: Report
    ) -> None:
        """`properties_for` gives what a tile inherits from the layer."""
        self.layer, self.tile_size, self.report = layer, layer.tile_size, report
        self.properties_for = properties_for
        self.size = layer.tile_size[0] * PIXEL, layer.tile_size[1] * PIXEL

    def corner(self, column: int, row: int) -> Point:
        """Columns and rows count from the layer's first."""
        x, y = self.layer.first[0] + column, self.layer.first[1] + row
        return Transform(origin=self.layer.offset).point((x * self.tile_size[0], y * self.tile_size[1]))

    def extent(self) -> Box:
        return (*self.corner(0, 0), *self.corner(self.layer.columns, self.layer.rows))

    def frame(self, use: TileUse) -> Transform:
        size = self.tile_size if use.tileset.fills_cell else use.tile.size
        return figures.tile_frame(use, Transform(origin=(0, self.tile_size[1])), size)

    def cells_with(self, gids: set[int]) -> Iterator[tuple[int, int, int]]:
        for at, gid in enumerate(self.layer.gids if gids else ()):
            if gid in gids:
                yield gid, at % self.layer.columns, at // self.layer.columns

    def markers(self) -> Iterator[Marker]:
        """The points among the collision shapes of each tile that is placed."""
        layer = self.layer
        of_gid = {
            gid: [
                point
                for use in uses
                for point in figures.tile_markers(use, self.frame(use), layer.properties)
            ]
            for gid, uses in layer.uses.items()
        }
        for gid, column, row in self.cells_with({gid for gid in of_gid if of_gid[gid]}):
            x, y = self.corner(column, row)
            for marker in of_gid[gid]:
                yield replace(marker, position=(x + marker.position[0], y + marker.position[1]))

    def figures_of(self, use: TileUse) -> Content:
        return tuple(figures.tile_figures(use, self.frame(use), self.properties_for(use), {}, self.report))

    def footprint(self, uses: list[TileUse]) -> dict[Cell, Content]:
        """What a cell's tiles put in that cell, (0, 0), and in those that they overhang."""
        found: dict[Cell, Content] = {}
        for figure, surface in (item for use in uses for item in self.figures_of(use)):
            for cell, part in cut(figure, self.size, self.layer.place):
                found[cell] = (*found.get(cell, ()), (part, surface))
        return found

    def fill(self) -> tuple[Box, list[int], list[Content]]:
        """The cells that the layer covers, and for each an index into the list of distinct contents."""
        layer = self.layer
        numbers: dict[Content, int] = {(): 0}
        own, overhangs = {}, {}
        for gid, uses in layer.uses.items():
            overhangs[gid] = self.footprint(uses)
            own[gid] = numbers.setdefault(overhangs[gid].pop((0, 0), ()), len(numbers))

        overhung: dict[Cell, Content] = {}
        work = 0
        for gid, column, row in self.cells_with({gid for gid in overhangs if overhangs[gid]}):
            work += len(overhangs[gid])
            if work > limits.OVERHUNG_CELLS:
                raise layer.place.error(
                    f"its tiles overhang other cells more than {limits.OVERHUNG_CELLS:,} times"
                )
            for (dx, dy), content in overhangs[gid].items():
                cell = column + dx, row + dy
                overhung[cell] = overhung.get(cell, ()) + content

        left, top, right, bottom = polygons.bounds([(0, 0), (layer.columns - 1, layer.rows - 1), *overhung])
        columns, rows = right + 1 - left, bottom + 1 - top
        if (
            max(columns * self.tile_size[0], rows * self.tile_size[1]) > limits.POSITION
            or columns * rows > limits.CELLS
        ):
            raise layer.place.error("with the shapes that overhang it, the layer is too large")
        grid = [0] * (columns * rows)
        for row in range(layer.rows):
            start = (row - top) * columns - left
            gids = layer.gids[row * layer.columns : (row + 1) * layer.columns]
            grid[start : start + layer.columns] = [own.get(gid, 0) for gid in gids]
        unmixed = list(numbers)
        for (column, row), content in overhung.items():
            at = (row - top) * columns + column - left
            grid[at] = numbers.setdefault(unmixed[grid[at]] + content, len(numbers))
        return (left, top, columns, rows), grid, list(numbers)

    def tilemaps(self) -> Iterator[tuple[Tilemap, Surface]]:
        """One, unless a cell holds two surfaces, or tiles differ in what only a whole map can have."""
        if not self.layer.uses:
            return
        area, grid, contents = self.fill()
        planes: dict[tuple[Surface, int], dict[int, tuple[TileKind, Flips]]] = {}
        for number in dict.fromkeys(grid):
            by_surface: dict[Surface, list[Figure]] = {}
            for figure, surface in dict.fromkeys(contents[number]):
                by_surface.setdefault(surface, []).append(figure)
            taken: list[Surface] = []
            for surface, pieces in by_surface.items():
                shared = surface.of_tilemap()
                plane = planes.setdefault((shared, taken.count(shared)), {})
                plane[number] = kind_of(pieces, surface.of_tile(), self.size, self.layer.place)
                taken.append(shared)

        if len(planes) * len(grid) > limits.CELLS:
            raise self.layer.place.error(
                f"it needs {len(planes)} tile maps, with more than {limits.CELLS:,} cells"
            )
        for (shared, _), plane in planes.items():
            yield self.pack(area, grid, plane), shared

    def pack(self, area: Box, grid: list[int], plane: dict[int, tuple[TileKind, Flips]]) -> Tilemap:
        ids = {kind: i for i, kind in enumerate(dict.fromkeys(kind for kind, _ in plane.values()), 1)}
        used = sorted({flip for _, flips in plane.values() for flip in flips})
        cell_bytes = math.ceil((len(ids).bit_length() + len(used)) / 8)
        if cell_bytes > 2 or len(ids) >= limits.COUNT:
            raise self.layer.place.error(f"its {len(ids):,} different tiles do not fit 16-bit cells")
        bits = {flip: 1 << (8 * cell_bytes - 1 - i) for i, flip in enumerate(used)}
        values = {
            number: ids[kind] + sum(bits[flip] for flip in flips) for number, (kind, flips) in plane.items()
        }
        left, top, columns, rows = area
        cells = [values.get(number, 0) for number in grid]
        return Tilemap(self.corner(left, top), self.size, columns, rows, cells, cell_bytes, bits, list(ids))
