"""Writes the files of a release: see `./dev dist --help`."""

from __future__ import annotations

import gzip
import io
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path

from amalgamate import amalgamate
from c_source import ROOT

MAIN_HEADER = ROOT / "include/clack/clack.h"


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def git(*arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def project_files() -> tuple[list[str], int]:
    """The names of the project's files, and the time to stamp them with."""
    if (ROOT / ".git").exists():
        names, stamp = git("ls-files", "-z"), int(git("log", "-1", "--format=%ct"))
        for name in git("ls-files", "--others", "--exclude-standard").splitlines():
            print(f"warning: git does not track {name}, so the source archive lacks it", file=sys.stderr)
    else:  # an unpacked archive: an empty repository elsewhere lets git apply .gitignore
        with tempfile.TemporaryDirectory() as empty:
            git("init", "-q", "--bare", empty)
            names = git(f"--git-dir={empty}", "--work-tree=.", "ls-files", "-z", "-o", "--exclude-standard")
        stamp = int(MAIN_HEADER.stat().st_mtime)
    return sorted(name for name in names.split("\0") if (ROOT / name).is_file()), stamp


def source_archive(top: str, names: list[str], stamp: int) -> bytes:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name in names:
            data = (ROOT / name).read_bytes()
            entry = tarfile.TarInfo(f"{top}/{name}")
            entry.size, entry.mtime = len(data), stamp
            entry.mode = 0o755 if (ROOT / name).stat().st_mode & 0o100 else 0o644
            tar.addfile(entry, io.BytesIO(data))
    return gzip.compress(archive.getvalue(), mtime=stamp)


def zip_archive(top: str, files: dict[str, str], stamp: int) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as out:
        for name, text in files.items():
            entry = zipfile.ZipInfo(f"{top}/{name}", max(time.gmtime(stamp)[:6], (1980, 1, 1, 0, 0, 0)))
            entry.external_attr = 0o100644 << 16
            out.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def choose_format(header: str, fixed: bool) -> str:
    """A sketch cannot pass -D to a library, so each library's header settles the number format."""
    if fixed:
        other, choice = "clack", "#ifndef CLACK_FIXED\n#define CLACK_FIXED\n#endif\n"
        clash = "defined(CLACK_H) && !defined(CLACK_FIXED)"
    else:
        other, choice, clash = "clack_fixed", "", "defined(CLACK_FIXED)"
    message = f"this library has one number format: for the other, use only the library {other}"
    return f'#if {clash}\n#error "{message}"\n#endif\n{choice}\n{header}'


def arduino_library(name: str, version: str, url: str, header: str, source: str) -> dict[str, str]:
    values = {"name": name, "version": version, "url": url, "format": "float" if name == "clack" else "fixed point"}

    def filled(template: str) -> str:
        return re.sub(r"@(\w+)@", lambda match: values[match[1]], read(ROOT / "ports/arduino" / template))

    return {
        "library.properties": filled("library.properties"),
        "library.json": filled("library.json"),
        "LICENSE": read(ROOT / "LICENSE"),
        "examples/KeepUp/KeepUp.ino": filled("KeepUp/KeepUp.ino"),
        f"src/{name}.h": filled("library.h.in"),
        "src/clack/clack.h": header,
        "src/clack/clack.c": source,
    }


def playdate_project(header: str, source: str) -> dict[str, str]:
    """The template, with all that it needs among its own sources."""
    port = ROOT / "ports/lua"
    files = {"LICENSE": read(ROOT / "LICENSE"), "src/clack/clack.h": header, "src/clack/clack.c": source}
    for path in sorted(path for path in (port / "template").rglob("*") if path.is_file()):
        files[path.relative_to(port / "template").as_posix()] = read(path)
    for path in sorted([*port.glob("binding/*"), *port.glob("playdate.*")]):
        files[f"src/{path.relative_to(port).as_posix()}"] = read(path)
    return {**files, "Source/clack.lua": read(port / "clack.lua"), "types.lua": read(port / "types.lua")}


def release(url: str) -> dict[str, bytes]:
    version = ".".join(re.findall(r"#define CLACK_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)", read(MAIN_HEADER)))
    names, stamp = project_files()
    top = f"clack-{version}"
    banner = f"/* clack {version}, joined by ./dev dist from the files named below.\n\n{read(ROOT / 'LICENSE')}*/\n"
    header, source = amalgamate(ROOT)
    source = banner + source

    files = {
        f"{top}.tar.gz": source_archive(top, names, stamp),
        f"{top}-two-files.zip": zip_archive("clack", {"clack.h": banner + header, "clack.c": source}, stamp),
        f"{top}-playdate.zip": zip_archive("crane", playdate_project(banner + header, source), stamp),
    }
    for number_format, name in ("float", "clack"), ("fixed", "clack_fixed"):
        library = arduino_library(name, version, url, banner + choose_format(header, number_format == "fixed"), source)
        files[f"{top}-arduino-{number_format}.zip"] = zip_archive(name, library, stamp)
    return files


def main() -> None:
    folder, url = Path(sys.argv[1]), sys.argv[2]
    if not url:
        print("warning: Arduino's linter rejects a library with no address: give --url", file=sys.stderr)
    try:
        files = release(url)
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            draft = folder / f".{name}.{os.getpid()}"
            draft.write_bytes(data)
            draft.replace(folder / name)
            print(folder / name)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"dev: no release was made: {error}")


if __name__ == "__main__":
    main()
