// Laying out a panel, and filling it. The contracts are in pack.h.
#include "pack.h"

#include "week07.h"

// Exercise 7.10: how large a panel is.
int64_t pack_size(const Layout *layout) {
    int64_t size = layout->pitch;
    for (int i = 0; i < layout->loops.count - layout->column_count; i++) {
        size *= loop_turns(layout->loops.items[i]);
    }
    return size;
}

// Exercise 7.10: where a value is in it.
const Node *pack_offset(Editor *editor, const Layout *layout) {
    const Node *offset = editor->zero;
    int64_t step = 1;
    for (int i = layout->loops.count - 1; i >= 0; i--) {
        const Statement *loop = layout->loops.items[i];
        step = i == layout->loops.count - layout->column_count - 1 ? layout->pitch : step;
        offset = editor_index(editor, offset, step, loop->variable);
        step *= loop_turns(loop);
    }
    return offset;
}

// Exercise 7.10: the loops that fill it.
void pack_fill(Editor *editor, const Layout *layout, const Statement *load, const Node *value,
               Array *panel, Block *out) {
    Block nest = block_of(editor->arena, *load);
    editor_store(editor, &nest, (Address){panel, pack_offset(editor, layout)}, value);
    for (int i = layout->loops.count - 1; i >= 0; i--) {
        const Statement *loop = layout->loops.items[i];
        nest = block_of(editor->arena,
                        (Statement){STATEMENT_LOOP, loop->variable, loop->value, .body = nest});
    }
    Copy copy = copy_new(editor);
    copy_block(&copy, nest, out);
}
