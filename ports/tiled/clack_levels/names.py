"""Makes names from a map safe in C."""

from __future__ import annotations

import re
import unicodedata
import zlib

LONGEST = 48


def words(name: str) -> str:
    """Letters, digits and single underscores; it may be empty. A name with no Latin letter gives its code points."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    if any(c.isalpha() for c in plain) and not re.search("[A-Za-z]", plain):
        points = "_".join(f"{ord(c):04X}" for c in unicodedata.normalize("NFC", name))
        return (
            f"U{points}"
            if len(points) < LONGEST
            else f"U{points[:LONGEST - 10]}_{zlib.crc32(points.encode()):08X}".replace("__", "_")
        )
    return re.sub(r"[^A-Za-z0-9]+", "_", plain)[:LONGEST].strip("_")


def level_name(name: str) -> str:
    """A prefix that starts with a letter, and is not clack's own."""
    prefix = words(name).lower()
    return prefix if re.match(r"(?!clack(_|$))[a-z]", prefix) else f"level_{prefix}".rstrip("_")


def string(text: str) -> str:
    """A literal that is safe in a comment too: it holds no star, trigraph or byte outside ASCII."""
    data = text.encode(errors="replace")
    return '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\?*' else f"\\{b:03o}" for b in data) + '"'


def tag_number(tag: int | str) -> int:
    """A name has the same number in every level, so that one piece of game code serves them all."""
    return tag if isinstance(tag, int) else zlib.crc32(tag.encode(errors="replace")) & 0x7FFFFFFF | 0x40000000


class Constants:
    """The members of one enum. A name that is taken gets a number after it."""

    def __init__(self, prefix: str, taken: set[str]) -> None:
        """`taken` is shared by all the enums of a header."""
        self.prefix, self.taken = prefix, taken
        self.members: dict[str, str] = {}
        self.repeats: dict[str, int] = {}

    def add(self, name: str, value: int) -> str:
        stem = identifier = f"{self.prefix}_{words(name).upper() or 'UNNAMED'}"
        while identifier in self.taken:
            self.repeats[stem] = self.repeats.get(stem, 1) + 1
            identifier = f"{stem}_{self.repeats[stem]}"
        self.taken.add(identifier)
        self.members[identifier] = f"    {identifier} = {value}, /* {string(name)} */\n"
        return identifier

    def text(self, comment: str) -> str:
        return f"/* {comment} */\nenum {{\n{''.join(self.members.values())}}};\n\n" if self.members else ""
