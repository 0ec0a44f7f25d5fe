// Exercise 2.6: lowering an index and a shrink.
#include "backend.h"
#include "machine.h"
#include "week02.h"

Exercise test_2_06;

// Loads and stacks are the next exercise. Here every load is a scalar, and every stack a constant.
static Lowered read_scalar(Lowering *lowering, const Node *node, const Lowered *inputs) {
    return (Lowered){.scalar = lowering_read(lowering, inputs[0].address, node)};
}

static Lowered make_table(Lowering *lowering, const Node *node, const Lowered *inputs) {
    Lowered table = {0};
    lowering_constant(lowering, node, inputs, &table.address);
    return table;
}

// For a scalar, `expected` is its value. For all else it is the offset in the array.
static void check(Arena *arena, const char *text, int32_t expected) {
    Fixture *fixture = fixture_new(arena, 2);
    fixture->language->backend->lower[OP_LOAD] = read_scalar;
    fixture->language->backend->lower[OP_STACK] = make_table;
    fixture_read(fixture, "%memory_2x3x5 = buffer [2 3 5] slot=0 dtype=f32\n"
                          "%memory_20 = buffer 20 slot=0 dtype=f32\n"
                          "%computed_1 = mod (load (buffer [] slot=1 dtype=i32 data=[7])) 2");
    const Node *root = fixture_read(fixture, text);
    Lowering lowering = lowering_new(&(Compilation){.graph = fixture->graph, .root = root});
    Lowered result = lowering_body(&lowering, root);
    Machine machine = machine_new(lowering.program, text);
    machine_run(&machine, lowering.builder.top);
    if (type_is_scalar(root->type)) {
        check_number(machine_evaluate(&machine, result.scalar), expected, "the value of %s", text);
        return;
    }
    CHECK(!result.scalar && result.address.array,
          "%s is not a scalar value, so it must be lowered to an address", text);
    CHECK(root->type.kind != KIND_MEMORY ||
              result.address.array == lowering.program->parameters.items[0],
          "%s is a view, so its address must be in the buffer's own array", text);
    check_number(machine_evaluate(&machine, result.address.offset), expected, "the offset of %s",
                 text);
}

static void an_index_of_memory_is_an_offset(void **state) {
    check(*state, "index %memory_20 7", 7);
    check(*state, "index %memory_2x3x5 1", 15);
    check(*state, "index %memory_2x3x5 1 2", 25);
    check(*state, "index %memory_2x3x5 1 2 3", 28);
    check(*state, "index (index %memory_2x3x5 1) 2 3", 28);
    check(*state, "index %memory_2x3x5 %computed_1 %computed_1 4", 24);
}

static void an_index_of_a_value_is_read_if_it_is_a_scalar(void **state) {
    check(*state, "index [[10 11 12] [13 14 15]] 1", 3);
    check(*state, "index [[10 11 12] [13 14 15]] 1 2", 15);
    check(*state, "index (index [[10 11 12] [13 14 15]] %computed_1) %computed_1", 14);
    check(*state, "index [[10] [11]] %computed_1", 1);
}

static void a_window_is_an_offset(void **state) {
    check(*state, "shrink %memory_20 6 4", 6);
    check(*state, "shrink (shrink %memory_20 6 4) %computed_1 2", 7);
    check(*state, "index (shrink (index %memory_2x3x5 1 1) 2 3) 1", 23);
}

int test_2_06(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_index_of_memory_is_an_offset),
        cmocka_unit_test(an_index_of_a_value_is_read_if_it_is_a_scalar),
        cmocka_unit_test(a_window_is_an_offset),
    };
    return RUN_TESTS(tests);
}
