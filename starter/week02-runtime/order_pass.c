// Sorts each body's accesses by the memory that they touch, and holds each group to the rule.
#include <inttypes.h>

#include "buffers.h"
#include "order.h"
#include "week02.h"

// Up to this many memories, sweeping for each costs little.
enum { FEW_MEMORIES = 64 };

typedef struct {
    const Node *memory;
    AccessList accesses;
    bool is_written;
} Group;

typedef struct {
    LIST(Group) groups;
    NodeMap numbers; // from a memory to its place in `groups`, plus 1
} Accesses;

static void record(Arena *arena, Accesses *all, const Node *memory, Access access) {
    if (!node_map_get_number(&all->numbers, memory)) {
        PUSH(arena, &all->groups, ((Group){.memory = memory}));
        node_map_put_number(arena, &all->numbers, memory, all->groups.count);
    }
    Group *group = &all->groups.items[node_map_get_number(&all->numbers, memory) - 1];
    PUSH(arena, &group->accesses, access);
    group->is_written |= access.writes;
}

// A call does all that its body does to buffers. The body's allocs are its own.
static void record_call(Arena *arena, Accesses *all, const Accesses *callee, int position) {
    for (int i = 0; i < callee->groups.count; i++) {
        const Group *group = &callee->groups.items[i];
        if (group->memory->op == OP_BUFFER) {
            record(arena, all, group->memory, (Access){position, group->is_written});
        }
    }
}

static const Accesses *find_accesses(Arena *arena, const Body *body, const NodeMap *callees) {
    Accesses *all = NEW(arena, Accesses, 1);
    for (int position = 0; position < body->count; position++) {
        const Node *node = body->steps[position].node;
        if (node->op == OP_LOAD || node->op == OP_STORE) {
            Access access = {position, node->op == OP_STORE};
            record(arena, all, node->sources[0]->type.memory, access);
        } else if (node->op == OP_CALL) {
            record_call(arena, all, node_map_get(callees, node->sources[0]), position);
        }
    }
    return all;
}

static bool is_ordered(const Body *body, AccessList accesses, int *scratch, Conflict *conflict) {
    return order_follows_stores(body, accesses, scratch, conflict) &&
           order_precedes_stores(body, accesses, scratch, conflict);
}

// The accesses to every memory that is written, as though they were all to one.
static AccessList merge_groups(Arena *arena, const Body *body, const Accesses *all) {
    bool *touches = NEW(arena, bool, body->count), *writes = NEW(arena, bool, body->count);
    for (int i = 0; i < all->groups.count; i++) {
        const Group *group = &all->groups.items[i];
        for (int k = 0; group->is_written && k < group->accesses.count; k++) {
            touches[group->accesses.items[k].position] = true;
            writes[group->accesses.items[k].position] |= group->accesses.items[k].writes;
        }
    }
    AccessList merged = {0};
    for (int position = 0; position < body->count; position++) {
        if (touches[position]) {
            PUSH(arena, &merged, ((Access){position, writes[position]}));
        }
    }
    return merged;
}

typedef struct {
    const Body *body;
    int *queue;
    int *last_search; // by position: the number of the last search that came to the step
    int number;
    int effort; // how many more edges may be followed
} Search;

// Breadth first. It is false as well if the effort runs out.
static bool reaches(Search *search, Access later, Access earlier) {
    search->number++;
    search->queue[0] = later.position;
    for (int next = 0, count = 1; next < count; next++) {
        const Step *step = &search->body->steps[search->queue[next]];
        for (int i = 0; i < step->input_count && search->effort-- > 0; i++) {
            int input = step->inputs[i];
            if (input == earlier.position) {
                return true;
            }
            if (input > earlier.position && search->last_search[input] != search->number) {
                search->last_search[input] = search->number;
                search->queue[count++] = input;
            }
        }
    }
    return false;
}

// Accesses that are far apart in the body are mostly a few edges apart in the graph. Searching for
// those edges often proves the rule, and is given up once it has cost as much as a sweep.
static bool is_plainly_ordered(Search *search, AccessList accesses) {
    search->effort = accesses.items[accesses.count - 1].position - accesses.items[0].position;
    bool holds = true;
    for (int i = 0, last_store = -1; holds && i < accesses.count; i++) {
        Access access = accesses.items[i];
        holds = last_store < 0 || reaches(search, access, accesses.items[last_store]);
        for (int load = last_store + 1; holds && access.writes && load < i; load++) {
            holds = reaches(search, access, accesses.items[load]);
        }
        last_store = access.writes ? i : last_store;
    }
    return holds;
}

static const Verdict *check_groups(Graph *graph, const Body *body, const Accesses *all) {
    int *scratch = NEW(graph->arena, int, body->count);
    Conflict conflict;

    // Many programs are one long sequence, and then one check does for all of their memories.
    AccessList merged = merge_groups(graph->arena, body, all);
    if (merged.count == 0 || is_ordered(body, merged, scratch, &conflict)) {
        return NULL;
    }
    Search search = {body, .queue = scratch, .last_search = NEW(graph->arena, int, body->count)};
    for (int i = 0; i < all->groups.count; i++) {
        const Group *group = &all->groups.items[i];
        if (!group->is_written ||
            (all->groups.count > FEW_MEMORIES && is_plainly_ordered(&search, group->accesses)) ||
            is_ordered(body, group->accesses, scratch, &conflict)) {
            continue;
        }
        const Node *earlier = body->steps[conflict.earlier].node;
        const Node *later = body->steps[conflict.later].node;
        return REJECT(graph, later,
                      "this %s and the %s on line %d both touch the %s in slot %" PRId32
                      ", and neither depends on the other; order them with `after`",
                      graph_op_name(graph, later), graph_op_name(graph, earlier),
                      earlier->place.line, graph_op_name(graph, group->memory),
                      group->memory->attributes[KEY_SLOT]);
    }
    return NULL;
}

const Verdict *order_check(Compilation *compilation) {
    Graph *graph = compilation->graph;
    const Verdict *verdict = buffers_check_slots(graph, graph->nodes, OP_BUFFER);
    NodeList roots = body_roots(graph, compilation->root);
    NodeMap callees = {0};
    for (int i = 0; !verdict && i < roots.count; i++) {
        const Body *body = body_of(graph, roots.items[i]);
        const Accesses *all = find_accesses(graph->arena, body, &callees);
        node_map_put(graph->arena, &callees, body->root, all);
        verdict = buffers_check_slots(graph, body->nodes, OP_ALLOC);
        verdict = verdict ? verdict : check_groups(graph, body, all);
    }
    return verdict;
}
