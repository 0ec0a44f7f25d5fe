// The instructor's choices for student-written tests, from the command line or from a policy.

#ifndef POOL_RULES_H
#define POOL_RULES_H

enum { POOL_MOST_TESTS = 1000, POOL_MOST_POINTS = 100000 };

typedef struct {
    int most_tests;               // that count from one student
    int bug_points, class_points; // for planted bugs, and for classmates' compilers
    int goal_percent;             // of either that earns all of its points
    char **bugs;                  // the names of the planted bugs to use, or NULL for all
    char **known;                 // NULL, or more folders of tests that are nobody's own work
} PoolRules;

#define USUAL_POOL_RULES                                                                           \
    ((PoolRules){.most_tests = 20, .bug_points = 50, .class_points = 50, .goal_percent = 50})

#endif
