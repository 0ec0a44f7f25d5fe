// Joins a class to pool/, which does the work.

#include "class/own_tests.h"

#include "pool/pool.h"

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

bool own_tests_credit(Class *class, GError **error) {
    if (!class->policy->has_student_tests) {
        return true;
    }
    g_autofree char *folder = class_path(class, "student-tests");
    g_autoptr(Pool) pool = pool_of_class(class, class->policy->student_tests, folder, error);
    if (pool) {
        take_points(class, pool);
    }
    return pool != NULL;
}
