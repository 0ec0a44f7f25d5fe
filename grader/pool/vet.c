// A test is valid if its name says what the oracle does, and fair if the reference passes it with
// time to spare. Every compiler of the class will have to run it.

#include "pool/pool.h"

#include "support/files.h"
#include "support/interrupt.h"
#include "support/parallel.h"
#include "support/text.h"

enum { MARGIN = 5 }; // the oracle and the reference get this fraction of a compiler's time

typedef struct {
    const GPtrArray *tests;
    const char *folder;
    const Oracle *oracle;
} Vetting;

// Writes tests in a folder of the oracle's, and returns its path or NULL.
static char *lay_out(const Pool *pool, const GPtrArray *tests, const char *name, GError **error) {
    g_autofree char *folder = g_build_filename(pool->oracle.folder, name, NULL);
    g_autoptr(Snapshot) files = pool_files(tests, "");
    if (!snapshot_write(files, folder, error)) {
        return NULL;
    }
    sandbox_share(pool->oracle.oracle.sandbox, folder);
    return g_steal_pointer(&folder);
}

// NULL if the name and the answer agree.
static char *describe_disagreement(const PoolTest *test, const Answer *answer) {
    Outcome named = test_outcome_of_name(strchr(test->name, '/') + 1, &(const char *){NULL});
    Outcome found = outcome_as_named(answer->outcome);
    if (named == found) {
        return NULL;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "its name says %s, but it is %s", outcome_name(named),
                    outcome_name(answer->outcome));
    if (answer->line > 0) { // a `simplify` test has a line of ours on top
        g_string_append_printf(text, " at line %d", answer->line - (test->kind == KIND_SIMPLIFY));
    }
    g_string_append_printf(text, "%s%s", *answer->why ? ": " : "", answer->why);
    return text_safe_line(text->str);
}

static void ask_oracle(size_t index, void *context) {
    const Vetting *vetting = context;
    PoolTest *test = vetting->tests->pdata[index];
    g_autofree char *path = g_build_filename(vetting->folder, test->name, NULL);
    Answer answer = {0};
    bool answered = (test->kind == KIND_RUN ? oracle_expect : oracle_signature)(
        vetting->oracle, (const char *const[]){path}, 1, &answer, NULL);
    test->fault = answered ? describe_disagreement(test, &answer)
                           : g_strdup_printf("the oracle cannot judge it within %g s",
                                             vetting->oracle->seconds);
    answer_free(&answer);
}

static void drop_faulty(GPtrArray *tests) {
    guint kept = 0;
    for (guint index = 0; index < tests->len; index++) {
        PoolTest *test = tests->pdata[index];
        test->place = kept;
        tests->pdata[kept] = test;
        kept += !test->fault;
    }
    g_ptr_array_set_size(tests, (gint)kept);
}

static Grade *grade_reference(const Pool *pool, const GPtrArray *tests, const char *name,
                              const Oracle *hasty, GError **error) {
    g_autofree char *folder = lay_out(pool, tests, name, error);
    GradeOptions options = settings_options(&pool->settings);
    options.jobs = pool->dispatch.jobs;
    options.outside_tests = folder;
    options.confinement = pool->confinement;
    options.compiler = pool->course->reference;
    options.oracle = hasty;
    options.limits.seconds = hasty->seconds;
    options.exhaustive = true;
    return folder ? grade_run(pool->course, &options, error) : NULL;
}

static bool try_reference(Pool *pool, const Oracle *hasty, GError **error) {
    g_autoptr(Grade) grade = grade_reference(pool, pool->tests, "valid", hasty, error);
    for (guint index = 0; grade && index < grade->tests->len; index++) {
        const Test *graded = grade->tests->pdata[index];
        PoolTest *test = g_hash_table_lookup(pool->offered, graded->name);
        if (graded->result.status != STATUS_PASS) {
            test->fault = g_strdup_printf("the reference does not pass it within %g s: %s",
                                          hasty->seconds, graded->result.summary);
        }
    }
    return grade != NULL;
}

// If the reference fails a trivial test, the fault is in this machine and in nobody's test.
static bool check_machine(const Pool *pool, const Oracle *hasty, GError **error) {
    PoolTest controls[] = {{"run/control.uir", KIND_RUN, .text = NULL},
                           {"render/control.uir", KIND_RENDER, .text = NULL}};
    bool has_memory = pool->settings.week > 1;
    const char *text = has_memory ? "%b = buffer [] slot=0 dtype=i32 %t = assert (load %b) 0\n"
                                  : "%t = assert 0 0\n";
    g_autoptr(GBytes) contents = g_bytes_new_static(text, strlen(text));
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    for (int index = 0; index <= has_memory; index++) {
        controls[index].text = contents;
        g_ptr_array_add(tests, &controls[index]);
    }
    g_autoptr(Grade) grade = grade_reference(pool, tests, "controls", hasty, error);
    for (guint index = 0; grade && index < grade->tests->len; index++) {
        const Result *result = &((const Test *)grade->tests->pdata[index])->result;
        if (result->status != STATUS_PASS) {
            g_autofree char *message = result_message(result);
            return error_set(error, "the reference does not work here: %s", message);
        }
    }
    return grade != NULL;
}

static int compare_names(const void *left, const void *right) {
    return strcmp((*(PoolTest *const *)left)->name, (*(PoolTest *const *)right)->name);
}

bool pool_vet(Pool *pool, GError **error) {
    GHashTableIter walk;
    g_hash_table_iter_init(&walk, pool->offered);
    for (void *test; g_hash_table_iter_next(&walk, NULL, &test);) {
        g_ptr_array_add(pool->tests, test);
    }
    g_ptr_array_sort(pool->tests, compare_names);
    Oracle hasty = pool->oracle.oracle;
    Limits usual = course_week(pool->course, pool->settings.week, NULL)->limits;
    hasty.seconds = limits_or(pool->settings.limits, usual).seconds / MARGIN;
    g_autofree char *folder = lay_out(pool, pool->tests, "offered", error);
    if (!folder || !check_machine(pool, &hasty, error)) {
        return false;
    }
    parallel_for(pool->tests->len, pool->dispatch.jobs, ask_oracle,
                 &(Vetting){pool->tests, folder, &hasty});
    drop_faulty(pool->tests);
    if (pool->tests->len > 0 && !try_reference(pool, &hasty, error)) {
        return false;
    }
    drop_faulty(pool->tests);
    return !interrupt_signal() || error_set(error, "interrupted");
}
