// Sharing a loop's turns among threads. The contracts are in threads.h.
#include "threads.h"

#include "copy.h"
#include "week07.h"

// Exercise 7.11: how long the last thread takes.
double threads_cycles(const Machine *machine, int64_t turns, double turn_cycles) {
    return (double)pieces_in(turns, machine->threads) * turn_cycles +
           (double)machine->thread_work / 2;
}

// Exercise 7.11: two loops as one, for more turns to share.
Statement threads_flatten(Editor *editor, const Statement *outer) {
    const Statement *inner = block_only_loop(outer->body);
    Statement both = editor_loop(editor, (int64_t)loop_turns(outer) * loop_turns(inner), AXIS_FREE);
    Copy copy = copy_new(editor);
    copy_bind(&copy, outer->variable, editor_binary(editor, OP_DIV, both.variable, inner->value));
    copy_bind(&copy, inner->variable, editor_binary(editor, OP_MOD, both.variable, inner->value));
    copy_block(&copy, inner->body, &both.body);
    return both;
}
