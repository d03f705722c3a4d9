"""Bad maps, and what the command does about them."""

import json
import os
import random
import re
import tracemalloc

from test_support import *

SET = tileset(properties(solid=True))
GOOD = tmx(SET, layer([[1, 1]]))


def raw_layer(text, encoding, width=2, height=2):
    return tmx(SET, element("layer", data(text, encoding), name="ground", width=width, height=height))


def json_map(**fields):
    return json.dumps(
        {"type": "map", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, **fields}
    )


class Errors(MapTest):
    def test_other_orientations(self):
        for orientation in "isometric", "hexagonal", "staggered", "oblique":
            self.refused(
                tmx(orientation=orientation), f'map.tmx:2: error: "{orientation}" maps are not supported'
            )
            self.refused(json_map(orientation=orientation), orientation, name="map.tmj")

    def test_missing_and_wrong_files(self):
        self.refused(
            tmx(element("tileset", firstgid=1, source="gone.tsx")),
            'map.tmx:2: error: tileset "gone.tsx"',
            "No such",
        )
        self.refused(tmx(objects(obj(id=3, template="gone.tx"))), "object 3: cannot read the template")
        self.refused(tmx(element("tileset", firstgid=1, source="map.tmx")), "where a tileset is needed")
        self.refused(tmx(element("tileset", firstgid=1, source=".")), "not a plain file")
        self.write("loop.tx", element("template", obj(template="loop.tx")))
        self.refused(tmx(objects(obj(template="loop.tx"))), "loop.tx:1", "cannot use another template")

    def test_short_and_long_data(self):
        for encoding in ENCODINGS:
            self.refused(
                raw_layer(encode([1] * 3, encoding), encoding), 'layer "ground"', "too short: 3 tiles"
            )
            self.refused(
                raw_layer(encode([1] * 5, encoding), encoding),
                "past" if encoding in ENCODINGS[3:] else "too long",
            )
        layers = [{"type": "tilelayer", "name": "a", "width": 2, "height": 2, "data": [0]}]
        self.refused(
            json_map(layers=layers), 'map.tmj: error: layer "a": the data is too short', name="map.tmj"
        )

    def test_damaged_data(self):
        for encoding in ENCODINGS[3:]:
            packed = compress(bytes(16), encoding)
            for damaged in packed[:-3], b"??" + packed, packed + b"more":
                self.refused(raw_layer(base64.b64encode(damaged).decode(), encoding), "compressed data")
        self.refused(raw_layer("AAAA*AAA", "base64"), "not base64")
        self.refused(raw_layer("AAAA", "hex"), '"encoding" is "hex"')
        for bad in "-1", "4294967296", "x", "", "1.5":
            self.refused(raw_layer(f"1,1,{bad},1", "csv"), "at column 0 of row 1, is not a tile id")
        self.refused(raw_layer("1,1,1,9", "csv"), "column 1, row 1: tile 9 is in none of the tilesets")
        overlapping = element("layer", data(chunk(0, 0, [1]) + chunk(8, 8, [1]), "csv"))
        self.refused(tmx(SET, overlapping, infinite=1), "chunk number 2: it overlaps")

    def test_size_is_refused_before_memory_is_spent(self):
        bombs = [raw_layer(base64.b64encode(compress(bytes(32 << 20), e)).decode(), e) for e in ENCODINGS[3:]]
        apart = element("layer", data(chunk(0, 0, [1]) + chunk(2**30, 2**30, [1]), "csv"))
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        for bomb in bombs:
            self.refused(bomb, "inflates past its declared size of 4 tiles")
        self.refused(raw_layer("1", "csv", 100_000, 100_000), "the most is 30,000")
        self.refused(tmx(SET, apart, infinite=1), "the most is 30,000")
        self.refused(
            tmx(layer([[0]], width=5000, height=5000), tilewidth=1, tileheight=1),
            "more than 16,777,216 cells",
        )
        self.refused('<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', "entity declarations")
        with open(self.folder / "huge.tsx", "wb") as huge:
            huge.truncate(65 << 20)
        self.refused(tmx(element("tileset", firstgid=1, source="huge.tsx")), "larger than 64 MiB")
        self.assertLess(tracemalloc.get_traced_memory()[1], 2 << 20)

    def test_bad_syntax(self):
        self.refused("", "empty")
        self.refused(b"\x89PNG", "not a map")
        self.refused("<map>\n<layer>\n</map>", "map.tmx:3: error: bad XML at column 3")
        self.refused('{"a":\n,}', "map.tmj:2: error: bad JSON", name="map.tmj")
        self.refused(tmx("<group>" * 100 + "</group>" * 100), "nested")
        self.refused('{"a":' + "[" * 100_000, "nested", name="map.tmj")

    def test_bad_objects(self):
        for item, cause in (
            (outline([(0, 0), (9, 9), (9, 0), (0, 9)]), "crosses itself"),
            (outline([(0, 0), (5, 5), (9, 8), (9, 0), (5, 5), (0, 9)]), "crosses itself"),
            (rect("nan", 0, 1, 1), '"x" is "nan", but should be a number'),
            (rect(40_000, 0, 1, 1), "the most is 30,000"),
            (rect(0, 0, 12_000, 16), "over 10,000 pixels across"),
            (
                rect(0, 0, 1, 1, properties(friction=-1)),
                'property "friction": "value" is "-1", but should be from 0 to 7',
            ),
            (rect(0, 0, 1, 1, properties(sensor="maybe")), "true or false"),
            (rect(0, 0, 1, 1, "<star/>"), "<star> is not supported"),
        ):
            self.refused(tmx(objects(item, name="things")), cause)

    def test_any_wrong_value_is_converted_or_refused(self):
        """Each attribute of a map that uses everything, spoilt in turn. Any other exception fails."""
        text = (HERE / "sampler.tmx").read_text()
        dice = random.Random(2)
        refusals = 0
        for match in re.finditer(r'(?<==")[^"]*', text):
            for wrong in dice.sample(["", "0", "-1", "1e9", "1e-9", "1e999", "x", "0.3", "1,1 2,2"], 3):
                try:
                    self.c_text(self.write("map.tmx", text[: match.start()] + wrong + text[match.end() :]))
                except MapError:
                    refusals += 1
        self.assertGreater(refusals, 100)


class Command(MapTest):
    def test_a_failed_run_leaves_the_old_output(self):
        self.write("map.tmx", GOOD)
        self.assertEqual(self.command("map.tmx", "out/level.c").returncode, 0)
        files = lambda: {path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}
        before = files()
        self.assertEqual(sorted(before), ["level.c", "level.h"])
        for content, options in (
            (raw_layer("1", "csv"), []),
            (tmx(tileset(), layer([[1]])), []),
            (GOOD, ["--strict", "--solid", "layer:absent"]),
            (tmx(), ["--depfile", "out"]),
            (tmx(), ["--depfile", "map.tmx"]),
        ):
            self.write("map.tmx", content)
            result = self.command("map.tmx", "out/level.c", *options)
            self.assertEqual((result.returncode, files()), (1, before))
            self.assertRegex(result.stderr, r"(map.tmx(:\d+)?|out): error: ")

    def test_without_the_zstd_program(self):
        self.write("map.tmx", tmx(SET, layer([[1]], "zstd")))
        result = self.command("map.tmx", "level.c", env={**os.environ, "PATH": str(self.folder)})
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, 'layer "tiles": .* the zstd program cannot be run .* install it')

    def test_files_as_other_editors_save_them(self):
        expected = self.c_text(self.write("map.tmx", GOOD))
        for content in (
            GOOD.replace("\n", "\r\n").encode("utf-8-sig"),
            GOOD.replace("UTF-8", "UTF-16").encode("utf-16"),
            GOOD.replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<!-- a note -->\n<map'),
            GOOD.replace("1,1", "\n 1, 1.0,\n"),
        ):
            self.assertEqual(self.c_text(self.write("map.xml", content)), expected)
