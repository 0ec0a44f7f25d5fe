// Finding kernels that are alike, and keeping one of each. The contracts are in twins.h, and the
// tools there and in symbols.h.
#include "twins.h"

#include <inttypes.h>

// Exercise 10.13: describe an array without its name.
void likeness_add_array(Likeness *likeness, Array *array) {
    if (!array) {
        text_print(&likeness->text, "none ");
        return;
    }
    Arena *arena = likeness->graph->arena;
    const Node *key = array->key;
    int64_t number = node_map_get_number(&likeness->array_numbers, key);
    if (number == 0) {
        number = (int64_t)likeness->array_numbers.count + 1;
        node_map_put_number(arena, &likeness->array_numbers, key, number);
        int identity = array->storage == STORAGE_CONSTANT ? array->number : -1;
        text_print(&likeness->text, "[%d %d %" PRId64 " %d %d]", (int)array->storage,
                   (int)array->dtype, array->count, array->is_padded, identity);
        if (array->storage != STORAGE_PRIVATE) {
            PUSH(arena, &likeness->arrays, array);
        }
    }
    text_print(&likeness->text, "a%" PRId64 " ", number);
}

// Exercise 10.13: describe a block.
void likeness_add_block(Likeness *likeness, Block block) {
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        text_print(&likeness->text, "{%d %d %" PRId64 " ", (int)statement->kind, statement->axis,
                   statement->count);
        likeness_add_node(likeness, statement->variable);
        likeness_add_node(likeness, statement->value);
        likeness_add_array(likeness, statement->from.array);
        likeness_add_node(likeness, statement->from.offset);
        likeness_add_array(likeness, statement->to.array);
        likeness_add_node(likeness, statement->to.offset);
        likeness_add_block(likeness, statement->body);
        text_print(&likeness->text, "}");
    }
}

// Exercise 10.14: keep one of each.
void twins_share(Program *program) {
    Arena *arena = program->graph->arena;
    Symbols texts = {0};
    int kept = 0;
    for (int i = 0; i < program->kernels.count; i++) {
        Likeness likeness = likeness_new(program->graph);
        likeness_add_block(&likeness, program->kernels.items[i]);
        int kernel = symbols_intern(arena, &texts, slice_of(likeness.text.data)) - 1;
        if (kernel == kept) {
            program->kernels.items[kept++] = program->kernels.items[i];
        }
        PUSH(arena, &program->calls, ((Call){kernel, likeness.arrays}));
    }
    program->kernels.count = kept;
}
