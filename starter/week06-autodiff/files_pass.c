// The attributes of a file-backed buffer, and the pass that holds each file to them.
#include <ctype.h>
#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "buffers.h"
#include "counts.h"
#include "files.h"
#include "parser.h"
#include "spelling.h"
#include "week06.h"

enum { SHA256_DIGITS = 64, OFFSET_DIGITS = 18 };

static bool is_made_of(Slice text, int (*is_allowed)(int byte)) {
    for (size_t i = 0; i < text.length; i++) {
        if (!is_allowed((unsigned char)text.start[i])) {
            return false;
        }
    }
    return text.length > 0;
}

static int32_t symbol_of(Parser *parser, Slice text) {
    return symbols_intern(parser->graph->arena, &parser->graph->symbols, text);
}

static bool parse_url(Parser *parser, Slice text, int32_t *value) {
    *value = symbol_of(parser, text);
    return spelling_finish(parser, is_made_of(text, isgraph), "a path in ASCII after 'url='");
}

// Attributes are interned by value, so these two are brought to one spelling.
static bool parse_sha256(Parser *parser, Slice text, int32_t *value) {
    char *lower = NEW(parser->graph->arena, char, text.length);
    for (size_t i = 0; i < text.length; i++) {
        lower[i] = (char)tolower((unsigned char)text.start[i]);
    }
    *value = symbol_of(parser, (Slice){lower, text.length});
    return spelling_finish(parser, text.length == SHA256_DIGITS && is_made_of(text, isxdigit),
                           "64 hex digits after 'sha256='");
}

static bool parse_offset(Parser *parser, Slice text, int32_t *value) {
    while (text.length > 1 && text.start[0] == '0') {
        text = (Slice){text.start + 1, text.length - 1};
    }
    *value = symbol_of(parser, text);
    return spelling_finish(parser, text.length <= OFFSET_DIGITS && is_made_of(text, isdigit),
                           "a decimal number of bytes after 'offset='");
}

static const char *text_of(const Graph *graph, int32_t symbol) {
    if (!symbol) {
        return NULL;
    }
    Slice bytes = symbols_bytes(&graph->symbols, symbol);
    return text_format(graph->arena, "%.*s", (int)bytes.length, bytes.start);
}

static void print_text(const Graph *graph, Text *out, int32_t value) {
    text_print(out, "%s", text_of(graph, value));
}

// Zeros that are written beside a url must stay, to be refused.
static const Node *build_buffer(Graph *graph, const Node *draft) {
    return draft->attributes[KEY_URL] ? graph_add(graph, draft) : buffers_build(graph, draft);
}

typedef struct {
    Compilation *compilation;
    const char *folder;
    GHashTable *hashes; // by real path: a model's buffers often share one large file
} Files;

static const char *hash_of(Files *files, const char *path, FILE *file) {
    if (!g_hash_table_contains(files->hashes, path)) {
        g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
        unsigned char block[65536];
        for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;) {
            g_checksum_update(checksum, block, (gssize)length);
        }
        g_hash_table_insert(files->hashes, g_strdup(path),
                            g_strdup(g_checksum_get_string(checksum)));
    }
    return g_hash_table_lookup(files->hashes, path);
}

// Returns what is wrong with the open file, or NULL.
static const char *use_file(Files *files, const Node *buffer, const char *path, FILE *file) {
    Graph *graph = files->compilation->graph;
    const char *offset_text = text_of(graph, buffer->attributes[KEY_OFFSET]);
    const char *wanted_hash = text_of(graph, buffer->attributes[KEY_SHA256]);
    int64_t offset = offset_text ? strtoll(offset_text, NULL, 10) : 0;
    int64_t count = shape_size(buffer->type.shape);
    int64_t end = offset + counts_bytes(buffer->type.dtype, count);
    struct stat status;
    if (fstat(fileno(file), &status) != 0) {
        return strerror(errno);
    }
    if (offset_text ? status.st_size < end : status.st_size != end) {
        return text_format(graph->arena, "it has %" PRId64 " bytes, but %s needs %s%" PRId64,
                           (int64_t)status.st_size, graph_type_name(graph, buffer),
                           offset_text ? "at least " : "", end);
    }
    if (wanted_hash && strcmp(hash_of(files, path, file), wanted_hash) != 0) {
        return text_format(graph->arena, "its SHA-256 is %s, not %s", hash_of(files, path, file),
                           wanted_hash);
    }
    if (files->compilation->purpose != PURPOSE_RUN) {
        return NULL;
    }
    int32_t *elements = NEW(graph->arena, int32_t, count);
    node_map_put(graph->arena, &graph->contents, buffer, elements);
    bool was_read = fseeko(file, offset, SEEK_SET) == 0 &&
                    files_read_elements(file, buffer->type.dtype, count, elements);
    return was_read ? NULL : "it could not be read to the end";
}

static const Verdict *check_buffer(Files *files, const Node *buffer) {
    Graph *graph = files->compilation->graph;
    const char *url = text_of(graph, buffer->attributes[KEY_URL]);
    if (!url) {
        bool needs_url = buffer->attributes[KEY_SHA256] || buffer->attributes[KEY_OFFSET];
        return needs_url ? REJECT(graph, buffer, "sha256= and offset= need a url=") : NULL;
    }
    if (buffer->attributes[KEY_DATA]) {
        return REJECT(graph, buffer, "a buffer takes url= or data=, not both");
    }
    const char *why = NULL;
    const char *path = files_resolve(graph->arena, files->folder, url, &why);
    FILE *file = path ? fopen(path, "rb") : NULL;
    if (file) {
        why = use_file(files, buffer, path, file);
        fclose(file);
    } else if (path) {
        why = strerror(errno);
    }
    return why ? REJECT(graph, buffer, "cannot use the file %s: %s", url, why) : NULL;
}

static const Verdict *check_files(Compilation *compilation) {
    g_autofree char *folder = g_path_get_dirname(compilation->path ? compilation->path : ".");
    g_autoptr(GHashTable) hashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Files files = {compilation, folder, hashes};
    NodeList buffers = buffers_in(compilation->graph, compilation->root);
    const Verdict *verdict = NULL;
    for (int i = 0; !verdict && i < buffers.count; i++) {
        verdict = check_buffer(&files, buffers.items[i]);
    }
    return verdict;
}

void files_install(Language *language) {
    language->keys[KEY_URL] = (KeyInfo){"url", parse_url, print_text};
    language->keys[KEY_SHA256] = (KeyInfo){"sha256", parse_sha256, print_text};
    language->keys[KEY_OFFSET] = (KeyInfo){"offset", parse_offset, print_text};
    language->ops[OP_BUFFER].optional_keys |=
        KEY_BIT(KEY_URL) | KEY_BIT(KEY_SHA256) | KEY_BIT(KEY_OFFSET);
    language->ops[OP_BUFFER].build = build_buffer;
    language_add_pass(language, "rewrite", (Pass){"files", .is_check = true, .run = check_files});
}
