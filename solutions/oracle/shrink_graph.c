// Shrinking by editing nodes, from the root down, so that the first edits to hold remove the most.
// Structure goes first, and the numbers that are left are tidied last.
#include "shrinker.h"

#include "binary32.h"
#include "body.h"
#include "interpreter.h"
#include "resize.h"
#include "sketch.h"
#include "stand_ins.h"
#include "week02.h"
#include "written.h"

// An assert writes out every element, and the shrinker tries many.
enum { LARGEST_NEW_ROOT = 1 << 12 };

// A result of more lines than this gets a second search, in which the root is used 2^6 times.
enum { FEW_LINES = 10, DOUBLINGS = 6 };

// Every candidate is a node of one graph, so a node that an edit does not touch stays the same.
typedef struct {
    Shrinker *shrinker;
    Graph *graph;
    const Node *root;
    const Node *expected; // NULL if the program has no assert
    int64_t weight;
    Arena facts;              // holds the next two, until the root changes
    NodeMap reached;          // the nodes that `root` reaches
    Interpreter *interpreter; // has run `root`; NULL if that cannot be run as it is written
    int edits;
    int doublings; // that every candidate gets on top of its root
} Search;

static bool is_valid(const Search *search) {
    Outcome outcome = search->shrinker->original.outcome;
    return outcome == OUTCOME_MATCH || outcome == OUTCOME_MISMATCH;
}

static void settle_on(Search *search, const Node *root, const Node *expected) {
    search->root = root;
    search->expected = expected;
    search->weight = stand_ins_weigh(search->graph, root);
    arena_free(&search->facts);
    search->reached = (NodeMap){0};
    NodeList nodes = body_reachable(search->graph, root);
    for (int i = 0; i < nodes.count; i++) {
        node_map_put(&search->facts, &search->reached, nodes.items[i], nodes.items[i]);
    }
    search->interpreter = NULL;
    if (is_valid(search) && search->graph->language->week < 6 &&
        interpreter_can_afford(search->graph, root)) {
        search->interpreter = interpreter_new(&search->facts, search->graph, root);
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

// The same value, by twice as many paths for each doubling.
static const Node *doubled(const Search *search, const Node *root) {
    for (int i = 0; i < search->doublings; i++) {
        root = graph_binary(search->graph, OP_MAX, root, root);
    }
    return root;
}

static bool try_root(Search *search, const Node *root) {
    Graph *graph = search->graph;
    if (search->expected && root->type.kind == KIND_EFFECT) {
        root =
            graph_binary(graph, OP_AFTER, graph_int(graph, 0), root); // the buffers show its work
    }
    int64_t size = shape_size(root->type.shape);
    if (shrinker_is_spent(search->shrinker) ||
        (size > LARGEST_NEW_ROOT && size > shape_size(search->root->type.shape))) {
        return false;
    }
    int64_t weight = stand_ins_weigh(graph, root);
    search->shrinker->effort += weight;
    if (weight >= search->weight) {
        return false;
    }
    Arena scratch = {0};
    const Node *top = doubled(search, root);
    const Node *last = search->expected ? assert_on(search, &scratch, top) : top;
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

// With sugar about, a node's elements come from a program of its own. One that cannot stand alone,
// as in a loop, is given the least that its bounds allow, or ones.
static const int32_t *value_of(const Search *search, const Node *node) {
    Graph *graph = search->graph;
    if (graph->language->week < 6 || !is_valid(search)) {
        return search->interpreter ? interpreter_last_value(search->interpreter, node) : NULL;
    }
    int64_t size = shape_size(node->type.shape);
    if (node->source_count == 0 || size > LARGEST_NEW_ROOT) {
        return NULL;
    }
    int32_t *elements = NEW(graph->arena, int32_t, size);
    Arena scratch = {0};
    const int32_t *result =
        node->type.dtype == DTYPE_VOID ? NULL : example_result(&scratch, graph, node);
    int32_t plain = node->type.dtype == DTYPE_F32  ? binary32_bits(1.0f)
                    : node->bounds.low > INT32_MIN ? (int32_t)node->bounds.low
                                                   : 1;
    for (int64_t i = 0; i < size; i++) {
        elements[i] = result ? result[i] : plain;
    }
    arena_free(&scratch);
    search->shrinker->effort += search->weight / 8;
    return elements;
}

static void sweep(Search *search, StandIns *find) {
    Graph *graph = search->graph;
    NodeList nodes = body_reachable(graph, search->root);
    for (int i = nodes.count - 1; i >= 0 && !shrinker_is_spent(search->shrinker); i--) {
        const Node *node = nodes.items[i];
        while (node && node_map_get(&search->reached, node)) {
            NodeList stand_ins = find(graph, search->root, node, value_of(search, node));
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

static void try_shorter_axis(Search *search, int32_t length) {
    const int32_t shorter[] = {1, 2, (length + 1) / 2, length - 1};
    for (int i = 0; i < COUNT_OF(shorter) && shorter[i] < length; i++) {
        if (try_root(search, resize_axes(search->graph, search->root, length, shorter[i]))) {
            return;
        }
    }
}

// Tries each length that some axis has, longest first.
static void shorten_axes(Search *search) {
    for (int64_t tried = INT64_MAX; tried > 2 && !shrinker_is_spent(search->shrinker);) {
        NodeList nodes = body_reachable(search->graph, search->root);
        int32_t length = 1;
        for (int i = 0; i < nodes.count; i++) {
            Shape shape = nodes.items[i]->type.shape;
            for (int axis = 0; axis < shape.rank; axis++) {
                int32_t extent = shape.extents[axis];
                length = extent > length && extent < tried ? extent : length;
            }
        }
        try_shorter_axis(search, length);
        tried = length;
    }
}

static void search_until_stuck(Search *search) {
    int edits = 0;
    do {
        edits = search->edits;
        cut_short(search);
        while (try_inputs(search, search->root)) {
        }
        if (search->graph->language->week >= 4) {
            shorten_axes(search);
        }
        sweep(search, stand_ins_smaller);
    } while (search->edits > edits);
    sweep(search, stand_ins_plainer);
    if (search->edits > edits) {
        sweep(search, stand_ins_smaller);
    }
}

static int count_lines(Slice text) {
    int count = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += text.start[i] == '\n';
    }
    return count;
}

// Some faults show only once a node has been met many times, and then every edit hides them. With
// the root doubled, the many paths come cheap, and the tangle that supplied them can go.
static void search_with_doublings(Search *search) {
    Slice before = search->shrinker->best;
    int edits = search->edits;
    search->doublings = DOUBLINGS;
    search_until_stuck(search);
    if (search->edits > edits) {
        const Node *root = doubled(search, search->root);
        search->doublings = 0;
        settle_on(search, root, search->expected);
        search_until_stuck(search);
    }
    if (count_lines(search->shrinker->best) >= count_lines(before)) {
        search->shrinker->best = before;
    }
}

bool shrink_graph(Shrinker *shrinker) {
    if (!shrinker->original.compilation->last) {
        return false;
    }
    Slice source = shrinker->best;
    Compilation *original = written_parse(shrinker->arena, shrinker->language, source);
    const Node *last = original->last;
    if (!shrinker_offer(shrinker, example_write(shrinker->arena, original->graph, last))) {
        return false;
    }
    Search search = {.shrinker = shrinker, .graph = original->graph};
    bool has_assert = last->op == OP_ASSERT && last->source_count == 2;
    settle_on(&search, has_assert ? last->sources[0] : last, has_assert ? last->sources[1] : NULL);
    search_until_stuck(&search);
    if (count_lines(shrinker->best) > FEW_LINES) {
        search_with_doublings(&search);
    }
    arena_free(&search.facts);
    if (shrinker->best.length > source.length) {
        shrinker->best = source;
    }
    return true;
}
