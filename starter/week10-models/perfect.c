// Taking perfect nests apart, and putting them together.
#include "perfect.h"

Perfect perfect_of(Arena *arena, const Statement *statement) {
    Perfect nest = {0};
    if (statement->kind != STATEMENT_LOOP) {
        nest.body = block_of(arena, *statement);
        return nest;
    }
    for (const Statement *loop = statement; loop; loop = block_only_loop(loop->body)) {
        PUSH(arena, &nest.loops, loop);
        nest.body = loop->body;
    }
    return nest;
}

int64_t perfect_turns(const Perfect *nest) {
    int64_t turns = 1;
    for (int i = 0; i < nest->loops.count; i++) {
        turns = saturating_multiply(turns, loop_turns(nest->loops.items[i]));
    }
    return turns;
}

const Node *perfect_position(Editor *editor, const Perfect *nest) {
    const Node *position = editor_int(editor, 0);
    int64_t stride = 1;
    for (int i = nest->loops.count - 1; i >= 0; i--) {
        position = editor_index(editor, position, stride, nest->loops.items[i]->variable);
        stride *= loop_turns(nest->loops.items[i]);
    }
    return position;
}

Block perfect_wrap(Arena *arena, const Perfect *nest, Block body) {
    for (int i = nest->loops.count - 1; i >= 0; i--) {
        Statement loop = *nest->loops.items[i];
        loop.body = body;
        body = block_of(arena, loop);
    }
    return body;
}
