// The headers and their macros work in C++11, and a handle of the wrong kind does not compile.
#include <clack/clack.h>

#include <cmath>
#include <csetjmp>
#include <cstdarg>
#include <type_traits>

extern "C" {
#include <cmocka.h>
}

static_assert(!std::is_convertible<clack_shape, clack_body>::value &&
                  !std::is_convertible<clack_joint, clack_shape>::value &&
                  !std::is_convertible<clack_body, clack_joint>::value &&
                  !std::is_convertible<uint32_t, clack_body>::value,
              "each kind of handle is a type of its own");
static_assert(CLACK_VEC(1, -2).y == -2 * CLACK_REAL(1), "vectors are constant expressions");

namespace {

class Game {
  public:
    clack_status start() {
        clack_world_def def = {};
        def.gravity = CLACK_VEC_INIT(0, -10);
        def.pools = CLACK_POOLS(storage);
        def.events = CLACK_POOL(events);
        return clack_world_init(&world, &def);
    }

    clack_body add_box(uint8_t type, clack_vec2 position, clack_vec2 half) {
        clack_body_def def = {};
        def.type = type;
        def.position = position;
        clack_shape_def shape = {};
        shape.flags = CLACK_SHAPE_CONTACT_EVENTS;
        clack_body body = {};
        assert_int_equal(clack_body_create(&world, &def, &body), CLACK_OK);
        assert_int_equal(clack_add_box(&world, body, half, &shape, nullptr), CLACK_OK);
        return body;
    }

    clack_world world;

  private:
    CLACK_STORAGE(4, 2, 4, 8, 0) storage;
    clack_event events[8];
};

void a_world_can_be_a_class_member(void **) {
    Game game;
    assert_int_equal(game.start(), CLACK_OK);
    game.add_box(CLACK_STATIC, CLACK_VEC(0, -1), CLACK_VEC(10, 1));
    const clack_body crate =
        game.add_box(CLACK_DYNAMIC, CLACK_VEC_OF(0, clack_from_int(2)), CLACK_VEC(0.5, 0.5));
    for (int i = 0; i < 90; i++) assert_int_equal(clack_step(&game.world, CLACK_REAL(1.0 / 60)), CLACK_OK);
    assert_true(std::fabs(double(clack_body_position(&game.world, crate).y) / CLACK_REAL(1) - 0.5) <= 0.01);
    assert_true(CLACK_SLOT(crate) < clack_world_stats(&game.world).capacity.bodies);

    clack_event event;
    assert_true(clack_event_pop(&game.world, &event));
    assert_int_equal(event.type, CLACK_EVENT_BEGIN);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(a_world_can_be_a_class_member)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
