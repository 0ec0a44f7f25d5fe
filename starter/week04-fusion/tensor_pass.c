// The walk that lowers a program with shaped values. It is week 2's walk, except that a shaped
// value stays lazy unless the plan says to hold it.
#include "plan.h"
#include "shapes.h"
#include "tensor.h"
#include "week04.h"

static Tensor *lower_body(Fusion *fusion, const Node *root);

static Lowered *as_lowered(Arena *arena, Tensor *const *inputs, int count) {
    Lowered *lowered = NEW(arena, Lowered, count);
    for (int i = 0; i < count; i++) {
        lowered[i] = inputs[i] ? (Lowered){inputs[i]->scalar, inputs[i]->address} : (Lowered){0};
    }
    return lowered;
}

// For the ops that have nothing to do with shapes.
static Tensor *lower_as_before(Fusion *fusion, const Step *step, Tensor *const *inputs) {
    Graph *graph = fusion->lowering.graph;
    Lowered result = graph->language->backend->lower[step->node->op](
        &fusion->lowering, step->node, as_lowered(graph->arena, inputs, step->input_count));
    Tensor *tensor = tensor_at(fusion, step->node, result.address);
    tensor->scalar = result.scalar;
    return tensor;
}

static Tensor *lower_tensor(Fusion *fusion, const Step *step, Tensor *const *inputs,
                            const Decision *decision) {
    Graph *graph = fusion->lowering.graph;
    const Node *node = step->node;
    Tensor *tensor = tensor_at(fusion, node, (Address){0});
    if (node->op == OP_STACK &&
        lowering_constant(&fusion->lowering, node,
                          as_lowered(graph->arena, inputs, step->input_count), &tensor->address)) {
        return tensor;
    }
    tensor->inputs = inputs;
    tensor->is_in_rows = decision->is_in_rows;
    if (type_is_scalar(node->type)) {
        const Node *scalar = tensor_element(fusion, tensor, NULL);
        *tensor = (Tensor){node, .scalar = scalar};
    }
    return tensor;
}

static Tensor *lower_call_afresh(Fusion *fusion, const Node *call, Tensor *const *arguments) {
    Tensor *const *outer = fusion->arguments;
    fusion->arguments = arguments;
    Tensor *result = lower_body(fusion, call->sources[0]);
    fusion->arguments = outer;
    return result;
}

static Tensor *lower_step(Fusion *fusion, const Step *step, Tensor *const *inputs,
                          const Decision *decision) {
    const Node *node = step->node;
    const Graph *graph = fusion->lowering.graph;
    const TensorRule *rule = tensor_rule(graph, node->op);
    if (node->op == OP_CALL) {
        return lower_call_afresh(fusion, node, inputs);
    }
    if (node->op == OP_PARAM) {
        return fusion->arguments[node->attributes[KEY_SLOT]];
    }
    if (node->op == OP_STORE) {
        tensor_store(fusion, inputs[0], inputs[1]);
        return NULL;
    }
    if (rule->is_transparent) {
        return inputs[0];
    }
    bool is_scalar_alu = graph->language->ops[node->op].is_alu && type_is_scalar(node->type);
    return is_scalar_alu || (!rule->element && !rule->locate)
               ? lower_as_before(fusion, step, inputs)
               : lower_tensor(fusion, step, inputs, decision);
}

static const Plan *plan_of(Fusion *fusion, const Node *root) {
    Graph *graph = fusion->lowering.graph;
    const Plan *plan = node_map_get(&fusion->plans, root);
    if (!plan) {
        plan = plan_make(graph, body_of(graph, root), &fusion->lowering.written);
        node_map_put(graph->arena, &fusion->plans, root, plan);
    }
    return plan;
}

static Tensor *lower_body(Fusion *fusion, const Node *root) {
    Arena *arena = fusion->lowering.graph->arena;
    const Plan *plan = plan_of(fusion, root);
    const Body *body = plan->body;
    Tensor **results = NEW(arena, Tensor *, body->count);
    for (int time = 0; time < body->count; time++) {
        int position = plan->order[time];
        const Step *step = &body->steps[position];
        const Decision *decision = &plan->decisions[position];
        if (!decision->is_needed) {
            continue;
        }
        Tensor **inputs = NEW(arena, Tensor *, step->input_count);
        for (int i = 0; i < step->input_count; i++) {
            inputs[i] = results[step->inputs[i]];
        }
        scope_open(fusion);
        Tensor *tensor = lower_step(fusion, step, inputs, decision);
        results[position] =
            decision->is_held && tensor->inputs ? tensor_hold(fusion, tensor) : tensor;
        scope_close(fusion);
    }
    return results[body->count - 1];
}

static bool uses_this_week(Graph *graph, const Node *root) {
    NodeList nodes = body_reachable(graph, root);
    for (int i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        bool is_alu = graph->language->ops[node->op].is_alu;
        bool is_new_shrink = node->op == OP_SHRINK && !shapes_is_window(node);
        if (is_alu ? node->type.shape.rank > 0 : node->op >= WEEK03_OP_END || is_new_shrink) {
            return true;
        }
    }
    return false;
}

const Verdict *tensor_lower_program(Compilation *compilation) {
    // So earlier weeks' programs keep working while this week's exercises are being written.
    if (!uses_this_week(compilation->graph, compilation->root)) {
        return lower_program(compilation);
    }
    Fusion fusion = {.lowering = lowering_new(compilation)};
    const Node *root = compilation->root;
    Tensor *value = lower_body(&fusion, root);
    if (root->type.kind != KIND_EFFECT) {
        tensor_write(&fusion,
                     tensor_at(&fusion, root, lowering_result(&fusion.lowering, root->type)),
                     value);
    }
    compilation->program = lowering_finish(&fusion.lowering);
    return NULL;
}
