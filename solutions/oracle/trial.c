// Drawing a kernel's inputs, and interpreting the program on them.
#include "trial.h"

#include <math.h>
#include <string.h>

#include "binary32.h"
#include "buffers.h"
#include "exact.h"
#include "fail.h"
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

int32_t trial_canonical(Dtype dtype, int32_t element) {
    return dtype == DTYPE_F32 && isnan(binary32_value(element)) ? 0x7fc00000 : element;
}

// One NaN or infinity swamps a whole sum, so a large array gets no more of them than a small one.
static int32_t draw_edge(Random *random, Dtype dtype, int64_t array_size) {
    int32_t element = trial_canonical(dtype, random_edge(random, dtype));
    bool swamps = dtype == DTYPE_F32 && !(fabsf(binary32_value(element)) < 0x1p64f);
    bool is_kept = swamps ? random_between(random, 1, array_size) <= 8 : random_chance(random, 75);
    return is_kept ? element : random_moderate(random, dtype);
}

// How the elements of a trial are drawn.
typedef struct {
    int low, high; // the size of a float is from 2^low up to 2^high
    bool is_positive;
    bool is_edge;
    int largest_whole; // if not 0, floats are whole numbers up to this size
} Spread;

static const Spread usual = {.low = -3, .high = 3};
static const Spread below_one = {.low = -2, .high = 0};

// From week 4, for programs that the others leave with too much that is not finite: roots and
// logarithms need positive numbers, powers of long sums small ones, and long products ones near 1.
static const Spread rescues[] = {
    {-3, 3, .is_positive = true},   {-7, -3, .is_positive = false}, {-7, -3, .is_positive = true},
    {-12, -8, .is_positive = true}, {-1, 1, .is_positive = true},
};

static int32_t draw(Random *random, const KernelArray *array, const Spread *spread) {
    Dtype dtype = array->node->type.dtype;
    if (spread->largest_whole > 0) {
        // Zeros would hide much, so only edge inputs have them.
        int32_t size = random_between(random, spread->is_edge ? 0 : 1, spread->largest_whole);
        int32_t whole = random_chance(random, 50) ? size : -size;
        if (dtype == DTYPE_F32) {
            return binary32_bits((float)whole);
        }
    }
    if (spread->is_edge) {
        return draw_edge(random, dtype, array->size);
    }
    if (dtype != DTYPE_F32) {
        return random_moderate(random, dtype);
    }
    int32_t element = random_float(random, spread->low, spread->high);
    return spread->is_positive ? element & INT32_MAX : element;
}

static int32_t poison(Dtype dtype, int32_t expected) {
    const int32_t pattern = 0x5a5a5a5a;
    if (dtype == DTYPE_BOOL) {
        return !expected;
    }
    return expected == pattern ? ~pattern : pattern;
}

static void fill_buffers(Interpreter *interpreter, Signature trial, Random *random,
                         const Spread *spread) {
    for (int i = 0; i < trial.count && trial.items[i].slot != RESULT_SLOT; i++) {
        KernelArray *array = &trial.items[i];
        int32_t *elements = interpreter_buffer(interpreter, array->node);
        for (int64_t position = 0; position < array->size; position++) {
            elements[position] = array->before[position] = draw(random, array, spread);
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
            array->after[position] = trial_canonical(dtype, elements[position]);
            if (is_result) {
                array->before[position] = poison(dtype, array->after[position]);
            }
        }
    }
}

// Counts of the elements that the program changed.
typedef struct {
    int64_t changed, finite, nonzero;
} Tally;

static Tally take_tally(Signature trial) {
    Tally tally = {0};
    for (int i = 0; i < trial.count; i++) {
        const KernelArray *array = &trial.items[i];
        for (int64_t position = 0; position < array->size; position++) {
            int32_t element = array->after[position];
            if (element != array->before[position]) {
                bool is_float = array->node->type.dtype == DTYPE_F32;
                double value = is_float ? (double)binary32_value(element) : (double)element;
                tally.changed++;
                tally.finite += isfinite(value) != 0;
                tally.nonzero += isfinite(value) && value != 0;
            }
        }
    }
    return tally;
}

static bool is_mostly_finite(Tally tally) {
    return tally.finite * 10 >= tally.changed * 9;
}

bool trial_is_telling(Signature trial) {
    Tally tally = take_tally(trial);
    return tally.nonzero > 0 && is_mostly_finite(tally);
}

static void draw_and_run(Interpreter *interpreter, Signature trial, Random *random,
                         const Spread *spread) {
    fill_buffers(interpreter, trial, random, spread);
    run_and_record(interpreter, trial);
}

// Leaves the first draw that is mostly finite, or else the one with the most to tell.
static void rescue(Interpreter *interpreter, Signature trial, Random random) {
    const Spread *best = &usual;
    int64_t most = take_tally(trial).nonzero;
    for (int i = 0; i < COUNT_OF(rescues); i++) {
        Random copy = random;
        draw_and_run(interpreter, trial, &copy, &rescues[i]);
        if (trial_is_telling(trial)) {
            return;
        }
        int64_t nonzero = take_tally(trial).nonzero;
        best = nonzero > most ? &rescues[i] : best;
        most = nonzero > most ? nonzero : most;
    }
    draw_and_run(interpreter, trial, &random, best);
}

int64_t trial_size(Signature signature) {
    int64_t size = 0;
    for (int i = 0; i < signature.count; i++) {
        size += signature.items[i].size;
    }
    return size;
}

static Signature empty_trial(Compilation *compilation) {
    Signature trial = trial_signature(compilation);
    for (int i = 0; i < trial.count; i++) {
        KernelArray *array = &trial.items[i];
        array->before = NEW(compilation->arena, int32_t, (size_t)array->size);
        array->after = NEW(compilation->arena, int32_t, (size_t)array->size);
    }
    return trial;
}

Signature trial_call(Compilation *compilation, const int32_t *words) {
    Signature trial = empty_trial(compilation);
    Interpreter *interpreter =
        interpreter_new(compilation->arena, compilation->graph, compilation->root);
    for (int i = 0; i < trial.count && trial.items[i].slot != RESULT_SLOT; i++) {
        KernelArray *array = &trial.items[i];
        memcpy(interpreter_buffer(interpreter, array->node), words,
               (size_t)array->size * sizeof *words);
        words += array->size;
    }
    run_and_record(interpreter, trial);
    return trial;
}

Signature trial_run(Compilation *compilation, TrialKind kind, uint64_t seed) {
    Signature trial = empty_trial(compilation);
    int64_t size = trial_size(trial);
    Interpreter *interpreter =
        interpreter_new(compilation->arena, compilation->graph, compilation->root);
    Random random = random_new(seed, kind);
    if (kind == TRIAL_EDGE) {
        draw_and_run(interpreter, trial, &random, &(Spread){.is_edge = true});
        return trial;
    }
    for (int draws = 0; draws < MOST_DRAWS && draws * size <= MOST_DRAWN_ELEMENTS; draws++) {
        draw_and_run(interpreter, trial, &random, draws % 3 == 2 ? &below_one : &usual);
        if (trial_is_telling(trial)) {
            return trial;
        }
    }
    if (compilation->language->week >= 4 && !is_mostly_finite(take_tally(trial))) {
        rescue(interpreter, trial, random);
    }
    return trial;
}

static Interpreter *watched_interpreter(const Compilation *compilation) {
    const char *obstacle = exact_obstacle(compilation->graph, compilation->root);
    if (obstacle) {
        fail("the program is not exact enough for WGSL: %s", obstacle);
    }
    Interpreter *interpreter =
        interpreter_new(compilation->arena, compilation->graph, compilation->root);
    exact_watch(interpreter, compilation->graph, compilation->root);
    return interpreter;
}

static bool runs_exactly(Interpreter *interpreter, Signature trial) {
    run_and_record(interpreter, trial);
    bool is_exact = !exact_saw_rounding();
    for (int i = 0; i < trial.count; i++) {
        const KernelArray *array = &trial.items[i];
        for (int64_t position = 0; position < array->size; position++) {
            is_exact &= exact_is_kept(array->node->type.dtype, array->after[position]);
        }
    }
    return is_exact;
}

Signature trial_run_exact(Compilation *compilation, TrialKind kind, uint64_t seed) {
    static const int sizes[] = {15, 7, 3, 2, 1};
    Interpreter *interpreter = watched_interpreter(compilation);
    Signature trial = empty_trial(compilation);
    Random random = random_new(seed, kind);
    // An extreme integer rounds when it is cast, so edge inputs may have to give way.
    for (int is_edge = kind == TRIAL_EDGE; is_edge >= 0; is_edge--) {
        for (int i = 0; i < COUNT_OF(sizes); i++) {
            Spread spread = {.is_edge = is_edge, .largest_whole = sizes[i]};
            fill_buffers(interpreter, trial, &random, &spread);
            if (runs_exactly(interpreter, trial)) {
                return trial;
            }
        }
    }
    fail("the program is not exact enough for WGSL: an f32 op rounds even on inputs of 1 and -1");
}

void trial_confirm_exact(Compilation *compilation) {
    if (!runs_exactly(watched_interpreter(compilation), empty_trial(compilation))) {
        fail("the program is not exact enough for WGSL: an f32 op rounds on its data");
    }
}
