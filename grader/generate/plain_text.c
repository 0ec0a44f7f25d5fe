// Checks and tidies prompts, and the text that is trained on.

#include "generate/plain_text.h"

#include "support/files.h"

bool plain_text_check(Span bytes, const char *name, GError **error) {
    const char *flaw;
    if (g_utf8_validate_len(bytes.start, bytes.length, &flaw)) {
        return true;
    }
    return error_set(error, "%s is not UTF-8 text: see its byte %td%s. Save it as UTF-8", name,
                     flaw - bytes.start + 1, *flaw ? "" : ", a NUL");
}

bool plain_text_append(GString *text, Span bytes, const char *name, GError **error) {
    if (!plain_text_check(bytes, name, error)) {
        return false;
    }
    g_autoptr(GString) lines = text_as_unix(bytes);
    for (size_t at = 0; at < lines->len; at++) {
        g_string_append_c(text, lines->str[at] == '\r' ? '\n' : lines->str[at]);
    }
    return true;
}
