// Writes tokens to stdout as they come.

#ifndef GENERATE_STREAM_H
#define GENERATE_STREAM_H

#include "generate/tokenizer.h"

// Zeroed but for its first two fields, it is ready for use.
typedef struct {
    const Tokenizer *tokenizer;
    bool shows_ids; // in place of the text
    size_t count;
    GString *pending; // the first bytes of a character
} Stream;

// The output is always valid UTF-8: a character waits for its last byte, and bytes that make none
// become U+FFFD. A terminal is sent no control characters but LF and tab.
void stream_put(Stream *stream, int token);

// Ends the line, if anything was put.
void stream_close(Stream *stream);

#endif
