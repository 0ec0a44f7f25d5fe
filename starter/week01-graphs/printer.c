// The graph as UIR text, and as a picture for Graphviz.
#include "printer.h"

#include <inttypes.h>

#include "body.h"
#include "language.h"

// A longer list gets a binding, so that it is written once however often it is used.
enum { SHORT_LIST = 8 };

static bool is_written_in_place(const Node *node) {
    if (node->op != OP_STACK || node->source_count > SHORT_LIST) {
        return node_is_literal(node) || node->op == OP_EMPTY;
    }
    for (int i = 0; i < node->source_count; i++) {
        if (!node_is_literal(node->sources[i])) {
            return false;
        }
    }
    return true;
}

static void print_in_place(const Graph *graph, const Node *node, Text *out) {
    if (node_is_literal(node)) {
        graph->language->dtypes[node->type.dtype].print(out, node_value(node));
        return;
    }
    text_print(out, "[");
    for (int i = 0; i < node->source_count; i++) {
        text_print(out, "%s", i > 0 ? " " : "");
        print_in_place(graph, node->sources[i], out);
    }
    text_print(out, "]");
}

void printer_attributes(const Graph *graph, const Node *node, Text *out) {
    const OpInfo *op = &graph->language->ops[node->op];
    for (Key key = 0; key < KEY_LIMIT; key++) {
        bool is_set = (op->optional_keys & KEY_BIT(key)) && node->attributes[key] != 0;
        if (is_set || (op->required_keys & KEY_BIT(key))) {
            text_print(out, " %s=", graph->language->keys[key].name);
            graph->language->keys[key].print(graph, out, node->attributes[key]);
        }
    }
}

static void print_binding(const Graph *graph, const NodeMap *names, const Node *node, Text *out) {
    text_print(out, "%%%" PRId64 " = ", node_map_get_number(names, node));
    if (is_written_in_place(node)) {
        print_in_place(graph, node, out);
    } else {
        text_print(out, "%s", graph_op_name(graph, node));
        for (int i = 0; i < node->source_count; i++) {
            text_print(out, " ");
            if (is_written_in_place(node->sources[i])) {
                print_in_place(graph, node->sources[i], out);
            } else {
                text_print(out, "%%%" PRId64, node_map_get_number(names, node->sources[i]));
            }
        }
        printer_attributes(graph, node, out);
    }
    text_print(out, "\n");
}

void printer_program(Graph *graph, const Node *root, Text *out) {
    NodeList nodes = body_reachable(graph, root);
    NodeMap names = {0};
    for (int i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        if (node == root || !is_written_in_place(node)) {
            node_map_put_number(graph->arena, &names, node, (int64_t)names.count);
            print_binding(graph, &names, node, out);
        }
    }
}

bool printer_can_write(Graph *graph, const Node *root) {
    NodeList nodes = body_reachable(graph, root);
    for (int i = 0; i < nodes.count; i++) {
        if (graph->language->ops[nodes.items[i]->op].is_internal &&
            !is_written_in_place(nodes.items[i])) {
            return false;
        }
    }
    return true;
}

void printer_expression(const Graph *graph, const Node *node, int depth, const NodeMap *names,
                        Text *out) {
    const OpInfo *op = &graph->language->ops[node->op];
    if (names && node_map_get(names, node)) {
        text_print(out, "%s", (const char *)node_map_get(names, node));
    } else if (is_written_in_place(node)) {
        print_in_place(graph, node, out);
    } else if (op->required_keys & KEY_BIT(KEY_SLOT)) {
        text_print(out, "%s%" PRId32, op->name, node->attributes[KEY_SLOT]);
    } else if (depth == 0) {
        text_print(out, "(%s ...)", op->name);
    } else {
        text_print(out, "(%s", op->name);
        for (int i = 0; i < node->source_count && i < SHORT_LIST; i++) {
            text_print(out, " ");
            printer_expression(graph, node->sources[i], depth - 1, names, out);
        }
        text_print(out, "%s", node->source_count > SHORT_LIST ? " ..." : "");
        printer_attributes(graph, node, out);
        text_print(out, ")");
    }
}

static void print_dot_node(const Graph *graph, const Node *node, Text *out) {
    text_print(out, "    n%d [label=\"", node->id);
    if (is_written_in_place(node)) {
        print_in_place(graph, node, out);
        text_print(out, "\", shape=plain];\n");
        return;
    }
    const OpInfo *op = &graph->language->ops[node->op];
    text_print(out, "%s", op->name);
    if (op->required_keys & KEY_BIT(KEY_SLOT)) {
        text_print(out, " slot=%" PRId32, node->attributes[KEY_SLOT]);
    }
    text_print(out, "\\n%s", graph_type_name(graph, node));
    if (!interval_contains(node->bounds, INTERVAL_FULL)) {
        text_print(out, " in [%" PRId64 ", %" PRId64 "]", node->bounds.low, node->bounds.high);
    }
    text_print(out, "\"%s];\n", node->type.kind == KIND_EFFECT ? ", style=filled" : "");
}

void printer_dot(Graph *graph, const Node *root, Text *out) {
    text_print(out, "digraph uir {\n    rankdir=BT;\n    ordering=out;\n"
                    "    node [shape=box, fontname=monospace];\n    edge [dir=back];\n");
    NodeList nodes = body_reachable(graph, root);
    NodeMap drawn = {0};
    print_dot_node(graph, root, out);
    for (int i = nodes.count - 1; i >= 0; i--) {
        const Node *node = nodes.items[i];
        for (int k = 0; !is_written_in_place(node) && k < node->source_count; k++) {
            const Node *source = node->sources[k];
            if (!node_map_get(&drawn, source)) {
                node_map_put(graph->arena, &drawn, source, source);
                print_dot_node(graph, source, out);
            }
            text_print(out, "    n%d -> n%d%s;\n", node->id, source->id,
                       k < node_first_input(node) ? " [style=dashed]" : "");
        }
    }
    text_print(out, "}\n");
}
