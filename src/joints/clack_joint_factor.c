/* The Cholesky factor of an assembly's rows, by the frontal method.
 *
 * Rows are weighted by the bodies' inverse root masses and scaled to about unit length, so every number is
 * under 2 whatever the masses. Joints are in breadth-first order, so a row meets only those near it, and the
 * few that have been met but not yet eliminated make a small, dense front. The front is kept precisely. The
 * factor is only stored in 16 bits: that slows the convergence of repeated solves a little, and does not
 * change where they end.
 *
 * Where the front or the room runs out, the factor is cut. The blocks are then solved one after the other, as
 * in Gauss-Seidel, which is stable but softer. */
#include "clack_assembly.h"

enum { SPARE_ENTRIES = 3 }; /* kept for each row still to come */

/* A row, weighted and scaled. */
typedef struct {
    uint16_t motion[2];
    int16_t part[2][3];
} front_row;

typedef struct {
    precise matrix[CK_MOST_FRONT * (CK_MOST_FRONT + 1) / 2]; /* the lower triangle, row by row */
    front_row rows[CK_MOST_FRONT + 1];                       /* a ring */
    ck_joint_rows *oldest;                                   /* the first joint that is in it */
    ck_pivot *pivot;
    ck_factor_entry *entries;
    unsigned first, size;
    unsigned state;
} front;

enum { RING = CK_MOST_FRONT };

CK_INLINE int32_t dot(const int16_t *p, const int16_t *q) { return p[0] * q[0] + p[1] * q[1] + p[2] * q[2]; }

/* Scales a row until its squared length, with its softness, is from 1/4 to 1. Returns that. */
CK_INLINE precise scale_row(const clack_world *world, ck_joint_rows *rows, unsigned row, front_row *out) {
    const ck_motion *a = ck_joint_motion(world, rows, 0), *b = ck_joint_motion(world, rows, 1);
    wide weight_a = -ck_wide_of_scale(a->inverse_root_mass),
         weight_b = ck_wide_of_scale(b->inverse_root_mass);
    const wide arm_a = ck_wide_mul(ck_arm_of(rows, row, 0, a), weight_a),
               arm_b = ck_wide_mul(ck_arm_of(rows, row, 1, b), weight_b);
    if (row == CK_ANGLE) weight_a = weight_b = 0;
    const wide softness = ck_is_held(rows->row[row]) ? 0 : ck_wide_div(WIDE(1), *ck_drag_of(rows, row));
    int power = ck_greater_log2(ck_larger(weight_a, weight_b), ck_larger(arm_a, arm_b));
    if (softness != 0 && 2 * power < ck_wide_log2(softness) + 2) power = (ck_wide_log2(softness) + 3) >> 1;
    /* A row that moves nothing, as for the angle of bodies that cannot turn, is scaled to nothing. */
    if (power < -60) power = 30;
    int32_t straight_a = ck_wide_to_short(weight_a, -power), straight_b = ck_wide_to_short(weight_b, -power),
            turn_a = ck_wide_to_short(arm_a, -power), turn_b = ck_wide_to_short(arm_b, -power);
    const uint32_t rough = (uint32_t)(straight_a * straight_a + turn_a * turn_a) +
                           (uint32_t)(straight_b * straight_b + turn_b * turn_b);
    if (rough >> 30) {
        straight_a /= 2, straight_b /= 2, turn_a /= 2, turn_b /= 2;
        power++;
    }
    ck_axis on_a = ck_axis_of(rows, 0), on_b = ck_axis_of(rows, 1);
    if (row == CK_ACROSS) on_a = on_b = (ck_axis){-on_b.y, on_b.x};
    *out = (front_row){
        {rows->motion[0], rows->motion[1]},
        {{ck_short_by_cosine(straight_a, on_a.x), ck_short_by_cosine(straight_a, on_a.y), (int16_t)turn_a},
         {ck_short_by_cosine(straight_b, on_b.x), ck_short_by_cosine(straight_b, on_b.y), (int16_t)turn_b}}};
    rows->shift[row] = (int8_t)power;
    const precise square =
        ck_precise_of_q30(dot(out->part[0], out->part[0]) + dot(out->part[1], out->part[1]));
    return softness != 0 ? square + ck_precise_of_wide(ck_wide_shift(softness, -2 * power)) : square;
}

CK_NOINLINE CLACK_HOT static void admit(front *f, const ck_assembly *as, ck_joint_rows *rows, unsigned row) {
    const unsigned number = f->first + f->size;
    front_row *own = &f->rows[number & RING];
    precise *entry = &f->matrix[f->size * (f->size + 1) / 2];
    entry[f->size++] =
        scale_row(as->island->world, rows, row, own) + CK_ROUNDING_SOFTNESS + as->island->softness;
    const unsigned a = own->motion[0], b = own->motion[1];
    for (unsigned i = f->first; i != number; i++) {
        const front_row *other = &f->rows[i & RING];
        int32_t sum = 0;
        if (a == other->motion[0])
            sum = dot(own->part[0], other->part[0]);
        else if (a == other->motion[1])
            sum = dot(own->part[0], other->part[1]);
        if (b == other->motion[1])
            sum += dot(own->part[1], other->part[1]);
        else if (b == other->motion[0])
            sum += dot(own->part[1], other->part[0]);
        *entry++ = ck_precise_of_q30(sum);
    }
}

/* Stores the first row's column, and moves what is left of the matrix into its place. Returns whether the row
 * is redundant. */
CK_INLINE bool eliminate_row(front *f) {
    const unsigned below = --f->size;
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a row is admitted before it is eliminated */
    precise diagonal = f->matrix[0], column[CK_MOST_FRONT];
    bool redundant = false;
    if (diagonal < CK_ILL_CONDITIONED) {
        f->state |= CK_INEXACT;
        redundant = diagonal < CK_REDUNDANT_PIVOT;
        if (redundant) diagonal = PRECISE(1.0 / (1 << -CK_REDUNDANT_SOFTNESS_LOG2));
    }
    const ck_inverse_root root = ck_precise_inverse_root(diagonal);
    f->pivot++->inverse = ck_root_to_scale(root);
    f->first++;
    ck_factor_entry *entry = f->entries -= below;
    const precise *from = f->matrix + 1;
    precise *to = f->matrix;
    for (precise *last = column; last != column + below; last++) {
        const precise own = *last = ck_by_root(*from++, root);
        *entry++ = ck_precise_to_entry(own);
        for (const precise *other = column; other <= last; other++)
            *to++ = ck_sub(*from++, ck_precise_mul(own, *other));
    }
    return redundant;
}

CK_NOINLINE CLACK_HOT static void eliminate(front *f) {
    ck_joint_rows *rows = f->oldest++;
    unsigned redundant = 0;
    for (unsigned left = rows->factored; left; left &= left - 1)
        if (eliminate_row(f)) redundant |= left & (0U - left);
    rows->redundant = (uint8_t)redundant;
    rows->below = (uint8_t)f->size;
}

CK_INLINE unsigned find_factored(ck_joint_rows *rows) {
    rows->factored =
        (uint8_t)(ck_is_factored(rows, CK_ALONG) << CK_ALONG | ck_is_factored(rows, CK_ACROSS) << CK_ACROSS |
                  ck_is_factored(rows, CK_ANGLE) << CK_ANGLE);
    return ck_pivot_count(rows);
}

void ck_factor(const ck_assembly *as) {
    const clack_world *world = as->island->world;
    unsigned rows_left = 0;
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++) rows_left += find_factored(rows);
    front f;
    f.oldest = as->first;
    f.pivot = ck_pivots_of(as);
    f.entries = ck_entries_end(as);
    f.first = f.size = 0;
    f.state = CK_FACTORED;
    unsigned room = (unsigned)(f.entries - (ck_factor_entry *)(f.pivot + rows_left)), place = 0;
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++, place++) {
        while (f.oldest != rows && ck_joint_of(world, f.oldest)->slot.next <= place) eliminate(&f);
        const unsigned count = ck_pivot_count(rows), own = count * (count - 1) / 2;
        rows_left -= count;
        if (f.size + count > CK_MOST_FRONT ||
            (f.size && count && f.size * count + own + rows_left * SPARE_ENTRIES > room)) {
            while (f.oldest != rows) eliminate(&f);
            f.state |= CK_INEXACT | CK_CUT;
        }
        room -= f.size * count + own;
        for (unsigned row = 0; row < CK_JOINT_ROWS; row++)
            if (rows->factored >> row & 1) admit(&f, as, rows, row);
    }
    while (f.oldest != as->end) eliminate(&f);
    CLACK_ASSERT((void *)f.entries >= (void *)f.pivot);
    as->head->state = (uint16_t)((as->head->state & ~(unsigned)(CK_INEXACT | CK_CUT)) | f.state);
}

/* Each half of the substitution may gain ten bits, so each starts this far below 1. */
enum { HEADROOM = 5 };

CLACK_HOT const ck_factor_entry *ck_substitute(const ck_block *block) {
    const ck_factor_entry *entry = block->entries;
    ck_pivot *p = block->pivots;
    uint32_t size = 0;
    for (const ck_pivot *q = p; q != block->pivots_end; q++) size = ck_span_wide(size, q->x);
    const int power = ck_power_of_wides(size, HEADROOM);
    for (ck_pivot *q = p; q != block->pivots_end; q++) q->x = ck_wide_to_block(q->x, power);

    size = 0;
    for (const ck_joint_rows *rows = block->first; rows != block->end; rows++)
        for (unsigned below = rows->below + ck_pivot_count(rows); below-- > rows->below; p++) {
            const fine x = p->x = ck_times(p->x, p->inverse);
            size = ck_span_fine(size, x);
            for (ck_pivot *q = p + below; q != p; q--)
                q->x = ck_sub(q->x, ck_by_entry(ck_for_entries(x), *--entry));
        }

    const ck_factor_entry *const start = entry;
    const int more = ck_power_of_fines(size, HEADROOM);
    for (const ck_joint_rows *rows = block->end; rows-- != block->first;)
        for (unsigned below = rows->below, end = below + ck_pivot_count(rows); below != end; below++) {
            fine sum = 0;
            for (const ck_pivot *q = p; q != p + below; q++) sum = ck_add(sum, ck_by_entry(q->x, *entry++));
            p--;
            p->x = ck_times(ck_sub(ck_fine_to_block(p->x, more), ck_for_entries(sum)), p->inverse);
        }
    for (; p != block->pivots_end; p++) p->x = ck_block_to_wide(p->x, power + more);
    return start;
}
