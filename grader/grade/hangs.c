// Only valid programs count: a compiler may reject the others at once, but they earn nothing alone.

#include "grade/hangs.h"

// A compiler that hangs on half of all programs is given up on once in a million seeds.
enum { VALID_IN_OPENING = 20 };

GPtrArray *hangs_take_opening(const Grading *grading, GPtrArray *order) {
    GPtrArray *opening = g_ptr_array_new();
    int valid[KIND_COUNT] = {0};
    for (guint index = 0; index < order->len;) {
        const Test *test = order->pdata[index];
        if (valid[test->kind] < VALID_IN_OPENING && !grading_is_last(grading, test)) {
            valid[test->kind] += test->outcome == OUTCOME_MATCH;
            g_ptr_array_add(opening, g_ptr_array_steal_index(order, index));
        } else {
            index++;
        }
    }
    return opening;
}

void hangs_give_up(Grading *grading, const GPtrArray *opening, GPtrArray *rest) {
    int hung[KIND_COUNT] = {0};
    for (guint index = 0; index < opening->len; index++) {
        const Test *test = opening->pdata[index];
        hung[test->kind] += test->outcome == OUTCOME_MATCH && test->finished &&
                            test->result.status == STATUS_TIMEOUT;
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (hung[kind] == VALID_IN_OPENING) {
            grading_notice(grading,
                           "The compiler timed out on all of the first %d valid `%s` programs, so "
                           "the other `%s` tests were not run, and earn nothing.",
                           VALID_IN_OPENING, kind_name(kind), kind_name(kind));
        }
    }
    for (guint index = rest->len; index-- > 0;) {
        const Test *test = rest->pdata[index];
        if (hung[test->kind] == VALID_IN_OPENING) {
            grading_finish(grading, g_ptr_array_steal_index(rest, index),
                           result_new(STATUS_TIMEOUT, "not run, since those before it timed out"));
        }
    }
}
