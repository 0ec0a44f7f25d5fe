// From conditions to fences, and from fences to a window. The contracts are in fences.h, and the
// tools there and in linear.h and stride.h.
#include "fences.h"

enum { COLLECTING_EFFORT = 64 };

// Exercise 10.3: solve an inequality for the counter.
void fences_add(Fences *fences, const Node *x, int gap, const Node *y) {
    const Node *counter = fences->loop->variable;
    Linear slack = {.constant = -gap}; // y - x - gap, which is at least 0
    int effort = COLLECTING_EFFORT;
    if (!linear_collect(&slack, y, 1, &effort) || !linear_collect(&slack, x, -1, &effort)) {
        return;
    }
    int64_t factor = stride_factor(&slack, counter);
    if (factor != 1 && factor != -1) {
        return;
    }
    linear_add_term(&slack, counter, -factor);
    for (int i = 0; i < slack.count; i++) {
        if (reach_has(&fences->varying, slack.terms[i].node)) {
            return;
        }
    }
    Linear fence = {0};
    LinearList *side = factor == 1 ? &fences->lows : &fences->highs;
    if (fences_combine(fences->editor->graph, &fence, &slack, -factor)) {
        PUSH(fences->editor->arena, side, fence);
    }
}

static void require_zero(Fences *fences, const Node *number) {
    bool is_xor = number->op == OP_XOR;
    const Node *x = is_xor ? number->sources[0] : number;
    const Node *y = is_xor ? number->sources[1] : editor_int(fences->editor, 0);
    fences_add(fences, x, 0, y);
    fences_add(fences, y, 0, x);
}

// Exercise 10.4: take a condition apart.
void fences_require(Fences *fences, const Node *condition, bool truth) {
    if (fences->effort <= 0 || condition->source_count == 0) {
        return;
    }
    fences->effort--;
    const Node *const *parts = condition->sources;
    bool is_on_integers = parts[0]->type.dtype == DTYPE_I32;
    bool is_or = condition->op == OP_ADD || condition->op == OP_MAX;
    if (condition->op == OP_CMPLT && is_on_integers && truth) {
        fences_add(fences, parts[0], 1, parts[1]);
    } else if (condition->op == OP_CMPLT && is_on_integers) {
        fences_add(fences, parts[1], 0, parts[0]);
    } else if (truth ? condition->op == OP_MUL : is_or) {
        fences_require(fences, parts[0], truth);
        fences_require(fences, parts[1], truth);
    } else if (condition->op == OP_XOR && node_is_literal(parts[1]) && node_value(parts[1])) {
        fences_require(fences, parts[0], !truth);
    } else if (condition->op == OP_CAST && is_on_integers && !truth) {
        require_zero(fences, parts[0]);
    }
}

// INT64_MAX if the pair offers no window.
static int64_t turns_between(Graph *graph, const Linear *low, const Linear *high) {
    Linear span = *high;
    if (!interval_contains(INTERVAL_FULL, linear_bounds(low)) ||
        !fences_combine(graph, &span, low, -1)) {
        return INT64_MAX;
    }
    return larger(linear_bounds(&span).high + 1, 1);
}

// Exercise 10.5: choose the window.
Window fences_window(const Fences *fences) {
    Editor *editor = fences->editor;
    const Linear *start = fences->lows.items;
    int64_t turns = loop_turns(fences->loop);
    for (int i = 0; i < fences->lows.count; i++) {
        for (int k = 0; k < fences->highs.count; k++) {
            const Linear *low = &fences->lows.items[i];
            int64_t offered = turns_between(editor->graph, low, &fences->highs.items[k]);
            if (offered < turns) {
                start = low;
                turns = offered;
            }
        }
    }
    int32_t latest = loop_turns(fences->loop) - (int32_t)turns;
    return (Window){fences_clamp(editor, linear_build(editor->graph, start), latest),
                    (int32_t)turns};
}
