"""The largest map that is converted. docs/levels.md states these."""

FILE_BYTES = 64 << 20
XML_ELEMENTS = 1_000_000
NESTING = 64
NAME_BYTES = 1000
CELLS = 1 << 24  # in all layers together
POLYGON_POINTS = 1000
CELLS_UNDER_A_TILE = 4096
OVERHUNG_CELLS = 1 << 20  # in one layer

# clack's own, in fixed point where the formats differ.
POSITION = 30_000
EXTENT = 5_000
TILE_SIZE = 1000
CONVEX_POINTS = 8
TILE_PIECES = 255
SHAPES = 32_767
COUNT = 65_535  # of objects, and of a chain's points
