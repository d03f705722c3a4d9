"""Joins the kernel into one header and one source.

Each header is pasted where it is first included. What a source keeps to itself (statics, types, enum
constants and macros) must then not meet another file's: a name that two files declare gets its file's name
as a suffix, and a source's macros end with it.
"""

from __future__ import annotations

import argparse
import re
from collections import Counter
from pathlib import Path

import c_source as c

INCLUDE = re.compile(r'\s*#\s*include\s*(?:"([^"]+)"|<(clack/[^>]+)>)')


class Paster:
    """Replaces includes with their files."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.headers: dict[Path, str] = {}
        self.settled: set[Path] = set()  # pasted outside any #if, so never needed again
        self.open: set[Path] = set()

    def find(self, line: str, includer: Path) -> Path | None:
        match = INCLUDE.match(line)
        if not match:
            return None
        return (includer.parent / match[1] if match[1] else self.root / "include" / match[2]).resolve()

    def own_text(self, path: Path) -> str:
        """A file with no include guard counts as part of each file that includes it."""
        lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
        for at, line in enumerate(lines):
            header = self.find(line, path)
            if header and c.include_guard(header.read_text(encoding="utf-8")):
                lines[at] = f'#include "{header}"\n'
                if header not in self.headers:
                    self.headers[header] = ""  # ends a cycle
                    self.headers[header] = self.own_text(header)
            elif header:
                lines[at] = self.own_text(header)
        return "".join(lines)

    def paste(self, path: Path, text: str, conditional: bool = False) -> str:
        lines = [f"/* ---- {path.relative_to(self.root).as_posix()} ---- */\n"]
        depth = -1 if path in self.headers else 0  # a guard is no condition
        self.open.add(path)
        for line in text.splitlines(keepends=True):
            depth += bool(re.match(r"\s*#\s*if", line)) - bool(re.match(r"\s*#\s*endif", line))
            header = self.find(line, path)
            if not header:
                lines.append(line)
            elif header not in self.settled | self.open:
                lines.append(self.paste(header, self.headers[header], conditional or depth > 0))
        self.open.remove(path)
        if not conditional:
            self.settled.add(path)
        return "".join(lines)


class Names:
    """What one file declares at file scope. A tag is held with its keyword, as `struct name`."""

    def __init__(self, text: str, static_words: set[str]) -> None:
        code, directives = c.tokenize(text)
        self.macros = {macro[0].text for macro in c.macros(directives)}
        self.private = set(self.macros)
        self.all: set[str] = set()
        for declaration in c.declarations(code):
            names = set(c.words(c.declared_names(declaration)))
            self.all |= names
            if {"typedef", *static_words} & set(c.words(c.outermost(declaration))):
                self.private |= names
            if not c.defines_function(declaration):
                self.private |= set(c.enumerators(declaration))
                self.private |= {f"{keyword} {tag}" for keyword, tag, _ in c.bodies(declaration) if tag}
        self.all |= self.private


def words_for_static(texts: list[str]) -> set[str]:
    """`static`, and the macros that stand for it."""
    macros = [c.words(macro) for text in texts for macro in c.macros(c.tokenize(text)[1])]
    return {"static"} | {macro[0] for macro in macros if "static" in macro}


def rename(text: str, names: set[str], macros: set[str], suffix: str) -> str:
    """Members keep their names. A local that shares a name changes too, which is harmless."""
    code, directives = c.tokenize(text)
    members = {
        name
        for keyword, _, body in c.bodies(code)
        if keyword != "enum"
        for member in c.declarations(body)
        for name in c.declared_names(member)
    }
    ends = []
    for tokens in [code, *directives]:
        for before, token in zip(["", *c.words(tokens)], tokens):
            name = f"{before} {token.text}" if before in c.TAG_KEYWORDS else token.text
            is_member = before in (".", "->") or token in members
            if name in names and (name in macros or not is_member):
                ends.append(token.end)
    for end in sorted(ends, reverse=True):
        text = text[:end] + suffix + text[end:]
    return text


def amalgamate(root: Path) -> tuple[str, str]:
    """Returns the texts of clack.h and clack.c."""
    root = root.resolve()
    paster = Paster(root)
    main = root / "include/clack/clack.h"
    paster.headers[main] = paster.own_text(main)
    header = paster.paste(main, paster.headers[main])

    sources = {path: paster.own_text(path) for path in sorted((root / "src").rglob("*.c"))}
    files = {**paster.headers, **sources}
    static_words = words_for_static(list(files.values()))
    names = {path: Names(text, static_words) for path, text in files.items()}
    # One source's macro is gone before the next source begins, so it can meet only other kinds of name.
    lasting = {path: names[path].all - (names[path].macros if path in sources else set()) for path in files}
    uses = Counter(name for each in lasting.values() for name in each)

    parts = ['#include "clack.h"\n']
    for path, text in sources.items():
        own = names[path]
        shared = {name for name in own.private if uses[name] > (name in lasting[path])}
        suffix = "_in_" + re.sub(r"\W", "_", path.stem.removeprefix("clack_"))
        ended = sorted(name + suffix * (name in shared) for name in own.macros)
        text = rename(text, shared, own.macros, suffix) + "".join(f"#undef {name}\n" for name in ended)
        parts.append(paster.paste(path, text))
    return header, "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description="Write clack.h and clack.c, unless they are up to date.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in zip(["clack.h", "clack.c"], amalgamate(Path(__file__).resolve().parents[2])):
        path = folder / name
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
