"""The custom properties that mean something to clack, and the labels by which options choose things."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Union

from . import limits
from .choices import Label
from .document import NUMBER, Node
from .report import Report, quoted

Properties = Mapping[str, Union[bool, int, float, str]]

# The fields of clack_material and clack_filter, with their ranges.
MATERIAL = {
    "friction": (0, 7),
    "restitution": (0, 2),
    "rolling_resistance": (0, 1),
    "surface_speed": (-25_600, 25_600),
    "kick": (0, 25_600),
}
FILTER = {"filter_category": (0, 0xFFFF), "filter_ignores": (0, 0xFFFF), "filter_group": (-0x8000, 0x7FFF)}
TILE_FLAGS = ("sensor", "one_way")
FLAGS = (*TILE_FLAGS, "contact_events", "hit_events", "pre_solve")
DEFAULT_FRICTION = 0.6

BY_LETTERS = {name.replace("_", ""): name for name in (*MATERIAL, *FILTER, *FLAGS, "solid", "chain", "tag")}


# Other engines' names for "solid". Their values are of every sort, so none is an error.
COLLIDES = "collides"
ALIASES = re.compile(r"(is|has|can)?(collides?|collidable|collider|collisions?|solid)|blocked|impassable")
TRUTH = {
    "true": True,
    "1": True,
    "yes": True,
    "": True,
    "false": False,
    "0": False,
    "no": False,
    "none": False,
}


def letters(name: str) -> str:
    """one_way, oneWay and "One way" are the same property."""
    return re.sub(r"[\s_-]", "", name).lower()


def known_name(name: str) -> str | None:
    return BY_LETTERS.get(letters(name))


def labelled(kind: str, names: Iterable[str]) -> Properties:
    """Labels are kept among the properties, so that they are inherited as those are."""
    return {f"{kind}:{name}": True for name in names if name}


def labels_of(properties: Properties) -> Iterator[Label]:
    for key, value in properties.items():
        kind, _, name = key.partition(":")
        if name:
            yield kind, f"{name}={value}" if kind == "property" else name


def read_name(node: Node, key: str) -> str:
    name = node.text(key, "")
    if len(name.encode(errors="replace")) > limits.NAME_BYTES:
        raise node.wrong(key, f"at most {limits.NAME_BYTES} bytes long")
    return name


def read_value(name: str, item: Node) -> bool | int | float | str:
    if name in MATERIAL:
        return item.number("value", None, *MATERIAL[name])
    if name in FILTER:
        return item.integer("value", None, *FILTER[name])
    if name != "tag":
        return item.flag("value")
    value = item.value("value")
    return (
        read_name(item, "value")
        if isinstance(value, str) and not NUMBER.fullmatch(value)
        else item.integer("value")
    )


def member_names(item: Node) -> list[str]:
    value = item.fields.get("value")
    if isinstance(value, dict):
        return list(value)
    return [member.text("name") for member in item.children("properties", "member")]


def read_items(items: Iterable[Node], report: Report) -> Properties:
    """Each has a "name" and a "value"."""
    found: dict[str, bool | int | float | str] = {}
    for item in items:
        spelling, value = item.text("name"), item.fields.get("value")
        name, text = known_name(spelling), str(value).lower() if isinstance(value, bool) else str(value)
        is_alias, truth = ALIASES.fullmatch(letters(spelling)), TRUTH.get(text.strip().lower())
        if name in found:
            raise item.place.error(f"{quoted(name)} is given twice")
        if name:
            found[name] = read_value(name, item)
        elif is_alias and truth is not None:
            found[COLLIDES] = truth
        elif is_alias:
            selector = quoted(f"property:{spelling}={text}")
            report.warn(
                item.place,
                f"it is neither true nor false, so only an option reads it, such as --solid {selector}",
            )
        found[f"property:{spelling}"] = text
        for member in filter(known_name, member_names(item)):
            report.warn(item.place, f"the member {quoted(member)} is not read: make it a property of its own")
    return found


def read_properties(node: Node, report: Report) -> Properties:
    old = node.fields.get("properties")
    if isinstance(old, dict):  # before Tiled 1.2
        node = Node(
            {"properties": [{"name": name, "value": value} for name, value in old.items()]}, node.place
        )
    return read_items(node.children("properties", "property"), report)


def read_with_class(node: Node, report: Report) -> Properties:
    """A tile's or object's class is its tag, unless a property gives one. Only Tiled 1.9 says "class"."""
    name = read_name(node, "type") or read_name(node, "class")
    return {**({"tag": name} if name else {}), **labelled("class", [name]), **read_properties(node, report)}


@dataclass(frozen=True)
class Surface:
    """All of a shape but its geometry."""

    material: tuple[tuple[str, float], ...] = ()
    filter: tuple[tuple[str, int], ...] = ()
    flags: tuple[str, ...] = ()
    tag: int | str = 0

    @staticmethod
    def of(properties: Properties) -> Surface:
        material = {name: float(properties[name]) for name in MATERIAL if name in properties}
        tag = properties.get("tag") or 0
        return Surface(
            tuple({"friction": DEFAULT_FRICTION, **material}.items()) if material else (),
            tuple((n.removeprefix("filter_"), int(properties[n])) for n in FILTER if properties.get(n)),
            tuple(name for name in FLAGS if properties.get(name)),
            tag if isinstance(tag, str) else int(tag),
        )

    def of_tile(self) -> Surface:
        """The part that a clack_tile can hold."""
        return Surface(self.material, (), tuple(f for f in self.flags if f in TILE_FLAGS), self.tag)

    def of_tilemap(self) -> Surface:
        """The rest."""
        return Surface((), self.filter, tuple(f for f in self.flags if f not in TILE_FLAGS))
