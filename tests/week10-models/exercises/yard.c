// The contracts are in yard.h.
#include "yard.h"

#include <stdlib.h>
#include <string.h>

#include "floats.h"

static const char *const names[VAR_COUNT] = {"j", "k", "p", "q", "mark", "x", "old", "next"};

Yard *yard_new(Arena *arena, Dtype dtype) {
    Yard *yard = NEW(arena, Yard, 1);
    yard->compilation =
        compilation_new(arena, language_new(arena, 10), PURPOSE_TRANSLATE, slice_of(""));
    Program *program = yard->compilation->program = program_new(yard->compilation->graph);
    yard->editor = editor_new(yard->compilation);
    const Interval bounds[] = {[VAR_J] = {0, 63}, [VAR_K] = {0, 7}, [VAR_P] = {0, 60}};
    for (int i = 0; i < VAR_COUNT; i++) {
        Type type = type_scalar(i >= VAR_OLD ? dtype : i == VAR_X ? DTYPE_F32 : DTYPE_I32);
        yard->variables[i] =
            program_variable(program, type, i < COUNT_OF(bounds) ? bounds[i] : INTERVAL_FULL);
    }
    Array *marks = yard_array(yard, STORAGE_BUFFER, DTYPE_I32, 8);
    Array *target = yard->target = yard_array(yard, STORAGE_SCRATCH, dtype, 65);
    yard->loop = YARD_LOOP(
        yard, VAR_J, YARD_LOOP(yard, VAR_K, yard_load(yard, VAR_MARK, marks, "k")),
        yard_load(yard, VAR_OLD, target, "j"), yard_load(yard, VAR_NEXT, target, "(add j 1)"),
        yard_store(yard, target, "j", "old"));
    return yard;
}

static Slice next_word(const char **text) {
    *text += strspn(*text, " ");
    Slice word = {*text, strcspn(*text, " )")};
    *text += word.length;
    return word;
}

static const Node *parse_word(Yard *yard, Slice word) {
    Graph *graph = yard->editor.graph;
    for (int i = 0; i < VAR_COUNT; i++) {
        if (slice_equals(word, names[i])) {
            return yard->variables[i];
        }
    }
    if (slice_equals(word, "true") || slice_equals(word, "false")) {
        return graph_literal(graph, DTYPE_BOOL, slice_equals(word, "true"));
    }
    bool is_float = memchr(word.start, '.', word.length) || memchr(word.start, 'f', word.length);
    return is_float ? graph_literal(graph, DTYPE_F32, float_to_bits(strtof(word.start, NULL)))
                    : graph_int(graph, (int32_t)strtol(word.start, NULL, 10));
}

static const Node *parse(Yard *yard, const char **text) {
    *text += strspn(*text, " ");
    if (**text != '(') {
        return parse_word(yard, next_word(text));
    }
    ++*text;
    Slice name = next_word(text);
    const Node *sources[3];
    Node draft = {.op = OP_CAST, .sources = sources};
    while (!slice_equals(name, yard->compilation->language->ops[draft.op].name)) {
        draft.op++;
    }
    while (**text != ')') {
        sources[draft.source_count++] = parse(yard, text);
    }
    ++*text;
    draft.attributes[KEY_DTYPE] = draft.op == OP_CAST ? DTYPE_BOOL : 0;
    return graph_add(yard->editor.graph, &draft);
}

const Node *yard_parse(Yard *yard, const char *text) {
    const char *rest = text;
    const Node *node = parse(yard, &rest);
    CHECK(!node->fault, "the test's own expression %s has no type", text);
    return node;
}

int32_t yard_value(Yard *yard, const Node *node, int which, int32_t value) {
    Copy copy = copy_new(&yard->editor);
    copy_bind(&copy, yard->variables[VAR_P], editor_int(&yard->editor, 10));
    copy_bind(&copy, yard->variables[VAR_Q], editor_int(&yard->editor, 10));
    copy_bind(&copy, yard->variables[which], editor_int(&yard->editor, value));
    const Node *known = copy_expression(&copy, node);
    CHECK(node_is_literal(known), "the expression uses a variable that is not known there");
    return node_value(known);
}

Array *yard_array(Yard *yard, Storage storage, Dtype dtype, int64_t count) {
    return program_array(yard->editor.program, storage, dtype, count);
}

Statement yard_store(Yard *yard, Array *array, const char *offset, const char *value) {
    return (Statement){STATEMENT_STORE, .value = yard_parse(yard, value),
                       .to = {array, yard_parse(yard, offset)}};
}

Statement yard_load(Yard *yard, int which, Array *array, const char *offset) {
    return (Statement){STATEMENT_LOAD, yard->variables[which],
                       .from = {array, yard_parse(yard, offset)}};
}

Block yard_block(Yard *yard, const Statement *statements, size_t count) {
    return (Block){arena_copy(yard->editor.arena, statements, count, count, sizeof *statements),
                   (int)count, (int)count};
}

Statement yard_loop(Yard *yard, int which, Block body) {
    const Node *counter = yard->variables[which];
    return (Statement){STATEMENT_LOOP, counter, editor_int(&yard->editor, counter->bounds.high + 1),
                       .body = body};
}

void yard_set_kernels(Yard *yard, const Block *kernels, int count) {
    Program *program = yard->editor.program;
    program->kernels.count = 0;
    for (int i = 0; i < count; i++) {
        PUSH(yard->editor.arena, &program->kernels, kernels[i]);
    }
}

Fences yard_fences(Yard *yard) {
    Survey body = survey_of(yard->editor.graph, yard->loop.body);
    return fences_new(&yard->editor, &yard->loop, &body);
}

Idle yard_idle(Yard *yard, const char *value) {
    Statement *store = &yard->loop.body.items[yard->loop.body.count - 1];
    store->value = yard_parse(yard, value);
    Survey body = survey_of(yard->editor.graph, yard->loop.body);
    Census census = census_of(&body);
    return (Idle){yard_fences(yard), store, census_touches(&census, yard->target), true};
}

void yard_check_fences(Yard *yard, const Fences *fences, Interval expected, const char *what) {
    Graph *graph = yard->editor.graph;
    Interval got = INTERVAL_FULL;
    for (int i = 0; i < fences->lows.count; i++) {
        got.low = larger(got.low,
                         yard_value(yard, linear_build(graph, &fences->lows.items[i]), VAR_P, 10));
    }
    for (int i = 0; i < fences->highs.count; i++) {
        got.high = smaller(
            got.high, yard_value(yard, linear_build(graph, &fences->highs.items[i]), VAR_P, 10));
    }
    CHECK(got.low == expected.low && got.high == expected.high,
          "%s, for j below 64 and p = q = 10: expected j from %d to %d, got %d to %d", what,
          (int)expected.low, (int)expected.high, (int)got.low, (int)got.high);
}

void yard_check_stores(Arena *arena, void (*fence)(Idle *idle), const StoreCase *cases, int count) {
    for (int i = 0; i < count; i++) {
        Yard *yard = yard_new(arena, cases[i].dtype);
        Idle idle = yard_idle(yard, cases[i].value);
        fence(&idle);
        yard_check_fences(yard, &idle.fences, cases[i].expected, cases[i].value);
    }
}
