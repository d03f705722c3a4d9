"""Against Tiled itself: maps as it saves them, and as it draws them."""

import json
import os
import random
import re

from test_support import *

L = [(0, 0), (6, 0), (6, 10), (14, 10), (14, 16), (0, 16)]


class EditorTest(MapTest):
    def tiled(self, *arguments, program="tiled"):
        home = str(self.folder)  # so that nobody's settings are read or changed
        places = {name: home for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")}
        environment = {**os.environ, **places, "QT_QPA_PLATFORM": "offscreen"}
        result = subprocess.run(
            [program, *arguments], cwd=home, env=environment, capture_output=True, timeout=60
        )
        self.assertEqual(result.returncode, 0, result.stderr.decode())

    def image(self, name, width, height, is_white):
        pixels = b"".join(
            b"\xff" * 3 if is_white(x + 0.5, y + 0.5) else bytes(3)
            for y in range(height)
            for x in range(width)
        )
        self.write(name, b"P6\n%d %d\n255\n" % (width, height) + pixels)
        return element("image", source=Path(name).name, trans="000000", width=width, height=height)


class Saved(EditorTest):
    def setUp(self):
        super().setUp()
        image = self.image("art/tiles.ppm", 32, 16, lambda x, y: True)
        first = tile(0, rect(0, 8, 16, 8)), tile(1, outline(L), rect(8, 0, 8, 4, "<ellipse/>"), type="rock")
        second = tile(0, inner=properties(solid=True, friction=0.25)), tile(
            1, outline([(0, 4), (16, 2)], "polyline")
        )
        for name, tiles in ("first", first), ("second", second):
            self.write(
                f"art/{name}.tsx", tileset(image, *tiles, name=name, firstgid=0, tilecount=2, columns=2)
            )
            self.tiled("--export-tileset", "json", f"art/{name}.tsx", f"art/{name}.tsj")
        rock = obj(properties(restitution=0.5), name="rock", gid=2, width=32, height=24)
        self.write(
            "art/rock.tx", element("template", element("tileset", firstgid=1, source="first.tsx") + rock)
        )

    def source(self, encoding, firsts=(1, 3), ending="tsx", infinite=0):
        a, b = firsts
        sets = sorted(zip(firsts, ("first", "second")))
        row = [a, a + 1 | X, b, 0, b + 1 | Y, a | X | DIAGONAL, a + 1 | DIAGONAL, b] + [0] * 8
        ground = layer([row] + [[0] * 16] * 15, encoding, offsetx=1, offsety=2)
        if infinite:
            chunks = data(chunk(-16, -16, row, encoding), encoding)
            ground = element("layer", chunks, name="tiles", width=16, height=16, offsetx=257, offsety=258)
        things = objects(
            obj(template="../art/rock.tx", id=1, x=50, y=90, rotation=30),
            rect(10, 60, 16, 32, id=2, gid=b + 1 | X),
            outline(L, id=3, x=100.5, y=7, inner=properties(sensor=True, tag="pit\nof doom")),
            outline(L, "polyline", id=4, x=9, y=200, rotation=-45),
            rect(0, 100, 40, 20, "<ellipse/>", id=5),
            obj("<point/>", id=6, x=5, y=6, name="start"),
            rect(0, 0, 50, 10, "<text>Hello</text>", id=7),
        )
        parts = [element("tileset", firstgid=first, source=f"../art/{name}.{ending}") for first, name in sets]
        parts.append(element("group", properties(filter_category=4) + ground + things, offsetx=8))
        return self.write("maps/source.tmx", tmx(*parts, width=16, height=16, infinite=infinite))

    def saved(self, source, syntax, *options):
        self.tiled(*options, "--export-map", syntax, source, f"saved.{syntax}")
        return self.folder / f"saved.{syntax}"

    def test_every_encoding(self):
        expected = self.c_text(self.source("csv"))
        self.assertEqual(sum(cell > 0 for cell in self.read(self.source("csv")).shapes[0].form.cells), 7)
        for encoding in ENCODINGS:
            for infinite in 0, 1:
                source = self.source(encoding, infinite=infinite)
                self.assertEqual(self.c_text(source), expected)
                for syntax in "tmx", "json":
                    with self.subTest(encoding=encoding, infinite=infinite, syntax=syntax):
                        saved = self.saved(source, syntax)
                        word = {"elements": "<tile gid" if syntax == "tmx" else '"data":['}.get(
                            encoding, encoding
                        )
                        if (encoding, syntax) != ("csv", "json"):
                            self.assertIn(word, saved.read_text())
                        self.assertEqual(self.c_text(saved), expected)

    def test_every_way_to_keep_tilesets_and_templates(self):
        expected = self.c_text(self.source("csv"))
        for firsts, ending in ((1, 3), "tsj"), ((1000, 7), "tsx"):
            source = self.source("csv", firsts, ending)
            self.assertEqual(self.c_text(source), expected)
            for syntax in "tmx", "json":
                for options in [], ["--embed-tilesets", "--detach-templates"]:
                    saved = self.saved(source, syntax, *options)
                    self.assertEqual("rock.tx" in saved.read_text(), not options)
                    self.assertEqual(self.c_text(saved), expected)

    def test_any_wrong_json_value_is_converted_or_refused(self):
        saved = self.saved(self.source("zlib", infinite=1), "json", "--embed-tilesets", "--detach-templates")
        root = json.loads(saved.read_text())
        dice, waiting, refusals = random.Random(3), [root], 0
        while waiting:
            holder = waiting.pop()
            for key, value in list(holder.items() if isinstance(holder, dict) else enumerate(holder)):
                waiting += [value] if isinstance(value, (dict, list)) else []
                for holder[key] in dice.sample(
                    [None, True, -1, 0, 10**400, float("nan"), "\ud800\0", [1], [{}], {}], 3
                ):
                    try:
                        self.c_text(self.write("wrong.json", json.dumps(root)))
                    except MapError:
                        refusals += 1
                holder[key] = value
        self.assertGreater(refusals, 100)


class Drawn(EditorTest):
    """Each tile is white just where it is solid, so Tiled's picture of a map should be its collision."""

    def compare(self, tile_size, inner, parts, grid=(16, 16), **attributes):
        width, height = tile_size
        ring = [(x * width / 16, y * height / 16) for x, y in L]
        image = self.image("tile.ppm", width, height, lambda x, y: inside(ring, x, y))
        tiles = tileset(
            inner,
            image,
            tile(0, outline(ring)),
            tilewidth=width,
            tileheight=height,
            tilecount=1,
            **attributes,
        )
        pieces = rings(
            self.level(
                tiles,
                *parts,
                width=12,
                height=12,
                tilewidth=grid[0],
                tileheight=grid[1],
                backgroundcolor="#000000",
            )
        )
        self.tiled("--no-smoothing", "map.tmx", "map.ppm", program="tmxrasterizer")
        header = re.match(rb"P6\s+(\d+)\s+(\d+)\s+255\s", picture := (self.folder / "map.ppm").read_bytes())
        columns, rows, pixels = int(header[1]), int(header[2]), picture[header.end() :: 3]
        self.assertEqual((columns, rows), (12 * grid[0], 12 * grid[1]))

        spans = [(ring, min(y for _, y in ring), max(y for _, y in ring)) for ring in pieces]
        white = 0
        for y in range(1, rows - 1, 2):
            near = [ring for ring, top, bottom in spans if top <= y + 0.51 <= bottom]
            for x in range(1, columns - 1, 2):
                around = {pixels[(y + dy) * columns + x + dx] > 127 for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
                if len(around) == 1:  # not at an edge
                    white += True in around
                    self.assertEqual({any(inside(ring, x + 0.5, y + 0.51) for ring in near)}, around, (x, y))
        self.assertGreater(white, 50)

    def test_tiles_in_every_flip(self):
        rows = [[0] * 12 for _ in range(12)]
        for flips in range(8):
            rows[3 + flips // 3 * 3][1 + flips % 3 * 3] = 1 | flips << 29
        self.compare((16, 16), "", [layer(rows)])
        self.compare((16, 32), "", [layer(rows)], grid=(16, 32))
        self.compare((32, 48), element("tileoffset", x=5, y=-3), [layer(rows)])

    def test_tile_objects_scaled_flipped_turned_and_aligned(self):
        items = [
            rect(
                50 + flips % 2 * 90,
                50 + flips // 2 * 90,
                48,
                24,
                id=flips + 1,
                gid=1 | flips << 30,
                rotation=flips * 50,
            )
            for flips in range(4)
        ]
        for alignment in "unspecified", "topleft", "center", "right":
            self.compare(
                (32, 16), element("tileoffset", x=4, y=-2), [objects(*items)], objectalignment=alignment
            )
