// The op's sources are KEY_POP indices, as many extents, and then the source's extents from its
// last axis back to the one that is wanted.
#include "wide_index.h"

#include "week05.h"

const Node *wide_index(Fusion *fusion, Indices indices, Shape result, Shape source, int axis) {
    Graph *graph = fusion->lowering.graph;
    NodeList sources = {0};
    for (int i = 0; i < 2 * result.rank; i++) {
        PUSH(graph->arena, &sources,
             i < result.rank ? indices[i] : graph_int(graph, result.extents[i - result.rank]));
    }
    for (int i = source.rank - 1; i >= axis; i--) {
        PUSH(graph->arena, &sources, graph_int(graph, source.extents[i]));
    }
    Node draft = {OP_WIDE_INDEX, sources.count, sources.items,
                  .attributes = {[KEY_POP] = result.rank}};
    return rewrite(&fusion->lowering.rewriter, graph_add(graph, &draft));
}

static const Verdict *infer(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node;
    *type = type_scalar(DTYPE_I32);
    return NULL;
}

static Interval bounds(const Node *node) {
    return (Interval){0, node_value(node->sources[node->source_count - 1]) - 1};
}

static const char *render(Renderer *renderer, const Node *node, const char *const *operands) {
    int rank = node->attributes[KEY_POP];
    const char *text = text_format(renderer->arena, "(int64_t)%s", operands[0]);
    for (int i = 1; i < rank; i++) {
        text =
            text_format(renderer->arena, "(%s * %s + %s)", text, operands[rank + i], operands[i]);
    }
    for (int i = 2 * rank; i < node->source_count; i++) {
        text = text_format(renderer->arena, "%s %c %s", text,
                           i + 1 < node->source_count ? '/' : '%', operands[i]);
    }
    return text_format(renderer->arena, "(int32_t)(%s)", text);
}

void wide_index_install(Language *language) {
    language->ops[OP_WIDE_INDEX] = (OpInfo){"wide_index", SOURCES(3, MANY), .infer = infer,
                                            .bounds = bounds, .is_internal = true};
    backend_find_target(language, "c")->dialect.expressions[OP_WIDE_INDEX] = render;
}
