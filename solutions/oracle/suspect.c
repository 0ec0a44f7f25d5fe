// Interprets a program once as it should be, and once for each suspected fault.
#include "suspect.h"

#include <string.h>

#include "binary32.h"
#include "body.h"
#include "buffers.h"
#include "interpreter.h"
#include "safety.h"
#include "sketch.h"
#include "week05.h"
#include "writer.h"

// A longer run is not repeated for every fault, and a larger result is not written as an assert.
enum { MOST_STEPS = 1 << 22, LARGEST_ASSERT = 1 << 12 };

static int32_t *copy_of(Arena *arena, const int32_t *elements, int64_t count) {
    return arena_copy(arena, elements, (size_t)count, (size_t)count, sizeof *elements);
}

static void spoil(const Suspect *suspect, int place, const Node *node, int32_t *elements) {
    if (!(suspect->places & place) || node->type.dtype != DTYPE_F32) {
        return;
    }
    for (int64_t i = 0; i < shape_size(node->type.shape); i++) {
        elements[i] = binary32_bits(suspect->spoil(binary32_value(elements[i])));
    }
}

static void plant(const Suspect *suspect, Compilation *compilation, Interpreter *interpreter) {
    NodeList roots = body_roots(compilation->graph, compilation->root);
    for (int i = 0; i < roots.count; i++) {
        Frame *frame = interpreter_frame(interpreter, roots.items[i]);
        for (Cell *cell = frame->cells; cell < frame->cells + frame->count; cell++) {
            if (node_is_literal(cell->node)) {
                spoil(suspect, IN_LITERALS, cell->node, cell->elements);
            } else if (suspect->element && cell->size == 1 && suspect->applies(cell)) {
                cell->meaning.element = suspect->element;
            }
        }
    }
}

// Something must have been written, or it is no tail.
static void restore_tail(const Suspect *suspect, KernelArray *array) {
    int64_t bytes = suspect->written_bytes ? suspect->written_bytes(array->size) : 0;
    bool is_bytewise = array->node->type.dtype == DTYPE_BOOL && bytes == array->size;
    if (bytes > 0 && !is_bytewise) {
        memcpy((char *)array->after + bytes, (char *)array->before + bytes,
               (size_t)(array->size * 4 - bytes));
    }
}

// The arrays before and after a run with the fault. An element of the result starts as 0, or as 1
// if it should end as 0, which takes the run with no fault to know: `truth`, unless this is it.
static Signature predict(Arena *arena, Compilation *compilation, const Suspect *suspect,
                         const Signature *truth) {
    Signature arrays = trial_signature(compilation);
    Interpreter *interpreter = interpreter_new(arena, compilation->graph, compilation->root);
    plant(suspect, compilation, interpreter);
    for (int i = 0; i < arrays.count && arrays.items[i].slot != RESULT_SLOT; i++) {
        KernelArray *array = &arrays.items[i];
        array->after = interpreter_buffer(interpreter, array->node);
        array->before = copy_of(arena, array->after, array->size);
        spoil(suspect, IN_DATA, array->node, array->after);
    }
    const int32_t *result = interpreter_run(interpreter);
    for (int i = 0; i < arrays.count; i++) {
        KernelArray *array = &arrays.items[i];
        bool is_result = array->slot == RESULT_SLOT;
        array->after = copy_of(arena, is_result ? result : array->after, array->size);
        if (is_result) {
            array->before = NEW(arena, int32_t, (size_t)array->size);
            for (int64_t k = 0; k < array->size; k++) {
                array->before[k] = (truth ? truth->items[i].after : result)[k] == 0;
            }
        }
    }
    for (int i = 0; i < arrays.count; i++) {
        KernelArray *array = &arrays.items[i];
        spoil(suspect, IN_OUTPUT, array->node, array->after);
        restore_tail(suspect, array);
        for (int64_t k = 0; k < array->size; k++) {
            array->before[k] = trial_canonical(array->node->type.dtype, array->before[k]);
            array->after[k] = trial_canonical(array->node->type.dtype, array->after[k]);
        }
    }
    return arrays;
}

static bool end_alike(Signature a, Signature b) {
    for (int i = 0; i < a.count; i++) {
        size_t bytes = (size_t)a.items[i].size * sizeof(int32_t);
        if (memcmp(a.items[i].after, b.items[i].after, bytes) != 0) {
            return false;
        }
    }
    return true;
}

static bool has_computed_position(Compilation *compilation) {
    NodeList nodes = body_reachable(compilation->graph, compilation->root);
    for (int i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        bool picks = node->op == OP_INDEX || node->op == OP_SHRINK || node->op == OP_PAD ||
                     node->op == OP_GATHER;
        for (int k = 1; picks && k < node->source_count; k++) {
            if (!node_is_literal(node->sources[k]) && node->sources[k]->op != OP_RANGE) {
                return true;
            }
        }
    }
    return false;
}

// The first `count` arrays, in the form in which `run` prints buffers.
static const char *print_arrays(Arena *arena, Signature arrays, int count, bool is_before) {
    Text text = text_new(arena);
    for (int i = 0; i < count; i++) {
        const KernelArray *array = &arrays.items[i];
        for (int64_t k = 0; k < array->size; k++) {
            int32_t bits = (is_before ? array->before : array->after)[k];
            text_print(&text, "%d %08x\n", (int)array->slot, (unsigned)bits);
        }
    }
    return text.data;
}

// `run` does not print the root, so the way to learn a compiler's is to assert a guess.
static const char *assert_result(Arena *arena, Compilation *compilation,
                                 const KernelArray *result) {
    Graph *graph = compilation->graph;
    const Node *root = compilation->root;
    if (result && result->size > LARGEST_ASSERT) {
        return "";
    }
    const Node *expected =
        result ? sketch_constant(graph, root->type, result->after) : graph_int(graph, 0);
    const Node *actual = result ? root : SKETCH(graph, OP_AFTER, expected, root);
    return writer_program(arena, graph, SKETCH(graph, OP_ASSERT, actual, expected)).start;
}

static cJSON *describe_prediction(Arena *arena, Compilation *compilation, Signature arrays) {
    int buffers = arrays.count - (compilation->root->type.kind != KIND_EFFECT);
    const KernelArray *result = buffers < arrays.count ? &arrays.items[buffers] : NULL;
    cJSON *item = cJSON_CreateObject();
    cJSON_AddStringToObject(item, "stdout", print_arrays(arena, arrays, buffers, false));
    cJSON_AddStringToObject(item, "final", print_arrays(arena, arrays, arrays.count, false));
    cJSON_AddStringToObject(item, "program", assert_result(arena, compilation, result));
    return item;
}

static void add_suspect(cJSON *list, cJSON *item, const Suspect *suspect, const Language *language,
                        uint64_t seed) {
    cJSON_AddItemToArray(list, item);
    cJSON_AddStringToObject(item, "cause", suspect->cause);
    cJSON_AddStringToObject(item, "how", suspect->how);
    cJSON *probes = cJSON_AddArrayToObject(item, "probes");
    for (int i = 0; i < MOST_PROBES && suspect->probes[i].row; i++) {
        const char *probe = suspect_probe(language, suspect->probes[i], seed);
        if (probe) {
            cJSON_AddItemToArray(probes, cJSON_CreateString(probe));
        }
    }
}

cJSON *suspect_describe(Compilation *compilation, uint64_t seed) {
    Arena *arena = compilation->arena;
    Signature truth = predict(arena, compilation, &(Suspect){0}, NULL);
    cJSON *answer = describe_prediction(arena, compilation, truth);
    cJSON_AddStringToObject(answer, "initial", print_arrays(arena, truth, truth.count, true));
    cJSON *list = cJSON_AddArrayToObject(answer, "suspects");
    if (compilation->language->week > 1 &&
        safety_demand(compilation->graph, compilation->root).steps > MOST_STEPS) {
        return answer;
    }
    for (const Suspect *suspect = suspects; suspect->cause; suspect++) {
        if (suspect->breaks_bounds && has_computed_position(compilation)) {
            continue;
        }
        Arena scratch = {0};
        Signature arrays = predict(&scratch, compilation, suspect, &truth);
        if (!end_alike(arrays, truth)) {
            add_suspect(list, describe_prediction(&scratch, compilation, arrays), suspect,
                        compilation->language, seed);
        }
        arena_free(&scratch);
    }
    return answer;
}
