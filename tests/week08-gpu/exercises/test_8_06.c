// Exercise 8.6: mapping a nest to a grid.
#include "grid.h"
#include "simulate.h"
#include "survey.h"

Exercise test_8_06;

// "blocks.y 2, threads.x 32, if", down to the first statement that is none of those.
static const char *show_frame(Arena *arena, Block kernel) {
    Text text = text_new(arena);
    for (; kernel.count == 1 && kernel.items[0].body.count > 0; kernel = kernel.items[0].body) {
        const Statement *part = kernel.items;
        text_print(&text, "%s", text.length > 0 ? ", " : "");
        if (part->kind == STATEMENT_IF) {
            text_print(&text, "if");
        } else if (part->axis >= AXIS_BLOCK) {
            text_print(&text, "%s.%c %d", part->axis >= AXIS_LANE ? "threads" : "blocks",
                       "xyzxyz"[part->axis - AXIS_BLOCK], loop_turns(part));
        } else {
            text_print(&text, "a loop with axis %d", part->axis);
        }
    }
    return text.data;
}

// Its kernel adds to each element in place, so a turn that runs twice shows too.
static Compilation *map(Arena *arena, const char *extents, const int32_t *lanes) {
    const char *source = text_format(
        arena, "%%x = buffer [%s] slot=0 dtype=i32\n%%d = store %%x (add %%x 1)", extents);
    Compilation *compilation = simulate_compile(arena, source, "cuda", "carry");
    Block *kernel = compilation->program->kernels.items;
    *kernel = grid_map(compilation->program, spread_unwrap(arena, *kernel), lanes);
    return compilation;
}

static void check_map(Arena *arena, const char *extents, const int32_t *lanes, const char *frame) {
    Compilation *compilation = map(arena, extents, lanes);
    simulate_check(compilation, true);
    check_text(compilation->source.start, "the kernel, from the outside in",
               show_frame(arena, compilation->program->kernels.items[0]), frame);
}

static void splits_a_loop(void **state) {
    check_map(*state, "12", (int32_t[]){4}, "blocks.x 3, threads.x 4");
    check_map(*state, "12", (int32_t[]){12}, "threads.x 12");
    check_map(*state, "12", (int32_t[]){1}, "blocks.x 12");
}

static void guards_the_spare_threads(void **state) {
    check_map(*state, "13", (int32_t[]){4}, "blocks.x 4, threads.x 4, if");
    check_map(*state, "5 11", (int32_t[]){2, 4},
              "blocks.y 3, blocks.x 3, threads.y 2, threads.x 4, if, if");
    check_map(*state, "6 11", (int32_t[]){3, 4},
              "blocks.y 2, blocks.x 3, threads.y 3, threads.x 4, if");
}

static void blocks_and_threads_count_their_own_dimensions(void **state) {
    check_map(*state, "3 5", (int32_t[]){3, 1}, "blocks.x 5, threads.x 3");
}

static void outer_loops_share_z(void **state) {
    check_map(*state, "2 3 5 4 6", (int32_t[]){1, 1, 2, 2, 2},
              "blocks.z 18, blocks.y 2, blocks.x 3, threads.z 2, threads.y 2, threads.x 2, if");
}

static void check_sizes(Arena *arena, const Limits *limits, const char *extents,
                        const int32_t *lanes, const char *expected) {
    Compilation *compilation = map(arena, extents, lanes);
    Configuration sizes = {{1, 1, 1}, {1, 1, 1}};
    grid_measure(limits, compilation->program->kernels.items[0], &sizes);
    check_text(compilation->source.start, text_format(arena, "its sizes for %s", limits->owner),
               text_format(arena, "grid %d %d %d block %d %d %d", sizes.grid[0], sizes.grid[1],
                           sizes.grid[2], sizes.block[0], sizes.block[1], sizes.block[2]),
               expected);
}

static void measures_a_kernel(void **state) {
    check_sizes(*state, &cuda_limits, "10 21 28", (int32_t[]){2, 3, 7}, "grid 4 7 5 block 7 3 2");
    check_sizes(*state, &cuda_limits, "70000 2", (int32_t[]){1, 1}, "grid 2 65535 1 block 1 1 1");
    check_sizes(*state, &cuda_limits, "70000", (int32_t[]){1}, "grid 70000 1 1 block 1 1 1");
    check_sizes(*state, &wgsl_limits, "70000", (int32_t[]){1}, "grid 65535 1 1 block 1 1 1");
}

int test_8_06(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_a_loop),
        cmocka_unit_test(guards_the_spare_threads),
        cmocka_unit_test(blocks_and_threads_count_their_own_dimensions),
        cmocka_unit_test(outer_loops_share_z),
        cmocka_unit_test(measures_a_kernel),
    };
    return RUN_TESTS(tests);
}
