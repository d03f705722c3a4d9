"""usage: surface.py RECORD [--write]

Compares the public surface with its record. Each line of the record is one promise: a declaration, a field and
its place, a constant and its value, a macro, or a name in the build or the tools. --write adds what is new, and
removes nothing."""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import c_source as c
from c_source import FORMATS, ROOT

HEADING = "# The public surface. `./dev lint surface` fails if a line no longer holds. Never edit or remove one.\n"
MAY_CHANGE = re.compile(r"CLACK_(VERSION_\w+|SIMULATION_VERSION|SAVE_VERSION)")

# For each sort of name outside the headers, the files that have them and how to find one.
NAMES = {
    "cmake target": (["CMakeLists.txt"], r"add_library\((clack::\w+)"),
    "cmake option": (["CMakeLists.txt", "cmake/development.cmake"], r"(?:option|set)\((CLACK_\w+) (?:\"|\w+ CACHE)"),
    "cmake function": (["ports/tiled/tiled.cmake"], r"function\((clack_[^)]*)"),
    "pkg-config": (["cmake/install.cmake"], r"^clack_install_pkg_config\((\S+)"),
    "kconfig": (["zephyr/Kconfig", "ports/esp-idf/Kconfig"], r"config (CLACK\w*)"),
    "switch": (["src/numbers/clack_target.h"], r"(?:ifndef |defined\()(CLACK_(?!\w+_H\b)\w+)"),
    "tiled_to_c.py": (["ports/tiled/clack_levels/command.py"], r'add_argument\(\s*"(--[\w-]+)'),
}


def spelled(tokens: list[c.Token]) -> str:
    text = " ".join(c.words(tokens))
    return re.sub(r"(?<=[(\[*]) | (?=[,;)\[\]])|(?<=\w) (?=\((?!\s?\*))", "", text)


def is_private(name: str) -> bool:
    return name.endswith("_")


def constants(body: list[c.Token]) -> Iterator[str]:
    value = -1
    for item in c.split(body, ","):
        value = int("".join(c.words(item[2:])), 0) if len(item) > 1 else value + 1
        yield f"constant {item[0].text} = {value}"


def fields(owner: str, body: list[c.Token]) -> Iterator[str]:
    """A field keeps its place, since an initialiser may list values in order."""
    place = 0
    for member in c.declarations(body):
        first, *others = c.split(member[:-1], ",")
        name = c.declared_name(first)
        base = [token for token in first if name and token.start < name.start and token.text != "*"]
        for declarator in [first, *(base + other for other in others)]:
            name = c.declared_name(declarator)
            if name and not is_private(name.text):
                yield f"field {owner} {place}: {spelled(declarator)}"
                place += 1


def promises(declaration: list[c.Token]) -> Iterator[str]:
    if c.defines_function(declaration):
        declaration = declaration[: c.words(declaration).index("{")]
    names = [name.text for name in c.declared_names(declaration)]
    if any(map(is_private, names)):
        return
    for keyword, tag, body in c.bodies(declaration):
        yield from constants(body) if keyword == "enum" else fields(tag, body)
        yield from (f"type {name}" for name in names)
        return
    if declaration[0].text == "extern":
        yield from (f"object {declaration[2].text} {name}" for name in names)
    else:
        yield "declaration " + spelled(declaration).rstrip(";")


def public_text(flags: list[str]) -> str:
    """The public headers once the preprocessor has chosen among their branches, with their macros."""
    command = ["gcc", "-E", "-dD", "-fdirectives-only", f"-I{ROOT}/include", *flags, f"{ROOT}/ports/tiled/clack_level.h"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    _, *pieces = re.split(r'^# \d+ "(.*)".*$', output, flags=re.MULTILINE)
    files = zip(pieces[::2], pieces[1::2])
    text = "".join(part for path, part in files if path.startswith(str(ROOT)) and "/private/" not in path)
    return re.sub(r"CLACK_(BEGIN|END)_C_", "", text)


def header_surface(flags: list[str]) -> Iterator[str]:
    text = public_text(flags)
    code, directives = c.tokenize(text)
    for declaration in c.declarations(code):
        yield from promises(declaration)
    for macro in c.macros(directives):
        name = macro[0]
        if is_private(name.text) or name.text.endswith("_H"):
            continue
        if text[name.end] == "(":
            yield f"macro {name.text}({spelled(c.inside(macro, 1))})"
        else:
            yield f"macro {name.text}" + ("" if MAY_CHANGE.fullmatch(name.text) else f" = {spelled(macro[1:])}")


def surface() -> set[str]:
    each = {name: set(header_surface(flags)) for name, flags in FORMATS.items()}
    found = set.intersection(*each.values())
    found |= {f"{line} (in {name})" for name, lines in each.items() for line in lines - found}
    for sort, (files, pattern) in NAMES.items():
        for file in files:
            found |= {f"{sort} {name}" for name in re.findall(pattern, (ROOT / file).read_text(), re.MULTILINE)}
    parsers = r"function\((clack_\w+).*\n.*PARSE_ARGV \d arg (.*)"
    for function, keywords in re.findall(parsers, (ROOT / "ports/tiled/tiled.cmake").read_text()):
        found |= {f"cmake keyword {function} {word}" for word in re.findall(r"\w+", keywords)}
    return found


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--write"]):
        sys.exit(__doc__)
    record, present = Path(sys.argv[1]), surface()
    promised = set(record.read_text().splitlines()[1:])
    if sys.argv[2:]:
        promised |= present
        record.write_text(HEADING + "".join(f"{line}\n" for line in sorted(promised)))
    for line in sorted(promised - present):
        print(f"removed or changed: {line}")
    for line in sorted(present - promised):
        print(f"new, and to be recorded with {sys.argv[0]} {record} --write: {line}")
    return int(present != promised)


if __name__ == "__main__":
    sys.exit(main())
