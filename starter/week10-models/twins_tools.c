// Describing expressions without their names.
#include <inttypes.h>

#include "twins.h"
#include "week02.h"

Likeness likeness_new(Graph *graph) {
    return (Likeness){graph, .text = text_new(graph->arena)};
}

static int number_of(const Likeness *likeness, const Node *node) {
    return *(const int *)node_map_get(&likeness->numbers, node);
}

// A variable's attributes hold its dtype and bounds, and its sources are its extents.
static const void *describe(void *context, const Node *node) {
    Likeness *likeness = context;
    text_print(&likeness->text, "(%d", node->op);
    for (int i = 0; i < node->source_count; i++) {
        text_print(&likeness->text, " n%d", number_of(likeness, node->sources[i]));
    }
    for (Key key = 0; key < KEY_LIMIT; key++) {
        if (node->attributes[key] != 0 && !(node->op == OP_VARIABLE && key == KEY_SLOT)) {
            text_print(&likeness->text, " %d=%" PRId32, key, node->attributes[key]);
        }
    }
    text_print(&likeness->text, ")");
    int number = (int)likeness->numbers.count + 1;
    return arena_copy(likeness->graph->arena, &number, 1, 1, sizeof number);
}

void likeness_add_node(Likeness *likeness, const Node *node) {
    if (node) {
        walk_expression(likeness->graph->arena, node, 0, &likeness->numbers, describe, likeness);
    }
    text_print(&likeness->text, "n%d ", node ? number_of(likeness, node) : 0);
}
