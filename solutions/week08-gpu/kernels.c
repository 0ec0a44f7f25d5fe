// Cutting the loop form into kernels. The contracts and the tools are in kernels.h.
#include "kernels.h"

#include "survey.h"

// Exercise 8.3: is there work for many threads further in?
bool kernels_has_wide(Graph *graph, Block block) {
    for (int i = 0; i < block.count; i++) {
        const Statement *loop = &block.items[i];
        if (loop->kind == STATEMENT_LOOP &&
            (spread_is_wide(spread_find(graph, loop)) || kernels_has_wide(graph, loop->body))) {
            return true;
        }
    }
    return false;
}

// Exercise 8.3: cut a block into kernels.
void kernels_cut(Cutter *cutter, Block block) {
    Graph *graph = cutter->program->graph;
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        Spread spread =
            statement->kind == STATEMENT_LOOP ? spread_find(graph, statement) : (Spread){0};
        if (!spread_is_wide(spread) && kernels_has_wide(graph, statement->body) &&
            cutter_reserve(cutter, statement)) {
            cutter_flush(cutter);
            builder_open(&cutter->host, *statement);
            kernels_cut(cutter, statement->body);
            builder_close(&cutter->host);
        } else if (spread.loops.count > 0) {
            cutter_flush(cutter);
            cutter_launch(cutter, spread_wrap(graph->arena, spread.loops, spread.body));
        } else {
            cutter_wait(cutter, *statement);
        }
    }
    cutter_flush(cutter);
}

// A load at the top of a kernel, and where later kernels find its value.
typedef struct {
    Block *kernel;
    Statement load;
    bool has_cell;
} Origin;

static Statement reload(Carrier *carrier, Origin *origin) {
    if (!origin->has_cell && !carrier_can_reload(carrier, &origin->load)) {
        const Node *value = origin->load.variable;
        origin->load.from = carrier_cell(carrier, value->type.dtype);
        origin->has_cell = true;
        PUSH(carrier->program->graph->arena, origin->kernel,
             ((Statement){STATEMENT_STORE, .value = value, .to = origin->load.from}));
    }
    return origin->load;
}

// Exercise 8.4: carry values from one kernel to the next.
void kernels_carry(Carrier *carrier) {
    Graph *graph = carrier->program->graph;
    NodeMap origins = {0};
    for (int i = 0; i < carrier->program->kernels.count; i++) {
        Block *kernel = &carrier->program->kernels.items[i], own = *kernel;
        NodeList needed = gpu_free_nodes(graph, own, OP_VARIABLE);
        Builder body = {.arena = graph->arena};
        for (int k = 0; k < needed.count; k++) {
            Origin *origin = (Origin *)node_map_get(&origins, needed.items[k]);
            if (origin) {
                builder_emit(&body, reload(carrier, origin));
            }
        }
        Spread spread = spread_unwrap(graph->arena, own);
        builder_emit_all(&body, spread.body);
        *kernel = spread_wrap(graph->arena, spread.loops, body.top);

        for (int k = 0; k < own.count; k++) {
            if (own.items[k].kind == STATEMENT_LOAD) {
                Origin *origin = NEW(graph->arena, Origin, 1);
                *origin = (Origin){kernel, .load = own.items[k]};
                node_map_put(graph->arena, &origins, own.items[k].variable, origin);
            }
        }
    }
}
