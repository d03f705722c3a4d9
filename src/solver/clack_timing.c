/* The factors that follow from the unit of length and the time step. */
#include "clack_solver.h"

void ck_set_units(clack_world *world, real units_per_meter) {
    world->units_per_meter = units_per_meter;
    world->meters_per_unit = ck_scale_div(SCALE(1), ck_scale(units_per_meter));
    world->slop = units_per_meter / CK_SLOPS_PER_METER;
    world->margin = ck_multiple(world->slop, CK_MARGIN_SLOPS);
    world->tree.padding = ck_to_grid(ck_multiple(world->slop, 25));
}

void ck_set_timing(clack_world *world, real dt) {
    ck_timing *timing = &world->timing;
    timing->dt = dt;
    timing->ticks = ck_scale_shift(ck_scale(dt), CK_TICKS_PER_SECOND_LOG2);
    timing->to_length = ck_scale_mul(timing->ticks, ck_scale(world->units_per_meter));
    timing->to_speed = ck_scale_div(SCALE(1), timing->to_length);
    const scale fall =
        ck_scale_shift(ck_scale_mul(timing->ticks, world->meters_per_unit), -2 * CK_TICKS_PER_SECOND_LOG2);
    timing->gravity_x = ck_real_to_fine(world->gravity.x, fall);
    timing->gravity_y = ck_real_to_fine(world->gravity.y, fall);
    timing->slop = ck_real_to_fine(world->slop, timing->to_speed);
    timing->to_drift = ck_scale_div(ck_scale_of_int(2 * CK_DRIFT_LIMIT), ck_scale_of_fine(timing->slop));
    timing->span = (uint16_t)ck_pack(dt, CK_SPAN_BITS);
    timing->rest_time = (uint16_t)ck_pack(dt, 12);
}

/* Gaps are kept as speeds, so they must be measured again. */
void ck_change_timing(clack_world *world, real dt) {
    ck_set_timing(world, dt);
    for (unsigned i = 1; i <= world->awake_count; i++) {
        world->motions[i].flags |= CK_MOVED;
        ck_update_bounds(world, &world->bodies[world->motions[i].body]);
    }
}

static unsigned next_usual_span(int usual, int span) {
    if (!usual) return (unsigned)span;
    usual += (span - usual) / (span < usual ? CK_SPAN_FALL : CK_SPAN_RISE);
    return (unsigned)(usual > span / CK_SPAN_RANGE ? usual : span / CK_SPAN_RANGE);
}

void ck_start_timing(clack_world *world, real dt) {
    ck_timing *timing = &world->timing;
    const bool steady = dt == timing->dt;
    if (!steady) ck_change_timing(world, dt);
    timing->usual_span = steady ? timing->span : (uint16_t)next_usual_span(timing->usual_span, timing->span);
}
