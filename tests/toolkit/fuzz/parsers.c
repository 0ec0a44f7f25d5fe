// Hands an input to the parser that its first byte names.
#include "parsers.h"

enum { MOST_FILLED = 4 }; // so that a small input stays small

// It keeps its name. setenv never frees a value, and libFuzzer would look for a leak at each input.
static char *folder;

const char *fuzz_folder(void) {
    folder = folder ? folder : files_temporary_folder(NULL);
    REQUIRE(folder && files_make_folder(folder, NULL));
    return folder;
}

char *fuzz_write(const char *name, Span contents) {
    char *path = g_build_filename(fuzz_folder(), name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    REQUIRE(files_make_folder(parent, NULL));
    REQUIRE(files_write(path, contents.start, contents.length, NULL));
    return path;
}

Span fuzz_take(Span *rest) {
    const char *end = memchr(rest->start, '\f', rest->length);
    Span part = {rest->start, end ? (size_t)(end - rest->start) : rest->length};
    size_t taken = part.length + (end != NULL);
    *rest = (Span){rest->start + taken, rest->length - taken};
    return part;
}

size_t fuzz_count(Span text, const char *word) {
    size_t count = 0;
    for (size_t at = 0; at < text.length; at++) {
        count += text_starts_with((Span){text.start + at, text.length - at}, word);
    }
    return count;
}

GString *fuzz_fill(Span text, const char *word, const char *value) {
    GString *filled = g_string_new_len(text.start, (gssize)text.length);
    g_string_replace(filled, word, value, MOST_FILLED);
    return filled;
}

void require_safe(const char *text) {
    REQUIRE(!text || g_utf8_validate(text, -1, NULL));
    for (; text && *text; text = g_utf8_next_char(text)) {
        REQUIRE(*text == '\n' || *text == '\t' || !g_unichar_iscntrl(g_utf8_get_char(text)));
    }
}

bool require_reason(bool is_done, GError **error) {
    REQUIRE(is_done ? !*error : *error && *(*error)->message);
    g_clear_error(error);
    return is_done;
}

Status require_sound(Result result) {
    Status status = result.status;
    REQUIRE(status == STATUS_PASS || result.summary);
    g_autofree char *message = result_message(&result);
    require_safe(message);
    result_free(&result);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // GLib only warns of a bad argument, or of an error that is set twice.
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    for (const Parser *parser = parsers; size > 0 && parser->letter; parser++) {
        if (parser->letter == (char)data[0]) {
            g_autofree char *input = g_malloc0(size);
            memcpy(input, data + 1, size - 1);
            parser->fuzz((Span){input, size - 1});
        }
    }
    if (folder) {
        files_remove(folder);
    }
    return 0;
}
