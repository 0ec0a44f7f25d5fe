// The text that the transformer learns from, as numbered characters.

#ifndef TRAIN_CORPUS_H
#define TRAIN_CORPUS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GArray *alphabet; // of gunichar: the characters that occur, in order
    guint16 *tokens;  // each character's place in the alphabet
    size_t count;
    char *hash; // of the text
} Corpus;

// Reads a file of UTF-8, or all the .md and .txt files in and below a folder, in order of name.
// Line endings become LF. Free the corpus in either case.
bool corpus_read(Corpus *corpus, const char *path, GError **error);
void corpus_free(Corpus *corpus);

#endif
