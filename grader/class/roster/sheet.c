// The separator is the one under which some row is a header, so commas in a title do no harm.

#include "class/roster/sheet.h"

#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

#include <glib/gstdio.h>

#ifdef HAVE_LIBCSV
#include <csv.h>
#endif

enum { MOST_MEBIBYTES = 32, MOST_ROWS_ABOVE_HEADER = 20 };

static void row_free(void *pointer) {
    Row *row = pointer;
    g_ptr_array_unref(row->cells);
    g_free(row);
}

static GPtrArray *cells_of(const Sheet *sheet, guint row) {
    return ((Row *)sheet->rows->pdata[row])->cells;
}

// How many cells there are up to the last one that is not blank.
static guint filled_width(const GPtrArray *cells) {
    guint width = cells->len;
    while (width > 0 &&
           ((char *)cells->pdata[width - 1])[strspn(cells->pdata[width - 1], " \t")] == '\0') {
        width--;
    }
    return width;
}

#ifdef HAVE_LIBCSV

typedef struct {
    Sheet *sheet;
    GPtrArray *cells;
    int number, last_ending;
} Parse;

static void add_cell(void *bytes, size_t length, void *context) {
    g_ptr_array_add(((Parse *)context)->cells, g_strndup(bytes ? bytes : "", length));
}

static void end_row(int ending, void *context) {
    Parse *parse = context;
    parse->number += !(ending == '\n' && parse->last_ending == '\r' && parse->cells->len == 0);
    parse->last_ending = ending;
    if (filled_width(parse->cells) > 0) {
        Row *row = g_new(Row, 1);
        *row = (Row){parse->number, parse->cells};
        g_ptr_array_add(parse->sheet->rows, row);
        parse->cells = g_ptr_array_new_with_free_func(g_free);
    }
    g_ptr_array_set_size(parse->cells, 0);
}

static int is_never_space(unsigned char byte) {
    (void)byte;
    return 0;
}

// Sets `open_row` to the number of a row whose quote is never closed, if there is one.
static bool parse_rows(Sheet *sheet, Span text, int *open_row, GError **error) {
    struct csv_parser parser;
    Parse parse = {sheet, g_ptr_array_new_with_free_func(g_free), 0, 0};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)sheet->separator);
    csv_set_space_func(&parser, is_never_space); // a sheet goes back to the LMS as it came
    bool parsed =
        csv_parse(&parser, text.start, text.length, add_cell, end_row, &parse) == text.length;
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    *open_row = csv_fini(&parser, add_cell, end_row, &parse) == 0 ? 0 : parse.number + 1;
    csv_free(&parser);
    g_ptr_array_unref(parse.cells);
    return parsed || error_set(error, "%s: out of memory", sheet->path);
}

#else

static bool parse_rows(Sheet *sheet, Span text, int *open_row, GError **error) {
    (void)text;
    *open_row = 0;
    return error_set(error,
                     "reading %s needs libcsv; install libcsv-dev (Homebrew: libcsv), then "
                     "run `make` in the course's folder",
                     sheet->path);
}

#endif

static bool find_header(Sheet *sheet, HeaderTest is_header) {
    for (int above = 0; above <= MOST_ROWS_ABOVE_HEADER && sheet->rows->len > 0; above++) {
        if (is_header(sheet)) {
            return true;
        }
        g_ptr_array_remove_index(sheet->rows, 0);
    }
    return false;
}

static bool check_widths(const Sheet *sheet, GError **error) {
    for (guint row = 1; row < sheet->rows->len; row++) {
        if ((int)filled_width(cells_of(sheet, row)) > sheet_width(sheet)) {
            return sheet_error(
                sheet, row, error,
                "it has more cells than the header; put a cell that holds '%c' in quotes",
                sheet->separator);
        }
    }
    return true;
}

static bool parse_text(Sheet *sheet, Span text, HeaderTest is_header, const char *wanted,
                       GError **error) {
    // One column has no separator to go by. It must not hide a table that has another one.
    for (int least_width = 2; least_width >= 1; least_width--) {
        for (const char *separator = ",;\t"; *separator; separator++) {
            sheet->separator = *separator;
            g_ptr_array_set_size(sheet->rows, 0);
            int open_row;
            if (!parse_rows(sheet, text, &open_row, error)) {
                return false;
            }
            if (find_header(sheet, is_header) && sheet_width(sheet) >= least_width) {
                return open_row ? error_set(error, "%s, row %d: a quote is never closed",
                                            sheet->path, open_row)
                                : check_widths(sheet, error);
            }
        }
    }
    return error_set(
        error, "%s: found no header. It needs %s, with commas, semicolons or tabs between them",
        sheet->path, wanted);
}

Sheet *sheet_read(const char *path, HeaderTest is_header, const char *wanted, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) == 0 && (size_t)status.st_size > MOST_MEBIBYTES * MEBIBYTE) {
        error_set(error, "%s is larger than %d MiB", path, MOST_MEBIBYTES);
        return NULL;
    }
    g_autofree char *bytes = NULL;
    gsize length;
    if (!g_file_get_contents(path, &bytes, &length, error)) {
        return NULL;
    }
    if (!g_utf8_validate_len(bytes, length, NULL)) {
        error_set(error, "%s is not UTF-8 text; save it as \"CSV UTF-8\"", path);
        return NULL;
    }
    Span text = {bytes, length};
    text_skip_byte_order_mark(&text);
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){.path = g_strdup(path),
                     .has_byte_order_mark = text.start != bytes,
                     .has_crlf = strstr(bytes, "\r\n") != NULL,
                     .rows = g_ptr_array_new_with_free_func(row_free)};
    if (!parse_text(sheet, text, is_header, wanted, error)) {
        sheet_free(sheet);
        return NULL;
    }
    return sheet;
}

char *sheet_cell(const Sheet *sheet, guint row, int column) {
    const GPtrArray *cells = cells_of(sheet, row);
    bool exists = column >= 0 && (guint)column < cells->len;
    g_auto(GStrv) pieces = g_strsplit(exists ? cells->pdata[column] : "", "\u00a0", -1);
    g_autofree char *text = g_strjoinv(" ", pieces);
    return text_safe_line(g_strstrip(text));
}

void sheet_set_cell(Sheet *sheet, guint row, int column, const char *text) {
    GPtrArray *cells = cells_of(sheet, row);
    while (cells->len <= (guint)column) {
        g_ptr_array_add(cells, g_strdup(""));
    }
    char *old = cells->pdata[column];
    cells->pdata[column] = g_strdup(text);
    g_free(old);
}

int sheet_width(const Sheet *sheet) {
    return (int)cells_of(sheet, 0)->len;
}

static bool has_heading(const Sheet *sheet, int column, const char *letters) {
    g_autofree char *heading = sheet_cell(sheet, 0, column);
    for (const char *cursor = heading; *cursor; cursor++) {
        if (!strchr(" _-.()", *cursor) && g_ascii_tolower(*cursor) != *letters++) {
            return false;
        }
    }
    return *letters == '\0';
}

int sheet_column(const Sheet *sheet, const char *headings) {
    g_auto(GStrv) choices = g_strsplit(headings, " ", -1);
    for (char **choice = choices; *choice; choice++) {
        for (int column = 0; column < sheet_width(sheet); column++) {
            if (has_heading(sheet, column, *choice)) {
                return column;
            }
        }
    }
    return NO_COLUMN;
}

bool sheet_error(const Sheet *sheet, guint row, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_set(error, "%s, row %d: %s", sheet->path, ((Row *)sheet->rows->pdata[row])->number,
                     message);
}

// Any of the separators is quoted, since the reader's spreadsheet may split at another than ours.
static void append_cell(GString *csv, const char *text, char separator) {
    bool quoted = strpbrk(text, "\";\t\r\n") || strchr(text, separator);
    g_string_append(csv, quoted ? "\"" : "");
    for (; *text; text++) {
        g_string_append_len(csv, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    }
    g_string_append(csv, quoted ? "\"" : "");
}

bool sheet_write(const Sheet *sheet, const char *path, GError **error) {
    g_autoptr(GString) csv = g_string_new(sheet->has_byte_order_mark ? "\ufeff" : "");
    for (guint row = 0; row < sheet->rows->len; row++) {
        const GPtrArray *cells = cells_of(sheet, row);
        for (guint column = 0; column < cells->len; column++) {
            g_string_append_len(csv, &sheet->separator, column > 0);
            append_cell(csv, cells->pdata[column], sheet->separator);
        }
        g_string_append(csv, sheet->has_crlf ? "\r\n" : "\n");
    }
    return g_file_set_contents(path, csv->str, (gssize)csv->len, error);
}

char *sheet_defuse(const char *text) {
    const char *start = text + strspn(text, " \t\r\n");
    return g_strconcat(*start && strchr("=+-@", *start) ? "'" : "", text, NULL);
}

void sheet_append_line(GString *csv, char *const *cells) {
    for (; *cells; cells++) {
        g_autofree char *defused = sheet_defuse(*cells);
        append_cell(csv, defused, ',');
        g_string_append_c(csv, cells[1] ? ',' : '\n');
        g_free(*cells);
    }
}

void sheet_free(Sheet *sheet) {
    g_free(sheet->path);
    g_ptr_array_unref(sheet->rows);
    g_free(sheet);
}
