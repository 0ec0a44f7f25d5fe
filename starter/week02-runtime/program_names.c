// Gives each expression a STATEMENT_LET, in the outermost block where its variables are known.
// Expressions are pure and cannot fail, so computing one early is always safe.
#include "program.h"
#include "week02.h"

typedef struct {
    int depth;
    bool is_closed;
} Scope;

typedef struct {
    Builder builder;
    LIST(Scope *) scopes; // the open ones, by depth
    NodeMap homes;        // from a named node to the Scope that holds it
    NodeList stack;
} Naming;

static const Scope *home_of(const Naming *naming, const Node *node) {
    const Scope *home =
        node_is_literal(node) ? naming->scopes.items[0] : node_map_get(&naming->homes, node);
    home = home && !home->is_closed ? home : NULL;
    if (!home && node->op == OP_VARIABLE) {
        fail("the loop form uses a variable before it is set, or outside its block");
    }
    return home;
}

// Names `node` if all of its sources have names. Otherwise pushes those that have none.
static void name_or_wait(Naming *naming, const Node *node) {
    Arena *arena = naming->builder.arena;
    int waiting = naming->stack.count;
    // A vector stays where it is used: hoisted past a parallel loop, it would go through memory.
    int depth = node->type.shape.rank > 0 ? naming->scopes.count - 1 : 0;
    for (int i = node->source_count - 1; i >= 0; i--) {
        const Scope *home = home_of(naming, node->sources[i]);
        if (!home) {
            PUSH(arena, &naming->stack, node->sources[i]);
        } else if (home->depth > depth) {
            depth = home->depth;
        }
    }
    if (naming->stack.count == waiting) {
        builder_emit_at(&naming->builder, depth, (Statement){STATEMENT_LET, .value = node});
        node_map_put(arena, &naming->homes, node, naming->scopes.items[depth]);
    }
}

static void name_expression(Naming *naming, const Node *root) {
    if (root) {
        PUSH(naming->builder.arena, &naming->stack, root);
    }
    while (naming->stack.count > 0) {
        const Node *top = naming->stack.items[naming->stack.count - 1];
        if (home_of(naming, top)) {
            naming->stack.count--;
        } else {
            name_or_wait(naming, top);
        }
    }
}

static void name_block(Naming *naming, Block block, const Node *const *counters, int count) {
    Arena *arena = naming->builder.arena;
    Scope *scope = NEW(arena, Scope, 1);
    scope->depth = naming->scopes.count;
    PUSH(arena, &naming->scopes, scope);
    for (int i = 0; i < count; i++) {
        node_map_put(arena, &naming->homes, counters[i], scope);
    }
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        name_expression(naming, statement.from.offset);
        name_expression(naming, statement.value);
        name_expression(naming, statement.to.offset);
        if (statement.kind == STATEMENT_LOOP || statement.kind == STATEMENT_IF) {
            builder_open(&naming->builder, statement);
            name_block(naming, statement.body, &statement.variable, statement.variable ? 1 : 0);
            builder_close(&naming->builder);
            continue;
        }
        if (statement.kind != STATEMENT_LET) { // one that was there already has done its job above
            builder_emit(&naming->builder, statement);
        }
        if (statement.variable) {
            node_map_put(arena, &naming->homes, statement.variable, scope);
        }
    }
    scope->is_closed = true;
    naming->scopes.count--;
}

static void add_counters(Arena *arena, Block host, NodeList *counters) {
    for (int i = 0; i < host.count; i++) {
        if (host.items[i].kind == STATEMENT_LOOP) {
            PUSH(arena, counters, host.items[i].variable);
            add_counters(arena, host.items[i].body, counters);
        }
    }
}

const Verdict *program_name_values(Compilation *compilation) {
    Program *program = compilation->program;
    NodeList counters = {0};
    add_counters(compilation->arena, program->host, &counters);
    for (int i = 0; i < program->kernels.count; i++) {
        Naming naming = {.builder = {.arena = compilation->arena}};
        name_block(&naming, program->kernels.items[i], counters.items, counters.count);
        program->kernels.items[i] = naming.builder.top;
    }
    return NULL;
}
