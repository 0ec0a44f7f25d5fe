// Small things that several steps need.

#include "class/class.h"

#include "class/state.h"
#include "class/students.h"
#include "support/text.h"

const char *standing_name(Standing standing) {
    static const char *const names[STANDING_COUNT] = {"graded",     "late",      "build_error",
                                                      "overridden", "pending",   "missing",
                                                      "duplicate",  "unmatched", "refused"};
    return names[standing];
}

void class_remark(GPtrArray *remarks, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(remarks, text_safe_line(g_strstrip(g_strdelimit(text, "\n", ' '))));
}

char *class_join(const GPtrArray *remarks, const char *separator) {
    GString *text = g_string_new(NULL);
    for (guint index = 0; index < remarks->len; index++) {
        g_string_append_printf(text, "%s%s", index ? separator : "", (char *)remarks->pdata[index]);
    }
    return g_string_free(text, FALSE);
}

char *class_path(const Class *class, const char *relative) {
    return g_build_filename(class->options->out, relative, NULL);
}

// Full marks in the LMS, or 0 if nothing says.
static int lms_hundredths(const Class *class) {
    int by_roster = class->roster ? class->roster->hundredths : 0;
    return class->policy->hundredths ? class->policy->hundredths : by_roster;
}

bool class_fills_roster(const Class *class) {
    return class->roster && class->roster->layout != LAYOUT_PLAIN && lms_hundredths(class) > 0;
}

int class_scale(const Class *class, int score) {
    int64_t full = lms_hundredths(class) ? lms_hundredths(class) : 100 * (int64_t) class->max_score;
    return score == NO_SCORE ? NO_SCORE : (int)MIN(full * score / class->max_score, G_MAXINT);
}

static GHashTable *table_of_texts(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

Class class_new(const ClassOptions *options) {
    return (Class){
        .options = options,
        .students = g_ptr_array_new_with_free_func(student_free),
        .notices = g_ptr_array_new_with_free_func(g_free),
        .confinements = g_ptr_array_new_with_free_func(g_free),
        .digests = g_ptr_array_new(),
        .by_key = table_of_texts(),
        .void_groups = table_of_texts(),
        .failures = table_of_texts(),
    };
}

static void choose_settings(Class *class, int week) {
    const Policy *policy = class->policy;
    class->settings = (Settings){
        .week = week,
        .seed = policy->seed,
        .hidden_tests = g_strdup(policy->hidden_tests),
        .limits = policy->limits,
        .build_seconds = policy->build_seconds,
        .disk_mebibytes = policy->disk_mebibytes,
        .processes = policy->processes,
        .last_borrowable_week = policy->last_borrowable_week,
    };
}

bool class_read_rules(Class *class, int week, const char *policy, GError **error) {
    if (!(class->course = course_open(error)) ||
        !(class->week = course_week(class->course, week, error)) ||
        !(class->policy = policy_read(policy, error))) {
        return false;
    }
    policy_weigh(class->policy, (Week *)class->week);
    choose_settings(class, week);
    return true;
}

void class_free(Class *class) {
    g_ptr_array_unref(class->students);
    g_ptr_array_unref(class->notices);
    g_ptr_array_unref(class->confinements);
    g_hash_table_unref(class->by_key);
    g_hash_table_unref(class->void_groups);
    g_hash_table_unref(class->failures);
    g_ptr_array_unref(class->digests);
    settings_free(&class->settings);
    g_clear_pointer(&class->state, state_free);
    g_clear_pointer(&class->download, download_free);
    g_clear_pointer(&class->roster, roster_free);
    g_clear_pointer(&class->policy, policy_free);
    g_clear_pointer(&class->course, course_free);
}
