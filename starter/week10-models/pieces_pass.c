// What ties statements together, and the tidying after a cut.
#include "kernels.h"
#include "pieces.h"
#include "survey.h"

// A small program is better as one function, where clang sees all of it. The upper limit bounds the
// time that placing takes.
enum { FEWEST_NESTS = 32, MOST_NESTS = 20000 };

static const int *find_ties(Graph *graph, Block whole) {
    int *tied_until = NEW(graph->arena, int, whole.count);
    NodeMap declarations = {0}; // by array key: the statement's place, plus 1
    for (int place = 0; place < whole.count; place++) {
        Statement statement = whole.items[place];
        tied_until[place] = place;
        if (statement.kind == STATEMENT_DECLARE) {
            node_map_put_number(graph->arena, &declarations, statement.to.array->key, place + 1);
        }
        Survey survey = survey_of(graph, block_of(graph->arena, statement));
        for (int i = 0; i < survey.accesses.count; i++) {
            int64_t origin =
                node_map_get_number(&declarations, survey.accesses.items[i].address.array->key);
            if (origin > 0) {
                tied_until[origin - 1] = place;
            }
        }
    }
    return tied_until;
}

// A GPU's cells are elements of one array. Here each gets its own, or pieces that are otherwise
// alike would differ in an offset.
static void separate_cells(Program *program, const Carrier *carrier) {
    Array **own[DTYPE_LIMIT];
    for (Dtype dtype = 0; dtype < DTYPE_LIMIT; dtype++) {
        int64_t count = carrier->cells[dtype] ? carrier->cells[dtype]->count : 0;
        own[dtype] = NEW(program->graph->arena, Array *, count);
        for (int64_t i = 0; i < count; i++) {
            own[dtype][i] = program_array(program, STORAGE_SCRATCH, dtype, 1);
        }
    }
    for (int k = 0; k < program->kernels.count; k++) {
        for (int i = 0; i < program->kernels.items[k].count; i++) {
            Statement *statement = &program->kernels.items[k].items[i];
            Address *at = statement->kind == STATEMENT_LOAD ? &statement->from : &statement->to;
            if (at->array && at->array == carrier->cells[at->array->dtype]) {
                *at = (Address){own[at->array->dtype][node_value(at->offset)],
                                graph_int(program->graph, 0)};
            }
        }
    }
}

void pieces_make(Program *program) {
    Block whole = program->kernels.items[0];
    int nests = 0;
    for (int i = 0; i < whole.count; i++) {
        nests += whole.items[i].kind == STATEMENT_LOOP;
    }
    if (nests >= FEWEST_NESTS && nests <= MOST_NESTS) {
        pieces_cut(program, find_ties(program->graph, whole));
        Carrier carrier = carrier_new(program);
        kernels_carry(&carrier);
        separate_cells(program, &carrier);
    }
}
