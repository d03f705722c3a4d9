/* One call from Lua: its arguments, which have been checked, and its results so far. */
#ifndef CLACK_LUA_CALL_H
#define CLACK_LUA_CALL_H

#include "binding.h"

enum { CL_MOST_ARGUMENTS = 32, CL_MOST_RESULTS = 14 };

typedef struct cl_frame {
    cl_host *host;
    cl_world *w;
    clack_world *world;
    cl_value in[CL_MOST_ARGUMENTS], out[CL_MOST_RESULTS];
    int count;
    clack_status refusal;
} cl_frame;

static inline float number(const cl_frame *f, int i) { return f->in[i].number; }
static inline int32_t integer(const cl_frame *f, int i) { return f->in[i].integer; }
static inline uint32_t bits(const cl_frame *f, int i) { return (uint32_t)f->in[i].integer; }
static inline bool truth(const cl_frame *f, int i) { return f->in[i].integer; }
static inline clack_vec2 vector(const cl_frame *f, int i) {
    return CLACK_VEC_OF(number(f, i), number(f, i + 1));
}
static inline clack_body body(const cl_frame *f, int i) { return (clack_body){bits(f, i)}; }
static inline clack_shape shape(const cl_frame *f, int i) { return (clack_shape){bits(f, i)}; }
static inline clack_joint joint(const cl_frame *f, int i) { return (clack_joint){bits(f, i)}; }

static inline void give_number(cl_frame *f, float x) {
    f->out[f->count++] = (cl_value){.type = CL_NUMBER, .number = x};
}
static inline void give_bits(cl_frame *f, uint32_t x) {
    f->out[f->count++] = (cl_value){.type = CL_INTEGER, .integer = (int32_t)x};
}
static inline void give_truth(cl_frame *f, bool x) {
    f->out[f->count++] = (cl_value){.type = CL_BOOLEAN, .integer = x};
}
static inline void give_vector(cl_frame *f, clack_vec2 v) { give_number(f, v.x), give_number(f, v.y); }
static inline void give_bytes(cl_frame *f, const void *bytes, size_t size) {
    f->out[f->count++] = (cl_value){.type = CL_BYTES, .bytes = bytes, .size = size};
}

/* clack's own refusals come by its callback. Returns whether this is one. */
static inline bool refuse(cl_frame *f, clack_status status) {
    if (status < 0 && !f->refusal) f->refusal = status;
    return status < 0;
}

/* The calls that take more than a line. calls.inc has their arguments. */
typedef void cl_action(cl_frame *f);

/* objects.c */
cl_action cl_new_world, cl_load_world, cl_save_world, cl_stats, cl_new_body, cl_destroy_body, cl_new_shape,
    cl_new_borrower, cl_new_field, cl_set_field, cl_set_material, cl_set_filter, cl_destroy_shape,
    cl_new_joint, cl_set_tile, cl_get_tile, cl_tile_of, cl_paint, cl_set_mover, cl_move, cl_drop,
    cl_mover_touch;
clack_geometry cl_geometry(const cl_frame *f, int i);
clack_filter cl_filter(const cl_frame *f, int i);

/* readings.c */
cl_action cl_pose, cl_list_moved, cl_moved, cl_event, cl_ray, cl_ray_all, cl_cast, cl_nearest, cl_overlap,
    cl_overlap_point, cl_explode, cl_shape_geometry, cl_bounds, cl_anchors, cl_lines;

#endif
