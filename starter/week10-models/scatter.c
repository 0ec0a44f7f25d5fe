// Turning a nest of sums inside out. The contracts are in scatter.h, and the tools in perfect.h,
// copy.h and survey.h.
#include "scatter.h"

// Exercise 10.9: may the sums be taken first?
bool scatter_can_lift(Editor *editor, const Summing *summing) {
    (void)editor, (void)summing;
    TODO("10.9");
}

// Exercise 10.9: put the sum's loops outside.
void scatter_emit(Editor *editor, const Summing *summing, Array *sums, Block *out) {
    (void)editor, (void)summing, (void)sums, (void)out;
    TODO("10.9");
}
