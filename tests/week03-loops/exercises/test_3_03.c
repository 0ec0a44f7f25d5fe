// Exercise 3.3: sets of ranges. It tries every subset of a few positions, given by a mask's bits.
#include <string.h>

#include "ranges.h"
#include "support.h"

Exercise test_3_03;

static const int members[] = {0, 3, 4, 70, 100000};
enum { MEMBERS = COUNT_OF(members), SUBSETS = 1 << MEMBERS };

static RangeSet set_of(Arena *arena, int mask) {
    LIST(int) positions = {0};
    for (int i = 0; i < MEMBERS; i++) {
        if (mask >> i & 1) {
            PUSH(arena, &positions, members[i]);
        }
    }
    return (RangeSet){positions.count, positions.items};
}

static const char *show(Arena *arena, RangeSet set) {
    Text text = text_new(arena);
    for (int i = 0; i < set.count; i++) {
        text_print(&text, "%s%d", i > 0 ? ", " : "", set.positions[i]);
    }
    return text_format(arena, "{%s}", text.data);
}

static void check_set(Arena *arena, const char *what, RangeSet set, int mask) {
    const char *got = show(arena, set), *expected = show(arena, set_of(arena, mask));
    CHECK(strcmp(got, expected) == 0, "%s: expected %s, got %s", what, expected, got);
}

static void makes_sets_of_one(void **state) {
    RangeSet first = ranges_single(*state, members[0]), second = ranges_single(*state, members[3]);
    check_set(*state, "ranges_single of 0, after a second call", first, 1 << 0);
    check_set(*state, "ranges_single of 70", second, 1 << 3);
}

static void knows_its_members(void **state) {
    for (int trial = 0; trial < SUBSETS * MEMBERS; trial++) {
        int mask = trial / MEMBERS, i = trial % MEMBERS;
        RangeSet set = set_of(*state, mask);
        check_number(ranges_contain(set, members[i]), mask >> i & 1, "ranges_contain(%s, %d)",
                     show(*state, set), members[i]);
    }
}

static void joins_two_sets(void **state) {
    for (int trial = 0; trial < SUBSETS * SUBSETS; trial++) {
        int left = trial / SUBSETS, right = trial % SUBSETS;
        RangeSet a = set_of(*state, left), b = set_of(*state, right);
        const char *what =
            text_format(*state, "ranges_union of %s and %s", show(*state, a), show(*state, b));
        check_set(*state, what, ranges_union(*state, a, b), left | right);
        check_set(*state, "the first set, after ranges_union", a, left);
        check_set(*state, "the second set, after ranges_union", b, right);
    }
}

static void takes_one_out(void **state) {
    for (int trial = 0; trial < SUBSETS * MEMBERS; trial++) {
        int mask = trial / MEMBERS, i = trial % MEMBERS;
        RangeSet set = set_of(*state, mask);
        const char *what =
            text_format(*state, "ranges_without(%s, %d)", show(*state, set), members[i]);
        check_set(*state, what, ranges_without(*state, set, members[i]), mask & ~(1 << i));
        check_set(*state, "the old set, after ranges_without", set, mask);
    }
}

int test_3_03(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(makes_sets_of_one),
        cmocka_unit_test(knows_its_members),
        cmocka_unit_test(joins_two_sets),
        cmocka_unit_test(takes_one_out),
    };
    return RUN_TESTS(tests);
}
