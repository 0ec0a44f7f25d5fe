// What `uirlab pool` writes: pool.csv and pool.json for the instructor, feedback/ and pool/ for
// students. Nothing in those two folders tells one student of another.

#include "pool/pool.h"

#include "class/report/reports.h"
#include "support/files.h"
#include "support/json_file.h"

enum { REPORT_FORMAT = 1 };

static int max_score(const Pool *pool) {
    return pool->rules.bug_points + pool->rules.class_points;
}

bool pool_is_settled(const Pool *pool) {
    bool is_settled = true;
    FOR_EACH_IN(Rival, bug, pool->bugs) {
        is_settled &= !bug->is_fault;
    }
    FOR_EACH_IN(Author, author, pool->authors) {
        is_settled &= !author->compiler.is_fault;
    }
    return is_settled;
}

char *pool_describe_faults(const Pool *pool) {
    GString *text = g_string_new(NULL);
    FOR_EACH_IN(Rival, bug, pool->bugs) {
        if (bug->is_fault) {
            g_string_append_printf(text, "We could not run the planted bug %s on the pool:\n%s\n",
                                   bug->name, bug->report);
        }
    }
    FOR_EACH_IN(Author, author, pool->authors) {
        if (author->compiler.is_fault) {
            g_string_append_printf(text, "We could not run %s on the pool:\n%s\n",
                                   author->compiler.name, author->compiler.report);
        }
    }
    return g_string_free(text, FALSE);
}

static const char *status_of(const Author *author, bool is_settled) {
    return author->refusal                     ? "refused"
           : author->student->entries->len > 1 ? "duplicate"
           : author->valid == 0                ? "no_valid_tests"
           : is_settled                        ? "graded"
                                               : "pending";
}

static void describe_catches(const Pool *pool, const Author *author, const PoolTest *test,
                             GString *text) {
    int bugs = 0, classmates = 0;
    FOR_EACH_IN(Rival, bug, pool->bugs) {
        bugs += pool_is_caught(bug, test);
    }
    FOR_EACH_IN(Author, other, pool->authors) {
        classmates += other->is_catchable && other->student != author->student &&
                      pool_is_caught(&other->compiler, test);
    }
    g_string_append_printf(text, "\n           is pool/%s; planted bugs caught: %d, classmates: %d",
                           test->name, bugs, classmates);
}

void pool_describe_offers(const Pool *pool, const Author *author, GString *text) {
    FOR_EACH_IN(Offer, offer, author->offers) {
        const char *fault = pool_offer_fault(offer);
        g_string_append_printf(text, "  %-8s %s", fault ? "left out" : "valid", offer->path);
        if (fault) {
            g_string_append_printf(text, "\n           %s", fault);
        } else if (author->student) {
            describe_catches(pool, author, offer->test, text);
        }
        g_string_append_c(text, '\n');
    }
    if (author->offers->len == 0) {
        g_string_append(text, "  There is no .uir file that is plain text. Put yours in tests/.\n");
    }
}

char *pool_feedback(const Pool *pool, const Author *author) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Week %d, your tests: ", pool->settings.week);
    if (author->refusal) {
        g_string_append_printf(text, "what you handed in was refused.\n%s\n", author->refusal);
        return g_string_free(text, FALSE);
    }
    g_string_append_printf(text, "%d of %d points%s\n\n", author->score, max_score(pool),
                           pool_is_settled(pool) ? "" : ", so far");
    pool_describe_offers(pool, author, text);
    g_string_append_printf(
        text,
        "\nTogether they catch %d of %u planted bugs, and %d of the %d classmates' "
        "compilers\nthat anyone caught. Catching %d%% of each earns all the points.\n",
        author->bugs_caught, pool->bugs->len, author->classmates_caught,
        author->classmates_catchable, pool->rules.goal_percent);
    const Rival *own = &author->compiler;
    if (own->fates) {
        g_string_append_printf(
            text,
            "\nYour compiler passes %zu of the pool's %u tests, for no points. To "
            "run them yourself,\ncopy pool/ into your tests/ and run `uirlab grade`.\n",
            pool_count_fates(own, FATE_PASSED), pool->tests->len);
    } else if (own->report) {
        g_string_append(text, "\nYour compiler could not be run on the pool.\n");
    }
    g_string_append(text, own->report && !own->is_fault ? own->report : "");
    return g_string_free(text, FALSE);
}

// A student who handed in twice is told about both.
static void add_feedback(Snapshot *files, const char *path, const Pool *pool,
                         const Author *author) {
    GBytes *before = g_tree_lookup(files, path);
    g_autofree char *own = pool_feedback(pool, author);
    g_autofree char *text =
        g_strconcat(before ? g_bytes_get_data(before, NULL) : "", before ? "\n" : "", own, NULL);
    snapshot_put_text(files, path, text);
}

static void add_row(GString *csv, const Pool *pool, const Author *author, const char *feedback) {
    const char *status = status_of(author, pool_is_settled(pool));
    bool has_score = g_str_equal(status, "graded") || g_str_equal(status, "no_valid_tests");
    sheet_append_line(
        csv,
        (char *[]){g_strdup(author->student->id), g_strdup(author->student->name),
                   reports_points(has_score ? author->score : NO_SCORE),
                   reports_points(max_score(pool)), g_strdup(status), reports_points(author->valid),
                   reports_points(author->bugs_caught), reports_points(author->classmates_caught),
                   reports_points((int)pool_count_fates(&author->compiler, FATE_PASSED)),
                   reports_points((int)pool->tests->len), g_strdup(feedback), NULL});
}

static cJSON *describe_author(const Author *author) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "id", author->student->id);
    cJSON_AddStringToObject(object, "submission", author->compiler.name);
    cJSON_AddNumberToObject(object, "score", author->score);
    cJSON_AddStringToObject(object, "fates", author->compiler.fates ? author->compiler.fates : "");
    cJSON *tests = cJSON_AddArrayToObject(object, "tests");
    FOR_EACH_IN(Offer, offer, author->offers) {
        const char *fault = pool_offer_fault(offer);
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "file", offer->path);
        cJSON_AddStringToObject(item, fault ? "left_out" : "name",
                                fault ? fault : offer->test->name);
        cJSON_AddItemToArray(tests, item);
    }
    return object;
}

static char *describe_pool(const Pool *pool) {
    g_autoptr(cJSON) root = json_file_new(REPORT_FORMAT);
    cJSON_AddNumberToObject(root, "week", pool->settings.week);
    cJSON_AddStringToObject(root, "confinement", confinement_name(pool->confinement));
    cJSON *tests = cJSON_AddArrayToObject(root, "tests");
    for (guint index = 0; index < pool->tests->len; index++) {
        const PoolTest *test = pool->tests->pdata[index];
        cJSON_AddItemToArray(tests, cJSON_CreateString(test->name));
    }
    cJSON *bugs = cJSON_AddObjectToObject(root, "bugs");
    FOR_EACH_IN(Rival, bug, pool->bugs) {
        cJSON_AddStringToObject(bugs, bug->name, bug->fates ? bug->fates : "");
    }
    cJSON *students = cJSON_AddArrayToObject(root, "students");
    FOR_EACH_IN(Author, author, pool->authors) {
        cJSON_AddItemToArray(students, describe_author(author));
    }
    return cJSON_Print(root);
}

// The grades go last, and in one step.
bool pool_write(const Pool *pool, const char *folder, GError **error) {
    g_autoptr(Snapshot) files = pool_files(pool->tests, "pool/");
    g_autofree char *json = describe_pool(pool);
    snapshot_put_text(files, "pool.json", json);

    g_autoptr(GString) csv = g_string_new("id,name,score,max_score,status,valid_tests,bugs_caught,"
                                          "classmates_caught,pool_passed,pool_tests,feedback\n");
    FOR_EACH_IN(Author, author, pool->authors) {
        g_autofree char *name = feedback_folder_name(author->student->id);
        g_autofree char *path = g_strconcat("feedback/", name, ".txt", NULL);
        add_feedback(files, path, pool, author);
        add_row(csv, pool, author, path);
    }
    static const char *const stale[] = {"pool.csv", "pool", "feedback"};
    for (size_t index = 0; index < G_N_ELEMENTS(stale); index++) {
        g_autofree char *path = g_build_filename(folder, stale[index], NULL);
        files_remove(path);
    }
    g_autofree char *grades = g_build_filename(folder, "pool.csv", NULL);
    return snapshot_write(files, folder, error) && files_write_report(grades, csv->str, error);
}
