// What a compiler with a well-known fault would make of a program. `uirlab explain` holds these
// predictions against a student's bits. docs/oracle.md has the protocol.
#ifndef SUSPECT_H
#define SUSPECT_H

#include <cjson/cJSON.h>

#include "meaning.h"
#include "trial.h"

enum { MOST_PROBES = 3 };

// Where a fault changes the f32 numbers that pass through text.
enum { IN_LITERALS = 1, IN_DATA = 2, IN_OUTPUT = 4 };

// A program made to show one fault. Its `row` is repeated with fresh numbers: see suspect_probe.c.
typedef struct {
    const char *row;
    const char *root; // by default, the rows are stored in %out
} Recipe;

// One way to be wrong. It sets one of `element`, `spoil` and `written_bytes`.
typedef struct {
    const char *cause; // shared by the faults that call for the same advice
    const char *how;   // this fault's own; it completes "a compiler that ..."
    Recipe probes[MOST_PROBES];

    // Replaces the meaning of each scalar ALU op for which `applies` holds.
    bool (*applies)(const Cell *cell);
    int32_t (*element)(const Cell *cell, const int32_t *operands);
    bool breaks_bounds; // so the results must never be used as positions

    int places;
    float (*spoil)(float number);

    // How much of an array of `count` four-byte elements gets its new contents.
    int64_t (*written_bytes)(int64_t count);
} Suspect;

// Ends with a row that has no cause. Of two that can give the same bits, the wider is first.
extern const Suspect suspects[];

// The answer to the `suspect` query for a valid program, which starts from its own `data`.
cJSON *suspect_describe(Compilation *compilation, uint64_t seed);

// The text of a probe, with a true assert. NULL if the week's language cannot say it.
const char *suspect_probe(const Language *language, Recipe recipe, uint64_t seed);

#endif
