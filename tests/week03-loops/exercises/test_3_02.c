// Exercise 3.2: an after that waits for ranges, and an end of several.
#include "fixture.h"

Exercise test_3_02;

static Fixture *with_ranges(Arena *arena) {
    Fixture *fixture = fixture_new(arena, 3);
    fixture_read(fixture, "%i = range 4 slot=0\n%j = range 4 slot=1\n%k = range 4 slot=2\n"
                          "%memory = alloc 2 slot=0 dtype=i32\n%effect = store %memory [%i %j]");
    return fixture;
}

static void types_an_after(void **state) {
    Fixture *fixture = with_ranges(*state);
    const char *cases[][2] = {
        {"after %memory %i", "i32[2] memory"}, {"after 1.5 %i %effect %j", "f32"},
        {"after %effect %i", "an effect"},     {"after %i %j", "i32"},
        {"after %i %j %effect", "i32"},        {"after [] %i", NULL},
        {"after %memory %i 4", NULL},          {"after %memory (add %i 0) %j", NULL},
        {"after 1 %i %memory", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_check_type(fixture, cases[i][0], cases[i][1]);
    }
    CHECK(fixture_read(fixture, "after %memory %i")->type.memory ==
              fixture_read(fixture, "%memory"),
          "the type.memory of after %%memory %%i must be %%memory");
}

static void makes_one_end_for_each_range(void **state) {
    Fixture *fixture = with_ranges(*state);
    const char *texts[] = {"end %effect %k", "end %effect %k %i", "end %effect %k %i %j"};
    const char *ranges[] = {"%k", "%i", "%j"};
    const Node *inner = fixture_read(fixture, "%effect");
    for (int i = 0; i < COUNT_OF(texts); i++) {
        const Node *got = fixture_read(fixture, texts[i]);
        CHECK(!got->fault && got->source_count == 2 && got->sources[0] == inner &&
                  got->sources[1] == fixture_read(fixture, ranges[i]),
              "%s: expected (end %s %s), got %s", texts[i], fixture_show(fixture, inner), ranges[i],
              fixture_show(fixture, got));
        inner = got;
    }
}

static void keeps_an_end_with_too_few_sources(void **state) {
    Fixture *fixture = with_ranges(*state);
    fixture_check_type(fixture, "end %effect", NULL);
    fixture_check_type(fixture, "end", NULL);
}

int test_3_02(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_an_after),
        cmocka_unit_test(makes_one_end_for_each_range),
        cmocka_unit_test(keeps_an_end_with_too_few_sources),
    };
    return RUN_TESTS(tests);
}
