// Building and running WGSL expressions, for tests. See shader.h.
#include "shader.h"

#include <math.h>
#include <string.h>

#include "device.h"
#include "floats.h"
#include "gpu_render.h"

enum { MOST_SAMPLES = 10, MOST_SOURCES = 3 };

typedef struct {
    const char *names;
    Dtype dtype;
    int count;
    double values[MOST_SAMPLES];
} Samples;

// The floats give exact results. An i32's bounds are those of its samples.
static const Samples samples[] = {
    {"%x %y", DTYPE_I32, 10, {INT32_MIN, -7, -2, -1, 0, 1, 2, 7, 33, INT32_MAX}},
    {"%n %m", DTYPE_I32, 4, {0, 3, 7, 100}},
    {"%bits", DTYPE_I32, 2, {0x3f800001, 0x40490fdb}},
    {"%p %q", DTYPE_BOOL, 2, {0, 1}},
    {"%f %g", DTYPE_F32, 5, {-2.75, -0.5, 0, 1, 6.5}},
    {"%square", DTYPE_F32, 3, {0.25, 1, 16}},
    {"%large", DTYPE_F32, 4, {-3e9, 0x1.fffffep30, 0x1p31, 3e9}},
};

Shader shader_new(Arena *arena) {
    Fixture *fixture = fixture_new(arena, 8);
    const Dialect *dialect = &backend_find_target(fixture->language, "wgsl")->dialect;
    return (Shader){fixture, renderer_new(arena, dialect), .main = text_new(arena)};
}

static int add_word(Shader *shader, ShaderResult result) {
    PUSH(shader->main.arena, &shader->words, result.what ? ~result.value : result.value);
    PUSH(shader->main.arena, &shader->results, result);
    return shader->words.count - 1;
}

// Conversions of a WGSL expression from its dtype to a word, and back.
static const char *to_word(Arena *arena, Dtype dtype, const char *text) {
    return text_format(arena, "%s(%s)", dtype == DTYPE_BOOL ? "u32" : "bitcast<u32>", text);
}

static const char *from_word(Arena *arena, Dtype dtype, const char *text) {
    return dtype == DTYPE_BOOL ? text_format(arena, "%s != 0u", text)
                               : text_format(arena, "bitcast<%s>(%s)", wgsl_type(dtype), text);
}

// A `let` with no type of its own shows which type the expression really has.
static void store_result(Shader *shader, Dtype dtype, const char *expression, const char *index) {
    text_print(&shader->main,
               "    let value = %s;\n    let typed: %s = value;\n    words[%s] = %s;\n}\n",
               expression, wgsl_type(dtype), index, to_word(shader->main.arena, dtype, "typed"));
}

void shader_try_literal(Shader *shader, Dtype dtype, int32_t value) {
    Arena *arena = shader->main.arena;
    const char *literal = wgsl_literal(&shader->renderer, dtype, value);
    const char *what = text_format(arena, "the literal %s", literal);
    text_print(&shader->main, "{\n");
    store_result(shader, dtype, literal,
                 text_format(arena, "%d", add_word(shader, (ShaderResult){what, dtype, value})));
}

// Returns a map from each variable to its Samples.
static NodeMap bind_variables(Shader *shader) {
    Program *program = program_new(shader->fixture->graph);
    NodeMap map = {0};
    for (const Samples *row = samples; row < samples + COUNT_OF(samples); row++) {
        Interval bounds =
            row->dtype == DTYPE_F32
                ? INTERVAL_FULL
                : (Interval){(int64_t)row->values[0], (int64_t)row->values[row->count - 1]};
        for (const char *name = row->names; name; name = strchr(name + 1, '%')) {
            const Node *variable = program_variable(program, type_scalar(row->dtype), bounds);
            parser_bind(&shader->fixture->parser, (Slice){name, strcspn(name, " ")}, variable);
            node_map_put(shader->main.arena, &map, variable, row);
        }
    }
    return map;
}

static int32_t apply(Graph *graph, const Node *node, const int32_t *values) {
    if (node->op == OP_SQRT) {
        return float_to_bits(sqrtf(float_from_bits(values[0])));
    }
    return node->op == OP_BITCAST ? values[0] : machine_apply(graph, node, values);
}

// Each case is a word for each source, and one for the result. Returns whether there is another.
static bool add_case(Shader *shader, const NodeMap *variables, const Node *node, const char *what,
                     int number) {
    Arena *arena = shader->main.arena;
    int32_t values[MOST_SOURCES] = {0};
    int rest = number, cases = 1;
    for (int i = 0; i < node->source_count; i++) {
        const Samples *row = node_map_get(variables, node->sources[i]);
        values[i] = row ? 0 : node_value(node->sources[i]);
        if (row) {
            double value = row->values[rest % row->count];
            values[i] = row->dtype == DTYPE_F32 ? float_to_bits((float)value) : (int32_t)value;
            what = text_format(arena, "%s %s", what, element_show(arena, row->dtype, values[i]));
            rest /= row->count;
            cases *= row->count;
        }
        add_word(shader, (ShaderResult){.value = values[i]});
    }
    add_word(shader,
             (ShaderResult){what, node->type.dtype, apply(shader->fixture->graph, node, values)});
    return number + 1 < cases;
}

static void try_op(Shader *shader, const NodeMap *variables, const char *text) {
    Arena *arena = shader->main.arena;
    const Node *node = fixture_read(shader->fixture, text);
    fixture_check_verdict(text, node->fault, NULL);
    Text inputs = text_new(arena);
    for (int i = 0; i < node->source_count; i++) {
        const Node *source = node->sources[i];
        if (!node_is_literal(source)) {
            text_print(
                &inputs, "    let %s = %s;\n", renderer_name(&shader->renderer, source, 'v'),
                from_word(arena, source->type.dtype, text_format(arena, "words[at + %d]", i)));
        }
    }
    const char *expression = renderer_expression(&shader->renderer, node);
    const char *what = text_format(arena, "%s, rendered as %s, on", text, expression);
    int first = shader->words.count;
    for (int number = 0; add_case(shader, variables, node, what, number);) {
        number++;
    }
    text_print(&shader->main, "for (var at = %d; at < %d; at += %d) {\n%s", first,
               shader->words.count, node->source_count + 1, inputs.data);
    store_result(shader, node->type.dtype, expression,
                 text_format(arena, "at + %d", node->source_count));
}

void shader_finish(Shader *shader) {
    Arena *arena = shader->main.arena;
    Text text = text_new(arena);
    text_print(&text,
               "// plan: format 1\n// plan: buffer words i32 %d\n"
               "// plan: launch main grid 1 1 1 block 1 1 1 with words\n"
               "@group(0) @binding(0) var<storage, read_write> words: array<u32>;\n"
               "%s\n@compute @workgroup_size(1) fn main() {\n%s}\n",
               shader->words.count, shader->renderer.helpers.data, shader->main.data);
    device_run(text, shader->words.items);
    for (int i = 0; i < shader->words.count; i++) {
        ShaderResult expected = shader->results.items[i];
        int32_t got = shader->words.items[i];
        bool are_zeros = expected.dtype == DTYPE_F32 && ((got | expected.value) & INT32_MAX) == 0;
        CHECK(!expected.what || are_zeros || element_equals(expected.dtype, got, expected.value),
              "%s: expected %s, got %s", expected.what,
              element_show(arena, expected.dtype, expected.value),
              element_show(arena, expected.dtype, got));
    }
}

void shader_check(Arena *arena, const char *ops) {
    Shader shader = shader_new(arena);
    NodeMap variables = bind_variables(&shader);
    while (*ops) {
        int length = (int)strcspn(ops, ";");
        try_op(&shader, &variables, text_format(arena, "%.*s", length, ops));
        ops += length + strspn(ops + length, "; ");
    }
    shader_finish(&shader);
}
