// Lowering by hand, and running what comes of it. See bench.h.
#include "bench.h"

#include "buffers.h"
#include "week04.h"

Bench *bench_new(Arena *arena, int week, const char *what) {
    Bench *bench = NEW(arena, Bench, 1);
    bench->fixture = fixture_new(arena, week);
    bench->fixture->language->rule_sets.count = language_new(arena, 4)->rule_sets.count;
    Graph *graph = bench->fixture->graph;
    bench->fusion.lowering = (Lowering){.graph = graph,
                                        .program = program_new(graph),
                                        .builder = {.arena = arena},
                                        .rewriter = rewriter_new(graph, REWRITE_INLINE, NULL),
                                        .constant_room = INT32_MAX};
    bench->machine = machine_new(bench->fusion.lowering.program, what);
    scope_open(&bench->fusion);
    return bench;
}

static void fill_tensor(Bench *bench, Tensor *tensor, Tensor **inputs, const Lowered *lowered) {
    Lowering *lowering = &bench->fusion.lowering;
    const Node *node = tensor->node;
    if (node_is_literal(node)) {
        tensor->scalar = node;
    } else if (node->op == OP_BUFFER) {
        Array *array = program_array(lowering->program, STORAGE_BUFFER, node->type.dtype,
                                     shape_size(node->type.shape));
        array->contents = buffers_data(lowering->graph, node);
        array->name = "a buffer";
        tensor->address = (Address){array, graph_int(lowering->graph, 0)};
    } else if (type_is_scalar(node->type) && lowering->graph->language->ops[node->op].is_alu) {
        tensor->scalar = lower_alu(lowering, node, lowered).scalar;
    } else if (type_is_scalar(node->type)) {
        Tensor lazy = {node, .inputs = inputs};
        tensor->scalar = tensor_element(&bench->fusion, &lazy, NULL);
    } else if (node->op != OP_STACK ||
               !lowering_constant(lowering, node, lowered, &tensor->address)) {
        tensor->inputs = inputs;
    }
}

static Tensor *tensor_of(Bench *bench, const Node *node) {
    Arena *arena = bench->fixture->arena;
    Tensor *tensor = (Tensor *)node_map_get(&bench->tensors, node);
    if (tensor) {
        return tensor;
    }
    Tensor **inputs = NEW(arena, Tensor *, node->source_count);
    Lowered *lowered = NEW(arena, Lowered, node->source_count);
    for (int i = 0; i < node->source_count; i++) {
        inputs[i] = tensor_of(bench, node->sources[i]);
        lowered[i] = (Lowered){inputs[i]->scalar, inputs[i]->address};
    }
    tensor = tensor_at(&bench->fusion, node, (Address){0});
    fill_tensor(bench, tensor, inputs, lowered);
    node_map_put(arena, &bench->tensors, node, tensor);
    return tensor;
}

Tensor *bench_tensor(Bench *bench, const char *text) {
    const Node *node = fixture_read(bench->fixture, text);
    fixture_check_verdict(text, node->fault, NULL);
    return tensor_of(bench, node);
}

Indices bench_indices(Bench *bench, Shape shape) {
    Arena *arena = bench->fixture->arena;
    const Node **variables = NEW(arena, const Node *, shape.rank);
    for (int axis = 0; axis < shape.rank; axis++) {
        variables[axis] = program_variable(bench->machine.program, type_scalar(DTYPE_I32),
                                           (Interval){0, shape.extents[axis] - 1});
        node_map_put_number(arena, &bench->visible, variables[axis], true);
    }
    return variables;
}

Shape bench_indices_at(Arena *arena, Shape shape, int64_t place) {
    int32_t *indices = NEW(arena, int32_t, shape.rank);
    for (int axis = shape.rank - 1; axis >= 0; axis--) {
        indices[axis] = (int32_t)(place % shape.extents[axis]);
        place /= shape.extents[axis];
    }
    return (Shape){shape.rank, indices};
}

static Indices literals_at(Bench *bench, Shape shape, int64_t place) {
    Shape indices = bench_indices_at(bench->fixture->arena, shape, place);
    const Node **literals = NEW(bench->fixture->arena, const Node *, shape.rank);
    for (int axis = 0; axis < shape.rank; axis++) {
        literals[axis] = graph_int(bench->fixture->graph, indices.extents[axis]);
    }
    return literals;
}

void bench_set_indices(Bench *bench, Indices variables, Shape shape, int64_t place) {
    Indices literals = literals_at(bench, shape, place);
    for (int axis = 0; axis < shape.rank; axis++) {
        node_map_put(bench->fixture->arena, &bench->machine.variables, variables[axis],
                     literals[axis]);
    }
}

static void check_expression(const Bench *bench, const Node *expression) {
    if (!expression) {
        return;
    }
    CHECK(!expression->fault, "%s\nwas lowered to an expression with no type: %s",
          bench->machine.source, expression->fault->why);
    if (expression->op == OP_VARIABLE) {
        CHECK(node_map_get_number(&bench->visible, expression),
              "%s\nwas lowered to code that uses a variable outside the block that sets it",
              bench->machine.source);
        return;
    }
    for (int i = 0; i < expression->source_count; i++) {
        check_expression(bench, expression->sources[i]);
    }
}

static void set_visible(Bench *bench, const Node *variable, bool is_visible) {
    if (variable) {
        node_map_put_number(bench->fixture->arena, &bench->visible, variable, is_visible);
    }
}

// `last` is an expression that is used at the end of the block, or NULL.
static void check_block(Bench *bench, Block block, const Node *last) {
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        check_expression(bench, statement->value);
        check_expression(bench, statement->from.offset);
        check_expression(bench, statement->to.offset);
        set_visible(bench, statement->variable, true);
        check_block(bench, statement->body, NULL);
        set_visible(bench, statement->variable, statement->kind != STATEMENT_LOOP);
    }
    check_expression(bench, last);
    for (int i = 0; i < block.count; i++) {
        set_visible(bench, block.items[i].variable, false);
    }
}

static void run_for(Bench *bench, const Node *element) {
    const Builder *builder = &bench->fusion.lowering.builder;
    CHECK(builder->open.count == 0, "%s\nopened a loop and never closed it", bench->machine.source);
    check_block(bench, builder->top, element);
    machine_run(&bench->machine, builder->top);
}

void bench_run(Bench *bench) {
    run_for(bench, NULL);
}

static int count_in(Block block, StatementKind kind) {
    int count = 0;
    for (int i = 0; i < block.count; i++) {
        count += (block.items[i].kind == kind) + count_in(block.items[i].body, kind);
    }
    return count;
}

int bench_count(const Bench *bench, StatementKind kind) {
    return count_in(bench->fusion.lowering.builder.top, kind);
}

int64_t bench_scratch(const Bench *bench) {
    ArrayList arrays = bench->machine.program->locals;
    int64_t count = 0;
    for (int i = 0; i < arrays.count; i++) {
        count += arrays.items[i]->storage == STORAGE_SCRATCH ? arrays.items[i]->count : 0;
    }
    return count;
}

static void check_element(Bench *bench, const char *expected, int64_t place, int32_t got) {
    Arena *arena = bench->fixture->arena;
    const Node *literal = fixture_read(bench->fixture, expected);
    Shape indices = bench_indices_at(arena, literal->type.shape, place);
    for (int axis = 0; axis < indices.rank; axis++) {
        literal = literal->sources[indices.extents[axis]];
    }
    Dtype dtype = literal->type.dtype;
    CHECK(element_equals(dtype, got, node_value(literal)),
          "%s\nmust give %s\nat indices %s: expected %s, got %s", bench->machine.source, expected,
          typing_show_shape(arena, indices), element_show(arena, dtype, node_value(literal)),
          element_show(arena, dtype, got));
}

void bench_check_array(Bench *bench, const Array *array, const char *expected) {
    const int32_t *elements = machine_array(&bench->machine, array)->elements;
    check_number(array->count, shape_size(fixture_read(bench->fixture, expected)->type.shape),
                 "%s\nthe number of elements in its array", bench->machine.source);
    for (int64_t place = 0; place < array->count; place++) {
        check_element(bench, expected, place, elements[place]);
    }
}

// Leaves the program as it was.
static int32_t compute_element(Bench *bench, Tensor *tensor, Indices indices) {
    Block *top = &bench->fusion.lowering.builder.top;
    int count = top->count;
    scope_open(&bench->fusion);
    const Node *element = tensor_element(&bench->fusion, tensor, indices);
    scope_close(&bench->fusion);
    CHECK(element, "%s\nhas NULL as an element", bench->machine.source);
    run_for(bench, element);
    top->count = count;
    CHECK(type_matches(element->type, type_scalar(tensor->node->type.dtype)),
          "%s\nis %s, but its element is %s", bench->machine.source,
          graph_type_name(bench->fixture->graph, tensor->node),
          graph_type_name(bench->fixture->graph, element));
    return machine_evaluate(&bench->machine, element);
}

void bench_check_elements(Arena *arena, int week, const Case *cases, int count) {
    for (const Case *test = cases; test < cases + count; test++) {
        Bench *bench = bench_new(arena, week, test->text);
        Tensor *tensor = bench_tensor(bench, test->text);
        Shape shape = tensor->node->type.shape;
        fixture_check_node_type(
            bench->fixture, test->text, tensor->node,
            graph_type_name(bench->fixture->graph, fixture_read(bench->fixture, test->expected)));
        Indices variables = bench_indices(bench, shape);
        for (int64_t place = 0; place < shape_size(shape); place++) {
            bench_set_indices(bench, variables, shape, place);
            check_element(bench, test->expected, place, compute_element(bench, tensor, variables));
        }
        bench->machine.source = text_format(arena, "%s, asked at literal indices,", test->text);
        for (int64_t place = 0; place < shape_size(shape); place++) {
            check_element(bench, test->expected, place,
                          compute_element(bench, tensor, literals_at(bench, shape, place)));
        }
    }
}
