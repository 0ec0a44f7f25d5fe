// Strings: pieces of someone else's, and growable ones of our own.
#ifndef TEXT_H
#define TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "arena.h"
#include "fail.h"

// Bytes that belong to something else. There is no NUL at the end, and there may be some inside.
typedef struct {
    const char *start;
    size_t length;
} Slice;

Slice slice_of(const char *string);
bool slice_equals(Slice slice, const char *string);

// The start of `slice` in quotes, safe to print: odd bytes appear as \xNN.
const char *slice_quote(Arena *arena, Slice slice);

// A growable string. `data` always ends in a NUL, which `length` does not count.
typedef struct {
    Arena *arena;
    char *data;
    size_t length, capacity;
} Text;

Text text_new(Arena *arena);
void text_append(Text *text, Slice bytes);
void text_print(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprint(Text *text, const char *format, va_list arguments);

// Like sprintf, into a new string of the right size.
const char *text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

#endif
