// A node runs once for each combination of its open ranges and the loops that enclose them.
//
// Take two ranges that are open at one node. On the way from there to the root one is ended first,
// with the other still open, so the other encloses it. A node's open ranges therefore all enclose
// the one whose `end` comes first, and running in that loop gives the node just the combinations
// that the rule asks for. The same goes for an `end`, which places its whole loop.
#include "nesting.h"

#include "week03.h"

// A set of open ranges, as a list of the positions of their ends, lowest first. NULL is empty.
typedef struct Open {
    int end;
    const struct Open *outer;
} Open;

static const Open *prepend(Arena *arena, int end, const Open *outer) {
    Open *open = NEW(arena, Open, 1);
    *open = (Open){end, outer};
    return open;
}

// Shares what it can with `a` and `b`. The recursion is only as deep as loops are nested.
static const Open *unite(Arena *arena, const Open *a, const Open *b) {
    if (!a || !b || a == b) {
        return a ? a : b;
    }
    if (b->end < a->end) {
        return unite(arena, b, a);
    }
    const Open *outer = unite(arena, a->outer, a->end == b->end ? b->outer : b);
    return outer == a->outer ? a : prepend(arena, a->end, outer);
}

const int *nesting_find(Arena *arena, const Body *body) {
    const Open **open = NEW(arena, const Open *, body->count);
    for (int position = 0; position < body->count; position++) {
        if (body->steps[position].node->op == OP_END) {
            open[body->steps[position].inputs[1]] = prepend(arena, position, NULL);
        }
    }
    int *loops = NEW(arena, int, body->count);
    for (int position = 0; position < body->count; position++) {
        const Step *step = &body->steps[position];
        for (int i = 0; i < step->input_count; i++) {
            open[position] = unite(arena, open[position], open[step->inputs[i]]);
        }
        if (open[position] && open[position]->end == position) {
            open[position] = open[position]->outer;
        }
        loops[position] = open[position] ? open[position]->end : NO_LOOP;
    }
    return loops;
}
