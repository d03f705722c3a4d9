"""The C that is written compiles strictly, and the CMake function keeps it up to date."""

import json
import os
import shutil

from test_support import *

ROOT = HERE.parent.parent
CC, CMAKE = os.environ.get("CC", "cc"), os.environ.get("CMAKE", "cmake")
STRICT = ["-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror", f"-I{ROOT}/include"]
NAMES = [
    *("int", "2 up", "a b", "a-b", "a b 2", "%s%n", "caf\u00e9", "\u30b4\u30fc\u30eb", "\u202e1", "x" * 900),
    *('"; exit(1); "', "*/ oops /*", "/*", "back\\", "what??/", "two\nlines\r#error", "\x017", "@"),
]


class Compiles(MapTest):
    def run_here(self, *line):
        result = subprocess.run(line, cwd=self.folder, capture_output=True, timeout=250)
        self.assertEqual(result.returncode, 0, (result.stdout + result.stderr).decode())
        return result.stdout

    def convert(self, path, output):
        result = self.command(path, output)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_in_both_formats_with_no_writable_data(self):
        self.convert(HERE / "sampler.tmx", "sampler.c")
        self.convert(self.write("empty.tmx", tmx()), "1-1.c")
        self.write(
            "both.cpp", '#include "sampler.h"\n#include "1-1.h"\nint n = LEVEL_1_1_SHAPES + SAMPLER_SHAPES;\n'
        )
        for fixed in [], ["-DCLACK_FIXED"]:
            self.run_here(
                CC, "-std=c99", "-ffreestanding", "-fno-pic", *STRICT, *fixed, "-c", "sampler.c", "1-1.c"
            )
            if sys.platform == "linux":
                self.assertNotRegex(self.run_here("nm", "sampler.o").decode(), " [bBdD] ")
            if shutil.which("c++"):
                self.run_here("c++", "-std=c++11", *STRICT, *fixed, "-c", "both.cpp")

    def test_names_stay_text(self):
        items = [{"name": name, "type": name, "point": True} for name in NAMES]
        ground = {"type": "tilelayer", "width": 1, "height": 1, "data": [1]}
        sets = [
            {
                "firstgid": 1,
                "tilewidth": 16,
                "tileheight": 16,
                "properties": [{"name": "solid", "value": True}],
            }
        ]
        layers = [{"type": "objectgroup", "objects": items}, *({**ground, "name": name} for name in NAMES)]
        fields = {
            "orientation": "orthogonal",
            "tilewidth": 16,
            "tileheight": 16,
            "tilesets": sets,
            "layers": layers,
        }
        self.convert(self.write("what??.json", json.dumps(fields)), "int.c")
        self.write(
            "main.c",
            """#include "int.h"
            #include <stdio.h>
            clack_status clack_add_tilemap(clack_world *w, clack_body b, const clack_tilemap *m,
                                           const clack_shape_def *d, clack_shape *s) {
                return w || b.id || m || d || s;
            }
            int main(void) {
                for (int i = 0; i < int_map.object_count; i++) printf("%s|", int_map.objects[i].name);
                return INT_OBJECT_A_B != 2 || INT_OBJECT_A_B_2 != 3 || INT_LAYER_CAFE != 6 ||
                       int_map.objects[INT_OBJECT_2_UP].tag != INT_TAG_2_UP;
            }\n""",
        )
        self.run_here(CC, "-std=c99", "-O1", *STRICT, "main.c", "int.c", "-o", "names")
        self.assertEqual(self.run_here("./names").decode().split("|")[:-1], NAMES)

    def test_cmake_converts_again_when_a_tileset_changes(self):
        self.write("my levels/one.tmx", tmx(element("tileset", firstgid=1, source="set.tsx"), layer([[1]])))
        self.write(
            "CMakeLists.txt",
            f"""cmake_minimum_required(VERSION 3.16)
            project(game C)
            add_subdirectory("{ROOT.as_posix()}" clack)
            add_library(game STATIC game.c)
            target_include_directories(game PRIVATE "{ROOT.as_posix()}/include")
            clack_add_tiled_map(game "my levels/one.tmx" STRICT ONE_WAY "layer:til*")
            clack_add_ldtk_project(game "{ROOT.as_posix()}/examples/rooms/rooms.ldtk" LEVEL Cellar Vault LOCAL)
            if(CMAKE_VERSION VERSION_LESS 3.21)
                file(WRITE "${{CMAKE_BINARY_DIR}}/no_depfile" "")
            endif()\n""",
        )
        self.write(
            "game.c", '#include "one.h"\n#include "rooms.h"\nchar two[ROOMS_LEVELS == 2 ? ONE_SHAPES : -1];\n'
        )
        self.run_here(CMAKE, "-S.", "-Bbuild", *(["-GNinja"] if shutil.which("ninja") else []))
        if (self.folder / "build/no_depfile").exists():
            self.skipTest("this CMake follows only DEPENDS")
        for tag in "ICE", "MUD":
            self.write("my levels/set.tsx", tileset(properties(solid=True, tag=tag), firstgid=0))
            self.assertIn(b"Converting", self.run_here(CMAKE, "--build", "build"))
            self.assertIn(f"ONE_TAG_{tag}", (self.folder / "build/game.maps/one.h").read_text())
            self.assertIn("CLACK_SHAPE_ONE_WAY", (self.folder / "build/game.maps/one.c").read_text())
            self.assertNotIn(b"Converting", self.run_here(CMAKE, "--build", "build"))
