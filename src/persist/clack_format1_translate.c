/* Between the words of format 1 and the live records. A meaning with no case here is held just as it is
 * written. */
#include "clack_format1.h"

CK_RELY_ON(none_is_as_written, (int)CK_NONE == (int)CK_F1_NONE);
CK_RELY_ON(a_force_is_held_for_a_64th_of_a_second, CK_TICKS_PER_SECOND_LOG2 == 6);

enum { WRITTEN, LIVE };

static const struct {
    uint16_t meaning, bit[2];
} flags[] = {
    {CK_F1_MOTION_FLAGS, {CK_F1_INERTIA_GIVEN, CK_INERTIA_GIVEN}},
    {CK_F1_MOTION_FLAGS, {CK_F1_MASS_GIVEN, CK_MASS_GIVEN}},
    {CK_F1_CONTACT_FLAGS, {CK_F1_LIVE, CK_LIVE}},
    {CK_F1_CONTACT_FLAGS, {CK_F1_SENSOR, CK_SENSOR}},
    {CK_F1_CONTACT_FLAGS, {CK_F1_TOUCHING, CK_TOUCHING}},
    {CK_F1_CONTACT_FLAGS, {CK_F1_END_OWED, CK_BEGUN}},
    {CK_F1_CONTACT_FLAGS, {CK_F1_PASSING, CK_PASSING}},
    {CK_F1_CONTACT_FLAGS, {CK_F1_NOT_SOLVED, CK_OFF}},
};

static uint32_t translate_flags(uint32_t bits, unsigned meaning, unsigned from, unsigned to) {
    uint32_t result = 0;
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        if (flags[i].meaning == meaning && bits & flags[i].bit[from]) result |= flags[i].bit[to];
    return result;
}

/* From a motion's `u` to rad/s. */
static scale spin_factor(const clack_world *world, const ck_motion *motion) {
    return ck_scale_shift(ck_scale_div(ck_scale(world->units_per_meter), motion->gyration),
                          CK_TICKS_PER_SECOND_LOG2);
}

static uint32_t real_word(real x) { return ck_bits_of(ck_hold(x, CLACK_REAL_MAX)); }

uint32_t ck_f1_encode(const clack_world *world, const void *record, const ck_field *field) {
    const ck_range *range = &ck_f1_ranges[field->rule];
    const uint32_t bits = ck_widen_field(record, field, range);
    const real held = ck_real_of(bits);
    switch (field->rule) {
    case CK_F1_WORLD_FLAGS:
    case CK_F1_BODY_FLAGS:
    case CK_F1_SHAPE_FLAGS:
    case CK_F1_JOINT_FLAGS:
        return bits & (uint32_t)range->whole.high; /* without the kernel's own */
    case CK_F1_MOTION_FLAGS:
    case CK_F1_CONTACT_FLAGS:
        return translate_flags(bits, field->rule, LIVE, WRITTEN);
    case CK_F1_SPEED:
    case CK_F1_FORCE:
        return real_word(ck_speed_out(held, world->units_per_meter));
    case CK_F1_SPIN:
    case CK_F1_TORQUE:
        return real_word(ck_fine_to_real(held, spin_factor(world, record)));
    case CK_F1_SCALE:
        return real_word(ck_times(REAL(1), held));
    case CK_F1_DIRECTION:
        return real_word(ck_unit_to_real(held));
    default:
        return bits;
    }
}

static uint32_t live_bits(const clack_world *world, const void *record, unsigned meaning, uint32_t word) {
    const real written = ck_real_of(word);
    switch (meaning) {
    case CK_F1_MOTION_FLAGS:
    case CK_F1_CONTACT_FLAGS:
        return translate_flags(word, meaning, WRITTEN, LIVE);
    case CK_F1_SPEED:
    case CK_F1_FORCE:
        return ck_bits_of(ck_speed_in(written, world->units_per_meter));
    case CK_F1_SPIN:
    case CK_F1_TORQUE:
        return ck_bits_of(ck_real_to_fine(written, ck_scale_div(SCALE(1), spin_factor(world, record))));
    case CK_F1_SCALE:
        return ck_bits_of(ck_scale(written));
    case CK_F1_DIRECTION:
        return ck_bits_of(ck_real_to_unit(written));
    default:
        return word;
    }
}

bool ck_f1_decode(const clack_world *world, void *record, const ck_field *field, uint32_t word) {
    return ck_narrow_field(record, field, &ck_f1_ranges[field->rule],
                           live_bits(world, record, field->rule, word));
}
