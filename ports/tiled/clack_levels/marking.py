"""Decides what collides: by clack's own properties, or else by the options, or else as authors usually mark it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .choices import Choice, Label, Role, choose
from .model import Layer, MapObject, TileUse
from .properties import COLLIDES, FILTER, FLAGS, MATERIAL, Properties, labels_of
from .report import quoted
from .vocabulary import Meaning, first_meaning

DEFAULTS: dict[Role, Properties] = {
    Role.SOLID: {"solid": True},
    Role.ONE_WAY: {"solid": True, "one_way": True},
    Role.SENSOR: {"solid": True, "sensor": True},
    Role.SHAPES: {},
    Role.IGNORE: {"solid": False},
}
WALLS = {Meaning.SOLID: Role.SOLID, Meaning.ONE_WAY: Role.ONE_WAY}
LIKE_GROUND = (*WALLS, Meaning.MATERIAL, Meaning.FLOOR)
NO_WALLS = (Meaning.SCENERY, Meaning.ACTOR, Meaning.AREA)


@dataclass(frozen=True)
class Verdict:
    role: Role
    reason: str = ""  # empty if nothing said what it is
    is_stated: bool = False  # by a property or an option, and so no guess
    doubt: str = ""  # the selector of something unmarked that looks like ground


def by_name(role: Role, names: Sequence[str]) -> Verdict:
    return Verdict(role, "the name " + quoted(next(name for name in names if first_meaning([name]))))


def judge_walls(layer: Layer, classes: Sequence[str], no_wall: Role) -> Verdict | None:
    """What the names settle for tiles and objects alike."""
    own, outer = first_meaning(classes), first_meaning(layer.telling_names)
    if outer is Meaning.SCENERY:
        return by_name(no_wall, layer.telling_names)
    if own in WALLS:
        return by_name(WALLS[own], classes)
    if own in NO_WALLS:
        return by_name(no_wall, classes)
    if outer in WALLS:
        return by_name(WALLS[outer], layer.telling_names)
    return None


def judge_tile(layer: Layer, classes: Sequence[str]) -> Verdict:
    doubt = f"class:{classes[0]}" if first_meaning(classes) is Meaning.MATERIAL else ""
    return judge_walls(layer, classes, Role.SHAPES) or Verdict(Role.SHAPES, doubt=doubt)


def judge_value(layer: Layer, names: Sequence[str]) -> Verdict:
    """A value of an IntGrid layer has no picture, so its name says more than a tile's class does."""
    own, outer = first_meaning(names), first_meaning(layer.telling_names)
    if outer is Meaning.SCENERY:
        return by_name(Role.IGNORE, layer.telling_names)
    if own is Meaning.AREA:
        return by_name(Role.SENSOR, names)
    if own in NO_WALLS:
        return by_name(Role.IGNORE, names)
    if own is Meaning.ONE_WAY or (outer is not Meaning.ONE_WAY and own in (Meaning.SOLID, Meaning.MATERIAL)):
        return by_name(WALLS.get(own, Role.SOLID), names)
    if outer in (*WALLS, Meaning.MATERIAL, Meaning.AREA):
        return by_name(
            Role.SENSOR if outer is Meaning.AREA else WALLS.get(outer, Role.SOLID), layer.telling_names
        )
    return Verdict(Role.IGNORE, doubt=f"value:{names[0]}")


def judge_object(layer: Layer, item: MapObject, classes: Sequence[str]) -> Verdict:
    if verdict := judge_walls(layer, classes, Role.IGNORE):
        return verdict
    own, outer = first_meaning(classes), first_meaning(layer.telling_names)
    if outer in NO_WALLS:
        return by_name(Role.IGNORE, layer.telling_names)
    if own in LIKE_GROUND or outer in LIKE_GROUND:
        return by_name(Role.SHAPES, [*classes, *layer.telling_names])
    if classes and not item.tile:
        return Verdict(Role.IGNORE, f"the class {quoted(classes[0])}")
    if first_meaning([item.name]) in NO_WALLS:
        return by_name(Role.IGNORE, [item.name])
    return Verdict(Role.SHAPES)


def judge(layer: Layer, use: TileUse | None, item: MapObject | None, choices: Sequence[Choice]) -> Verdict:
    """Of a tile in a layer, an object, or a tile object."""
    own: Properties = {**(use.tile.properties if use else {}), **(item.properties if item else {})}
    whole = {**layer.properties, **own}
    labels: list[Label] = [*(("layer", name) for name in layer.names), *labels_of(whole)]
    if use:
        labels.append(("tile", f"{use.tileset.name}:{use.number}"))
    if choice := choose(choices, labels):
        return Verdict(choice.role, str(choice), True)
    if "solid" in whole:
        return Verdict(Role.SHAPES, 'the property "solid"', True)
    if COLLIDES in whole:
        collides = whole[COLLIDES] and (item or layer.properties.get(COLLIDES, True))
        return Verdict(Role.SOLID if collides else Role.IGNORE, "a property", True)

    classes, values = ([text for kind, text in labels if kind == wanted] for wanted in ("class", "value"))
    if values:
        return judge_value(layer, values)
    if not item:
        return judge_tile(layer, classes)
    verdict = judge_object(layer, item, classes)
    is_physical = any(whole.get(key) for key in (*FLAGS, "chain")) or own.keys() & {*MATERIAL, *FILTER}
    return (
        Verdict(Role.SHAPES, "its properties", True)
        if is_physical and verdict.role is Role.IGNORE
        else verdict
    )


def inherited(verdict: Verdict, layer: Layer, use: TileUse | None) -> Properties:
    """The layer's properties, over those that the verdict stands for."""
    defaults = dict(DEFAULTS[verdict.role])
    if use and "solid" in use.tile.properties:
        defaults.pop("solid", None)
    return {**defaults, **layer.properties}
