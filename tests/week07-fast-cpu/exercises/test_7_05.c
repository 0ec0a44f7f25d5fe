// Exercise 7.5: the ALU ops on vectors, in C.
#include <math.h>
#include <string.h>

#include "floats.h"
#include "native.h"
#include "render_vectors.h"

Exercise test_7_05;

typedef LIST(int32_t) Awkward;

static Awkward awkward_for(Arena *arena, const Node *vector) {
    static const int32_t integers[] = {0, 1, -1, -7, 9, 33, 16777219, INT32_MIN, INT32_MAX};
    static const float floats[] = {0.0f, -0.0f, 0.1f, -2.75f, 0x1p-149f, 0x1p127f, -INFINITY, NAN};
    Awkward values = {0};
    if (c_vector_literal(vector)) {
        PUSH(arena, &values, node_value(c_vector_literal(vector)));
    } else if (vector->type.dtype == DTYPE_F32) {
        for (int i = 0; i < COUNT_OF(floats); i++) {
            PUSH(arena, &values, float_to_bits(floats[i]));
        }
    } else {
        for (int i = 0; i < (vector->type.dtype == DTYPE_BOOL ? 2 : COUNT_OF(integers)); i++) {
            PUSH(arena, &values, integers[i]);
        }
    }
    return values;
}

static int32_t as_lane(Dtype dtype, int32_t value) {
    return dtype == DTYPE_BOOL ? -value : value;
}

// Renders a function that puts the bits x and y in every lane, and returns one lane of the op.
static const char *render_function(Native *native, const Node *node) {
    Renderer *renderer = &native->renderer;
    const char *type = c_vector_type(renderer, node->sources[0]);
    const char *ints = c_vector_types(renderer, node).ints;
    const char *expression =
        renderer->dialect->expressions[node->op](renderer, node, (const char *[]){"x", "y"});
    renderer_line(renderer, "static %s try%d(int32_t a, int32_t b) {",
                  node->type.dtype == DTYPE_F32 ? "float" : "int32_t", ++native->function_count);
    renderer_line(renderer, "    %s x = (%s)(%s){a, a, a, a}, y = (%s)(%s){b, b, b, b};", type,
                  type, ints, type, ints);
    renderer_line(renderer, "    %s z = %s;\n    return z[2];\n}", c_vector_type(renderer, node),
                  expression);
    return expression;
}

// clang's checks pass over a signed overflow in a vector, so only the text can show this fault.
static void check_wraps(Arena *arena, const Node *node, const char *expression) {
    Text bare = text_new(arena);
    for (const char *c = expression; *c; c++) {
        if (!strchr(" ()", *c)) {
            text_append(&bare, (Slice){c, 1});
        }
    }
    bool is_plain = strcmp(bare.data, "x+y") == 0 || strcmp(bare.data, "x*y") == 0;
    CHECK(node->type.dtype != DTYPE_I32 || !is_plain,
          "%s may overflow in signed lanes, which is undefined behaviour", expression);
}

static void try_op(Native *native, const char *text) {
    Arena *arena = native->fixture->arena;
    const Node *node = fixture_read(native->fixture, text);
    fixture_check_verdict(text, node->fault, NULL);
    const char *expression = render_function(native, node);
    check_wraps(arena, node, expression);
    Dtype from = node->sources[0]->type.dtype, to = node->type.dtype;
    Awkward xs = awkward_for(arena, node->sources[0]);
    Awkward ys = awkward_for(arena, node->sources[node->source_count - 1]);
    bool is_binary = node->source_count == 2;
    for (int i = 0; i < xs.count * (is_binary ? ys.count : 1); i++) {
        int32_t values[] = {xs.items[i % xs.count], ys.items[i / xs.count]};
        const char *call =
            text_format(arena, "try%d(%#xu, %#xu)", native->function_count,
                        (unsigned)as_lane(from, values[0]), (unsigned)as_lane(from, values[1]));
        const char *what =
            text_format(arena, "%s was rendered as %s\nin a lane with %s%s%s%s", text, expression,
                        element_show(arena, from, values[0]), is_binary ? " and " : "",
                        is_binary ? element_show(arena, from, values[1]) : "",
                        to == DTYPE_BOOL ? ", where true is -1" : "");
        int32_t value = as_lane(to, machine_apply(native->fixture->graph, node, values));
        native_expect(native, call, (Expectation){what, to == DTYPE_BOOL ? DTYPE_I32 : to, value});
    }
}

// %x and %y are vectors of four lanes of `dtype`.
static void try_all(Arena *arena, Dtype dtype, const char *const *texts, int count) {
    Native native = native_new(arena, 7);
    Type type = type_scalar(dtype);
    type.shape = shape_prepend(arena, 4, type.shape);
    Interval bounds = dtype == DTYPE_BOOL ? (Interval){0, 1} : INTERVAL_FULL;
    parser_bind(&native.fixture->parser, slice_of("%x"),
                program_variable(native.program, type, bounds));
    parser_bind(&native.fixture->parser, slice_of("%y"),
                program_variable(native.program, type, bounds));
    for (int i = 0; i < count; i++) {
        try_op(&native, texts[i]);
    }
    native_finish(&native);
}

static void integers_wrap_and_round_down(void **state) {
    const char *const texts[] = {"add %x %y",           "mul %x %y",
                                 "max %x %y",           "xor %x %y",
                                 "cmplt %x %y",         "shl %x %y",
                                 "div %x (expand 8 4)", "div %x (expand 1 4)",
                                 "mod %x (expand 8 4)", "mod %x (expand 1073741824 4)",
                                 "cast %x dtype=f32",   "cast %x dtype=bool",
                                 "cast %x dtype=i32"};
    try_all(*state, DTYPE_I32, texts, COUNT_OF(texts));
}

static void a_true_lane_has_all_of_its_bits_set(void **state) {
    const char *const texts[] = {"add %x %y",         "mul %x %y",         "max %x %y",
                                 "xor %x %y",         "cmplt %x %y",       "cast %x dtype=i32",
                                 "cast %x dtype=f32", "cast %x dtype=bool"};
    try_all(*state, DTYPE_BOOL, texts, COUNT_OF(texts));
}

static void floats_keep_nan_and_the_sign_of_zero(void **state) {
    const char *const texts[] = {"add %x %y",
                                 "mul %x %y",
                                 "recip %x",
                                 "cmplt %x %y",
                                 "max %x %y",
                                 "max %x (expand 0.0 4)",
                                 "max %x (expand -0.0 4)",
                                 "cast %x dtype=bool",
                                 "cast %x dtype=f32"};
    try_all(*state, DTYPE_F32, texts, COUNT_OF(texts));
}

int test_7_05(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_wrap_and_round_down),
        cmocka_unit_test(a_true_lane_has_all_of_its_bits_set),
        cmocka_unit_test(floats_keep_nan_and_the_sign_of_zero),
    };
    return RUN_TESTS(tests);
}
