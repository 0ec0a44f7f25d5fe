// To keep the file small, a grid is one path for each shade, with a stroke for each run of cells.

#include "demo/picture.h"

#include <math.h>

enum { GAP = 12, CAPTION_HEIGHT = 24, SHADES = 24 };

// From light to dark.
static const double colours[][3] = {{255, 252, 235}, {250, 170, 70}, {175, 45, 95}, {20, 10, 60}};

Picture picture_new(size_t grids, size_t grids_a_row, size_t grid_width) {
    size_t rows = (grids + grids_a_row - 1) / grids_a_row;
    size_t width = GAP + grids_a_row * (grid_width + GAP);
    size_t height = GAP + rows * (grid_width + CAPTION_HEIGHT + GAP);
    GString *svg = g_string_new(NULL);
    g_string_append_printf(svg,
                           "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%zu\" "
                           "viewBox=\"0 0 %zu %zu\" font-family=\"Helvetica, Arial, sans-serif\" "
                           "font-size=\"13\" text-anchor=\"middle\">\n"
                           "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
                           width, height, width, height);
    return (Picture){svg, grids_a_row, .grid_width = grid_width};
}

// fmin and fmax make a NaN the lightest.
static int shade_of(double darkness) {
    return (int)fmin(fmax(darkness * SHADES, 0), SHADES - 1);
}

static void append_colour(GString *svg, int shade) {
    size_t last = G_N_ELEMENTS(colours) - 1;
    double place = (double)shade / (SHADES - 1) * (double)last;
    size_t below = MIN((size_t)place, last - 1);
    double share = place - (double)below;
    g_string_append_c(svg, '#');
    for (size_t channel = 0; channel < 3; channel++) {
        double level = (1 - share) * colours[below][channel] + share * colours[below + 1][channel];
        g_string_append_printf(svg, "%02x", (unsigned)lround(level));
    }
}

static void draw_shade(GString *svg, const double *darkness, size_t side, int shade) {
    g_autoptr(GString) strokes = g_string_new(NULL);
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 0; x < side; x++) {
            size_t first = x;
            while (x < side && shade_of(darkness[y * side + x]) == shade) {
                x++;
            }
            if (x > first) {
                g_string_append_printf(strokes, "M%zu %zuh%zu", first, y, x - first);
            }
        }
    }
    if (strokes->len > 0) {
        g_string_append(svg, "<path stroke=\"");
        append_colour(svg, shade);
        g_string_append_printf(svg, "\" d=\"%s\"/>\n", strokes->str);
    }
}

void picture_add(Picture *picture, const double *darkness, size_t side, const char *caption) {
    size_t width = picture->grid_width;
    size_t left = GAP + picture->grids_done % picture->grids_a_row * (width + GAP);
    size_t top = GAP + picture->grids_done / picture->grids_a_row * (width + CAPTION_HEIGHT + GAP);
    picture->grids_done++;
    g_string_append_printf(picture->svg,
                           "<svg x=\"%zu\" y=\"%zu\" width=\"%zu\" height=\"%zu\" "
                           "viewBox=\"0 -0.5 %zu %zu\" shape-rendering=\"crispEdges\">\n",
                           left, top, width, width, side, side);
    for (int shade = 0; shade < SHADES; shade++) {
        draw_shade(picture->svg, darkness, side, shade);
    }
    g_string_append_printf(picture->svg, "</svg>\n<text x=\"%zu\" y=\"%zu\">%s</text>\n",
                           left + width / 2, top + width + CAPTION_HEIGHT * 3 / 4, caption);
}

char *picture_finish(Picture *picture) {
    g_string_append(picture->svg, "</svg>\n");
    return g_string_free(picture->svg, FALSE);
}
