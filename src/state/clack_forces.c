/* What forces and a gravity scale add to a body's velocity. */
#include "clack_state.h"

ck_twist ck_special_gain(const clack_world *world, const ck_motion *m, bool with_gravity) {
    const ck_timing *timing = &world->timing;
    ck_twist gain = ck_twist_times(m->force, timing->ticks);
    gain = ck_hold_twist(&gain, CK_MAX_SPEED);
    if (with_gravity) {
        gain.x += ck_hold(ck_times_real(timing->gravity_x, m->gravity_scale), CK_MAX_SPEED);
        gain.y += ck_hold(ck_times_real(timing->gravity_y, m->gravity_scale), CK_MAX_SPEED);
    }
    return gain;
}
