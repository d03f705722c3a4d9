"""LDtk projects, written here with the fields that its JSON schema gives."""

import json
import random
import re

from test_support import *

VALUES = ["dirt", "ladder", "OneWay", None, "coins", "slope_up", "Water"]
TAGS = {"Grass": [3, 4], "Solid": [3], "SlopeUp": [5], "One_way": [6]}


def instance(name, kind, grid=16, size=(4, 2), offset=(0, 0), **fields):
    common = {"__identifier": name, "__type": kind, "__gridSize": grid, "__cWid": size[0], "__cHei": size[1]}
    empty = dict(intGridCsv=[], gridTiles=[], autoLayerTiles=[], entityInstances=[], layerDefUid=1)
    return {
        **common,
        "__pxTotalOffsetX": offset[0],
        "__pxTotalOffsetY": offset[1],
        "__tilesetDefUid": 9,
        **empty,
        **fields,
    }


def int_grid(rows, name="Collisions", **fields):
    return instance(name, "IntGrid", size=(len(rows[0]), len(rows)), intGridCsv=sum(rows, []), **fields)


def placed(*tiles):
    return [{"t": number, "px": [x, y], "f": flips, "src": [0, 0]} for number, x, y, flips in tiles]


def entity(name, at, size=(16, 16), pivot=(0, 0), tags=(), **fields):
    own = [{"__identifier": key, "__value": value} for key, value in fields.items()]
    return {
        "__identifier": name,
        "px": at,
        "width": size[0],
        "height": size[1],
        "__pivot": pivot,
        "__tags": tags,
        "fieldInstances": own,
    }


def room(*layers, name="Room", at=(0, 0), size=(64, 32)):
    return dict(
        identifier=name,
        worldX=at[0],
        worldY=at[1],
        pxWid=size[0],
        pxHei=size[1],
        layerInstances=list(layers),
        fieldInstances=[],
    )


def project(*levels, tile_size=16, tags=TAGS, pivot=(0, 0), **fields):
    values = [{"value": i, "identifier": name, "groupUid": 0} for i, name in enumerate(VALUES, 1)]
    enum_tags = [{"enumValueId": name, "tileIds": numbers} for name, numbers in tags.items()]
    defs = {
        "layers": [{"uid": 1, "intGridValues": values, "tilePivotX": pivot[0], "tilePivotY": pivot[1]}],
        "tilesets": [{"uid": 9, "identifier": "Cave", "tileGridSize": tile_size, "enumTags": enum_tags}],
    }
    return {
        "jsonVersion": "1.5.3",
        "worldLayout": "Free",
        "defs": defs,
        "levels": list(levels),
        "worlds": [],
        **fields,
    }


def roles(level):
    """Of each cell of the first tile map."""
    tilemap = level.shapes[0].form
    kinds = [None, *tilemap.kinds]
    return [cell and (*kinds[cell].surface.flags, "solid")[0] or None for cell in tilemap.cells]


class ProjectTest(MapTest):
    def levels(self, content, *options, **selection):
        return self.read_all(self.write("game.ldtk", json.dumps(content)), *options, **selection)

    def one(self, *layers, options=(), **fields):
        return self.levels(project(room(*layers), **fields), *options)[0]

    def is_refused(self, content, *expected):
        self.refused(json.dumps(content), *expected, name="game.ldtk")


class Layers(ProjectTest):
    def test_int_grid_values_by_their_names(self):
        row = [[1, 2, 3, 4, 5, 7, 0]]
        level = self.one(int_grid(row))
        self.assertEqual(roles(level), ["solid", "sensor", "one_way", "solid", None, "sensor", None])
        self.assertEqual(
            [kind.surface.tag for kind in level.shapes[0].form.kinds],
            ["dirt", "ladder", "OneWay", 0, "Water"],
        )
        self.assertEqual(self.warnings, [])
        self.assertEqual(roles(self.one(int_grid(row, "IntGrid")))[:4], ["solid", "sensor", "one_way", None])
        self.assertIn('"value:4"', self.warnings[0])
        self.assertEqual(len(self.one(int_grid(row), int_grid(row, "Background")).shapes), 1)

    def test_int_grid_values_by_options(self):
        options = "ignore value:water", "one-way value:ladder", "sensor value:4-5", "solid layer:IntGrid"
        level = self.one(int_grid([[1, 2, 3, 4, 5, 7]], "IntGrid"), options=options)
        self.assertEqual(roles(level), ["solid", "one_way", "solid", "sensor", "sensor", None])

    def test_a_values_group_speaks_for_it(self):
        content = project(room(int_grid([[4]], "IntGrid")))
        self.is_refused(content, "nothing collides", '"value:4"')
        content["defs"]["layers"][0]["intGridValuesGroups"] = [{"uid": 2, "identifier": "Walls"}]
        content["defs"]["layers"][0]["intGridValues"][3]["groupUid"] = 2
        self.assertEqual(roles(self.levels(content)[0]), ["solid"])

    def test_each_layer_has_its_own_grid_and_offset(self):
        layers = int_grid([[0, 1]], grid=8, offset=(3, -5)), int_grid([[0], [1]], grid=20)
        level = self.levels(project(room(*layers, at=(-100, 200))))[0]
        self.assertEqual(
            [(min(ring), max(ring)) for ring in rings(level)],
            [((-89, 195), (-81, 203)), ((-100, 220), (-80, 240))],
        )
        self.assertEqual(level.bounds, tuple(PIXEL * side for side in (-100, 200, -36, 232)))

    def test_enum_tags_on_tile_and_auto_layers(self):
        tiles = placed((3, 0, 0, 0), (4, 0, 0, 0), (4, 16, 0, 0), (3, 32, 0, 3), (6, 48, 0, 1))
        for layer in (
            instance("Ground", "Tiles", size=(4, 1), gridTiles=tiles),
            instance("Walls", "AutoLayer", size=(4, 1), autoLayerTiles=tiles),
            int_grid([[0, 0, 0, 0]], autoLayerTiles=tiles),
        ):
            self.assertEqual(roles(self.one(layer)), ["solid", None, "solid", "one_way"])
            self.assertEqual(
                roles(self.one(layer, options=["sensor class:grass", "ignore tile:3"]))[1:3], ["sensor", None]
            )

    def test_with_no_tags_only_a_tile_layers_name_speaks(self):
        tiles = placed((0, 16, 16, 0))
        self.assertEqual(
            span(self.one(instance("Ground", "Tiles", gridTiles=tiles), tags={})), (16, 16, 32, 32)
        )
        level = self.one(instance("Walls", "AutoLayer", autoLayerTiles=tiles), int_grid([[1]]), tags={})
        self.assertEqual((span(level), self.warnings), ((0, 0, 16, 16), []))

    def test_flips_mirror_a_slope(self):
        for flips, (x, y) in enumerate([(14, 14), (2, 14), (14, 2), (2, 2)]):
            level = self.one(instance("Art", "Tiles", gridTiles=placed((5, 16, 0, flips))))
            self.assertEqual(
                (covered(level), solid(level, 16 + x, y), solid(level, 32 - x, 16 - y)), (128, True, False)
            )
        self.assertEqual(
            rings(self.one(int_grid([[6]]))),
            rings(self.one(instance("Art", "Tiles", gridTiles=placed((5, 0, 0, 0))))),
        )

    def test_tiles_off_the_grid_or_of_another_size(self):
        def extent(x, y, **fields):
            return span(self.one(instance("Art", "AutoLayer", autoLayerTiles=placed((3, x, y, 0))), **fields))

        self.assertEqual(extent(20, 3), (20, 3, 36, 19))
        self.assertEqual(extent(-16, 32), (-16, 32, 0, 48))
        self.assertEqual(extent(16, 0, tile_size=32), (16, 0, 48, 32))
        self.assertEqual(extent(16, 16, tile_size=32, pivot=(0.5, 1)), (8, 0, 40, 32))

    def test_entities(self):
        items = [
            entity("Player", (40, 32), (10, 24), (0.5, 1), life=3, path=[{"cx": 1, "cy": 1}], friction=None),
            entity("Door", (0, 0), solid=True),
            entity("Crate", (16, 0), tags=["item", "solid"], friction=0.25),
            entity("Goal", (32, 0), sensor=True),
        ]
        level = self.one(instance("Entities", "Entities", offset=(1, 2), entityInstances=items))
        player, shapes = level.objects[0]
        self.assertEqual((player.name, player.tag, len(shapes)), ("Player", "Player", 0))
        self.assertEqual((player.position, player.half), ((41 * PIXEL, 22 * PIXEL), (5 * PIXEL, 12 * PIXEL)))
        surfaces = [(s.surface.tag, s.surface.material, s.surface.flags) for s in level.shapes]
        self.assertEqual(
            surfaces, [("Door", (), ()), ("Crate", (("friction", 0.25),), ()), ("Goal", (), ("sensor",))]
        )


class Worlds(ProjectTest):
    ROOMS = [room(int_grid([[1]]), name=name, at=at) for name, at in (("A", (-1, -1)), ("B", (500, 70)))]

    def corners(self, content, **selection):
        return {level.name: span(level)[:2] for level in self.levels(content, **selection)}

    def test_each_level_has_its_place(self):
        self.assertEqual(self.corners(project(*self.ROOMS)), {"A": (-1, -1), "B": (500, 70)})
        self.assertEqual(
            self.corners(project(*self.ROOMS, worldLayout="LinearHorizontal")), {"A": (0, 0), "B": (64, 0)}
        )
        self.assertEqual(
            self.corners(project(*self.ROOMS, worldLayout="LinearVertical"), levels=["b"]), {"B": (0, 32)}
        )
        self.assertEqual(self.corners(project(*self.ROOMS), is_local=True), {"A": (0, 0), "B": (0, 0)})
        worlds = [
            {"identifier": name, "worldLayout": "GridVania", "levels": self.ROOMS[1:]}
            for name in ("Up", "Down")
        ]
        self.assertEqual(
            self.corners(project(worlds=worlds, worldLayout=None)), {"Up_B": (500, 70), "Down_B": (500, 70)}
        )

    def test_levels_in_separate_files(self):
        stubs = [
            {**level, "layerInstances": None, "externalRelPath": f"game/{level['identifier']}.ldtkl"}
            for level in self.ROOMS
        ]
        self.is_refused(project(*stubs), 'level "A": cannot read the level', "A.ldtkl")
        for level in self.ROOMS:
            self.write(f"game/{level['identifier']}.ldtkl", json.dumps(level).encode("utf-8-sig"))
        whole = self.c_text(self.write("whole.ldtk", json.dumps(project(*self.ROOMS))))
        self.assertEqual(self.c_text(self.folder / "game.ldtk"), whole)
        self.assertEqual(self.command("game.ldtk", "a.c", "--depfile", "a.d", tool="ldtk").returncode, 0)
        self.assertIn("B.ldtkl", (self.folder / "a.d").read_text())
        self.assertIn("give its project", self.command("game/A.ldtkl", "a.c", tool="ldtk").stderr)

    def test_names_give_distinct_identifiers(self):
        names = "Levels", "Shapes", "A", "A_Layer_Collisions", "Tag_dirt", "a", "*/"
        header = self.c_text(
            self.write(
                "game.ldtk", json.dumps(project(*(room(int_grid([[1]]), name=name) for name in names)))
            )
        )[1]
        members = re.findall(r"\b(LEVEL_\w+) = ", header)
        self.assertEqual((len(members), len(set(members))), (3 + 2 * len(names) + 1,) * 2)


class Errors(ProjectTest):
    def test_the_wrong_converter_names_the_right_one(self):
        self.refused(json.dumps(project()), "ldtk_to_c.py", name="game.json")
        self.refused(tmx(), "tiled_to_c.py", name="game.ldtk")
        self.is_refused({"type": "map", "orientation": "orthogonal"}, "tiled_to_c.py")

    def test_each_says_where_and_why(self):
        self.is_refused(
            project(room(int_grid([[0, 0], [0, 99]]))),
            'level "Room", layer "Collisions", column 1, row 1',
            "99",
        )
        self.is_refused(project(room({**int_grid([[1]]), "__cWid": 2})), "has 1 numbers, but should have 2")
        self.is_refused(project(room({**int_grid([[1]]), "__cWid": 10**6})), "the most is 30,000")
        self.is_refused(project(room(int_grid([[1]]), at=(40_000, 0))), "--local")
        self.is_refused(project(room(int_grid([[1]], layerDefUid=5))), '"layerDefUid" is 5')
        self.is_refused(project(), "no levels")

    def test_a_failed_run_leaves_the_old_output(self):
        self.write("game.ldtk", json.dumps(project(room(int_grid([[1]])))))
        self.assertIn("1 tile solid", self.command("game.ldtk", "a.c", tool="ldtk").stdout)
        before = (self.folder / "a.c").read_bytes()
        result = self.command("game.ldtk", "a.c", "--level", "Attic", tool="ldtk")
        self.assertEqual((result.returncode, (self.folder / "a.c").read_bytes()), (1, before))
        self.assertIn('The levels are "Room"', result.stderr)

    def test_any_wrong_value_is_converted_or_refused(self):
        """Each value of a project that uses everything, spoilt in turn. Any other exception fails."""
        entities = instance(
            "Things", "Entities", entityInstances=[entity("Wall", [0, 0], pivot=[0, 1], tags=["a"], kick=1)]
        )
        content = project(room(int_grid([[1, 6]], autoLayerTiles=placed((5, 3, 0, 1))), entities))
        dice, refusals = random.Random(3), 0

        def places(value):
            for key in list(value) if isinstance(value, dict) else range(len(value)):
                yield value, key
                if isinstance(value[key], (dict, list)):
                    yield from places(value[key])

        for parent, key in list(places(content)):
            good = parent[key]
            for parent[key] in dice.sample(
                [None, 0, -1, 1e9, 1e99, float("nan"), 0.3, "x", "\u00b2", [], [[]], {}, True], 6
            ):
                try:
                    self.c_text(self.write("game.ldtk", json.dumps(content)))
                except MapError:
                    refusals += 1
            parent[key] = good
        self.assertGreater(refusals, 200)
