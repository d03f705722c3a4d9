"""Errors and warnings, which name the file, the place and the cause."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path


class MapError(Exception):
    """A map that cannot be converted. Its text is the whole message."""


def quoted(value: object) -> str:
    """A value from a map, made short and safe to print."""
    text = json.dumps(value, default=str)
    return text if len(text) <= 60 else text[:57] + "..."


@dataclass(frozen=True)
class Place:
    file: Path
    line: int = 0  # 0 where it is not known, as in JSON
    trail: tuple[str, ...] = ()

    def within(self, step: str) -> Place:
        return Place(self.file, self.line, (*self.trail, step))

    def message(self, severity: str, cause: str) -> str:
        line = f":{self.line}" if self.line else ""
        trail = ", ".join(self.trail) + ": " if self.trail else ""
        return f"{self.file}{line}: {severity}: {trail}{cause}"

    def error(self, cause: str) -> MapError:
        return MapError(self.message("error", cause))


@dataclass
class Report:
    """What a conversion has to say besides its result."""

    files: list[Path] = field(default_factory=list)
    summary: list[str] = field(default_factory=list)
    warnings: dict[str, None] = field(default_factory=dict)  # an ordered set

    def warn(self, place: Place, cause: str) -> None:
        self.warnings[place.message("warning", cause)] = None
