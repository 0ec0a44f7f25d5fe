// For a target that fuzzes several of the grader's parsers. An input's first byte names one, and
// form feeds divide the rest into parts, such as a model's files.
#ifndef FUZZ_PARSERS_H
#define FUZZ_PARSERS_H

#include "fuzz.h"
#include "support/files.h"
#include "support/result.h"
#include "support/text.h"

typedef struct {
    char letter;
    void (*fuzz)(Span input); // a NUL follows the input
} Parser;

// Defined by each target, and ended by a zeroed entry.
extern const Parser parsers[];

// An empty folder for this input's files, which is made when it is first asked for.
const char *fuzz_folder(void);

// Writes a file in or below that folder, and returns its path. Free it with g_free.
char *fuzz_write(const char *name, Span contents);

// Takes the next part off the front of `rest`.
Span fuzz_take(Span *rest);

size_t fuzz_count(Span text, const char *word);

// A copy with `value` for the first few of `word`, by which an input names what it cannot know.
GString *fuzz_fill(Span text, const char *word, const char *value);

// Text that would show as itself on a terminal. NULL passes too.
void require_safe(const char *text);

// An error, with a message, just when the work was not done. Returns `is_done`, and clears `error`.
bool require_reason(bool is_done, GError **error);

// A failure that says why, in safe text. Returns the status, and frees the result.
Status require_sound(Result result);

#endif
