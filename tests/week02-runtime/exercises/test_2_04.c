// Exercise 2.4: the types of shrink, load, store and after.
#include "fixture.h"
#include "memory.h"
#include "week02.h"

Exercise test_2_04;

// Each name says what it is.
static Fixture *with_memory(Arena *arena) {
    Fixture *fixture = fixture_new(arena, 2);
    fixture_read(fixture, "%i32_cell = buffer [] slot=0 dtype=i32\n"
                          "%f32_memory_8 = buffer 8 slot=1 dtype=f32\n"
                          "%i32_memory_2x2 = buffer [2 2] slot=2 dtype=i32");
    return fixture;
}

static void types_a_window(void **state) {
    Fixture *fixture = with_memory(*state);
    fixture_check_type(fixture, "shrink %f32_memory_8 2 3", "f32[3] memory");
    fixture_check_type(fixture, "shrink %f32_memory_8 (add 1 1) 1", "f32[1] memory");
    const char *refused[] = {
        "%i32_cell 0 1",       "%i32_memory_2x2 0 1",       "[1 2 3] 0 1",
        "%f32_memory_8 0 0",   "%f32_memory_8 0 -1",        "%f32_memory_8 0 true",
        "%f32_memory_8 0 2.0", "%f32_memory_8 0 (add 1 1)", "%f32_memory_8 0 [2]",
        "%f32_memory_8 [0] 2", "%f32_memory_8 false 2",     "%f32_memory_8 %i32_cell 2"};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        fixture_check_type(fixture, text_format(*state, "shrink %s", refused[i]), NULL);
    }
}

static void proves_a_window_inside(void **state) {
    const struct {
        int32_t low, high, size;
        bool is_inside;
    } cases[] = {{0, 0, 8, true},          {0, 5, 3, true},         {7, 7, 1, true},
                 {0, 6, 3, false},         {-1, 0, 3, false},       {0, 0, 9, false},
                 {0, INT32_MAX, 3, false}, {1, 1, INT32_MAX, false}};
    Fixture *fixture = with_memory(*state);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_param(fixture, "%x", cases[i].low, cases[i].high);
        const char *text =
            text_format(*state, "shrink %%f32_memory_8 %%x %d # with %%x in [%d, %d]",
                        cases[i].size, cases[i].low, cases[i].high);
        const Node *node = fixture_read(fixture, text);
        fixture_check_verdict(text, memory_prove_shrink(fixture->graph, node),
                              cases[i].is_inside ? NULL : node);
    }
    const char *text = "shrink (shrink %f32_memory_8 0 4) 2 3";
    const Node *nested = fixture_read(fixture, text);
    fixture_check_verdict(text, memory_prove_shrink(fixture->graph, nested), nested);
}

static void types_loads_and_stores(void **state) {
    Fixture *fixture = with_memory(*state);
    const char *cases[][2] = {
        {"load %i32_cell", "i32"},
        {"load %i32_memory_2x2", "i32[2 2]"},
        {"load (index %f32_memory_8 1)", "f32"},
        {"load 5", NULL},
        {"load []", NULL},
        {"store %i32_cell 5", "an effect"},
        {"store %i32_memory_2x2 [[1 2] [3 4]]", "an effect"},
        {"store %i32_cell 5.0", NULL},
        {"store %i32_cell [5]", NULL},
        {"store %i32_memory_2x2 [1 2 3 4]", NULL},
        {"store %i32_memory_2x2 5", NULL},
        {"store %i32_cell %i32_cell", NULL},
        {"store 4 5", NULL},
        {"load (store %i32_cell 5)", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_check_type(fixture, cases[i][0], cases[i][1]);
    }
}

static void types_an_after(void **state) {
    Fixture *fixture = with_memory(*state);
    fixture_read(fixture, "%effect = store %i32_cell 5");
    const char *cases[][2] = {
        {"after %f32_memory_8 %effect", "f32[8] memory"},
        {"after [1 2] %effect %effect", "i32[2]"},
        {"after %effect %effect", "an effect"},
        {"after [] %effect", NULL},
        {"after 1 2", NULL},
        {"after 1 %effect %i32_cell", NULL},
        {"after 1 (load %i32_cell) %effect", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_check_type(fixture, cases[i][0], cases[i][1]);
    }
}

// Week 3 sets aside the ranges that an after waits for, and asks about what is left.
static void types_an_after_that_waits_for_nothing(void **state) {
    Fixture *fixture = with_memory(*state);
    const Node *sources[] = {fixture_read(fixture, "%f32_memory_8"), fixture_read(fixture, "1")};
    Node after = {OP_AFTER, .source_count = 1, .sources = sources};
    Type type = {0};
    CHECK(!memory_infer_after(fixture->graph, &after, &type) && type.memory == sources[0],
          "an after whose source_count is 1 must have that source's type");
}

// The ordering rule groups accesses by this field.
static void a_view_remembers_its_memory(void **state) {
    Fixture *fixture = with_memory(*state);
    const char *views[] = {"shrink %f32_memory_8 0 4", "shrink (shrink %f32_memory_8 0 4) 0 2",
                           "after %f32_memory_8 (store %i32_cell 5)"};
    for (int i = 0; i < COUNT_OF(views); i++) {
        CHECK(fixture_read(fixture, views[i])->type.memory ==
                  fixture_read(fixture, "%f32_memory_8"),
              "the type.memory of %s must be the buffer", views[i]);
    }
    CHECK(!fixture_read(fixture, "load %f32_memory_8")->type.memory,
          "a load is a value and no view, so its type.memory must be NULL");
}

int test_2_04(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_a_window),
        cmocka_unit_test(proves_a_window_inside),
        cmocka_unit_test(types_loads_and_stores),
        cmocka_unit_test(types_an_after),
        cmocka_unit_test(types_an_after_that_waits_for_nothing),
        cmocka_unit_test(a_view_remembers_its_memory),
    };
    return RUN_TESTS(tests);
}
