// CSV files as spreadsheets save them, and as they can safely open them.

#ifndef CLASS_ROSTER_SHEET_H
#define CLASS_ROSTER_SHEET_H

#include <glib.h>
#include <stdbool.h>

enum { NO_COLUMN = -1 };

typedef struct {
    int number;       // as a spreadsheet shows it
    GPtrArray *cells; // of strings, as they were written
} Row;

typedef struct {
    char *path;
    char separator;
    bool has_byte_order_mark, has_crlf;
    GPtrArray *rows; // of Row: the header, then every row below it that is not empty
} Sheet;

// Whether the sheet's first row is the header that the caller expects.
typedef bool (*HeaderTest)(const Sheet *sheet);

// Reads UTF-8 with commas, semicolons or tabs, and drops what stands above the header. If no row
// is one, the error says that it needs `wanted`.
Sheet *sheet_read(const char *path, HeaderTest is_header, const char *wanted, GError **error);

// A cell as safe text on one line, without the white space around it; "" for NO_COLUMN.
// Free it with g_free.
char *sheet_cell(const Sheet *sheet, guint row, int column);

void sheet_set_cell(Sheet *sheet, guint row, int column, const char *text);

int sheet_width(const Sheet *sheet);

// The column that has the first of these headings that there is, or NO_COLUMN. Headings are given
// between spaces, as their lower-case letters alone: "studentid id".
int sheet_column(const Sheet *sheet, const char *headings);

// Sets an error that names the file and the row, and returns false.
bool sheet_error(const Sheet *sheet, guint row, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// Writes the sheet in the dialect that it was read in, in one step.
bool sheet_write(const Sheet *sheet, const char *path, GError **error);

// `text`, with an apostrophe in front if a spreadsheet would run it. Free it with g_free.
char *sheet_defuse(const char *text);

// Appends a line of defused cells with commas between them, and frees the cells. They end with
// NULL.
void sheet_append_line(GString *csv, char *const *cells);

void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

#endif
