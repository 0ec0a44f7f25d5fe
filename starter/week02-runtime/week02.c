// Week 2's layer: f32, memory, lowering, the C target, and running a program by compiling it.
#include "week02.h"

#include "bounds.h"
#include "buffers.h"
#include "floats.h"
#include "memory.h"
#include "order.h"
#include "parser.h"
#include "render_c.h"
#include "runtime.h"
#include "safety.h"

Layer week02_install;

static const Node *parse_parenthesised(Parser *parser) {
    Place place = parser->token.place;
    parser_advance(parser);
    const Node *node = parse_operation(parser);
    return node && parser_close(parser, ')', place) ? node : NULL;
}

// Each stack copies its source's shape, so a long tower of them must be cut short.
static const Verdict *infer_stack(Graph *graph, const Node *node, Type *type) {
    const Verdict *verdict = safety_check_rank(graph, node, node->sources[0]);
    return verdict ? verdict : memory_infer_stack(graph, node, type);
}

#define MEMORY_KEYS .required_keys = KEY_BIT(KEY_SLOT) | KEY_BIT(KEY_DTYPE), .is_impure = true

static const OpInfo ops[] = {
    [OP_RECIP] = {"recip", SOURCES(1, 1), .is_alu = true},
    [OP_BUFFER] = {"buffer", SOURCES(1, 1), .infer = memory_infer_buffer,
                   .prove = buffers_prove_data, .build = buffers_build, MEMORY_KEYS,
                   .optional_keys = KEY_BIT(KEY_DATA), .alias = "extern"},
    [OP_ALLOC] = {"alloc", SOURCES(1, 1), .infer = memory_infer_buffer, MEMORY_KEYS},
    [OP_SHRINK] = {"shrink", SOURCES(3, 3), .infer = memory_infer_shrink,
                   .prove = memory_prove_shrink},
    [OP_LOAD] = {"load", SOURCES(1, 1), .infer = memory_infer_load, .is_impure = true},
    [OP_STORE] = {"store", SOURCES(2, 2), .infer = memory_infer_store, .is_impure = true},
    [OP_AFTER] = {"after", SOURCES(2, MANY), .infer = memory_infer_after, .bounds = bounds_first},
    [OP_VARIABLE] = {"variable", SOURCES(0, MANY), .infer = program_infer_variable,
                     .bounds = program_variable_bounds, .required_keys = KEY_BIT(KEY_SLOT),
                     .is_internal = true},
};

static const Backend backend = {
    .lower =
        {
            [OP_CONST] = lower_const,
            [OP_EMPTY] = lower_nothing,
            [OP_PARAM] = lower_param,
            [OP_CALL] = lower_call,
            [OP_STACK] = lower_stack,
            [OP_INDEX] = lower_index,
            [OP_BUFFER] = lower_buffer,
            [OP_ALLOC] = lower_alloc,
            [OP_SHRINK] = lower_shrink,
            [OP_LOAD] = lower_load,
            [OP_STORE] = lower_store,
            [OP_AFTER] = lower_first,
        },
    .schedule = backend_straight_schedule,
    .work = safety_copying_work,
};

static void install_syntax(Language *language) {
    language->source_limit = SOURCE_LIMIT;
    PUSH(language->arena, &language->atom_forms, ((AtomForm){'(', parse_parenthesised}));
    language->keys[KEY_DATA] = (KeyInfo){"data", buffers_parse_data, buffers_print_data};
    floats_install(language);
}

static void install_ops(Language *language) {
    language_add_ops(language, ops, COUNT_OF(ops));
    language->ops[OP_PARAM].infer = memory_infer_param;
    language->ops[OP_CALL].infer = memory_infer_call;
    language->ops[OP_CALL].prove = memory_prove_call;
    language->ops[OP_STACK].infer = infer_stack;
    language->ops[OP_INDEX].infer = memory_infer_index;
    language->ops[OP_ASSERT].infer = memory_infer_assert;
    language->ops[OP_ASSERT].prove = memory_prove_assert;

    language->backend = arena_copy(language->arena, &backend, 1, 1, sizeof backend);
    for (Op op = 0; op < WEEK02_OP_END; op++) {
        if (language->ops[op].is_alu) {
            language->ops[op].infer = memory_infer_alu;
            language->backend->lower[op] = lower_alu;
        }
    }
}

static void install_passes(Language *language) {
    language_find_pass(language, "budget")->run = safety_check_sizes;
    language_find_pass(language, "cost")->run = safety_check_run;
    language_add_pass(language, "cost", (Pass){"order", .is_check = true, .run = order_check});
    language_add_pass(language, NULL, (Pass){"lower", .run = lower_program, .dump = program_dump});
    language_add_pass(language, NULL,
                      (Pass){"name", .run = program_name_values, .dump = program_dump});
}

void week02_install(Language *language) {
    install_syntax(language);
    install_ops(language);
    install_passes(language);
    PUSH(language->arena, &language->backend->targets, c_target());
    language->find_target = backend_find_target;
    language->evaluate = runtime_evaluate;
    backend_add_commands(language);
}
