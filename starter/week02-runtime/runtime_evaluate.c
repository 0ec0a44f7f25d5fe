// `run` from week 2 on: render, build, run, and read back.
#include <string.h>

#include "backend.h"
#include "runtime.h"
#include "safety.h"

enum { MESSAGE_LIMIT = 4000 };

const char *runtime_failure(const char *command, ProcessResult result, Text output) {
    Arena *arena = output.arena;
    if (result.end == PROCESS_TIMED_OUT) {
        return text_format(arena, "%s was stopped after %d seconds", command,
                           RUNTIME_LIMIT_MILLISECONDS / 1000);
    }
    if (result.end == PROCESS_SIGNALLED) {
        return text_format(arena, "%s was killed by signal %d (%s)", command, result.code,
                           strsignal(result.code));
    }
    if (result.code == PROCESS_NOT_STARTED) {
        bool is_clang = strcmp(command, "clang") == 0;
        return text_format(arena, "cannot run %s: %s%s", command, output.data,
                           is_clang ? ". Install clang, and check that it is on your PATH" : "");
    }
    if (result.code != 0) {
        return text_format(arena, "%s failed with exit code %d:\n%.*s", command, result.code,
                           MESSAGE_LIMIT, output.data);
    }
    return NULL;
}

static Results read_results(Arena *arena, const Program *program, const char *output) {
    int count = program->parameters.count;
    Contents *arrays = NEW(arena, Contents, count);
    for (int i = 0; i < count; i++) {
        const Array *array = program->parameters.items[i];
        int32_t *elements = NEW(arena, int32_t, array->count);
        if (!runtime_read_slot(&output, array->slot, array->count, elements)) {
            fail("the generated main did not print the %s array as runtime.h describes",
                 array->name);
        }
        arrays[i] = (Contents){array->slot, array->dtype, array->count, elements};
    }
    // An assert never holds an effect, so the last parameter is the result.
    return (Results){arrays[count - 1].elements, count - 1, arrays};
}

// Rewriting takes most of week 1's programs to one integer, and clang would only hand it back. They
// are still built in week 2, as the runtime's simplest tests.
static bool is_known(const Compilation *compilation) {
    return compilation->language->week > 2 && compilation->program->parameters.count == 1 &&
           node_is_literal(compilation->root) && compilation->root->type.dtype != DTYPE_F32;
}

Results runtime_evaluate(Compilation *compilation) {
    Demand demand = safety_demand(compilation->graph, compilation->root);
    Text source = text_new(compilation->arena);
    backend_render(compilation, &source);
    if (is_known(compilation)) {
        return (Results){.root = &compilation->root->attributes[KEY_VALUE]};
    }
    runtime_write_main(compilation->program, &source);

    const char *level = demand.steps < RUNTIME_LONG_STEPS ? "-O0" : "-O2";
    const char *compile[] = {"clang", level, RUNTIME_EXACT_FLAGS, "-c", RUNTIME_SOURCE_NAME, NULL};
    // Asked to link as well, clang would start itself twice, and starting is most of its time.
    const char *link[] = {"cc", "kernel.o", "-o", "kernel", NULL};
    const char *run[] = {"./kernel", NULL};
    const char *const *commands[] = {compile, link, run, NULL};
    Text output = text_new(compilation->arena);
    const char *error = runtime_execute(source, commands, &output);
    if (error) {
        fail("%s", error);
    }
    return read_results(compilation->arena, compilation->program, output.data);
}
