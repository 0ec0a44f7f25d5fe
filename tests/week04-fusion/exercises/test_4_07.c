// Exercise 4.7: when a value is used, what it costs, and in how many ways.
#include "draft.h"
#include "tensor.h"
#include "week04.h"

Exercise test_4_07;

static void finds_the_time_of_use(void **state) {
    Draft draft = draft_new(
        *state, "%out = buffer [2 3] slot=1 dtype=f32\n"
                "%j = range 3 slot=1\n"
                "%i = range 2 slot=0\n"
                "%early = " VALUE("2 3") "\n"
                                         "%square = mul %early %early\n"
                                         "%row = index %square %i\n"
                                         "%near = index %row %j\n"
                                         "%far = index %early %i %j\n"
                                         "%sum = add %near %far\n"
                                         "%inner = end (store (index %out %i %j) %sum) %j\n"
                                         "%outer = end %inner %i");
    const char *cases[][3] = {{"%square", "%early", "%square"}, {"%sum", "%near", "%sum"},
                              {"%row", "%square", "%outer"},    {"%near", "%row", "%inner"},
                              {"%far", "%early", "%outer"},     {"%outer", "%inner", "%outer"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        int got = plan_time_of_use(&draft.plan, draft_position(&draft, cases[i][0]),
                                   draft_position(&draft, cases[i][1]));
        draft_check_time(&draft,
                         text_format(*state, "when %s last asks for %s", cases[i][0], cases[i][1]),
                         got, cases[i][2]);
    }
}

// Every earlier step with a shape costs 10, and every scalar 100.
static void check_cost(Arena *arena, const char *text, int expected) {
    Draft draft = draft_new(arena, text);
    Plan *plan = &draft.plan;
    draft.fixture->language->backend->tensor_rules[OP_RECIP].cost = 7;
    int root = plan->body->count - 1;
    for (int position = 0; position < root; position++) {
        plan->decisions[position].cost =
            plan->body->steps[position].node->type.shape.rank > 0 ? 10 : 100;
    }
    check_number(plan_cost(plan, root), expected,
                 "the cost of %s, where the rule of recip costs 7, each input with a shape 10, "
                 "and each scalar 100",
                 text);
}

static void adds_up_costs(void **state) {
    check_cost(*state, "add [1 2] [3 4]", 21);
    check_cost(*state, "recip [1.0 2.0]", 17);
    check_cost(*state, "where [true false] [1 2] [3 4]", 31);
    check_cost(*state, "add 1 2", 1);
    check_cost(*state, "index [[1 2] [3 4]] 1", 10);
    check_cost(*state, "expand [1 2] 1", 10);
    check_cost(*state, "expand [1 2] 2", 0);
    check_cost(*state, "add (stage [1 2]) [3 4]", 11);
    check_cost(*state, "reduce [[1 2] [3 4]] op=add pop=1", HUGE_COST);
}

static void costs_stop_at_the_huge_cost(void **state) {
    Draft draft = draft_new(*state, "%a = [1 2]\n%b = [3 4]\n%sum = add %a %b");
    draft_decision(&draft, "%a")->cost = draft_decision(&draft, "%b")->cost = HUGE_COST - 2;
    check_number(plan_cost(&draft.plan, draft_position(&draft, "%sum")), HUGE_COST,
                 "the cost of adding two values that each cost HUGE_COST - 2");
}

// The ways differ only in their high bits.
static Uses ways_from(int first, int count, bool is_repeated) {
    Uses uses = {count, .is_repeated = is_repeated};
    for (int i = 0; i < count; i++) {
        uses.ways[i] = (uint64_t)(first + i) << 40;
    }
    return uses;
}

static bool has_way(const Uses *uses, uint64_t way) {
    for (int i = 0; i < uses->way_count; i++) {
        if (uses->ways[i] == way) {
            return true;
        }
    }
    return false;
}

static void check_merge(Arena *arena, int to_count, int from_count, int shared) {
    const char *what = text_format(arena, "merging %d ways into %d, of which %d are in both",
                                   from_count, to_count, shared);
    Uses to = ways_from(0, to_count, false), from = ways_from(to_count - shared, from_count, false);
    plan_merge_uses(&to, &from);
    int count = to_count + from_count - shared;
    check_number(to.way_count, count > WAY_LIMIT ? WAY_LIMIT + 1 : count, "%s: way_count", what);
    CHECK(!to.is_repeated, "%s: neither repeats, but the result does", what);
    for (int i = 0; count <= WAY_LIMIT && i < count; i++) {
        CHECK(has_way(&to, (uint64_t)i << 40), "%s: one of the ways is missing", what);
    }
}

static void merges_ways(void **state) {
    for (int to = 0; to <= WAY_LIMIT + 1; to++) {
        for (int from = 0; from <= WAY_LIMIT + 1; from++) {
            for (int shared = 0; shared <= to && shared <= from; shared++) {
                check_merge(*state, to, from, shared);
            }
        }
    }
}

static void repeats_if_either_does(void **state) {
    (void)state;
    for (int count = 1; count <= WAY_LIMIT + 1; count++) {
        for (int side = 0; side < 2; side++) {
            Uses to = ways_from(0, count, side == 0), from = ways_from(0, 1, side == 1);
            plan_merge_uses(&to, &from);
            CHECK(to.is_repeated, "`%s` repeats and `to` has %d way(s): the result must repeat",
                  side == 0 ? "to" : "from", count);
        }
    }
}

int test_4_07(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_time_of_use),       cmocka_unit_test(adds_up_costs),
        cmocka_unit_test(costs_stop_at_the_huge_cost), cmocka_unit_test(merges_ways),
        cmocka_unit_test(repeats_if_either_does),
    };
    return RUN_TESTS(tests);
}
