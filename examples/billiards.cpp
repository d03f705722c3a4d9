// A nine-foot pool table seen from above, in metres: a straight pot, then a break.
#include <clack/clack.h>

#include <cmath>
#include <cstdio>

namespace {

constexpr double HALF_X = 1.27, HALF_Y = 0.635, RADIUS = 0.0285, MASS = 0.17, POCKET = 0.04;
constexpr double METRE = 0.1; // clack is told that this is a metre, so that its tolerances suit a ball
constexpr double DRAG = 0.2;  // m/s^2 lost to the cloth
constexpr double BALL_BOUNCE = 0.95, CUSHION_BOUNCE = 0.75, DT = 1.0 / 60;

CLACK_STORAGE(17, 16, 28, 64, 16) storage;
clack_event events[32];
clack_world world;
clack_body table;
int faults;

double number(clack_real value) { return double(value) / CLACK_REAL(1); }
double speed(clack_body ball) { return number(clack_length(clack_body_velocity(&world, ball))); }

void on_error(void *, clack_status status, const char *function) {
    if (!faults++) std::printf("%s: %s\n", function, clack_status_name(status));
}

// A pair takes the larger restitution, so a cushion can be duller than a ball only by a callback.
void dull_cushion(void *, const clack_world *, const clack_contact *, clack_contact_response *response) {
    response->restitution = CLACK_REAL(CUSHION_BOUNCE);
}

void set_table() {
    clack_world_def def{};
    def.units_per_meter = CLACK_REAL(METRE);
    def.pools = CLACK_POOLS(storage);
    def.events = CLACK_POOL(events);
    def.on_error = on_error;
    clack_world_init(&world, &def);
    clack_world_set_pre_solve(&world, dull_cushion);
    // Even so, a ball would not bounce below 10 cm/s.
    clack_world_set_restitution_threshold(&world, CLACK_REAL(0.01));
    clack_body_create(&world, nullptr, &table);

    clack_shape_def cushion{}, pocket{};
    cushion.flags = CLACK_SHAPE_PRE_SOLVE;
    pocket.flags = CLACK_SHAPE_SENSOR;
    for (int side = -1; side <= 1; side += 2) {
        const double r = 0.02, x = side * (HALF_X + r), y = side * (HALF_Y + r), jaw = 0.08;
        const clack_vec2 ends[3][2] = {{CLACK_VEC(x, jaw - HALF_Y), CLACK_VEC(x, HALF_Y - jaw)},
                                       {CLACK_VEC(jaw - HALF_X, y), CLACK_VEC(-jaw, y)},
                                       {CLACK_VEC(jaw, y), CLACK_VEC(HALF_X - jaw, y)}};
        for (auto &end : ends)
            clack_add_capsule(&world, table, end[0], end[1], CLACK_REAL(r), &cushion, nullptr);
        for (int i = -1; i <= 1; i++) {
            clack_geometry hole{};
            hole.type = CLACK_CIRCLE;
            hole.center = CLACK_VEC(i * (HALF_X + r), i ? y : y + side * POCKET);
            hole.radius = CLACK_REAL(POCKET);
            clack_add_shape(&world, table, &hole, &pocket, nullptr);
        }
    }
}

clack_body add_ball(double x, double y, double vx = 0, double vy = 0) {
    clack_body_def def{};
    def.type = CLACK_DYNAMIC;
    def.position = CLACK_VEC(x, y);
    def.velocity = CLACK_VEC(vx, vy);
    def.mass = CLACK_REAL(MASS);
    clack_body ball{};
    clack_body_create(&world, &def, &ball);

    clack_material resin{};
    resin.restitution = CLACK_REAL(BALL_BOUNCE);
    clack_shape_def shape{};
    shape.material = &resin;
    clack_add_circle(&world, ball, CLACK_REAL(RADIUS), &shape, nullptr);

    clack_joint_def cloth{};
    cloth.a = table;
    cloth.b = ball;
    cloth.flags = CLACK_JOINT_COLLIDE; // the cushions are on the table's body too
    cloth.max_force = CLACK_REAL(MASS * DRAG / METRE);
    clack_motor_create(&world, &cloth, nullptr);
    return ball;
}

struct Shot {
    int potted;
    double pot_speed, seconds;
};

Shot play() {
    Shot shot{};
    do {
        clack_step(&world, CLACK_REAL(DT));
        shot.seconds += DT;
        for (clack_event event; clack_event_pop(&world, &event);) {
            if (event.type != CLACK_EVENT_SENSOR_BEGIN) continue;
            shot.potted++;
            shot.pot_speed = speed(event.body_b);
            clack_body_destroy(&world, event.body_b);
        }
    } while (clack_world_stats(&world).awake && shot.seconds < 60);
    return shot;
}

bool straight_pot() {
    set_table(); // across the table into a middle pocket, whose near edge is at HALF_Y + 0.02
    const clack_body cue = add_ball(0, -0.4, 0, 1.5);
    add_ball(0, 0.1);
    const Shot shot = play();
    const double impact = std::sqrt(1.5 * 1.5 - 2 * DRAG * (0.5 - 2 * RADIUS));
    const double given = impact * (1 + BALL_BOUNCE) / 2, kept = impact - given;
    const double arrives = std::sqrt(given * given - 2 * DRAG * (HALF_Y + 0.02 - RADIUS - 0.1));
    const double stops = 0.1 - 2 * RADIUS + kept * kept / (2 * DRAG);
    const double y = number(clack_body_position(&world, cue).y);
    std::printf("pot: %d down at %.3f m/s (expected %.3f); cue ball stops at %.4f m (expected %.4f)\n",
                shot.potted, shot.pot_speed, arrives, y, stops);
    return shot.potted == 1 && std::fabs(shot.pot_speed - arrives) < 0.02 && std::fabs(y - stops) < 0.005;
}

bool break_rack() {
    set_table();
    const double pitch = 2 * RADIUS + 0.0002, cue_speed = 8;
    for (int row = 0; row < 5; row++)
        for (int i = 0; i <= row; i++)
            add_ball(HALF_X / 2 + row * pitch * std::sqrt(0.75), (i - row / 2.0) * pitch);
    add_ball(-HALF_X / 2, 0.003, cue_speed);
    const Shot shot = play();
    clack_aabb bed = {CLACK_VEC(-HALF_X, -HALF_Y), CLACK_VEC(HALF_X, HALF_Y)};
    clack_query balls{};
    balls.skip = table;
    const int left = clack_overlap_box(&world, bed, &balls, nullptr, 0);
    std::printf("break: %d down, %d on the cloth, at rest after %.1f s\n", shot.potted, left, shot.seconds);
    // No ball can outlast one that kept all of the cue ball's energy.
    return shot.potted + left == 16 && shot.seconds < cue_speed / DRAG;
}

} // namespace

int main() {
    const bool potted = straight_pot(), broke = break_rack();
    return potted && broke && !faults ? 0 : 1;
}
