// Joins a class to pool/, which does the work.

#include "class/own_tests.h"

#include "pool/pool.h"
#include "support/files.h"

static Snapshot *load_entry(const void *source, const void *settings, GError **error) {
    const Entry *entry = source;
    if (!entry->digest) {
        error_set(error, "%s", entry->refusal);
        return NULL;
    }
    g_autofree char *zip = settings_sources(settings, entry->digest);
    return sources_load(zip, entry->digest, error);
}

// The authors are in the order of the students and their entries.
static void take_points(Class *class, const Pool *pool) {
    bool is_settled = pool_is_settled(pool);
    const Author *author = (const Author *)(void *)pool->authors->data;
    for (guint index = 0; index < class->students->len; index++) {
        Student *student = class->students->pdata[index];
        if (student->entries->len == 1 && !author->refusal) {
            student->test_points = is_settled ? author->score : NO_SCORE;
            student->test_feedback = pool_feedback(pool, author);
        }
        author += student->entries->len;
    }
    class->max_test_points = pool->rules.bug_points + pool->rules.class_points;
    class->max_score += class->max_test_points;
    g_autofree char *faults = pool_describe_faults(pool);
    if (!is_settled) {
        class_remark(class->notices, "%s", faults);
    }
}

static bool add_authors(Pool *pool, const Class *class, GError **error) {
    pool->load = load_entry;
    pool->load_context = &class->settings;
    for (guint index = 0; index < class->students->len; index++) {
        const Student *student = class->students->pdata[index];
        for (guint at = 0; at < student->entries->len; at++) {
            const Entry *entry = student->entries->pdata[at];
            const Author *author = pool_add_author(
                pool, (Author){student->id, student->name, entry->handin->label, .source = entry});
            if (author->refusal && !entry->refusal) {
                return error_set(error, "%s", author->refusal);
            }
        }
    }
    return true;
}

bool own_tests_credit(Class *class, int jobs, GError **error) {
    if (!class->policy->has_student_tests) {
        return true;
    }
    PoolRules rules = class->policy->student_tests;
    rules.week = class->week->number;
    rules.jobs = jobs;
    rules.limits = class->settings.limits;
    rules.released = class->settings.last_borrowable_week;
    g_autoptr(Confinement) confinement = NULL;
    if (!settings_confine(&class->settings, class->course, &confinement, error)) {
        return false;
    }
    g_autofree char *relative = g_build_filename(class->options->out, "student-tests", NULL);
    g_autofree char *folder = files_absolute(relative);
    g_autofree char *results = g_build_filename(class->settings.folder, "pool", NULL);
    Pool pool;
    bool credited = pool_open(&pool, class->course, rules, confinement, error) &&
                    add_authors(&pool, class, error) && pool_judge(&pool, results, error) &&
                    pool_write(&pool, folder, error);
    if (credited) {
        take_points(class, &pool);
    }
    pool_close(&pool);
    return credited;
}
