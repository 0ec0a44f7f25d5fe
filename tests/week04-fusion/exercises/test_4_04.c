// Exercise 4.4: one element of an ALU op, and of a stack.
#include "bench.h"

Exercise test_4_04;

static void computes_an_alu_op(void **state) {
    const Case cases[] = {
        {"add [1 2 3] [10 20 30]", "[11 22 33]"},
        {"div [[7 -7] [9 1]] [[2 2] [3 5]]", "[[3 -4] [3 0]]"},
        {"recip [2.0 -4.0]", "[0.5 -0.25]"},
        {"cast [1 -2] dtype=f32", "[1.0 -2.0]"},
        {"cmplt [1.0 3.0] [2.0 2.0]", "[true false]"},
        {"where [true false] [1 2] [3 4]", "[1 4]"},
        {"mul (add (expand [1 2] 2) [[0 0] [5 5]]) (expand 3 [2 2])", "[[3 6] [18 21]]"},
        // Both sides are asked at the same indices, so a rule must not change those it is given.
        {"add (load (shrink (buffer 3 slot=0 dtype=i32 data=[1 2 3]) 1 2)) [10 20]", "[12 23]"},
    };
    bench_check_elements(*state, 4, cases, COUNT_OF(cases));
}

// Only a cast has an attribute this week, but week 5 brings another such op.
static void keeps_any_attribute(void **state) {
    const char *text = "recip " VALUE("4");
    Bench *bench = bench_new(*state, 4, text);
    Tensor *tensor = bench_tensor(bench, text);
    Node marked = *tensor->node;
    marked.attributes[KEY_SLOT] = 7;
    tensor->node = &marked;
    const Node *element =
        element_alu(&bench->fusion, tensor, bench_indices(bench, marked.type.shape));
    CHECK(element && element->attributes[KEY_SLOT] == 7,
          "an element must have all the attributes of its tensor's node, whatever the op");
}

// A stack of nothing but literals becomes a table, so each of these has something else in it.
static void picks_from_a_stack(void **state) {
    const Case cases[] = {
        {"[" UNKNOWN(4, 9) "]", "[4]"},
        {"[" UNKNOWN(4, 9) " 5]", "[4 5]"},
        {"[1 2 " UNKNOWN(3, 9) " 4 5]", "[1 2 3 4 5]"},
        {"[[1 2] (add [1 2] [2 2]) [5 6]]", "[[1 2] [3 4] [5 6]]"},
        {"[[[1 2] (expand 3 2)] (expand [4 5] 2)]", "[[[1 2] [3 3]] [[4 5] [4 5]]]"},
        {"[(expand -0.0 2) [nan inf] [1.0 2.0]]", "[[-0.0 -0.0] [nan inf] [1.0 2.0]]"},
        {"[(expand true 2) [false true]]", "[[true true] [false true]]"},
    };
    bench_check_elements(*state, 4, cases, COUNT_OF(cases));
}

static void check_loads(Arena *arena, const char *text, int expected) {
    Bench *bench = bench_new(arena, 4, text);
    Tensor *tensor = bench_tensor(bench, text);
    tensor_element(&bench->fusion, tensor, bench_indices(bench, tensor->node->type.shape));
    check_number(bench_count(bench, STATEMENT_LOAD), expected,
                 "%s\nthe number of loads for one element", text);
    check_number(bench_scratch(bench), 0, "%s\nthe scratch memory for one element", text);
}

static void computes_no_more_than_it_must(void **state) {
    check_loads(*state, "%x = " VALUE("4") "\n%y = mul %x %x\n%z = add %y %y", 1);
    check_loads(*state, "index [[1.0 2.0] " VALUE("2") " [3.0 4.0]] 1", 1);
}

int test_4_04(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computes_an_alu_op),
        cmocka_unit_test(keeps_any_attribute),
        cmocka_unit_test(picks_from_a_stack),
        cmocka_unit_test(computes_no_more_than_it_must),
    };
    return RUN_TESTS(tests);
}
