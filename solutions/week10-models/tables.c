// Recognising a table, and working out its elements. The contracts are in tables.h, and the tools
// in perfect.h, copy.h and editor.h.
#include "tables.h"

// Exercise 10.1: recognise a table.
bool tables_match(Editor *editor, const Statement *statement, Table *table) {
    Perfect nest = perfect_of(editor->arena, statement);
    const Statement *store = nest.body.items;
    if (nest.body.count != 1 || store->kind != STATEMENT_STORE) {
        return false;
    }
    const Array *array = store->to.array;
    if (array->storage != STORAGE_SCRATCH || array->dtype == DTYPE_F32 ||
        array->count != perfect_turns(&nest)) {
        return false;
    }
    *table = (Table){array, nest, store->value};
    const Node *offset = editor_index(editor, editor_int(editor, 0), 1, store->to.offset);
    return offset == perfect_position(editor, &nest);
}

// Exercise 10.2: from an offset back to the counters.
const Node *tables_element(Editor *editor, const Table *table, const Node *offset) {
    Copy copy = copy_new(editor);
    int64_t stride = 1;
    for (int i = table->nest.loops.count - 1; i >= 0; i--) {
        const Statement *loop = table->nest.loops.items[i];
        const Node *digits = editor_binary(editor, OP_DIV, offset, editor_int(editor, stride));
        const Node *counter = editor_binary(editor, OP_MOD, digits, loop->value);
        copy_bind(&copy, loop->variable, counter);
        stride *= loop_turns(loop);
    }
    return copy_expression(&copy, table->formula);
}
