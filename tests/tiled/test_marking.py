"""Maps as people mark them: what was meant as ground collides, a door does not, and the converter says so."""

import json

from test_support import *

PLAIN = tileset()
SLOPE = outline([(0, 16), (16, 0), (16, 16)])
FLOOR = [[0, 0], [1, 1]]


def flags(level):
    return [[kind.surface.flags for kind in shape.form.kinds] for shape in level.shapes]


class Conventions(MapTest):
    def test_a_true_property_of_any_usual_name_makes_a_tile_solid(self):
        for name in "collides", "Collidable", "COLLISION", "Solid", "isSolid":
            for true in True, "true", "True", 1:
                mark = properties(**{name: true})
                marked = tileset(tile(0, inner=mark), tile(1, SLOPE, inner=mark))
                self.assertEqual(covered(self.level(marked, layer([[1, 1, 1, 2, 3]]))), 3.5 * 256)
                self.assertEqual(covered(self.level(PLAIN, layer([[1, 2]], inner=mark))), 512)

    def test_a_layers_name_makes_all_of_it_solid(self):
        for (
            name
        ) in "collision Collisions SOLID solids wall Walls2 ground platforms CollisionLayer level_walls".split():
            self.assertEqual(covered(self.level(PLAIN, layer(FLOOR, name=name))), 512, name)
            floor = objects(obj(gid=1, x=0, y=32, width=64, height=16), name=name)
            self.assertEqual(span(self.level(PLAIN, floor)), (0, 16, 64, 32), name)
        self.assertEqual(covered(self.level(PLAIN, element("group", layer(FLOOR), name="Walls"))), 512)
        self.assertEqual(flags(self.level(PLAIN, layer(FLOOR, name="One-way platforms"))), [[("one_way",)]])

    def test_scenery_is_not_ground(self):
        for name in (
            "background",
            "Foreground",
            "BackGround",
            "ground decoration",
            "wall shadows",
            "no collision",
        ):
            level = self.level(PLAIN, layer(FLOOR, name=name), layer([[1]], name="walls"))
            self.assertEqual((covered(level), self.warnings), (256, []), name)
            self.assertIn("2 tiles passed over", self.summary[0])

    def test_ground_that_fills_a_map_with_walls_is_seen_from_above(self):
        level = self.level(
            PLAIN, layer([[1, 1], [1, 1]], name="Ground"), layer([[1, 0], [0, 0]], name="Walls")
        )
        self.assertEqual(covered(level), 256)
        self.assertIn('--solid or --ignore "layer:Ground"', self.warnings[0])

    def test_the_more_particular_mark_wins(self):
        marked = tileset(
            tile(0, inner=properties(collides=False)),
            tile(1, type="ladder"),
            tile(2, inner=properties(solid=False)),
        )
        self.assertEqual(span(self.level(marked, layer([[1, 2, 3, 4]], name="ground"))), (48, 0, 64, 16))
        colliding = tileset(properties(collides=True))
        self.assertEqual(covered(self.level(colliding, layer(FLOOR, inner=properties(collides=False)))), 0)

    def test_doors_and_spawns_are_listed_and_are_no_walls(self):
        for group, marks in (
            ("entities", {}),
            ("Triggers", {}),
            ("enemies", {}),
            ("Object Layer 1", {"type": "door"}),
            ("Object Layer 1", {"class": "goomba"}),
            ("Object Layer 1", {"name": "PlayerSpawn"}),
            ("collision", {"type": "Door"}),
        ):
            level = self.level(objects(rect(48, 0, 16, 32, **marks), name=group))
            marker, _ = level.objects[0]
            self.assertEqual(
                (level.shapes, marker.position, marker.half),
                ([], (56 * PIXEL, 16 * PIXEL), (8 * PIXEL, 16 * PIXEL)),
            )
            self.assertIn("1 object listed", self.summary[0])

    def test_objects_that_are_meant_to_collide_do(self):
        for group, inner, marks in (
            ("Object Layer 1", "", {}),
            ("Object Layer 1", "", {"type": "ice"}),
            ("entities", "", {"type": "wall"}),
            ("walls", "", {"type": "fancy"}),
            ("entities", properties(solid=True), {"type": "door"}),
            ("entities", properties(collides=True), {"type": "door"}),
            ("triggers", properties(sensor=True), {"type": "goal"}),
            ("things", properties(kick=9.0), {"type": "bumper"}),
        ):
            self.assertEqual(
                covered(self.level(objects(rect(0, 0, 4, 4, inner, **marks), name=group))), 16, marks
            )

    def test_tiles_and_no_collision_is_an_error_that_says_what_to_give(self):
        content = tmx(
            tileset(tile(0, inner=properties(hard=True))),
            layer(FLOOR, name="Layer 1"),
            layer(FLOOR, name="sky"),
        )
        self.refused(
            content, "nothing collides", "--solid", '"layer:Layer 1", "layer:sky"', '"property:hard"'
        )
        for option in "solid layer:Layer 1", "solid property:hard":
            self.assertTrue(solid(self.read(self.folder / "map.tmx", option), 8, 24))

    def test_what_looks_like_ground_is_not_dropped_in_silence(self):
        self.level(tileset(tile(1, type="rock")), layer([[1]], name="walls"), layer([[2]]))
        self.assertIn('"class:rock"', self.warnings[0])
        self.level(tileset(tile(1, inner=properties(collision="top"))), layer([[1]], name="walls"))
        self.assertIn('"property:collision=top"', self.warnings[0])


class Options(MapTest):
    SET = tileset(
        tile(1, type="spiky"),
        tile(2, inner=properties(kind="mud")),
        tile(3, inner=properties(solid=True)),
        tile(4, SLOPE),
    )

    def solid_columns(self, *options):
        level = self.level(self.SET, layer([[1, 2, 3, 4, 5, 6]], name="ground"), options=options)
        return [column for column in range(6) if solid(level, 16 * column + 14, 14)]

    def test_each_kind_of_selector(self):
        self.assertEqual(self.solid_columns("ignore layer:GR*"), [3])  # whose own property wins
        self.assertEqual(self.solid_columns("shapes layer:ground"), [3, 4])
        self.assertEqual(self.solid_columns("ignore class:spiky", "ignore property:kind=mud"), [0, 3, 4, 5])
        self.assertEqual(self.solid_columns("ignore tile:0-1,3,5"), [2, 3, 4])
        self.assertEqual(self.solid_columns("solid tile:set:5", "ignore layer:ground"), [3, 5])
        self.assertEqual(self.warnings, [])
        self.assertEqual(len(self.solid_columns("ignore tile:other:5")), 6)
        self.assertIn("selects nothing", self.warnings[0])

    def test_the_command_sums_up(self):
        self.write(
            "map.tmx",
            tmx(self.SET, layer([[1, 1, 2, 3, 6]], name="ground"), objects(rect(0, 0, 4, 4), name="doors")),
        )
        result = self.command(
            "map.tmx", "a.c", "--sensor", "class:spiky", "--one-way=tile:2", "--ignore", "tile:5"
        )
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        for words in (
            "2 tiles solid",
            "1 tile sensor",
            "1 tile one-way",
            "1 tile passed over",
            "1 object listed",
        ):
            self.assertIn(words, result.stdout)
        for bad in "ground", "tile:x", "colour:red":
            self.assertEqual(self.command("map.tmx", "a.c", "--solid", bad).returncode, 2)


class Files(MapTest):
    def test_json_from_before_tiled_1_2(self):
        slope = {
            "x": 0,
            "y": 0,
            "polygon": [{"x": 0, "y": 16}, {"x": 16, "y": 0}, {"x": 16, "y": 16}],
            "properties": {},
        }
        old_set = {
            **dict(firstgid=1, name="set", tilewidth=16, tileheight=16, image="set.png", properties={}),
            "tileproperties": {"0": {"collides": "true", "friction": "0.25"}},
            "tilepropertytypes": {"0": {"collides": "string"}},
            "tiles": {"1": {"objectgroup": {"objects": [slope]}}, "2": {"terrain": [0, 0, 0, 0]}},
        }
        tiles = dict(
            type="tilelayer",
            name="tiles",
            x=0,
            y=0,
            width=3,
            height=1,
            data=[1, 2, 3],
            properties={"tag": "7"},
        )
        old = dict(
            version=1,
            orientation="orthogonal",
            tilewidth=16,
            tileheight=16,
            tilesets=[old_set],
            layers=[tiles],
        )
        new = tmx(
            tileset(tile(0, inner=properties(solid=True, friction=0.25)), tile(1, SLOPE)),
            layer([[1, 2, 3]], inner=properties(tag=7)),
        )
        self.assertEqual(
            self.c_text(self.write("old.json", json.dumps(old))), self.c_text(self.write("new.tmx", new))
        )

    def test_a_name_with_no_latin_letter_has_its_own_identifier(self):
        names = ["\u58c1", "\u5730\u97621", "\u0436" * 40, "\u0436" * 41]
        identifiers = []
        for order in names, names[::-1]:
            header = self.c_text(
                self.write("map.tmx", tmx(objects(*(obj("<point/>", name=name) for name in order))))
            )[1]
            identifiers.append([line.split()[0] for line in header.splitlines() if "LEVEL_OBJECT_" in line])
        self.assertEqual(identifiers[0], identifiers[1][::-1])
        self.assertEqual(identifiers[0][:2], ["LEVEL_OBJECT_U58C1", "LEVEL_OBJECT_U5730_9762_0031"])
