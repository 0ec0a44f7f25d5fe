// A token may end in the middle of a character, so bytes are held back until it is whole.

#include "generate/stream.h"

#include <stdio.h>
#include <unistd.h>

#define REPLACEMENT "\xef\xbf\xbd"
#define INCOMPLETE ((gunichar)-2)

static void write_text(const char *bytes, size_t length) {
    g_autofree char *safe = isatty(STDOUT_FILENO) ? text_safe(bytes, length) : NULL;
    fwrite(safe ? safe : bytes, 1, safe ? strlen(safe) : length, stdout);
}

// How many bytes at the front could be the start of one character; at least 1.
static size_t hopeful_length(const GString *bytes) {
    size_t length = 1;
    while (length < bytes->len && bytes->str[length] &&
           g_utf8_get_char_validated(bytes->str, (gssize)length + 1) == INCOMPLETE) {
        length++;
    }
    return length;
}

static void drain(GString *pending, bool is_last) {
    while (pending->len > 0) {
        const char *end;
        g_utf8_validate_len(pending->str, pending->len, &end);
        size_t length = *pending->str ? (size_t)(end - pending->str) : 1; // GLib refuses NUL
        if (length > 0) {
            write_text(pending->str, length);
        } else if ((length = hopeful_length(pending)) == pending->len && !is_last) {
            return;
        } else {
            fputs(REPLACEMENT, stdout);
        }
        g_string_erase(pending, 0, (gssize)length);
    }
}

void stream_put(Stream *stream, int token) {
    stream->pending = stream->pending ? stream->pending : g_string_new(NULL);
    if (stream->shows_ids) {
        printf("%s%d", stream->count > 0 ? " " : "", token);
    } else {
        Span bytes = tokenizer_bytes(stream->tokenizer, token);
        drain(g_string_append_len(stream->pending, bytes.start, (gssize)bytes.length), false);
    }
    stream->count++;
    fflush(stdout);
}

void stream_close(Stream *stream) {
    if (stream->pending) {
        drain(stream->pending, true);
        g_string_free(g_steal_pointer(&stream->pending), TRUE);
        putchar('\n');
        fflush(stdout);
    }
}
