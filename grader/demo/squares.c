// Week 0's four million squares: as many as 65,535 workgroups of 64 can take, one each.

#include "demo/demo.h"

enum { COUNT = 4194240 };

static void start(G_GNUC_UNUSED Extent extent, uint32_t *state) {
    for (uint32_t index = 0; index < COUNT; index++) {
        state[index] = index;
    }
}

static Result judge(G_GNUC_UNUSED Extent extent, G_GNUC_UNUSED const uint32_t *first,
                    const uint32_t *last, GString *finding) {
    g_string_append_printf(finding, "the last wraps to %d", (int32_t)last[2 * COUNT - 1]);
    return result_pass();
}

const Demo demo_squares = {
    .name = "squares",
    .title = "Squaring 4,194,240 integers",
    .program = "lessons/week00-landscape/programs/square.uir",
    .steps = 1,
    .start = start,
    .judge = judge,
};
