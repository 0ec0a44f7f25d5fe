// Each kind of test grows programs until one will do. Growing keeps to the language's rules, but a
// program may still pass week 1's budgets, give NaN, or ignore its inputs.
#include "generate.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "body.h"
#include "check.h"
#include "clutter.h"
#include "grow.h"
#include "large.h"
#include "scopes.h"
#include "trial.h"
#include "twin.h"
#include "written.h"

// Most tests take one or two. To need them all, the checker must be refusing everything.
enum { MOST_ATTEMPTS = 1000, WEEK01_BYTES = 4096, HEADING_BYTES = 200 };

struct Draft {
    Graph *graph;
    Random *random;
    Example program;
    const char *directives;
    Twin twin; // only if `change` is set
};

static Grower new_grower(const Draft *draft) {
    static const int edge_percents[] = {0, 5, 15, 50};
    int week = draft->graph->language->week;
    Grower grower = {draft->graph, draft->random, .week = week, .functions_left = 3};
    grower.edge_percent = RANDOM_ITEM(draft->random, edge_percents);
    grower.fuel = random_between(draft->random, 4, week == 1 ? 16 : 28);
    grower.loops_left = week >= 3 ? random_between(draft->random, 1, 5) : 0;
    if (week >= 4) {
        // A long axis is one that clang may vectorise, with some elements left over.
        static const int32_t lengths[] = {2, 3, 4, 4, 5, 6, 6, 8, 9, 17, 35};
        grower.extents[0] = random_between(draft->random, 2, 3);
        grower.extents[1] = random_between(draft->random, 2, 4);
        grower.extents[2] = RANDOM_ITEM(draft->random, lengths);
        grower.loops_left = random_below(draft->random, 4);
    }
    if (week >= 2) {
        grow_buffers(&grower);
    }
    return grower;
}

// Week 1 has no memory to show the work in, so the root is one sum of several parts.
static const Node *grow_week01_root(Grower *grower) {
    Scope scope = grow_scope(grower, 0);
    Dtype dtype = random_chance(grower->random, 10) ? DTYPE_BOOL : DTYPE_I32;
    const Node *root = random_chance(grower->random, 70) ? grow_call(&scope, dtype, 0, 3)
                                                         : grow_scalar(&scope, dtype, 4);
    while (dtype == DTYPE_I32 && grower->fuel > 0) {
        root = graph_binary(grower->graph, OP_ADD, root, grow_scalar(&scope, dtype, 3));
    }
    return root;
}

// Statements, some of which store whole results, and then perhaps a result as the root.
static const Node *grow_tensor_root(Grower *grower, bool may_be_effect) {
    enum { RESULT_FUEL = 5 };
    Random *random = grower->random;
    Scope scope = grow_scope(grower, 0);
    const Node *block = NULL;
    for (int count = random_below(random, 4); count > 0; count--) {
        const Node *statement =
            random_chance(random, 30) ? grow_output(&scope, count) : grow_statement(&scope, 2);
        block = grow_after(&scope, statement, block);
    }
    if (block && may_be_effect && random_chance(random, 30)) {
        return block;
    }
    grower->fuel = grower->fuel < RESULT_FUEL ? RESULT_FUEL : grower->fuel;
    return grow_after(&scope, grow_result(&scope), block);
}

static const Node *grow_root(Grower *grower, bool may_be_effect) {
    if (random_chance(grower->random, grower->week >= 4 ? 3 : 25)) {
        return grow_table(grower);
    }
    if (grower->week >= 4 && random_chance(grower->random, 80)) {
        return grow_tensor_root(grower, may_be_effect);
    }
    if (grower->week == 1) {
        return grow_week01_root(grower);
    }
    Random *random = grower->random;
    Scope scope = grow_scope(grower, 0);
    int count = random_between(random, 1, 4);
    const Node *block = grow_block(&scope, count, random_between(random, 1, 3));
    if (may_be_effect && random_chance(random, 50)) {
        return block;
    }
    const Memory *memory = &scope.order.memories[random_below(random, scope.memory_count)];
    if (memory->last_write && random_chance(random, 50)) {
        return grow_after(&scope, memory->node, block);
    }
    int rank = random_chance(random, 80) ? 0 : random_between(random, 1, 2);
    Type type = grow_type(grower, memory->node->type.dtype, rank);
    return grow_after(&scope, grow_value(&scope, type, 3), block);
}

// At -O2, clang 14 turns `x < 0 ? -0.0f : x` into `x <= 0 ? -0.0f : x`. No test should fail a right
// compiler for that, so the literal is kept from anything that might compare or select it.
static bool may_mislead_clang(Graph *graph, const Node *root) {
    const Node *minus_zero = graph_literal(graph, DTYPE_F32, INT32_MIN);
    NodeList nodes = body_reachable(graph, root);
    for (int i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        for (int k = 0; node->op != OP_ADD && node->op != OP_MUL && k < node->source_count; k++) {
            if (node->sources[k] == minus_zero) {
                return true;
            }
        }
    }
    return false;
}

// Returns the last binding, or NULL if the program is not a MATCH.
static const Node *write_program(Draft *draft, const Node *root, bool has_assert) {
    Graph *graph = draft->graph;
    if (graph->language->week >= 2 && may_mislead_clang(graph, root)) {
        return NULL;
    }
    const Node *last = has_assert ? example_true_assertion(graph->arena, graph, root) : root;
    if (!last) {
        return NULL;
    }
    draft->program = example_write(graph->arena, graph, last);
    if (graph->language->week >= 6) {
        const Compilation *plain = draft->program.compilation;
        Slice source = graph->language->week >= 7
                           ? large_request_axes(graph->arena, plain->source, draft->random)
                           : plain->source;
        Slice scoped = scopes_add(graph->arena, source, draft->random);
        draft->program = example_read(graph->arena, plain->language, plain->purpose, scoped);
    }
    bool fits =
        graph->language->week > 1 || draft->program.text.length + HEADING_BYTES <= WEEK01_BYTES;
    return fits && draft->program.outcome == OUTCOME_MATCH ? last : NULL;
}

static bool attempt_run(Draft *draft) {
    Grower grower = new_grower(draft);
    const Node *assertion = write_program(draft, grow_root(&grower, false), true);
    if (!assertion) {
        return false;
    }
    draft->twin = twin_make(draft->graph, assertion, draft->random);
    return draft->twin.example.outcome != OUTCOME_OVERBUDGET;
}

// Whether the kernel changes some element in both trials, and not to the same thing.
static bool outputs_differ(Signature a, Signature b) {
    for (int i = 0; i < a.count; i++) {
        const KernelArray *x = &a.items[i];
        const KernelArray *y = &b.items[i];
        for (int64_t k = 0; k < x->size; k++) {
            if (x->after[k] != x->before[k] && y->after[k] != y->before[k] &&
                x->after[k] != y->after[k]) {
                return true;
            }
        }
    }
    return false;
}

static bool write_small_kernel(Draft *draft) {
    Grower grower = new_grower(draft);
    grower.edge_percent /= 3;
    const Node *root = grow_root(&grower, true);
    bool has_assert = root->type.kind != KIND_EFFECT && random_chance(draft->random, 50);
    return write_program(draft, root, has_assert) != NULL;
}

static bool write_large_kernel(Draft *draft) {
    Graph *graph = draft->graph;
    if (random_chance(draft->random, 35)) {
        return write_program(draft, large_loops(graph, draft->random), false) != NULL;
    }
    draft->program = example_read(graph->arena, written_checker(graph->language), PURPOSE_TRANSLATE,
                                  large_layers(graph->arena, draft->random));
    return draft->program.outcome == OUTCOME_MATCH;
}

// A large program has so many outputs that luck plays little part, and fewer trials will do.
static bool attempt_render(Draft *draft) {
    bool is_large = draft->graph->language->week >= 7 && random_chance(draft->random, 70);
    if (!(is_large ? write_large_kernel(draft) : write_small_kernel(draft))) {
        return false;
    }
    Signature previous = {0};
    for (int seed = 0; seed < (is_large ? 2 : 4); seed++) {
        Signature trial = trial_run(draft->program.compilation, TRIAL_MODERATE, seed);
        if (!trial_is_telling(trial) || (seed > 0 && !outputs_differ(previous, trial))) {
            return false;
        }
        previous = trial;
    }
    return true;
}

static bool may_vary(Graph *graph, const Node *root) {
    const Body *body = body_of(graph, root);
    for (int i = 0; i < body->count; i++) {
        if (body->steps[i].node->op == OP_PARAM) {
            return !interval_is_fixed(root->bounds);
        }
    }
    return false;
}

// The cost is that of the body before it was cluttered, so no compiler has a say in it.
static bool attempt_simplify(Draft *draft) {
    Graph *graph = draft->graph;
    Grower grower = new_grower(draft);
    grower.functions_left = 1;
    grower.fuel /= 2;
    Scope scope = grow_scope(&grower, 0);
    const Node *call = grow_call(&scope, DTYPE_I32, 0, 2);
    const Node *plain = call->sources[0];
    const Node *cluttered = clutter_body(graph, draft->random, plain);
    int64_t cost = cost_of(graph, plain);
    if (!may_vary(graph, plain) || cost_of(graph, cluttered) < cost + 2) {
        return false;
    }
    draft->directives = text_format(graph->arena, "# cost: %" PRId64 "\n", cost);
    call = sketch_with_source(graph, call, 0, cluttered);
    return write_program(draft, call, random_chance(draft->random, 50)) != NULL;
}

static const TestKind kinds[] = {
    {"run", 1, MANY, attempt_run},
    {"render", 2, MANY, attempt_render},
    {"simplify", 1, 1, attempt_simplify},
};

const TestKind *generate_find_kind(const char *name) {
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(kinds[i].name, name) == 0) {
            return &kinds[i];
        }
    }
    return NULL;
}

static void write_file(const char *path, const char *heading, Slice program) {
    FILE *file = fopen(path, "wb");
    if (!file || fprintf(file, "%s%.*s", heading, (int)program.length, program.start) < 0 ||
        fclose(file) != 0) {
        fail("cannot write %s: %s", path, strerror(errno));
    }
}

static void write_test(const Draft *draft, uint64_t seed, int number, const char *folder) {
    Arena *arena = draft->graph->arena;
    const char *stem = text_format(arena, "random_%" PRIu64 "_%04d", seed, number);
    const char *title = text_format(arena, "# Random program %d of seed %" PRIu64, number, seed);
    write_file(text_format(arena, "%s/%s.uir", folder, stem),
               text_format(arena, "%s.\n%s", title, draft->directives), draft->program.text);
    const Twin *twin = &draft->twin;
    if (twin->change) {
        const char *prefix = twin->example.outcome == OUTCOME_REJECTED ? "rejected" : "mismatch";
        write_file(text_format(arena, "%s/%s_%s.uir", folder, prefix, stem),
                   text_format(arena, "%s, but %s.\n", title, twin->change), twin->example.text);
    }
}

void generate_test(const Language *language, const TestKind *kind, uint64_t seed, int number,
                   const char *folder) {
    Random random = random_new(seed, (uint64_t)number * COUNT_OF(kinds) + (uint64_t)(kind - kinds));
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        Arena arena = {0};
        const Language *own =
            language->week > kind->last_week ? language_new(&arena, kind->last_week) : language;
        Draft draft = {graph_new(&arena, written_language(&arena, own)), &random, .directives = ""};
        bool is_good = kind->attempt(&draft);
        if (is_good) {
            write_test(&draft, seed, number, folder);
        }
        arena_free(&arena);
        if (is_good) {
            return;
        }
    }
    fail("no %s test came of %d attempts", kind->name, MOST_ATTEMPTS);
}
