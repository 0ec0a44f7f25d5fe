// Opens a pool, and takes a class through its steps.

#include "pool/pool.h"

#include "class/intake/sources.h"

static void free_test(void *pointer) {
    PoolTest *test = pointer;
    g_free(test->name);
    g_bytes_unref(test->text);
    g_free(test->fault);
    g_free(test);
}

// Students are shown the pool and what their compilers did on it, so its seed is the public one.
static Settings settings_for_pool(const Settings *model) {
    Settings settings = *model;
    settings.seed = GRADE_DEFAULT_SEED;
    settings.hidden_tests = settings.folder = NULL;
    settings.secrets = g_strdupv(model->secrets);
    settings.store = g_strdup(model->store);
    settings.pool_tests = g_build_filename(model->store ? model->store : ".", "pool", NULL);
    return settings;
}

Pool *pool_new(const Dispatch *dispatch, PoolRules rules, GError **error) {
    const Course *course = dispatch->course;
    g_autoptr(Pool) pool = g_new(Pool, 1);
    *pool = (Pool){
        .course = course,
        .rules = rules,
        .settings = settings_for_pool(dispatch->settings),
        .dispatch = *dispatch,
        .known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .offered = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_test),
        .tests = g_ptr_array_new(),
        .authors = g_array_new(FALSE, FALSE, sizeof(Author)),
        .bugs = g_array_new(FALSE, FALSE, sizeof(Rival)),
    };
    pool->dispatch.settings = &pool->settings;
    const Oracle plain = {.reference = course->reference, .week = pool->settings.week};
    bool opened = course_week(course, plain.week, error) != NULL;
    for (guint index = 0; opened && index < course->weeks->len; index++) {
        const Week *week = course->weeks->pdata[index];
        opened = week->number > plain.week || pool_add_known(pool, week->folder, error);
    }
    for (char **folder = rules.known; opened && folder && *folder; folder++) {
        opened = pool_add_known(pool, *folder, error);
    }
    opened = opened && settings_confine(&pool->settings, course, &pool->confinement, error) &&
             confined_oracle_open(&pool->oracle, &plain, pool->confinement, error);
    return opened ? g_steal_pointer(&pool) : NULL;
}

static bool add_student(Pool *pool, const Student *student, GError **error) {
    for (guint index = 0; index < student->entries->len; index++) {
        const Entry *entry = student->entries->pdata[index];
        g_autoptr(Snapshot) files = NULL;
        if (entry->digest && !(files = sources_load(pool->settings.store, entry->digest, error))) {
            return false;
        }
        const Rival compiler = {.name = g_strdup(entry->handin->label),
                                .digest = g_strdup(entry->digest)};
        pool_add_author(pool, (Author){student, entry->refusal, .compiler = compiler}, files);
    }
    return true;
}

Pool *pool_of_class(const Class *class, PoolRules rules, const char *folder, GError **error) {
    g_autoptr(Pool) pool = pool_new(&class->dispatch, rules, error);
    bool done = pool != NULL;
    for (guint index = 0; done && index < class->students->len; index++) {
        done = add_student(pool, class->students->pdata[index], error);
    }
    if (!done || !pool_vet(pool, error) ||
        (pool->tests->len > 0 && !(pool_plant_bugs(pool, error) && pool_run_rivals(pool, error)))) {
        return NULL;
    }
    pool_give_credit(pool);
    return pool_write(pool, folder, error) ? g_steal_pointer(&pool) : NULL;
}

Snapshot *pool_files(const GPtrArray *tests, const char *prefix) {
    Snapshot *files = snapshot_new();
    for (guint index = 0; index < tests->len; index++) {
        const PoolTest *test = tests->pdata[index];
        g_autofree char *path = g_strconcat(prefix, test->name, NULL);
        snapshot_put(files, path, test->text);
    }
    return files;
}

static void clear_rival(Rival *rival) {
    g_free(rival->name);
    g_free(rival->digest);
    g_free(rival->fates);
    g_free(rival->report);
}

void pool_free(Pool *pool) {
    FOR_EACH_IN(Author, author, pool->authors) {
        FOR_EACH_IN(Offer, offer, author->offers) {
            g_free(offer->path);
            g_free(offer->refusal);
        }
        g_array_unref(author->offers);
        clear_rival(&author->compiler);
    }
    FOR_EACH_IN(Rival, bug, pool->bugs) {
        clear_rival(bug);
    }
    g_array_unref(pool->authors);
    g_array_unref(pool->bugs);
    g_ptr_array_unref(pool->tests);
    g_hash_table_unref(pool->offered);
    g_hash_table_unref(pool->known);
    confined_oracle_close(&pool->oracle);
    confinement_free(pool->confinement);
    settings_free(&pool->settings);
    g_free(pool);
}
