// Draws a loss curve in ASCII, and in SVG.

#include "train/plot.h"

#include <glib.h>
#include <math.h>

enum { TEXT_COLUMNS = 60, TEXT_ROWS = 13 };
enum { SVG_POINTS = 200, LEFT = 60, TOP = 40, WIDTH = 560, HEIGHT = 280, TICKS = 4 };

typedef struct {
    double means[SVG_POINTS];
    size_t count;
    double low, high; // the ends of the axis: tenths, and never equal
} Curve;

double plot_mean(const float *losses, size_t count) {
    double total = 0;
    for (size_t index = 0; index < count; index++) {
        total += losses[index];
    }
    return total / (double)count;
}

// With fewer steps than points, a step is repeated.
static Curve curve_new(const float *losses, size_t count, size_t points) {
    Curve curve = {.count = points, .low = INFINITY, .high = -INFINITY};
    for (size_t point = 0; point < points; point++) {
        size_t first = point * count / points, end = (point + 1) * count / points;
        double mean = curve.means[point] = plot_mean(losses + first, MAX(end - first, 1));
        curve.low = fmin(curve.low, floor(mean * 10) / 10);
        curve.high = fmax(curve.high, (floor(mean * 10) + 1) / 10);
    }
    curve.high = fmax(curve.high, nextafter(curve.low, INFINITY));
    return curve;
}

// From 0 at the bottom of the axis to 1 at its top.
static double height_of(const Curve *curve, size_t point) {
    return (curve->means[point] - curve->low) / (curve->high - curve->low);
}

static double loss_at(const Curve *curve, double height) {
    return curve->low + height * (curve->high - curve->low);
}

char *plot_text(const float *losses, size_t count) {
    Curve curve = curve_new(losses, count, TEXT_COLUMNS);
    GString *text = g_string_new("  loss\n");
    for (int row = TEXT_ROWS - 1; row >= 0; row--) {
        char line[TEXT_COLUMNS + 1] = {0};
        for (size_t column = 0; column < TEXT_COLUMNS; column++) {
            line[column] = lround(height_of(&curve, column) * (TEXT_ROWS - 1)) == row ? '*' : ' ';
        }
        if (row % 3 == 0) {
            g_string_append_printf(text, "%6.2f", loss_at(&curve, (double)row / (TEXT_ROWS - 1)));
        } else {
            g_string_append(text, "      ");
        }
        g_string_append_printf(text, " |%s\n", g_strchomp(line));
    }
    g_autofree char *rule = g_strnfill(TEXT_COLUMNS, '-');
    g_autofree char *last = g_strdup_printf("step %zu", count);
    g_string_append_printf(text, "       +%s\n        1%*s\n", rule, TEXT_COLUMNS - 1, last);
    return g_string_free(text, FALSE);
}

static void add_label(GString *svg, int x, int y, const char *anchor, const char *text) {
    g_string_append_printf(svg, "<text x='%d' y='%d' text-anchor='%s'>%s</text>\n", x, y, anchor,
                           text);
}

static void add_axes(GString *svg, const Curve *curve, size_t steps) {
    for (int tick = 0; tick <= TICKS; tick++) {
        int x = LEFT + WIDTH * tick / TICKS, y = TOP + HEIGHT - HEIGHT * tick / TICKS;
        g_autofree char *loss = g_strdup_printf("%.2f", loss_at(curve, (double)tick / TICKS));
        g_autofree char *step = g_strdup_printf("%g", (double)steps * tick / TICKS);
        g_string_append_printf(svg, "<path d='M%d %dh%d' stroke='#ddd'/>\n", LEFT, y, WIDTH);
        add_label(svg, LEFT - 8, y + 4, "end", loss);
        add_label(svg, x, TOP + HEIGHT + 20, "middle", step);
    }
    add_label(svg, LEFT, TOP - 16, "start", "Training loss (cross-entropy)");
    add_label(svg, LEFT + WIDTH / 2, TOP + HEIGHT + 42, "middle", "step");
}

char *plot_svg(const float *losses, size_t count) {
    Curve curve = curve_new(losses, count, MIN(count, SVG_POINTS));
    GString *svg = g_string_new(NULL);
    g_string_append_printf(svg,
                           "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
                           "font-family='sans-serif' font-size='13'>\n"
                           "<rect width='100%%' height='100%%' fill='white'/>\n",
                           LEFT + WIDTH + 30, TOP + HEIGHT + 55);
    add_axes(svg, &curve, count);
    g_string_append(svg, "<polyline fill='none' stroke='#1f5fa8' stroke-width='2' points='");
    for (size_t point = 0; point < curve.count; point++) {
        g_string_append_printf(svg, " %.1f,%.1f",
                               LEFT + WIDTH * ((double)point + 0.5) / (double)curve.count,
                               TOP + HEIGHT * (1 - height_of(&curve, point)));
    }
    g_string_append(svg, "'/>\n</svg>\n");
    return g_string_free(svg, FALSE);
}
