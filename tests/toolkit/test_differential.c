// The compiler against the oracle, on seeded random programs of every week.
//
// UIR_RANDOM_COUNT sets how many are compiled and run in all, and UIR_RANDOM_SEED picks them.

#include "oracle_answers.h"
#include "support/parallel.h"

enum { DEFAULT_COUNT = 300, CHEAP_COUNT = 700, MOST_SHOWN = 3 };

static const char *const weeks[] = {"1", "2", "3"};

static const char *seed(void) {
    const char *text = g_getenv("UIR_RANDOM_SEED");
    return text ? text : "1";
}

static int count_for_each_week(void) {
    const char *text = g_getenv("UIR_RANDOM_COUNT");
    gint64 count = DEFAULT_COUNT;
    if (text && !g_ascii_string_to_signed(text, 10, 1, G_MAXINT, &count, NULL)) {
        fail_msg("UIR_RANDOM_COUNT is '%s', which is not a count", text);
    }
    return (int)((count - 1) / (gint64)G_N_ELEMENTS(weeks) + 1);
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

static void test_compiled_code_agrees_by_bits(void **state) {
    (void)state;
    for (size_t week = 0; week < G_N_ELEMENTS(weeks); week++) {
        g_autoptr(GPtrArray) paths = valid_programs(weeks[week], count_for_each_week());
        g_autofree char **faults = g_new0(char *, paths->len);
        Batch batch = {toolkit_uirc(), weeks[week], paths, faults};
        parallel_for(paths->len, (int)g_get_num_processors(), compile_and_run, &batch);
        report_faults(&batch);
    }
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

static void test_simplifying_keeps_the_result(void **state) {
    (void)state;
    for (size_t week = 0; week < G_N_ELEMENTS(weeks); week++) {
        g_autoptr(GPtrArray) paths = valid_programs(weeks[week], CHEAP_COUNT);
        g_autofree char **faults = g_new0(char *, paths->len);
        Batch batch = {toolkit_uirc(), weeks[week], paths, faults};
        parallel_for(paths->len, (int)g_get_num_processors(), simplify_and_interpret, &batch);
        report_faults(&batch);
    }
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

static void test_damaged_programs_get_a_verdict(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(seed()));
    for (size_t week = 0; week < G_N_ELEMENTS(weeks); week++) {
        g_autoptr(GPtrArray) paths = generated(weeks[week], "run", seed(), CHEAP_COUNT);
        for (guint i = 0; i < paths->len; i++) {
            g_autofree char *original = toolkit_read(paths->pdata[i]);
            g_autoptr(GString) text = g_string_new(original);
            for (int edits = g_rand_int_range(random, 1, 4); edits > 0; edits--) {
                mutate(text, random);
            }
            assert_true(files_write(paths->pdata[i], text->str, text->len, NULL));
        }
        cJSON *answers = ask_about_all(weeks[week], "expect", paths);
        for (const cJSON *answer = answers->child; answer; answer = answer->next) {
            bool matches = strcmp(string_in(answer, "outcome"), "MATCH") == 0;
            const char *why = string_in(answer, "why");
            assert_true(g_str_is_ascii(why) && matches == (*why == '\0'));
        }
        cJSON_Delete(answers);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_compiled_code_agrees_by_bits),
        cmocka_unit_test(test_simplifying_keeps_the_result),
        cmocka_unit_test(test_damaged_programs_get_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
