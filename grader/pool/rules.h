// The instructor's choices for student-written tests, from the command line or from a policy.

#ifndef POOL_RULES_H
#define POOL_RULES_H

#include "support/process.h"

enum { POOL_MOST_TESTS = 1000, POOL_MOST_POINTS = 100000 };

typedef struct {
    int week, jobs;
    int most_tests;               // that count from one student
    int bug_points, class_points; // for planted bugs, and for classmates' compilers
    int goal_percent;             // of either that earns all of its points
    int released;                 // workspaces may borrow the weeks up to this one
    Limits limits;                // each that is not 0 replaces the week's
    char **bugs;                  // the names of the planted bugs to use, or NULL for all
    char **known;                 // NULL, or more folders of tests that are nobody's own work
} PoolRules;

#define USUAL_POOL_RULES                                                                           \
    ((PoolRules){.most_tests = 20, .bug_points = 50, .class_points = 50, .goal_percent = 50})

#endif
