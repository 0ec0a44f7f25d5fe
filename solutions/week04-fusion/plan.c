// Deciding what to hold in memory. The contracts and some tools are in plan.h.
#include "plan.h"

#include "tensor.h"
#include "week04.h"

// Exercise 4.7: when a value is used.
int plan_time_of_use(const Plan *plan, int user, int input) {
    const Nest *nest = &plan->nest;
    while (nest->loop_of[user] != NO_STEP && nest->loop_of[user] != nest->loop_of[input]) {
        user = nest->end_of[nest->loop_of[user]];
    }
    return plan->decisions[user].time;
}

// Exercise 4.7: what one element costs.
int plan_cost(const Plan *plan, int position) {
    const Step *step = &plan->body->steps[position];
    int cost = tensor_rule(plan->graph, step->node->op)->cost;
    for (int i = 0; i < plan_input_count(plan, position) && cost < HUGE_COST; i++) {
        const Node *input = plan->body->steps[step->inputs[i]].node;
        if (input->type.shape.rank > 0 && input->op != OP_STAGE &&
            !plan_spreads(step->node, input)) {
            cost += plan->decisions[step->inputs[i]].cost;
        }
    }
    return cost < HUGE_COST ? cost : HUGE_COST;
}

// Exercise 4.7: gather the ways in which a value is used.
void plan_merge_uses(Uses *to, const Uses *from) {
    to->is_repeated |= from->is_repeated;
    for (int i = 0; i < from->way_count && to->way_count <= WAY_LIMIT; i++) {
        bool is_new = true;
        for (int k = 0; k < to->way_count; k++) {
            is_new &= to->ways[k] != from->ways[i];
        }
        if (is_new) {
            to->ways[to->way_count++] = from->ways[i];
        }
    }
}

// Exercise 4.8: hold it, or compute it again?
bool plan_is_worth_holding(const Plan *plan, int position) {
    const Node *node = plan->body->steps[position].node;
    const Decision *decision = &plan->decisions[position];
    bool is_long_stack = node->op == OP_STACK && node->source_count > LAZY_STACK_LIMIT;
    if (node->op == OP_STAGE || (is_long_stack && !decision->is_in_rows)) {
        return true;
    }
    bool forks = plan_shaped_inputs(plan, position) > 1;
    bool narrows = shape_size(node->type.shape) < shape_size(node->sources[0]->type.shape);
    if (tensor_rule(plan->graph, node->op)->cost == 0 && !narrows && !forks) {
        return false;
    }
    if (decision->uses.way_count > WAY_LIMIT) {
        return decision->cost > 0 || forks;
    }
    if (decision->uses.is_repeated) {
        return decision->cost > (node->is_pure ? CHEAP_COST : 0);
    }
    return decision->uses.way_count > 1 && decision->cost > CHEAP_COST;
}

// Exercise 4.9: until when each value is asked for.
void plan_find_needs(Plan *plan) {
    int root = plan->body->count - 1;
    plan->decisions[root].needed_until = plan->body->count;
    for (int position = root; position >= 0; position--) {
        const Decision *user = &plan->decisions[position];
        for (int i = 0; user->is_needed && i < plan_input_count(plan, position); i++) {
            int input = plan->body->steps[position].inputs[i];
            int until = plan_time_of_use(plan, position, input);
            if (user->is_swollen && !user->is_held && user->needed_until > until) {
                until = user->needed_until;
            }
            if (until > plan->decisions[input].needed_until) {
                plan->decisions[input].needed_until = until;
            }
        }
    }
}

// Exercise 4.9: hold what a store would spoil.
void plan_meet_deadlines(Plan *plan) {
    for (int position = 0; position < plan->body->count; position++) {
        const Step *step = &plan->body->steps[position];
        Decision *decision = &plan->decisions[position];
        for (int i = 0; i < plan_input_count(plan, position); i++) {
            int deadline = plan->decisions[step->inputs[i]].deadline;
            if (plan_is_lazy(plan, step->inputs[i]) && deadline < decision->deadline) {
                decision->deadline = deadline;
            }
        }
        decision->is_held |= decision->needed_until > decision->deadline &&
                             plan_can_hold(step->node) && !decision->is_swollen;
    }
}
