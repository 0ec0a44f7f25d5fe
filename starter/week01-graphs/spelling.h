// How week 1's literals and attribute values are written.
#ifndef SPELLING_H
#define SPELLING_H

#include "language.h"

// Adds bool, i32, and the keys `slot`, `dtype` and `addrspace`.
void spelling_install(Language *language);

// How a KeyInfo's `parse` ends: it steps over a valid attribute, or else says what was `wanted`.
// Returns `is_valid`.
bool spelling_finish(Parser *parser, bool is_valid, const char *wanted);

// A KeyInfo's functions for a value that is an unsigned decimal number, such as a slot.
bool spelling_parse_count(Parser *parser, Slice text, int32_t *value);
void spelling_print_count(const Graph *graph, Text *out, int32_t value);

#endif
