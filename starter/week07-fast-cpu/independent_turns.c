// The proof of independence, an array at a time.
#include <stdlib.h>

#include "independent.h"

int64_t greatest_common_divisor(int64_t a, int64_t b) {
    return b == 0 ? llabs(a) : greatest_common_divisor(b, a % b);
}

// What is known of one written array, from its accesses so far.
typedef struct {
    Linear common; // of the first one: the counter's term, and all that the nest does not change
    Footprint footprint;
} Evidence;

static Evidence *evidence_new(Arena *arena, const Linear *first, const Node *counter,
                              Reach *changing) {
    Evidence *evidence = NEW(arena, Evidence, 1);
    evidence->common.constant = first->constant;
    evidence->footprint.near = (Interval){INT64_MAX, INT64_MIN};
    for (const Term *term = first->terms; term < first->terms + first->count; term++) {
        if (term->node == counter || !reach_has(changing, term->node)) {
            linear_add_term(&evidence->common, term->node, term->factor);
        }
    }
    return evidence;
}

static bool stays_apart(Evidence *evidence, Linear rest, int64_t count, const Statement *loop) {
    const Linear *common = &evidence->common;
    rest.constant -= common->constant;
    for (const Term *term = common->terms; term < common->terms + common->count; term++) {
        if (!linear_add_term(&rest, term->node, -term->factor)) {
            return false;
        }
    }
    int64_t step = llabs(stride_factor(common, loop->variable)), turns = loop_turns(loop);
    Footprint own = footprint_of(&rest, count, step * (turns - 1));
    Footprint *all = &evidence->footprint;
    all->near = interval_hull(all->near, own.near);
    all->period = greatest_common_divisor(all->period, own.period);
    return footprint_is_apart(*all, step, turns);
}

static bool prove(Arena *arena, Graph *graph, const Statement *loop, const Statement *nest) {
    Survey survey = survey_in(arena, graph, block_of(arena, *nest));
    Survey inside = loop == nest ? survey : survey_in(arena, graph, loop->body);
    Reach changing = reach_of_variables(&survey);
    NodeMap by_array = {0};
    for (int i = 0; loop_turns(loop) > 1 && i < survey.accesses.count; i++) {
        const Access *access = &survey.accesses.items[i];
        const Array *array = access->address.array;
        if (!survey_writes(&survey, array) || survey_declares(&inside, array)) {
            continue;
        }
        Linear offset = stride_terms(access->address.offset);
        Evidence *evidence = (Evidence *)node_map_get(&by_array, array->key);
        if (!evidence) {
            evidence = evidence_new(arena, &offset, loop->variable, &changing);
            node_map_put(arena, &by_array, array->key, evidence);
        }
        if (!stays_apart(evidence, offset, access->count, loop)) {
            return false;
        }
    }
    return true;
}

bool independent_turns(Graph *graph, const Statement *loop, const Statement *nest) {
    Arena arena = {0};
    bool is_proved = prove(&arena, graph, loop, nest);
    arena_free(&arena);
    return is_proved;
}
