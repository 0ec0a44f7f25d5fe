// Finds test programs: the course's, random ones, or a folder from outside.

#include "grade/suite.h"

#include "grade/shapes.h"
#include "support/files.h"

// A folder of tests that are all of one kind and week.
typedef struct {
    Kind kind;
    int week;
    bool generated;
    bool kinds_by_folder;
} Origin;

static Origin origin_within(Origin origin, const char *subfolder) {
    if (origin.kinds_by_folder && kind_named(subfolder) < KIND_COUNT) {
        origin.kind = kind_named(subfolder);
    }
    return origin;
}

// Adds the programs in and below `folder`, with names that start with `prefix`. Links to folders
// are not followed, since they may form a loop.
static bool add_folder(GPtrArray *tests, const char *folder, const char *prefix, Origin origin,
                       GError **error) {
    g_autoptr(GPtrArray) entries = files_list(folder, error);
    for (guint index = 0; entries && index < entries->len; index++) {
        const char *entry = entries->pdata[index];
        g_autofree char *path = g_build_filename(folder, entry, NULL);
        g_autofree char *name = g_build_filename(prefix, entry, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
                !add_folder(tests, path, name, origin_within(origin, entry), error)) {
                return false;
            }
        } else if (files_is_uir(entry)) {
            Test *test = test_read(path, name, origin.kind, origin.week, error);
            if (!test) {
                return false;
            }
            test->generated = origin.generated;
            if (origin.kinds_by_folder || test_is_of_its_kind(test)) {
                g_ptr_array_add(tests, test);
            } else {
                test_free(test);
            }
        }
    }
    return entries != NULL;
}

static bool add_random(Grading *grading, const Week *week, Kind kind, GError **error) {
    if (week->random_tests[kind] == 0) {
        return true;
    }
    g_autofree char *folder = g_build_filename(grading->private_folder, kind_name(kind), NULL);
    g_autofree char *prefix = g_build_filename(week->name, kind_name(kind), "random", NULL);
    const char *made_as = kind_name(kind == KIND_CUDA ? KIND_RENDER : kind);
    return oracle_generate(&grading->oracle, made_as, grading->options->seed,
                           week->random_tests[kind], folder, error) &&
           add_folder(grading->grade->tests, folder, prefix,
                      (Origin){kind, week->number, true, false}, error);
}

static bool add_hidden(Grading *grading, const Week *week, Kind kind, GError **error) {
    if (!grading->options->hidden_tests) {
        return true;
    }
    GPtrArray *tests = grading->grade->tests;
    guint before = tests->len;
    g_autofree char *folder =
        g_build_filename(grading->options->hidden_tests, kind_folder(kind), NULL);
    g_autofree char *prefix = g_build_filename(week->name, kind_name(kind), "hidden", NULL);
    bool added =
        !g_file_test(folder, G_FILE_TEST_EXISTS) ||
        add_folder(tests, folder, prefix, (Origin){.kind = kind, .week = week->number}, error);
    for (guint index = before; index < tests->len; index++) {
        ((Test *)tests->pdata[index])->hidden = true;
    }
    return added;
}

static bool add_kind(Grading *grading, const Week *week, Kind kind, GError **error) {
    if (grading->options->without_speed && kind == KIND_TIMED && week == grading->grade->week &&
        week->bands.count > 0) {
        return true;
    }
    GPtrArray *tests = grading->grade->tests;
    guint before = tests->len;
    g_autofree char *folder = g_build_filename(week->folder, kind_folder(kind), NULL);
    g_autofree char *prefix = g_build_filename(week->name, kind_name(kind), NULL);
    if (g_file_test(folder, G_FILE_TEST_EXISTS) &&
        !add_folder(tests, folder, prefix, (Origin){kind, week->number, false, false}, error)) {
        return false;
    }
    if (week != grading->grade->week) {
        return true;
    }
    if (!add_random(grading, week, kind, error) || !add_hidden(grading, week, kind, error)) {
        return false;
    }
    return tests->len > before || week->points[kind] == 0 || grading->grade->partial ||
           error_set(error, "week.json gives points for %s, which has no tests", folder);
}

static bool add_course(Grading *grading, GError **error) {
    Kind first = grading->options->benchmark ? KIND_TIMED : KIND_RUN;
    Kind kinds = grading->options->batch || grading->options->benchmark ? first + 1 : KIND_COUNT;
    const GPtrArray *weeks = grading->course->weeks;
    for (guint index = 0; index < weeks->len; index++) {
        const Week *week = weeks->pdata[index];
        for (Kind kind = first; kind < kinds && week->number <= grading->options->week; kind++) {
            if (!add_kind(grading, week, kind, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_programs(GPtrArray *tests, const char *const *programs, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (; *programs; programs++) {
        if (!g_hash_table_add(seen, (char *)*programs)) {
            continue;
        }
        g_autofree char *path = files_absolute(*programs);
        Test *test = test_read(path, *programs, KIND_TIMED, 0, error);
        if (!test) {
            return false;
        }
        test->outcome = OUTCOME_MATCH;
        g_ptr_array_add(tests, test);
    }
    return true;
}

static bool add_as(GPtrArray *tests, const char *path, const Test *model, GError **error) {
    Test *test = test_read(path, model->name, model->kind, 0, error);
    if (test) {
        g_ptr_array_add(tests, test);
    }
    return test != NULL;
}

void suite_keep_groups(GPtrArray *tests, GHashTable *groups) {
    // The names in `groups` may belong to the tests, so none is freed before all are sorted out.
    g_autoptr(GPtrArray) removed = g_ptr_array_new_with_free_func(test_free);
    gsize count;
    g_autofree Test **all = (Test **)g_ptr_array_steal(tests, &count);
    for (gsize index = 0; index < count; index++) {
        g_ptr_array_add(g_hash_table_contains(groups, all[index]->group) ? tests : removed,
                        all[index]);
    }
}

// Twins are picked together.
static bool is_sampled(const Test *test, const GradeOptions *options) {
    return options->earlier_one_in <= 1 || test->week == options->week ||
           test_seed(&(Test){.name = test->group}, options->seed) %
                   (uint64_t)options->earlier_one_in ==
               0;
}

static void apply_filter(GPtrArray *tests, const GradeOptions *options) {
    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint index = 0; index < tests->len; index++) {
        const Test *test = tests->pdata[index];
        if (is_sampled(test, options) &&
            (!options->filter || strstr(test->name, options->filter)) &&
            (!options->choose || options->choose(test, options->context))) {
            g_hash_table_add(groups, test->group);
        }
    }
    suite_keep_groups(tests, groups);
}

bool suite_find(Grading *grading, GError **error) {
    const GradeOptions *options = grading->options;
    GPtrArray *tests = grading->grade->tests;
    g_autofree char *folder = options->outside_tests ? files_absolute(options->outside_tests)
                                                     : g_strdup(grading->grade->week->folder);
    Origin outside = {.kind = KIND_RUN, .kinds_by_folder = options->kinds_by_folder};
    bool added = options->programs        ? add_programs(tests, options->programs, error)
                 : options->outside_as    ? add_as(tests, folder, options->outside_as, error)
                 : options->outside_tests ? add_folder(tests, folder, "", outside, error)
                                          : add_course(grading, error);
    if (!added) {
        return false;
    }
    if (tests->len == 0 && options->benchmark) {
        return error_set(error, "week %d has no timed kernels; name a .uir file", options->week);
    }
    if (tests->len == 0) {
        return error_set(error, "there are no .uir files in %s", folder);
    }
    apply_filter(tests, options);
    if (tests->len == 0 && options->filter) {
        return error_set(error, "no test has '%s' in its name", options->filter);
    }
    return tests->len > 0 ? shapes_pick(grading, error) : error_set(error, "no test was chosen");
}
