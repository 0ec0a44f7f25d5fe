// Running several turns through the same inner loops. The contracts are in jam.h.
#include "jam.h"

#include "week07.h"

// Exercise 7.7: load a shared operand once.
void jam_statement(const Jam *jam, Copy *copy, Statement statement, NodeMap *loads, Block *out) {
    Statement copied = copy_statement(copy, statement);
    if (statement.kind == STATEMENT_LOAD && !survey_writes(&jam->survey, statement.from.array)) {
        const Node *key = jam_load_key(jam, &copied);
        const Node *earlier = node_map_get(loads, key);
        if (earlier) {
            copy_bind(copy, statement.variable, earlier);
            return;
        }
        node_map_put(jam->editor->arena, loads, key, copied.variable);
    }
    editor_emit(jam->editor, out, copied);
}

// Each strand's `next` statement is a loop.
static void jam_loops(const Jam *jam, const Strand *strands, int *next, Block *out) {
    Statement loop =
        editor_loop(jam->editor, loop_turns(&strands[0].block.items[next[0]]), AXIS_LOOP);
    Strand *bodies = NEW(jam->editor->arena, Strand, jam->count);
    for (int i = 0; i < jam->count; i++) {
        const Statement *own = &strands[i].block.items[next[i]++];
        copy_bind(strands[i].copy, own->variable, loop.variable);
        bodies[i] = (Strand){own->body, strands[i].copy};
    }
    jam_strands(jam, bodies, &loop.body);
    editor_emit(jam->editor, out, loop);
}

// Exercise 7.7: many turns, one set of inner loops.
void jam_strands(const Jam *jam, const Strand *strands, Block *out) {
    int *next = NEW(jam->editor->arena, int, jam->count);
    NodeMap loads = {0};
    for (;;) {
        for (int i = 0; i < jam->count; i++) {
            Block block = strands[i].block;
            while (next[i] < block.count && block.items[next[i]].kind != STATEMENT_LOOP) {
                jam_statement(jam, strands[i].copy, block.items[next[i]++], &loads, out);
            }
        }
        if (next[0] == strands[0].block.count) {
            return;
        }
        jam_loops(jam, strands, next, out);
    }
}
