"""The command line, and the writing of files."""

from __future__ import annotations

import argparse
import os
import re
import sys
from functools import partial
from pathlib import Path
from typing import Any

from . import ldtk, names, tiled
from .choices import Choice, Role
from .level import Level, convert
from .report import MapError, Place, Report, quoted
from .writer import write_c


def replace_files(texts: dict[Path, str]) -> None:
    """Writes them all beside their places first, so that a failure leaves the old ones."""
    drafts = {}
    try:
        for path, text in texts.items():
            if path.exists() and not path.is_file():
                raise OSError("it is not a plain file")
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.with_name(f".{path.name}.{os.getpid()}")
            drafts[path].write_bytes(text.encode(errors="surrogateescape"))
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise Place(path).error(f"cannot write it: {error.strerror or error}") from None
    finally:
        for draft in drafts.values():
            if os.path.lexists(draft):
                draft.unlink()


def make_rule(target: Path, sources: list[Path]) -> str:
    def escaped(path: Path) -> str:
        return re.sub(r"[ #]", r"\\\g<0>", Path(os.path.abspath(path)).as_posix()).replace("$", "$$")

    return f"{escaped(target)}: {' '.join(dict.fromkeys(map(escaped, sources)))}\n"


def read_choice(role: Role, selector: str) -> Choice:
    try:
        return Choice.parse(role, selector)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{quoted(selector)}: {error}") from None


def add_choices(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "choosing what collides",
        "WHAT is layer:NAME, property:NAME[=VALUE], class:NAME, tile:[TILESET:]IDS or, for an IntGrid, value:NAME. "
        "A name may have * and ?. Each option may be given many times.",
    )

    def chooses(role: Role) -> dict[str, Any]:
        return {
            "action": "append",
            "dest": "choices",
            "default": [],
            "metavar": "WHAT",
            "type": partial(read_choice, role),
        }

    group.add_argument("--solid", help="make it solid", **chooses(Role.SOLID))
    group.add_argument("--one-way", help="make it hold only what comes from above", **chooses(Role.ONE_WAY))
    group.add_argument("--sensor", help="make it a sensor", **chooses(Role.SENSOR))
    group.add_argument(
        "--shapes", help="let only objects and tiles' drawn shapes collide", **chooses(Role.SHAPES)
    )
    group.add_argument("--ignore", help="give it no collision", **chooses(Role.IGNORE))


def parse_arguments(is_project: bool) -> argparse.Namespace:
    what = "an LDtk project" if is_project else "a Tiled map"
    parser = argparse.ArgumentParser(description=f"Converts {what} to const data for clack.")
    parser.add_argument("map", type=Path, help=what)
    parser.add_argument("output", type=Path, help="the C source to write; its header goes beside it")
    parser.add_argument("--name", help="the prefix of its identifiers (default: from the output's name)")
    parser.add_argument("--depfile", type=Path, help="also write a make rule that lists the files read")
    parser.add_argument("--strict", action="store_true", help="fail if there is a warning")
    if is_project:
        parser.add_argument(
            "--level", action="append", default=[], help="convert only the levels of this name"
        )
        parser.add_argument("--local", action="store_true", help="start each level at (0, 0)")
    add_choices(parser)
    arguments = parser.parse_args()
    if not re.fullmatch(r"[\w .+-]+\.c", arguments.output.name):
        parser.error("the output's name should end in .c, and hold only letters, digits, spaces and . _ + -")
    if arguments.name is not None and names.level_name(arguments.name) != arguments.name:
        parser.error(
            f"--name should be a lower-case C identifier, such as {names.level_name(arguments.name)}"
        )
    return arguments


def read_levels(arguments: argparse.Namespace, is_project: bool, report: Report) -> list[Level]:
    """Prints the warnings, even if there is then an error."""
    try:
        if is_project:
            maps = ldtk.Reader(arguments.map, report).read_maps(
                ldtk.Selection(arguments.level, arguments.local)
            )
        else:
            maps = [tiled.Reader(report).read_map(arguments.map)]
        return convert(maps, Place(arguments.map), arguments.choices, report)
    finally:
        for warning in report.warnings:
            print(warning, file=sys.stderr)


def main(is_project: bool) -> int:
    arguments, report = parse_arguments(is_project), Report()
    source: Path = arguments.output
    header = source.with_suffix(".h")
    try:
        levels = read_levels(arguments, is_project, report)
        print("\n  ".join([f"{quoted(arguments.map.name)}:", *report.summary]))
        if arguments.strict and report.warnings:
            raise Place(arguments.map).error("there are warnings, and --strict is given")
        name = arguments.name or names.level_name(source.stem)
        texts = dict(zip((source, header), write_c(levels, arguments.map, name, header.name, is_project)))
        if arguments.depfile:
            texts[arguments.depfile] = make_rule(source, report.files)
        for path in texts:
            if path.resolve() in (read.resolve() for read in report.files):
                raise Place(path).error("the output would replace a file of the map")
        replace_files(texts)
    except MapError as error:
        print(error, file=sys.stderr)
        return 1
    return 0
