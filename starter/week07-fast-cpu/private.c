// Finding the one loop that each scratch array is used in.
#include "private.h"

typedef struct Scope {
    struct Scope *outer;
    int depth; // 1 for a whole kernel
    Block declarations;
} Scope;

typedef struct {
    Arena *arena;
    Scope **homes;        // by the array's number: the innermost scope around all uses so far
    LIST(Scope *) scopes; // in the order in which their blocks begin
    int next;
} Search;

static Scope *common_scope(Scope *a, Scope *b) {
    while (a != b && a->outer && b->outer) {
        if (a->depth > b->depth) {
            a = a->outer;
        } else {
            b = b->outer;
        }
    }
    return a->outer ? b : a;
}

static void touch(Search *search, const Array *array, Scope *scope) {
    if (array && array->storage == STORAGE_SCRATCH) {
        Scope **home = &search->homes[array->number];
        *home = *home ? common_scope(*home, scope) : scope;
    }
}

static void search_block(Search *search, Block block, Scope *outer) {
    Scope *scope = NEW(search->arena, Scope, 1);
    *scope = (Scope){outer, .depth = outer->depth + 1};
    PUSH(search->arena, &search->scopes, scope);
    for (int i = 0; i < block.count; i++) {
        touch(search, block.items[i].from.array, scope);
        touch(search, block.items[i].to.array, scope);
        if (block.items[i].body.count > 0) {
            search_block(search, block.items[i].body, scope);
        }
    }
}

// It meets the blocks in the same order as search_block did.
static Block with_declarations(Search *search, Block block) {
    Block result = search->scopes.items[search->next++]->declarations;
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        if (statement.body.count > 0) {
            statement.body = with_declarations(search, statement.body);
        }
        PUSH(search->arena, &result, statement);
    }
    return result;
}

void private_declare(Program *program, int64_t most_elements) {
    Arena *arena = program->graph->arena;
    Search search = {arena, .homes = NEW(arena, Scope *, program->locals.count)};
    Scope whole = {0};
    for (int i = 0; i < program->kernels.count; i++) {
        search_block(&search, program->kernels.items[i], &whole);
    }
    for (int i = 0; i < program->locals.count; i++) {
        Array *array = program->locals.items[i];
        Scope *home = search.homes[i];
        if (home && home->depth > 1 && array->count <= most_elements) {
            array->storage = STORAGE_PRIVATE;
            Address start = {array, graph_int(program->graph, 0)};
            PUSH(arena, &home->declarations, ((Statement){STATEMENT_DECLARE, .to = start}));
        }
    }
    for (int i = 0; i < program->kernels.count; i++) {
        program->kernels.items[i] = with_declarations(&search, program->kernels.items[i]);
    }
}
