// Week 6's layer: sugar, gradients, buffers from files, counts, and the in-process runtime.
#include "week06.h"

#include "bounds.h"
#include "counts.h"
#include "files.h"
#include "library.h"
#include "models.h"
#include "shapes.h"
#include "sugar.h"
#include "tensor.h"

Layer week06_install;

static const Verdict *infer_keep(Graph *graph, const Node *node, Type *type) {
    (void)graph;
    *type = node->sources[0]->type;
    return NULL;
}

// A gradient has no typing rule, because it never outlives the sugar pass. A detach has a stage's.
static const OpInfo ops[] = {
    [OP_GRADIENT] = {"gradient", SOURCES(2, 2)},
    [OP_DETACH] = {"detach", SOURCES(1, 1), .infer = shapes_infer_stage, .bounds = bounds_first},
    [OP_KEEP] = {"keep", SOURCES(3, 3), .infer = infer_keep, .is_internal = true},
};

void week06_install(Language *language) {
    PUSH(language->arena, &language->atom_forms, ((AtomForm){'{', sugar_parse_scope}));
    language_add_ops(language, ops, COUNT_OF(ops));
    language_add_pass(language, "budget", (Pass){"sugar", .is_check = true, .run = sugar_remove});
    files_install(language);

    language->backend->tensor_rules[OP_DETACH].is_transparent = true;
    language->backend->tensor_rules[OP_KEEP].is_transparent = true;
    language->evaluate = library_evaluate;
    library_add_command(language);
    models_add_command(language);
    View counts = {"counts", "the operations and bytes of one call of the kernel", counts_show};
    PUSH(language->arena, &language->views, counts);
}
