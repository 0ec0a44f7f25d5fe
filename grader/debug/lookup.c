// A test is judged under the name that `uirlab grade` gives it, since a kernel's inputs depend on
// it.

#include "debug/lookup.h"

#include "debug/questions.h"
#include "support/files.h"

// The part of an absolute path that is below `folder`, or NULL.
static char *below(const char *path, const char *folder) {
    g_autofree char *relative = files_relative(path, folder);
    return g_path_is_absolute(relative) ? NULL : g_steal_pointer(&relative);
}

static char *with_extension(const char *name) {
    return g_strconcat(name, files_is_uir(name) ? "" : ".uir", NULL);
}

static bool has_name(const Test *test, void *ending) {
    g_autofree char *name = g_strconcat("/", test->name, NULL);
    return g_str_has_suffix(name, ending) ||
           (kind_is_gpu(test->kind) && g_str_has_suffix(test->path, ending));
}

// If the name fits several tests, one that fails is the one that was meant.
static Specimen *from_course(const char *name, const Target *target, GError **error) {
    g_autofree char *ending = g_strconcat("/", name, NULL);
    g_autofree char *kept = g_build_filename(target->scratch, "kept", NULL);
    GradeOptions options = target->options;
    options.choose = has_name;
    options.context = ending;
    options.keep_folder = kept;
    g_autoptr(GError) why_not = NULL;
    g_autoptr(Grade) grade = grade_run(target->course, &options, &why_not);
    const Test *found = NULL;
    for (guint index = 0; grade && index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        if (has_name(test, ending) && (!found || !status_is_failure(found->result.status))) {
            found = test;
        }
    }
    if (!found) {
        error_set(error, "there is no file %s, nor such a test in week %d%s%s%s", name,
                  options.week, why_not ? " (" : "", why_not ? why_not->message : "",
                  why_not ? ")" : "");
        return NULL;
    }
    if (status_is_failure(found->result.status)) {
        return specimen_of_test(found, error);
    }
    Specimen *specimen = specimen_new(found->name, found->kind, "", 0); // a random test is gone
    specimen->result = result_copy(&found->result);
    return specimen;
}

// The last folder in the name that is called after a kind decides, as it does in a grade.
static Kind kind_of_name(const char *name) {
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    Kind found = KIND_RUN;
    for (char **part = parts; part[0] && part[1]; part++) {
        found = kind_named(*part) < KIND_COUNT ? kind_named(*part) : found;
    }
    return found;
}

// A file from elsewhere keeps its own folder's name only if that is a kind.
static char *name_of_file(const char *path, const Target *target) {
    g_autofree char *tests = target_tests_path(target, NULL);
    g_autofree char *own = below(path, tests);
    if (own && !strstr(own, "/.") && *own != '.') {
        return with_extension(own);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *parent = g_path_get_basename(folder), *base = g_path_get_basename(path);
    g_autofree char *near = g_build_filename(parent, base, NULL);
    g_autofree char *name =
        g_build_filename(kind_name(kind_of_name(near)), base + strspn(base, "."), NULL);
    return with_extension(name);
}

// Otherwise the compiler would be blamed for a mistake in the test.
static bool check_name(const Test *test, const Target *target, GError **error) {
    Answer answer = {0};
    bool agrees = questions_outcome(&target->oracle, test->kind, test->path, &answer, error);
    Outcome outcome = outcome_as_named(answer.outcome);
    if (agrees && outcome != test->outcome) {
        agrees = error_set(error,
                           "by its name this `%s` test is %s, but in week %d the reference says "
                           "%s%s%s\nRename it, or move it to a folder called render or simplify.",
                           kind_name(test->kind), outcome_name(test->outcome), target->oracle.week,
                           outcome_name(outcome), *answer.why ? ": " : "", answer.why);
    } else if (agrees && test->kind == KIND_SIMPLIFY && outcome == OUTCOME_MATCH &&
               test->cost == NO_COST) {
        agrees = error_set(error, "a `simplify` test needs a comment `# cost: N`");
    }
    answer_free(&answer);
    return agrees;
}

static Specimen *from_file(const char *path, const Target *target, GError **error) {
    g_autofree char *name = name_of_file(path, target);
    Test *test = test_read(path, name, kind_of_name(name), 0, error);
    Specimen *specimen =
        test && check_name(test, target, error) ? specimen_of_test(test, error) : NULL;
    g_clear_pointer(&test, test_free);
    if (specimen) {
        specimen_judge(specimen, target);
    }
    return specimen;
}

Specimen *lookup_and_judge(const char *wanted, const Target *target, GError **error) {
    g_autofree char *name = with_extension(wanted);
    g_autofree char *own = target_tests_path(target, name);
    const char *const places[] = {wanted, name, own};
    for (size_t index = 0; index < G_N_ELEMENTS(places); index++) {
        if (g_file_test(places[index], G_FILE_TEST_IS_REGULAR)) {
            g_autofree char *path = files_absolute(places[index]);
            g_autofree char *course_tests = g_build_filename(target->course->root, "tests", NULL);
            g_autofree char *in_course = below(path, course_tests);
            return in_course && g_str_has_prefix(in_course, "week")
                       ? from_course(in_course, target, error)
                       : from_file(path, target, error);
        }
    }
    return from_course(name, target, error);
}
