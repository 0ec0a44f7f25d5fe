// Cutting one long kernel into pieces. The contract is in pieces.h.
#include "pieces.h"

// Exercise 10.10: cut where nothing is tied.
void pieces_cut(Program *program, const int *tied_until) {
    Arena *arena = program->graph->arena;
    Block whole = program->kernels.items[0], piece = {0};
    program->kernels.count = 0;
    bool has_loop = false;
    int reach = 0;
    for (int place = 0; place < whole.count; place++) {
        PUSH(arena, &piece, whole.items[place]);
        has_loop |= whole.items[place].kind == STATEMENT_LOOP;
        reach = tied_until[place] > reach ? tied_until[place] : reach;
        if ((has_loop && reach == place) || place == whole.count - 1) {
            PUSH(arena, &program->kernels, piece);
            piece = (Block){0};
            has_loop = false;
        }
    }
}
