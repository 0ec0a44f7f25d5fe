// What the --out folder remembers between runs, in private/class.json: the week, the seed, and each
// student's score and sources as the last run to finish left them.

#ifndef CLASS_STATE_H
#define CLASS_STATE_H

#include "class/class.h"

struct State {
    char *folder;
    cJSON *json;
    int lock;      // a descriptor, or -1
    char *scratch; // a temporary folder for this run
};

// Takes the folder for this run alone, making it if need be. It refuses one that holds another
// week or the other command's results, or files of the same names as ours that are not ours.
State *state_open(const ClassOptions *options, GError **error);

// Only reads it.
State *state_read(const char *out, GError **error);

// Sets a member of the JSON to a text, or removes it for NULL, and saves that.
bool state_remember(State *state, const char *key, const char *text, GError **error);

// Records a finished run.
bool state_finish(State *state, const Class *class, GError **error);

void state_free(State *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(State, state_free)

#endif
