// Has each compiler run on the pool, and reads from its transcript which tests caught it.

#include "pool/pool.h"

#include "class/report/reports.h"
#include "report/failures.h"
#include "support/files.h"

#include <stdio.h>

// Of a compiler that was built, a build error is one of the C that it rendered.
static Fate fate_of(Status status) {
    if (status == STATUS_WRONG || status == STATUS_CRASH || status == STATUS_BUILD_ERROR) {
        return FATE_CAUGHT;
    }
    return status == STATUS_PASS       ? FATE_PASSED
           : status_is_pending(status) ? FATE_SKIPPED
                                       : FATE_FAILED;
}

static char *describe_failures(const Grade *grade) {
    char *text = NULL;
    FILE *stream = open_memstream(&text, &(size_t){0});
    failures_print(grade, false, style_for(stream), stream);
    fclose(stream);
    return text;
}

// Without a transcript in which all went well on our side, the rival's `is_fault` is set.
static void read_result(const Pool *pool, Rival *rival) {
    const Week *week = course_week(pool->course, pool->settings.week, NULL);
    g_autoptr(Transcript) transcript = transcript_load(&pool->settings, rival->digest, week);
    g_free(rival->report);
    rival->is_fault = !transcript;
    if (!transcript) {
        rival->report = dispatch_fault(&pool->settings, rival->digest);
        return;
    }
    g_autofree char *fates = g_strnfill(pool->tests->len, FATE_SKIPPED);
    for (guint index = 0; index < transcript->grade->tests->len; index++) {
        Test *graded = transcript->grade->tests->pdata[index];
        const PoolTest *test = g_hash_table_lookup(pool->offered, graded->name);
        fates[test->place] = (char)fate_of(graded->result.status);
        rival->is_fault |= graded->result.status == STATUS_GRADER_ERROR;
        feedback_drop_replay_line(&graded->result);
    }
    rival->report = describe_failures(transcript->grade);
    if (transcript->built && !rival->is_fault) {
        rival->fates = g_steal_pointer(&fates);
    }
}

static GPtrArray *list_rivals(const Pool *pool) {
    GPtrArray *rivals = g_ptr_array_new();
    FOR_EACH_IN(Rival, bug, pool->bugs) {
        g_ptr_array_add(rivals, bug);
    }
    FOR_EACH_IN(Author, author, pool->authors) {
        if (!author->refusal) {
            g_ptr_array_add(rivals, &author->compiler);
        }
    }
    return rivals;
}

bool pool_run_rivals(Pool *pool, GError **error) {
    g_autoptr(Snapshot) files = pool_files(pool->tests, "");
    files_remove(pool->settings.pool_tests);
    if (!snapshot_write(files, pool->settings.pool_tests, error) ||
        !settings_save(&pool->settings, pool->course, error)) {
        return false;
    }
    g_autoptr(GPtrArray) rivals = list_rivals(pool);
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    for (guint index = 0; index < rivals->len; index++) {
        Rival *rival = rivals->pdata[index];
        read_result(pool, rival);
        if (rival->is_fault &&
            !g_ptr_array_find_with_equal_func(due, rival->digest, g_str_equal, NULL)) {
            g_ptr_array_add(due, rival->digest);
        }
    }
    if (!dispatch_run(&pool->dispatch, due, PHASE_TESTS, error) ||
        !settings_confirm(&pool->settings, pool->course, error)) {
        return false;
    }
    for (guint index = 0; index < rivals->len; index++) {
        Rival *rival = rivals->pdata[index];
        if (rival->is_fault) {
            read_result(pool, rival);
        }
    }
    return true;
}
