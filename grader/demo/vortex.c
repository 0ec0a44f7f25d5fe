// The Orszag-Tang vortex: a swirl of magnetised gas in a unit square, followed until time 0.5, when
// it has broken into shocks. A state is a grid for each amount, then the time step over a cell's
// width.

#include "demo/demo.h"
#include "demo/picture.h"
#include "support/bits.h"

#include <math.h>

typedef enum { MASS, MOMENTUM_X, MOMENTUM_Y, FIELD_X, FIELD_Y, ENERGY, AMOUNT_COUNT } Amount;

// With this many steps for each cell of a side, no wave crosses half a cell in one.
enum { STEPS_A_CELL = 3, PICTURE_WIDTH = 384 };

static const double end_time = 0.5;
static const double gas_gamma = 5.0 / 3;

// Of a total. Each step rounds each cell by about 2^-24, and the errors mostly cancel.
static const double most_drift = 1e-5;

static void start_cell(double x, double y, double *amounts) {
    double mass = 25 / (36 * G_PI), pressure = 5 / (12 * G_PI), field = 1 / sqrt(4 * G_PI);
    double vx = -sin(2 * G_PI * y), vy = sin(2 * G_PI * x);
    double bx = field * vx, by = field * sin(4 * G_PI * x);
    amounts[MASS] = mass;
    amounts[MOMENTUM_X] = mass * vx;
    amounts[MOMENTUM_Y] = mass * vy;
    amounts[FIELD_X] = bx;
    amounts[FIELD_Y] = by;
    amounts[ENERGY] =
        pressure / (gas_gamma - 1) + (mass * (vx * vx + vy * vy) + bx * bx + by * by) / 2;
}

static void start(Extent extent, uint32_t *state) {
    size_t side = extent.side, cells = side * side;
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 0; x < side; x++) {
            double amounts[AMOUNT_COUNT];
            start_cell(((double)x + 0.5) / (double)side, ((double)y + 0.5) / (double)side, amounts);
            for (size_t amount = 0; amount < AMOUNT_COUNT; amount++) {
                state[amount * cells + y * side + x] = bits_of_float((float)amounts[amount]);
            }
        }
    }
    state[AMOUNT_COUNT * cells] = bits_of_float((float)(end_time / STEPS_A_CELL));
}

static double amount_at(Extent extent, const uint32_t *state, Amount amount, size_t cell) {
    return bits_as_float(state[amount * extent.side * extent.side + cell]);
}

static double total(Extent extent, const uint32_t *state, Amount amount) {
    double sum = 0;
    for (size_t cell = 0; cell < extent.side * extent.side; cell++) {
        sum += amount_at(extent, state, amount, cell);
    }
    return sum;
}

static Result judge(Extent extent, const uint32_t *first, const uint32_t *last, GString *finding) {
    double mass = fabs(total(extent, last, MASS) / total(extent, first, MASS) - 1);
    double energy = fabs(total(extent, last, ENERGY) / total(extent, first, ENERGY) - 1);
    g_string_append_printf(finding, "mass drifts by %.0e, energy by %.0e", mass, energy);
    if (mass <= most_drift && energy <= most_drift) {
        return result_pass();
    }
    Result result = result_new(STATUS_WRONG, "mass or energy is not conserved");
    result_expected(&result, "each total to drift by at most %.0e of itself", most_drift);
    result_came(&result, "%s", finding->str);
    return result;
}

static double density(Extent extent, const uint32_t *state, size_t cell) {
    return amount_at(extent, state, MASS, cell);
}

static double field_strength(Extent extent, const uint32_t *state, size_t cell) {
    return hypot(amount_at(extent, state, FIELD_X, cell), amount_at(extent, state, FIELD_Y, cell));
}

typedef double Measure(Extent extent, const uint32_t *state, size_t cell);

// y goes up the page.
static void draw_measure(Picture *picture, Extent extent, const uint32_t *state, Measure *measure,
                         const char *name) {
    size_t side = extent.side, cells = side * side;
    double low = INFINITY, high = -INFINITY;
    for (size_t cell = 0; cell < cells; cell++) {
        low = fmin(low, measure(extent, state, cell));
        high = fmax(high, measure(extent, state, cell));
    }
    double *darkness = g_new(double, cells);
    for (size_t cell = 0; cell < cells; cell++) {
        darkness[(side - 1 - cell / side) * side + cell % side] =
            (measure(extent, state, cell) - low) / (high - low);
    }
    g_autofree char *caption = g_strdup_printf("%s: %.2f (light) to %.2f (dark)", name, low, high);
    picture_add(picture, darkness, side, caption);
    g_free(darkness);
}

static char *draw(Extent extent, const uint32_t *last) {
    Picture picture = picture_new(2, 2, PICTURE_WIDTH);
    draw_measure(&picture, extent, last, density, "density");
    draw_measure(&picture, extent, last, field_strength, "magnetic field");
    return picture_finish(&picture);
}

const Demo demo_vortex = {
    .name = "vortex",
    .title = "The Orszag-Tang vortex",
    .program = "lessons/week08-gpu/programs/vortex.uir",
    .least_side = 8,
    .usual_side = 96,
    .most_side = 192,
    .steps_a_cell = STEPS_A_CELL,
    .is_long = true,
    .start = start,
    .judge = judge,
    .draw = draw,
};
