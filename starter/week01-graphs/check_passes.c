// The passes that decide whether a program is valid.
#include <inttypes.h>
#include <string.h>

#include "check.h"
#include "parser.h"

// A program must stay below each of these.
enum { NODE_BUDGET = 100, EDGE_BUDGET = 300, COST_BUDGET = 1000000 };

static const Place whole_file = {0, 0};

const Verdict *check_size(Compilation *compilation) {
    size_t limit = compilation->language->source_limit;
    if (compilation->source.length <= limit) {
        return NULL;
    }
    return verdict_new(compilation->arena, OUTCOME_OVERBUDGET, whole_file,
                       "the file is longer than %zu bytes", limit);
}

static bool looks_like_utf16(Slice source) {
    Slice mark = {source.start, 2};
    return source.length >= 2 && (slice_equals(mark, "\xff\xfe") || slice_equals(mark, "\xfe\xff"));
}

static bool has_only_cr_endings(Slice source) {
    return memchr(source.start, '\r', source.length) && !memchr(source.start, '\n', source.length);
}

const Verdict *check_syntax(Compilation *compilation) {
    if (looks_like_utf16(compilation->source)) {
        return verdict_new(compilation->arena, OUTCOME_REJECTED, (Place){1, 1},
                           "the file is in UTF-16; save it as UTF-8");
    }
    Parser parser = parser_new(compilation->graph, compilation->source);
    compilation->last = parse_file(&parser);
    compilation->assertion = parser.assertion;
    compilation->extra_assert = parser.extra_assert;
    if (!compilation->last && !parser.verdict) {
        fail("a parse_ function failed without calling parser_reject or parser_expected");
    }
    if (parser.verdict && parser.verdict->outcome == OUTCOME_REJECTED &&
        parser.token.kind == TOKEN_END && has_only_cr_endings(compilation->source)) {
        return verdict_new(compilation->arena, OUTCOME_REJECTED, parser.verdict->place,
                           "%s; the lines end in CR alone, which does not end a comment",
                           parser.verdict->why);
    }
    return parser.verdict;
}

const Verdict *check_budget(Compilation *compilation) {
    NodeList nodes = compilation->graph->nodes;
    int edges = 0;
    for (int i = 0; i < nodes.count; i++) {
        edges += nodes.items[i]->source_count;
    }
    if (nodes.count < NODE_BUDGET && edges < EDGE_BUDGET) {
        return NULL;
    }
    return verdict_new(compilation->arena, OUTCOME_OVERBUDGET, whole_file,
                       "%d nodes and %d edges; there must be fewer than %d and %d", nodes.count,
                       edges, NODE_BUDGET, EDGE_BUDGET);
}

const Verdict *check_types(Compilation *compilation) {
    NodeList nodes = compilation->graph->nodes;
    for (int id = 0; id < nodes.count; id++) {
        if (nodes.items[id]->fault) {
            return nodes.items[id]->fault;
        }
    }
    return NULL;
}

static const Verdict *check_assertion(Compilation *compilation) {
    Graph *graph = compilation->graph;
    const Node *assertion = compilation->assertion;
    if (compilation->extra_assert) {
        return compilation->extra_assert;
    }
    if (assertion && assertion != compilation->last) {
        return REJECT(graph, assertion, "the assert must be the value of the last binding");
    }
    if (!assertion && compilation->purpose == PURPOSE_RUN) {
        return verdict_new(graph->arena, OUTCOME_REJECTED, whole_file, "there is no assert");
    }
    if (!assertion && compilation->last->type.kind == KIND_NOTHING) {
        return REJECT(graph, compilation->last, "the last binding is void: it computes nothing");
    }
    return NULL;
}

const Verdict *check_file(Compilation *compilation) {
    const Node *last = compilation->last;
    compilation->root = last == compilation->assertion ? last->sources[0] : last;
    const Verdict *verdict = check_assertion(compilation);
    if (!verdict) {
        verdict = check_all_reachable(compilation->graph, last);
    }
    return verdict ? verdict : check_no_free_params(compilation->graph, last);
}

const Verdict *check_proofs(Compilation *compilation) {
    Graph *graph = compilation->graph;
    const Verdict *verdict = NULL;
    for (int id = 0; !verdict && id < graph->nodes.count; id++) {
        const Node *node = graph->nodes.items[id];
        const OpInfo *info = &graph->language->ops[node->op];
        verdict = info->prove ? info->prove(graph, node) : NULL;
    }
    return verdict;
}

const Verdict *check_cost(Compilation *compilation) {
    int64_t cost = cost_of(compilation->graph, compilation->last);
    if (cost < COST_BUDGET) {
        return NULL;
    }
    return verdict_new(compilation->arena, OUTCOME_OVERBUDGET, whole_file,
                       "the program costs %s%" PRId64 "; it must cost less than %d",
                       cost == INT64_MAX ? "more than " : "", cost, COST_BUDGET);
}
