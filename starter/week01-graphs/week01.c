// Week 1's layer: scalar ops, the checks, and running a program by rewriting it to a literal.
#include "bounds.h"
#include "check.h"
#include "commands.h"
#include "parser.h"
#include "printer.h"
#include "results.h"
#include "rules.h"
#include "spelling.h"
#include "types.h"

Layer week01_install;

#define ALU(count) SOURCES(count, count), .infer = types_alu, .is_alu = true

static const OpInfo ops[] = {
    [OP_CONST] = {"literal", .infer = types_const, .bounds = bounds_const, .is_internal = true},
    [OP_EMPTY] = {"[]", .is_internal = true},
    [OP_PARAM] = {"param", SOURCES(1, 2), .infer = types_param, .bounds = bounds_param,
                  .required_keys = KEY_BIT(KEY_SLOT) | KEY_BIT(KEY_DTYPE) | KEY_BIT(KEY_ADDRSPACE)},
    [OP_CALL] = {"call", SOURCES(1, MANY), .infer = types_call, .bounds = bounds_first,
                 .prove = check_call},
    [OP_STACK] = {"stack", SOURCES(1, MANY), .infer = types_stack, .bounds = bounds_stack},
    [OP_INDEX] = {"index", SOURCES(2, MANY), .infer = types_index, .bounds = bounds_first,
                  .prove = bounds_prove_index},
    [OP_CAST] = {"cast", ALU(1), .bounds = bounds_first, .required_keys = KEY_BIT(KEY_DTYPE)},
    [OP_ADD] = {"add", ALU(2), .bounds = bounds_add},
    [OP_MUL] = {"mul", ALU(2), .bounds = bounds_mul},
    [OP_MAX] = {"max", ALU(2), .bounds = bounds_max},
    [OP_DIV] = {"div", ALU(2), .bounds = bounds_div},
    [OP_MOD] = {"mod", ALU(2), .bounds = bounds_mod},
    [OP_XOR] = {"xor", ALU(2), .bounds = bounds_xor},
    [OP_SHL] = {"shl", ALU(2), .bounds = bounds_shl},
    [OP_CMPLT] = {"cmplt", ALU(2), .bounds = bounds_cmplt},
    [OP_WHERE] = {"where", ALU(3), .bounds = bounds_where},
    [OP_ASSERT] = {"assert", SOURCES(2, 2), .infer = types_assert},
};

static const Verdict *pass_rewrite(Compilation *compilation) {
    Rewriter rewriter = rewriter_new(compilation->graph, REWRITE_INLINE, compilation->trace);
    compilation->root = rewrite(&rewriter, compilation->root);
    return NULL;
}

static const Pass passes[] = {
    {"size", .is_check = true, .run = check_size},
    {"syntax", .is_check = true, .run = check_syntax},
    {"budget", .is_check = true, .run = check_budget},
    {"types", .is_check = true, .run = check_types},
    {"file", .is_check = true, .run = check_file},
    {"proofs", .is_check = true, .run = check_proofs},
    {"cost", .is_check = true, .run = check_cost},
    {"rewrite", .run = pass_rewrite},
};

// A valid week 1 program has no inputs, so inlining and folding must leave one literal.
static Results evaluate_by_rewriting(Compilation *compilation) {
    compilation_advance(compilation, NULL);
    const Node *root = compilation->root;
    if (!node_is_literal(root)) {
        Text left = text_new(compilation->arena);
        printer_expression(compilation->graph, root, 3, NULL, &left);
        fail("rewriting stopped at %s, which is not a literal", left.data);
    }
    return (Results){.root = &root->attributes[KEY_VALUE]};
}

void week01_install(Language *language) {
    language->source_limit = 4096;
    spelling_install(language);
    PUSH(language->arena, &language->atom_forms, ((AtomForm){'[', parse_list}));
    language_add_ops(language, ops, COUNT_OF(ops));

    PUSH(language->arena, &language->rule_sets, &integer_rules);
    PUSH(language->arena, &language->rule_sets, &choice_rules);
    PUSH(language->arena, &language->rule_sets, &own_rules);
    for (int i = 0; i < COUNT_OF(passes); i++) {
        language_add_pass(language, NULL, passes[i]);
    }
    language->evaluate = evaluate_by_rewriting;
    commands_install(language);
}
