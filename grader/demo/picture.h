// Square grids of cells, drawn side by side as SVG with a caption under each.

#ifndef DEMO_PICTURE_H
#define DEMO_PICTURE_H

#include <glib.h>

typedef struct {
    GString *svg;
    size_t grids_a_row, grid_width, grids_done;
} Picture;

// Room for `grids` grids, each `grid_width` pixels wide.
Picture picture_new(size_t grids, size_t grids_a_row, size_t grid_width);

// Draws the next grid. `darkness` goes from 0 to 1, row by row from the top. The caption is SVG.
void picture_add(Picture *picture, const double *darkness, size_t side, const char *caption);

// The whole file, as a new string.
char *picture_finish(Picture *picture);

#endif
