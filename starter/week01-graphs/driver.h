// The command line: the options that every command takes, and which command to run.
#ifndef DRIVER_H
#define DRIVER_H

#include "compilation.h"

// Returns the exit code. `extras`, unless NULL, is a last layer that is added whatever the week.
int driver_main(int argc, char **argv, Layer *extras);

// A number from the command line. It fails unless `word` is a whole number of at least 1. `what`
// is as in "a size".
int driver_read_count(const char *word, const char *what);

// For a command whose one remaining argument is a file: reads and checks it, and hands a valid
// program to `action` with `context`. Prints the verdict, if there is one, and returns the exit
// code. What `action` adds to `out` goes to stdout. From week 2 it also takes `--target NAME`.
typedef const Verdict *Action(Compilation *compilation, const void *context, Text *out);
int driver_with_file(const Language *language, Arguments arguments, Purpose purpose, Action *action,
                     const void *context);

#endif
