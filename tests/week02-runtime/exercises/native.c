// Building and running rendered C, for tests. See native.h.
#include "native.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "floats.h"
#include "integers.h"
#include "process.h"
#include "render_c.h"

// Trapping needs no sanitizer library. There is no -lm, since rendered code may not use it.
static const char build_command[] =
    "clang -O0 -ffp-contract=off -fsanitize=undefined -fsanitize-trap=undefined -Wno-everything "
    "-Werror=implicit-function-declaration -Werror=incompatible-pointer-types "
    "-Werror=strict-prototypes -ferror-limit=3 test.c -o test 2>&1";
static const char run_command[] = "ulimit -s 1024 && ulimit -t 2 && exec ./test";

static bool run_shell(const char *command, Text *output) {
    FILE *pipe = popen(text_format(output->arena, "cd \"$TMPDIR\" && %s", command), "r");
    CHECK(pipe, "cannot start a shell");
    char block[16384];
    while (!feof(pipe) && !ferror(pipe)) {
        text_append(output, (Slice){block, fread(block, 1, sizeof block, pipe)});
    }
    return pclose(pipe) == 0;
}

static void build(Arena *arena, const char *source) {
    Text file = text_new(arena), messages = text_new(arena);
    text_append(&file, slice_of(source));
    const char *folder = getenv("TMPDIR");
    CHECK(folder && folder_write(folder, "test.c", file), "cannot write a file under TMPDIR");
    CHECK(run_shell(build_command, &messages), "clang could not build the C:\n%s", messages.data);
}

const char *native_run(Arena *arena, const char *source) {
    build(arena, source);
    Text output = text_new(arena);
    CHECK(run_shell(run_command, &output), "this program crashed, or did not exit with 0:\n%s",
          source);
    return output.data;
}

static Native native_of(Fixture *fixture, Program *program) {
    const Target *target = backend_find_target(program->graph->language, "c");
    Arena *arena = program->graph->arena;
    Native native = {fixture, program, renderer_new(arena, &target->dialect),
                     .main = text_new(arena)};
    renderer_include(&native.renderer, "stdbool.h");
    renderer_include(&native.renderer, "stdint.h");
    return native;
}

Native native_new(Arena *arena, int week) {
    Fixture *fixture = fixture_new(arena, week);
    return native_of(fixture, program_new(fixture->graph));
}

// This comes after the code under test, which must ask for the headers that it needs itself.
static const char prelude[] =
    "#include <stdio.h>\n"
    "typedef union { uint32_t bits; float number; } Pun;\n"
    "static float as_float(uint32_t bits) { return (Pun){.bits = bits}.number; }\n"
    "static void show(uint32_t bits) { printf(\"%x\\n\", (unsigned)bits); fflush(stdout); }\n"
    "static void show_float(float number) { show((Pun){.number = number}.bits); }\n";

// A value in C, written without the c_literal that is under test.
static const char *spell(Arena *arena, Dtype dtype, int32_t value) {
    return text_format(arena, "%s(0x%" PRIx32 "u)", dtype == DTYPE_F32 ? "as_float" : "(int32_t)",
                       (uint32_t)value);
}

void native_expect(Native *native, const char *expression, Expectation expectation) {
    text_print(&native->main, "    show%s(%s);\n", expectation.dtype == DTYPE_F32 ? "_float" : "",
               expression);
    PUSH(native->main.arena, &native->expectations, expectation);
}

void native_variable(Native *native, const char *name, Dtype dtype, Interval bounds) {
    parser_bind(&native->fixture->parser, slice_of(name),
                program_variable(native->program, type_scalar(dtype), bounds));
}

typedef LIST(int32_t) Samples;

static Samples samples_of(Arena *arena, const Node *operand) {
    static const int32_t integers[] = {0, 1, -1, 2, -7, 7, 32, 33, 16777219};
    static const float floats[] = {0.0f,      -0.0f,     1.0f,    0.1f,           -2.75f,
                                   0x1p-149f, 0x1p127f,  0x1p31f, 0x1.fffffep30f, -3e9f,
                                   INFINITY,  -INFINITY, NAN};
    Samples samples = {0};
    Interval bounds = operand->bounds;
    if (node_is_literal(operand)) {
        PUSH(arena, &samples, node_value(operand));
    } else if (operand->type.dtype == DTYPE_F32) {
        for (int i = 0; i < COUNT_OF(floats); i++) {
            PUSH(arena, &samples, float_to_bits(floats[i]));
        }
    } else {
        for (int i = 0; i < COUNT_OF(integers); i++) {
            if (bounds.low < integers[i] && integers[i] < bounds.high) {
                PUSH(arena, &samples, integers[i]);
            }
        }
        PUSH(arena, &samples, (int32_t)bounds.low);
        PUSH(arena, &samples, (int32_t)bounds.high);
    }
    return samples;
}

// Renders `node` as a function of two arguments, and returns its expression.
static const char *render_function(Native *native, const Node *node, const Node *const *operands) {
    Renderer *renderer = &native->renderer;
    const char *names[] = {renderer_name(renderer, operands[0], 'v'),
                           operands[1] == operands[0] ? "unused"
                                                      : renderer_name(renderer, operands[1], 'v')};
    const char *expression = renderer_expression(renderer, node);
    renderer_line(renderer, "static %s try%d(%s %s, %s %s) { return %s; }",
                  c_type(node->type.dtype), ++native->function_count,
                  c_type(operands[0]->type.dtype), names[0], c_type(operands[1]->type.dtype),
                  names[1], expression);
    return expression;
}

void native_try(Native *native, const char *text) {
    Arena *arena = native->fixture->arena;
    const Node *node = fixture_read(native->fixture, text);
    fixture_check_verdict(text, node->fault, NULL);
    const Node *operands[] = {node->sources[0], node->sources[node->source_count - 1]};
    const char *expression = render_function(native, node, operands);
    Dtype dtype = operands[0]->type.dtype;
    Samples xs = samples_of(arena, operands[0]), ys = samples_of(arena, operands[1]);
    bool is_binary = node->source_count == 2;
    for (int i = 0; i < xs.count * (is_binary ? ys.count : 1); i++) {
        int32_t values[] = {xs.items[i % xs.count], ys.items[i / xs.count]};
        const char *call =
            text_format(arena, "try%d(%s, %s)", native->function_count,
                        spell(arena, dtype, values[0]), spell(arena, dtype, values[1]));
        const char *what =
            text_format(arena, "%s was rendered as %s\non %s%s%s", text, expression,
                        element_show(arena, dtype, values[0]), is_binary ? " and " : "",
                        is_binary ? element_show(arena, dtype, values[1]) : "");
        int32_t value = machine_apply(native->fixture->graph, node, values);
        native_expect(native, call, (Expectation){what, node->type.dtype, value});
    }
}

void native_finish(Native *native) {
    const Renderer *renderer = &native->renderer;
    Arena *arena = renderer->arena;
    build(arena, text_format(arena, "%s%s%s%sint main(void) {\n%s    return 0;\n}\n",
                             renderer->includes.data, renderer->helpers.data, renderer->code.data,
                             prelude, native->main.data));
    Text output = text_new(arena);
    bool succeeded = run_shell(run_command, &output);
    char *cursor = output.data;
    for (int i = 0; i < native->expectations.count; i++) {
        Expectation expected = native->expectations.items[i];
        const char *line = cursor;
        int32_t got = integer_wrap(strtoll(line, &cursor, 16));
        CHECK(cursor != line, "%s: the C has undefined behaviour here, or never ends",
              expected.what);
        CHECK(element_equals(expected.dtype, got, expected.value), "%s: expected %s, got %s",
              expected.what, element_show(arena, expected.dtype, expected.value),
              element_show(arena, expected.dtype, got));
    }
    CHECK(succeeded, "this C crashed:\n%s", renderer->code.data);
}

void native_check_kernel(Machine *machine) {
    Program *program = machine->program;
    Native native = native_of(NULL, program);
    Arena *arena = native.renderer.arena;
    backend_find_target(program->graph->language, "c")->render(&native.renderer, program);
    Text arguments = text_new(arena);
    for (int i = 0; i < program->parameters.count; i++) {
        const Array *array = program->parameters.items[i];
        text_print(&native.main, "    %s a%d[] = {", c_type(array->dtype), i);
        for (int64_t k = 0; k < array->count; k++) {
            text_print(&native.main, "%s, ",
                       spell(arena, array->dtype, machine_array(machine, array)->elements[k]));
        }
        text_print(&native.main, "};\n");
        text_print(&arguments, "%sa%d", i > 0 ? ", " : "", i);
    }
    text_print(&native.main, "    kernel(%s);\n", arguments.data);

    machine_run(machine, program->kernels.items[0]);
    for (int i = 0; i < program->parameters.count; i++) {
        const Array *array = program->parameters.items[i];
        for (int k = 0; k < array->count; k++) {
            const char *what =
                text_format(arena, "%s\nwas rendered as\n%s%s[%d] afterwards", machine->source,
                            native.renderer.code.data, array->name, k);
            native_expect(
                &native, text_format(arena, "a%d[%d]", i, k),
                (Expectation){what, array->dtype, machine_array(machine, array)->elements[k]});
        }
    }
    native_finish(&native);
}
