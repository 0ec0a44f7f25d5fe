// The compiler against the oracle, on seeded random programs of every week.
//
// UIR_RANDOM_COUNT sets how many of each week go through `run`, which calls clang for every one.
// UIR_KERNEL_COUNT sets how many go through `render`, whose kernels are built many at a time.
// UIR_RANDOM_SEED picks the programs, and UIR_RANDOM_WEEK keeps to one week.

#include "kernels/kernels.h"
#include "oracle_answers.h"
#include "support/parallel.h"

enum {
    RUN_COUNT = 30,
    KERNEL_COUNT = 80,
    LARGE_KERNEL_COUNT = 12, // from week 7, whose kernels take clang far longer
    CHEAP_COUNT = 300,
    KERNELS_AT_ONCE = 500,
    MOST_SHOWN = 3
};

static const char *const weeks[] = {"1", "2", "3", "4", "5", "6", "7"};

static const char *seed(void) {
    const char *text = g_getenv("UIR_RANDOM_SEED");
    return text ? text : "1";
}

static int setting(const char *name, int usual) {
    const char *text = g_getenv(name);
    gint64 number = usual;
    if (text && !g_ascii_string_to_signed(text, 10, 1, G_MAXINT, &number, NULL)) {
        fail_msg("%s is '%s', which is not a number from 1 up", name, text);
    }
    return (int)number;
}

// Calls `check` for each week from `first` on that is wanted.
static void for_each_week(int first, void (*check)(const char *week)) {
    int only = setting("UIR_RANDOM_WEEK", 0);
    assert_in_range(only, 0, G_N_ELEMENTS(weeks));
    if (only > 0 && only < first) {
        skip();
    }
    for (int week = first; week <= (int)G_N_ELEMENTS(weeks); week++) {
        if (only == 0 || week == only) {
            check(weeks[week - 1]);
        }
    }
}

static GPtrArray *valid_programs(const char *week, int count) {
    g_autoptr(GPtrArray) all = generated(week, "run", seed(), count);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < all->len; i++) {
        if (strcmp(named_outcome(all->pdata[i]), "MATCH") == 0) {
            g_ptr_array_add(paths, g_strdup(all->pdata[i]));
        }
    }
    assert_int_equal(paths->len, count);
    return paths;
}

// The threads only record faults, since a cmocka test may fail on the main thread alone.
typedef struct {
    const char *uirc, *week;
    GPtrArray *paths;
    char **faults; // for each path, what went wrong, or NULL
} Batch;

static Process run_uirc(const Batch *batch, const char *command, const char *path,
                        bool interprets) {
    const char *words[] = {
        batch->uirc, "--week", batch->week, command, path, interprets ? "--interpret" : NULL, NULL};
    Limits limits = {.seconds = 120, .memory = 4096 * MEBIBYTE, .output = 16 * MEBIBYTE};
    return process_run(&(ProcessSpec){.arguments = words, .limits = limits});
}

// Holds `actual` to the oracle's run of the program, and frees it.
static void compare(Batch *batch, size_t index, Process actual) {
    Process oracle = run_uirc(batch, "run", batch->paths->pdata[index], true);
    if (!process_succeeded(&oracle) || !process_succeeded(&actual) ||
        strcmp(actual.out.bytes, oracle.out.bytes) != 0) {
        g_autofree char *oracle_end = process_describe(&oracle);
        g_autofree char *actual_end = process_describe(&actual);
        batch->faults[index] = g_strdup_printf("the oracle %s:\n%s%sthe compiler %s:\n%s%s",
                                               oracle_end, oracle.out.bytes, oracle.err.bytes,
                                               actual_end, actual.out.bytes, actual.err.bytes);
    }
    process_free(&oracle);
    process_free(&actual);
}

static void compile_and_run(size_t index, void *context) {
    Batch *batch = context;
    compare(batch, index, run_uirc(batch, "run", batch->paths->pdata[index], false));
}

static void report_faults(const Batch *batch) {
    int faults = 0;
    for (guint i = 0; i < batch->paths->len; i++) {
        if (batch->faults[i] && faults++ < MOST_SHOWN) {
            g_autofree char *text = toolkit_read(batch->paths->pdata[i]);
            g_printerr("%s%s\n", text, batch->faults[i]);
        }
    }
    if (faults > 0) {
        fail_msg("%d of week %s's %u programs went wrong", faults, batch->week, batch->paths->len);
    }
}

static void check_each(const char *week, int count, void (*check)(size_t index, void *batch)) {
    g_autoptr(GPtrArray) paths = valid_programs(week, count);
    g_autofree char **faults = g_new0(char *, paths->len);
    Batch batch = {toolkit_uirc(), week, paths, faults};
    parallel_for(paths->len, (int)g_get_num_processors(), check, &batch);
    report_faults(&batch);
}

static void check_runs(const char *week) {
    check_each(week, setting("UIR_RANDOM_COUNT", RUN_COUNT), compile_and_run);
}

static void test_compiled_code_agrees_by_bits(void **state) {
    (void)state;
    for_each_week(1, check_runs);
}

// Some of a batch's programs, from `first` on, on their way through the grader's kernel checker.
typedef struct {
    Batch *batch;
    size_t first;
    KernelJob jobs[KERNELS_AT_ONCE];
} Kernels;

static void render(size_t index, void *context) {
    Kernels *kernels = context;
    size_t number = kernels->first + index;
    const char *path = kernels->batch->paths->pdata[number];
    Process process = run_uirc(kernels->batch, "render", path, false);
    if (!process_succeeded(&process)) {
        g_autofree char *end = process_describe(&process);
        kernels->batch->faults[number] = g_strdup_printf("render %s:\n%s", end, process.err.bytes);
    }
    kernels->jobs[index] = (KernelJob){.program = path,
                                       .source = g_strdup(process.out.bytes),
                                       .source_length = strlen(process.out.bytes),
                                       .seed = number};
    process_free(&process);
}

static void judge_kernels(Batch *batch, size_t first, size_t count) {
    KernelOptions options = {.reference = batch->uirc,
                             .week = (int)g_ascii_strtoll(batch->week, NULL, 10),
                             .parallelism = (int)g_get_num_processors()};
    g_autofree Kernels *kernels = g_new0(Kernels, 1);
    kernels->batch = batch;
    kernels->first = first;
    parallel_for(count, options.parallelism, render, kernels);
    kernels_check(&options, kernels->jobs, count);
    for (size_t i = 0; i < count; i++) {
        KernelJob *job = &kernels->jobs[i];
        if (job->result.status != STATUS_PASS && !batch->faults[first + i]) {
            batch->faults[first + i] = result_message(&job->result);
        }
        g_free((char *)job->source);
        result_free(&job->result);
    }
}

static void check_kernels(const char *week) {
    bool are_large = g_ascii_strtoll(week, NULL, 10) >= 7;
    int count = setting("UIR_KERNEL_COUNT", are_large ? LARGE_KERNEL_COUNT : KERNEL_COUNT);
    g_autoptr(GPtrArray) paths = generated(week, "render", seed(), count);
    assert_int_equal(paths->len, count);
    g_autofree char **faults = g_new0(char *, paths->len);
    Batch batch = {toolkit_uirc(), week, paths, faults};
    for (size_t first = 0; first < paths->len; first += KERNELS_AT_ONCE) {
        judge_kernels(&batch, first, MIN(paths->len - first, KERNELS_AT_ONCE));
    }
    report_faults(&batch);
}

// On moderate and edge inputs, at -O2, and with checks for undefined behaviour and stray accesses.
static void test_rendered_kernels_agree_by_bits(void **state) {
    (void)state;
    assert_true(g_setenv("UIRLAB_CACHE", toolkit_folder(), TRUE));
    for_each_week(2, check_kernels);
}

// The output must parse, match its assert, and leave every buffer as the original does.
static void simplify_and_interpret(size_t index, void *context) {
    Batch *batch = context;
    const char *path = batch->paths->pdata[index];
    g_autofree char *simplified = g_strconcat(path, ".simplified", NULL);
    Process process = run_uirc(batch, "simplify", path, false);
    if (process_succeeded(&process) &&
        files_write(simplified, process.out.bytes, process.out.length, NULL)) {
        process_free(&process);
        process = run_uirc(batch, "run", simplified, true);
    }
    compare(batch, index, process);
}

static void check_simplifying(const char *week) {
    check_each(week, CHEAP_COUNT, simplify_and_interpret);
}

static void test_simplifying_keeps_the_result(void **state) {
    (void)state;
    for_each_week(1, check_simplifying);
}

// Changes a byte, cuts a few out, or repeats a few elsewhere.
static void mutate(GString *text, GRand *random) {
    static const char likely[] = "%=[]()#-.e0123456789 \n";
    int position = g_rand_int_range(random, 0, (int)text->len);
    int length = g_rand_int_range(random, 1, 12);
    length = MIN(length, (int)text->len - position);
    switch (g_rand_int_range(random, 0, 4)) {
    case 0:
        text->str[position] = (char)g_rand_int_range(random, 0, 256);
        break;
    case 1:
        text->str[position] = likely[g_rand_int_range(random, 0, (int)strlen(likely))];
        break;
    case 2:
        g_string_erase(text, position, length);
        break;
    default:
        g_string_insert_len(text, g_rand_int_range(random, 0, (int)text->len), text->str + position,
                            length);
    }
}

static void check_damaged(const char *week) {
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(seed()));
    g_autoptr(GPtrArray) paths = generated(week, "run", seed(), CHEAP_COUNT);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *original = toolkit_read(paths->pdata[i]);
        g_autoptr(GString) text = g_string_new(original);
        for (int edits = g_rand_int_range(random, 1, 4); edits > 0; edits--) {
            mutate(text, random);
        }
        assert_true(files_write(paths->pdata[i], text->str, text->len, NULL));
    }
    cJSON *answers = ask_about_all(week, "expect", paths);
    for (const cJSON *answer = answers->child; answer; answer = answer->next) {
        bool matches = strcmp(string_in(answer, "outcome"), "MATCH") == 0;
        const char *why = string_in(answer, "why");
        assert_true(g_str_is_ascii(why) && matches == (*why == '\0'));
    }
    cJSON_Delete(answers);
}

static void test_damaged_programs_get_a_verdict(void **state) {
    (void)state;
    for_each_week(1, check_damaged);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_compiled_code_agrees_by_bits),
        cmocka_unit_test(test_rendered_kernels_agree_by_bits),
        cmocka_unit_test(test_simplifying_keeps_the_result),
        cmocka_unit_test(test_damaged_programs_get_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
