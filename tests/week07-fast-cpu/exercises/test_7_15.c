// Stretch 7.15: keeping a pad's checks out of a loop's interior.
#include "sketch.h"
#include "stretch.h"

Exercise test_7_15;

// A row of 40 with `before` zeros in front of it and `after` behind.
static void check_padded(Arena *arena, int before, int after) {
    int length = before + 40 + after;
    const char *code = text_format(
        arena,
        "for %%i below 3\n"
        "  for %%j below %d\n"
        "    %%x = x[add (mul %%i 40) (mul (max (mul (max (add %%j %d) 0) -1) -39) -1)]\n"
        "    y[add (mul %%i %d) %%j] = where (mul (cmplt %d %%j) (cmplt %%j %d)) %%x 0\n",
        length, -before, length, before - 1, before + 40);
    Sketch *sketch = sketch_new(arena, "buffer x i32 120\nbuffer y i32 150\n", code);
    sketch_note(sketch, "with the edges of %%j split off, in 4 lanes");
    Band band = sketch_band(sketch, 2);
    Block out = {0};
    if (!interior_emit(sketch->editor, &band, 1, &out)) {
        support_skip("this is optional, and interior_emit still returns false");
    }
    Replay run = sketch_check(sketch, out, NULL);
    int64_t loads = replay_array(&run, sketch_array(sketch, "x"))->loads;
    CHECK(loads <= 75, "%s\nloads from x %d times, so the interior is not read as vectors",
          sketch->what, (int)loads);
}

static void the_interior_is_read_as_vectors(void **state) {
    check_padded(*state, 1, 1);
    check_padded(*state, 3, 0);
    check_padded(*state, 0, 5);
}

int test_7_15(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interior_is_read_as_vectors),
    };
    return RUN_TESTS(tests);
}
