// Asking the processor, and the environment, what to plan for.
#include "hardware.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "text.h"

enum { THREAD_WORK = 12000, MOST_THREADS = 4096 };

static const struct {
    const char *name;
    int lanes, registers;
} processors[] = {{"sse2", 4, 16}, {"avx2", 8, 16}, {"avx512", 16, 32}, {"neon", 4, 32}};

static const char *const step_names[STEP_LIMIT] = {
    [STEP_VECTORS] = "vectors",       [STEP_TILES] = "tiles",       [STEP_PACKING] = "packing",
    [STEP_FOLDS] = "folds",           [STEP_ROWS] = "rows",         [STEP_THREADS] = "threads",
    [STEP_TRANSPOSES] = "transposes", [STEP_INTERIOR] = "interior", [STEP_DEPTH] = "depth"};

static const char *this_processor(void) {
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx512f") ? "avx512"
           : __builtin_cpu_supports("avx2")  ? "avx2"
                                             : "sse2";
#else
    return "neon";
#endif
}

static const char *setting(const char *name, const char *otherwise) {
    const char *text = getenv(name);
    return text && *text ? text : otherwise;
}

static int64_t number_setting(const char *name, int64_t most, int64_t otherwise) {
    const char *text = setting(name, NULL);
    if (!text) {
        return otherwise;
    }
    char *end;
    long long number = strtoll(text, &end, 10);
    if (*end || number < 0 || number > most) {
        fail("%s must be a whole number from 0 to %lld", name, (long long)most);
    }
    return number;
}

static void set_processor(Machine *machine, const char *name) {
    for (int i = 0; i < COUNT_OF(processors); i++) {
        if (strcmp(name, processors[i].name) == 0) {
            machine->lanes = processors[i].lanes;
            machine->registers = processors[i].registers;
            return;
        }
    }
    fail("UIR_CPU must be sse2, avx2, avx512 or neon");
}

static void turn_off(Machine *machine, Slice name) {
    for (int step = 0; step < STEP_LIMIT; step++) {
        if (slice_equals(name, step_names[step])) {
            machine->uses[step] = false;
            return;
        }
    }
    fail("UIR_WITHOUT has no step %s. It takes vectors, tiles, packing, folds, rows, threads, "
         "transposes, interior and depth, with commas between",
         slice_quote(&(Arena){0}, name));
}

Machine hardware_find(void) {
    Machine machine = {.thread_work = number_setting("UIR_THREAD_WORK", INT32_MAX, THREAD_WORK)};
    set_processor(&machine, setting("UIR_CPU", this_processor()));

    // Never fewer than two, so that C from a small machine can still use a large one.
    int64_t threads = number_setting("UIR_THREADS", MOST_THREADS, sysconf(_SC_NPROCESSORS_ONLN));
    machine.threads = threads > 2 ? (int)threads : 2;

    for (int step = 0; step < STEP_LIMIT; step++) {
        machine.uses[step] = true;
    }
    for (const char *names = setting("UIR_WITHOUT", ""); *names;) {
        size_t length = strcspn(names, ",");
        turn_off(&machine, (Slice){names, length});
        names += length + (names[length] == ',');
    }
    return machine;
}
