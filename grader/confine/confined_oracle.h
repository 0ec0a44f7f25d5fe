// The oracle, for programs that students wrote. Such a program may name any file as its data, or
// find a fault in the parser, so this oracle sees nothing but one folder.

#ifndef CONFINE_CONFINED_ORACLE_H
#define CONFINE_CONFINED_ORACLE_H

#include "confine/confine.h"
#include "support/oracle.h"

typedef struct {
    Oracle oracle; // for the calls of oracle.h
    char *folder;  // temporary; it holds the files to ask about
} ConfinedOracle;

// Makes an oracle like `plain`. Close it even if this fails.
bool confined_oracle_open(ConfinedOracle *confined, const Oracle *plain,
                          const Confinement *confinement, GError **error);

// Writes a file in its folder, and returns the path or NULL. Free the path with g_free.
char *confined_oracle_add(const ConfinedOracle *confined, const char *name, const char *bytes,
                          size_t length, GError **error);

// Takes one that is all zeros too.
void confined_oracle_close(ConfinedOracle *confined);

#endif
