// The commands of uirlab. Each takes its own name and then its arguments, in a list that ends with
// NULL, and returns the exit status.

#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

#include "grade/grade.h"

enum {
    EXIT_PASSED = 0,
    EXIT_FAILED = 1,  // some test failed
    EXIT_TROUBLE = 2, // a usage error, or a fault of our own
    EXIT_PENDING = 3, // no test failed, but some could not be judged
};

int command_grade(char **arguments);
int command_gpu(char **arguments);
int command_launch(char **arguments);
int command_bench(char **arguments);
int command_class(char **arguments);
int command_replay(char **arguments);
int command_pool(char **arguments);
int command_course(char **arguments);
int command_export(char **arguments);
int command_new_workspace(char **arguments);
int command_next(char **arguments);
int command_update(char **arguments);
int command_borrow(char **arguments);
int command_train(char **arguments);
int command_demo(char **arguments);
int command_generate(char **arguments);
int command_watch(char **arguments);
int command_hint(char **arguments);
int command_fuzz(char **arguments);
int command_explain(char **arguments);
int command_status(char **arguments);
int command_pack(char **arguments);
int command_doctor(char **arguments);

// The exit status for a grade.
int command_grade_status(const Grade *grade);

#endif
