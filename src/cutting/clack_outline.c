/* Splitting an outline into convex pieces. Each round cuts off the thickest ear, where an ear is as long a
 * convex run of corners as a polygon may have. */
#include "clack_cut.h"

typedef struct {
    const vec2 *points;
    int count, left;
    int step; /* 1 or -1, to go round in the direction of positive angles */
    uint8_t gone[CLACK_MAX_OUTLINE_POINTS / 8];
} outline;

static bool is_gone(const outline *o, int i) { return o->gone[i >> 3] >> (i & 7) & 1; }

static int next(const outline *o, int i) {
    do i = i + o->step < 0 ? o->count - 1 : i + o->step < o->count ? i + o->step : 0;
    while (is_gone(o, i));
    return i;
}

static void drop(outline *o, int i) {
    o->gone[i >> 3] |= (uint8_t)(1U << (i & 7));
    o->left--;
}

static real left_of(const outline *o, int from, int to, int point) {
    return ck_left_of(o->points[from], o->points[to], o->points[point]);
}

/* Also the tips of spikes with no width, and repeated points. */
static void drop_straight_corners(outline *o, real least) {
    for (int i = next(o, 0), unchanged = 0; unchanged < o->left && o->left > 2;) {
        const int corner = next(o, i), after = next(o, corner);
        const bool spike = ck_length(ck_minus(o->points[after], o->points[i])) < least;
        if (spike || ck_abs(left_of(o, i, after, corner)) < least) {
            drop(o, corner);
            unchanged = -o->left; /* the corner before has changed too */
        } else {
            i = corner;
            unchanged++;
        }
    }
}

static bool straddles(const outline *o, int a, int b, int c, int d, real least) {
    const real first = left_of(o, a, b, c), second = left_of(o, a, b, d);
    return ck_min(first, second) < -least && ck_max(first, second) > least;
}

static bool crosses_itself(const outline *o, real least) {
    for (int a = 0; a < o->count; a++)
        for (int c = a + 1; c < o->count && !is_gone(o, a); c++)
            if (!is_gone(o, c) && straddles(o, a, next(o, a), c, next(o, c), least) &&
                straddles(o, c, next(o, c), a, next(o, a), least))
                return true;
    return false;
}

/* The lowest corner is a convex one. */
static void find_winding(outline *o) {
    int before = next(o, 0);
    for (int i = before, n = 0; n < o->left; n++, i = next(o, i))
        if (ck_compare_points(o->points[next(o, i)], o->points[next(o, before)]) < 0) before = i;
    if (left_of(o, before, next(o, before), next(o, next(o, before))) < 0) o->step = -1;
}

/* Whether no other corner is in a triangle, or on its new side from c to a. */
static bool is_empty(const outline *o, int a, int b, int c, real hair) {
    for (int i = next(o, c); i != a; i = next(o, i)) {
        const vec2 point = o->points[i];
        if (ck_compare_points(point, o->points[a]) && ck_compare_points(point, o->points[c]) &&
            left_of(o, c, a, i) > -hair && left_of(o, a, b, i) > hair && left_of(o, b, c, i) > hair)
            return false;
    }
    return true;
}

/* The ear that starts at a corner: its corners, of which it returns the count, and about how thick it is. */
static int grow_ear(const outline *o, int first, real hair, vec2 *corners, real *thickness) {
    int before = first, last = next(o, first), count = 2;
    const int second = last;
    corners[0] = o->points[first];
    corners[1] = o->points[last];
    for (; count < CLACK_MAX_POLYGON_POINTS && count < o->left; count++) {
        const int added = next(o, last);
        if (left_of(o, before, last, added) <= hair || left_of(o, first, second, added) <= hair ||
            left_of(o, last, added, first) <= hair || !is_empty(o, first, last, added, hair))
            break;
        corners[count] = o->points[added];
        before = last;
        last = added;
    }
    *thickness = CLACK_REAL_MAX;
    for (int i = 0; i < count; i++) {
        real width = 0;
        for (int k = 0; k < count; k++)
            width = ck_max(width, ck_left_of(corners[i], corners[i + 1 < count ? i + 1 : 0], corners[k]));
        *thickness = ck_min(*thickness, width);
    }
    return count;
}

/* Returns the corner at which the thickest starts, or -1. */
static int best_ear(const outline *o, real hair) {
    int best = -1;
    real thickest = 0, thickness;
    vec2 corners[CLACK_MAX_POLYGON_POINTS];
    for (int i = 0; i < o->count; i++) {
        if (is_gone(o, i) || grow_ear(o, i, hair, corners, &thickness) < 3 || thickness <= thickest) continue;
        thickest = thickness;
        best = i;
    }
    return best;
}

/* Returns how many pieces there are, or a status. */
static int32_t split(const clack_world *world, outline *o, clack_polygon *pieces, int32_t capacity) {
    const real least = ck_smallest_size(world), hair = least / 16;
    int32_t count = 0;
    for (; o->left > 2; drop_straight_corners(o, hair)) {
        const int first = best_ear(o, hair);
        if (first < 0) return CLACK_ERR_INVALID;
        vec2 corners[CLACK_MAX_POLYGON_POINTS];
        real thickness;
        clack_polygon piece;
        const int size = grow_ear(o, first, hair, corners, &thickness);
        for (int i = 2; i < size; i++) drop(o, next(o, first));
        if (!ck_make_polygon(world, corners, size, &piece)) continue; /* a sliver */
        if (count < capacity) pieces[count] = piece;
        count++;
    }
    return count ? count : CLACK_ERR_INVALID;
}

int32_t clack_outline_split(const clack_world *world, const clack_vec2 *points, int32_t count,
                            clack_polygon *pieces, int32_t capacity) {
    clack_status status = world && points && count >= 3 && capacity >= 0 && (pieces || !capacity)
                              ? CLACK_OK
                              : CLACK_ERR_INVALID;
    if (!status && count > CLACK_MAX_OUTLINE_POINTS) status = CLACK_ERR_RANGE;
    for (int32_t i = 0; i < count && !status; i++) status = ck_check_vec(points[i], CLACK_MAX_EXTENT);
    if (status) return CK_REPORT(status);
    outline o = {points, (int)count, (int)count, 1, {0}};
    drop_straight_corners(&o, ck_smallest_size(world));
    if (o.left < 3 || crosses_itself(&o, world->slop / 16)) return CK_REPORT(CLACK_ERR_INVALID);
    find_winding(&o);
    const int32_t found = split(world, &o, pieces, capacity);
    return found < 0 ? CK_REPORT(found) : found;
}
