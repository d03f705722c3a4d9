"""The options that choose what collides, such as --solid layer:rocks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from fnmatch import fnmatchcase

Label = tuple[str, str]  # what a selector can name, such as ("class", "door")

KINDS = ("layer", "property", "class", "value", "tile")  # from the least particular
NUMBERS = re.compile(r"\d{1,10}(-\d{1,10})?(,\d{1,10}(-\d{1,10})?)*", re.ASCII)


class Role(Enum):
    SOLID = "solid"
    ONE_WAY = "one-way"
    SENSOR = "sensor"
    SHAPES = "shapes"  # only what is drawn collides: an object, or a tile's collision shapes
    IGNORE = "ignore"


def fits(text: str, pattern: str) -> bool:
    text, pattern = text.casefold(), pattern.casefold()
    return text == pattern or fnmatchcase(text, pattern)


def is_among(number: str, numbers: str) -> bool:
    spans = (span.split("-") for span in numbers.split(","))
    return number.isdecimal() and any(int(span[0]) <= int(number) <= int(span[-1]) for span in spans)


@dataclass
class Choice:
    role: Role
    kind: str
    pattern: str
    used: bool = False

    @staticmethod
    def parse(role: Role, selector: str) -> Choice:
        kind, _, pattern = selector.partition(":")
        if kind not in KINDS or not pattern:
            raise ValueError(f"it should be {', '.join(KINDS[:-1])} or {KINDS[-1]}, then a colon and a name")
        if kind == "tile" and not NUMBERS.fullmatch(pattern.rpartition(":")[2]):
            raise ValueError("tiles are given by id, as in tile:3, tile:0-7,12 or tile:TILESET:3")
        return Choice(role, kind, pattern)

    def __str__(self) -> str:
        return f"--{self.role.value} {self.kind}:{self.pattern}"

    def selects(self, text: str) -> bool:
        if self.kind == "tile":
            (tileset, _, number), (wanted, _, numbers) = text.rpartition(":"), self.pattern.rpartition(":")
            return fits(tileset, wanted or "*") and is_among(number, numbers)
        if self.kind == "value" and NUMBERS.fullmatch(self.pattern):
            return is_among(text, self.pattern)
        if self.kind == "property" and "=" not in self.pattern:
            name, _, value = text.partition("=")
            return fits(name, self.pattern) and value.lower() not in ("false", "0", "no")
        return fits(text, self.pattern)


def choose(choices: Sequence[Choice], labels: Sequence[Label]) -> Choice | None:
    """The most particular of those that select any of the labels, and then the last."""
    found = [c for c in choices if any(kind == c.kind and c.selects(text) for kind, text in labels)]
    for choice in found:
        choice.used = True
    found.sort(key=lambda choice: KINDS.index(choice.kind))
    return found[-1] if found else None
