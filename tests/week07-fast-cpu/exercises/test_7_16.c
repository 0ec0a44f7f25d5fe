// Stretch 7.16: running a long inner loop a stretch at a time.
#include "sketch.h"
#include "stretch.h"

Exercise test_7_16;

enum { DEPTH = 4099 };

static int32_t longest_loop(Block block) {
    int64_t longest = 0;
    for (const Statement *at = block.items; at && at < block.items + block.count; at++) {
        if (at->kind == STATEMENT_LOOP) {
            longest = larger(longest, larger(loop_turns(at), longest_loop(at->body)));
        }
    }
    return (int32_t)longest;
}

static void each_total_still_takes_its_terms_in_order(void **state) {
    Sketch *sketch = sketch_matmul(*state, 2, DEPTH, 3);
    sketch_note(sketch, "with b packed for 16 lanes, and %%k in stretches");
    sketch->editor->machine.lanes = 16;
    Band band = sketch_band(sketch, 2);
    Choice choice = sketch_pack_b(sketch, &band);
    Block out = {0};
    if (!depth_emit(sketch->editor, &band, &choice, &out)) {
        support_skip("this is optional, and depth_emit still returns false");
    }
    sketch_check(sketch, out, NULL);
    CHECK(longest_loop(out) < DEPTH, "%s\nstill has the whole loop", sketch->what);
}

int test_7_16(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_total_still_takes_its_terms_in_order),
    };
    return RUN_TESTS(tests);
}
