// Week 4's layer: ALU ops on values with a shape, expand, reduce and stage, and their fusion.
#include "week04.h"

#include "bounds.h"
#include "memory.h"
#include "plan.h"
#include "safety.h"
#include "scratch.h"
#include "shapes.h"
#include "spelling.h"
#include "tensor.h"

Layer week04_install;

static bool parse_fold(Parser *parser, Slice text, int32_t *value) {
    *value = slice_equals(text, "add") ? OP_ADD : slice_equals(text, "mul") ? OP_MUL : OP_MAX;
    return spelling_finish(parser, *value != OP_MAX || slice_equals(text, "max"),
                           "op=add, op=mul or op=max");
}

static void print_fold(const Graph *graph, Text *out, int32_t value) {
    text_print(out, "%s", graph->language->ops[value].name);
}

static const Verdict *infer_alu(Graph *graph, const Node *node, Type *type) {
    return shapes_infer_alu(graph, node, type, memory_infer_alu);
}

// Each expand copies its source's shape, so a long tower of them must be cut short.
static const Verdict *infer_expand(Graph *graph, const Node *node, Type *type) {
    const Verdict *verdict = safety_check_rank(graph, node, node->sources[0]);
    return verdict ? verdict : shapes_infer_expand(graph, node, type);
}

static const OpInfo ops[] = {
    [OP_EXPAND] = {"expand", SOURCES(2, 2), .infer = infer_expand, .bounds = bounds_first},
    [OP_REDUCE] = {"reduce", SOURCES(1, 1), .infer = shapes_infer_reduce,
                   .required_keys = KEY_BIT(KEY_OP),
                   .optional_keys = KEY_BIT(KEY_POP) | KEY_BIT(KEY_OUTER)},
    [OP_STAGE] = {"stage", SOURCES(1, 1), .infer = shapes_infer_stage},
};

static const Node *element_load(Fusion *fusion, Tensor *tensor, Indices indices) {
    return tensor_read(fusion, tensor->inputs[0], indices);
}

static Indices locate_same(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor;
    return indices;
}

static const TensorRule tensor_rules[OP_LIMIT] = {
    [OP_STACK] = {.element = element_stack, .cost = 1},
    [OP_INDEX] = {.locate = locate_index},
    [OP_SHRINK] = {.locate = locate_window},
    [OP_LOAD] = {.element = element_load},
    [OP_AFTER] = {.is_transparent = true},
    [OP_EXPAND] = {.locate = locate_expand},
    [OP_REDUCE] = {.element = element_reduce, .cost = HUGE_COST},
    [OP_STAGE] = {.locate = locate_same},
};

static void install_ops(Language *language) {
    language->keys[KEY_OP] = (KeyInfo){"op", parse_fold, print_fold};
    language->keys[KEY_POP] = (KeyInfo){"pop", spelling_parse_count, spelling_print_count};
    language->keys[KEY_OUTER] = (KeyInfo){"outer", spelling_parse_count, spelling_print_count};
    language_add_ops(language, ops, COUNT_OF(ops));

    TensorRule *rules =
        arena_copy(language->arena, tensor_rules, OP_LIMIT, OP_LIMIT, sizeof *rules);
    language->backend->tensor_rules = rules;
    for (Op op = 0; op < WEEK04_OP_END; op++) {
        if (language->ops[op].is_alu) {
            language->ops[op].infer = infer_alu;
            rules[op] = (TensorRule){.element = element_alu, .cost = 1};
        }
    }
}

void week04_install(Language *language) {
    install_ops(language);
    language->backend->work = shapes_work;
    language_add_pass(language, "proofs",
                      (Pass){"values", .is_check = true, .run = shapes_check_sizes});
    language_find_pass(language, "lower")->run = tensor_lower_program;
    language_add_pass(language, "name",
                      (Pass){"scratch", .run = scratch_plan, .dump = program_dump});
}
