// Checks that a week's test programs are what their names and comments say, by asking the oracle.

#include "course_tools/checks.h"

#include "course_tools/standards.h"

#include <stdio.h>

static bool is_valid(Outcome outcome) {
    return outcome != OUTCOME_REJECTED && outcome != OUTCOME_OVERBUDGET;
}

static bool has_twin(const GPtrArray *tests, const Test *test) {
    for (guint i = 0; i < tests->len; i++) {
        const Test *other = tests->pdata[i];
        if (g_str_equal(other->group, test->group) &&
            (other->outcome == OUTCOME_MATCH) != (test->outcome == OUTCOME_MATCH)) {
            return true;
        }
    }
    return false;
}

static const char *fault_of_form(const GPtrArray *tests, const Test *test) {
    bool is_match = test->outcome == OUTCOME_MATCH;
    if (!g_regex_match_simple("/[a-z0-9_]+\\.uir$", test->path, 0, 0)) {
        return "a test's name is made of a-z, 0-9 and _";
    }
    if (test->result.status == STATUS_GRADER_ERROR) {
        return test->result.summary;
    }
    if (!test->description) {
        return "it must open with a comment that says what it tests";
    }
    if (test->kind == KIND_SIMPLIFY && is_match && test->cost == NO_COST) {
        return "it needs a `# cost: N` comment";
    }
    if ((test->kind == KIND_RUN || !is_match) && !has_twin(tests, test)) {
        return is_match ? "it has no mismatch_, rejected_ or overbudget_ twin"
                        : "it has no valid twin";
    }
    return NULL;
}

static void compare(Material *material, const Test *test, const Answer *answer) {
    if (test->outcome != outcome_as_named(answer->outcome)) {
        material_problem(material, test->path, answer->line,
                         "its name says %s, but the oracle says %s\n%s",
                         outcome_name(test->outcome), outcome_name(answer->outcome), answer->why);
    } else if (test->line && test->line != answer->line) {
        material_problem(material, test->path, 0,
                         "it says `# line: %d`, but the oracle blames line %d", test->line,
                         answer->line);
    }
}

// Asks about the `run` tests, or about all others.
static void consult_oracle(Material *material, int week, const GPtrArray *tests, bool about_run) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < tests->len; i++) {
        Test *test = tests->pdata[i];
        if (kind_runs(test->kind) == about_run) {
            g_ptr_array_add(chosen, test);
            g_ptr_array_add(files, test->path);
        }
    }
    g_autofree Answer *answers = g_new0(Answer, files->len + 1);
    g_autoptr(GError) error = NULL;
    Oracle oracle = {.reference = material->course->reference, .week = week};
    if (!(about_run ? oracle_expect : oracle_signature)(&oracle, (const char *const *)files->pdata,
                                                        files->len, answers, &error)) {
        material_problem(material, "solutions/oracle", 0, "%s", error->message);
    }
    for (guint i = 0; i < files->len; i++) {
        if (!error) {
            compare(material, chosen->pdata[i], &answers[i]);
        }
        answer_free(&answers[i]);
    }
}

// WGSL can be graded by bits only where no f32 op rounds.
static void check_exactness(Material *material, int week, const Test *test) {
    g_autoptr(GError) error = NULL;
    Oracle oracle = {.reference = material->course->reference, .week = week};
    if (test->kind == KIND_WEBGPU && is_valid(test->outcome) &&
        !oracle_confirm_exact(&oracle, test->path, &error)) {
        material_problem(material, test->path, 0, "%s", error->message);
    }
}

void check_programs(Material *material, int week) {
    g_autoptr(GPtrArray) tests = material_programs(material, week);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    int count = 0, invalid = 0;
    for (guint i = 0; i < tests->len; i++) {
        const Test *test = tests->pdata[i];
        const char *fault = fault_of_form(tests, test);
        if (fault) {
            material_problem(material, test->path, 0, "%s", fault);
        }
        check_exactness(material, week, test);
        if (g_hash_table_add(seen, test->path)) { // a program may be a test of several targets
            count++;
            invalid += !is_valid(test->outcome);
        }
    }
    consult_oracle(material, week, tests, true);
    consult_oracle(material, week, tests, false);

    int percent = count > 0 ? (100 * invalid + count / 2) / count : 0;
    g_autofree char *folder = material_path(material, "tests", week, NULL);
    standards_require(material, week, folder, "test programs", count);
    standards_require(material, week, folder, "percent of programs invalid", percent);
    printf("week %d: %d test programs, %d%% invalid\n", week, count, percent);
}
