// Reads text, and numbers its characters.

#include "train/corpus.h"

#include "generate/plain_text.h"
#include "support/files.h"

#include <glib/gstdio.h>

enum { MOST_BYTES = 256 << 20, MOST_LETTERS = 8192, CHARACTER_LIMIT = 0x110000 };

static bool append_file(GString *text, const char *path, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) == 0 &&
        (!S_ISREG(status.st_mode) || text->len + (size_t)status.st_size > MOST_BYTES)) {
        return error_set(error, "%s: the text must be ordinary files, of at most %d MiB in all",
                         path, MOST_BYTES >> 20);
    }
    g_autofree char *bytes = NULL;
    size_t length;
    return g_file_get_contents(path, &bytes, &length, error) &&
           plain_text_append(text, (Span){bytes, length}, path, error);
}

static bool append_folder(GString *text, const char *folder, GError **error) {
    g_autoptr(GPtrArray) names = files_list(folder, error);
    bool is_read = names != NULL;
    for (guint index = 0; is_read && index < names->len; index++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[index], NULL);
        g_autofree char *lower = g_ascii_strdown(path, -1);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            is_read = g_file_test(path, G_FILE_TEST_IS_SYMLINK) || append_folder(text, path, error);
        } else if (g_str_has_suffix(lower, ".md") || g_str_has_suffix(lower, ".txt")) {
            is_read = append_file(text, path, error);
        }
    }
    return is_read;
}

bool corpus_read(Corpus *corpus, const char *path, GError **error) {
    *corpus = (Corpus){.alphabet = g_array_new(FALSE, FALSE, sizeof(gunichar))};
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (!(is_folder ? append_folder : append_file)(text, path, error)) {
        return false;
    }
    if (is_folder && text->len == 0) {
        return error_set(error, "there is no text in any .md or .txt file in or below %s", path);
    }
    g_autofree guint16 *places = g_new0(guint16, CHARACTER_LIMIT);
    for (const char *at = text->str; *at; at = g_utf8_next_char(at), corpus->count++) {
        places[g_utf8_get_char(at)] = 1;
    }
    for (gunichar character = 0; character < CHARACTER_LIMIT; character++) {
        if (places[character]) {
            places[character] = (guint16)corpus->alphabet->len;
            g_array_append_val(corpus->alphabet, character);
        }
    }
    if (corpus->alphabet->len > MOST_LETTERS) {
        return error_set(error, "%s has %u different characters, and the most is %d", path,
                         corpus->alphabet->len, MOST_LETTERS);
    }
    guint16 *token = corpus->tokens = g_new(guint16, corpus->count);
    for (const char *at = text->str; *at; at = g_utf8_next_char(at)) {
        *token++ = places[g_utf8_get_char(at)];
    }
    corpus->hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
    return true;
}

void corpus_free(Corpus *corpus) {
    g_clear_pointer(&corpus->alphabet, g_array_unref);
    g_free(corpus->tokens);
    g_free(corpus->hash);
}
