// The playground's entry point: the reference's driver and interpreter, and one command more.
// `arrays FILE` prints a line of JSON for each buffer and for the result, with or without an
// assert.
#include <inttypes.h>

#include "driver.h"
#include "interpreter.h"
#include "trial.h"

enum { MOST_SHOWN = 512, MOST_COMPUTED = 1 << 23 };

static void print_elements(const DtypeInfo *dtype, const int32_t *elements, int64_t count,
                           Text *out) {
    text_print(out, ",\"elements\":[");
    for (int64_t i = 0; i < count && i < MOST_SHOWN; i++) {
        int32_t bits = dtype->canonical ? dtype->canonical(elements[i]) : elements[i];
        text_print(out, "%s{\"bits\":\"%08" PRIx32 "\",\"text\":\"", i ? "," : "", (uint32_t)bits);
        dtype->print(out, bits);
        text_print(out, "\"}");
    }
    text_print(out, "]");
}

static const Verdict *print_arrays(Compilation *compilation, const void *context, Text *out) {
    (void)context;
    Signature arrays = trial_signature(compilation);
    bool is_small = interpreter_can_afford(compilation->graph, compilation->root) &&
                    trial_size(arrays) <= MOST_COMPUTED;
    Results results = is_small ? interpreter_evaluate(compilation) : (Results){0};
    for (int i = 0; i < arrays.count; i++) {
        const KernelArray *array = &arrays.items[i];
        Type type = array->node->type;
        const DtypeInfo *dtype = &compilation->language->dtypes[type.dtype];
        text_print(out, "{\"slot\":%" PRId32 ",\"dtype\":\"%s\",\"shape\":[", array->slot,
                   dtype->name);
        for (int axis = 0; axis < type.shape.rank; axis++) {
            text_print(out, "%s%" PRId32, axis ? "," : "", type.shape.extents[axis]);
        }
        text_print(out, "]");
        if (is_small) {
            bool is_result = array->slot == RESULT_SLOT;
            print_elements(dtype, is_result ? results.root : results.buffers[i].elements,
                           array->size, out);
        }
        text_print(out, "}\n");
    }
    return NULL;
}

static int command_arrays(const Language *language, Arguments arguments) {
    return driver_with_file(language, arguments, PURPOSE_TRANSLATE, print_arrays, NULL);
}

static void playground_install(Language *language) {
    language->interpret = interpreter_evaluate;
    Command command = {"arrays", "FILE", "print the buffers and the result", command_arrays};
    PUSH(language->arena, &language->commands, command);
}

int main(int argc, char **argv) {
    return driver_main(argc, argv, playground_install);
}
