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

enum { RING = CK_MOST_FRONT - 1, SPARE_ENTRIES = 4 /* kept for each row still to come */ };

typedef struct {
    precise matrix[CK_MOST_FRONT * (CK_MOST_FRONT + 1) / 2]; /* the lower triangle, row by row */
    int16_t vector[CK_MOST_FRONT][2][3];                     /* of each row, by its number modulo the size */
    uint16_t motion[CK_MOST_FRONT][2];                       /* 0 unless dynamic */
    ck_pivot *pivots;
    ck_factor_entry *entries;
    unsigned first, size; /* the rows that are in it */
    uint16_t traits;
} front;

/* The row's weighted vector, with its largest part under 1/2 and its length over 1/2. Returns its diagonal.
 */
CK_INLINE precise scale_row(const ck_link *link, unsigned row, int16_t vector[2][3], int8_t *shift) {
    wide parts[2][3], largest = 0;
    for (unsigned side = 0; side < 2; side++) {
        const scale weight = link->motion[side]->inverse_root_mass;
        const ck_jacobian j = ck_jacobian_of(link->rows, row, side, link->motion[side]);
        const wide signed_weight = side ? ck_wide_of_scale(weight) : -ck_wide_of_scale(weight);
        parts[side][0] = ck_wide_mul(ck_wide_of_coef(j.x), signed_weight);
        parts[side][1] = ck_wide_mul(ck_wide_of_coef(j.y), signed_weight);
        parts[side][2] = ck_wide_mul(j.arm, signed_weight);
        for (int i = 0; i < 3; i++) largest = ck_max(largest, ck_abs(parts[side][i]));
    }
    const wide softness =
        ck_is_held(link->rows->row[row]) ? 0 : ck_wide_div(WIDE(1), *ck_drag_of(link->rows, row));
    int power = ck_wide_log2(largest) + 1;
    if (softness != 0 && 2 * power < ck_wide_log2(softness) + 2) power = (ck_wide_log2(softness) + 3) >> 1;
    /* A row that moves nothing, as for the angle of bodies that cannot turn, is scaled to nothing. */
    if (power < -60) power = 30;
    for (bool again = true;; again = false, power--) {
        int32_t square = 0;
        for (int i = 0; i < 6; i++) {
            const int16_t part = vector[i / 3][i % 3] = ck_wide_to_short(parts[i / 3][i % 3], -power);
            square += part * part;
        }
        const precise diagonal =
            ck_precise_of_q30(square) + ck_precise_of_wide(ck_wide_shift(softness, -2 * power));
        *shift = (int8_t)power;
        if (!again || diagonal >= PRECISE(0.24)) return diagonal;
    }
}

CK_INLINE int32_t dot(const int16_t *p, const int16_t *q) { return p[0] * q[0] + p[1] * q[1] + p[2] * q[2]; }

CK_NOINLINE CLACK_HOT static void admit(front *f, const ck_assembly *as, const ck_link *link, unsigned row) {
    const unsigned number = f->first + f->size, own = number & RING;
    ck_pivot *pivot = &f->pivots[number];
    precise *entry = &f->matrix[f->size * (f->size + 1) / 2];
    const precise diagonal = scale_row(link, row, f->vector[own], &pivot->shift);
    pivot->place = (uint16_t)(link->rows - as->first);
    pivot->bits = (uint8_t)row;
    for (unsigned side = 0; side < 2; side++)
        f->motion[own][side] = link->motion[side]->flags & CK_DYNAMIC
                                   ? (uint16_t)(link->motion[side] - as->island->world->motions)
                                   : 0;
    for (unsigned i = f->first; i != number; i++) {
        const unsigned other = i & RING;
        int32_t sum = 0;
        for (unsigned side = 0; side < 2; side++) {
            const unsigned body = f->motion[own][side];
            if (body == f->motion[other][0])
                sum += dot(f->vector[own][side], f->vector[other][0]);
            else if (body == f->motion[other][1])
                sum += dot(f->vector[own][side], f->vector[other][1]);
        }
        *entry++ = ck_precise_of_q30(sum);
    }
    *entry = diagonal + CK_ROUNDING_SOFTNESS + as->island->softness;
    f->size++;
}

/* Stores the first row's column, and moves what is left of the matrix into its place. */
CK_NOINLINE CLACK_HOT static void eliminate(front *f) {
    ck_pivot *pivot = &f->pivots[f->first++];
    const unsigned below = --f->size;
    precise diagonal = f->matrix[0], column[CK_MOST_FRONT];
    if (diagonal < CK_ILL_CONDITIONED) f->traits |= CK_INEXACT;
    if (diagonal < CK_REDUNDANT_PIVOT) {
        diagonal = ck_precise_of_wide(ck_wide_shift(WIDE(1), CK_REDUNDANT_SOFTNESS_LOG2));
        pivot->bits |= CK_REDUNDANT;
    }
    const ck_inverse_root root = ck_precise_inverse_root(diagonal);
    pivot->inverse = ck_root_to_scale(root);
    pivot->bits = (uint8_t)(pivot->bits | below << CK_COLUMN_SHIFT);
    f->entries -= below;
    const precise *from = f->matrix + 1;
    precise *to = f->matrix;
    for (unsigned i = 0; i < below; i++) {
        const precise own = column[i] = ck_by_root(*from++, root);
        f->entries[i] = ck_precise_to_entry(own);
        for (unsigned j = 0; j <= i; j++) *to++ = ck_sub(*from++, ck_precise_mul(own, column[j]));
    }
}

void ck_factor(const ck_assembly *as) {
    const clack_world *world = as->island->world;
    int rows_left = 0;
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++)
        for (unsigned row = 0; row < CK_JOINT_ROWS; row++) rows_left += ck_is_factored(rows, row);
    front f;
    f.pivots = ck_pivots_of(as);
    f.entries = ck_entries_end(as);
    f.first = f.size = 0;
    f.traits = CK_FACTORED;
    int room = (int)(f.entries - (ck_factor_entry *)(f.pivots + rows_left));
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++) {
        ck_link link;
        ck_open_link(as, rows, &link);
        while (f.size &&
               ck_joint_of(world, as->first + f.pivots[f.first].place)->slot.next <= rows - as->first)
            eliminate(&f);
        for (unsigned row = 0; row < CK_JOINT_ROWS; row++) {
            if (!ck_is_factored(rows, row)) continue;
            rows_left--;
            if (f.size == CK_MOST_FRONT || (f.size && (int)f.size > room - rows_left * SPARE_ENTRIES)) {
                while (f.size) eliminate(&f);
                f.traits |= CK_INEXACT | CK_CUT;
            }
            room -= (int)f.size;
            admit(&f, as, &link, row);
        }
    }
    while (f.size) eliminate(&f);
    CLACK_ASSERT(room >= 0 && (void *)f.entries >= (void *)(f.pivots + f.first));
    if (f.first)
        f.pivots[f.first - 1].bits |= CK_LAST_PIVOT;
    else
        f.pivots[0].bits = CK_NO_PIVOTS;
    as->first->traits = (uint16_t)((as->first->traits & ~(CK_INEXACT | CK_CUT)) | f.traits);
}

/* Each half of the substitution may gain ten bits, so each starts this far below 1. */
enum { HEADROOM = 5 };

CLACK_HOT bool ck_substitute(ck_pivot *first, ck_pivot *last, const ck_factor_entry *entries) {
    wide largest = 0;
    for (ck_pivot *p = first; p <= last; p++) largest = ck_max(largest, ck_abs(p->x));
    int power = ck_wide_log2(largest) + HEADROOM;
    if (power < -50) return false;
    for (ck_pivot *p = first; p <= last; p++) p->x = ck_times_wide(FINE(1), ck_wide_shift(p->x, -power));

    fine most = 0;
    for (ck_pivot *p = first; p <= last; p++) {
        const unsigned below = p->bits >> CK_COLUMN_SHIFT;
        const fine x = p->x = ck_times(p->x, p->inverse);
        most = ck_max(most, ck_abs(x));
        entries -= below;
        for (unsigned i = 0; i < below; i++) p[i + 1].x = ck_sub(p[i + 1].x, ck_by_entry(x, entries[i]));
    }

    const int more = ck_wide_log2(ck_wide(most)) + HEADROOM;
    const scale down = ck_scale_shift(SCALE(1), -more);
    for (ck_pivot *p = last + 1; p-- != first;) {
        const unsigned below = p->bits >> CK_COLUMN_SHIFT;
        fine x = ck_times(p->x, down);
        for (unsigned i = 0; i < below; i++) x = ck_sub(x, ck_by_entry(p[i + 1].x, entries[i]));
        entries += below;
        p->x = ck_times(x, p->inverse);
    }
    power += more;
    for (ck_pivot *p = first; p <= last; p++)
        p->x = ck_wide_shift(ck_wide_shift(ck_wide(p->x), power), -p->shift);
    return true;
}
