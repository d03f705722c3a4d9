"""Says what became of each layer, and what looks as if it should have collided."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .marking import Verdict
from .model import Layer
from .properties import Properties, Surface, labels_of
from .report import Place, Report, quoted
from .vocabulary import Meaning, first_meaning

PASSED_OVER, LISTED = "passed over", "listed"
MOST_NAMED = 12


def some_of(words: Iterable[str]) -> str:
    listed = list(dict.fromkeys(words))
    return ", ".join(listed[:MOST_NAMED]) + (", ..." if listed[MOST_NAMED:] else "")


def outcome_of(surfaces: list[Surface], otherwise: str) -> str:
    if not surfaces:
        return otherwise
    if all("sensor" in surface.flags for surface in surfaces):
        return "sensor"
    return "one-way" if all("one_way" in surface.flags for surface in surfaces) else "solid"


@dataclass
class Tally:
    """Of the layers that have one name."""

    layer: Layer
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)  # by outcome and noun
    reasons: dict[str, dict[str, None]] = field(default_factory=dict)  # by outcome
    doubts: dict[str, None] = field(default_factory=dict)
    has_unmarked_tiles: bool = False

    def collides(self) -> bool:
        return any(outcome not in (PASSED_OVER, LISTED) for outcome, _ in self.counts)

    def __str__(self) -> str:
        parts = []
        for (outcome, noun), count in sorted(self.counts.items(), reverse=True):
            why = f" ({some_of(self.reasons[outcome])})" if self.reasons[outcome] else ""
            parts.append(f"{count:,} {noun}{'s' * (count > 1)} {outcome}{why}")
        return f"layer {quoted(self.layer.name)}: {'; '.join(parts)}"


class Summary:
    def __init__(self) -> None:
        self.tallies: dict[str, Tally] = {}
        self.selectors: dict[str, None] = {}  # of tiles that were passed over on no one's word

    def add(self, layer: Layer, verdict: Verdict, outcome: str, noun: str, count: int = 1) -> None:
        tally = self.tallies.setdefault(layer.name, Tally(layer))
        tally.counts[outcome, noun] += count
        reasons = tally.reasons.setdefault(outcome, {})
        if verdict.reason:
            reasons[verdict.reason] = None
        elif noun == "object" and outcome == "solid":
            reasons["nothing says otherwise"] = None
        elif outcome == PASSED_OVER:
            tally.has_unmarked_tiles = True
            if verdict.doubt:
                tally.doubts[verdict.doubt] = None

    def offer(self, layer: Layer, properties: Properties) -> None:
        """Notes how an option could choose a tile that was passed over."""
        self.selectors[f"layer:{layer.name}"] = None
        for kind, text in labels_of({**layer.properties, **properties}):
            self.selectors[f"{kind}:{text.removesuffix('=true')}"] = None

    def lines(self) -> Iterator[str]:
        return map(str, self.tallies.values())

    def check(self, place: Place, report: Report) -> None:
        if self.selectors and not any(tally.collides() for tally in self.tallies.values()):
            kinds = dict.fromkeys(selector.partition(":")[0] for selector in self.selectors)
            lists = "".join(
                "\n  " + some_of(quoted(s) for s in self.selectors if s.startswith(kind)) for kind in kinds
            )
            raise place.error(f"it has tiles, but nothing collides. Give --solid one of these:{lists}")
        for tally in self.tallies.values():
            layer, meaning = tally.layer, first_meaning(tally.layer.telling_names)
            if tally.doubts:
                names = some_of(map(quoted, tally.doubts))
                report.warn(
                    layer.place, f"this may be ground, but does not collide: give --solid or --ignore {names}"
                )
            elif tally.has_unmarked_tiles and not tally.collides() and layer.telling_names:
                if meaning not in (Meaning.ACTOR, Meaning.AREA):
                    selector = quoted(f"layer:{layer.name}")
                    report.warn(
                        layer.place, f"none of its tiles collides: give --solid or --ignore {selector}"
                    )
