"""Splitting and clipping, on a grid of 1/256 pixel, which both number formats hold exactly.
The coordinates are integers, so no decision here depends on rounding."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

from . import limits

PIXEL = 256
THINNEST = 130  # clack takes nothing under 5 mm, which is half a pixel at 100 pixels a metre

Point = tuple[int, int]
Points = tuple[Point, ...]
Box = tuple[int, int, int, int]  # left, top, right, bottom
Item = TypeVar("Item")


class NotSimple(Exception):
    """The outline crosses itself."""


def cross(a: Point, b: Point, c: Point) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def edges(ring: Sequence[Item]) -> Iterator[tuple[Item, Item]]:
    return zip(ring, (*ring[1:], *ring[:1]))


def corners(ring: Sequence[Item]) -> Iterator[tuple[Item, Item, Item]]:
    return zip((*ring[-1:], *ring[:-1]), ring, (*ring[1:], *ring[:1]))


def segments(points: Points, loop: bool) -> list[tuple[Point, Point]]:
    return list(edges(points))[: None if loop else -1]


def are_apart(a: Point, b: Point) -> bool:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) >= THINNEST


def twice_area(ring: Sequence[Point]) -> int:
    return sum(cross((0, 0), a, b) for a, b in edges(ring))


def bounds(points: Sequence[Point]) -> Box:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return min(xs), min(ys), max(xs), max(ys)


def box_ring(box: Box) -> Points:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def from_least(ring: Sequence[Point]) -> Points:
    start = ring.index(min(ring))
    return (*ring[start:], *ring[:start])


def sharpness(a: Point, b: Point, c: Point) -> float:
    """How far b stands out, less what clack might take for a straight line: more, the longer the sides."""
    flat = max(PIXEL / 32, math.dist(a, b) / 12_000, math.dist(b, c) / 12_000)
    return cross(a, b, c) / (math.dist(a, c) or 1) - flat


def width(ring: Sequence[Point]) -> float:
    return min(max(cross(a, b, point) for point in ring) / math.dist(a, b) for a, b in edges(ring))


def tidy_convex(ring: Sequence[Point]) -> Points:
    """A convex ring of positive area, less its flat corners and from its least point; empty for a sliver."""
    kept = [a for a, b in edges(ring) if a != b]
    while len(kept) >= 3:
        least, at = min((sharpness(*corner), i) for i, corner in enumerate(corners(kept)))
        if least > 0:
            return from_least(kept) if width(kept) >= THINNEST else ()
        del kept[at]
    return ()


def simple_ring(points: Sequence[Point]) -> Points:
    """An outline in the direction of positive angles, less needless points. It may touch itself."""
    ring = list(points)
    while len(ring) >= 3:
        idle = next((i for i, corner in enumerate(corners(ring)) if cross(*corner) == 0), None)
        if idle is None:
            break
        del ring[idle]
    if len(ring) < 3:
        return ()
    sides = list(edges(ring))
    for i, (a, b) in enumerate(sides):
        for c, d in sides[:i]:
            if cross(a, b, c) * cross(a, b, d) < 0 and cross(c, d, a) * cross(c, d, b) < 0:
                raise NotSimple
    return from_least(ring if twice_area(ring) > 0 else ring[::-1])


def triangles(ring: Points) -> list[list[int]]:
    """Ear clipping, shortest cut first, which keeps slivers few. A triangle is three indices."""
    left = list(range(len(ring)))

    def cut_length(at: int) -> float:
        a, b, c = (ring[left[(at + step) % len(left)]] for step in (-1, 0, 1))
        others = (ring[i] for i in left if ring[i] not in (a, b, c))
        if cross(a, b, c) <= 0 or any(is_in(a, b, c, p) for p in others):
            return math.inf
        return math.dist(a, c)

    found = []
    lengths = [cut_length(at) for at in left]
    while len(left) >= 3:
        # Where the outline touches itself, a cut can leave a spike of no width.
        around = corners([ring[i] for i in left])
        at = next(
            (i for i, (a, b, c) in enumerate(around) if cross(a, b, c) == 0 and not is_between(a, b, c)), -1
        )
        if at < 0:
            if min(lengths) == math.inf:
                lengths = [cut_length(i) for i in range(len(left))]
            if min(lengths) == math.inf:
                raise NotSimple
            at = lengths.index(min(lengths))
            found.append([left[at - 1], left[at], left[(at + 1) % len(left)]])
        del left[at], lengths[at]
        for neighbour in (at - 1, at % len(left)):
            lengths[neighbour] = cut_length(neighbour)
    return found


def is_in(a: Point, b: Point, c: Point, point: Point) -> bool:
    return cross(c, a, point) >= 0 and cross(a, b, point) >= 0 and cross(b, c, point) >= 0


def is_between(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) > 0


def fits(ring: Sequence[Point]) -> bool:
    turns = [cross(*corner) for corner in corners(ring)]
    return min(turns) >= 0 and sum(turn > 0 for turn in turns) <= limits.CONVEX_POINTS


def widened(sliver: list[Point], inner: set[tuple[Point, Point]]) -> Points:
    """Leaving a sliver out would leave a gap. It grows into its neighbour if it can, and else outward."""
    a, b = max(edges(sliver), key=lambda edge: math.dist(*edge))
    if not are_apart(a, b):
        return ()
    reach = (THINNEST + 2) / math.dist(a, b)
    dx, dy = round((a[1] - b[1]) * reach), round((b[0] - a[0]) * reach)
    if (a, b) in inner:
        apex = max(sliver, key=lambda point: cross(a, b, point))
        return tidy_convex([a, ((a[0] + b[0]) // 2 - dx, (a[1] + b[1]) // 2 - dy), b, apex])
    return tidy_convex([a, b, (b[0] + dx, b[1] + dy), (a[0] + dx, a[1] + dy)])


def split(ring: Points) -> list[Points]:
    """A simple ring as convex polygons that clack takes: triangles, joined again wherever they can be."""
    if not ring:
        return []
    pieces = dict(enumerate([list(range(len(ring)))] if fits(ring) else triangles(ring)))
    owner = {edge: key for key, piece in pieces.items() for edge in edges(piece)}
    cuts = [(a, b) for a, b in owner if a < b and (b, a) in owner]
    for a, b in sorted(cuts, key=lambda cut: -math.dist(ring[cut[0]], ring[cut[1]])):
        key, other_key = owner[a, b], owner[b, a]
        one, other = pieces[key], pieces[other_key]
        i, j = one.index(b), other.index(a)
        joined = (one[i:] + one[:i])[:-1] + (other[j:] + other[:j])[:-1]
        if fits([ring[k] for k in joined]):
            pieces[key] = joined
            del pieces[other_key]
            owner.update({edge: key for edge in edges(joined)})
    inner = {(ring[a], ring[b]) for a, b in owner if (b, a) in owner}
    outlines = ([ring[k] for k in piece] for piece in pieces.values())
    return sorted(filter(None, (tidy_convex(piece) or widened(piece, inner) for piece in outlines)))


def clip(ring: Sequence[Point], box: Box) -> list[Point]:
    """The part of a convex ring, or of a segment, that is in a box. Points may be repeated."""
    kept = list(ring)
    for side, limit in enumerate(box):
        axis, sign = side % 2, 1 if side < 2 else -1
        source, kept = kept, []
        for a, b in edges(source):
            depth_a, depth_b = sign * (a[axis] - limit), sign * (b[axis] - limit)
            if depth_a >= 0:
                kept.append(a)
            if depth_a * depth_b < 0:
                x, y = (round((a[k] * depth_b - b[k] * depth_a) / (depth_b - depth_a)) for k in (0, 1))
                kept.append((x, y))
    return kept
