// Shrinking by editing nodes, from the root down, so that the first edits to hold remove the most.
// Structure goes first, and the numbers that are left are tidied last.
#include "shrinker.h"

#include "body.h"
#include "interpreter.h"
#include "sketch.h"
#include "stand_ins.h"
#include "week02.h"

// Every candidate is a node of one graph, so a node that an edit does not touch stays the same.
typedef struct {
    Shrinker *shrinker;
    Graph *graph;
    const Node *root;
    const Node *expected; // NULL if the program has no assert
    int64_t weight;
    NodeMap reached;          // the nodes that `root` reaches
    Interpreter *interpreter; // has run `root`; NULL if that cannot be run
    int edits;
} Search;

static bool is_valid(const Search *search) {
    Outcome outcome = search->shrinker->original.outcome;
    return outcome == OUTCOME_MATCH || outcome == OUTCOME_MISMATCH;
}

static void settle_on(Search *search, const Node *root, const Node *expected) {
    search->root = root;
    search->expected = expected;
    search->weight = stand_ins_weigh(search->graph, root);
    search->reached = (NodeMap){0};
    NodeList nodes = body_reachable(search->graph, root);
    for (int i = 0; i < nodes.count; i++) {
        node_map_put(search->graph->arena, &search->reached, nodes.items[i], nodes.items[i]);
    }
    search->interpreter = NULL;
    if (is_valid(search) && interpreter_can_afford(search->graph, root)) {
        search->interpreter = interpreter_new(search->graph, root);
        interpreter_run(search->interpreter);
    }
    search->edits++;
}

// An assert on `root` that gives the original's outcome, if any does. NULL if `root` is not valid.
static const Node *assert_on(const Search *search, Arena *scratch, const Node *root) {
    Graph *graph = search->graph;
    if (!is_valid(search)) {
        bool keeps = root->fault || type_matches(root->type, search->root->type) ||
                     root->type.dtype == DTYPE_VOID;
        const Node *expected = keeps ? search->expected : sketch_constant(graph, root->type, NULL);
        return graph_binary(graph, OP_ASSERT, root, expected);
    }
    const Node *assertion = example_true_assertion(scratch, graph, root);
    if (assertion && search->shrinker->original.outcome == OUTCOME_MISMATCH) {
        Random random = random_new(0, 0);
        return example_near_miss(graph, assertion, &random);
    }
    return assertion;
}

static bool try_root(Search *search, const Node *root) {
    Graph *graph = search->graph;
    if (search->expected && root->type.kind == KIND_EFFECT) {
        root =
            graph_binary(graph, OP_AFTER, graph_int(graph, 0), root); // the buffers show its work
    }
    if (shrinker_is_spent(search->shrinker)) {
        return false;
    }
    int64_t weight = stand_ins_weigh(graph, root);
    search->shrinker->effort += weight;
    if (weight >= search->weight) {
        return false;
    }
    Arena scratch = {0};
    const Node *last = search->expected ? assert_on(search, &scratch, root) : root;
    bool is_kept = last && shrinker_offer(search->shrinker, example_write(&scratch, graph, last));
    arena_free(&scratch);
    if (is_kept) {
        settle_on(search, root, search->expected ? last->sources[1] : NULL);
    }
    return is_kept;
}

static bool computes(const Node *node) {
    return node->source_count > 0 && node->type.kind != KIND_MEMORY;
}

// Looks for an early node that shows the fault by itself, by bisection.
static void cut_short(Search *search) {
    NodeList nodes = body_reachable(search->graph, search->root);
    int low = 0;
    int high = nodes.count - 1;
    while (low < high) {
        int middle = low + (high - low) / 2;
        int position = middle;
        while (position < high && !computes(nodes.items[position])) {
            position++;
        }
        if (position < high && try_root(search, nodes.items[position])) {
            high = middle;
        } else {
            low = position + 1;
        }
    }
}

// Tries each input of `node` as the root, and for a store the value that it stores as well.
static bool try_inputs(Search *search, const Node *node) {
    for (int i = node->source_count - 1; i >= node_first_input(node); i--) {
        const Node *input = node->sources[i];
        bool is_store = input->op == OP_STORE && !input->fault;
        if ((is_store && try_root(search, input->sources[1])) ||
            (computes(input) && try_root(search, input))) {
            return true;
        }
    }
    return false;
}

static void sweep(Search *search, StandIns *find) {
    Graph *graph = search->graph;
    NodeList nodes = body_reachable(graph, search->root);
    for (int i = nodes.count - 1; i >= 0 && !shrinker_is_spent(search->shrinker); i--) {
        const Node *node = nodes.items[i];
        while (node && node_map_get(&search->reached, node)) {
            const int32_t *value =
                search->interpreter ? interpreter_last_value(search->interpreter, node) : NULL;
            NodeList stand_ins = find(graph, search->root, node, value);
            const Node *old = node;
            node = NULL;
            for (int k = 0; k < stand_ins.count && !node; k++) {
                const Node *new = stand_ins.items[k];
                if (try_root(search, sketch_replace(graph, search->root, old, new))) {
                    // A node from lower down will have its own turn.
                    node = new->id > nodes.items[nodes.count - 1]->id ? new : old;
                }
            }
        }
    }
}

static void search_until_stuck(Search *search) {
    int edits = 0;
    do {
        edits = search->edits;
        cut_short(search);
        while (try_inputs(search, search->root)) {
        }
        sweep(search, stand_ins_smaller);
    } while (search->edits > edits);
    sweep(search, stand_ins_plainer);
    if (search->edits > edits) {
        sweep(search, stand_ins_smaller);
    }
}

bool shrink_graph(Shrinker *shrinker) {
    Compilation *original = shrinker->original.compilation;
    const Node *last = original->last;
    if (!last) {
        return false;
    }
    Slice source = shrinker->best;
    if (!shrinker_offer(shrinker, example_write(shrinker->arena, original->graph, last))) {
        return false;
    }
    Search search = {.shrinker = shrinker, .graph = original->graph};
    bool has_assert = last->op == OP_ASSERT && last->source_count == 2;
    settle_on(&search, has_assert ? last->sources[0] : last, has_assert ? last->sources[1] : NULL);
    search_until_stuck(&search);
    if (shrinker->best.length > source.length) {
        shrinker->best = source;
    }
    return true;
}
