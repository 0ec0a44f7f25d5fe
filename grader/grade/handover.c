// Writes the neutral copy of a test, and maps what is said about it back to the test.

#include "grade/handover.h"

#include "grade/data_files.h"
#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

// Appends one line, given with its ending, less its comment. Returns false if that drops the line.
static bool append_uncommented(GString *copy, Span line, bool keeps_double_hash) {
    const char *end = line.start + line.length;
    const char *hash = memchr(line.start, '#', line.length);
    if (!hash || (keeps_double_hash && hash + 1 < end && hash[1] == '#')) {
        g_string_append_len(copy, line.start, (gssize)line.length);
        return true;
    }
    while (hash > line.start && is_blank(hash[-1])) {
        hash--;
    }
    if (hash == line.start) {
        return false;
    }
    g_string_append_len(copy, line.start, hash - line.start);
    if (end[-1] == '\n') {
        g_string_append(copy, end[-2] == '\r' ? "\r\n" : "\n");
    }
    return true;
}

static GString *neutral_text(Span text, bool keeps_double_hash, GArray *lines) {
    Span rest = text;
    text_skip_byte_order_mark(&rest);
    gssize mark_length = rest.start - text.start;
    GString *copy = g_string_new_len(text.start, mark_length);
    for (int number = 1; rest.length > 0; number++) {
        const char *newline = memchr(rest.start, '\n', rest.length);
        Span line = {rest.start, newline ? (size_t)(newline + 1 - rest.start) : rest.length};
        if (append_uncommented(copy, line, keeps_double_hash)) {
            g_array_append_val(lines, number);
        }
        rest = (Span){rest.start + line.length, rest.length - line.length};
    }
    size_t removed = text.length - copy->len;
    if (removed > 0) {
        g_autofree char *padding = g_strnfill(removed, ' ');
        padding[removed - 1] = '\n';
        g_string_insert(copy, mark_length, padding);
        g_array_prepend_vals(lines, &(int){1}, 1);
    }
    return copy;
}

static char *random_path(const char *folder, const char *ending) {
    return g_strdup_printf("%s/%08x%08x%s", folder, g_random_int(), g_random_int(), ending);
}

static bool move_among_data(Handover *handover, Span text, const char *folder, GError **error) {
    handover->root = random_path(folder, "");
    g_autofree char *place = data_files_copy(handover->test->path, text, handover->root, error);
    if (place) {
        g_free(handover->path);
        handover->path = random_path(place, ".uir");
    }
    return place != NULL;
}

bool handover_open(Handover *handover, const Test *test, const char *folder, GError **error) {
    *handover = (Handover){
        .test = test,
        .path = random_path(folder, ".uir"),
        .lines = g_array_new(FALSE, FALSE, sizeof(int)),
    };
    g_autofree char *text = NULL;
    gsize length;
    if (!g_file_get_contents(test->path, &text, &length, error)) {
        return false;
    }
    g_autoptr(GString) copy = neutral_text((Span){text, length}, test->week != 0, handover->lines);
    Span neutral = {copy->str, copy->len};
    return (!data_files_named(neutral) || move_among_data(handover, neutral, folder, error)) &&
           files_write(handover->path, copy->str, copy->len, error);
}

long handover_original_line(const Handover *handover, long line) {
    long known = MIN(line, (long)handover->lines->len);
    return known < 1 ? line : g_array_index(handover->lines, int, known - 1) + (line - known);
}

void handover_translate(const Handover *handover, Output *output) {
    g_autofree char *name = g_path_get_basename(handover->test->name);
    size_t path_length = strlen(handover->path);
    GString *translated = g_string_sized_new(output->length);
    for (char *cursor = output->bytes; cursor < output->bytes + output->length;) {
        if (*cursor != '/' || strncmp(cursor, handover->path, path_length) != 0) {
            g_string_append_c(translated, *cursor++);
            continue;
        }
        g_string_append(translated, name);
        cursor += path_length;
        if (cursor[0] == ':' && g_ascii_isdigit(cursor[1])) {
            long line = strtol(cursor + 1, &cursor, 10);
            g_string_append_printf(translated, ":%ld",
                                   handover_original_line(handover, MIN(line, G_MAXINT)));
        }
    }
    g_free(output->bytes);
    output->length = translated->len;
    output->bytes = g_string_free(translated, FALSE);
}

void handover_close(Handover *handover) {
    files_remove(handover->root ? handover->root : handover->path);
    g_free(handover->root);
    g_free(handover->path);
    g_array_unref(handover->lines);
}
