/* What the files of bitmaps share. */
#ifndef CLACK_BITMAP_H
#define CLACK_BITMAP_H

#include "clack_terrain.h"

enum { CK_CELL_PIXELS = 4 }; /* along each side of a child */

CK_INLINE int32_t ck_bitmap_cells(int32_t pixels) { return (pixels + CK_CELL_PIXELS - 1) / CK_CELL_PIXELS; }

CK_INLINE uint8_t *ck_bitmap_row(const clack_bitmap *bitmap, int32_t y) {
    return bitmap->bits + (ptrdiff_t)y * (bitmap->stride ? bitmap->stride : (bitmap->width + 7) / 8);
}

/* The corner of least x and y, in the body's space. */
CK_INLINE vec2 ck_pixel_corner(const clack_bitmap *bitmap, int32_t x, int32_t y) {
    return ck_plus(bitmap->origin,
                   (vec2){ck_multiple(bitmap->pixel_size, x), ck_multiple(bitmap->pixel_size, y)});
}

#endif
