// Finding a program's buffers, and their `data=[...]` attribute. The attribute's value is the
// symbol of an array of int32_t: the dtype, then the elements.
#include "buffers.h"

#include <inttypes.h>
#include <stdlib.h>

#include "body.h"
#include "memory.h"
#include "parser.h"
#include "week02.h"

typedef struct {
    Dtype dtype;
    int64_t count;
    const int32_t *elements;
} Data;

static Data data_of(const Graph *graph, int32_t symbol) {
    Slice bytes = symbols_bytes(&graph->symbols, symbol);
    const int32_t *words = (const void *)bytes.start;
    return (Data){(Dtype)words[0], (int64_t)(bytes.length / sizeof *words) - 1, words + 1};
}

const int32_t *buffers_data(const Graph *graph, const Node *buffer) {
    int32_t symbol = buffer->attributes[KEY_DATA];
    return symbol ? data_of(graph, symbol).elements : node_map_get(&graph->contents, buffer);
}

int32_t buffers_intern_data(Graph *graph, Dtype dtype, int64_t count, const int32_t *elements) {
    int32_t *words = NEW(graph->arena, int32_t, count + 1);
    words[0] = (int32_t)dtype;
    for (int64_t i = 0; i < count; i++) {
        words[i + 1] = elements[i];
    }
    Slice bytes = {(const char *)words, (count + 1) * sizeof *words};
    return symbols_intern(graph->arena, &graph->symbols, bytes);
}

bool buffers_parse_data(Parser *parser, Slice text, int32_t *value) {
    Graph *graph = parser->graph;
    Place place = parser->token.place;
    parser_advance(parser);
    if (text.length > 0 || !parser_at_bracket(parser, '[') ||
        parser->token.text.start != text.start) {
        parser_reject(parser, place, "data is written data=[1 2 3], with no space before the '['");
        return false;
    }
    parser_advance(parser);
    LIST(int32_t) elements = {0};
    Dtype dtype = DTYPE_VOID;
    while (parser_at_atom(parser)) {
        Place element_place = parser->token.place;
        Dtype earlier = dtype;
        int32_t element;
        if (!parse_literal(parser, &dtype, &element)) {
            return false;
        }
        if (elements.count > 0 && dtype != earlier) {
            parser_reject(parser, element_place, "the literals of data must all have one dtype");
            return false;
        }
        PUSH(graph->arena, &elements, element);
    }
    *value = buffers_intern_data(graph, dtype, elements.count, elements.items);
    return parser_close(parser, ']', place);
}

void buffers_print_data(const Graph *graph, Text *out, int32_t value) {
    Data data = data_of(graph, value);
    for (int64_t i = 0; i < data.count; i++) {
        text_print(out, "%c", i == 0 ? '[' : ' ');
        graph->language->dtypes[data.dtype].print(out, data.elements[i]);
    }
    text_print(out, "]");
}

static bool only_spells_out_zeros(Graph *graph, const Node *draft) {
    Shape shape;
    if (!draft->attributes[KEY_DATA] || draft->source_count != 1 ||
        !memory_read_shape(graph->arena, draft->sources[0], &shape)) {
        return false;
    }
    Data data = data_of(graph, draft->attributes[KEY_DATA]);
    bool is_default =
        (int32_t)data.dtype == draft->attributes[KEY_DTYPE] && data.count == shape_size(shape);
    for (int64_t i = 0; is_default && i < data.count; i++) {
        is_default = data.elements[i] == 0;
    }
    return is_default;
}

// Attributes count with their defaults filled in, so zeros that are written out change nothing.
const Node *buffers_build(Graph *graph, const Node *draft) {
    Node plain = *draft;
    plain.attributes[KEY_DATA] = 0;
    return graph_add(graph, only_spells_out_zeros(graph, draft) ? &plain : draft);
}

const Verdict *buffers_prove_data(Graph *graph, const Node *buffer) {
    if (!buffer->attributes[KEY_DATA]) {
        return NULL;
    }
    Data data = data_of(graph, buffer->attributes[KEY_DATA]);
    if (data.count != shape_size(buffer->type.shape)) {
        return REJECT(graph, buffer, "data has %" PRId64 " literal%s, but %s needs %" PRId64,
                      data.count, data.count == 1 ? "" : "s", graph_type_name(graph, buffer),
                      shape_size(buffer->type.shape));
    }
    if (data.dtype != buffer->type.dtype) {
        return REJECT(graph, buffer, "data holds %s literals, but this is %s",
                      graph->language->dtypes[data.dtype].name, graph_type_name(graph, buffer));
    }
    return NULL;
}

static int compare_slots(const void *left, const void *right) {
    const Node *a = *(const Node *const *)left, *b = *(const Node *const *)right;
    int difference = a->attributes[KEY_SLOT] - b->attributes[KEY_SLOT];
    return difference != 0 ? difference : a->id - b->id;
}

static NodeList in_slot_order(Graph *graph, NodeList nodes, Op op) {
    NodeList chosen = {0};
    for (int i = 0; i < nodes.count; i++) {
        if (nodes.items[i]->op == op) {
            PUSH(graph->arena, &chosen, nodes.items[i]);
        }
    }
    if (chosen.count > 1) {
        qsort(chosen.items, chosen.count, sizeof *chosen.items, compare_slots);
    }
    return chosen;
}

NodeList buffers_in(Graph *graph, const Node *root) {
    return in_slot_order(graph, body_reachable(graph, root), OP_BUFFER);
}

NodeMap buffers_written(Graph *graph, const Node *root) {
    NodeList nodes = body_reachable(graph, root);
    NodeMap written = {0};
    for (int i = 0; i < nodes.count; i++) {
        if (nodes.items[i]->op == OP_STORE) {
            const Node *memory = nodes.items[i]->sources[0]->type.memory;
            node_map_put(graph->arena, &written, memory, memory);
        }
    }
    return written;
}

const Verdict *buffers_check_slots(Graph *graph, NodeList nodes, Op op) {
    NodeList sorted = in_slot_order(graph, nodes, op);
    for (int i = 1; i < sorted.count; i++) {
        const Node *earlier = sorted.items[i - 1], *node = sorted.items[i];
        if (earlier->attributes[KEY_SLOT] == node->attributes[KEY_SLOT]) {
            return REJECT(graph, node, "slot %" PRId32 " is taken by a different %s on line %d",
                          node->attributes[KEY_SLOT], graph_op_name(graph, node),
                          earlier->place.line);
        }
    }
    return NULL;
}
