"""What a map's tiles and objects become. Figures are pixels, y down, with 16 px tiles."""

import json
import math
import random

from test_support import *

BOTTOM_HALF = tileset(tile(0, rect(0, 8, 16, 8)))
CORNER = tileset(tile(0, rect(0, 0, 4, 2)))
L = [(0, 0), (16, 0), (16, 16), (32, 16), (32, 32), (0, 32)]


class Tiles(MapTest):
    def test_flips(self):
        halves = {
            1: (0, 8, 16, 16),
            0x40000001: (0, 0, 16, 8),
            0xA0000001: (0, 0, 8, 16),
            0x20000001: (8, 0, 16, 16),
        }
        for gid, expected in {**halves, 0x10000001: halves[1]}.items():
            for encoding in ENCODINGS:
                level = self.level(BOTTOM_HALF, layer([[gid]], encoding))
                self.assertEqual((span(level), covered(level)), (expected, 128))

    def test_the_diagonal_flip_comes_first(self):
        self.assertEqual(span(self.level(CORNER, layer([[1 | DIAGONAL | X]]))), (14, 0, 16, 4))
        self.assertEqual(span(self.level(CORNER, layer([[1 | DIAGONAL | Y]]))), (0, 12, 2, 16))

    def test_a_slope_stays_one_however_it_is_flipped(self):
        slope = tileset(tile(0, outline([(0, 16), (16, 8), (16, 16)])))
        level = self.level(slope, layer([[1 | flips << 29 for flips in range(8)]]))
        self.assertEqual({kind.heights for kind in level.shapes[0].form.kinds}, {(0, 0.5), (0.5, 0)})
        self.assertEqual((covered(level), level.shapes[0].form.cell_bytes), (8 * 64, 1))

    def test_chunks_lie_where_they_say(self):
        for encoding in ENCODINGS:
            chunks = chunk(16, 0, [0, 1], encoding) + chunk(-16, -16, [1], encoding)
            level = self.level(
                BOTTOM_HALF, element("layer", data(chunks, encoding), width=3, height=3), infinite=1
            )
            self.assertEqual(level.shapes[0].form.origin, (-256 * PIXEL, -256 * PIXEL))
            self.assertEqual((span(level), covered(level)), ((-256, -248, 288, 16), 256))

    def test_an_infinite_layer_may_be_empty(self):
        self.assertEqual(
            self.level(element("layer", data("\n", "csv"), width=4, height=4), infinite=1).shapes, []
        )

    def test_offsets_add_up(self):
        for inner in layer([[1]], offsetx=1, offsety=2), objects(rect(0, 0, 4, 2), offsetx=1, offsety=2):
            groups = element("group", element("group", inner, offsetx=8), offsetx=16, offsety=4)
            self.assertEqual(span(self.level(CORNER, groups)), (25, 6, 29, 8))

    def test_several_shapes_of_every_kind(self):
        shapes = [
            outline([(x / 4, y / 4) for x, y in L]),
            rect(10, 0, 4, 4, "<ellipse/>"),
            outline([(0, 16), (8, 16), (16, 12)], "polyline"),
            obj("<point/>", x=3, y=12, name="spark"),
        ]
        level = self.level(tileset(tile(0, *shapes)), layer([[0, 1, 1 | X]]))
        pieces = level.shapes[0].form.kinds[0].pieces
        self.assertEqual([type(piece) for piece in pieces], [Convex, Convex, Round, Line, Line])
        self.assertEqual(sum(area(piece.points) for piece in pieces[:2]), 48 * PIXEL**2)
        self.assertEqual(
            [(m.name, m.position[0] / PIXEL) for m, _ in level.objects], [("spark", 19), ("spark", 45)]
        )

    def test_a_large_tile_stands_on_its_cell_and_covers_others(self):
        level = self.level(tileset(tile(0, rect(0, 0, 32, 40)), tilewidth=32, tileheight=40), layer([[1]]))
        self.assertEqual((span(level), covered(level)), ((0, -24, 32, 16), 32 * 40))

    def test_a_tile_drawn_at_the_grids_size(self):
        big = dict(tilewidth=32, tileheight=64, tilerendersize="grid")
        whole = tile(0, rect(0, 0, 32, 64))
        self.assertEqual(span(self.level(tileset(whole, **big), layer([[1]]))), (0, 0, 16, 16))
        fitted = tileset(whole, **big, fillmode="preserve-aspect-fit")
        self.assertEqual(span(self.level(fitted, layer([[1]]))), (4, 0, 12, 16))

    def test_two_surfaces_in_a_cell_are_two_maps(self):
        shapes = rect(0, 8, 16, 8), rect(0, 0, 16, 8, properties(sensor=True))
        level = self.level(tileset(tile(0, *shapes)), layer([[1]]))
        self.assertEqual([shape.form.kinds[0].surface.flags for shape in level.shapes], [(), ("sensor",)])

    def test_many_tiles_take_two_bytes(self):
        tiles = [tile(i, inner=properties(solid=True, tag=i + 1)) for i in range(300)]
        tilemap = self.level(tileset(*tiles, tilecount=300), layer([list(range(1, 301))])).shapes[0].form
        self.assertEqual(tilemap.cell_bytes, 2)
        self.assertEqual([tilemap.kinds[cell - 1].surface.tag for cell in tilemap.cells], list(range(1, 301)))

    def test_solid(self):
        self.assertEqual(covered(self.level(BOTTOM_HALF, layer([[1, 2]]))), 128)
        self.assertEqual(covered(self.level(BOTTOM_HALF, layer([[1, 2]], visible=0))), 128)
        self.assertEqual(covered(self.level(BOTTOM_HALF, layer([[1, 2]], inner=properties(solid=True)))), 384)
        solid_set = tileset(properties(solid=True))
        self.assertEqual(covered(self.level(solid_set, layer([[1]], inner=properties(solid=False)))), 0)
        self.assertEqual(self.warnings, [])
        self.level(BOTTOM_HALF, layer([[1]], name="other"), layer([[2]]))
        self.assertIn('layer "tiles": none of its tiles collides', self.warnings[0])


class Objects(MapTest):
    def test_a_rectangle_hangs_from_its_position_and_a_tile_stands_on_it(self):
        self.assertEqual(span(self.level(objects(rect(32, 48, 16, 16)))), (32, 48, 48, 64))
        for placed in rect(32, 48, 16, 16, gid=1), obj(x=32, y=48, gid=1):
            self.assertEqual(
                span(self.level(tileset(properties(solid=True)), objects(placed))), (32, 32, 48, 48)
            )
        centred = tileset(properties(solid=True), objectalignment="center")
        self.assertEqual(span(self.level(centred, objects(rect(32, 48, 16, 16, gid=1)))), (24, 40, 40, 56))

    def test_a_tiles_shapes_scale_and_flip_with_it(self):
        self.assertEqual(span(self.level(CORNER, objects(rect(32, 48, 32, 48, gid=1)))), (32, 0, 40, 6))
        self.assertEqual(
            span(self.level(CORNER, objects(rect(32, 48, 32, 48, gid=1 | X | Y)))), (56, 42, 64, 48)
        )

    def test_rotation(self):
        level = self.level(objects(rect(0, 0, 32, 16, rotation=90, name="post")))
        self.assertEqual(span(level), (-16, 0, 0, 32))
        door, shapes = level.objects[0]
        self.assertEqual((door.position, door.half), ((-8 * PIXEL, 16 * PIXEL), (16 * PIXEL, 8 * PIXEL)))
        self.assertEqual((door.angle, shapes), (math.pi / 2, range(1)))

    def test_a_concave_l_in_either_winding(self):
        for points in L, L[::-1], [*L, L[0]], [(8, 0), *L[1:], L[0]]:
            level = self.level(objects(outline(points)))
            self.assertEqual((covered(level), len(level.shapes)), (768, 2))
            self.assertEqual(
                [solid(level, x, y) for x, y in ((8, 9), (24, 25), (24, 8))], [True, True, False]
            )

    def test_an_outline_may_touch_itself(self):
        keyhole = [
            (0, 0),
            (30, 0),
            (30, 30),
            (0, 30),
            (0, 0),
            (10, 10),
            (10, 20),
            (20, 20),
            (20, 10),
            (10, 10),
        ]
        level = self.level(objects(outline(keyhole)))
        self.assertEqual((covered(level), solid(level, 15, 15)), (800, False))

    def test_random_outlines_split_into_convex_pieces_that_cover_them_once(self):
        dice = random.Random(1)
        for _ in range(150):
            count, grid = dice.randint(4, 40), dice.choice((1, 8))
            polar = [(dice.uniform(120, 400) / grid, 2 * math.pi * i / count) for i in range(count)]
            points = [(round(r * math.cos(a)) * grid, round(r * math.sin(a)) * grid) for r, a in polar]
            pieces = rings(self.level(objects(outline(points[:: dice.choice((1, -1))]))))
            # Only a sliver, which is widened to half a pixel, may overlap another piece.
            slivers = [piece for piece in pieces if area(piece) < 0.6 * math.dist(min(piece), max(piece))]
            self.assertAlmostEqual(sum(map(area, pieces)), area(points), delta=sum(map(area, slivers)))
            for piece in pieces:
                self.assertLessEqual(len(piece), 8)
                self.assertTrue(
                    all(area([piece[i - 2], piece[i - 1], piece[i]]) > 0 for i in range(len(piece)))
                )
            for x, y in ((dice.uniform(-400, 400), dice.uniform(-400, 400)) for _ in range(30)):
                self.assertEqual(sum(inside(piece, x, y) for piece in pieces), inside(points, x, y))

    def test_an_ellipse_becomes_polygons_within_a_quarter_pixel(self):
        level = self.level(objects(rect(0, 0, 120, 40, "<ellipse/>")))
        self.assertEqual({type(shape.form) for shape in level.shapes}, {Convex})
        for angle in range(1, 360, 7):
            x, y = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            self.assertTrue(solid(level, 60 + 59.7 * x, 20 + 19.7 * y))
            self.assertFalse(solid(level, 60 + 60.05 * x, 20 + 20.05 * y))

    def test_a_sliver_is_widened_and_not_lost(self):
        left, top, right, bottom = span(self.level(objects(rect(0, 0, 100, 0.125))))
        self.assertEqual((left, right), (0, 100))
        self.assertTrue(top <= 0 and bottom >= 0.125 and 0.5 < bottom - top < 0.55)

    def test_circles_and_capsules_are_exact(self):
        level = self.level(objects(rect(0, 0, 8, 8, "<ellipse/>"), rect(0, 0, 8, 20, "<capsule/>")))
        self.assertEqual(
            [(shape.form.points, shape.form.radius) for shape in level.shapes],
            [(((1024, 1024), (1024, 1024)), 1024), (((1024, 1024), (1024, 4096)), 1024)],
        )

    def test_chains(self):
        level = self.level(
            objects(
                outline([(0, 0), (0, 0), (12000, 30)], "polyline"), outline(L, inner=properties(chain=True))
            )
        )
        line, loop = rings(level)
        self.assertEqual(line, [(0, 0), (4000, 10), (8000, 20), (12000, 30)])
        self.assertEqual((level.shapes[1].form.loop, area(loop)), (True, -768))

    def test_far_shapes_have_a_body_near_them(self):
        level = self.level(objects(rect(0, 0, 8, 8), rect(20000, 0, 8, 8), rect(20100, 0, 8, 8)))
        self.assertEqual([shape.origin[0] / PIXEL for shape in level.shapes], [0, 20480, 20480])
        self.assertEqual(span(level), (0, 0, 20108, 8))

    def test_what_does_not_collide_is_kept_as_an_object(self):
        ghost = properties(solid=False)
        items = (
            obj("<point/>", x=1, y=2),
            obj(x=3),
            rect(0, 0, 8, 8, ghost),
            rect(0, 0, 8, 8, "<text>Hi</text>"),
        )
        level = self.level(objects(*items, outline([(0, 0), (4, 0)], "polyline", ghost, x=10)))
        self.assertEqual((level.shapes, len(level.objects)), ([], 5))
        self.assertEqual(level.objects[4][0].path, ((10 * PIXEL, 0), (14 * PIXEL, 0)))

    def test_what_is_left_out_is_named(self):
        self.level(objects(outline([(0, 0), (5, 5), (9, 9)], id=7)), "<portal/>")
        self.assertIn("<portal> is not known", self.warnings[0])
        self.assertIn("object 7: the polygon is too thin", self.warnings[1])

    def test_templates(self):
        self.write("art/set.tsx", tileset(tile(0, rect(0, 0, 4, 2)), firstgid=0))
        body = obj(properties(friction=2.0, sensor=True), name="spike", gid=5, width=16, height=16)
        self.write(
            "art/things/spike.tx",
            element("template", element("tileset", firstgid=5, source="../set.tsx") + body),
        )
        body = {"polygon": [{"x": x, "y": y} for x, y in L], "rotation": 90}
        self.write("art/l.tj", json.dumps({"type": "template", "object": body}))
        spike = obj(properties(sensor=False), template="art/things/spike.tx", x=100, y=16, width=32)
        level = self.level(BOTTOM_HALF, objects(spike))
        self.assertEqual((span(level), level.objects[0][0].name), ((100, 0, 108, 2), "spike"))
        self.assertEqual(
            (level.shapes[0].surface.material, level.shapes[0].surface.flags), ((("friction", 2),), ())
        )
        self.assertEqual(span(self.level(objects(obj(template="art/l.tj", x=32)))), (0, 0, 32, 32))
        flipped = obj(template="art/things/spike.tx", gid=1 | Y, y=16)
        self.assertEqual(span(self.level(BOTTOM_HALF, objects(flipped))), (0, 0, 16, 8))

    def test_the_nearest_property_wins(self):
        own = properties(**{"Restitution": "0.5", "oneWay": True, "filter group": -2, "colour": "red"})
        inner = objects(
            properties(friction=0.1), rect(0, 0, 4, 4, own, type="ice"), rect(0, 0, 4, 4, **{"class": "mud"})
        )
        first, second = (
            shape.surface for shape in self.level(properties(friction=1, restitution=1), inner).shapes
        )
        self.assertEqual(dict(first.material), {"friction": 0.1, "restitution": 0.5})
        self.assertEqual((first.flags, first.filter, first.tag), (("one_way",), (("group", -2),), "ice"))
        self.assertEqual((dict(second.material), second.tag), ({"friction": 0.1, "restitution": 1}, "mud"))
