// Exercise 10.9: turning a sum inside out.
#include "scatter.h"
#include "yard.h"

Exercise test_10_09;

typedef struct {
    Yard *yard;
    Array *ids, *out;
    Statement nest;
    Summing summing;
} Example;

//     for j below 64
//         p = ids[j]
//         total = 0
//         for k below 8
//             mark = ids[`offset`], or with `reads_out` the same of out
//             old = total
//             total = `value`
//         out[j] = total
static Example *example_of(Arena *arena, const char *offset, const char *value, bool reads_out) {
    Example *example = NEW(arena, Example, 1);
    Yard *yard = example->yard = yard_new(arena, DTYPE_I32);
    Array *total = yard_array(yard, STORAGE_SCRATCH, DTYPE_I32, 1);
    example->ids = yard_array(yard, STORAGE_BUFFER, DTYPE_I32, 64);
    example->out = yard_array(yard, STORAGE_BUFFER, DTYPE_I32, 64);
    Statement sum = YARD_LOOP(
        yard, VAR_K, yard_load(yard, VAR_MARK, reads_out ? example->out : example->ids, offset),
        yard_load(yard, VAR_OLD, total, "0"), yard_store(yard, total, "0", value));
    example->nest = YARD_LOOP(
        yard, VAR_J, yard_load(yard, VAR_P, example->ids, "j"), yard_store(yard, total, "0", "0"),
        sum, yard_load(yard, VAR_NEXT, total, "0"), yard_store(yard, example->out, "j", "next"));
    Perfect nest = perfect_of(arena, &example->nest);
    example->summing = (Summing){nest, perfect_of(arena, &nest.body.items[2]), 1, total};
    return example;
}

static bool can_lift(Arena *arena, const char *offset, const char *value, bool reads_out) {
    Example *example = example_of(arena, offset, value, reads_out);
    return scatter_can_lift(&example->yard->editor, &example->summing);
}

static void lifts_only_what_stands_alone(void **state) {
    CHECK(can_lift(*state, "k", "(add old (mul mark (add j q)))", false),
          "a sum of counters, its own loads and older values can be lifted");
    CHECK(!can_lift(*state, "k", "(add old mark)", true), "the sum reads what the nest writes");
    CHECK(!can_lift(*state, "k", "(add old p)", false), "the sum adds what the nest loaded first");
    CHECK(!can_lift(*state, "p", "(add old mark)", false),
          "the sum's address uses what the nest loaded first");
}

static void puts_the_sum_outside(void **state) {
    Example *example = example_of(*state, "k", "(add old mark)", false);
    Yard *yard = example->yard;
    Array *sums = yard_array(yard, STORAGE_SCRATCH, DTYPE_I32, 64);
    Block out = {0};
    scatter_emit(&yard->editor, &example->summing, sums, &out);
    check_number(out.count, 2, "the number of statements");
    CHECK(out.items[0].kind == STATEMENT_CLEAR && out.items[0].to.array == sums &&
              out.items[0].count == 64,
          "the first statement must clear all the sums");
    Perfect nest = perfect_of(*state, &out.items[1]);
    CHECK(nest.loops.count == 2 && loop_turns(nest.loops.items[0]) == 8 && nest.body.count == 3,
          "expected the loop of 8, around the loop of 64, around the sum's three statements");
    const Node *outer = nest.loops.items[0]->variable, *inner = nest.loops.items[1]->variable;
    CHECK(outer != yard->variables[VAR_K] && inner != yard->variables[VAR_J],
          "the counters must be new");
    const Statement *body = nest.body.items;
    CHECK(body[0].from.array == example->ids && body[0].from.offset == outer,
          "the id must be loaded at the outer counter");
    CHECK(body[2].to.offset != yard->variables[VAR_J],
          "the total is at the old nest's counter: a Copy does not change the offset of a move");
    CHECK(body[1].from.array == sums && body[1].from.offset == inner && body[2].to.array == sums &&
              body[2].to.offset == inner,
          "the total must have become the element of `sums` at the inner counter");
}

int test_10_09(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lifts_only_what_stands_alone),
        cmocka_unit_test(puts_the_sum_outside),
    };
    return RUN_TESTS(tests);
}
