// GPT-2's tokenizer: byte-level byte-pair encoding.

#ifndef GENERATE_TOKENIZER_H
#define GENERATE_TOKENIZER_H

#include "support/text.h"

#include <glib.h>

#define END_OF_TEXT_TOKEN "<|endoftext|>"

typedef struct {
    GPtrArray *bytes;   // of each id: a GString, or NULL if no token has that id
    size_t longest;     // token, in bytes
    int byte_ids[256];  // the token of each single byte
    GHashTable *merges; // a set of Merge, which is found by its pair
    GArray *specials;   // the ids of tokens such as <|endoftext|>, which are never split
} Tokenizer;

typedef struct {
    gint64 pair; // see tokenizer_pair
    int rank;    // the lowest is merged first
    int id;      // of the token that the two make
} Merge;

// ---- tokenizer_files.c

// Reads tokenizer.json, or else vocab.json and merges.txt. Every id must be below `vocabulary`.
Tokenizer *tokenizer_read(const char *folder, size_t vocabulary, GError **error);
void tokenizer_free(Tokenizer *tokenizer);

// The printable character that stands for a byte in those files.
gunichar tokenizer_letter(guint8 byte);

// ---- tokenizer.c

gint64 tokenizer_pair(int left, int right);

// The ids of some valid UTF-8, as a new array of int32_t.
GArray *tokenizer_encode(const Tokenizer *tokenizer, Span text);

// A token's bytes, which need not be whole characters.
Span tokenizer_bytes(const Tokenizer *tokenizer, int id);

#endif
