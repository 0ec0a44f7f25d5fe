// The tools for carrying values from one kernel to another.
#include "kernels.h"
#include "survey.h"

Carrier carrier_new(Program *program) {
    Graph *graph = program->graph;
    Block all = {0};
    for (int i = 0; i < program->kernels.count; i++) {
        PUSH(graph->arena, &all, ((Statement){STATEMENT_IF, .body = program->kernels.items[i]}));
    }
    return (Carrier){program, .written = survey_of(graph, all).written};
}

bool carrier_can_reload(const Carrier *carrier, const Statement *load) {
    const Node *key = load->from.array->key;
    return node_is_literal(load->from.offset) && !node_map_get(&carrier->written, key);
}

// The cells of a dtype are one array, since a launch may have only a few.
Address carrier_cell(Carrier *carrier, Dtype dtype) {
    if (!carrier->cells[dtype]) {
        carrier->cells[dtype] = program_array(carrier->program, STORAGE_SCRATCH, dtype, 0);
    }
    Array *cells = carrier->cells[dtype];
    cells->is_used = true;
    return (Address){cells, graph_int(carrier->program->graph, (int32_t)cells->count++)};
}
