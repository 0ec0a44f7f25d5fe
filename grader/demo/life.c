// The Game of Life, from Gosper's gun, which sends out a glider every 30 generations. A state is
// the board, and then the board as it was in each generation.

#include "demo/demo.h"
#include "demo/picture.h"

enum { MARGIN = 2, PICTURES = 8, PICTURES_A_ROW = 4, PICTURE_WIDTH = 192 };

static const char *const gun[] = {
    "........................#...........", "......................#.#...........",
    "............##......##............##", "...........#...#....##............##",
    "##........#.....#...##..............", "##........#...#.##....#.#...........",
    "..........#.....#.......#...........", "...........#...#....................",
    "............##......................",
};

static void start(Extent extent, uint32_t *state) {
    for (size_t y = 0; y < G_N_ELEMENTS(gun); y++) {
        for (size_t x = 0; gun[y][x]; x++) {
            state[(y + MARGIN) * extent.side + x + MARGIN] = gun[y][x] == '#';
        }
    }
}

static size_t count_living(Extent extent, const uint32_t *board) {
    size_t living = 0;
    for (size_t cell = 0; cell < extent.side * extent.side; cell++) {
        living += board[cell] != 0;
    }
    return living;
}

static Result judge(Extent extent, const uint32_t *first, const uint32_t *last, GString *finding) {
    g_string_append_printf(finding, "%zu living cells become %zu", count_living(extent, first),
                           count_living(extent, last));
    return result_pass();
}

static char *draw(Extent extent, const uint32_t *last) {
    size_t cells = extent.side * extent.side;
    Picture picture = picture_new(PICTURES, PICTURES_A_ROW, PICTURE_WIDTH);
    g_autofree double *darkness = g_new(double, cells);
    for (size_t index = 0; index < PICTURES; index++) {
        size_t generation = index * extent.steps / PICTURES;
        const uint32_t *board = last + (1 + generation) * cells;
        for (size_t cell = 0; cell < cells; cell++) {
            darkness[cell] = board[cell] != 0;
        }
        g_autofree char *caption = g_strdup_printf("generation %zu", generation);
        picture_add(&picture, darkness, extent.side, caption);
    }
    return picture_finish(&picture);
}

const Demo demo_life = {
    .name = "life",
    .title = "The Game of Life",
    .program = "lessons/week08-gpu/programs/life.uir",
    .least_side = 48,
    .usual_side = 48,
    .most_side = 256,
    .steps = 120,
    .start = start,
    .judge = judge,
    .draw = draw,
};
