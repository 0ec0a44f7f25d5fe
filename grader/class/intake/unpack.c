// libarchive's own safeguards let links and pipes through, so only files and folders are taken.

#include "class/intake/unpack.h"

#include "class/pattern.h"
#include "support/files.h"
#include "support/process.h"
#include "workspace/zip.h"

enum { BLOCK_BYTES = 65536, MOST_NAME_BYTES = 255, MOST_PATH_BYTES = 1024 };

bool unpack_is_junk(const char *path) {
    static const char *const junk[] = {"__MACOSX",    ".DS_Store", "Thumbs.db", "desktop.ini",
                                       ".git",        ".hg",       ".svn",      "__pycache__",
                                       ".venv",       ".cache",    ".idea",     ".mypy_cache",
                                       ".ruff_cache", NULL};
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    bool found = false;
    for (char **part = parts; *part; part++) {
        found |= g_strv_contains(junk, *part) || g_str_has_prefix(*part, "._");
    }
    return found;
}

char *unpack_clean_path(const char *name, const char **fault) {
    g_autofree char *text = g_utf8_make_valid(name, -1);
    g_autofree char *valid = g_strdelimit(g_utf8_normalize(text, -1, G_NORMALIZE_NFC), "\\", '/');
    if (valid[0] == '/' || (g_ascii_isalpha(valid[0]) && g_str_has_prefix(valid + 1, ":/"))) {
        *fault = "has an absolute path";
    }
    g_auto(GStrv) parts = g_strsplit(valid, "/", -1);
    GString *path = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        bool climbs = g_str_equal(*part, "..");
        bool too_long =
            strlen(*part) > MOST_NAME_BYTES || path->len + strlen(*part) > MOST_PATH_BYTES;
        if (**part && !g_str_equal(*part, ".")) {
            g_string_append_printf(path, "%s%s", path->len ? "/" : "",
                                   climbs || too_long ? "__" : *part);
        }
        if (climbs || too_long) {
            *fault = climbs ? "has `..` in its path" : "has a path that is too long";
            break;
        }
    }
    return g_string_free(path, FALSE);
}

#ifdef HAVE_LIBARCHIVE

#include <archive.h>
#include <archive_entry.h>

typedef struct archive Reader;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, archive_read_free)

// The formats are named one by one: "all" would take any text for an mtree, and run other programs.
static Reader *open_reader(const char *path, GBytes *contents) {
    zip_use_utf8_names();
    g_autoptr(Reader) reader = archive_read_new();
    archive_read_support_format_zip(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_format_7zip(reader);
    archive_read_support_format_rar(reader);
    archive_read_support_format_rar5(reader);
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_zstd(reader);
    int state = contents ? archive_read_open_memory(reader, g_bytes_get_data(contents, NULL),
                                                    g_bytes_get_size(contents))
                         : archive_read_open_filename(reader, path, BLOCK_BYTES);
    return state == ARCHIVE_OK ? g_steal_pointer(&reader) : NULL;
}

bool unpack_is_archive(const char *path, GBytes *contents) {
    if (pattern_fits("(?i)\\.(docx|xlsx|pptx|od[tsp]|pages|jar|npz)$", path) ||
        (!contents && !g_file_test(path, G_FILE_TEST_IS_REGULAR))) {
        return false;
    }
    g_autoptr(Reader) reader = open_reader(path, contents);
    return reader != NULL;
}

static const char *fault_of_type(struct archive_entry *entry, const char *name) {
    unsigned type = archive_entry_filetype(entry);
    if (type == AE_IFLNK || archive_entry_hardlink(entry)) {
        return unpack_is_junk(name) ? NULL : "is a link"; // every .venv has some
    }
    if (archive_entry_is_encrypted(entry)) {
        return "needs a password";
    }
    return type == AE_IFREG || type == AE_IFDIR ? NULL : "is a device, a pipe or a socket";
}

static bool damaged(Reader *reader, GError **error) {
    const char *why = reader ? archive_error_string(reader) : NULL;
    return error_set(error, "the archive is damaged: %s", why ? why : "it cannot be read");
}

// Stops one block past `most`, whatever size the header claims.
static GBytes *read_contents(Reader *reader, size_t most, GError **error) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[BLOCK_BYTES];
    la_ssize_t count = 0;
    while (bytes->len <= most && (count = archive_read_data(reader, block, sizeof block)) > 0) {
        g_string_append_len(bytes, block, count);
    }
    if (count < 0) {
        damaged(reader, error);
        return NULL;
    }
    return g_string_free_to_bytes(g_steal_pointer(&bytes));
}

static bool visit_entry(Reader *reader, struct archive_entry *entry, int most_mebibytes,
                        MemberVisitor visit, void *context, GError **error) {
    const char *name = archive_entry_pathname(entry);
    const char *fault = name ? fault_of_type(entry, name) : "has a name that cannot be read";
    g_autofree char *path = unpack_clean_path(name ? name : "?", &fault);
    g_autofree char *too_large = g_strdup_printf("is larger than %d MiB", most_mebibytes);
    size_t most = (size_t)most_mebibytes * MEBIBYTE;
    g_autoptr(GBytes) contents = NULL;
    if (!fault && *path && archive_entry_filetype(entry) == AE_IFREG) {
        bool claims_too_much = archive_entry_size(entry) > (la_int64_t)most;
        if (!claims_too_much && !(contents = read_contents(reader, most, error))) {
            return false;
        }
        fault = claims_too_much || g_bytes_get_size(contents) > most ? too_large : NULL;
    }
    g_autofree char *sentence =
        fault ? g_strdup_printf("%.200s %s", name ? name : "a file", fault) : NULL;
    return visit(&(Member){path, sentence, fault ? NULL : contents}, context, error);
}

bool unpack_each(const char *path, GBytes *contents, int most_mebibytes, MemberVisitor visit,
                 void *context, GError **error) {
    g_autoptr(Reader) reader = open_reader(path, contents);
    for (;;) {
        struct archive_entry *entry;
        int state = reader ? archive_read_next_header(reader, &entry) : ARCHIVE_FATAL;
        if (state == ARCHIVE_EOF) {
            return true;
        }
        if (state != ARCHIVE_OK && state != ARCHIVE_WARN) {
            return damaged(reader, error);
        }
        if (!visit_entry(reader, entry, most_mebibytes, visit, context, error)) {
            return false;
        }
    }
}

#else

bool unpack_is_archive(const char *path, GBytes *contents) {
    (void)path, (void)contents;
    return false;
}

bool unpack_each(const char *path, GBytes *contents, int most_mebibytes, MemberVisitor visit,
                 void *context, GError **error) {
    (void)path, (void)contents, (void)most_mebibytes, (void)visit, (void)context;
    return error_set(error, "this uirlab was built without libarchive; " ZIP_ADVICE);
}

#endif
