// Drawing a kernel's inputs, and interpreting the program on them.
#include "trial.h"

#include <math.h>

#include "binary32.h"
#include "buffers.h"
#include "interpreter.h"
#include "random.h"

// Moderate inputs are drawn again while they tell little, but not for ever: a program may give
// zero whatever its inputs. A large program gets fewer draws, and seldom needs a second.
enum { MOST_DRAWS = 12, MOST_DRAWN_ELEMENTS = 1 << 16 };

Signature trial_signature(Compilation *compilation) {
    const Node *root = compilation->root;
    NodeList buffers = buffers_in(compilation->graph, root);
    NodeMap written = buffers_written(compilation->graph, root);
    Signature signature = {0};
    for (int i = 0; i < buffers.count; i++) {
        const Node *buffer = buffers.items[i];
        KernelArray array = {.node = buffer,
                             .slot = buffer->attributes[KEY_SLOT],
                             .is_written = node_map_get(&written, buffer) != NULL,
                             .size = shape_size(buffer->type.shape)};
        PUSH(compilation->arena, &signature, array);
    }
    if (root->type.kind != KIND_EFFECT) {
        KernelArray result = {.node = root,
                              .slot = RESULT_SLOT,
                              .is_written = true,
                              .size = shape_size(root->type.shape)};
        PUSH(compilation->arena, &signature, result);
    }
    return signature;
}

static int32_t canonical(Dtype dtype, int32_t element) {
    return dtype == DTYPE_F32 && isnan(binary32_value(element)) ? 0x7fc00000 : element;
}

// One NaN or infinity swamps a whole sum, so a large array gets no more of them than a small one.
static int32_t draw_edge(Random *random, Dtype dtype, int64_t array_size) {
    int32_t element = canonical(dtype, random_edge(random, dtype));
    bool swamps = dtype == DTYPE_F32 && !(fabsf(binary32_value(element)) < 0x1p64f);
    bool is_kept = swamps ? random_between(random, 1, array_size) <= 8 : random_chance(random, 75);
    return is_kept ? element : random_moderate(random, dtype);
}

// Every third draw keeps floats below 1 in size, for programs that overflow on larger ones.
static int32_t draw_moderate(Random *random, Dtype dtype, int draw) {
    return dtype == DTYPE_F32 && draw % 3 == 2 ? random_float(random, -2, 0)
                                               : random_moderate(random, dtype);
}

static int32_t poison(Dtype dtype, int32_t expected) {
    const int32_t pattern = 0x5a5a5a5a;
    if (dtype == DTYPE_BOOL) {
        return !expected;
    }
    return expected == pattern ? ~pattern : pattern;
}

static void fill_buffers(Interpreter *interpreter, Signature trial, Random *random, TrialKind kind,
                         int draw) {
    for (int i = 0; i < trial.count && trial.items[i].slot != RESULT_SLOT; i++) {
        KernelArray *array = &trial.items[i];
        Dtype dtype = array->node->type.dtype;
        int32_t *elements = interpreter_buffer(interpreter, array->node);
        for (int64_t position = 0; position < array->size; position++) {
            array->before[position] = kind == TRIAL_EDGE ? draw_edge(random, dtype, array->size)
                                                         : draw_moderate(random, dtype, draw);
            elements[position] = array->before[position];
        }
    }
}

static void run_and_record(Interpreter *interpreter, Signature trial) {
    const int32_t *result = interpreter_run(interpreter);
    for (int i = 0; i < trial.count; i++) {
        KernelArray *array = &trial.items[i];
        Dtype dtype = array->node->type.dtype;
        bool is_result = array->slot == RESULT_SLOT;
        const int32_t *elements = is_result ? result : interpreter_buffer(interpreter, array->node);
        for (int64_t position = 0; position < array->size; position++) {
            array->after[position] = canonical(dtype, elements[position]);
            if (is_result) {
                array->before[position] = poison(dtype, array->after[position]);
            }
        }
    }
}

bool trial_is_telling(Signature trial) {
    int64_t changed = 0;
    int64_t finite = 0;
    int64_t nonzero = 0;
    for (int i = 0; i < trial.count; i++) {
        const KernelArray *array = &trial.items[i];
        for (int64_t position = 0; position < array->size; position++) {
            int32_t element = array->after[position];
            if (element != array->before[position]) {
                bool is_float = array->node->type.dtype == DTYPE_F32;
                double value = is_float ? (double)binary32_value(element) : (double)element;
                changed++;
                finite += isfinite(value) != 0;
                nonzero += isfinite(value) && value != 0;
            }
        }
    }
    return nonzero > 0 && finite * 10 >= changed * 9;
}

Signature trial_run(Compilation *compilation, TrialKind kind, uint64_t seed) {
    Signature trial = trial_signature(compilation);
    int64_t size = 0;
    for (int i = 0; i < trial.count; i++) {
        KernelArray *array = &trial.items[i];
        array->before = NEW(compilation->arena, int32_t, (size_t)array->size);
        array->after = NEW(compilation->arena, int32_t, (size_t)array->size);
        size += array->size;
    }
    Interpreter *interpreter = interpreter_new(compilation->graph, compilation->root);
    Random random = random_new(seed, kind);
    for (int draw = 0; draw < MOST_DRAWS && draw * size <= MOST_DRAWN_ELEMENTS; draw++) {
        fill_buffers(interpreter, trial, &random, kind, draw);
        run_and_record(interpreter, trial);
        if (kind == TRIAL_EDGE || trial_is_telling(trial)) {
            break;
        }
    }
    return trial;
}
