// Exercise 4.8: whether to hold a value or compute it again.
#include "draft.h"
#include "tensor.h"
#include "week04.h"

Exercise test_4_08;

enum { ONCE = 0, REPEATED = 1, IN_ROWS = 2, FREE_ADD = 4 };
enum { COSTLY = CHEAP_COST + 1, TOO_MANY = WAY_LIMIT + 1 };

static const char unary[] = "recip " VALUE("4");
static const char pure[] = "recip [1.0 2.0]";
static const char forking[] = "add " VALUE("4") " (recip " VALUE("4") ")";

static void check_held(Arena *arena, const char *text, int cost, int ways, int facts,
                       bool expected) {
    Draft draft = draft_new(arena, text);
    if (facts & FREE_ADD) { // as week 5's gather is
        draft.fixture->language->backend->tensor_rules[OP_ADD].cost = 0;
    }
    int root = draft.plan.body->count - 1;
    Decision *decision = &draft.plan.decisions[root];
    decision->cost = cost;
    decision->uses = (Uses){ways, .is_repeated = facts & REPEATED};
    decision->is_in_rows = facts & IN_ROWS;
    CHECK(plan_is_worth_holding(&draft.plan, root) == expected,
          "%s\ncosts %d and is used in %d way(s)%s%s%s, so it must %s", text, cost, ways,
          facts & REPEATED ? ", repeatedly" : "", facts & IN_ROWS ? ", in rows" : "",
          facts & FREE_ADD ? " (here the rule of add costs 0)" : "",
          expected ? "be held" : "stay lazy");
}

static const char *stack_of(Arena *arena, int count) {
    Text rows = text_new(arena);
    for (int i = 0; i < count; i++) {
        text_print(&rows, " %%row");
    }
    return text_format(arena, "%%row = " VALUE("4") "\n%%stack = stack%s", rows.data);
}

static void holds_stages_and_long_stacks(void **state) {
    check_held(*state, "stage " VALUE("4"), 0, 1, ONCE, true);
    check_held(*state, stack_of(*state, LAZY_STACK_LIMIT), 1, 1, ONCE, false);
    check_held(*state, stack_of(*state, LAZY_STACK_LIMIT + 1), 1, 1, ONCE, true);
    check_held(*state, stack_of(*state, LAZY_STACK_LIMIT + 1), 1, 1, IN_ROWS, false);
}

static void leaves_a_rearrangement_lazy(void **state) {
    check_held(*state, "expand " VALUE("4") " 3", HUGE_COST, TOO_MANY, REPEATED, false);
    check_held(*state, "expand " VALUE("4") " [1 1]", HUGE_COST, 2, ONCE, false);
    check_held(*state, "index " VALUE("1 4") " 0", HUGE_COST, 2, ONCE, false);
    check_held(*state, "index " VALUE("3 4") " 0", HUGE_COST, 2, ONCE, true);
    check_held(*state, "index " VALUE("3 4") " 0", HUGE_COST, 1, ONCE, false);
    check_held(*state, forking, HUGE_COST, 2, FREE_ADD, true);
}

static void holds_what_is_used_in_too_many_ways(void **state) {
    check_held(*state, unary, 1, TOO_MANY, ONCE, true);
    check_held(*state, unary, 1, WAY_LIMIT, ONCE, false);
    check_held(*state, pure, 1, TOO_MANY, REPEATED, true);
    check_held(*state, "index " VALUE("3 4") " 0", 0, TOO_MANY, ONCE, false);
    check_held(*state, forking, 0, TOO_MANY, FREE_ADD, true);
}

static void holds_what_is_repeated(void **state) {
    check_held(*state, unary, 1, 1, REPEATED, true);
    check_held(*state, "index " VALUE("3 4") " 0", 0, 1, REPEATED, false);
    check_held(*state, pure, CHEAP_COST, 1, REPEATED, false);
    check_held(*state, pure, COSTLY, 1, REPEATED, true);
}

static void holds_what_is_costly_and_used_again(void **state) {
    check_held(*state, unary, HUGE_COST, 1, ONCE, false);
    check_held(*state, unary, CHEAP_COST, 2, ONCE, false);
    check_held(*state, unary, COSTLY, 2, ONCE, true);
    check_held(*state, pure, COSTLY, 2, ONCE, true);
    check_held(*state, forking, CHEAP_COST, 2, ONCE, false);
}

int test_4_08(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_stages_and_long_stacks),
        cmocka_unit_test(leaves_a_rearrangement_lazy),
        cmocka_unit_test(holds_what_is_used_in_too_many_ways),
        cmocka_unit_test(holds_what_is_repeated),
        cmocka_unit_test(holds_what_is_costly_and_used_again),
    };
    return RUN_TESTS(tests);
}
