/* The joints' warm start. The direct solve would end at the same place without it, but less precisely, and it
 * is the first guess at which limits and motors are engaged. */
#include "clack_assembly.h"

CK_INLINE void warm_start(const ck_assembly *as, ck_joint_rows *rows) {
    const ck_island *island = as->island;
    ck_link link;
    ck_open_link(as, rows, &link);
    if (ck_moving_side(&link)->span != island->span || island->world->flags & CLACK_WORLD_NO_WARM_START) {
        const scale ratio = ck_span_ratio(island, ck_moving_side(&link));
        for (unsigned row = 0; row < CK_JOINT_ROWS; row++)
            link.total[row] = ck_wide_by(link.total[row], ratio);
    }
    /* What a motor has given to a jolt or an impact comes out of this step's effort. */
    wide *spent = &ck_joint_of(island->world, rows)->motor_load;
    if (ck_is_set(spent) && !island->substep) {
        wide *target = &rows->target[rows->row[CK_ANGLE] & CK_DRIVEN ? CK_ANGLE : CK_ALONG];
        *target = ck_wide_sub(*target, *spent);
        *spent = 0;
    }
    ck_guess_states(as, &link);
    ck_push_joint(&link, link.total);
}

CK_INLINE bool has_wild_body(const ck_assembly *as) {
    for (const ck_joint_rows *rows = as->first; rows != as->end; rows++) {
        const ck_twist *a = &ck_joint_motion(as->island->world, rows, 0)->velocity,
                       *b = &ck_joint_motion(as->island->world, rows, 1)->velocity;
        if (ck_is_large(a->x, a->y, a->u) || ck_is_large(b->x, b->y, b->u)) return true;
    }
    return false;
}

CK_NOINLINE static void take_back(const ck_assembly *as) {
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++) {
        ck_link link;
        ck_open_link(as, rows, &link);
        wide back[CK_JOINT_ROWS] = {0, 0, 0};
        for (unsigned row = 0; row < CK_JOINT_ROWS; row++) {
            if (!ck_is_factored(rows, row)) continue;
            back[row] = -link.total[row];
            link.total[row] = 0;
        }
        ck_push_joint(&link, back);
    }
}

/* The impulses that stop a heavy load in one sub-step no longer cancel on a light link that has since turned.
 * They would give it more speed than fixed point holds. */
void ck_warm_start_joints(ck_island *island) {
    CK_FOR_EACH_ASSEMBLY(as, island, CK_FOR_SUBSTEP) {
        for (ck_joint_rows *rows = as.first; rows != as.end; rows++) warm_start(&as, rows);
        if (has_wild_body(&as)) take_back(&as);
    }
}
