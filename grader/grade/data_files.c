// Follows each url a step at a time, and repeats every step in a likeness of the file system.

#include "grade/data_files.h"

#include "support/files.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *root;
    const char *folder; // the program's real one
    char *alias;        // for that folder and each above it, since their names could tell
} Likeness;

static char *real_path(const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? g_strdup(real) : NULL;
}

// The place that stands for a real path. Sets `is_inside` if it is in the program's folder.
static char *place_of(const Likeness *likeness, const char *real, bool *is_inside) {
    g_auto(GStrv) names = g_strsplit(real + 1, "/", -1);
    g_auto(GStrv) own = g_strsplit(likeness->folder + 1, "/", -1);
    size_t shared = 0;
    for (; own[shared] && g_strcmp0(own[shared], names[shared]) == 0; shared++) {
        g_free(names[shared]);
        names[shared] = g_strdup(likeness->alias);
    }
    if (is_inside) {
        *is_inside = !own[shared];
    }
    g_autofree char *relative = g_strjoinv("/", names);
    return g_build_filename(likeness->root, relative, NULL);
}

static bool could_not_make(const char *path, GError **error) {
    return error_set(error, "cannot make %s: %s", path, g_strerror(errno));
}

static bool make_folder(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0700) == 0 || could_not_make(path, error);
}

// A file outside the folder is none of the compiler's business, so it becomes as many zeros. A
// compiler that fails to refuse it still finds something to read.
static bool make_file(const char *real, const char *place, bool is_inside, GError **error) {
    struct stat status;
    if (g_file_test(place, G_FILE_TEST_EXISTS) || access(real, R_OK) != 0 ||
        stat(real, &status) != 0) {
        return true;
    }
    if (!is_inside || status.st_size == 0) {
        return files_write(place, "", 0, error) &&
               (truncate(place, status.st_size) == 0 || could_not_make(place, error));
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new(real, FALSE, error);
    return file && files_write(place, g_mapped_file_get_contents(file),
                               g_mapped_file_get_length(file), error);
}

// Repeats the step from the real folder `from`, by `name`, to the real path `to`.
static bool repeat_step(const Likeness *likeness, const char *from, const char *name,
                        const char *to, GError **error) {
    bool is_inside;
    g_autofree char *place = place_of(likeness, to, &is_inside);
    g_autofree char *parent = g_path_get_dirname(place);
    // A pipe or a device becomes a folder, which is no regular file either.
    bool made = g_file_test(to, G_FILE_TEST_IS_REGULAR)
                    ? make_folder(parent, error) && make_file(to, place, is_inside, error)
                    : make_folder(place, error);
    g_autofree char *start = place_of(likeness, from, NULL);
    g_autofree char *entry = g_build_filename(start, name, NULL);
    return made && (g_str_equal(entry, place) || symlink(place, entry) == 0 || errno == EEXIST ||
                    could_not_make(entry, error));
}

static bool follow(const Likeness *likeness, const char *url, GError **error) {
    g_auto(GStrv) names = g_strsplit(url, "/", -1);
    g_autofree char *here = g_strdup(likeness->folder);
    for (char **name = names; *name && g_file_test(here, G_FILE_TEST_IS_DIR); name++) {
        g_autofree char *entry = g_build_filename(here, *name, NULL);
        g_autofree char *from = g_steal_pointer(&here);
        here = real_path(entry);
        if (!here) {
            break;
        }
        if (!repeat_step(likeness, from, *name, here, error)) {
            return false;
        }
    }
    return true;
}

// This finds too much, such as the 1 of `%url=1`, which does no harm.
static bool find_urls(Span text, GMatchInfo **match) {
    g_autoptr(GRegex) pattern = g_regex_new("url=([^][{}()#\\s\\x00]+)", G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(pattern, text.start, (gssize)text.length, 0, 0, match, NULL);
}

bool data_files_named(Span text) {
    return find_urls(text, NULL);
}

char *data_files_copy(const char *path, Span text, const char *root, GError **error) {
    g_autofree char *written = g_path_get_dirname(path);
    g_autofree char *folder = real_path(written);
    if (!folder) {
        error_set(error, "cannot find %s: %s", written, g_strerror(errno));
        return NULL;
    }
    g_autofree char *alias = g_strdup_printf("%08x", g_random_int());
    Likeness likeness = {root, folder, alias};
    g_autofree char *place = place_of(&likeness, folder, NULL);
    bool copied = make_folder(place, error);
    g_autoptr(GMatchInfo) match = NULL;
    for (bool found = find_urls(text, &match); copied && found;
         found = g_match_info_next(match, NULL)) {
        g_autofree char *url = g_match_info_fetch(match, 1);
        copied = g_path_is_absolute(url) || follow(&likeness, url, error);
    }
    return copied ? g_steal_pointer(&place) : NULL;
}
