// Deciding what to hold in memory. The contracts and some tools are in plan.h.
#include "plan.h"

#include "tensor.h"
#include "week04.h"

// Exercise 4.7: when a value is used.
int plan_time_of_use(const Plan *plan, int user, int input) {
    (void)plan, (void)user, (void)input;
    TODO("4.7");
}

// Exercise 4.7: what one element costs.
int plan_cost(const Plan *plan, int position) {
    (void)plan, (void)position;
    TODO("4.7");
}

// Exercise 4.7: gather the ways in which a value is used.
void plan_merge_uses(Uses *to, const Uses *from) {
    (void)to, (void)from;
    TODO("4.7");
}

// Exercise 4.8: hold it, or compute it again?
bool plan_is_worth_holding(const Plan *plan, int position) {
    (void)plan, (void)position;
    TODO("4.8");
}

// Exercise 4.9: until when each value is asked for.
void plan_find_needs(Plan *plan) {
    (void)plan;
    TODO("4.9");
}

// Exercise 4.9: hold what a store would spoil.
void plan_meet_deadlines(Plan *plan) {
    (void)plan;
    TODO("4.9");
}
