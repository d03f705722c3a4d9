/* A bitmap's children, by marching squares. A cell is 4 pixels square, and each of its corners has a density:
 * how many of the 8 x 8 pixels round it are solid. That falls evenly across a straight edge, so the crossings
 * that are found between two corners lie on the edge. A cell's solid part has all its corners on the cell's
 * sides, and so is convex. */
#include "clack_bitmap.h"

enum { HALF = 32, MOST_PIXELS = 16384, MOST_STRIDE = 65535, SIDE_BITS = 12, SIDE = 1 << SIDE_BITS };

CK_INLINE const clack_bitmap *bitmap_of(const ck_shape *shape) { return shape->form.terrain.data; }
CK_INLINE int32_t held(int32_t i, int32_t count) { return i < 0 ? 0 : i < count ? i : count - 1; }

/* Beyond the bitmap its edge is carried on, so that ground reaches the edge level. */
static int density(const clack_bitmap *bitmap, int32_t column, int32_t row) {
    static const uint8_t ones[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const int32_t left = CK_CELL_PIXELS * (column - 1), top = CK_CELL_PIXELS * (row - 1);
    const bool inland = left >= 0 && left + 8 <= bitmap->width;
    int count = 0;
    for (int32_t y = top; y < top + 8; y++) {
        const uint8_t *bits = ck_bitmap_row(bitmap, held(y, bitmap->height));
        if (inland)
            count +=
                ones[bits[left >> 3] >> (~left & 4) & 15] + ones[bits[(left + 4) >> 3] >> (left & 4) & 15];
        for (int32_t i = 0; i < 8 && !inland; i++) {
            const int32_t x = held(left + i, bitmap->width);
            count += bits[x >> 3] >> (~x & 7) & 1;
        }
    }
    return count;
}

/* A solid corner has pixels in over half of its 8 rows, and so in one of the cell's own 4. */
static bool is_row_empty(const clack_bitmap *bitmap, int32_t row, int32_t first, int32_t last) {
    const int32_t from = held(CK_CELL_PIXELS * (first - 1), bitmap->width) >> 3,
                  to = held(CK_CELL_PIXELS * (last + 2), bitmap->width) >> 3;
    for (int32_t y = CK_CELL_PIXELS * row; y < CK_CELL_PIXELS * (row + 1); y++) {
        const uint8_t *bits = ck_bitmap_row(bitmap, held(y, bitmap->height));
        for (int32_t i = from; i <= to; i++)
            if (bits[i]) return false;
    }
    return true;
}

enum {
    COLUMN,
    ROW,
    COLUMNS,
    LAST_ROW
}; /* a walk's state; COLUMNS has the first and the last in its halves */

static bool next_cell(const clack_world *world, const ck_shape *shape, ck_child_walk *walk) {
    (void)world;
    const clack_bitmap *bitmap = bitmap_of(shape);
    const int32_t columns = ck_bitmap_cells(bitmap->width);
    int32_t *state = walk->state;
    if (!walk->started) {
        const real size = ck_multiple(bitmap->pixel_size, CK_CELL_PIXELS);
        const ck_span across =
            ck_cells_between(bitmap->origin.x, size, columns, walk->box.min.x, walk->box.max.x);
        const ck_span down = ck_cells_between(bitmap->origin.y, size, ck_bitmap_cells(bitmap->height),
                                              walk->box.min.y, walk->box.max.y);
        walk->started = true;
        state[COLUMN] = across.first;
        state[COLUMNS] = across.first | across.last << 16;
        state[ROW] = down.first;
        state[LAST_ROW] = down.last;
    }
    const int32_t first = state[COLUMNS] & 0xFFFF, last = state[COLUMNS] >> 16;
    for (; state[ROW] <= state[LAST_ROW]; state[ROW]++, state[COLUMN] = first) {
        const int32_t row = state[ROW];
        while (state[COLUMN] <= last && !is_row_empty(bitmap, row, state[COLUMN], last)) {
            const int32_t column = state[COLUMN]++;
            for (int corner = 0; corner < 4; corner++) {
                if (density(bitmap, column + (corner & 1), row + corner / 2) <= HALF) continue;
                walk->child = ck_first_child(row * columns + column);
                return true;
            }
        }
    }
    return false;
}

/* A cell's solid part, in 1/SIDE of the cell and in the direction of positive angles. */
typedef struct {
    uint16_t column, row;
    int16_t x[6], y[6];
    uint8_t count;
    uint8_t open; /* a bit for each face that is on the surface, and not inside or on the bitmap's edge */
} outline;

static void add_point(outline *o, int x, int y, bool open) {
    if (o->count && o->x[o->count - 1] == x && o->y[o->count - 1] == y) o->count--;
    o->x[o->count] = (int16_t)x;
    o->y[o->count] = (int16_t)y;
    o->open = (uint8_t)((o->open & ~(1U << o->count)) | (unsigned)open << o->count);
    o->count++;
}

CK_NOINLINE static void trace(const clack_bitmap *bitmap, uint32_t child, outline *o) {
    static const int8_t xs[5] = {0, 1, 1, 0, 0}, ys[5] = {0, 0, 1, 1, 0};
    const int32_t columns = ck_bitmap_cells(bitmap->width),
                  row = ck_quotient((int32_t)ck_cell_of(child), columns);
    *o = (outline){.column = (uint16_t)((int32_t)ck_cell_of(child) - row * columns), .row = (uint16_t)row};
    int over[5];
    for (int i = 0; i < 4; i++) over[i] = density(bitmap, o->column + xs[i], row + ys[i]) - HALF;
    over[4] = over[0];
    for (int i = 0; i < 4; i++) {
        const bool solid = over[i] > 0;
        if (solid) add_point(o, xs[i] * SIDE, ys[i] * SIDE, false);
        if (solid == (over[i + 1] > 0)) continue;
        /* Measured from the solid corner, so that both cells find the same point. */
        const int in = solid ? i : i + 1, out = solid ? i + 1 : i;
        const int part = (int)ck_quotient(over[in] * SIDE, over[in] - over[out]);
        add_point(o, xs[in] * SIDE + (xs[out] - xs[in]) * part, ys[in] * SIDE + (ys[out] - ys[in]) * part,
                  solid);
    }
    if (o->count > 1 && o->x[o->count - 1] == o->x[0] && o->y[o->count - 1] == o->y[0]) o->count--;
}

static bool load_cell(const clack_world *world, const ck_shape *shape, uint32_t child, vec2 origin,
                      ck_hull *hull) {
    (void)world;
    const clack_bitmap *bitmap = bitmap_of(shape);
    outline o;
    trace(bitmap, child, &o);
    const vec2 low =
        ck_minus(ck_pixel_corner(bitmap, CK_CELL_PIXELS * o.column, CK_CELL_PIXELS * o.row), origin);
    const real size = ck_multiple(bitmap->pixel_size, CK_CELL_PIXELS);
    hull->count = o.count;
    hull->radius = 0;
    for (int i = 0; i < o.count; i++) {
        const int j = ck_next_corner(hull, i);
        hull->points[i] = (vec2){low.x + ck_part(size, ck_unpack(o.x[i], SIDE_BITS)),
                                 low.y + ck_part(size, ck_unpack(o.y[i], SIDE_BITS))};
        ck_direction((vec2){ck_unpack(o.y[j] - o.y[i], 4), ck_unpack(o.x[i] - o.x[j], 4)}, &hull->normals[i]);
    }
    return o.count > 2;
}

static ck_face_state look_at_face(const ck_seam *s, int face) {
    const clack_bitmap *bitmap = bitmap_of(s->shape);
    const ck_dir normal = s->hull->normals[face];
    if (s->detail >> face & 1) return CK_FACE_OPEN;
    const bool at_edge = normal.x < 0   ? !s->column
                         : normal.x > 0 ? s->column + 1 == ck_bitmap_cells(bitmap->width)
                         : normal.y < 0 ? !s->row
                                        : s->row + 1 == ck_bitmap_cells(bitmap->height);
    return at_edge ? CK_FACE_AT_RIM : CK_FACE_COVERED;
}

/* Whether the surface goes on level, or rises, beyond a corner of a cell's face. */
CK_NOINLINE static bool is_carried_on(const ck_seam *s, int face, int end) {
    const real size = ck_multiple(bitmap_of(s->shape)->pixel_size, CK_CELL_PIXELS), hair = ck_hair(s->world);
    const ck_dir normal = s->hull->normals[face];
    const vec2 corner = s->hull->points[end ? ck_next_corner(s->hull, face) : face];
    const vec2 beyond = ck_plus(corner, ck_rotate(normal, (vec2){-hair, end ? size / 4 : -size / 4}));
    return ck_holds_point(s->world, s->shape, ck_plus(s->origin, beyond));
}

/* Under a longer face, a stretch of surface with no crest at either end bears nothing that others do not. */
CK_NOINLINE static bool is_spanned(const ck_seam *s, const ck_manifold *manifold) {
    const ck_hull *hull = s->hull, *other = s->other;
    if (manifold->count < 2 || other->count < 2) return false;
    int face = 0, edge = 0;
    while (face < hull->count && !(s->detail >> face & 1)) face++;
    if (s->detail != 1U << face) return false;
    const ck_dir normal = hull->normals[face];
    for (int i = 1; i < other->count; i++)
        if (ck_cosine(other->normals[i], normal) < ck_cosine(other->normals[edge], normal)) edge = i;
    const ck_dir across = ck_opposite(other->normals[edge]);
    const vec2 from = ck_minus(hull->points[face], other->points[ck_next_corner(other, edge)]),
               to = ck_minus(other->points[edge], hull->points[ck_next_corner(hull, face)]);
    return ck_across(from, across) > s->world->slop && ck_across(to, across) > s->world->slop &&
           is_carried_on(s, face, 0) && is_carried_on(s, face, 1);
}

CK_NOINLINE static void describe_cell(ck_seam *seam) {
    outline o;
    trace(bitmap_of(seam->shape), seam->child, &o);
    seam->look = look_at_face;
    seam->column = o.column;
    seam->row = o.row;
    seam->detail = (uint8_t)(o.open & ((1U << o.count) - 1));
}

static void remove_cell_ghosts(ck_seam *seam, real margin, ck_manifold *manifold) {
    describe_cell(seam);
    ck_close_seam(seam, margin, manifold);
    if (is_spanned(seam, manifold)) manifold->count = 0;
}

static clack_aabb bitmap_box(const void *data) {
    const clack_bitmap *bitmap = data;
    return (clack_aabb){bitmap->origin,
                        ck_pixel_corner(bitmap, CK_CELL_PIXELS * ck_bitmap_cells(bitmap->width),
                                        CK_CELL_PIXELS * ck_bitmap_cells(bitmap->height))};
}

static bool way_out(const clack_world *world, const ck_shape *terrain, const ck_shape *shape, vec2 point,
                    vec2 *shift) {
    return ck_way_out_of_cells(world, terrain, shape, point,
                               ck_multiple(bitmap_of(terrain)->pixel_size, 2 * CK_CELL_PIXELS), shift);
}

clack_status ck_check_bitmap(const clack_world *world, const void *data) {
    const clack_bitmap *bitmap = data;
    if (!bitmap || !bitmap->bits || !bitmap->width || !bitmap->height) return CLACK_ERR_INVALID;
    clack_status status =
        ck_check_cells(bitmap->origin.x, bitmap->pixel_size, bitmap->width + CK_CELL_PIXELS);
    if (!status)
        status = ck_check_cells(bitmap->origin.y, bitmap->pixel_size, bitmap->height + CK_CELL_PIXELS);
    if (status) return status;
    if (bitmap->width > MOST_PIXELS || bitmap->height > MOST_PIXELS || bitmap->stride > MOST_STRIDE ||
        bitmap->stride < -MOST_STRIDE || bitmap->pixel_size < world->slop - world->slop / 16 ||
        bitmap->pixel_size > REAL(250))
        return CLACK_ERR_RANGE;
    return bitmap->stride && 8 * (bitmap->stride < 0 ? -bitmap->stride : bitmap->stride) < bitmap->width
               ? CLACK_ERR_INVALID
               : CLACK_OK;
}

const ck_terrain_kind ck_bitmap_kind = {CK_ANY_TERRAIN, bitmap_box, next_cell, load_cell, remove_cell_ghosts,
                                        NULL,           way_out,    NULL,      NULL};

clack_status clack_add_bitmap(clack_world *world, clack_body body, const clack_bitmap *bitmap,
                              const clack_shape_def *def, clack_shape *out) {
    clack_status status = ck_check_unlocked(world);
    if (!status) status = ck_check_bitmap(world, bitmap);
    if (!status) status = ck_add_terrain(world, body, CLACK_BITMAP, &ck_bitmap_kind, bitmap, def, out);
    return CK_REPORT(status);
}
