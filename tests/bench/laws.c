/* Scenes in which mechanisms meet: a bounce under a load, a joint at speed, a motor at a long lever. Each
 * returns its error. Some are generated from seeds, and any seed must do. */
#include "laws.h"

#include <math.h>

static uint32_t first_seed, dice;
static int seed_count;

void choose_seeds(uint32_t first, int count) {
    first_seed = first;
    seed_count = count;
}

/* Call it at most once in an expression: C leaves the order of arguments open. */
static float roll(float low, float high) {
    dice ^= dice << 13;
    dice ^= dice >> 17;
    dice ^= dice << 5;
    return low + (high - low) * (float)(dice >> 8) / 16777216.0f;
}

/* Opens the world for one scene of a generated family. */
static void open_seed(int index, float gravity, bool sleep) {
    if (index) engine_close();
    dice = (first_seed + (uint32_t)index) * 2654435761u + 12345u;
    roll(0, 1);
    roll(0, 1);
    open_world(gravity, sleep);
}

static shape_spec made_of(shape_spec s, float density, float friction, float restitution) {
    s.density = density;
    s.friction = friction;
    s.restitution = restitution;
    return s;
}

static shape_spec weighing(shape_spec s, float kg) {
    s.density = kg / (s.type == CIRCLE ? PI * s.radius * s.radius : 4 * s.half.x * s.half.y);
    return s;
}

static int add_moving(vec at, vec velocity, shape_spec shape) {
    return add((body_spec){.type = DYNAMIC, .position = at, .velocity = velocity}, shape);
}

static int add_ground(void) { return add_body((body_spec){.type = STATIC}); }
static vec place(int body) { return engine_state(body).position; }
static float squared(float x) { return x * x; }

/* Four walls 0.2 thick, round a square about the body's origin. */
static void add_walls(int body, float half, float friction, float restitution) {
    for (int side = 0; side < 4; side++) {
        shape_spec wall =
            made_of(side < 2 ? box(0.1f, half + 0.2f) : box(half + 0.2f, 0.1f), 1, friction, restitution);
        float offset = side % 2 ? half + 0.1f : -half - 0.1f;
        wall.centre = side < 2 ? v2(offset, 0) : v2(0, offset);
        engine_shape(body, &wall);
    }
}

/* ---- Solid is solid ---- */

/* Crates fall on a bouncing ball, over a chain or a thin slab: the scenes in which it goes through. */
static float ball_under_crates(void) {
    static const vec line[] = {{-40, 0}, {40, 0}};
    int lost = 0;
    for (int seed = 0; seed < seed_count; seed++) {
        open_seed(seed, GRAVITY, true);
        if (seed % 2)
            add_static(0, 0, outline(CHAIN, line, 2));
        else
            add_static(0, -0.1f, box(40, 0.1f));
        float radius = roll(0.1f, 0.25f), y = radius + roll(0, 2), lowest = y;
        int ball = add_dynamic(0, y, made_of(circle(radius), 1, 0.6f, roll(0.3f, 0.9f)));
        for (int i = 0; i <= seed % 3; i++) {
            float half = roll(0.25f, 0.5f), x = roll(-0.2f, 0.2f);
            y += roll(1, 3);
            add_dynamic(x, y, made_of(box(half, half), roll(1, 5), 0.6f, 0));
        }
        for (int i = 0; i < 130 && fabsf(place(ball).x) < 20; i++) {
            step(1);
            lowest = fminf(lowest, place(ball).y);
        }
        lost += lowest < 0;
    }
    return (float)lost;
}

/* Forty balls in a closed, turning kinematic drum, with and without bounce and the bullet flag: balls lost.
 */
static float drum(void) {
    int lost = 0;
    for (int run = 0; run < 8; run++) {
        open_seed(run, GRAVITY, true);
        float bounce = run & 1 ? 0.7f : 0;
        add_walls(add_body((body_spec){.type = KINEMATIC, .spin = run & 4 ? 6.0f : 3.0f}), 2.9f, 0.6f,
                  bounce);
        for (int i = 0; i < 40; i++) {
            const int column = i % 7, row = i / 7;
            vec at = {0.6f * (float)column - 1.8f + roll(-0.05f, 0.05f), 0.6f * (float)row - 1.8f};
            add((body_spec){.type = DYNAMIC, .position = at, .bullet = run & 2},
                made_of(circle(0.2f), 1, 0.6f, bounce));
        }
        step(1200);
        for (int i = 1; i <= 40; i++) lost += distance(place(i), v2(0, 0)) > 4.2f;
    }
    return (float)lost;
}

/* A closed room of slabs, of a chain or of tiles, with 25 bodies of mixed size and mass thrown about in it.
 */
enum { ROOM_BODIES = 25, JOINTED = 1, BOUNCY = 2 };
typedef struct {
    float escapes; /* scenes in which a body's centre left the room */
    float gain;    /* the greatest rise of energy above its lowest so far, as a height of the whole mass */
    float gap;     /* the widest that a joint opened */
} room_faults;

static void add_room(int kind) {
    static vec ring[32];
    static unsigned char cells[24][24];
    for (int i = 0; i < 32; i++)
        ring[i] = v2(5.5f * sinf(PI * (float)i / 16), -5.5f * cosf(PI * (float)i / 16));
    for (int y = 0; y < 24; y++)
        for (int x = 0; x < 24; x++) cells[y][x] = x < 2 || x > 21 || y < 2 || y > 21;
    shape_spec map = box(0.25f, 0.25f);
    map.type = TILES;
    map.centre = v2(-6, -6);
    map.tiles = &cells[0][0];
    map.columns = map.rows = 24;
    if (kind == 0)
        add_walls(add_ground(), 5, 0.6f, 0);
    else
        add_static(0, 0, kind == 1 ? outline(LOOP, ring, 32) : map);
}

static vec to_local(int body, vec point) {
    body_state s = engine_state(body);
    float c = cosf(s.angle), n = sinf(s.angle), x = point.x - s.position.x, y = point.y - s.position.y;
    return v2(c * x + n * y, c * y - n * x);
}

static void play_room(int seed, int features, room_faults *faults) {
    float mass[ROOM_BODIES + 1], inertia[ROOM_BODIES + 1], total = 0;
    struct {
        int b;
        vec on_a, on_b;
    } pins[ROOM_BODIES];
    int pin_count = 0, kind = seed % 3;
    open_seed(seed, GRAVITY, true);
    add_room(kind);
    float fastest = roll(0, 20);
    for (int i = 1; i <= ROOM_BODIES; i++) {
        bool ball = roll(0, 1) < 0.4f;
        float a = roll(0.1f, 0.45f), b = roll(0.08f, 0.3f), density = powf(10, roll(0, 1)),
              friction = roll(0, 1);
        const int column = (i - 1) % 5 - 2, row = (i - 1) / 5 - 2;
        body_spec body = {.type = DYNAMIC, .position = {1.15f * (float)column, 1.15f * (float)row}};
        body.angle = roll(-3, 3);
        body.spin = roll(-5, 5);
        body.velocity.x = roll(-fastest, fastest);
        body.velocity.y = roll(-fastest, fastest);
        add(body,
            made_of(ball ? circle(a) : box(a, b), density, friction, features & BOUNCY ? roll(0, 0.8f) : 0));
        mass[i] = density * (ball ? PI * a * a : 4 * a * b);
        total += mass[i];
        inertia[i] = mass[i] * (ball ? a * a / 2 : (a * a + b * b) / 3);
        if (!(features & JOINTED) || i % 5 == 1 || roll(0, 1) > 0.7f) continue;
        vec pin = {body.position.x - 0.575f, body.position.y};
        float type = roll(0, 1);
        engine_joint(&(joint_spec){.type = type < 0.8f ? REVOLUTE : WELD,
                                   .a = i - 1,
                                   .b = i,
                                   .anchor = pin,
                                   .limit = type < 0.4f,
                                   .lower = -0.7f,
                                   .upper = 0.7f});
        pins[pin_count].b = i;
        pins[pin_count].on_a = to_local(i - 1, pin);
        pins[pin_count++].on_b = to_local(i, pin);
    }
    float lowest = INFINITY;
    for (int frame = 0; frame < 480; frame++) {
        step(1);
        float energy = 0;
        for (int i = 1; i <= ROOM_BODIES; i++) {
            body_state s = engine_state(i);
            energy +=
                mass[i] * (GRAVITY * s.position.y + squared(speed(i)) / 2) + inertia[i] * squared(s.spin) / 2;
            if (!(kind == 1 ? distance(s.position, v2(0, 0)) < 5.6f
                            : fabsf(s.position.x) < 5.1f && fabsf(s.position.y) < 5.1f)) {
                faults->escapes++;
                return;
            }
        }
        lowest = fminf(lowest, energy);
        faults->gain = worse(faults->gain, (energy - lowest) / (total * GRAVITY));
        for (int i = 0; i < pin_count; i++)
            faults->gap = worse(faults->gap, distance(to_world(pins[i].b - 1, pins[i].on_a),
                                                      to_world(pins[i].b, pins[i].on_b)));
    }
}

static room_faults rooms(int features) {
    room_faults faults = {0, 0, 0};
    for (int seed = 0; seed < seed_count; seed++) play_room(seed, features, &faults);
    return faults;
}

static float rooms_hold(void) { return rooms(0).escapes; }
static float bouncy_rooms_hold(void) { return rooms(BOUNCY).escapes; }
static float jointed_rooms_hold(void) { return rooms(JOINTED | BOUNCY).escapes; }

/* ---- Nothing makes energy ---- */

static float bouncy_room_gain(void) { return rooms(BOUNCY).gain; }
static float jointed_room_gain(void) { return rooms(JOINTED | BOUNCY).gain; }

/* Thirty elastic, frictionless balls at 10 m/s keep their energy for a minute: relative error. */
static float elastic_gas(void) {
    open_seed(0, 0, false);
    add_walls(add_ground(), 5, 0, 1);
    for (int i = 0; i < 30; i++) {
        const int column = i % 10, row = i / 10;
        float bearing = roll(0, 2 * PI);
        add_moving(v2(0.9f * (float)column - 4.05f, 0.9f * (float)row),
                   v2(10 * cosf(bearing), 10 * sinf(bearing)), made_of(circle(0.25f), 1, 0, 1));
    }
    step(3600);
    float energy = 0;
    for (int i = 1; i <= 30; i++) energy += squared(speed(i)) / 3000;
    return fabsf(energy - 1);
}

/* With no restitution, 10 kg lands at 20 m/s on three 1 kg crates: its greatest upward speed. */
static float hard_landing(void) {
    open_world(GRAVITY, true);
    add_floor();
    for (int i = 0; i < 3; i++) add_dynamic(0, (float)i + 0.5f, box(0.5f, 0.5f));
    step(60);
    int top = add_moving(v2(0.01f, 4.03f), v2(0, -20), weighing(box(0.5f, 0.5f), 10));
    float rise = 0;
    for (int i = 0; i < 120; i++) {
        step(1);
        rise = worse(rise, engine_state(top).velocity.y);
    }
    return rise;
}

/* A 2 cm bob, pinned 3 m from its pivot, swings down on to a floor. Its fall gives 5.3 m/s: top speed. */
static float long_pin_lands(void) {
    open_world(GRAVITY, false);
    int floor = add_static(0, -3.42f, box(5, 0.5f)),
        bob = add_dynamic(3 * sinf(PI / 3), -1.5f, circle(0.02f));
    add_pin(floor, bob, v2(0, 0));
    float most = 0;
    for (int i = 0; i < 600; i++) {
        step(1);
        most = worse(most, speed(bob));
    }
    return most;
}

/* Forty 5 kg planks are hinged in a level, taut line and let go: their greatest energy, as a height above the
 * start. */
static float taut_bridge(void) {
    open_world(GRAVITY, false);
    int last = add_ground();
    for (int i = 0; i < 40; i++, last++)
        add_pin(last, add_dynamic((float)i + 0.5f, 0, weighing(box(0.5f, 0.125f), 5)), v2((float)i, 0));
    add_pin(last, 0, v2(40, 0));
    float most = 0;
    for (int frame = 0; frame < 1200; frame++) {
        step(1);
        float energy = 0;
        for (int i = 1; i <= 40; i++)
            energy +=
                GRAVITY * place(i).y + squared(speed(i)) / 2 + squared(engine_state(i).spin) * 1.0625f / 24;
        most = worse(most, energy / (40 * GRAVITY));
    }
    return most;
}

/* A 2 m pendulum let go level still swings as high after a minute: degrees off. */
static float pendulum_keeps_swinging(void) {
    open_world(GRAVITY, false);
    int hook = add_ground(), bob = add_dynamic(2, 0, circle(0.2f));
    add_pin(hook, bob, v2(0, 0));
    step(3420);
    float widest = 0;
    for (int i = 0; i < 180; i++) {
        step(1);
        widest = worse(widest, fabsf(atan2f(place(bob).x, -place(bob).y)) * 180 / PI);
    }
    return fabsf(widest - 90);
}

/* An elastic ball bounces as high off a crate that rests on the floor as off the floor: relative error. */
static float bounce_off_crate(void) {
    open_world(GRAVITY, true);
    add_floor();
    add_dynamic(0, 0.5f, box(0.5f, 0.5f));
    int ball = add_dynamic(0, 3.25f, made_of(circle(0.25f), 1, 0, 1));
    step(50);
    float apex = 0;
    for (int i = 0; i < 50; i++) {
        step(1);
        apex = worse(apex, place(ball).y - 1.25f);
    }
    return fabsf(apex / 2 - 1);
}

/* An elastic ball of 0.157 kg strikes, at 3 m/s, the tip of a light bar with a heavy hub. It goes on at 0.61.
 */
static float long_lever(void) {
    open_world(0, false);
    int bar = add_dynamic(0, 0, made_of(box(3, 0.02f), 1, 0, 1));
    shape_spec hub = made_of(circle(0.1f), 1000, 0, 1);
    engine_shape(bar, &hub);
    int ball = add_moving(v2(2.9f, 0.5f), v2(0, -3), made_of(circle(0.1f), 5, 0, 1));
    step(14);
    return fabsf(engine_state(ball).velocity.y + 0.61f);
}

/* ---- No time is lost ---- */

/* A frictionless ball in a 3 m loop of 128 segments, at 20 m/s, travels as far as its speed says: relative
 * error. */
static float loop_travel(void) {
    static vec ring[128];
    for (int i = 0; i < 128; i++)
        ring[i] = v2(3 * sinf(PI * ((float)i - 0.5f) / 64), -3 * cosf(PI * ((float)i - 0.5f) / 64));
    open_world(0, true);
    add_static(0, 0, made_of(outline(LOOP, ring, 128), 1, 0, 0));
    int ball = add_moving(v2(0, 0.25f - 3 * cosf(PI / 128)), v2(20, 0), made_of(circle(0.25f), 1, 0, 0));
    float path = 0, due = 0;
    for (int i = 0; i < 51; i++) {
        vec was = place(ball);
        step(1);
        path += distance(was, place(ball));
        due += speed(ball) * DT;
    }
    return worse(fabsf(path / due - 1), 0.75f - speed(ball) / 20);
}

/* An elastic ball zigzags down a corridor, with 2 m of play, for 2 s: how far it is from where mirrors put
 * it. */
static float zigzag(void) {
    open_world(0, false);
    add_static(0, -1.75f, made_of(box(100, 0.5f), 1, 0, 1));
    add_static(0, 1.75f, made_of(box(100, 0.5f), 1, 0, 1));
    int ball = add_moving(v2(-10, 0), v2(10, 20.25f), made_of(circle(0.25f), 1, 0, 1));
    step(120);
    return distance(place(ball), v2(10, 0.5f));
}

/* ---- What is apart does not matter ---- */

/* A jump, a pendulum and a tower run alone, and then beside a rattling ball, a loaded rope and a taller
 * tower, all 40 m away or more: the furthest that the two runs differ. */
static float locality(void) {
    enum { WATCHED = 14 };
    vec ends[2][WATCHED];
    for (int crowded = 0; crowded < 2; crowded++) {
        open_seed(crowded, GRAVITY, false);
        int floor = add_static(0, -1, box(100, 1));
        for (int i = 0; i < 12; i++) add_dynamic(i % 2 ? 0.01f : -0.01f, (float)i + 0.5f, box(0.5f, 0.5f));
        add_moving(v2(-10, 0.25f), v2(-1, 6), made_of(circle(0.25f), 1, 0.6f, 0.8f));
        add_pin(floor, add_dynamic(12, 10, circle(0.2f)), v2(10, 10));
        if (crowded) {
            add_static(60, 2, made_of(box(2, 0.5f), 1, 0, 1));
            add_moving(v2(60, 0.5f), v2(0, 10), made_of(circle(0.25f), 1, 0, 1));
            for (int i = 0; i < 15; i++) add_dynamic(75, (float)i + 0.5f, box(0.5f, 0.5f));
            int link = add_dynamic(-60, 9, box(0.05f, 1));
            add_pin(floor, link, v2(-60, 10));
            add_pin(link, add_moving(v2(-60, 8), v2(3, 0), weighing(circle(0.3f), 50)), v2(-60, 8));
        }
        step(400);
        for (int i = 0; i < WATCHED; i++) ends[crowded][i] = place(1 + i);
    }
    float apart = 0;
    for (int i = 0; i < WATCHED; i++) apart = worse(apart, distance(ends[0][i], ends[1][i]));
    return apart;
}

/* ---- Joints hold ---- */

static float jointed_room_gap(void) { return rooms(JOINTED).gap; }

/* Three 2 m links, held level by motors at speed 0 with torque to spare, carry 20 kg: the tip's drift in a
 * minute. */
static float crane(void) {
    open_world(GRAVITY, false);
    int link = add_ground();
    for (int i = 0; i < 3; i++, link++)
        engine_joint(&(joint_spec){.type = REVOLUTE,
                                   .a = link,
                                   .b = add_dynamic(2 * (float)i + 1, 0, box(1, 0.125f)),
                                   .anchor = {2 * (float)i, 0},
                                   .motor = true,
                                   .max_effort = 10000});
    int load = add_dynamic(6, 0, weighing(circle(0.3f), 20));
    add_pin(link, load, v2(6, 0));
    return drift_after(3600, load, 1);
}

/* Ten welded planks stand out from a wall: the tip's greatest sag. */
static float welded_beam(void) {
    open_world(GRAVITY, false);
    int last = add_ground();
    for (int i = 0; i < 10; i++, last++)
        engine_joint(&(joint_spec){.type = WELD,
                                   .a = last,
                                   .b = add_dynamic((float)i + 0.5f, 0, box(0.5f, 0.125f)),
                                   .anchor = {(float)i, 0}});
    float sag = 0;
    for (int i = 0; i < 300; i++) {
        step(1);
        sag = worse(sag, fabsf(place(last).y));
    }
    return sag;
}

/* A 16 m truss of 31 rods and 1 kg nodes, fixed at both ends, bears 20 kg: its greatest sag in 20 s. */
static float truss(void) {
    open_world(GRAVITY, false);
    for (int i = 0; i <= 16; i++) {
        vec at = {(float)i - 8, i % 2 ? 1.5f : 0};
        add((body_spec){.type = i % 16 ? DYNAMIC : STATIC, .position = at},
            weighing(circle(0.2f), i == 8 ? 20.0f : 1.0f));
        for (int other = i < 2 ? 0 : i - 2; other < i; other++)
            engine_joint(
                &(joint_spec){.type = DISTANCE, .a = other, .b = i, .anchor = place(other), .anchor_b = at});
    }
    float sag = 0;
    for (int i = 0; i < 1200; i++) {
        step(1);
        sag = worse(sag, fabsf(place(8).y));
    }
    return sag;
}

/* Twelve 0.1 kg links and a 100 kg weight, let go level, or folded so that they snap taut: relative stretch.
 */
static float rope_stretch(float fold) {
    open_world(GRAVITY, false);
    shape_spec link = weighing(box(0.125f, 0.05f), 0.1f), weight = weighing(circle(0.2f), 100);
    link.group = weight.group = 1;
    int last = add_ground();
    vec end = {0, 0};
    for (int i = 0; i < 12; i++, last++) {
        float angle = i < 6 ? -fold : fold;
        vec next = {end.x + 0.25f * cosf(angle), end.y + 0.25f * sinf(angle)};
        body_spec body = {
            .type = DYNAMIC, .position = {(end.x + next.x) / 2, (end.y + next.y) / 2}, .angle = angle};
        add_pin(last, add(body, link), end);
        end = next;
    }
    add_pin(last, add_dynamic(end.x, end.y, weight), end);
    float longest = 3;
    for (int i = 0; i < 600; i++) {
        step(1);
        longest = worse(longest, distance(place(last + 1), v2(0, 0)));
    }
    return longest / 3 - 1;
}

static float rope_swings_1000(void) { return rope_stretch(0); }
static float rope_snaps_1000(void) { return rope_stretch(1.2f); }

/* A car coasts over 1 m hills, at 20 m/s and 30 Hz, and at 45 m/s and 60 Hz: how far a wheel leaves its axle.
 */
static float wheels_stay_on(void) {
    static vec hills[256];
    for (int i = 0; i < 256; i++)
        hills[i] = v2((float)i - 5, i < 10 ? 0 : 0.5f - 0.5f * cosf(PI * (float)(i - 10) / 20));
    float off = 0;
    for (int run = 0; run < 2; run++) {
        open_seed(run, GRAVITY, false);
        add_static(0, 0, outline(CHAIN, hills, 256));
        vec velocity = {run ? 45.0f : 20.0f, 0};
        int car = add_moving(v2(0, 0.8f), velocity, made_of(box(1.2f, 0.2f), 10, 0.6f, 0));
        for (int side = -1; side <= 1; side += 2) {
            vec hub = {(float)side, 0.35f};
            engine_joint(&(joint_spec){.type = WHEEL,
                                       .a = car,
                                       .b = add_moving(hub, velocity, made_of(circle(0.35f), 3, 0, 0)),
                                       .anchor = hub,
                                       .axis = {0, 1},
                                       .hertz = 6,
                                       .damping = 0.7f});
        }
        for (int i = 0; i < (run ? 300 : 150); i++) {
            step_by(run ? DT : 2 * DT);
            off = worse(off, worse(fabsf(to_local(car, place(car + 1)).x + 1),
                                   fabsf(to_local(car, place(car + 2)).x - 1)));
        }
    }
    return off;
}

/* ---- Rest is rest ---- */

static int add_limb(int parent, vec at, shape_spec shape, vec pin, float range) {
    int part = add_dynamic(at.x, at.y, shape);
    engine_joint(&(joint_spec){.type = REVOLUTE,
                               .a = parent,
                               .b = part,
                               .anchor = pin,
                               .limit = true,
                               .lower = -range,
                               .upper = range});
    return part;
}

/* Three ragdolls fall in a heap: of 20 heaps, those still awake after 30 s. */
static float ragdolls_sleep(void) {
    int restless = 0;
    for (int seed = 0; seed < 20; seed++) {
        open_seed(seed, GRAVITY, true);
        int last = add_floor();
        for (int doll = 0; doll < 3; doll++) {
            float x = roll(-0.5f, 0.5f), y = 1.5f + 2 * (float)doll;
            int torso = add_moving(v2(x, y), v2(roll(-2, 2), 0), box(0.15f, 0.3f));
            add_limb(torso, v2(x, y + 0.45f), circle(0.13f), v2(x, y + 0.3f), 0.5f);
            for (int i = 0; i < 2; i++) {
                float side = i ? 1.0f : -1.0f;
                int arm = add_limb(torso, v2(x + 0.3f * side, y + 0.25f), box(0.15f, 0.05f),
                                   v2(x + 0.15f * side, y + 0.25f), 1.2f);
                add_limb(arm, v2(x + 0.6f * side, y + 0.25f), box(0.15f, 0.05f),
                         v2(x + 0.45f * side, y + 0.25f), 1.2f);
                int thigh = add_limb(torso, v2(x + 0.09f * side, y - 0.5f), box(0.06f, 0.2f),
                                     v2(x + 0.09f * side, y - 0.3f), 0.8f);
                last = add_limb(thigh, v2(x + 0.09f * side, y - 0.9f), box(0.06f, 0.2f),
                                v2(x + 0.09f * side, y - 0.7f), 0.8f);
            }
        }
        step(1800);
        bool awake = false;
        for (int i = 1; i <= last; i++) awake |= engine_state(i).awake;
        restless += awake;
    }
    return (float)restless;
}

/* A ball appears 0.2 deep in a small one that lies on the floor, as when two fruit merge: the overlap after
 * 10 s. */
static float no_sleep_in_overlap(void) {
    open_world(GRAVITY, true);
    add_floor();
    add_static(-1.7f, 2, box(0.5f, 2));
    add_static(1.7f, 2, box(0.5f, 2));
    int small = add_dynamic(0, 0.15f, circle(0.15f)), large = add_dynamic(0, 1.29f, circle(1.19f));
    step(600);
    return worse(1.34f - distance(place(small), place(large)), 0.15f - place(small).y);
}

/* Twenty 1 m boxes, set down crookedly, stand for 20 s without sleep: drift. */
static float tower_of_20(void) {
    open_seed(0, GRAVITY, false);
    add_floor();
    for (int i = 0; i < 20; i++) add_dynamic(roll(-0.02f, 0.02f), (float)i + 0.5f, box(0.5f, 0.5f));
    return drift_after(1200, 1, 20);
}

/* A box of 100 times their mass drops 1 m on to a pyramid of 21: how far it ends from its place. */
static float heavy_on_pyramid(void) {
    open_world(GRAVITY, true);
    add_floor();
    add_pyramid(6, 0.5f, v2(0, 0));
    int top = add_dynamic(0.01f, 7.5f, weighing(box(0.5f, 0.5f), 100));
    step(600);
    return distance(place(top), v2(0.01f, 6.5f));
}

/* Twenty level capsules drop into a stack that is 10 m high: how far the top one ends from its height. */
static float capsule_stack(void) {
    static const vec ends[] = {{-1, 0}, {1, 0}};
    open_seed(0, GRAVITY, true);
    add_floor();
    shape_spec pill = outline(CAPSULE, ends, 2);
    pill.radius = 0.25f;
    for (int i = 0; i < 20; i++) add_dynamic(roll(-0.01f, 0.01f), 0.5f + 0.75f * (float)i, pill);
    step(900);
    return fabsf(place(20).y - 9.75f);
}

/* An upright box falls down a shaft exactly as wide as itself. Nothing presses it, so it falls freely: metres
 * lost. */
static float snug_shaft(void) {
    open_world(GRAVITY, true);
    add_static(-1.1f, 0, box(0.5f, 20));
    add_static(1.1f, 0, box(0.5f, 20));
    int piston =
        add((body_spec){.type = DYNAMIC, .velocity = {2, 0}, .fixed_rotation = true}, box(0.6f, 1.6f));
    step(60);
    return place(piston).y + 5;
}

/* ---- Flush is flat ---- */

/* An upright, frictionless box slides for 3 s over separate static boxes that are level and flush: metres
 * lost. */
static float flush_boxes(void) {
    open_world(GRAVITY, false);
    for (int i = 0; i < 16; i++) add_static((float)i - 1.5f, -0.5f, made_of(box(0.5f, 0.5f), 1, 0, 0));
    int hero =
        add((body_spec){.type = DYNAMIC, .position = {0, 0.515f}, .velocity = {3, 0}, .fixed_rotation = true},
            made_of(box(0.4f, 0.5f), 1, 0, 0));
    step(180);
    return fabsf(place(hero).x - 9);
}

#define LAW(name, limit)                                                                                     \
    { #name, name, limit }

const scene laws[] = {
    LAW(ball_under_crates, 0),
    LAW(drum, 0),
    LAW(rooms_hold, 0),
    LAW(bouncy_rooms_hold, 0),
    LAW(jointed_rooms_hold, 0),
    LAW(bouncy_room_gain, 0.25f),
    LAW(jointed_room_gain, 0.25f),
    LAW(elastic_gas, 0.01f),
    LAW(hard_landing, 1.5f),
    LAW(taut_bridge, 0.05f),
    LAW(long_pin_lands, 5.6f),
    LAW(pendulum_keeps_swinging, 5),
    LAW(bounce_off_crate, 0.05f),
    LAW(long_lever, 0.1f),
    LAW(loop_travel, 0.03f),
    LAW(zigzag, 0.1f),
    LAW(locality, 0),
    LAW(jointed_room_gap, 0.4f),
    LAW(crane, 0.1f),
    LAW(welded_beam, 0.05f),
    LAW(truss, 0.02f),
    LAW(rope_swings_1000, 0.02f),
    LAW(rope_snaps_1000, 0.03f),
    LAW(wheels_stay_on, 0.03f),
    LAW(ragdolls_sleep, 2),
    LAW(no_sleep_in_overlap, 0.02f),
    LAW(tower_of_20, 0.12f),
    LAW(heavy_on_pyramid, 0.15f),
    LAW(capsule_stack, 0.1f),
    LAW(snug_shaft, 1.5f),
    LAW(flush_boxes, 0.1f),
    {NULL, NULL, 0},
};
