"""Gathers a map's shapes and objects, within the ranges that both number formats have."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import figures, limits, polygons
from .choices import Choice
from .figures import Figure, Line, Marker, Transform
from .marking import inherited, judge
from .model import Map, MapObject, ObjectLayer, TileLayer
from .polygons import PIXEL, Box, Point
from .properties import Surface
from .report import Place, Report, quoted
from .summary import LISTED, PASSED_OVER, Summary, outcome_of
from .tilemaps import LayerConverter, Tilemap

BODY_SPACING = 4096 * PIXEL


@dataclass
class Shape:
    form: Tilemap | Figure  # in its body's space
    surface: Surface
    origin: Point = (0, 0)  # of its body
    layer: str = ""  # the name of a tile map's


@dataclass
class Level:
    name: str  # empty unless it is one of a project's
    shapes: list[Shape] = field(default_factory=list)
    objects: list[tuple[Marker, range]] = field(default_factory=list)  # with the indices of its shapes
    bounds: Box | None = None

    def cover(self, box: Box, place: Place) -> None:
        figures.check_range(box, place)
        self.bounds = polygons.bounds([*polygons.box_ring(box), *polygons.box_ring(self.bounds or box)])

    def add_shape(self, shape: Shape, place: Place) -> None:
        if len(self.shapes) == limits.SHAPES:
            raise place.error(f"the map has more than {limits.SHAPES:,} shapes")
        self.shapes.append(shape)

    def add_marker(self, marker: Marker, place: Place, shapes: range = range(0)) -> None:
        if len(self.objects) == limits.COUNT:
            raise place.error(f"the map has more than {limits.COUNT:,} objects")
        if len(marker.path) > limits.COUNT:
            raise place.error(f"it has more than {limits.COUNT:,} points")
        figures.check_range((0, 0, *marker.half), place)
        self.cover(polygons.bounds([marker.position, *marker.path]), place)
        self.objects.append((marker, shapes))


def body_origin(box: Box, place: Place) -> Point:
    """Convex geometry has to be near its body. Shapes that are far from (0, 0) share bodies on a grid."""
    x, y = (box[0] + box[2]) // 2, (box[1] + box[3]) // 2
    for origin in (
        (0, 0),
        (round(x / BODY_SPACING) * BODY_SPACING, round(y / BODY_SPACING) * BODY_SPACING),
        (x, y),
    ):
        if all(abs(side - origin[i % 2]) <= limits.EXTENT * PIXEL for i, side in enumerate(box)):
            return origin
    raise place.error(
        f'it is over {2 * limits.EXTENT:,} pixels across: split it, or set its property "chain"'
    )


def as_chain(line: Line, box: Box, place: Place) -> Line:
    """The same line, with no segment longer than a chain's may be."""
    if max(box[2] - box[0], box[3] - box[1]) > limits.POSITION * PIXEL:
        raise place.error(f"it is over {limits.POSITION:,} pixels across")
    points = []
    for (ax, ay), (bx, by) in polygons.segments(line.points, line.loop):
        parts = math.ceil(max(abs(bx - ax), abs(by - ay)) / (limits.EXTENT * PIXEL))
        points += [(ax + (bx - ax) * i // parts, ay + (by - ay) * i // parts) for i in range(parts)]
    if not line.loop:
        points.append(line.points[-1])
    if len(points) > limits.COUNT:
        raise place.error(f"it has more than {limits.COUNT:,} points")
    return Line(tuple(points), line.loop)


class Converter:
    def __init__(self, choices: Sequence[Choice], report: Report) -> None:
        self.choices, self.report, self.summary = choices, report, Summary()

    def add_object(self, level: Level, item: MapObject, layer: ObjectLayer) -> None:
        verdict = judge(layer, item.tile, item, self.choices)
        properties = inherited(verdict, layer, item.tile)
        outer, first = Transform(origin=layer.offset), len(level.shapes)
        points = []
        if item.tile:
            frame = figures.tile_frame(
                item.tile, figures.object_frame(item, outer).moved((0, item.size[1])), item.size
            )
            found = list(figures.tile_figures(item.tile, frame, properties, item.properties, self.report))
            points = figures.tile_markers(item.tile, frame, layer.properties)
        else:
            found = list(figures.object_figures(item, outer, {**properties, **item.properties}, self.report))
        self.summary.add(layer, verdict, outcome_of([surface for _, surface in found], LISTED), "object")

        for figure, surface in found:
            box = figures.extent(figure)
            level.cover(box, item.place)
            if isinstance(figure, Line):
                level.add_shape(Shape(as_chain(figure, box, item.place), surface), item.place)
            else:
                x, y = body_origin(box, item.place)
                level.add_shape(Shape(figures.shifted(figure, -x, -y), surface, (x, y)), item.place)

        shapes = range(first, len(level.shapes))
        marker = figures.marker(item, outer, layer.properties, with_path=not shapes)
        if marker.name or marker.tag or not shapes:
            level.add_marker(marker, item.place, shapes)
        for point in points:
            level.add_marker(point, item.place)

    def count_tiles(self, tiles: LayerConverter) -> None:
        layer, counts = tiles.layer, Counter(tiles.layer.gids)
        for gid, uses in layer.uses.items():
            for use in uses:
                verdict = judge(layer, use, None, self.choices)
                outcome = outcome_of([surface for _, surface in tiles.figures_of(use)], PASSED_OVER)
                self.summary.add(layer, verdict, outcome, "tile", counts[gid])
                if outcome == PASSED_OVER and not verdict.is_stated:
                    self.summary.offer(layer, use.tile.properties)

    def add_tiles(self, level: Level, layer: TileLayer) -> None:
        tiles = LayerConverter(
            layer, lambda use: inherited(judge(layer, use, None, self.choices), layer, use), self.report
        )
        if layer.gids:
            level.cover(tiles.extent(), layer.place)
        for tilemap, surface in tiles.tilemaps():
            level.cover(tilemap.extent(), layer.place)
            level.add_shape(Shape(tilemap, surface, layer=layer.name or "layer"), layer.place)
        for marker in tiles.markers():
            level.add_marker(marker, layer.place)
        self.count_tiles(tiles)

    def level_of(self, source: Map) -> Level:
        level = Level(source.name)
        for layer in source.layers:
            if isinstance(layer, TileLayer):
                self.add_tiles(level, layer)
            elif isinstance(layer, ObjectLayer):
                for item in layer.objects:
                    self.add_object(level, item, layer)
        if source.area:
            level.bounds = polygons.bounds([Transform().point(corner) for corner in source.area])
            figures.check_range(level.bounds, source.place)
        return level


def convert(maps: list[Map], place: Place, choices: Sequence[Choice], report: Report) -> list[Level]:
    """Leaves its summary in the report."""
    converter = Converter(choices, report)
    levels = [converter.level_of(source) for source in maps]
    report.summary += converter.summary.lines()
    for choice in choices:
        if not choice.used:
            report.warn(place, f"{quoted(str(choice))} selects nothing")
    converter.summary.check(place, report)
    for source, level in zip(maps, levels):
        if not level.shapes and any(other.shapes for other in levels):
            report.warn(source.place, "nothing in this level collides")
    return levels
