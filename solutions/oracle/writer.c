// Each node gets a phrase, "add %x 1". Its user either takes the phrase in, or gives it a name.
#include "writer.h"

#include <string.h>

#include "body.h"
#include "language.h"
#include "printer.h"
#include "week03.h"

enum { LINE_WIDTH = 100, PHRASE_WIDTH = 90, NAME_WIDTH = 5, SHORT_LIST_WIDTH = 16 };

typedef struct {
    const char *text; // the phrase, or once it is bound the name
    bool is_atom;     // needs no parentheses
    bool is_constant; // a literal, or lists of them
    int uses;
} Phrase;

typedef struct {
    Arena *arena;
    Graph *graph;
    Text out;
    NodeMap phrases;
    int names['z' + 1]; // how many have begun with each letter
} Writer;

static Phrase *phrase_of(const Writer *writer, const Node *node) {
    return (Phrase *)node_map_get(&writer->phrases, node);
}

// Nodes with a slot are declarations, which always get a line. 0 for any other.
static char declaration_letter(const Node *node) {
    static const char letters[OP_LIMIT] = {
        [OP_PARAM] = 'p', [OP_BUFFER] = 'b', [OP_ALLOC] = 't', [OP_RANGE] = 'i'};
    return letters[node->op];
}

static const char *new_name(Writer *writer, const Node *node) {
    static const char letters[] = {
        [KIND_NOTHING] = 'v', [KIND_VALUE] = 'v', [KIND_MEMORY] = 'm', [KIND_EFFECT] = 'e'};
    if (node->op == OP_ASSERT && writer->names['c']++ == 0) {
        return "%check";
    }
    unsigned char letter = declaration_letter(node);
    if (!letter) {
        letter = letters[node->type.kind];
    }
    return text_format(writer->arena, "%%%c%d", letter, writer->names[letter]++);
}

// Only long lists pass the line's width. They carry on, indented, on the next.
static void write_wrapped(Text *out, const char *words, size_t column) {
    while (*words) {
        size_t length = strcspn(words, " ");
        bool wraps = column + 1 + length > LINE_WIDTH;
        text_append(out, slice_of(wraps ? "\n    " : " "));
        text_append(out, (Slice){words, length});
        column = (wraps ? 4 : column + 1) + length;
        words += length + (words[length] == ' ');
    }
    text_append(out, slice_of("\n"));
}

static void bind(Writer *writer, const Node *node) {
    Phrase *phrase = phrase_of(writer, node);
    const char *name = new_name(writer, node);
    text_print(&writer->out, "%s =", name);
    write_wrapped(&writer->out, phrase->text, strlen(name) + 2);
    phrase->text = name;
    phrase->is_atom = true;
}

static void add_operand(Writer *writer, const Node *user, int position, Text *text) {
    const Node *source = user->sources[position];
    const Phrase *phrase = phrase_of(writer, source);
    size_t width = text->length + strlen(phrase->text) + 2 +
                   (size_t)(user->source_count - position - 1) * NAME_WIDTH;
    bool has_room = width <= PHRASE_WIDTH || phrase_of(writer, user)->is_constant;
    bool is_word = phrase->text[0] == '%' || (phrase->is_constant && source->source_count == 0);
    if (!is_word && !(has_room && (phrase->is_atom || writer->graph->language->week >= 2))) {
        bind(writer, source);
    }
    if (phrase->is_atom) {
        text_append(text, slice_of(phrase->text));
    } else if (user->op == OP_END && source->op == OP_END && position == 0) {
        text_append(text, slice_of(phrase->text + strlen("end ")));
    } else {
        text_print(text, "(%s)", phrase->text);
    }
}

static void compose(Writer *writer, const Node *node) {
    const Graph *graph = writer->graph;
    Phrase *phrase = phrase_of(writer, node);
    Text text = text_new(writer->arena);
    bool is_list = node->op == OP_EMPTY || (node->op == OP_STACK && node->source_count > 0);
    phrase->is_atom = phrase->is_constant = is_list || node_is_literal(node);
    for (int i = 0; i < node->source_count; i++) {
        phrase->is_constant &= phrase_of(writer, node->sources[i])->is_constant;
    }
    if (node_is_literal(node)) {
        graph->language->dtypes[node->type.dtype].print(&text, node_value(node));
    } else {
        text_append(&text, slice_of(is_list ? "[" : graph_op_name(graph, node)));
        for (int i = 0; i < node->source_count; i++) {
            text_append(&text, slice_of(is_list && i == 0 ? "" : " "));
            add_operand(writer, node, i, &text);
        }
        text_append(&text, slice_of(is_list ? "]" : ""));
        printer_attributes(graph, node, &text);
    }
    phrase->text = text.data;
}

Slice writer_program(Arena *arena, Graph *graph, const Node *last) {
    Writer writer = {.arena = arena, .graph = graph, .out = text_new(arena)};
    NodeList nodes = body_reachable(graph, last);
    for (int i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        node_map_put(arena, &writer.phrases, node, NEW(arena, Phrase, 1));
        for (int k = 0; k < node->source_count; k++) {
            phrase_of(&writer, node->sources[k])->uses++;
        }
    }
    for (int i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        compose(&writer, node);
        const Phrase *phrase = phrase_of(&writer, node);
        bool is_short = phrase->is_constant && strlen(phrase->text) <= SHORT_LIST_WIDTH;
        if (node == last || declaration_letter(node) || (phrase->uses > 1 && !is_short)) {
            bind(&writer, node);
        }
    }
    return (Slice){writer.out.data, writer.out.length};
}
