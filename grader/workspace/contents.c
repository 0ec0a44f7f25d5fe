// Reads, writes and compares whole files.

#include "workspace/contents.h"

#include "support/files.h"

#include <errno.h>
#include <glib/gstdio.h>

GBytes *contents_read(const char *path, GError **error) {
    char *text;
    gsize length;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) { // reading a pipe might never end
        error_set(error, "there is no file %s", path);
        return NULL;
    }
    return g_file_get_contents(path, &text, &length, error) ? g_bytes_new_take(text, length) : NULL;
}

Span contents_span(GBytes *contents) {
    return (Span){g_bytes_get_data(contents, NULL), g_bytes_get_size(contents)};
}

GBytes *contents_read_script(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) contents = contents_read(path, NULL);
    return contents && text_starts_with(contents_span(contents), "#!") ? g_steal_pointer(&contents)
                                                                       : NULL;
}

bool contents_write(GBytes *contents, const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return error_set(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
    }
    Span text = contents_span(contents);
    g_unlink(path); // it may be a link to a file that must not change
    return g_file_set_contents_full(path, text.start, (gssize)text.length, G_FILE_SET_CONTENTS_NONE,
                                    text_starts_with(text, "#!") ? 0777 : 0666, error);
}

bool contents_same_text(GBytes *left, GBytes *right) {
    if (g_bytes_equal(left, right)) {
        return true;
    }
    g_autoptr(GString) left_text = text_as_unix(contents_span(left));
    g_autoptr(GString) right_text = text_as_unix(contents_span(right));
    return g_string_equal(left_text, right_text);
}

char *contents_hash(GBytes *contents) {
    g_autoptr(GString) text = text_as_unix(contents_span(contents));
    return g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)text->str, text->len);
}
