// Laying out a panel, and filling it. The contracts are in pack.h.
#include "pack.h"

#include "week07.h"

// Exercise 7.10: how large a panel is.
int64_t pack_size(const Layout *layout) {
    (void)layout;
    TODO("7.10");
}

// Exercise 7.10: where a value is in it.
const Node *pack_offset(Editor *editor, const Layout *layout) {
    (void)editor, (void)layout;
    TODO("7.10");
}

// Exercise 7.10: the loops that fill it.
void pack_fill(Editor *editor, const Layout *layout, const Statement *load, const Node *value,
               Array *panel, Block *out) {
    (void)editor, (void)layout, (void)load, (void)value, (void)panel, (void)out;
    TODO("7.10");
}
