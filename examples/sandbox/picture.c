#include "picture.h"

#include "props.h"
#include "text.h"

enum {
    CAPTION_HEIGHT = 20,
    METER_HEIGHT = 36,
    MARGIN = 10,
    ASLEEP_COLOR = 0x59606E,
    WATER_COLOR = 0x1F4E79,
    LAND_COLOR = 0x5E8C4A,
    TEXT_COLOR = 0xC9D1E0,
    FULL_COLOR = 0xFF9F1C,
    SLACK_COLOR = 0x9096A0,
    PULLED_COLOR = 0xFF2010,
    PUSHED_COLOR = 0x1070FF
};

static const uint32_t paints[PAINT_COUNT] = {0x4C566A, 0xF2545B, 0xF79256, 0xF7D046, 0x7BC950, 0x2EC4B6,
                                             0x4D9DE0, 0xA77BE0, 0xF0F2F5, 0xC89B6B, 0x9AA8BC};

/* What is being drawn. */
static const clack_world *world;
static const example_scene *scene;
static pixel origin, zoom, canvas;

static float as_float(clack_real value) { return (float)value / (float)CLACK_REAL(1); }
static float least(float a, float b) { return a < b ? a : b; }

static pixel pixel_of(clack_vec2 point) {
    return (pixel){origin.x + zoom.x * as_float(point.x), origin.y + zoom.y * as_float(point.y)};
}

static clack_real real_along(float at, float size, float start, float scale) {
    return (clack_real)(((at < 0 ? 0 : least(at, size)) - start) / scale * (float)CLACK_REAL(1));
}

clack_vec2 picture_point_at(pixel at) {
    if (zoom.x == 0) return CLACK_VEC(0, 0);
    return CLACK_VEC_OF(real_along(at.x, canvas.x, origin.x, zoom.x),
                        real_along(at.y, canvas.y, origin.y, zoom.y));
}

/* Fits what the scene wants in view into the canvas, below `top`. */
static void aim(clack_aabb view, float top) {
    const float scale = least((canvas.x - 2 * MARGIN) / as_float(view.max.x - view.min.x),
                              (canvas.y - top - 2 * MARGIN) / as_float(view.max.y - view.min.y));
    zoom.x = scale < 1.0F / 8 ? 1.0F / 8 : scale;
    zoom.y = scene->y_is_down ? zoom.x : -zoom.x;
    origin.x = (canvas.x - zoom.x * as_float(view.min.x + view.max.x)) / 2;
    origin.y = (canvas.y + top - zoom.y * as_float(view.min.y + view.max.y)) / 2;
}

static void line(clack_vec2 from, clack_vec2 to, uint32_t color) {
    const pixel a = pixel_of(from), b = pixel_of(to);
    canvas_line(a.x, a.y, b.x, b.y, color);
}

/* A rounded outline: in each of many directions, the furthest corner and then the radius. */
static void fill_rounded(const pixel *corners, int count, float radius, uint32_t color) {
    const float turn_x = 0.98078528F, turn_y = 0.19509032F; /* a 32nd of a circle */
    pixel outline[CANVAS_MOST_POINTS], out = {radius * 0.99518473F, radius * 0.09801714F};
    for (int i = 0; i < CANVAS_MOST_POINTS; i++) {
        pixel far = corners[0];
        for (int k = 1; k < count; k++)
            if ((corners[k].x - far.x) * out.x + (corners[k].y - far.y) * out.y > 0) far = corners[k];
        outline[i] = (pixel){far.x + out.x, far.y + out.y};
        out = (pixel){out.x * turn_x - out.y * turn_y, out.x * turn_y + out.y * turn_x};
    }
    canvas_polygon(outline, CANVAS_MOST_POINTS, color);
}

static clack_vec2 placed(clack_vec2 point, clack_vec2 at, clack_real cosine, clack_real sine) {
    return CLACK_VEC_OF(at.x + clack_mul(point.x, cosine) - clack_mul(point.y, sine),
                        at.y + clack_mul(point.x, sine) + clack_mul(point.y, cosine));
}

/* In the body's space. Terrain has none. */
static int corners_of(const clack_geometry *g, clack_vec2 *corners) {
    switch (g->type) {
    case CLACK_CIRCLE:
        corners[0] = g->center;
        return 1;
    case CLACK_CAPSULE:
    case CLACK_SEGMENT:
        corners[0] = g->a, corners[1] = g->b;
        return 2;
    case CLACK_BOX:
        for (int i = 0; i < 4; i++) {
            const clack_vec2 corner = {i % 3 ? g->half.x : -g->half.x, i < 2 ? -g->half.y : g->half.y};
            corners[i] = placed(corner, g->center, clack_cos(g->angle), clack_sin(g->angle));
        }
        return 4;
    case CLACK_POLYGON:
        for (int i = 0; i < g->polygon->count; i++) corners[i] = g->polygon->points[i];
        return g->polygon->count;
    default:
        return 0;
    }
}

static void draw_shape(const clack_moved_pose *pose, clack_shape shape, uint32_t color) {
    const clack_geometry geometry = clack_shape_geometry(world, shape);
    clack_vec2 corners[CLACK_MAX_POLYGON_POINTS];
    pixel at[CLACK_MAX_POLYGON_POINTS];
    const int count = corners_of(&geometry, corners);
    const float radius = zoom.x * as_float(geometry.radius);
    if (count == 0) return;
    for (int i = 0; i < count; i++)
        at[i] = pixel_of(placed(corners[i], pose->position, pose->cosine, pose->sine));

    if (radius > 0) {
        fill_rounded(at, count, radius, color);
    } else if (count == 2) {
        canvas_line(at[0].x, at[0].y, at[1].x, at[1].y, color);
    } else {
        canvas_polygon(at, count, color);
    }
    if (count == 1 && clack_body_type(world, pose->body) != CLACK_STATIC) { /* a spoke, to show it turning */
        const float reach = as_float(geometry.radius);
        canvas_line(at[0].x, at[0].y, at[0].x + zoom.x * reach * as_float(pose->cosine),
                    at[0].y + zoom.y * reach * as_float(pose->sine), CANVAS_BACKGROUND);
    }
}

static uint32_t color_of(uint32_t body_tag, uint32_t tag) {
    return paints[(scene->paint_of && body_tag != PROP_TAG ? scene->paint_of(tag) : tag) % PAINT_COUNT];
}

static void draw_body(const clack_moved_pose *pose, bool greyed) {
    for (clack_shape shape = {0}; (shape = clack_body_next_shape(world, pose->body, shape)).id;)
        if (!clack_shape_field(world, shape).type)
            draw_shape(pose, shape,
                       greyed ? ASLEEP_COLOR : color_of(pose->tag, clack_shape_tag(world, shape)));
}

static clack_moved_pose pose_of(clack_body body) {
    const clack_real angle = clack_body_angle(world, body);
    return (clack_moved_pose){.body = body,
                              .tag = clack_body_tag(world, body),
                              .position = clack_body_position(world, body),
                              .cosine = clack_cos(angle),
                              .sine = clack_sin(angle)};
}

static void draw_water(void) {
    for (clack_shape shape = {0}; (shape = clack_shape_next(world, shape)).id;) {
        if (clack_shape_field(world, shape).type != CLACK_FIELD_WATER) continue;
        const clack_moved_pose pose = pose_of(clack_shape_body(world, shape));
        draw_shape(&pose, shape, WATER_COLOR);
    }
}

static void draw_still_bodies(bool show_sleep) {
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;) {
        if (clack_body_is_awake(world, body)) continue;
        const clack_moved_pose pose = pose_of(body);
        draw_body(&pose, show_sleep && clack_body_type(world, body) == CLACK_DYNAMIC);
    }
}

static void draw_moving_bodies(void) {
    static clack_moved_pose poses[PICTURE_MOST_MOVING];
    const int32_t count = clack_moved_poses(world, poses, PICTURE_MOST_MOVING);
    for (int32_t i = 0; i < count && i < PICTURE_MOST_MOVING; i++) draw_body(&poses[i], false);
}

static void terrain_line(void *context, clack_vec2 from, clack_vec2 to, int32_t ink) {
    (void)context;
    if (ink == CLACK_INK_STATIC) line(from, to, paints[PAINT_STONE]);
}

static void no_circle(void *context, clack_vec2 center, clack_real radius, int32_t ink) {
    (void)context, (void)center, (void)radius, (void)ink;
}

/* A tile's tag, and so its colour, is that of what lies at its middle. */
static void terrain_polygon(void *context, const clack_vec2 *points, int32_t count, int32_t ink) {
    (void)context;
    if (ink != CLACK_INK_STATIC && ink != CLACK_INK_SENSOR) return;
    pixel at[CLACK_MAX_POLYGON_POINTS];
    clack_vec2 middle = {0};
    for (int32_t i = 0; i < count; i++) {
        at[i] = pixel_of(points[i]);
        middle.x += points[i].x / (clack_real)count;
        middle.y += points[i].y / (clack_real)count;
    }
    clack_overlap found = {0};
    clack_overlap_point(world, middle, &(clack_query){.flags = CLACK_QUERY_SENSORS}, &found, 1);
    canvas_polygon(at, count, color_of(0, found.tag));
}

/* A line for each run of solid pixels, in each row of the canvas. */
static void draw_land(const clack_bitmap *land) {
    const pixel corner = pixel_of(land->origin);
    const float size = zoom.x * as_float(land->pixel_size);
    for (int32_t down = 0; (float)down < size * (float)land->height; down++) {
        const uint8_t *row = land->bits + (int32_t)((float)down / size) * ((land->width + 7) / 8);
        for (int32_t x = 0, start = 0; x <= land->width; x++) {
            if (x < land->width && row[x / 8] & 0x80 >> x % 8) continue;
            const float y = (float)((int32_t)corner.y + down) + 0.5F;
            if (x > start)
                canvas_line(corner.x + size * (float)start, y, corner.x + size * (float)x, y, LAND_COLOR);
            start = x + 1;
        }
    }
}

static void draw_terrain(void) {
    const clack_heightfield *hills = scene->hills;
    for (int i = 0; hills && i < hills->count; i++) {
        const pixel top = pixel_of(CLACK_VEC_OF(hills->spacing * (clack_real)i, hills->heights[i]));
        if (top.x >= 0 && top.x <= canvas.x) canvas_line(top.x, top.y, top.x, canvas.y, 0x2A3140);
    }
    clack_world_draw(world,
                     &(clack_draw){CLACK_DRAW_SHAPES, terrain_line, no_circle, terrain_polygon, NULL, NULL});
}

static void overlay_line(void *context, clack_vec2 from, clack_vec2 to, int32_t ink) {
    static const uint32_t colors[] = {[CLACK_INK_JOINT] = 0xDDE3EE,
                                      [CLACK_INK_CONTACT] = 0xFF00FF,
                                      [CLACK_INK_BOUNDS] = 0x00FF80,
                                      [CLACK_INK_ISLAND] = 0x00FFFF};
    (void)context;
    line(from, to, colors[ink]);
}

static uint32_t blend(uint32_t from, uint32_t to, float share) {
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const float a = (float)(from >> shift & 0xFF), b = (float)(to >> shift & 0xFF);
        color |= (uint32_t)(a + (b - a) * share) << shift;
    }
    return color;
}

/* A rod that can break is grey with no load. It grows thicker, and red if pulled or blue if pushed, until
 * it breaks. */
static void draw_rod(clack_joint rod, const clack_joint_def *def) {
    const clack_vec2 along = clack_normalize(clack_minus(def->anchor, def->anchor_b));
    const float pull = as_float(clack_dot(clack_joint_force(world, rod), along)) / as_float(def->break_force);
    const float share = least(pull < 0 ? -pull : pull, 1);
    const pixel ends[] = {pixel_of(def->anchor), pixel_of(def->anchor_b)};
    /* The colour comes on early, since a sound structure works well short of breaking. */
    fill_rounded(ends, 2, 1.5F + zoom.x * share / 8,
                 blend(SLACK_COLOR, pull < 0 ? PUSHED_COLOR : PULLED_COLOR, share * (2 - share)));
}

/* A joint to a static body is drawn from its anchor, since that body's origin may be anywhere. */
static void draw_joint(clack_joint joint) {
    const clack_joint_def def = clack_joint_settings(world, joint);
    const int32_t kind = clack_joint_type(world, joint);
    if (kind == CLACK_GEAR || kind == CLACK_RATCHET) return;
    if (kind == CLACK_DISTANCE && def.break_force > 0) {
        draw_rod(joint, &def);
        return;
    }
    const clack_vec2 pulley[] = {def.anchor, def.ground_a, def.ground_b, def.anchor_b};
    const clack_vec2 direct[] = {def.anchor, def.anchor_b};
    const clack_vec2 *path = kind == CLACK_PULLEY ? pulley : direct;
    for (int i = 0; i < (kind == CLACK_PULLEY ? 4 : 2); i++) {
        const pixel at = pixel_of(path[i]);
        if (i > 0) overlay_line(NULL, path[i - 1], path[i], CLACK_INK_JOINT);
        fill_rounded(&at, 1, 3, TEXT_COLOR);
    }
}

static void draw_meter(pixel at, float width, const char *name, uint16_t used, uint16_t capacity) {
    text label = {0};
    text_add(&label, name);
    text_add_number(&label, " ", used, 10);
    text_add_number(&label, "/", capacity, 10);
    canvas_text(at.x, at.y, label.chars, false, TEXT_COLOR);
    const float ends[] = {at.x + width, at.x + width * (float)used / (float)capacity}, y = at.y + 18;
    const uint32_t colors[] = {0x2A3140, used == capacity ? FULL_COLOR : paints[PAINT_TEAL]};
    for (int i = 0; i < 2; i++)
        canvas_polygon((pixel[]){{at.x, y}, {ends[i], y}, {ends[i], y + 7}, {at.x, y + 7}}, 4, colors[i]);
}

static int meter_columns(void) { return canvas.x >= 1100 || (canvas.x >= 480 && canvas.y < 400) ? 5 : 3; }

static void draw_meters(void) {
    static const char *const names[] = {"bodies", "moving", "shapes", "contacts", "joints"};
    const clack_stats stats = clack_world_stats(world);
    const clack_counts u = stats.used, c = stats.capacity;
    const uint16_t used[] = {u.bodies, u.moving, u.shapes, u.contacts, u.joints};
    const uint16_t capacity[] = {c.bodies, c.moving, c.shapes, c.contacts, c.joints};
    const size_t bytes = sizeof *world + clack_pools_size(&c) + c.events * sizeof(clack_event) +
                         c.tile_edits * sizeof(clack_tile_edit);
    text caption = {0};
    text_add_number(&caption, "This world is ", (uint32_t)bytes, 10);
    text_add(&caption, " bytes of RAM. Its slots in use:");
    canvas_text(MARGIN, MARGIN, caption.chars, false, TEXT_COLOR);
    const float width = (canvas.x - MARGIN) / (float)meter_columns();
    for (int i = 0; i < 5; i++) {
        const int column = i % meter_columns(), row = i / meter_columns();
        const pixel at = {MARGIN + width * (float)column,
                          (float)(MARGIN + CAPTION_HEIGHT + METER_HEIGHT * row)};
        draw_meter(at, width - MARGIN, names[i], used[i], capacity[i]);
    }
}

void picture_draw(const clack_world *shown, const example_scene *of, clack_aabb view, uint32_t show,
                  pixel size) {
    world = shown, scene = of, canvas = size;
    aim(view, CAPTION_HEIGHT + (meter_columns() == 5 ? METER_HEIGHT : 2 * METER_HEIGHT));
    draw_water();
    if (scene->land)
        draw_land(scene->land);
    else
        draw_terrain();
    draw_still_bodies(show & PICTURE_SLEEP);
    draw_moving_bodies();
    for (clack_joint joint = {0}; (joint = clack_joint_next(world, joint)).id;) draw_joint(joint);
    const uint32_t overlays = show & ~(uint32_t)PICTURE_SLEEP;
    if (overlays) clack_world_draw(world, &(clack_draw){.flags = overlays, .line = overlay_line});
    for (int32_t i = 0; i < scene->caption_count; i++) {
        const pixel at = pixel_of(scene->captions[i].at);
        canvas_text(at.x, at.y - 10, scene->captions[i].text, true, TEXT_COLOR);
    }
    draw_meters();
}
