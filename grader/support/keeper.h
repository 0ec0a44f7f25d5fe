// The system-specific half of process_run: a process that stands between us and a program.

#ifndef SUPPORT_KEEPER_H
#define SUPPORT_KEEPER_H

#include "confine/cell.h"
#include "support/process.h"

// Runs a program as `spec` says, in `cell` unless that is NULL. Sets how it ended and what it
// printed in `process`, whose two outputs must each have room for one byte more than the limit.
void keeper_run(const ProcessSpec *spec, Cell *cell, Process *process);

#endif
