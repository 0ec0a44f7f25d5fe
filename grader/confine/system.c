// Lists what every confined program may read: the system's folders and UIRLAB_TOOLS.
//
// Landlock cannot take back a part of a folder. So a folder that holds the course, as /usr does
// when it is installed there, is replaced by its other entries.

#include "confine/parts.h"
#include "support/files.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>

// Of /etc, only what compilers and the loader read: the rest may hold passwords.
static const char *const system_patterns[] = {
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc/ld.so.*",
    "/etc/clang",
    "/etc/alternatives",
    "/etc/localtime",
    "/etc/python*",
    "/etc/ocamlfind.conf",
    "/etc/java*",
    "/etc/vulkan",
    "/sys/devices/system/cpu",
    NULL,
};

char **system_glob(const char *const *patterns) {
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (; *patterns; patterns++) {
        glob_t found = {0};
        if (glob(*patterns, 0, NULL, &found) == 0) {
            g_strv_builder_addv(paths, (const char **)found.gl_pathv);
        }
        globfree(&found);
    }
    return g_strv_builder_end(paths);
}

char *system_resolve(const char *path) {
    char real[PATH_MAX];
    if (realpath(path, real)) {
        return g_strdup(real);
    }
    g_autofree char *absolute = files_absolute(path);
    g_autofree char *parent = g_path_get_dirname(absolute);
    g_autofree char *real_parent = system_resolve(parent);
    return g_build_filename(real_parent, absolute + strlen(parent), NULL);
}

static bool lies_in(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return g_str_has_prefix(path, folder) && (length == 1 || !path[length] || path[length] == '/');
}

static void add_once(GPtrArray *paths, const char *path) {
    if (!g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL)) {
        g_ptr_array_add(paths, g_strdup(path));
    }
}

// Both paths are resolved. A link stays a link, since it may lead anywhere. A folder that is closed
// to other users is left out, since bubblewrap's stand-in for it would be open.
static void add_entries(Confinement *confinement, const char *folder, const char *course) {
    struct stat status;
    if (g_str_equal(folder, course) || stat(folder, &status) != 0 || !(status.st_mode & S_IXOTH)) {
        return;
    }
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            add_once(confinement->links, path);
        } else if (lies_in(course, path)) {
            add_entries(confinement, path, course);
        } else {
            add_once(confinement->system, path);
        }
    }
}

static void add_path(Confinement *confinement, const char *path, const char *course) {
    g_autofree char *real = system_resolve(path);
    if (!course || !lies_in(course, real)) {
        add_once(confinement->system, path);
        return;
    }
    if (!g_str_equal(path, real)) { // as /lib leads to /usr/lib
        add_once(confinement->links, path);
    }
    add_entries(confinement, real, course);
}

bool system_find(Confinement *confinement, const char *course, GError **error) {
    g_autofree char *real_course = course ? system_resolve(course) : NULL;
    g_auto(GStrv) system = system_glob(system_patterns);
    for (char **path = system; *path; path++) {
        add_path(confinement, *path, real_course);
    }
    const char *listed = g_getenv("UIRLAB_TOOLS");
    g_auto(GStrv) tools = g_strsplit(listed ? listed : "", ":", -1);
    for (char **tool = tools; *tool; tool++) {
        if (!**tool) {
            continue;
        }
        if (!g_file_test(*tool, G_FILE_TEST_IS_DIR)) {
            return error_set(error, "UIRLAB_TOOLS names %s, which is no folder", *tool);
        }
        g_autofree char *path = files_absolute(*tool);
        add_path(confinement, path, real_course);
    }
    return true;
}

const char *system_exposing(const Confinement *confinement, const char *path) {
    g_autofree char *real = system_resolve(path);
    for (guint index = 0; index < confinement->system->len; index++) {
        g_autofree char *folder = system_resolve(confinement->system->pdata[index]);
        if (lies_in(real, folder)) {
            return confinement->system->pdata[index];
        }
    }
    return NULL;
}
