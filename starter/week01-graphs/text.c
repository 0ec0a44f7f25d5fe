// Strings: pieces of someone else's, and growable ones of our own.
#include "text.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_CAPACITY = 32, QUOTE_LIMIT = 40 };

Slice slice_of(const char *string) {
    return (Slice){string, strlen(string)};
}

bool slice_equals(Slice slice, const char *string) {
    return slice.length == strlen(string) && memcmp(slice.start, string, slice.length) == 0;
}

const char *slice_quote(Arena *arena, Slice slice) {
    Text text = text_new(arena);
    for (size_t i = 0; i < slice.length && i < QUOTE_LIMIT; i++) {
        unsigned char byte = (unsigned char)slice.start[i];
        text_print(&text, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02x", byte);
    }
    return text_format(arena, "'%s%s'", text.data, slice.length > QUOTE_LIMIT ? "..." : "");
}

Text text_new(Arena *arena) {
    return (Text){arena, NEW(arena, char, FIRST_CAPACITY), 0, FIRST_CAPACITY};
}

static void reserve(Text *text, size_t extra) {
    if (text->length + extra >= text->capacity) {
        text->capacity = 2 * (text->length + extra);
        text->data = arena_copy(text->arena, text->data, text->length, text->capacity, 1);
    }
}

void text_append(Text *text, Slice bytes) {
    reserve(text, bytes.length);
    memcpy(text->data + text->length, bytes.start, bytes.length);
    text->length += bytes.length;
    text->data[text->length] = '\0';
}

void text_vprint(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t room = text->capacity - text->length;
    size_t length = (size_t)vsnprintf(text->data + text->length, room, format, arguments);
    if (length >= room) {
        reserve(text, length);
        vsnprintf(text->data + text->length, length + 1, format, again);
    }
    va_end(again);
    text->length += length;
}

void text_print(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprint(text, format, arguments);
    va_end(arguments);
}

const char *text_format(Arena *arena, const char *format, ...) {
    Text text = text_new(arena);
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&text, format, arguments);
    va_end(arguments);
    return text.data;
}
