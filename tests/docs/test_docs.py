"""The manual against the product: its C compiles, its names and links exist, and its layers are the source's."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "tests/bench/README.md"]

# What a page's snippets take to be the game's own.
WORLD = "clack_world world;"
GIVEN = {
    "bodies": WORLD + "void place_sprite(uint32_t, clack_vec2, clack_real);",
    "contacts": WORLD + "enum { COIN = 1 }; void play_thud(clack_vec2, clack_real);",
    "cutting": WORLD + "clack_body crate;",
    "fields": WORLD + "clack_body ground;",
    "determinism": "void refuse_link_play(void);",
    "joints": WORLD + "clack_body table, bat; bool pressed;",
    "mover": WORLD + "clack_real dt, run; bool jump, down; clack_shape level; clack_tilemap map;",
    "queries": WORLD + """clack_body player; clack_vec2 eye, target; clack_aabb screen;
        void spark_at(clack_vec2, clack_vec2); void plot_line(void *, clack_vec2, clack_vec2, int32_t);""",
    "saves": WORLD + "clack_tilemap level; clack_polygon hull; FILE *file; clack_world_def def; clack_status status; void stop(void);",
    "terrain": WORLD + "clack_body ground; clack_event event; enum { POINTS = 40 }; clack_vec2 points[POINTS];",
    "ldtk": WORLD,
    "levels": WORLD + "int32_t column, row;",
}

CAVE = """<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
<layer name="ground" width="1" height="1"><properties><property name="solid" type="bool" value="true"/></properties>
<data encoding="csv">1</data></layer>
<objectgroup name="marks"><object id="1" name="start" x="8" y="8"><point/></object></objectgroup></map>"""


def program_of(page):
    """A page's snippets in order. What is static, an enum or an include goes outside the function."""
    outside, inside = [], []
    for snippet in re.findall(r"^```c\n(.*?)^```", page.read_text(), re.S | re.M):
        depth, into = 0, inside
        for line in snippet.splitlines():
            if depth == 0:
                into = outside if line.startswith(("static ", "enum ", "#")) else inside
            into.append(line)
            depth += line.count("{") - line.count("}")
    given = GIVEN.get(page.stem, "")
    lines = ["#include <clack/clack.h>", "#include <stdio.h>", given, *outside, "void game(void) {", *inside, "}"]
    return "\n".join(lines) if outside or inside else None


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_every_snippet_compiles_in_both_formats(self):
        programs = {page.name: program for page in PAGES if (program := program_of(page))}
        self.assertGreater(len(programs), 10)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "cave.tmx").write_text(CAVE)
            subprocess.run([sys.executable, "-B", ROOT / "ports/tiled/tiled_to_c.py", "cave.tmx", "cave.c"], cwd=folder, check=True)
            subprocess.run([sys.executable, "-B", ROOT / "ports/tiled/ldtk_to_c.py", ROOT / "examples/rooms/rooms.ldtk", "rooms.c"], cwd=folder, check=True)
            for name, program in programs.items():
                for flags in [], ["-DCLACK_FIXED"]:
                    command = [os.environ.get("CC", "cc"), "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-Wno-unused",
                               "-fsyntax-only", f"-I{ROOT}/include", f"-I{folder}", *flags, "-xc", "-"]
                    done = subprocess.run(command, input=program, capture_output=True, text=True, check=False)
                    with self.subTest(name, flags=flags):
                        self.assertEqual(done.returncode, 0, done.stderr)

    def test_every_name_exists(self):
        files = [ROOT / "CMakeLists.txt", ROOT / "dev", ROOT / "src/numbers/clack_target.h"]
        for pattern in "include/clack/**/*.h", "cmake/*.cmake", "ports/tiled/*.h", "ports/tiled/*.cmake", "ports/*/Kconfig":
            files += ROOT.glob(pattern)
        known = set(re.findall(r"\w+", "".join(file.read_text() for file in files)))
        for page in PAGES:
            for name in re.findall(r"`((?:clack|CLACK)_\w+)[`(]", page.read_text()):
                found = any(word.startswith(name) for word in known) if name.endswith("_") else name in known
                self.assertTrue(found, f"{page.name} names {name}")

    def test_every_link_and_command_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists() and (not anchor or anchor in anchors_of(target)), f"{page.name}: {path}#{anchor}")
            for command in re.findall(r"\./dev (\w+)", page.read_text()):
                self.assertTrue((ROOT / "tools/commands" / command).exists(), f"{page.name}: ./dev {command}")

    def test_includes_point_down_the_layers(self):
        rows = re.findall(r"^\| (`\w+/`.*?) \|", (ROOT / "docs/architecture.md").read_text(), re.M)
        depth = {folder: row for row, text in enumerate(rows) for folder in re.findall(r"(\w+)/", text)}
        for source in ROOT.glob("src/*/*.[ch]"):
            for folder in re.findall(r'#include "\.\./(\w+)/', source.read_text()):
                self.assertGreater(depth[folder], depth[source.parent.name], source)
