// From conditions to fences, and from fences to a window. The contracts are in fences.h, and the
// tools there and in linear.h and stride.h.
#include "fences.h"

// Exercise 10.3: solve an inequality for the counter.
void fences_add(Fences *fences, const Node *x, int gap, const Node *y) {
    (void)fences, (void)x, (void)gap, (void)y;
    TODO("10.3");
}

// Exercise 10.4: take a condition apart.
void fences_require(Fences *fences, const Node *condition, bool truth) {
    (void)fences, (void)condition, (void)truth;
    TODO("10.4");
}

// Exercise 10.5: choose the window.
Window fences_window(const Fences *fences) {
    (void)fences;
    TODO("10.5");
}
