"""What the names of layers, classes and values say of collision. docs/levels.md lists the words."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import Enum
from functools import lru_cache


class Meaning(Enum):
    SCENERY = "scenery"
    ACTOR = "actor"  # something of the game's, which is no wall
    ONE_WAY = "one-way"
    AREA = "area"  # which the hero may be in
    SOLID = "solid"
    MATERIAL = "material"  # of which walls are made
    FLOOR = "floor"  # solid from the side, but not from above


# The first that a name has wins, so "ground decoration" is scenery.
WORDS = {
    Meaning.SCENERY: "background foreground back fore bg fg deco decor decoration decorative detail scenery shadow "
    "parallax sky cloud overlay no non not",
    Meaning.ACTOR: "actor camera checkpoint chest coin collectible door enemy entity entrance event exit goal hero "
    "item key light marker mob monster moving npc path pickup player portal region sign sound spawn spawner "
    "spawnpoint sprite start switch teleport trigger warp waypoint zone",
    Meaning.ONE_WAY: "oneway semisolid jumpthrough jumpthru passthrough",
    Meaning.AREA: "acid hazard ladder lava sensor spike water",
    Meaning.SOLID: "collidable collide collider collision ground obstacle platform solid wall",
    Meaning.MATERIAL: "block boundary brick ceiling dirt ice ledge metal mud ramp rock slope stone terrain wood",
    Meaning.FLOOR: "floor grass sand snow",
}


@lru_cache(maxsize=None)
def words_of(name: str) -> frozenset[str]:
    """In the singular too, and with neighbours joined: "OneWay_walls2" has "oneway" and "wall"."""
    parts = [part.lower() for part in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]
    parts += [first + second for first, second in zip(parts, parts[1:])]
    parts += [re.sub(r"(layer|tiles?|map|objects?)$", "", part) for part in parts]
    return frozenset(parts + [re.sub(r"ies$", "y", part).removesuffix("s") for part in parts])


@lru_cache(maxsize=None)
def meaning_of(name: str) -> Meaning | None:
    return next((meaning for meaning, words in WORDS.items() if words_of(name) & set(words.split())), None)


def first_meaning(names: Iterable[str]) -> Meaning | None:
    return next(filter(None, map(meaning_of, names)), None)
