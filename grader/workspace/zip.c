// Writes zips, and reads back our own.

#include "workspace/zip.h"

#include "support/files.h"

#ifdef HAVE_LIBARCHIVE

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <time.h>

enum { BLOCK_BYTES = 16384 };

bool zip_is_available(void) {
    return true;
}

// libarchive takes the encoding of names from the locale. Unless the zip says UTF-8, Windows and
// Python read an accented name as other letters.
void zip_use_utf8_names(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
}

static bool check_names(Snapshot *files, GError **error) {
    FOR_EACH_FILE(file, files) {
        if (!g_utf8_validate(file_path(file), -1, NULL)) {
            return error_set(error, "the name %s is not UTF-8; rename that file", file_path(file));
        }
    }
    return true;
}

static la_ssize_t append(struct archive *zip, void *bytes, const void *block, size_t length) {
    (void)zip;
    g_byte_array_append(bytes, block, (guint)length);
    return (la_ssize_t)length;
}

static bool add_file(struct archive *zip, GTreeNode *file) {
    gsize length;
    const char *text = g_bytes_get_data(file_contents(file), &length);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_copy_pathname(entry, file_path(file));
    archive_entry_set_mode(entry, AE_IFREG | (g_str_has_prefix(text, "#!") ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)length);
    archive_entry_set_mtime(entry, time(NULL), 0);
    bool added = archive_write_header(zip, entry) >= ARCHIVE_WARN &&
                 archive_write_data(zip, text, length) == (la_ssize_t)length;
    archive_entry_free(entry);
    return added;
}

bool zip_write(Snapshot *files, const char *path, GError **error) {
    if (!check_names(files, error)) {
        return false;
    }
    zip_use_utf8_names();
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    struct archive *zip = archive_write_new();
    bool written = archive_write_set_format_zip(zip) == ARCHIVE_OK &&
                   archive_write_set_bytes_in_last_block(zip, 1) == ARCHIVE_OK &&
                   archive_write_open(zip, bytes, NULL, append, NULL) == ARCHIVE_OK;
    FOR_EACH_FILE(file, files) {
        written = written && add_file(zip, file);
    }
    written = (written && archive_write_close(zip) == ARCHIVE_OK) ||
              error_set(error, "cannot write %s: %s", path, archive_error_string(zip));
    archive_write_free(zip);
    return written && g_file_set_contents(path, (const char *)bytes->data, bytes->len, error);
}

static bool extract_file(struct archive *zip, struct archive_entry *entry, const char *folder,
                         GError **error) {
    size_t length = (size_t)archive_entry_size(entry);
    char *text = g_malloc0(length + 1);
    g_autoptr(GBytes) contents = g_bytes_new_take(text, length);
    g_autofree char *path = g_build_filename(folder, archive_entry_pathname(entry), NULL);
    if (archive_read_data(zip, text, length) != (la_ssize_t)length) {
        return error_set(error, "cannot unpack %s: %s", path, archive_error_string(zip));
    }
    return contents_write(contents, path, error);
}

bool zip_extract(const char *path, const char *folder, GError **error) {
    zip_use_utf8_names();
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip(zip);
    int state = archive_read_open_filename(zip, path, BLOCK_BYTES);
    bool extracted = true;
    struct archive_entry *entry;
    while (extracted && state >= ARCHIVE_WARN &&
           (state = archive_read_next_header(zip, &entry)) != ARCHIVE_EOF) {
        extracted = state < ARCHIVE_WARN || extract_file(zip, entry, folder, error);
    }
    if (extracted && state != ARCHIVE_EOF) {
        extracted = error_set(error, "cannot read %s: %s", path, archive_error_string(zip));
    }
    archive_read_free(zip);
    return extracted;
}

#else

bool zip_is_available(void) {
    return false;
}

bool zip_write(Snapshot *files, const char *path, GError **error) {
    (void)files, (void)path;
    return error_set(error, "this uirlab was built without libarchive; " ZIP_ADVICE);
}

bool zip_extract(const char *path, const char *folder, GError **error) {
    (void)folder;
    return zip_write(NULL, path, error);
}

#endif
