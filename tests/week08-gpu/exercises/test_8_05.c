// Exercise 8.5: the shape of a block.
#include <stdlib.h>

#include "grid.h"
#include "simulate.h"

Exercise test_8_05;

// A loop is its turns, and then G for GLOBAL or L for LOCAL if it has a request.
static void check_lanes(Arena *arena, const Limits *limits, const char *nest,
                        const char *expected) {
    Program *program = program_new(fixture_new(arena, 8)->graph);
    Spread spread = {0};
    for (char *cursor = (char *)nest; *cursor; cursor += *cursor == ' ') {
        int32_t turns = (int32_t)strtol(cursor, &cursor, 10);
        int axis = *cursor == 'G' ? AXIS_GLOBAL : *cursor == 'L' ? AXIS_LOCAL : AXIS_LOOP;
        cursor += axis != AXIS_LOOP;
        Statement loop = gpu_loop(program, turns, axis);
        spread_take(arena, &spread, &loop);
    }
    int32_t *lanes = NEW(arena, int32_t, spread.loops.count);
    grid_choose_lanes(limits, spread.loops, lanes);
    Text got = text_new(arena);
    for (int i = 0; i < spread.loops.count; i++) {
        text_print(&got, "%s%d", i > 0 ? " " : "", lanes[i]);
    }
    check_text(
        text_format(arena, "loops of %s turns, outermost first, for %s", nest, limits->owner),
        "their lanes", got.data, expected);
}

static void one_loop_fills_a_block(void **state) {
    check_lanes(*state, &cuda_limits, "1000000", "256");
    check_lanes(*state, &cuda_limits, "257", "256");
    check_lanes(*state, &cuda_limits, "100", "100");
    check_lanes(*state, &cuda_limits, "2", "2");
}

static void x_takes_a_warp_before_the_others_grow(void **state) {
    check_lanes(*state, &cuda_limits, "1000 1000", "8 32");
    check_lanes(*state, &cuda_limits, "1000 1000 1000", "1 8 32");
    check_lanes(*state, &cuda_limits, "1000 4 1000", "2 4 32");
    check_lanes(*state, &cuda_limits, "1000 12", "16 12");
}

static void x_takes_what_is_left(void **state) {
    check_lanes(*state, &cuda_limits, "2 1000", "2 128");
    check_lanes(*state, &cuda_limits, "3 1000", "3 64");
    check_lanes(*state, &cuda_limits, "2 2 1000", "2 2 64");
}

static void only_three_loops_grow(void **state) {
    check_lanes(*state, &cuda_limits, "9 9 2 2 2", "1 1 2 2 2");
    check_lanes(*state, &cuda_limits, "300 2 2", "64 2 2");
}

static void each_dimension_has_its_limit(void **state) {
    Limits narrow = wgsl_limits;
    narrow.block[1] = 16;
    check_lanes(*state, &narrow, "300 2", "16 2");
    check_lanes(*state, &cuda_limits, "100L 2L 2L", "1 2 2");
}

static void requests_come_first(void **state) {
    check_lanes(*state, &cuda_limits, "12G 48L", "1 48");
    check_lanes(*state, &cuda_limits, "20L 300", "20 1");
    check_lanes(*state, &cuda_limits, "500G", "1");
    check_lanes(*state, &cuda_limits, "500 7G", "256 1");
    check_lanes(*state, &cuda_limits, "3L 4L 2L 5L", "1 4 2 5");
}

static void a_request_must_fit_the_device(void **state) {
    check_lanes(*state, &cuda_limits, "32L 32L", "32 32");
    check_lanes(*state, &wgsl_limits, "32L 32L", "1 32");
    check_lanes(*state, &wgsl_limits, "1000L", "256");
}

int test_8_05(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_loop_fills_a_block),
        cmocka_unit_test(x_takes_a_warp_before_the_others_grow),
        cmocka_unit_test(x_takes_what_is_left),
        cmocka_unit_test(only_three_loops_grow),
        cmocka_unit_test(each_dimension_has_its_limit),
        cmocka_unit_test(requests_come_first),
        cmocka_unit_test(a_request_must_fit_the_device),
    };
    return RUN_TESTS(tests);
}
