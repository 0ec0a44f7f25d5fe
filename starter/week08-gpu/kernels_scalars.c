// Each kernel computes again any expression that it shares with an earlier one. For a large one and
// many kernels that would take the product of the two, in text and in time, so it is kept instead.
#include "kernels.h"
#include "survey.h"

enum { LARGEST_REPEATED = 256 };

typedef struct {
    const Node *node; // what the expression has become
    int64_t size;     // of that, with a shared part counted each time
    int part;         // the one that used it first
} Known;

typedef struct {
    Program *program;
    Builder top;
    NodeMap known;
    int part; // of the program: a loop of the top level, or what lies between two
} Keeper;

static const Known *use(Keeper *keeper, const Node *expression) {
    Known *known = (Known *)node_map_get(&keeper->known, expression);
    if (known->part < keeper->part && known->size > LARGEST_REPEATED) {
        Program *program = keeper->program;
        Type type = known->node->type;
        Address home = {program_array(program, STORAGE_SCRATCH, type.dtype, 1),
                        graph_int(program->graph, 0)};
        builder_emit(&keeper->top, (Statement){STATEMENT_STORE, .value = known->node, .to = home});
        known->node = program_variable(program, type, known->node->bounds);
        known->size = 1;
        builder_emit(&keeper->top, (Statement){STATEMENT_LOAD, known->node, .from = home});
    }
    return known;
}

static const void *learn(void *context, const Node *node) {
    Keeper *keeper = context;
    Graph *graph = keeper->program->graph;
    Known *known = NEW(graph->arena, Known, 1);
    const Node **sources = NEW(graph->arena, const Node *, node->source_count);
    *known = (Known){node, 1, keeper->part};
    for (int i = 0; i < node->source_count; i++) {
        const Known *source = use(keeper, node->sources[i]);
        sources[i] = source->node;
        known->size = saturating_add(known->size, source->size);
    }
    known->node = node->source_count > 0 ? graph_rebuild(graph, node, sources) : node;
    return known;
}

static void keep_in(Keeper *keeper, Statement *statement) {
    const Node **expressions[] = {&statement->from.offset, &statement->to.offset,
                                  &statement->value};
    for (int i = 0; i < COUNT_OF(expressions); i++) {
        if (*expressions[i]) {
            walk_expression(keeper->top.arena, *expressions[i], 0, &keeper->known, learn, keeper);
            *expressions[i] = use(keeper, *expressions[i])->node;
        }
    }
    for (int i = 0; i < statement->body.count; i++) {
        keep_in(keeper, &statement->body.items[i]);
    }
}

void kernels_keep_scalars(Program *program) {
    Block *whole = program->kernels.items;
    Keeper keeper = {program, .top = {.arena = program->graph->arena}};
    for (int i = 0; i < whole->count; i++) {
        bool is_loop = whole->items[i].kind == STATEMENT_LOOP;
        keeper.part += is_loop;
        keep_in(&keeper, &whole->items[i]);
        builder_emit(&keeper.top, whole->items[i]);
        keeper.part += is_loop;
    }
    *whole = keeper.top.top;
}
