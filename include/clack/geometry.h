/* Convex geometry, and questions about two pieces of it that need no world. */
#ifndef CLACK_GEOMETRY_H
#define CLACK_GEOMETRY_H

#include "status.h"

CLACK_BEGIN_C_

/* The supported range, in units: each coordinate of a position, and of a point of a convex shape
 * measured from its body's origin. */
#ifdef CLACK_FIXED
#define CLACK_MAX_POSITION CLACK_REAL(30000)
#define CLACK_MAX_EXTENT CLACK_REAL(5000)
#else
#define CLACK_MAX_POSITION CLACK_REAL(500000)
#define CLACK_MAX_EXTENT CLACK_REAL(100000)
#endif

#define CLACK_MAX_POLYGON_POINTS 8

/* A convex polygon of 3 to 8 points, in either winding, with no three in line. Write one by hand,
 * giving only `count` and `points`, or make one with clack_polygon_hull. */
typedef struct clack_polygon {
    uint8_t count;
    clack_vec2 points[CLACK_MAX_POLYGON_POINTS];
    /* Optional, and quicker: the outward unit normal of the edge from each point to the next, for
     * points that run in the direction of positive angles. All zero means absent. */
    clack_vec2 normals[CLACK_MAX_POLYGON_POINTS];
} clack_polygon;

/* Writes the convex hull of `count` points, with normals. Inner, repeated and collinear points are
 * dropped. CLACK_ERR_INVALID if the hull has fewer than 3 corners or more than 8. */
clack_status clack_polygon_hull(const clack_vec2 *points, int32_t count, clack_polygon *out);

enum {
    CLACK_CIRCLE = 1, /* center, radius */
    CLACK_BOX,        /* center, half, angle */
    CLACK_CAPSULE,    /* a, b, radius */
    CLACK_SEGMENT,    /* a, b */
    CLACK_POLYGON,    /* polygon, and a radius that rounds it, if wanted */
    CLACK_TILEMAP,    /* these four are only ever read back: see terrain.h */
    CLACK_HEIGHTFIELD,
    CLACK_CHAIN,
    CLACK_BITMAP
};

/* One convex piece, in its own space. Each type reads the fields named beside it above. */
typedef struct clack_geometry {
    uint8_t type;
    clack_vec2 center;
    clack_vec2 half; /* half the width and half the height */
    clack_real angle;
    clack_vec2 a, b; /* the two ends, which differ; for a capsule, the centres of its caps */
    clack_real radius;
    const clack_polygon *polygon;
} clack_geometry;

/* Where something is: the place of its origin, and its angle. */
typedef struct clack_pose {
    clack_vec2 position;
    clack_real angle;
} clack_pose;

/* The calls below return CLACK_ERR_INVALID or CLACK_ERR_RANGE for bad geometry or a bad pose.
 * Two pieces, with their travel, must fit within CLACK_MAX_POSITION of each other: CLACK_ERR_RANGE.
 * Their normals are unit vectors that point from a toward b, their lengths are units, and `out` is needed. */

typedef struct clack_closest {
    clack_real distance;         /* 0 if they overlap */
    clack_vec2 point_a, point_b; /* the closest points; a point of the overlap if they overlap */
    clack_vec2 normal;           /* if they overlap, the shortest way out */
} clack_closest;

/* The distance between two pieces, by GJK. */
clack_status clack_geometry_distance(const clack_geometry *a, clack_pose pose_a, const clack_geometry *b,
                                     clack_pose pose_b, clack_closest *out);

typedef struct clack_manifold {
    uint8_t count; /* 0, 1 or 2 */
    clack_vec2 normal;
    clack_vec2 points[2];      /* between the two surfaces */
    clack_real separations[2]; /* negative where they overlap */
} clack_manifold;

/* The points at which two pieces overlap or are within `margin` of each other. */
clack_status clack_geometry_manifold(const clack_geometry *a, clack_pose pose_a, const clack_geometry *b,
                                     clack_pose pose_b, clack_real margin, clack_manifold *out);

/* A steady motion: the origin travels in a straight line while the piece turns about it. */
typedef struct clack_sweep {
    clack_pose start;
    clack_vec2 travel; /* each coordinate within CLACK_MAX_EXTENT */
    clack_real turn;   /* within +-8 */
} clack_sweep;

typedef struct clack_impact {
    bool hit;
    clack_real fraction; /* of the motion; 0 if they start in touch, 1 if they never touch */
    clack_vec2 point, normal;
} clack_impact;

/* The time of impact: a moment, no later than the first touch, at which two moving pieces are within
 * `tolerance` (in units, positive) of each other. CLACK_WORK_CAPPED if the tolerance is too fine to reach:
 * `hit` is then true, and the fraction is still no later than any touch. */
clack_status clack_geometry_impact(const clack_geometry *a, const clack_sweep *sweep_a,
                                   const clack_geometry *b, const clack_sweep *sweep_b, clack_real tolerance,
                                   clack_impact *out);

CLACK_END_C_
#endif
