// Random bodies and calls. A body may be called again, from anywhere that its accesses allow.
#include "grow.h"

#include "week02.h"

static const Node *new_param(Scope *scope, int slot) {
    Dtype dtype = grow_dtype(scope->grower);
    Interval limits = dtype == DTYPE_I32 ? grow_interval(scope->random) : (Interval){0, 1};
    bool is_limited =
        dtype != DTYPE_F32 && random_chance(scope->random, dtype == DTYPE_I32 ? 70 : 10);
    return sketch_param(scope->graph, slot, dtype, is_limited ? &limits : NULL);
}

// Adds to a new alloc and reads the total, which is wrong if an earlier call's is still there.
static const Node *count_from_zero(Scope *scope, Dtype dtype, int depth) {
    int32_t slot = scope->memory_count - scope->grower->buffer_count;
    const Node *counter = sketch_memory(scope->graph, OP_ALLOC, type_scalar(dtype), slot, NULL);
    scope->order.memories[scope->memory_count++].node = counter;
    const Node *added = grow_accumulation(scope, scope->memory_count - 1, depth);
    return sketch_unary(scope->graph, OP_LOAD, grow_after(scope, counter, added));
}

static const Node *new_result(Scope *scope, Dtype dtype, int depth) {
    bool has_room = scope->memory_count < scope->grower->buffer_count + MOST_ALLOCS;
    return scope->grower->week >= 2 && has_room && random_chance(scope->random, 25)
               ? count_from_zero(scope, dtype, depth)
               : grow_scalar(scope, dtype, depth + 1);
}

// Its body is NULL if it was to be an effect and had nothing to write.
static Function new_function(Grower *grower, Dtype dtype, MemorySet writable, int depth) {
    Random *random = grower->random;
    MemorySet buffers = (1u << grower->buffer_count) - 1;
    Scope scope = grow_scope(grower, buffers & ~writable);
    Function function = {0};
    function.slot_count = random_chance(random, 10) ? 0 : random_between(random, 1, MOST_PARAMS);
    for (int slot = 0; slot < function.slot_count; slot++) {
        if (random_chance(random, 85)) {
            function.params[slot] = new_param(&scope, slot);
            PUSH(grower->graph->arena, &scope.values, function.params[slot]);
        }
    }
    grower->functions_left--;
    function.body = grow_block(&scope, random_between(random, dtype == DTYPE_VOID, 2), depth);
    if (dtype != DTYPE_VOID) {
        function.body = grow_after(&scope, new_result(&scope, dtype, depth), function.body);
    }
    function.reads = scope.order.reads & buffers;
    function.writes = scope.order.writes & buffers;
    if (function.body) {
        PUSH(grower->graph->arena, &grower->functions, function);
    }
    return function;
}

static Function choose_function(Grower *grower, Dtype dtype, MemorySet writable, int depth) {
    for (int i = 0; i < grower->functions.count; i++) {
        Function known = grower->functions.items[i];
        if (known.body->type.dtype == dtype && !(known.writes & ~writable) &&
            random_chance(grower->random, 65)) {
            return known;
        }
    }
    return grower->functions_left > 0 ? new_function(grower, dtype, writable, depth)
                                      : (Function){0};
}

static const Node *argument_for(Scope *scope, const Node *param, int depth) {
    Dtype dtype = param ? param->type.dtype : grow_dtype(scope->grower);
    const Node *effect = !param && depth > 0 ? grow_statement(scope, depth - 1) : NULL;
    const Node *value = param && dtype == DTYPE_I32 ? grow_within(scope, param->bounds, depth)
                                                    : grow_scalar(scope, dtype, depth);
    return grow_after(scope, value, effect);
}

// Only an argument can make a call wait. Returns `argument`, after all that the call must follow.
static const Node *order_call(Scope *scope, const Function *function, const Node *argument) {
    for (int i = 0; i < scope->grower->buffer_count; i++) {
        const Memory *memory = &scope->order.memories[i];
        if (function->writes >> i & 1) {
            argument = grow_after(scope, argument, memory->last_access);
        } else if (function->reads >> i & 1) {
            argument = grow_after(scope, argument, memory->last_write);
        }
    }
    scope->order.reads |= function->reads;
    scope->order.pending |= function->reads;
    scope->order.writes |= function->writes;
    return argument;
}

const Node *grow_call(Scope *scope, Dtype dtype, MemorySet writable, int depth) {
    Function function = choose_function(scope->grower, dtype, writable, depth);
    if (!function.body) {
        return NULL;
    }
    const Node *sources[1 + MOST_PARAMS] = {function.body};
    int count = function.slot_count;
    for (int slot = 0; slot < count; slot++) {
        sources[1 + slot] = argument_for(scope, function.params[slot], depth / 2);
    }
    const Node *plain = count > 0 ? sources[count] : graph_int(scope->graph, 0);
    const Node *ordered = order_call(scope, &function, plain);
    if (ordered != plain) {
        count += count == 0;
        sources[count] = ordered;
    }
    return sketch_node(scope->graph, OP_CALL, 1 + count, sources);
}
