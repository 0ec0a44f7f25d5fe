// Copying a block, with some of its loops narrowed. The contract and the tools are in copy.h.
#include "copy.h"

static Statement narrowed(Copy *copy, const Statement *loop) {
    Window window = copy_window(copy, loop);
    Statement copied = editor_loop(copy->editor, window.turns, loop->axis);
    copy_bind(copy, loop->variable, editor_index(copy->editor, window.start, 1, copied.variable));
    return copied;
}

// Exercise 7.3: copy a block.
void copy_block(Copy *copy, Block block, Block *out) {
    for (int i = 0; i < block.count; i++) {
        const Statement *old = &block.items[i];
        Statement statement =
            old->kind == STATEMENT_LOOP ? narrowed(copy, old) : copy_statement(copy, *old);
        copy_block(copy, old->body, &statement.body);
        editor_emit(copy->editor, out, statement);
    }
}
