// Which turns of a loop store what was there already. The contracts are in idle.h.
#include "idle.h"

#include <math.h>

#include "floats.h"

// Exercise 10.6: is this what the store will overwrite?
bool idle_is_old(const Idle *idle, const Node *node) {
    (void)idle, (void)node;
    TODO("10.6");
}

// Exercise 10.6: the turns in which an update changes something.
void idle_fence_update(Idle *idle) {
    (void)idle;
    TODO("10.6");
}

// Exercise 10.7: can a total be -0.0?
bool idle_avoids_minus_zero(const Array *array, const Touches *touches) {
    (void)array, (void)touches;
    TODO("10.7");
}

// Exercise 10.7: does this term change nothing?
bool idle_is_identity(const Idle *idle, Op op, const Node *node) {
    (void)idle, (void)op, (void)node;
    TODO("10.7");
}

// Exercise 10.8: the turns in which a fold changes something.
void idle_fence_fold(Idle *idle) {
    (void)idle;
    TODO("10.8");
}
