// Finding a loop's one store, and putting a narrower loop in its place.
#include "idle.h"

Narrowing narrowing_new(Editor *editor, Block kernel) {
    Survey survey = survey_of(editor->graph, kernel);
    return (Narrowing){editor, .whole = census_of(&survey)};
}

static int touch_count(const Census *census, const Array *array) {
    const Touches *touches = census_touches(census, array);
    return touches->reads.count + touches->writes.count;
}

// Writes to scratch that only this loop touches do not count: as private.h says, such an array
// carries nothing from one turn to the next.
static const Statement *only_store(const Survey *body, const Census *inside, const Census *whole) {
    const Statement *store = NULL;
    for (int i = 0; i < body->accesses.count; i++) {
        const Access *access = &body->accesses.items[i];
        const Array *array = access->address.array;
        bool is_own = array->storage == STORAGE_SCRATCH &&
                      touch_count(inside, array) == touch_count(whole, array);
        if (access->is_write && !is_own) {
            if (store || access->statement->kind != STATEMENT_STORE) {
                return NULL;
            }
            store = access->statement;
        }
    }
    return store;
}

// A thousand loops may add to one array, and the answer takes a look at them all.
static bool avoids_minus_zero(Narrowing *narrowing, const Array *array) {
    NodeMap *answers = &narrowing->avoids_minus_zero;
    if (node_map_get_number(answers, array->key) == 0) {
        bool avoids = idle_avoids_minus_zero(array, census_touches(&narrowing->whole, array));
        node_map_put_number(narrowing->editor->arena, answers, array->key, avoids ? 2 : 1);
    }
    return node_map_get_number(answers, array->key) == 2;
}

Window idle_window(Narrowing *narrowing, const Statement *loop) {
    Editor *editor = narrowing->editor;
    Survey body = survey_of(editor->graph, loop->body);
    Census inside = census_of(&body);
    const Statement *store = only_store(&body, &inside, &narrowing->whole);
    if (!store) {
        return (Window){editor_int(editor, 0), loop_turns(loop)};
    }
    const Array *array = store->to.array;
    Idle idle = {fences_new(editor, loop, &body), store, census_touches(&inside, array),
                 avoids_minus_zero(narrowing, array)};
    idle_fence_update(&idle);
    idle_fence_fold(&idle);
    return fences_window(&idle.fences);
}

static const void *mark(void *context, const Node *node) {
    (void)context;
    return node;
}

// A window's start may use what the loop loads, alike in every turn. That is loaded before it too.
static void load_ahead(Editor *editor, const Statement *loop, const Node *start, Block *out) {
    Survey body = survey_of(editor->graph, loop->body);
    NodeMap needed = {0};
    walk_expression(editor->arena, start, 0, &needed, mark, NULL);
    Block backwards = {0};
    for (int i = body.accesses.count - 1; i >= 0; i--) {
        const Statement *load = body.accesses.items[i].statement;
        if (load->kind == STATEMENT_LOAD && node_map_get(&needed, load->variable)) {
            walk_expression(editor->arena, load->from.offset, 0, &needed, mark, NULL);
            editor_emit(editor, &backwards, *load);
        }
    }
    for (int i = backwards.count - 1; i >= 0; i--) {
        editor_emit(editor, out, backwards.items[i]);
    }
}

// From the outside in, so that the census of the kernel as it was stays true of each loop.
static void narrow_block(Narrowing *narrowing, Block block, Block *out) {
    Editor *editor = narrowing->editor;
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        if (statement.kind != STATEMENT_LOOP) {
            editor_emit(editor, out, statement);
            continue;
        }
        Window window = idle_window(narrowing, &statement);
        if (window.turns > loop_turns(&statement) / 2) {
            statement.body = (Block){0};
            narrow_block(narrowing, block.items[i].body, &statement.body);
            editor_emit(editor, out, statement);
            continue;
        }
        load_ahead(editor, &statement, window.start, out);
        Block narrowed = {0};
        Statement loop = editor_loop(editor, window.turns, statement.axis);
        Copy copy = copy_new(editor);
        copy_bind(&copy, statement.variable, editor_index(editor, window.start, 1, loop.variable));
        copy_block(&copy, statement.body, &narrowed);
        narrow_block(narrowing, narrowed, &loop.body);
        editor_emit(editor, out, loop);
    }
}

void idle_narrow(Editor *editor, Block *kernel) {
    Narrowing narrowing = narrowing_new(editor, *kernel);
    Block out = {0};
    narrow_block(&narrowing, *kernel, &out);
    *kernel = out;
}
