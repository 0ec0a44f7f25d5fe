// The place of one running program in a sandbox: what process_run and its keeper need of one.

#ifndef CONFINE_CELL_H
#define CONFINE_CELL_H

#include "confine/confine.h"

#include <sys/types.h>

typedef struct Holder Holder;

typedef struct {
    Sandbox *sandbox;
    Holder *holder; // of bubblewrap's namespaces, or NULL
    pid_t adopter;  // the process that inherits the program's orphans in place of the keeper, or 0
    bool spoiled;   // the keeper has killed the adopter, and with it all that was in the cell
    size_t most_processes;
    char *program; // the file to execute
    char **environment;
} Cell;

// Returns false, with errno set, if there is no cell to be had.
bool cell_open(Cell *cell, const ProcessSpec *spec);

// On return nothing runs in the cell.
void cell_close(Cell *cell);

// The keeper makes the last two calls, so they take no lock and do not allocate.

// Starts the program as the caller's child, in a process group of its own. Returns 0 or an errno,
// and sets `confined` if the error came only from executing the file.
int cell_spawn(const Cell *cell, const ProcessSpec *spec, pid_t *program, bool *confined);

// Whether the sandbox's folders hold too much. Looks only if it has not done so just now.
bool cell_is_overfull(const Cell *cell, double now);

#endif
