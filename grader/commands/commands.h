// The commands of uirlab. Each takes its own name and then its arguments, in a list that ends with
// NULL, and returns the exit status.

#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

enum {
    EXIT_PASSED = 0,
    EXIT_FAILED = 1,  // some test failed
    EXIT_TROUBLE = 2, // a usage error, or a fault of our own
    EXIT_PENDING = 3, // no test failed, but some could not be judged
};

int command_grade(char **arguments);
int command_course(char **arguments);

#endif
