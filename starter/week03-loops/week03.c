// Week 3's layer: loops.
#include "week03.h"

#include "examples.h"
#include "loops.h"
#include "memory.h"
#include "nest.h"
#include "prune.h"

Layer week03_install;

static const OpInfo ops[] = {
    [OP_RANGE] = {"range", SOURCES(1, 1), .infer = ranges_infer_range, .bounds = ranges_bounds,
                  .required_keys = KEY_BIT(KEY_SLOT), .is_impure = true},
    [OP_END] = {"end", SOURCES(2, 2), .infer = ranges_infer_end, .build = ranges_build_end},
};

// An `after` that waits for no range is still week 2's.
static const Verdict *infer_after(Graph *graph, const Node *node, Type *type) {
    for (int i = 1; i < node->source_count; i++) {
        if (node->sources[i]->op == OP_RANGE) {
            return ranges_infer_after(graph, node, type);
        }
    }
    return memory_infer_after(graph, node, type);
}

static bool has_loop(Block block) {
    for (int i = 0; i < block.count; i++) {
        if (block.items[i].kind == STATEMENT_LOOP) {
            return true;
        }
    }
    return false;
}

// Outside loops, dead code costs next to nothing.
static const Verdict *pass_prune(Compilation *compilation) {
    for (int i = 0; i < compilation->program->kernels.count; i++) {
        Block *kernel = &compilation->program->kernels.items[i];
        NodeMap used = {0};
        *kernel = has_loop(*kernel) ? prune_block(compilation->arena, *kernel, &used) : *kernel;
    }
    return NULL;
}

void week03_install(Language *language) {
    language_add_ops(language, ops, COUNT_OF(ops));
    language->ops[OP_AFTER].infer = infer_after;
    language_add_pass(language, "order", (Pass){"loops", .is_check = true, .run = nest_check});
    language_add_pass(language, NULL, (Pass){"prune", .run = pass_prune, .dump = program_dump});

    Backend *backend = language->backend;
    backend->schedule = nest_schedule;
    backend->lower[OP_RANGE] = lower_range;
    backend->lower[OP_END] = lower_end;
    backend_find_target(language, "c")->dialect.statements[STATEMENT_LOOP] = c_loop;
    examples_add_command(language);
}
