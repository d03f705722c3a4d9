"""Print the size of each flash image, and then where the bytes go: by file, and the largest functions."""

from __future__ import annotations

import argparse
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

SHOWN = 25


class Section(NamedTuple):
    name: str
    file: str
    size: int


def read_sections(link_map: str) -> list[Section]:
    """The linker's map gives the size that strings had before it merged them, so sizes are cut at the next address."""
    placed = link_map.partition("Linker script and memory map")[2]
    rows = re.findall(r"^ \.(?:text|s?rodata)\.?(\S*)\s+0x(\w+)\s+0x(\w+) (\S+)$", placed, flags=re.MULTILINE)
    sections = []
    for (name, address, size, origin), following in zip(rows, [*rows[1:], None]):
        room = int(following[1], 16) - int(address, 16) if following else int(size, 16)
        source = re.search(r"(\w+\.c)\.o(?:bj)?\)?$", origin)
        if re.search(r"libgcc\.a|libc\.a", origin) or not source:
            name, file = name or origin.rpartition("(")[2].rstrip(")"), "(support routines)"
        else:
            name, file = "(strings)" if re.search(r"\bstr1\.", name) else name, source[1]
        sections.append(Section(name, file, max(0, min(int(size, 16), room))))
    return sections


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the targets flash_NAME left their files")
    parser.add_argument("images", nargs="+", help="their names, with the largest last")
    args = parser.parse_args()
    files: dict[str, Counter[str]] = {image: Counter() for image in args.images}
    parts: dict[str, Counter[str]] = {image: Counter() for image in args.images}
    for image in args.images:
        size = (args.folder / f"{image}.bin").stat().st_size
        print(f"{image} flash={size}")
        for section in read_sections((args.folder / f"{image}.map").read_text()):
            files[image][section.file] += section.size
            parts[image][f"{section.name}, {section.file}"] += section.size
        files[image]["(padding and the rest)"] = size - sum(files[image].values())

    print("#\n#", *(f"{image:>6}" for image in args.images))
    for file, _ in files[args.images[-1]].most_common():
        print("#", *(f"{files[image][file] or '':6}" for image in args.images), f" {file}")
    for image in args.images:
        print(f"#\n# The largest in {image}:")
        for name, size in parts[image].most_common(SHOWN):
            print(f"# {size:6}  {name}")


if __name__ == "__main__":
    main()
