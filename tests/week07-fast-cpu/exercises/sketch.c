// Reading the loop form from text, and comparing two runs. See sketch.h.
#include "sketch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "week07.h"

enum { WORD = 16, LINE = 200 };

const Node *sketch_read(const Sketch *sketch, const char *expression) {
    const Node *node = fixture_read(sketch->fixture, expression);
    fixture_check_verdict(expression, node->fault, NULL);
    return node;
}

Array *sketch_array(const Sketch *sketch, const char *name) {
    const Program *program = sketch->editor->program;
    const ArrayList lists[] = {program->parameters, program->locals};
    for (int list = 0; list < COUNT_OF(lists); list++) {
        for (int i = 0; i < lists[list].count; i++) {
            if (strcmp(lists[list].items[i]->name, name) == 0) {
                return lists[list].items[i];
            }
        }
    }
    support_fail("the test has no array named %s", name);
}

static void name_variable(const Sketch *sketch, const char *name, const Node *variable) {
    const char *kept = text_format(sketch->editor->arena, "%s", name);
    parser_bind(&sketch->fixture->parser, slice_of(kept), variable);
}

static Address address_of(const Sketch *sketch, const char *name, const char *offset) {
    const char *kept = text_format(sketch->editor->arena, "%s", offset);
    return (Address){sketch_array(sketch, name), sketch_read(sketch, kept)};
}

static void read_array(const Sketch *sketch, const char *line, Block *out) {
    char storage[WORD], name[WORD], type[WORD], count[WORD];
    CHECK(sscanf(line, "%15s %15s %15s %15s", storage, name, type, count) == 4,
          "the test has a bad line: %s", line);
    Editor *editor = sketch->editor;
    Dtype dtype = type[0] == 'f' ? DTYPE_F32 : type[0] == 'b' ? DTYPE_BOOL : DTYPE_I32;
    int64_t size = strtol(count, NULL, 10);
    Storage shared = storage[0] == 'b' ? STORAGE_BUFFER : STORAGE_SCRATCH;
    Array *array = storage[0] == 'p' ? editor_declare(editor, out, dtype, size).array
                                     : program_array(editor->program, shared, dtype, size);
    array->name = text_format(editor->arena, "%s", name);
}

// Reads the lines that start with `indent` spaces, and moves *text past them.
static Block read_block(const Sketch *sketch, const char **text, size_t indent) {
    Editor *editor = sketch->editor;
    Block block = {0};
    while (**text && strspn(*text, " ") == indent) {
        size_t length = strcspn(*text, "\n");
        const char *line =
            text_format(editor->arena, "%.*s", (int)(length - indent), *text + indent);
        *text += length + ((*text)[length] == '\n');
        char name[WORD], array[WORD], offset[LINE];
        if (sscanf(line, "for %15s below %199s", name, offset) == 2) {
            Statement loop = editor_loop(editor, strtol(offset, NULL, 10), AXIS_LOOP);
            name_variable(sketch, name, loop.variable);
            loop.body = read_block(sketch, text, indent + 2);
            editor_emit(editor, &block, loop);
        } else if (sscanf(line, "%15[%a-z] = %15[a-z][%199[^]]", name, array, offset) == 3) {
            name_variable(sketch, name,
                          editor_load(editor, &block, address_of(sketch, array, offset)));
        } else if (sscanf(line, "%15[a-z][%199[^]]", array, offset) == 2) {
            editor_store(editor, &block, address_of(sketch, array, offset),
                         sketch_read(sketch, strstr(line, "] = ") + strlen("] = ")));
        } else {
            read_array(sketch, line, &block);
        }
    }
    return block;
}

Sketch *sketch_new(Arena *arena, const char *arrays, const char *code) {
    Sketch *sketch = NEW(arena, Sketch, 1);
    *sketch = (Sketch){arrays, code, code, fixture_new(arena, 7), .editor = NEW(arena, Editor, 1)};
    Graph *graph = sketch->fixture->graph;
    *sketch->editor = editor_new(&(Compilation){.graph = graph, .program = program_new(graph)});
    Machine *machine = &sketch->editor->machine;
    *machine = (Machine){.lanes = 4, .registers = 16, .threads = 2, .thread_work = 1000};
    for (int step = 0; step < STEP_LIMIT; step++) {
        machine->uses[step] = step != STEP_TRANSPOSES;
    }
    read_block(sketch, &arrays, 0);
    sketch->block = read_block(sketch, &code, 0);
    return sketch;
}

void sketch_note(Sketch *sketch, const char *format, ...) {
    char note[LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    sketch->what = text_format(sketch->editor->arena, "%s%s", sketch->code, note);
}

Window sketch_window(const Sketch *sketch, int32_t start, int32_t turns) {
    return (Window){editor_int(sketch->editor, start), turns};
}

Band sketch_band(const Sketch *sketch, int count) {
    Band band = band_of(sketch->editor, sketch->block.items);
    check_number(band.count, count, "%sits independent loops, by exercise 7.2", sketch->code);
    return band;
}

Replay sketch_run(const Sketch *sketch, Block block) {
    Replay run = {sketch->editor->graph, .what = sketch->what};
    replay_run(&run, block);
    return run;
}

Replay sketch_check(const Sketch *sketch, Block block, const char *expected) {
    const Sketch *model =
        sketch_new(sketch->editor->arena, sketch->arrays, expected ? expected : sketch->code);
    Replay wanted = sketch_run(model, model->block);
    Replay run = {sketch->editor->graph, sketch->what, .is_contrary = true};
    replay_run(&run, block);
    ArrayList buffers = sketch->editor->program->parameters;
    for (int i = 0; i < buffers.count; i++) {
        replay_compare(&run, replay_array(&run, buffers.items[i]),
                       replay_array(&wanted, model->editor->program->parameters.items[i]));
    }
    return run;
}

void sketch_check_moves(const Sketch *sketch, Replay *run, const char *name, int64_t loads,
                        int64_t stores) {
    const ReplayArray *state = replay_array(run, sketch_array(sketch, name));
    check_number(state->loads, loads, "%s\nloads from %s that run", sketch->what, name);
    check_number(state->stores, stores, "%s\nstores to %s that run", sketch->what, name);
}

int sketch_count(Block block, StatementKind kind) {
    int count = 0;
    for (int i = 0; i < block.count; i++) {
        count += (block.items[i].kind == kind) + sketch_count(block.items[i].body, kind);
    }
    return count;
}

Sketch *sketch_matmul(Arena *arena, int rows, int depth, int columns) {
    const char *arrays = text_format(arena, "buffer a f32 %d\nbuffer b f32 %d\nbuffer c f32 %d\n",
                                     rows * depth, depth * columns, rows * columns);
    const char *code = text_format(arena,
                                   "for %%i below %d\n"
                                   "  for %%j below %d\n"
                                   "    private t f32 1\n"
                                   "    t[0] = 0.0\n"
                                   "    for %%k below %d\n"
                                   "      %%a = a[add (mul %%i %d) %%k]\n"
                                   "      %%b = b[add (mul %%k %d) %%j]\n"
                                   "      %%t = t[0]\n"
                                   "      t[0] = add %%t (mul %%a %%b)\n"
                                   "    %%sum = t[0]\n"
                                   "    c[add (mul %%i %d) %%j] = %%sum\n",
                                   rows, columns, depth, depth, columns, columns);
    return sketch_new(arena, arrays, code);
}

Choice sketch_pack_b(const Sketch *sketch, const Band *band) {
    bool *is_packed = NEW(sketch->editor->arena, bool, band->survey.accesses.count);
    for (int i = 0; i < band->survey.accesses.count; i++) {
        is_packed[i] = band->survey.accesses.items[i].address.array == sketch_array(sketch, "b");
    }
    return (Choice){.lanes_loop = 1,
                    .is_packed = is_packed,
                    .packs = true,
                    .is_reused = true,
                    .turned_loop = NO_LOOP};
}
