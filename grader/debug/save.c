// The grader draws a test's random inputs from its name, and those may miss a fault that other
// inputs showed. So each form of the test is graded, under its new name, before it is saved.

#include "debug/save.h"

#include "debug/questions.h"
#include "debug/shrink.h"
#include "support/files.h"
#include "support/json_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

enum { MOST_NAMES = 16 };

// "mismatch_" of "run/mismatch_random_1_0002.uir", or nothing.
static char *outcome_prefix(const char *name) {
    g_autofree char *base = g_path_get_basename(name);
    const char *stem = strstr(base, "random_");
    return g_strndup(base, stem ? (gsize)(stem - base) : 0);
}

// The first that is free after `*number`, which it updates.
static char *unused_name(Kind kind, const char *prefix, int *number, const Target *target) {
    for (;;) {
        g_autofree char *name =
            g_strdup_printf("%s/%sfuzz_%d.uir", kind_name(kind), prefix, ++*number);
        g_autofree char *path = target_tests_path(target, name);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            return g_steal_pointer(&name);
        }
    }
}

static Target as_graded(const Target *target) {
    Target graded = *target;
    graded.options.seed = GRADE_DEFAULT_SEED;
    return graded;
}

static bool has_failed(const Specimen *test) {
    return specimen_is_bug(&test->result);
}

// Tries names until one draws inputs that make the program fail. If none does, takes the first.
static Specimen *as_test(const Specimen *source, Kind kind, const GString *text,
                         const Target *target) {
    const Target graded = as_graded(target);
    g_autofree char *prefix = outcome_prefix(source->name);
    g_autoptr(Specimen) first = NULL;
    for (int tried = 0, number = 0; tried < (kind == KIND_RUN ? 1 : MOST_NAMES); tried++) {
        g_autofree char *name = unused_name(kind, prefix, &number, target);
        g_autoptr(Specimen) test = specimen_new(name, kind, text->str, text->len);
        specimen_judge(test, &graded);
        if (has_failed(test)) {
            return g_steal_pointer(&test);
        }
        first = first ? first : g_steal_pointer(&test);
    }
    return g_steal_pointer(&first);
}

// The comment goes last, so that it moves no line, and is left out where size may be the point.
static void add_origin(Specimen *test, const Target *target) {
    if (!strstr(test->name, "/overbudget_")) {
        g_string_append_printf(test->text,
                               "%s# Found by `uirlab fuzz --week %d --seed %" PRIu64 "`.\n",
                               g_str_has_suffix(test->text->str, "\n") ? "" : "\n",
                               target->options.week, target->options.seed);
    }
}

// `run` does start from the `data`. It needs an assert, and no assert holds of a NaN.
static GString *with_true_assert(const Specimen *frozen, const Target *target) {
    g_autofree char *path = specimen_file(frozen, target, NULL);
    g_autoptr(cJSON) truth = path ? questions_suspect(&target->oracle, 0, path, NULL) : NULL;
    g_autoptr(GString) text = g_string_new(json_string(truth, "program"));
    g_autofree char *asserted = target_write(target, "asserted.uir", text, NULL);
    Answer answer = {0};
    bool holds = asserted &&
                 questions_outcome(&target->oracle, KIND_RUN, asserted, &answer, NULL) &&
                 answer.outcome == OUTCOME_MATCH;
    answer_free(&answer);
    return holds ? g_steal_pointer(&text) : NULL;
}

static Specimen *choose_form(const Specimen *small, const Specimen *whole, const Target *target) {
    g_autoptr(Specimen) first = as_test(small, small->kind, small->text, target);
    if (has_failed(first)) {
        return g_steal_pointer(&first);
    }
    g_autoptr(GString) asserted = small->frozen ? with_true_assert(small, target) : NULL;
    g_autoptr(Specimen) run = asserted ? as_test(small, KIND_RUN, asserted, target) : NULL;
    if (run && has_failed(run)) {
        return g_steal_pointer(&run);
    }
    g_autoptr(Specimen) last = as_test(whole, whole->kind, whole->text, target);
    if (!has_failed(last)) {
        return g_steal_pointer(&first);
    }
    const Target graded = as_graded(target);
    Specimen *shrunk_again = shrink_as_it_is(last, &graded, NULL);
    return shrunk_again ? shrunk_again : g_steal_pointer(&last);
}

char *save_as_test(const Specimen *small, const Specimen *whole, const Target *target, bool *fails,
                   GError **error) {
    g_autoptr(Specimen) test = choose_form(small, whole, target);
    *fails = has_failed(test);
    add_origin(test, target);
    g_autofree char *path = target_tests_path(target, test->name);
    g_autofree char *folder = g_path_get_dirname(path);
    FILE *file = g_mkdir_with_parents(folder, 0777) == 0 ? fopen(path, "wbx") : NULL;
    bool written = file && fwrite(test->text->str, 1, test->text->len, file) == test->text->len;
    if (!file || fclose(file) != 0 || !written) {
        error_set(error, "cannot save %s: %s", path, g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&path);
}
