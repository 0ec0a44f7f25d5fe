// Each typing rule is wrapped in one that shows it the sources as sugar would leave them.
#include "written.h"

#include "buffers.h"
#include "sketch.h"
#include "sugar.h"
#include "week06.h"
#include "writer.h"

typedef struct {
    Language language; // first, so that a pointer to it is a pointer to the whole
    const Language *checker;
} Written;

static void promote(Type *type, Dtype other) {
    type->dtype = type->dtype == DTYPE_I32 && other == DTYPE_F32 ? DTYPE_F32 : type->dtype;
}

static void unify(Arena *arena, Node *sources, int count) {
    if (count > 1) {
        promote(&sources[count - 2].type, sources[count - 1].type.dtype);
        promote(&sources[count - 1].type, sources[count - 2].type.dtype);
    }
    Shape common = {0};
    for (int i = 0; i < count; i++) {
        if (!sugar_common_shape(arena, common, sources[i].type.shape, &common)) {
            return;
        }
    }
    for (int i = 0; i < count; i++) {
        sources[i].type.shape = common;
    }
}

static const Verdict *infer_with_sugar(Graph *graph, const Node *node, Type *type) {
    const OpInfo *info = &written_checker(graph->language)->ops[node->op];
    if (!info->infer(graph, node, type)) {
        return NULL;
    }
    Node *copies = NEW(graph->arena, Node, node->source_count);
    const Node **sources = NEW(graph->arena, const Node *, node->source_count);
    for (int i = 0; i < node->source_count; i++) {
        copies[i] = *node->sources[i];
        sources[i] = &copies[i];
        if (copies[i].type.kind == KIND_MEMORY && sugar_needs_value(node->op, i)) {
            copies[i].type.kind = KIND_VALUE;
            copies[i].type.memory = NULL;
        }
    }
    if (info->is_alu) {
        unify(graph->arena, copies, node->source_count);
    } else if (node->op == OP_STORE) {
        promote(&copies[1].type, copies[0].type.dtype);
        sugar_common_shape(graph->arena, copies[0].type.shape, copies[1].type.shape,
                           &copies[1].type.shape);
    }
    Node plain = *node;
    plain.sources = sources;
    return info->infer(graph, &plain, type);
}

static const Verdict *infer_gradient(Graph *graph, const Node *node, Type *type) {
    (void)graph;
    *type = (Type){.kind = KIND_VALUE, .dtype = DTYPE_F32, .shape = node->sources[1]->type.shape};
    return NULL;
}

const Language *written_language(Arena *arena, const Language *language) {
    if (language->week < 6) {
        return language;
    }
    Written *written = NEW(arena, Written, 1);
    *written = (Written){*language, language};
    for (Op op = 0; op < OP_LIMIT; op++) {
        written->language.ops[op].infer = language->ops[op].infer ? infer_with_sugar : NULL;
    }
    written->language.ops[OP_GRADIENT].infer = infer_gradient;
    return &written->language;
}

const Language *written_checker(const Language *language) {
    return language->ops[OP_GRADIENT].infer == infer_gradient ? ((const Written *)language)->checker
                                                              : language;
}

Compilation *written_parse(Arena *arena, const Language *language, Slice source) {
    Compilation *compilation =
        compilation_new(arena, written_language(arena, language), PURPOSE_TRANSLATE, source);
    language_find_pass(language, "syntax")->run(compilation);
    return compilation;
}

// The checked graph will not do, since an expanded gradient cannot be written out again.
Slice written_with_data(const Compilation *compilation, const int32_t *const *data,
                        bool keeps_assert) {
    Arena *arena = compilation->arena;
    const Compilation *parsed = written_parse(arena, compilation->language, compilation->source);
    const Node *last = parsed->last;
    last = last->op == OP_ASSERT && !keeps_assert ? last->sources[0] : last;
    return writer_program(arena, parsed->graph, sketch_with_data(parsed->graph, last, data));
}

Slice written_without_files(Compilation *compilation) {
    if (compilation_check(compilation)) {
        return compilation->source;
    }
    NodeList buffers = buffers_in(compilation->graph, compilation->root);
    const int32_t **data = NEW(compilation->arena, const int32_t *, buffers.count);
    bool has_file = false;
    for (int i = 0; i < buffers.count; i++) {
        data[i] = buffers_data(compilation->graph, buffers.items[i]);
        has_file |= buffers.items[i]->attributes[KEY_URL] != 0;
    }
    return has_file ? written_with_data(compilation, data, true) : compilation->source;
}
