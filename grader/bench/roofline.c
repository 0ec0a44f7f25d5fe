// Both axes are logarithmic. Points carry numbers and a key gives their names, since kernels often
// lie too close together for their names to.

#include "bench/roofline.h"

#include <math.h>

// In pixels.
enum { LEFT = 70, RIGHT = 670, TOP = 50, BOTTOM = 450, WIDTH = 980, KEY = 700, KEY_STEP = 22 };
enum { MARGIN = 70, LONGEST_NAME = 24, RADIUS = 9 };

#define POINT_COLOUR "#1f5fa8"
#define ROOF_COLOUR "#b5451b"

// Powers of ten.
typedef struct {
    int low, high;
} Axis;

typedef struct {
    double x, y;
} Point;

typedef struct {
    GString *svg;
    GArray *markers;       // of Point: those on the axes so far
    Axis intensity, speed; // operations a byte; GFLOP/s
} Picture;

// Every string among the arguments is escaped.
static void G_GNUC_PRINTF(2, 3) draw(Picture *picture, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *element = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append_printf(picture->svg, "%s\n", element);
}

static bool has_place(const Rate *rate) {
    return rate->float_ops > 0 && rate->bytes > 0;
}

static double gigaflops(const Rate *rate) {
    return rate->float_ops / rate->timing.seconds / 1e9;
}

// With a little room, so that nothing lies on the frame.
static void include(Axis *axis, double value) {
    axis->low = MIN(axis->low, (int)floor(log10(value / 1.3)));
    axis->high = MAX(axis->high, (int)ceil(log10(value * 1.3)));
}

static double fraction(Axis axis, double value) {
    return (log10(value) - axis.low) / (axis.high - axis.low);
}

static double x_of(const Picture *picture, double intensity) {
    return LEFT + (RIGHT - LEFT) * fraction(picture->intensity, intensity);
}

static double y_of(const Picture *picture, double speed) {
    return BOTTOM - (BOTTOM - TOP) * fraction(picture->speed, speed);
}

static void choose_axes(Picture *picture, const GArray *rates, const Machine *machine) {
    picture->intensity = (Axis){-1, 2};
    picture->speed = (Axis){0, 1};
    for (guint index = 0; index < rates->len; index++) {
        const Rate *rate = &g_array_index(rates, Rate, index);
        if (has_place(rate)) {
            include(&picture->intensity, rate->float_ops / rate->bytes);
            include(&picture->speed, gigaflops(rate));
        }
    }
    for (const Roof *roof = machine->roofs; roof < machine->roofs + machine->count; roof++) {
        include(&picture->intensity, roof->flops / roof->bandwidth);
        include(&picture->speed, roof->flops / 1e9);
        include(&picture->speed, roof->bandwidth / 1e9 * pow(10, picture->intensity.low));
    }
}

static void draw_axes(Picture *picture) {
    for (int power = picture->intensity.low; power <= picture->intensity.high; power++) {
        double x = x_of(picture, pow(10, power));
        draw(picture, "<path d='M%.1f %dV%d' stroke='#ddd'/>", x, TOP, BOTTOM);
        draw(picture, "<text x='%.1f' y='%d' text-anchor='middle'>%g</text>", x, BOTTOM + 20,
             pow(10, power));
    }
    for (int power = picture->speed.low; power <= picture->speed.high; power++) {
        double y = y_of(picture, pow(10, power));
        draw(picture, "<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, y, RIGHT);
        draw(picture, "<text x='%d' y='%.1f' text-anchor='end'>%g</text>", LEFT - 8, y + 4,
             pow(10, power));
    }
    draw(picture, "<text x='%d' y='%d' text-anchor='middle'>%s</text>", (LEFT + RIGHT) / 2,
         BOTTOM + 46, "float operations for each byte of the buffers");
    draw(picture, "<text transform='translate(20 %d) rotate(-90)' text-anchor='middle'>%s</text>",
         (TOP + BOTTOM) / 2, "GFLOP/s");
    draw(picture, "<text x='%d' y='30' font-size='17' font-weight='bold'>%s</text>", LEFT,
         "Kernels under this machine's roofline");
}

// Each of these two also draws its entry in the key, at the height `row`.
static void draw_roof(Picture *picture, const Roof *roof, int row) {
    double start = roof->bandwidth / 1e9 * pow(10, picture->intensity.low);
    draw(picture,
         "<path d='M%d %.1fL%.1f %.1fH%d M%d %dh20' fill='none' stroke='%s' stroke-width='2' "
         "stroke-dasharray='%s'/>",
         LEFT, y_of(picture, start), x_of(picture, roof->flops / roof->bandwidth),
         y_of(picture, roof->flops / 1e9), RIGHT, KEY - 10, row, ROOF_COLOUR,
         roof->threads == 1 ? "none" : "7 5");
    g_autofree char *name = machine_roof_name(roof);
    draw(picture, "<text x='%d' y='%d'>%s: %.0f GFLOP/s, %.0f GB/s</text>", KEY + 18, row + 4, name,
         roof->flops / 1e9, roof->bandwidth / 1e9);
}

static void draw_marker(Picture *picture, double x, double y, guint number) {
    draw(picture, "<circle cx='%.1f' cy='%.1f' r='%d' fill='%s' stroke='white'/>", x, y, RADIUS,
         POINT_COLOUR);
    draw(picture,
         "<text x='%.1f' y='%.1f' text-anchor='middle' font-size='11' fill='white'>%u</text>", x,
         y + 4, number);
}

static bool is_taken(const Picture *picture, Point place) {
    for (guint index = 0; index < picture->markers->len; index++) {
        Point other = g_array_index(picture->markers, Point, index);
        if (hypot(place.x - other.x, place.y - other.y) < 2 * RADIUS) {
            return true;
        }
    }
    return false;
}

// A marker that would hide another spirals away from it, on a line that leads to its true place.
static void draw_point(Picture *picture, Point true_place, guint number) {
    Point place = true_place;
    for (int step = 0; is_taken(picture, place); step++) {
        double distance = 3 * RADIUS + step;
        place = (Point){true_place.x + distance * cos(step), true_place.y - distance * sin(step)};
    }
    if (is_taken(picture, true_place)) {
        draw(picture, "<path d='M%.1f %.1fL%.1f %.1f' stroke='#222'/>", true_place.x, true_place.y,
             place.x, place.y);
        draw(picture, "<circle cx='%.1f' cy='%.1f' r='2.5'/>", true_place.x, true_place.y);
    }
    g_array_append_val(picture->markers, place);
    draw_marker(picture, place.x, place.y, number);
}

static void draw_kernel(Picture *picture, const Rate *rate, guint number, int row) {
    if (has_place(rate)) {
        Point place = {x_of(picture, rate->float_ops / rate->bytes),
                       y_of(picture, gigaflops(rate))};
        draw_point(picture, place, number);
        draw_marker(picture, KEY, row, number);
    }
    glong length = g_utf8_strlen(rate->name, -1);
    g_autofree char *name = g_utf8_substring(rate->name, 0, MIN(length, LONGEST_NAME));
    draw(picture, "<text x='%d' y='%d'>%s%s%s</text>", KEY + 18, row + 4, name,
         length > LONGEST_NAME ? "..." : "", has_place(rate) ? "" : " (no floats)");
}

char *roofline_draw(const GArray *rates, const Machine *machine) {
    g_autoptr(GArray) markers = g_array_new(FALSE, FALSE, sizeof(Point));
    Picture picture = {.svg = g_string_new(NULL), .markers = markers};
    choose_axes(&picture, rates, machine);
    int height = MAX(BOTTOM + MARGIN, TOP + KEY_STEP * (machine->count + (int)rates->len + 2));
    draw(&picture,
         "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
         "font-family='sans-serif' font-size='13' fill='#222'>",
         WIDTH, height, WIDTH, height);
    draw(&picture, "<rect width='%d' height='%d' fill='white'/>", WIDTH, height);
    draw_axes(&picture);
    int row = TOP;
    for (int index = machine->count; index-- > 0; row += KEY_STEP) {
        draw_roof(&picture, &machine->roofs[index], row);
    }
    for (guint index = 0; index < rates->len; index++) {
        draw_kernel(&picture, &g_array_index(rates, Rate, index), index + 1, row += KEY_STEP);
    }
    draw(&picture, "</svg>");
    return g_string_free(picture.svg, FALSE);
}
