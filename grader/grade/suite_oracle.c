// Learns from the oracle what each test expects, and sets aside the tests that no longer hold.

#include "grade/suite.h"

#include "support/parallel.h"

enum {
    TESTS_A_QUERY = 64,
    KEPT_OUTPUT_BYTES = 16 * 1024, // a longer one is asked for again when it is needed
};

// Neighbouring tests of one kind.
typedef struct {
    Test **tests;
    size_t count;
} Query;

typedef struct {
    const Oracle *oracle;
    GArray *queries;
} Consultation;

static void ask(const Oracle *oracle, Query query) {
    const char *files[TESTS_A_QUERY];
    Answer answers[TESTS_A_QUERY];
    for (size_t index = 0; index < query.count; index++) {
        files[index] = query.tests[index]->path;
    }
    g_autoptr(GError) error = NULL;
    bool answered = kind_runs(query.tests[0]->kind)
                        ? oracle_expect(oracle, files, query.count, answers, &error)
                        : oracle_signature(oracle, files, query.count, answers, &error);
    for (size_t index = 0; index < query.count; index++) {
        Test *test = query.tests[index];
        if (answered) {
            test->answer = answers[index];
            if (strlen(test->answer.output) > KEPT_OUTPUT_BYTES) {
                g_clear_pointer(&test->answer.output, g_free);
            }
            continue;
        }
        answer_free(&answers[index]);
        if (query.count > 1) { // so that one bad file costs only itself
            ask(oracle, (Query){&query.tests[index], 1});
        } else {
            test->result = grading_fault(error);
        }
    }
}

static void ask_one_query(size_t index, void *context) {
    const Consultation *consultation = context;
    ask(consultation->oracle, g_array_index(consultation->queries, Query, index));
}

static void ask_about_all(const Grading *grading) {
    g_autoptr(GArray) queries = g_array_new(FALSE, FALSE, sizeof(Query));
    Test **tests = (Test **)grading->grade->tests->pdata;
    for (size_t start = 0, count = grading->grade->tests->len; start < count;) {
        Query query = {tests + start, 1};
        while (start + query.count < count && query.count < TESTS_A_QUERY &&
               query.tests[query.count]->kind == query.tests[0]->kind) {
            query.count++;
        }
        g_array_append_val(queries, query);
        start += query.count;
    }
    parallel_for(queries->len, grading->options->jobs, ask_one_query,
                 &(Consultation){&grading->oracle, queries});
}

static bool was_answered(const Test *test) {
    return test->result.status != STATUS_GRADER_ERROR;
}

static bool oracle_agrees(const Test *test) {
    Outcome outcome = test->answer.outcome;
    return outcome_as_named(outcome) == test->outcome;
}

static void check_own_test(Test *test) {
    if (!oracle_agrees(test) || (test->line && test->line != test->answer.line)) {
        test->result = result_new(STATUS_GRADER_ERROR, "the test disagrees with the reference");
        result_detail(&test->result, "the reference says %s, line %d: %s",
                      outcome_name(test->answer.outcome), test->answer.line, test->answer.why);
    } else if (test->kind == KIND_SIMPLIFY && test->outcome == OUTCOME_MATCH &&
               test->cost == NO_COST) {
        test->result = result_new(STATUS_GRADER_ERROR, "the test has no `# cost: N` comment");
    }
}

// Returns whether the test still holds in the week being graded.
static bool review(Test *test, int week) {
    if (!was_answered(test)) {
        return true;
    }
    if (test->week != week) {
        if (test->week != 0 && !oracle_agrees(test)) {
            return false;
        }
        if (test->line != test->answer.line) { // another line is at fault now
            test->line = 0;
        }
    }
    if (test->week != 0) {
        check_own_test(test);
    } else if (test->kind == KIND_TIMED && test->outcome == OUTCOME_MATCH && !oracle_agrees(test)) {
        test->result = result_new(STATUS_GRADER_ERROR, "an invalid program cannot be timed");
        result_detail(&test->result, "the reference says %s, line %d: %s",
                      outcome_name(test->answer.outcome), test->answer.line, test->answer.why);
    }
    return true;
}

// Keeps the groups in which a constant answer earns nothing: a valid program, and for `run` also a
// twin. One of this week's that falls short is a mistake in the course, and is reported as one.
static void keep_whole_groups(GPtrArray *tests, int week) {
    g_autoptr(GHashTable) with_valid = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) with_twin = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint index = 0; index < tests->len; index++) {
        const Test *test = tests->pdata[index];
        g_hash_table_add(test->outcome == OUTCOME_MATCH ? with_valid : with_twin, test->group);
    }
    for (guint index = 0; index < tests->len; index++) {
        Test *test = tests->pdata[index];
        bool whole = g_hash_table_contains(with_valid, test->group) &&
                     (test->kind != KIND_RUN || g_hash_table_contains(with_twin, test->group));
        if (whole || test->week == week) {
            g_hash_table_add(kept, test->group);
        }
        if (!whole && was_answered(test)) {
            test->result = result_new(STATUS_GRADER_ERROR, "the test has no twin to score with");
        }
    }
    suite_keep_groups(tests, kept);
}

static void notice_misnamed(Grading *grading) {
    const GPtrArray *tests = grading->grade->tests;
    size_t count = 0;
    const Test *example = NULL;
    for (guint index = 0; index < tests->len; index++) {
        const Test *test = tests->pdata[index];
        if (was_answered(test) && !oracle_agrees(test) && count++ == 0) {
            example = test;
        }
    }
    if (example) {
        grading_notice(grading,
                       "In week %d the reference disagrees with the name of %zu of these files: it "
                       "finds %s %s. The names decide.",
                       grading->options->week, count, example->name,
                       outcome_name(example->answer.outcome));
    }
}

void suite_consult_oracle(Grading *grading) {
    ask_about_all(grading);
    GPtrArray *tests = grading->grade->tests;
    for (guint index = tests->len; index-- > 0;) {
        if (!review(tests->pdata[index], grading->options->week)) {
            g_ptr_array_remove_index(tests, index);
        }
    }
    if (grading->options->outside_tests) {
        notice_misnamed(grading);
    } else if (!grading->options->programs) {
        keep_whole_groups(tests, grading->options->week);
    }
}
