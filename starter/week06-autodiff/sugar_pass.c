// Takes the sugar and the gradients out of a program, in two copies. The first has marked nodes and
// failed attempts in it. The second keeps only what is used, without the marks.
#include "body.h"
#include "check.h"
#include "gradient.h"
#include "made.h"
#include "parser.h"
#include "safety.h"
#include "sugar.h"
#include "week06.h"

// The parser gives sugar the ordinary typing rules, so any of it shows as a fault.
static bool may_have_sugar(const Graph *graph) {
    for (int id = 0; id < graph->nodes.count; id++) {
        if (graph->nodes.items[id]->fault || graph->nodes.items[id]->op == OP_GRADIENT) {
            return true;
        }
    }
    return false;
}

// An empty graph, in which the symbols of `graph` keep their meaning.
static Graph *graph_like(const Graph *graph) {
    Graph *copy = graph_new(graph->arena, graph->language);
    copy->symbols = graph->symbols;
    return copy;
}

// Also makes `node`'s place the one that new nodes get.
static const Node **images_of_sources(Graph *graph, const Node *const *images, const Node *node) {
    const Node **sources = NEW(graph->arena, const Node *, node->source_count);
    for (int i = 0; i < node->source_count; i++) {
        sources[i] = images[node->sources[i]->id];
    }
    graph->place = node->place;
    return sources;
}

// Returns whether all of the sources are then values.
static bool add_loads(Graph *graph, const Node *node, const Node **sources) {
    bool are_values = true;
    for (int i = 0; i < node->source_count; i++) {
        if (sources[i]->type.kind == KIND_MEMORY && sugar_needs_value(node->op, i)) {
            sources[i] = made_unary(graph, OP_LOAD, sources[i]);
        }
        are_values &= sources[i]->type.kind == KIND_VALUE;
    }
    return are_values;
}

static const Verdict *translate(Graph *graph, const Node *node, const Node **sources,
                                Gradients *gradients, const Node **image) {
    const OpInfo *info = &graph->language->ops[node->op];
    *image = graph_rebuild(graph, node, sources);
    bool has_its_arity =
        node->source_count >= info->min_sources && node->source_count <= info->max_sources;
    if (!has_its_arity || (!(*image)->fault && node->op != OP_GRADIENT)) {
        return (*image)->fault;
    }
    bool are_values = add_loads(graph, node, sources);
    if (node->op == OP_GRADIENT) {
        return gradient_expand(graph, gradients, node, sources[0], sources[1], image);
    }
    const Verdict *verdict = info->is_alu && are_values ? sugar_unify(graph, node, sources) : NULL;
    if (node->op == OP_STORE && sources[0]->type.kind == KIND_MEMORY &&
        sources[1]->type.kind == KIND_VALUE) {
        sources[1] = sugar_fit(graph, sources[1], sources[0]->type);
    }
    *image = graph_rebuild(graph, node, sources);
    return verdict ? verdict : (*image)->fault;
}

static void adopt(Compilation *compilation, Graph *graph, const Node *const *images) {
    compilation->graph = graph;
    compilation->last = images[compilation->last->id];
    compilation->assertion = compilation->assertion ? images[compilation->assertion->id] : NULL;
}

static const Verdict *copy_without_sugar(Compilation *compilation) {
    NodeList written = compilation->graph->nodes;
    Graph *graph = graph_like(compilation->graph);
    const Node **images = NEW(graph->arena, const Node *, written.count);
    Gradients gradients = gradient_find_all(compilation->graph, images);
    for (int id = 0; id < written.count; id++) {
        const Node *node = written.items[id];
        const Verdict *verdict =
            translate(graph, node, images_of_sources(graph, images, node), &gradients, &images[id]);
        verdict = verdict ? verdict : safety_check_rank(graph, node, images[id]);
        if (!verdict && (graph->nodes.count > 4 * NODE_LIMIT || gradients.effort < 0)) {
            verdict =
                OVERBUDGET(graph, node, "the sugar and the gradients make this program too large");
        }
        if (verdict) {
            return verdict;
        }
    }
    adopt(compilation, graph, images);
    return NULL;
}

static void copy_without_marks(Compilation *compilation) {
    NodeList used = body_reachable(compilation->graph, compilation->last);
    Graph *graph = graph_like(compilation->graph);
    const Node **images = NEW(graph->arena, const Node *, compilation->graph->nodes.count);
    for (int i = 0; i < used.count; i++) {
        Node draft = *used.items[i];
        draft.sources = images_of_sources(graph, images, &draft);
        draft.attributes[KEY_MADE] = 0;
        images[draft.id] = graph_add(graph, &draft);
    }
    adopt(compilation, graph, images);
}

const Verdict *sugar_remove(Compilation *compilation) {
    if (!may_have_sugar(compilation->graph)) {
        return NULL;
    }
    Graph *written = compilation->graph;
    const Node *last = compilation->last;
    const Verdict *verdict = copy_without_sugar(compilation);
    // The second copy would hide a binding that is never used.
    verdict = verdict ? verdict : check_all_reachable(written, last);
    if (!verdict) {
        copy_without_marks(compilation);
    }
    return verdict;
}
