// A user's text for a model, which must mean the same whichever editor saved it.

#ifndef GENERATE_PLAIN_TEXT_H
#define GENERATE_PLAIN_TEXT_H

#include "support/text.h"

#include <glib.h>

// Whether the bytes are UTF-8 with no NUL. `name` opens the error: "the prompt".
bool plain_text_check(Span bytes, const char *name, GError **error);

// Checks a file's bytes, and adds them to `text` with no byte-order mark and with LF for each line
// ending.
bool plain_text_append(GString *text, Span bytes, const char *name, GError **error);

#endif
