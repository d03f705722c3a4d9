"""Turns objects and tiles into figures: collision geometry, placed, with its properties."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Union

from . import limits, polygons
from .model import FLIP_DIAGONAL, FLIP_X, FLIP_Y, MapObject, TileUse, Vector
from .polygons import PIXEL, Point, Points
from .properties import TILE_FLAGS, Properties, Surface
from .report import Place, Report

CURVE_ERROR = 0.25  # pixels
MOST_CURVE_POINTS = 64


@dataclass(frozen=True)
class Transform:
    x_axis: Vector = (1, 0)
    y_axis: Vector = (0, 1)
    origin: Vector = (0, 0)

    def direction(self, v: Vector) -> Vector:
        return self.x_axis[0] * v[0] + self.y_axis[0] * v[1], self.x_axis[1] * v[0] + self.y_axis[1] * v[1]

    def moved(self, by: Vector) -> Transform:
        dx, dy = self.direction(by)
        return Transform(self.x_axis, self.y_axis, (self.origin[0] + dx, self.origin[1] + dy))

    def with_axes(self, x_axis: Vector, y_axis: Vector) -> Transform:
        return Transform(self.direction(x_axis), self.direction(y_axis), self.origin)

    def turned(self, degrees: float) -> Transform:
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return self.with_axes((cos, sin), (-sin, cos))

    def point(self, v: Vector) -> Point:
        x, y = self.moved(v).origin
        return round(x * PIXEL), round(y * PIXEL)


@dataclass(frozen=True)
class Convex:
    points: Points


@dataclass(frozen=True)
class Round:
    """A capsule, or a circle if its two points are the same."""

    points: Points
    radius: int
    outline: Points  # for when it must be cut


@dataclass(frozen=True)
class Line:
    points: Points
    loop: bool = False  # free on the outside only


Figure = Union[Convex, Round, Line]


@dataclass(frozen=True)
class Marker:
    """What becomes a clack_level_object."""

    name: str
    tag: int | str
    position: Point
    half: Point = (0, 0)
    angle: float = 0
    path: Points = ()


def extent(figure: Figure) -> polygons.Box:
    left, top, right, bottom = polygons.bounds(figure.points)
    margin = figure.radius if isinstance(figure, Round) else 0
    return left - margin, top - margin, right + margin, bottom + margin


def shifted(figure: Figure, dx: int, dy: int) -> Figure:
    def shift(points: Points) -> Points:
        return tuple((x + dx, y + dy) for x, y in points)

    if isinstance(figure, Round):
        return Round(shift(figure.points), figure.radius, shift(figure.outline))
    return (
        Line(shift(figure.points), figure.loop) if isinstance(figure, Line) else Convex(shift(figure.points))
    )


def rectangle(size: Vector) -> list[Vector]:
    return [(0, 0), (size[0], 0), size, (0, size[1])]


def convex_pieces(points: Sequence[Point]) -> list[Figure]:
    return [Convex(piece) for piece in polygons.split(polygons.simple_ring(points))]


def line(points: Sequence[Point], loop: bool) -> list[Figure]:
    kept: list[Point] = []
    for point in points:
        if not kept or polygons.are_apart(point, kept[-1]):
            kept.append(point)
    while loop and len(kept) > 1 and not polygons.are_apart(kept[0], kept[-1]):
        kept.pop()
    return [Line(tuple(kept), loop)] if len(kept) >= 2 + loop else []


def rounded(item: MapObject, frame: Transform) -> tuple[list[Point], Round | None]:
    """The outline of an ellipse or capsule, and its exact form if clack has one."""
    half_x, half_y = abs(item.size[0]) / 2, abs(item.size[1]) / 2
    rx, ry = (min(half_x, half_y),) * 2 if item.kind == "capsule" else (half_x, half_y)
    frame = frame.moved((item.size[0] / 2, item.size[1] / 2))
    u, v = frame.direction((rx, 0)), frame.direction((0, ry))
    radius = max(math.hypot(*u), math.hypot(*v), CURVE_ERROR)

    # A chord across an angle t is at most radius * t^2 / 8 from its arc.
    steps = math.ceil(math.pi / 2 / math.sqrt(8 * CURVE_ERROR / radius))
    steps = min(max(steps, 2), MOST_CURVE_POINTS // 4)
    outline = []
    for quarter, (side_x, side_y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        cap = frame.moved((side_x * (half_x - rx), side_y * (half_y - ry)))
        for step in range(steps + 1):
            angle = (quarter + step / steps) * math.pi / 2
            outline.append(cap.point((rx * math.cos(angle), ry * math.sin(angle))))

    is_circular = min(math.dist(u, (v[1], -v[0])), math.dist(u, (-v[1], v[0]))) * PIXEL <= 1
    if not is_circular or radius * PIXEL < polygons.THINNEST:
        return outline, None
    ends = sorted(frame.point((side * (half_x - rx), side * (half_y - ry))) for side in (-1, 1))
    if not polygons.are_apart(*ends):
        ends = [frame.point((0, 0))] * 2
    return outline, Round(tuple(ends), round(radius * PIXEL), polygons.simple_ring(outline))


def outline_figures(item: MapObject, frame: Transform, as_chain: bool) -> list[Figure]:
    exact = None
    if item.kind in ("ellipse", "capsule"):
        points, exact = rounded(item, frame)
    else:
        points = [frame.point(v) for v in (rectangle(item.size) if item.kind == "rectangle" else item.points)]
    if item.kind == "polyline":
        return line(points, False)
    if item.kind == "rectangle" and not all(item.size):
        return line([points[0], points[2]], False)
    if len(points) > limits.POLYGON_POINTS:
        raise item.place.error(
            f"a polygon may have {limits.POLYGON_POINTS:,} points: use a polyline, which may have more"
        )
    try:
        if as_chain:
            return line(polygons.simple_ring(points)[::-1], True)
        return [exact] if exact else convex_pieces(points)
    except polygons.NotSimple:
        raise item.place.error("the polygon crosses itself") from None


def check_range(box: polygons.Box, place: Place) -> None:
    far = max(abs(side) for side in box) / PIXEL
    if far > limits.POSITION:
        raise place.error(
            f"it reaches {far:,.0f} pixels from the origin, and the most is {limits.POSITION:,}"
        )


def tile_frame(use: TileUse, corner: Transform, size: Vector) -> Transform:
    """From a tile's own pixels, when it is drawn at `size` with its bottom left at `corner`."""
    width, height = use.tile.size
    scale_x, scale_y = size[0] / width, size[1] / height
    if use.tileset.keeps_aspect:
        scale_x = scale_y = min(scale_x, scale_y)
    across, down = size[::-1] if use.flips & FLIP_DIAGONAL else size
    frame = corner.moved(
        (use.tileset.offset[0] * scale_x + across / 2, use.tileset.offset[1] * scale_y - down / 2)
    )
    frame = frame.with_axes((-1 if use.flips & FLIP_X else 1, 0), (0, -1 if use.flips & FLIP_Y else 1))
    if use.flips & FLIP_DIAGONAL:
        frame = frame.with_axes((0, 1), (1, 0))
    return frame.with_axes((scale_x, 0), (0, scale_y)).moved((-width / 2, -height / 2))


def object_frame(item: MapObject, outer: Transform) -> Transform:
    """Its origin is the top left of the object's rectangle, or the origin of its points."""
    frame = outer.moved(item.position).turned(item.degrees)
    if item.tile:
        anchor = item.tile.tileset.anchor
        frame = frame.moved((-anchor[0] * item.size[0], -anchor[1] * item.size[1]))
    return frame


def marker(item: MapObject, outer: Transform, properties: Properties, with_path: bool) -> Marker:
    frame = object_frame(item, outer)
    points = item.points or rectangle((0, 0) if item.kind == "point" else item.size)
    (left, right), (top, bottom) = ((min(p[k] for p in points), max(p[k] for p in points)) for k in (0, 1))
    tile = item.tile.tile.properties if item.tile else {}
    return Marker(
        item.name,
        Surface.of({**properties, **tile, **item.properties}).tag,
        frame.point(((left + right) / 2, (top + bottom) / 2)),
        (round((right - left) / 2 * PIXEL), round((bottom - top) / 2 * PIXEL)),
        math.radians(math.remainder(item.degrees, 360)),
        tuple(frame.point(v) for v in item.points) if with_path else (),
    )


def tile_markers(use: TileUse, frame: Transform, properties: Properties) -> list[Marker]:
    inherited = {**properties, **use.tile.properties}
    return [marker(item, frame, inherited, False) for item in use.tile.objects if item.kind == "point"]


def object_figures(
    item: MapObject, outer: Transform, properties: Properties, report: Report
) -> Iterator[tuple[Figure, Surface]]:
    """For any object but a tile. `properties` includes its own."""
    if item.kind in ("point", "text") or not properties.get("solid", True):
        return
    figures = outline_figures(item, object_frame(item, outer), bool(properties.get("chain")))
    if not figures:
        report.warn(item.place, f"the {item.kind} is too thin or too small to collide, and is left out")
    for figure in figures:
        yield figure, Surface.of(properties)


def tile_figures(
    use: TileUse, frame: Transform, layer: Properties, own: Properties, report: Report
) -> Iterator[tuple[Figure, Surface]]:
    """`own` is the properties of the tile object, if this is one."""
    if not {**layer, **own}.get("solid", True):
        return
    inherited = {**layer, **use.tile.properties}
    for item in use.tile.objects:
        # Making a tile object solid does not undo a shape's own "solid = false".
        if item.properties.get("solid", True):
            yield from object_figures(item, frame, {**inherited, **item.properties, **own}, report)

    whole = {**inherited, **own}
    has_shapes = any(item.kind not in ("point", "text") for item in use.tile.objects)
    if not has_shapes and whole.get("solid", any(whole.get(flag) for flag in TILE_FLAGS)):
        for figure in convex_pieces([frame.point(v) for v in rectangle(use.tile.size)]):
            yield figure, Surface.of(whole)
