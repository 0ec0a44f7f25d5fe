// All arithmetic here is on integers: points add up exactly, in any order.

#include "grade/score.h"

enum { SECTION_EARLIER = KIND_COUNT, SECTION_COUNT };

// A group is as good as its worst test.
typedef enum { GROUP_PASSED, GROUP_PENDING, GROUP_FAILED } GroupState;

typedef struct {
    GroupState state;
    int percent; // of its share that it earns by passing: less than 100 for a slow kernel
} Group;

static int section_of(const Grade *grade, const Test *test) {
    return test->week != 0 && test->week < grade->week->number ? SECTION_EARLIER : (int)test->kind;
}

static GroupState state_of(Status status) {
    if (status == STATUS_PASS) {
        return GROUP_PASSED;
    }
    return status_is_pending(status) ? GROUP_PENDING : GROUP_FAILED;
}

static bool is_listed(int week, const int *weeks) {
    while (weeks && *weeks && *weeks != week) {
        weeks++;
    }
    return weeks && *weeks;
}

static void award_points(Tally *tally, GHashTable *groups) {
    int64_t earned = 0, within_reach = 0, whole = 0; // in hundredths of a group
    GHashTableIter walk;
    g_hash_table_iter_init(&walk, groups);
    for (void *value; g_hash_table_iter_next(&walk, NULL, &value);) {
        const Group *group = value;
        earned += group->state == GROUP_PASSED ? group->percent : 0;
        within_reach += group->state == GROUP_FAILED ? 0 : group->percent;
        whole += 100;
    }
    if (whole > 0) {
        tally->score = (int)(tally->max_score * earned / whole);
        tally->pending = (int)(tally->max_score * within_reach / whole) - tally->score;
    }
}

static Tally tally_section(const Grade *grade, int section, const int *unscored_weeks) {
    bool earlier = section == SECTION_EARLIER;
    Tally tally = {
        .name = earlier ? "earlier weeks" : kind_name(section),
        .max_score = earlier ? grade->week->earlier_points : grade->week->points[section],
    };
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        if (section_of(grade, test) != section) {
            continue;
        }
        GroupState own = state_of(test->result.status);
        tally.tests++;
        tally.passed += own == GROUP_PASSED;
        tally.failed += own == GROUP_FAILED;
        Group *group = g_hash_table_lookup(groups, test->group);
        if (!group) {
            group = g_new(Group, 1);
            *group = (Group){GROUP_PASSED, 100};
            g_hash_table_insert(groups, test->group, group);
        }
        int week = test->week ? test->week : grade->week->number;
        group->state = is_listed(week, unscored_weeks) ? GROUP_FAILED : MAX(group->state, own);
        if (test->timing.band != NO_BAND) {
            group->percent = test->timing.points_percent;
        }
    }
    if (grade->partial) {
        tally.max_score = (int)g_hash_table_size(groups);
    }
    award_points(&tally, groups);
    return tally;
}

void score_grade(Grade *grade, const int *unscored_weeks) {
    Tally *total = &grade->total;
    total->name = "total";
    for (int section = 0; section < SECTION_COUNT; section++) {
        Tally tally = tally_section(grade, section, unscored_weeks);
        if (tally.tests == 0) {
            continue;
        }
        g_array_append_val(grade->sections, tally);
        total->tests += tally.tests;
        total->passed += tally.passed;
        total->failed += tally.failed;
        total->score += tally.score;
        total->pending += tally.pending;
        total->max_score += tally.max_score;
    }
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        grade->counts[test->result.status]++;
    }
}
