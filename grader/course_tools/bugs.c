// Builds the solution with one planted bug at a time, and asks the grader about it.

#include "course_tools/bugs.h"

#include "course_tools/builds.h"
#include "course_tools/edits.h"
#include "course_tools/markdown.h"
#include "report/failures.h"
#include "support/parallel.h"

#include <stdio.h>
#include <stdlib.h>

#define EXERCISE_PREFIX "exercise/"

// A week's bugs.json.
typedef struct {
    Material *material;
    int week;
    char *path;
    cJSON *json, *bugs;
} BugList;

static BugList list_read(Material *material, int week) {
    BugList list = {material, week, .path = material_path(material, "tests", week, "bugs.json")};
    list.json = material_read_json(material, list.path);
    list.bugs = json_field(list.json, "bugs");
    return list;
}

static void list_clear(BugList *list) {
    g_free(list->path);
    cJSON_Delete(list->json);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BugList, list_clear)

static cJSON *list_find(const BugList *list, const char *name) {
    cJSON *bug;
    cJSON_ArrayForEach(bug, list->bugs) {
        if (g_str_equal(json_text(bug, "name"), name)) {
            return bug;
        }
    }
    return NULL;
}

static cJSON *list_require(const BugList *list, const char *name) {
    cJSON *bug = list_find(list, name);
    if (!bug && list->json) {
        material_problem(list->material, list->path, 0, "there is no bug named %s", name);
    }
    return bug;
}

// The number in "exercise/2.14", or NULL for a test program.
static const char *exercise_in(const char *test) {
    size_t length = strlen(EXERCISE_PREFIX);
    return strncmp(test, EXERCISE_PREFIX, length) == 0 ? test + length : NULL;
}

static bool has_test(const BugList *list, const char *test) {
    g_autofree char *stem = exercise_in(test) ? builds_test_name(exercise_in(test)) : NULL;
    g_autofree char *first = g_strndup(test, strcspn(test, "/"));
    const char *folder = kind_named(first) < KIND_COUNT ? kind_folder(kind_named(first)) : first;
    g_autofree char *name = stem ? g_strdup_printf("exercises/%s.c", stem)
                                 : g_strdup_printf("%s%s.uir", folder, test + strlen(first));
    g_autofree char *path = material_path(list->material, "tests", list->week, name);
    return material_has(path);
}

static bool require_test(const BugList *list, const cJSON *bug) {
    return has_test(list, json_text(bug, "caught_by")) ||
           material_problem(list->material, list->path, 0,
                            "%s: its \"caught_by\" names no test of this week; run `uirlab course "
                            "bugs --find --week %d`",
                            json_text(bug, "name"), list->week);
}

int bugs_check_entries(Material *material, int week) {
    g_auto(BugList) list = list_read(material, week);
    const cJSON *bug;
    cJSON_ArrayForEach(bug, list.bugs) {
        const char *name = json_text(bug, "name");
        if (!g_regex_match_simple("^\\w+$", name, 0, 0) || list_find(&list, name) != bug ||
            !*json_text(bug, "story")) {
            material_problem(material, list.path, 0,
                             "\"%s\" needs a one-word \"name\" of its own and a \"story\"", name);
        }
        g_autoptr(GHashTable) changes = builds_no_changes();
        edits_apply(material, list.path, bug, changes);
        require_test(&list, bug);
    }
    return cJSON_GetArraySize(list.bugs);
}

bool bugs_has(Material *material, int week, const char *name) {
    g_auto(BugList) list = list_read(material, week);
    return list_find(&list, name) != NULL;
}

typedef bool Builder(Material *material, const Recipe *recipe, const char *folder);

static bool build_with(const BugList *list, const cJSON *bug, Builder *builder,
                       const char *folder) {
    g_autoptr(GHashTable) changes = builds_no_changes();
    if (!edits_apply(list->material, list->path, bug, changes)) {
        return false;
    }
    return builder(list->material, &(Recipe){list->week, .changes = changes}, folder) ||
           material_problem(list->material, list->path, 0, "%s does not build",
                            json_text(bug, "name"));
}

bool bugs_plant(Material *material, int week, const char *name, const char *folder) {
    g_auto(BugList) list = list_read(material, week);
    const cJSON *bug = list_require(&list, name);
    if (bug && g_mkdir_with_parents(folder, 0777) != 0) {
        return material_problem(material, folder, 0, "cannot make this folder");
    }
    return bug && build_with(&list, bug, builds_compiler, folder);
}

// What a run of tests made of a bug.
typedef struct {
    bool has_run;
    char *caught_by; // NULL if no test failed
    char *report;
} Catch;

static void catch_clear(Catch *result) {
    g_clear_pointer(&result->caught_by, g_free);
    g_clear_pointer(&result->report, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Catch, catch_clear)

// `exercise` is NULL for all of the week's.
static Catch try_exercises(const BugList *list, const cJSON *bug, const char *exercise) {
    g_autofree char *folder = material_scratch(list->material);
    if (!build_with(list, bug, builds_exercise_tests, folder)) {
        return (Catch){0};
    }
    g_auto(Process) run = builds_run_exercise_test(list->material, folder, exercise, NULL);
    g_autofree char *report = g_utf8_make_valid(run.out.bytes, (gssize)run.out.length);
    g_auto(GStrv) failed = markdown_matches("(?m)^fail (\\S+)", report);
    return (Catch){true, failed[0] ? g_strconcat(EXERCISE_PREFIX, failed[0], NULL) : NULL,
                   g_steal_pointer(&report)};
}

static bool shows_fault(const Test *test) {
    Status status = test->result.status;
    return !test->generated && status_is_failure(status) && status != STATUS_TODO;
}

// The best witness gives a wrong answer, since a crash or a timeout may depend on luck. Next, it is
// about the bug, to go by their names; and last, it is short.
static int64_t merit(const Test *test, const cJSON *bug) {
    g_auto(GStrv) words = markdown_matches("([a-z0-9]{3,})", json_text(bug, "name"));
    int64_t rank = test->result.status == STATUS_WRONG ? g_strv_length(words) + 1 : 0;
    for (char **word = words; *word; word++) {
        rank += strstr(strrchr(test->name, '/'), *word) != NULL;
    }
    return rank * G_MAXINT32 - (int64_t)test->size;
}

// The grader's words about one test, as they would be for a compiler in the reader's own folder.
static char *report_of(const Grade *grade, const Test *test, const char *folder) {
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, (void *)test);
    Grade part = *grade;
    part.tests = alone;
    char *printed = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&printed, &length);
    if (stream) {
        failures_print(&part, true, style_for(stream), stream);
        fclose(stream);
    }
    GString *report = g_string_new(printed);
    free(printed);
    g_string_replace(report, folder, ".", 0);
    return g_string_free(report, false);
}

// `only` is one test, or "" for all of the week's.
static Catch try_programs(const BugList *list, const cJSON *bug, const char *only) {
    g_autofree char *folder = material_scratch(list->material);
    g_autoptr(Grade) grade = build_with(list, bug, builds_compiler, folder)
                                 ? builds_grade(list->material, folder, list->week, only, 1)
                                 : NULL;
    const Test *best = NULL;
    Catch result = {.has_run = grade != NULL};
    for (guint i = 0; grade && i < grade->tests->len; i++) {
        const Test *test = grade->tests->pdata[i];
        g_autofree char *name = builds_short_name(test->name);
        if ((!*only || g_str_equal(name, only)) && shows_fault(test) &&
            (!best || merit(test, bug) > merit(best, bug))) {
            best = test;
        }
    }
    if (best) {
        result.caught_by = builds_short_name(best->name);
        result.report = report_of(grade, best, folder);
    }
    return result;
}

static Catch try_recorded_test(const BugList *list, const cJSON *bug) {
    const char *test = json_text(bug, "caught_by");
    return exercise_in(test) ? try_exercises(list, bug, exercise_in(test))
                             : try_programs(list, bug, test);
}

// The report of the recorded test, which must fail.
static char *confirm(const BugList *list, const cJSON *bug) {
    if (!require_test(list, bug)) {
        return NULL;
    }
    g_auto(Catch) result = try_recorded_test(list, bug);
    if (result.has_run && !result.caught_by) {
        material_problem(list->material, list->path, 0, "%s is not caught by %s",
                         json_text(bug, "name"), json_text(bug, "caught_by"));
    }
    return result.caught_by ? g_steal_pointer(&result.report) : NULL;
}

char *bugs_report(Material *material, int week, const char *name) {
    g_auto(BugList) list = list_read(material, week);
    const cJSON *bug = list_require(&list, name);
    return bug ? confirm(&list, bug) : NULL;
}

// A test that catches the bug: the recorded one if it still does.
static char *search(const BugList *list, const cJSON *bug) {
    bool is_recorded = has_test(list, json_text(bug, "caught_by"));
    g_auto(Catch) result = is_recorded ? try_recorded_test(list, bug) : (Catch){.has_run = true};
    if (result.has_run && !result.caught_by) {
        catch_clear(&result);
        result = try_programs(list, bug, "");
    }
    if (result.has_run && !result.caught_by) {
        catch_clear(&result);
        result = try_exercises(list, bug, NULL);
    }
    if (result.has_run && !result.caught_by) {
        material_problem(list->material, list->path, 0, "no test catches %s",
                         json_text(bug, "name"));
    }
    return g_steal_pointer(&result.caught_by);
}

typedef struct {
    const BugList *list;
    const char *const *names;
    bool may_find;
    GMutex writing;
    atomic_int tried, caught;
} Survey;

// The file is read afresh, since a search takes long and its author may be editing it.
static void record(Survey *survey, const char *name, const char *test) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&survey->writing);
    (void)locker;
    g_auto(BugList) list = list_read(survey->list->material, survey->list->week);
    cJSON *bug = list_require(&list, name);
    if (!bug) {
        return;
    }
    printf("%s is caught by %s\n", name, test);
    cJSON_DeleteItemFromObjectCaseSensitive(bug, "caught_by");
    cJSON_AddStringToObject(bug, "caught_by", test);
    g_autofree char *printed = json_print(list.json);
    g_autoptr(GString) text = g_string_new(printed);
    g_string_replace(text, ":\t", ": ", 0);
    g_string_replace(text, "\t", " ", 0);
    material_update(list.material, list.path, text->str, false, "bugs");
}

static void survey_bug(size_t index, void *context) {
    Survey *survey = context;
    const cJSON *bug = cJSON_GetArrayItem(survey->list->bugs, (int)index);
    const char *name = json_text(bug, "name");
    if (survey->names && !g_strv_contains(survey->names, name)) {
        return;
    }
    g_autofree char *found =
        survey->may_find ? search(survey->list, bug) : confirm(survey->list, bug);
    if (survey->may_find && found && !g_str_equal(found, json_text(bug, "caught_by"))) {
        record(survey, name, found);
    }
    survey->tried++;
    survey->caught += found != NULL;
}

void bugs_confirm(Material *material, int week, const char *const *names, bool may_find) {
    g_auto(BugList) list = list_read(material, week);
    // The plain build fills the cache, so that the threads do not each compile the same files.
    g_autofree char *folder = material_scratch(material);
    if (!list.json || !builds_compiler(material, &(Recipe){.weeks = week}, folder)) {
        return;
    }
    Survey survey = {&list, names, .may_find = may_find};
    g_mutex_init(&survey.writing);
    parallel_for((size_t)cJSON_GetArraySize(list.bugs), material->jobs, survey_bug, &survey);
    g_mutex_clear(&survey.writing);
    printf("week %d: %d of %d planted bugs are caught\n", week, survey.caught, survey.tried);
}
