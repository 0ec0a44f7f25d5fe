// A score is NO_SCORE whenever something is unknown. It is 0 only if that is what was earned.

#include "class/marks.h"

#include "class/lateness.h"
#include "grade/score.h"
#include "grade/suite.h"
#include "support/files.h"

#include <math.h>

void marks_drop_void(const Class *class, Grade *grade) {
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        if (!g_hash_table_contains(class->void_groups, test->group)) {
            g_hash_table_add(kept, test->group);
        }
    }
    suite_keep_groups(grade->tests, kept);
}

void marks_score(const Class *class, Grade *grade) {
    marks_drop_void(class, grade);
    score_grade(grade, grade->borrowed);
}

// A void test takes its twins along: alone, they would reward a constant answer.
static bool find_void_groups(Class *class, const Grade *plan, GError **error) {
    const cJSON *rule;
    cJSON_ArrayForEach(rule, class->policy->voided) {
        const Test *test = transcript_find_test(plan, rule->string, error);
        if (!test) {
            g_prefix_error(error, "%s, \"void\": ", class->policy->path);
            return false;
        }
        g_hash_table_insert(class->void_groups, g_strdup(test->group), rule->valuestring);
        class_remark(class->notices, "%s is void, with any twins: %s", test->name,
                     rule->valuestring);
    }
    return true;
}

bool marks_prepare(Class *class, GError **error) {
    GradeOptions options = settings_options(&class->settings);
    options.jobs = (int)g_get_num_processors();
    options.built = &(Result){.status = STATUS_SKIPPED};
    g_autoptr(Grade) tried = grade_run(class->course, &options, error);
    if (!tried) {
        return false;
    }
    transcript_hide_seed(tried);
    if (!find_void_groups(class, tried, error)) {
        return false;
    }
    g_autoptr(Grade) plan = grade_new(class->week, options.seed);
    g_ptr_array_extend_and_steal(plan->tests, tried->tests);
    tried->tests = g_ptr_array_new();
    marks_score(class, plan);
    bool has_hidden[KIND_COUNT] = {false};
    for (guint index = 0; index < plan->tests->len; index++) {
        const Test *test = plan->tests->pdata[index];
        has_hidden[test->kind] |= test->hidden;
        if (test->result.status == STATUS_GRADER_ERROR) {
            g_autofree char *message = result_message(&test->result);
            return error_set(error, "%s cannot be used; mend it, or void it in the policy\n%s",
                             test->name, message);
        }
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (has_hidden[kind] && class->week->points[kind] == 0) {
            class_remark(class->notices,
                         "The hidden `%s` tests earn nothing: that kind has no weight.",
                         kind_name(kind));
        }
    }
    class->max_score = plan->total.max_score;
    return class->max_score > 0 || error_set(error, "the policy leaves no points to be earned");
}

Transcript *marks_load(const Class *class, const char *digest) {
    Transcript *transcript = transcript_load(&class->settings, digest, class->week);
    if (transcript) {
        marks_score(class, transcript->grade);
    }
    return transcript;
}

static int points_for_correctness(const Grade *grade) {
    int points = grade->total.score;
    for (guint index = 0; index < grade->sections->len && grade->week->bands.count > 0; index++) {
        const Tally *tally = &g_array_index(grade->sections, Tally, index);
        points -= g_str_equal(tally->name, kind_name(KIND_TIMED)) ? tally->score : 0;
    }
    return points;
}

static double speed_of(const Grade *grade) {
    double sum = 0;
    int count = 0;
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        if (test->kind == KIND_TIMED && test->week == grade->week->number &&
            test->outcome == OUTCOME_MATCH) {
            if (test->timing.ratio <= 0) {
                return 0;
            }
            sum += test->timing.is_same_code ? 0 : log(test->timing.ratio);
            count++;
        }
    }
    return count > 0 ? exp(sum / count) : 0;
}

static void flag_pending(Student *student, const Grade *grade) {
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        if (status_is_pending(test->result.status)) {
            class_remark(student->flags, "%s: %s", test->name,
                         test->result.summary ? test->result.summary : "no result");
            return;
        }
    }
}

static void mark_duplicates(const Class *class, Student *student) {
    student->standing = STANDING_DUPLICATE;
    class_remark(student->notes, "there are %u submissions", student->entries->len);
    for (guint index = 0; index < student->entries->len; index++) {
        const Entry *entry = student->entries->pdata[index];
        g_autoptr(Transcript) transcript = entry->digest ? marks_load(class, entry->digest) : NULL;
        g_autofree char *outcome = transcript
                                       ? g_strdup_printf("earns %d", transcript->grade->total.score)
                                       : g_strdup(entry->refusal ? "is refused" : "is not graded");
        class_remark(student->flags, "%s %s", entry->handin->label, outcome);
    }
}

static void add_test_points(const Class *class, Student *student) {
    if (student->test_points == NO_SCORE) {
        student->pending += class->max_test_points;
    } else if (class->max_test_points > 0) {
        student->earned += student->test_points;
        class_remark(student->notes, "the tests that were handed in earn %d of %d points",
                     student->test_points, class->max_test_points);
    }
}

static void take_score(const Class *class, Student *student, const Transcript *transcript,
                       int percent) {
    const Grade *grade = transcript->grade;
    student->earned = grade->total.score;
    student->pending = grade->total.pending;
    add_test_points(class, student);
    student->correctness = points_for_correctness(grade);
    student->speed = speed_of(grade);
    if (student->pending > 0) {
        class_remark(student->notes, "%d points could not be judged yet", student->pending);
        flag_pending(student, grade);
    }
    if (!transcript->built && student->pending == 0) {
        class_remark(student->notes, "it does not build");
    } else if (student->earned == 0 && student->pending == 0 && !*grade->borrowed) {
        class_remark(student->notes, "it builds, but earns nothing");
    }
    for (const int *week = grade->borrowed; *week; week++) {
        class_remark(student->notes, "week %d is borrowed", *week);
    }
    if (student->pending > 0 || percent == NO_SCORE) {
        return;
    }
    student->penalty = (int)((int64_t)student->earned * percent / 100);
    student->score = student->earned - student->penalty;
    if (percent > 0) {
        class_remark(student->notes, "the penalty of %d%% is %d points", percent, student->penalty);
    }
    student->standing = !transcript->built ? STANDING_BUILD_ERROR
                        : student->late    ? STANDING_LATE
                                           : STANDING_GRADED;
}

static Transcript *mark_one(const Class *class, Student *student) {
    const Entry *entry = student->entries->pdata[0];
    int percent = lateness_judge(class, student);
    if (entry->refusal) {
        student->standing = STANDING_REFUSED;
        class_remark(student->notes, "%s", entry->refusal);
        return NULL;
    }
    student->standing = STANDING_PENDING;
    Transcript *transcript = marks_load(class, entry->digest);
    if (transcript) {
        take_score(class, student, transcript, student->override ? 0 : percent);
    } else {
        class_remark(student->notes,
                     "the grader could not finish, through no fault of the student's");
    }
    g_autofree char *fault = dispatch_fault(&class->settings, entry->digest);
    if (*fault && (!transcript || student->pending > 0)) {
        class_remark(student->flags, "%s", fault);
    }
    return transcript;
}

Transcript *marks_give(const Class *class, Student *student) {
    student->earned = student->pending = student->correctness = student->score = NO_SCORE;
    Transcript *transcript = NULL;
    if (student->entries->len == 0) {
        student->standing = STANDING_MISSING;
        student->score = class->policy->missing_is_zero ? 0 : NO_SCORE;
        class_remark(student->notes, "nothing was handed in");
    } else if (student->entries->len > 1) {
        mark_duplicates(class, student);
    } else {
        transcript = mark_one(class, student);
    }
    if (student->override) {
        student->standing = STANDING_OVERRIDDEN;
        student->score = json_count(student->override, "score");
        class_remark(student->notes, "the instructor set the score: %s",
                     json_text(student->override, "reason"));
        if (student->score > class->max_score) {
            class_remark(student->flags, "the override is above the maximum");
        }
    }
    if (student->enrolled && student->enrolled->excused && !student->override) {
        class_remark(student->flags, "is excused in the roster, and stays so in upload.csv");
    }
    if (class->roster && !student->enrolled) {
        student->standing = STANDING_UNMATCHED;
        class_remark(student->notes, "%s matches nobody in the roster",
                     ((const Entry *)student->entries->pdata[0])->handin->label);
    }
    return transcript;
}
