// Cuts a C file into its top-level items. It expects code that compiles and is formatted.

#ifndef COURSE_TOOLS_C_ITEMS_H
#define COURSE_TOOLS_C_ITEMS_H

#include <glib.h>
#include <stdbool.h>

// A declaration, a function or a preprocessor line. The pointers are into the file's text, in
// order.
typedef struct {
    const char *gap;     // where the previous item ended: blank lines and loose comments follow
    const char *comment; // the comment right above it, or `code` if there is none
    const char *code;
    const char *body; // a function's opening brace; NULL for other items
    const char *end;  // past its last line
    GPtrArray *names; // what it declares, enumerators included
} CItem;

// An array of CItem. It points into `text`, which must outlive it.
GArray *c_items_split(const char *text);

// The item that declares `name`, or NULL. Of several it is the longest, so a definition wins.
const CItem *c_items_find(const GArray *items, const char *name);

// The identifiers from `start` to `end`, less those in comments and strings.
GPtrArray *c_identifiers(const char *start, const char *end);

// The names of a function's parameters.
GPtrArray *c_parameters(const CItem *function);

#endif
