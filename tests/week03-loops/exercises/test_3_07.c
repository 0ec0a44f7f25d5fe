// Exercise 3.7: the order of lowering.
#include <string.h>

#include "samples.h"

Exercise test_3_07;

// `expected` lists the steps that have names.
static void check(Arena *arena, const char *source, const char *expected) {
    Sample sample = sample_placed(arena, source);
    const Body *body = sample.nest.body;
    const int *order = nest_order(arena, &sample.nest);
    bool *is_listed = NEW(arena, bool, body->count);
    Text got = text_new(arena);
    for (int turn = 0; turn < body->count; turn++) {
        int position = order[turn];
        const char *name = sample_show(&sample, position);
        CHECK(position >= 0 && position < body->count && !is_listed[position],
              "%s\nthe order must hold each of the %d positions once, but order[%d] is %d", source,
              body->count, turn, position);
        for (int i = 0; i < body->steps[position].input_count; i++) {
            int input = body->steps[position].inputs[i];
            CHECK(is_listed[input], "%s\nthe order has %s before its input %s", source, name,
                  sample_show(&sample, input));
        }
        is_listed[position] = true;
        if (name[0] == '%') {
            text_print(&got, "%s%s", got.length > 0 ? " " : "", name);
        }
    }
    CHECK(strcmp(got.data, expected) == 0,
          "%s\nthe order of the named steps\nexpected: %s\ngot:      %s", source, expected,
          got.data);
}

static void with_no_loops_it_is_creation_order(void **state) {
    check(*state, "%a = add 1 2\n%b = add 3 4\n%c = add %b %a", "%a %b %c");
}

static void a_loop_stands_where_its_end_stood(void **state) {
    check(*state, sample_nested, "%once %i %of_i %j %both %of_j %store %end_j %end_i");
}

static void sibling_loops_follow_their_ends(void **state) {
    check(*state, sample_siblings, "%i %k %store_k %end_k %j %store_j %end_j %group %end_i");
}

static void a_loop_that_needs_less_comes_out(void **state) {
    check(*state, sample_skipping, "%free %end_free %i %k %end_k %wait %j %store %end_j %end_i");
}

int test_3_07(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_loops_it_is_creation_order),
        cmocka_unit_test(a_loop_stands_where_its_end_stood),
        cmocka_unit_test(sibling_loops_follow_their_ends),
        cmocka_unit_test(a_loop_that_needs_less_comes_out),
    };
    return RUN_TESTS(tests);
}
