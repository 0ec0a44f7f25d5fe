// Which shaped values of a body are held in memory, and which stay lazy. A value is held for one
// of two reasons: computing it again would cost more, or memory that it reads is about to change.
#ifndef PLAN_H
#define PLAN_H

#include "nest.h"

enum {
    CHEAP_COST = 4,   // computing this much twice beats a trip through memory
    HUGE_COST = 1000, // costs stop here; it is also what a reduce costs
    WAY_LIMIT = 8,    // more ways than this and the code itself would grow too fast
    LAZY_STACK_LIMIT = 16,
    NEVER = INT_MAX,
};

// How a lazy value is asked for. A way is one loop asking at one set of indices: the two sources of
// x * x ask in the same way, and so x is computed once. A store and a reduce each start a new way.
typedef struct {
    int way_count; // up to WAY_LIMIT + 1, which stands for any more
    uint64_t ways[WAY_LIMIT + 1];
    bool is_repeated; // some way asks for each element many times, as under an expand
} Uses;

typedef struct {
    bool is_needed; // false for a value that is there only for the sake of order
    int time;       // its place in the schedule
    int cost;       // of one element, with all that would be fused into it
    Uses uses;

    int needed_until; // the last time at which a user asks for it
    int deadline;     // the first time at which memory that it would read is written, or NEVER
    bool is_swollen;  // larger than what it is made from, so those should be held in its place

    bool is_held;
    bool is_in_rows; // see Tensor
} Decision;

typedef struct {
    Graph *graph;
    const Body *body;
    const int *order; // from time to position
    Nest nest;
    Decision *decisions; // by position
} Plan;

// `written` is as buffers_written gives it.
const Plan *plan_make(Graph *graph, const Body *body, const NodeMap *written);

// Whether `node` is a value with a shape, and fewer than 2^31 elements.
bool plan_can_hold(const Node *node);

// Whether `user` has at least twice the elements of `input`, and so asks for each many times.
bool plan_spreads(const Node *user, const Node *input);

// How many of a step's inputs it takes elements from: only the first if its rule is transparent.
int plan_input_count(const Plan *plan, int position);

// When the step at `user` last asks for its `input`: its own time, or, if it runs in loops that
// the input does not, the time of the outermost such loop's end.
int plan_time_of_use(const Plan *plan, int user, int input);

// The cost of the step at `position`, given those of earlier steps: its rule's, and that of each
// input with a shape that it does not spread, up to HUGE_COST. A spread input is judged on its
// own. A stage costs its users nothing. An input that appears twice is counted twice.
int plan_cost(const Plan *plan, int position);

// Adds the ways of `from` that `to` lacks, and repeats if either does.
void plan_merge_uses(Uses *to, const Uses *from);

// Whether to hold a value that can be held, once its cost and uses are known. In order:
// - A stage is held, and so is a stack of more than LAZY_STACK_LIMIT, unless it `is_in_rows`.
// - An op that rearranges (its rule costs 0) is left lazy, so that its input is judged instead,
//   unless it has fewer elements than that input or takes from several with a shape.
// - More than WAY_LIMIT ways: held, if it costs anything or takes from several inputs with a shape.
// - Repeated: held if it costs anything, but a pure value only if it is not cheap.
// - Several ways: held if it is not cheap.
bool plan_is_worth_holding(const Plan *plan, int position);

// How many of the inputs that a step takes elements from have a shape. Shapes, lists of offsets
// and tables of literals are not counted.
int plan_shaped_inputs(const Plan *plan, int position);

// Sets each `needed_until`, newest step first. A user needs its input at its time of use, and a
// user that is swollen and not held, also for as long as it is needed itself. The root is needed
// until after the last step.
void plan_find_needs(Plan *plan);

// Oldest step first. A load arrives with its deadline set, and every other step with NEVER. A lazy
// value takes the earliest deadline of its lazy inputs. If it is needed after that, can be held
// and is not swollen, it is held. Being needed exactly then is tensor_store's business.
void plan_meet_deadlines(Plan *plan);

// Whether a step is, as things stand, a value with a shape that is not held.
bool plan_is_lazy(const Plan *plan, int position);

#endif
