// Runs each compiler on the pool, one at a time and on all cores, and keeps what it did.

#include "pool/pool.h"

#include "class/report/reports.h"
#include "class/work/rebuild.h"
#include "course_tools/bugs.h"
#include "handout/handout.h"
#include "report/failures.h"
#include "report/progress.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/json_file.h"

#include <stdio.h>
#include <unistd.h>

enum { RESULT_FORMAT = 1 };

typedef struct {
    Pool *pool;
    const char *results;
    char *folder; // of the pool's tests
    char *digest; // of all that a result depends on, but for the compiler
    Progress *progress;
} Contest;

// Builds a compiler from `source`, and grades it. NULL means a fault of ours.
typedef Grade *Grader(const Contest *contest, void *source, GError **error);

// Of a compiler that was built, a build error is one of the C that it rendered.
static Fate fate_of(Status status) {
    if (status == STATUS_WRONG || status == STATUS_CRASH || status == STATUS_BUILD_ERROR) {
        return FATE_CAUGHT;
    }
    return status == STATUS_PASS       ? FATE_PASSED
           : status_is_pending(status) ? FATE_SKIPPED
                                       : FATE_FAILED;
}

// The commands, and the last line of a kernel's failure, name files of this machine.
static char *describe_failures(const Grade *grade) {
    for (guint index = 0; index < grade->tests->len; index++) {
        Test *test = grade->tests->pdata[index];
        g_clear_pointer(&test->command, g_free);
        feedback_drop_replay_line(&test->result);
    }
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    failures_print(grade, false, style_for(stream), stream);
    fclose(stream);
    return text;
}

static void take_grade(const Pool *pool, const Grade *grade, Rival *rival) {
    rival->report = describe_failures(grade);
    rival->is_fault = grade->counts[STATUS_GRADER_ERROR] > 0 || grade->interrupted;
    if (rival->is_fault || grade->counts[STATUS_BUILD_ERROR] == grade->tests->len) {
        return;
    }
    rival->fates = g_strnfill(pool->tests->len, FATE_SKIPPED);
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *graded = grade->tests->pdata[index];
        const PoolTest *test = g_hash_table_lookup(pool->offered, graded->name);
        rival->fates[test->place] = (char)fate_of(graded->result.status);
    }
}

static bool recall(const Contest *contest, const char *path, Rival *rival) {
    g_autoptr(cJSON) saved = json_file_read(path, RESULT_FORMAT, NULL);
    const char *fates = json_string(saved, "fates");
    if (!saved || (fates && strlen(fates) != contest->pool->tests->len)) {
        return false;
    }
    rival->fates = g_strdup(fates);
    rival->report = g_strdup(json_text(saved, "report"));
    return true;
}

static bool remember(const char *path, const Rival *rival, GError **error) {
    g_autoptr(cJSON) saved = json_file_new(RESULT_FORMAT);
    if (rival->fates) {
        cJSON_AddStringToObject(saved, "fates", rival->fates);
    }
    cJSON_AddStringToObject(saved, "report", rival->report);
    return json_file_write(path, saved, error);
}

// `identity` is text that changes whenever the compiler does.
static bool run_rival(const Contest *contest, Rival *rival, const char *identity, Grader *grader,
                      void *source, GError **error) {
    g_autofree char *both = g_strconcat(contest->digest, identity, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    g_autofree char *path = g_strdup_printf("%s/%s.json", contest->results, key);
    if (recall(contest, path, rival)) {
        return true;
    }
    g_autoptr(GError) trouble = NULL;
    g_autoptr(Grade) grade = grader(contest, source, &trouble);
    if (grade) {
        take_grade(contest->pool, grade, rival);
    } else {
        rival->report = text_safe(trouble->message, strlen(trouble->message));
        rival->is_fault = true;
    }
    if (interrupt_signal()) {
        return error_set(error, "interrupted; the same command carries on from here");
    }
    return rival->is_fault || remember(path, rival, error);
}

static Grade *grade_submission(const Contest *contest, void *files, GError **error) {
    const Pool *pool = contest->pool;
    const Rebuild rebuild = {pool_grade_options(pool, contest->folder),
                             .last_borrowable_week = pool->rules.released};
    bool built;
    return rebuild_grade(pool->course, files, &rebuild, &built, error);
}

static bool run_authors(const Contest *contest, GError **error) {
    const Pool *pool = contest->pool;
    const GArray *authors = pool->authors;
    for (guint index = 0; index < authors->len; index++) {
        Author *author = &g_array_index(authors, Author, index);
        if (author->refusal) {
            continue;
        }
        progress_show_count(contest->progress, "pool", index, authors->len, "students' compilers");
        g_autoptr(Snapshot) files = pool->load(author->source, pool->load_context, error);
        g_autofree char *identity = files ? sources_digest(files) : NULL;
        if (!files ||
            !run_rival(contest, &author->compiler, identity, grade_submission, files, error)) {
            return false;
        }
    }
    return true;
}

typedef struct {
    Material *material;
    const char *name;
} Planting;

static Grade *grade_bug(const Contest *contest, void *source, GError **error) {
    const Planting *planting = source;
    g_autofree char *home = material_scratch(planting->material);
    if (!bugs_plant(planting->material, contest->pool->rules.week, planting->name, home)) {
        error_set(error, "the planted bug %s does not build", planting->name);
        return NULL;
    }
    g_autofree char *compiler = g_build_filename(home, "compile", NULL);
    GradeOptions options = pool_grade_options(contest->pool, contest->folder);
    options.compiler = compiler;
    return grade_run(contest->pool->course, &options, error);
}

// By default, every bug that some program of the course catches.
static bool is_chosen(const PoolRules *rules, const cJSON *bug) {
    const char *caught_by = json_text(bug, "caught_by");
    return rules->bugs ? g_strv_contains((const char *const *)rules->bugs, json_text(bug, "name"))
                       : g_regex_match_simple("^(run|render|simplify)/", caught_by, 0, 0);
}

static bool run_bugs(const Contest *contest, Material *material, GError **error) {
    Pool *pool = contest->pool;
    int week = pool->rules.week;
    g_autofree char *path = material_path(material, "tests", week, "bugs.json");
    g_autoptr(cJSON) list = json_file_read(path, 1, error);
    for (char **name = pool->rules.bugs; list && name && *name; name++) {
        if (!bugs_has(material, week, *name)) {
            return error_set(error, "week %d has no planted bug called %s", week, *name);
        }
    }
    const cJSON *bug;
    size_t count = 0;
    cJSON_ArrayForEach(bug, json_field(list, "bugs")) {
        count += is_chosen(&pool->rules, bug);
    }
    cJSON_ArrayForEach(bug, json_field(list, "bugs")) {
        if (!is_chosen(&pool->rules, bug)) {
            continue;
        }
        g_array_append_val(pool->bugs, (Rival){.name = text_safe_line(json_text(bug, "name"))});
        Rival *rival = &g_array_index(pool->bugs, Rival, pool->bugs->len - 1);
        progress_show_count(contest->progress, "pool", pool->bugs->len - 1, count, "planted bugs");
        g_autofree char *identity = cJSON_PrintUnformatted(bug);
        Planting planting = {material, json_text(bug, "name")};
        if (!run_rival(contest, rival, identity, grade_bug, &planting, error)) {
            return false;
        }
    }
    return list != NULL;
}

static bool plant_and_run_bugs(const Contest *contest, GError **error) {
    const Pool *pool = contest->pool;
    if (handout_is_at(pool->course->root)) {
        return error_set(error, "a handout has no planted bugs, so they can have no points");
    }
    g_autofree char *here = g_get_current_dir(); // which material_open leaves
    Material material;
    bool ran = (material_open(&material, pool->course, pool->rules.jobs) ||
                error_set(error, "the planted bugs cannot be built")) &&
               run_bugs(contest, &material, error);
    material_close(&material);
    return (chdir(here) == 0 || !ran || error_set(error, "cannot go back to %s", here)) && ran;
}

// A test's name holds a hash of its text.
static char *digest_of(const Pool *pool, GError **error) {
    g_autoptr(Snapshot) parts = snapshot_new();
    g_autoptr(GString) facts = g_string_new(confinement_name(pool->confinement));
    g_string_append_printf(facts, " %d %d %a %zu %zu", pool->rules.week, pool->rules.released,
                           pool->rules.limits.seconds, pool->rules.limits.memory,
                           pool->rules.limits.output);
    for (guint index = 0; index < pool->tests->len; index++) {
        g_string_append(facts, ((const PoolTest *)pool->tests->pdata[index])->name);
    }
    snapshot_put_text(parts, "facts", facts->str);
    g_autofree char *uirlab = files_beside_program("uirlab");
    const Week *week = course_week(pool->course, pool->rules.week, NULL);
    g_autofree char *settings = g_build_filename(week->folder, "week.json", NULL);
    bool read = snapshot_put_file(parts, "uirlab", uirlab, error) &&
                snapshot_put_file(parts, "uirc", pool->course->reference, error) &&
                snapshot_put_file(parts, "week", settings, error);
    return read ? sources_digest(parts) : NULL;
}

bool pool_run_rivals(Pool *pool, const char *results, GError **error) {
    if (pool->tests->len == 0) {
        return true;
    }
    g_autofree char *folder = pool_lay_out(pool, pool->tests, "pool", error);
    g_autofree char *digest = folder ? digest_of(pool, error) : NULL;
    Progress progress = progress_new(stderr);
    const Contest contest = {pool, results, folder, digest, &progress};
    bool ran = digest && (pool->rules.bug_points == 0 || plant_and_run_bugs(&contest, error)) &&
               run_authors(&contest, error);
    progress_clear(&progress);
    return ran;
}
