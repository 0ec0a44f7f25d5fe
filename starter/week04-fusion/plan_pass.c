// Making a body's plan: the sweeps, and the facts that the decisions rest on.
#include "plan.h"
#include "tensor.h"
#include "week04.h"

enum { DEPTH_LIMIT = 256 };

static const Node *node_at(const Plan *plan, int position) {
    return plan->body->steps[position].node;
}

static bool is_shaped_value(const Node *node) {
    return node->type.kind == KIND_VALUE && node->type.shape.rank > 0;
}

// Such as a shrink's offsets. Its scalars are computed already, so holding it would gain nothing.
static bool is_short_list(const Node *node) {
    return node->op == OP_STACK && node->type.shape.rank == 1 &&
           node->source_count <= LAZY_STACK_LIMIT;
}

bool plan_can_hold(const Node *node) {
    return is_shaped_value(node) && shape_size(node->type.shape) <= INT32_MAX;
}

bool plan_is_lazy(const Plan *plan, int position) {
    return is_shaped_value(node_at(plan, position)) && !plan->decisions[position].is_held;
}

bool plan_spreads(const Node *user, const Node *input) {
    return shape_size(user->type.shape) / 2 >= shape_size(input->type.shape);
}

int plan_input_count(const Plan *plan, int position) {
    const Step *step = &plan->body->steps[position];
    return tensor_rule(plan->graph, step->node->op)->is_transparent ? 1 : step->input_count;
}

int plan_shaped_inputs(const Plan *plan, int position) {
    int count = 0;
    for (int i = 0; i < plan_input_count(plan, position); i++) {
        const Node *input = node_at(plan, plan->body->steps[position].inputs[i]);
        count += is_shaped_value(input) && !is_short_list(input) &&
                 !(input->op == OP_STACK && input->is_pure);
    }
    return count;
}

// The root's result is written whole, as a store's value is.
static const uint64_t written_whole = 1;

// How the step at `position` asks for its input number `which`.
static Uses uses_by(const Plan *plan, int position, int which) {
    int input = plan->body->steps[position].inputs[which];
    const Node *node = node_at(plan, position);
    const Decision *decision = &plan->decisions[position];
    bool keeps_indices = plan->graph->language->ops[node->op].is_alu ||
                         tensor_rule(plan->graph, node->op)->is_transparent;
    Uses uses =
        plan_is_lazy(plan, position) ? decision->uses : (Uses){1, {(uint64_t)position + 2}, false};
    for (int i = 0; !keeps_indices && i < uses.way_count; i++) {
        uses.ways[i] = hash_mix(hash_mix(uses.ways[i], (uint64_t)position), (uint64_t)which);
    }
    uses.is_repeated |= (plan_spreads(node, node_at(plan, input)) && !decision->is_in_rows) ||
                        plan_time_of_use(plan, position, input) != decision->time;
    return uses;
}

// Asking for an element recurses once for each lazy op, so a long chain is held now and then. A
// reduce is held sooner than the rest, so that the cut never falls on the large value below it.
static bool is_too_deep(const Node *node, int depth) {
    return depth > (node->op == OP_REDUCE ? DEPTH_LIMIT / 2 : DEPTH_LIMIT);
}

// What has been learnt about a step from its users, beyond its Uses.
typedef struct {
    int depth;           // the longest chain of lazy ops above it
    bool has_other_user; // than a store
} Above;

static void decide(Plan *plan, int position, Above above) {
    const Node *node = node_at(plan, position);
    Decision *decision = &plan->decisions[position];
    bool is_stack = node->op == OP_STACK;
    decision->is_in_rows = is_stack && !above.has_other_user && decision->uses.way_count == 1;
    decision->is_held = plan_can_hold(node) && !is_short_list(node) &&
                        (is_too_deep(node, above.depth) || plan_is_worth_holding(plan, position));
    decision->is_in_rows |= is_stack && decision->is_held;
}

static void tell_inputs(Plan *plan, int position, Above *above) {
    const Step *step = &plan->body->steps[position];
    const TensorRule *rule = tensor_rule(plan->graph, step->node->op);
    // A view needs no recursion, but each of its many uses would walk the whole chain below it.
    bool is_busy_view = rule->locate && plan->decisions[position].uses.way_count > WAY_LIMIT;
    int depth = plan_is_lazy(plan, position) ? above[position].depth : 0;
    depth += rule->element || is_busy_view ? 1 : 0;
    for (int i = 0; i < plan_input_count(plan, position); i++) {
        int input = step->inputs[i];
        Uses uses = uses_by(plan, position, i);
        plan->decisions[input].is_needed = true;
        plan_merge_uses(&plan->decisions[input].uses, &uses);
        above[input].depth = depth > above[input].depth ? depth : above[input].depth;
        above[input].has_other_user |= step->node->op != OP_STORE;
    }
}

// Newest first, so that when a step is judged, all of its users have been.
static void hold_what_is_reused(Plan *plan) {
    int root = plan->body->count - 1;
    Above *above = NEW(plan->graph->arena, Above, plan->body->count);
    plan->decisions[root].is_needed = true;
    plan->decisions[root].uses = (Uses){1, {written_whole}, false};
    for (int position = root; position >= 0; position--) {
        const Node *node = node_at(plan, position);
        Decision *decision = &plan->decisions[position];
        decision->is_needed |=
            node->type.kind == KIND_EFFECT || node->op == OP_CALL || node->op == OP_RANGE;
        if (decision->is_needed) {
            decide(plan, position, above[position]);
            tell_inputs(plan, position, above);
        }
    }
}

static void find_swollen(Plan *plan) {
    for (int position = 0; position < plan->body->count; position++) {
        const Step *step = &plan->body->steps[position];
        bool is_swollen = false;
        for (int i = 0; step->node->op != OP_REDUCE && i < plan_input_count(plan, position); i++) {
            int input = step->inputs[i];
            bool is_shape = i > 0 && tensor_rule(plan->graph, step->node->op)->locate;
            is_swollen |= (plan_is_lazy(plan, input) && plan->decisions[input].is_swollen) ||
                          (!is_shape && plan_spreads(step->node, node_at(plan, input)));
        }
        plan->decisions[position].is_swollen =
            is_shaped_value(step->node) && (is_swollen || !plan_can_hold(step->node));
    }
}

// A call that touches memory is taken to write all memory that anything writes.
static void find_load_deadlines(Plan *plan, const NodeMap *written) {
    NodeMap next_store = {0}; // by memory: the time, plus 1
    int next_call = NEVER;
    for (int time = plan->body->count - 1; time >= 0; time--) {
        const Node *node = node_at(plan, plan->order[time]);
        int *deadline = &plan->decisions[plan->order[time]].deadline;
        *deadline = NEVER;
        if (node->op == OP_CALL && !node->sources[0]->is_pure) {
            next_call = time;
        } else if (node->op == OP_STORE) {
            node_map_put_number(plan->graph->arena, &next_store, node->sources[0]->type.memory,
                                time + 1);
        } else if (node->op == OP_LOAD && node_map_get(written, node->sources[0]->type.memory)) {
            int store = (int)node_map_get_number(&next_store, node->sources[0]->type.memory) - 1;
            *deadline = store >= 0 && store < next_call ? store : next_call;
        }
    }
}

const Plan *plan_make(Graph *graph, const Body *body, const NodeMap *written) {
    Plan *plan = NEW(graph->arena, Plan, 1);
    *plan = (Plan){graph, body, graph->language->backend->schedule(graph, body).order,
                   .decisions = NEW(graph->arena, Decision, body->count)};
    nest_build(graph, body, &plan->nest);
    for (int position = 0; position < body->count; position++) {
        plan->decisions[plan->order[position]].time = position;
        plan->decisions[position].cost = plan_cost(plan, position);
    }
    hold_what_is_reused(plan);
    find_swollen(plan);
    find_load_deadlines(plan, written);
    plan_find_needs(plan);
    plan_meet_deadlines(plan);
    return plan;
}
