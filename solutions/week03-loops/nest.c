// From open ranges to a nest of loops. The contracts are in nest.h.
#include "nest.h"

#include "week03.h"

// Exercise 3.4: the open ranges of one step.
RangeSet nest_open_at(Arena *arena, const Nest *nest, int position) {
    const Step *step = &nest->body->steps[position];
    if (step->node->op == OP_RANGE) {
        return ranges_single(arena, position);
    }
    RangeSet open = {0};
    // Past the limit the program is refused, and going on would take quadratic time.
    for (int i = 0; i < step->input_count && open.count <= LOOP_DEPTH_LIMIT; i++) {
        open = ranges_union(arena, open, nest->open[step->inputs[i]]);
    }
    return step->node->op == OP_END ? ranges_without(arena, open, step->inputs[1]) : open;
}

static const Verdict *match_end(Graph *graph, Nest *nest, int position) {
    const Step *end = &nest->body->steps[position];
    int effect = end->inputs[0], range = end->inputs[1];
    if (!ranges_contain(nest->open[effect], range)) {
        return REJECT(graph, end->node, "the range on line %d is not open in this end's effect",
                      end->node->sources[1]->place.line);
    }
    if (nest->end_of[range] != NO_STEP) {
        return REJECT(graph, end->node, "this range was already ended on line %d",
                      nest->body->steps[nest->end_of[range]].node->place.line);
    }
    nest->end_of[range] = position;
    return NULL;
}

// Exercise 3.5: every range is ended exactly once.
const Verdict *nest_match_ends(Graph *graph, Nest *nest) {
    const Body *body = nest->body;
    for (int position = 0; position < body->count; position++) {
        bool is_end = body->steps[position].node->op == OP_END;
        const Verdict *verdict = is_end ? match_end(graph, nest, position) : NULL;
        if (verdict) {
            return verdict;
        }
    }
    RangeSet left = nest->open[body->count - 1];
    if (left.count == 0) {
        return NULL;
    }
    int range = left.positions[0];
    return REJECT(graph, body->steps[range].node, "this range is %s",
                  nest->end_of[range] == NO_STEP ? "never ended" : "used outside its loop");
}

// Exercise 3.6: the loop that each step runs in.
void nest_place(Nest *nest) {
    // The ranges that are open at one step enclose one another, and the inner ends first.
    for (int position = 0; position < nest->body->count; position++) {
        RangeSet open = nest->open[position];
        int innermost = NO_STEP;
        for (int i = 0; i < open.count; i++) {
            int range = open.positions[i];
            if (innermost == NO_STEP || nest->end_of[range] < nest->end_of[innermost]) {
                innermost = range;
            }
        }
        nest->loop_of[position] = innermost;
    }
}

typedef struct {
    const Nest *nest;
    const int *next; // the following step of the same loop, or NO_STEP
    int *order;
    int count;
} Walk;

static void list_loop(Walk *walk, int first) {
    for (int position = first; position != NO_STEP; position = walk->next[position]) {
        const Step *step = &walk->nest->body->steps[position];
        if (step->node->op == OP_END) {
            // All that runs in a loop depends on its range, so the range is its first step.
            list_loop(walk, step->inputs[1]);
        }
        walk->order[walk->count++] = position;
    }
}

// Exercise 3.6: how many loops are around a step.
int nest_depth(const Nest *nest, int position) {
    int depth = 0;
    for (int loop = nest->loop_of[position]; loop != NO_STEP && depth <= LOOP_DEPTH_LIMIT;
         loop = nest->loop_of[nest->end_of[loop]]) {
        depth++;
    }
    return depth;
}

// Exercise 3.7: put the steps in order.
const int *nest_order(Arena *arena, const Nest *nest) {
    int count = nest->body->count;
    int *next = NEW(arena, int, count);
    int *first = NEW(arena, int, count + 1); // by loop; the last cell is for no loop
    for (int loop = 0; loop <= count; loop++) {
        first[loop] = NO_STEP;
    }
    for (int position = count - 1; position >= 0; position--) {
        int loop = nest->loop_of[position] == NO_STEP ? count : nest->loop_of[position];
        next[position] = first[loop];
        first[loop] = position;
    }
    Walk walk = {nest, next, NEW(arena, int, count), 0};
    list_loop(&walk, first[count]);
    return walk.order;
}

// Exercise 3.8: how often each step runs.
const int64_t *nest_turns(Arena *arena, const Nest *nest) {
    int64_t *turns = NEW(arena, int64_t, nest->body->count);
    for (int position = 0; position < nest->body->count; position++) {
        turns[position] = 1;
        for (int loop = nest->loop_of[position]; loop != NO_STEP;
             loop = nest->loop_of[nest->end_of[loop]]) {
            int32_t length = node_value(nest->body->steps[loop].node->sources[0]);
            turns[position] = saturating_multiply(turns[position], length);
        }
    }
    return turns;
}
