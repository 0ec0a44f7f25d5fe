// All arithmetic here is on integers: points add up exactly, in any order.

#include "grade/score.h"

enum { SECTION_EARLIER = KIND_COUNT, SECTION_COUNT };

// A group is as good as its worst test.
typedef enum { GROUP_PASSED, GROUP_PENDING, GROUP_FAILED, GROUP_STATES } GroupState;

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

static void award_points(Tally *tally, const int64_t groups[GROUP_STATES], int64_t count) {
    tally->score = (int)(tally->max_score * groups[GROUP_PASSED] / count);
    int within_reach = (int)(tally->max_score * (count - groups[GROUP_FAILED]) / count);
    tally->pending = within_reach - tally->score;
}

static Tally tally_section(const Grade *grade, int section, const int *unscored_weeks) {
    bool earlier = section == SECTION_EARLIER;
    Tally tally = {
        .name = earlier ? "earlier weeks" : kind_name(section),
        .max_score = earlier ? grade->week->earlier_points : grade->week->points[section],
    };
    g_autoptr(GHashTable) states = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    int64_t groups[GROUP_STATES] = {0};
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        if (section_of(grade, test) != section) {
            continue;
        }
        GroupState own = state_of(test->result.status);
        tally.tests++;
        tally.passed += own == GROUP_PASSED;
        tally.failed += own == GROUP_FAILED;
        GroupState *state = g_hash_table_lookup(states, test->group);
        if (state) {
            groups[*state]--;
        } else {
            state = g_new0(GroupState, 1);
            g_hash_table_insert(states, test->group, state);
        }
        int week = test->week ? test->week : grade->week->number;
        *state = is_listed(week, unscored_weeks) ? GROUP_FAILED : MAX(*state, own);
        groups[*state]++;
    }
    guint count = g_hash_table_size(states);
    if (grade->partial) {
        tally.max_score = (int)count;
    }
    if (count > 0) {
        award_points(&tally, groups, count);
    }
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
