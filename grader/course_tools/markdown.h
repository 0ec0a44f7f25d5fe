// A Markdown page as lines, each known to be prose or part of a fenced block.

#ifndef COURSE_TOOLS_MARKDOWN_H
#define COURSE_TOOLS_MARKDOWN_H

#include "course_tools/material.h"

typedef enum { LINE_PROSE, LINE_OPENS_BLOCK, LINE_IN_BLOCK, LINE_CLOSES_BLOCK } LineKind;

typedef struct {
    char *path, *folder;
    char **lines; // without their endings; the last is empty if the file ends as it should
    LineKind *kinds;
    int count;
} Page;

// NULL on failure, as when a block is never closed.
Page *page_read(Material *material, const char *path);

void page_free(Page *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)

// If a line is `<!-- KIND: ARGUMENT -->` outside any block, returns KIND and ARGUMENT; else NULL.
char **page_marker(const Page *page, int index);

// The paths of a week's pages. For week -1, those of no week: README.md, docs/ and lessons/.
GPtrArray *pages_of_week(const Material *material, int week);

// The parenthesised groups of every match of a regular expression, in order.
char **markdown_matches(const char *pattern, const char *text);

#endif
