// Temporary folders, listings and paths.

#include "support/files.h"

#include "support/process.h"

#include <dirent.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY_PREFIX "uirlab-"

bool error_set(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(UIRLAB_ERROR, 0, format, arguments));
    va_end(arguments);
    return false;
}

char *files_absolute(const char *path) {
    // Only the system knows where ".." leads from a link. The rest keeps the user's spelling.
    const char *last_step_up = g_strrstr(path, "../");
    size_t length = g_str_has_suffix(path, "..") ? strlen(path)
                    : last_step_up               ? (size_t)(last_step_up - path) + strlen("../")
                                                 : 0;
    g_autofree char *start = g_strndup(path, length);
    char real[PATH_MAX];
    return length > 0 && realpath(start, real)
               ? g_canonicalize_filename(path + length + strspn(path + length, "/"), real)
               : g_canonicalize_filename(path, NULL);
}

char *files_temporary_folder(GError **error) {
    g_autofree char *folder = g_dir_make_tmp(TEMPORARY_PREFIX "XXXXXX", error);
    return folder ? files_absolute(folder) : NULL;
}

bool files_is_temporary(const char *path) {
    g_autofree char *root = files_absolute(g_get_tmp_dir());
    g_autofree char *prefix = g_build_filename(root, TEMPORARY_PREFIX, NULL);
    return g_str_has_prefix(path, prefix) &&
           strcspn(path + strlen(prefix), "/") == strlen("XXXXXX");
}

bool files_copy(const char *from, const char *to, GError **error) {
    Process copy = process_run(&(ProcessSpec){
        .arguments =
            (const char *const[]){"cp", "-RHT", "--preserve=mode,timestamps", "--", from, to, NULL},
        .limits = {.seconds = 600, .memory = 4096 * MEBIBYTE, .output = MEBIBYTE},
    });
    g_autofree char *ending = process_describe(&copy);
    bool copied =
        process_succeeded(&copy) || error_set(error, "cannot copy %s: cp %s. %.*s", from, ending,
                                              (int)strcspn(copy.err.bytes, "\n"), copy.err.bytes);
    process_free(&copy);
    return copied;
}

char *files_find_program(const char *name, const char *folders) {
    g_auto(GStrv) list = g_strsplit(folders, ":", -1);
    for (char **folder = list; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && access(path, X_OK) == 0) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

void files_remove(const char *path) {
    struct stat status;
    if (g_remove(path) == 0 || lstat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        return;
    }
    g_chmod(path, S_IRWXU); // whoever made it may have locked it
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        files_remove(inner);
    }
    g_rmdir(path);
}

bool files_write(const char *path, const char *bytes, size_t length, GError **error) {
    FILE *stream = fopen(path, "we");
    bool written = stream && fwrite(bytes, 1, length, stream) == length;
    return (stream && fclose(stream) == 0 && written) ||
           error_set(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool files_write_report(const char *path, const char *text, GError **error) {
    if (g_str_equal(path, "-")) {
        fputs(text, stdout);
        return true;
    }
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode)) {
        return g_file_set_contents(path, text, -1, error);
    }
    // A link, a pipe or a device is written through. Renaming a file over it would destroy it.
    return files_write(path, text, strlen(text), error);
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GPtrArray *files_list(const char *folder, GError **error) {
    DIR *listing = opendir(folder); // g_dir_open does not keep errno
    if (!listing) {
        error_set(error, "cannot read the folder %s: %s", folder, g_strerror(errno));
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] != '.') {
            g_ptr_array_add(names, g_strdup(entry->d_name));
        }
    }
    closedir(listing);
    g_ptr_array_sort(names, compare_names);
    return names;
}

bool files_is_uir(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && g_ascii_strcasecmp(dot, ".uir") == 0;
}

char *files_cache_folder(const char *name) {
    const char *chosen = g_getenv("UIRLAB_CACHE");
    g_autofree char *root = chosen && *chosen
                                ? files_absolute(chosen)
                                : g_build_filename(g_get_user_cache_dir(), "uirlab", NULL);
    return g_build_filename(root, name, NULL);
}

bool files_make_folder(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0700) == 0 ||
           error_set(error, "cannot make the folder %s: %s", path, g_strerror(errno));
}

char *files_stamp(const char *path) {
    struct stat status;
    return stat(path, &status) != 0
               ? g_strdup("")
               : g_strdup_printf("%ju:%jd:%jd.%ld", (uintmax_t)status.st_ino,
                                 (intmax_t)status.st_size, (intmax_t)status.st_ctim.tv_sec,
                                 status.st_ctim.tv_nsec);
}

char *files_program(void) {
    char *program = g_file_read_link("/proc/self/exe", NULL);
    return program ? program : g_strdup("uirlab");
}

char *files_beside_program(const char *name) {
    g_autofree char *program = files_program();
    g_autofree char *folder = g_path_get_dirname(program);
    return g_canonicalize_filename(name, folder);
}

char *files_relative(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (g_str_has_prefix(path, folder) && path[length] == '/' && path[length + 1] != '-') {
        return g_strdup(path + length + 1);
    }
    return g_strdup(g_str_equal(path, folder) ? "." : path);
}

char *files_for_display(const char *path) {
    g_autofree char *here = g_get_current_dir();
    return files_relative(path, here);
}
