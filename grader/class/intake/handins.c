// A hand-in is known by its name: see the patterns in read_name.

#include "class/intake/handins.h"

#include "class/intake/sources.h"
#include "class/pattern.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

#include <stdint.h>

enum { MOST_GIBIBYTES = 32, MOST_ENTRIES = 4000000 };

typedef struct {
    Download *download;
    Quota quota;
    const char *const *passed_over;
    GHashTable *faults; // for each entry that was refused, and each folder above it: the reason
    uint64_t bytes, entries;
} Search;

// What the name of a file or folder in the download says.
typedef struct {
    Layout layout;
    char *student, *id, *original;
    bool late, is_text;
} Naming;

static void part_free(void *pointer) {
    Part *part = pointer;
    g_free(part->path);
    g_free(part->name);
    g_free(part);
}

static void handin_free(void *pointer) {
    Handin *handin = pointer;
    g_free(handin->label);
    g_free(handin->id);
    g_free(handin->name);
    g_free(handin->refusal);
    g_ptr_array_unref(handin->parts);
    g_free(handin);
}

static void naming_free(Naming *naming) {
    g_free(naming->student);
    g_free(naming->id);
    g_free(naming->original);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Naming, naming_free)

static Naming read_name(const char *entry, bool is_folder) {
#define CANVAS_FILE "_(?:\\d+_(?<file>.+)|(?<text>text|link)\\.html)$"
    static const struct {
        Layout layout;
        const char *pattern;
    } forms[] = {
        {LAYOUT_MOODLE,
         "^(?<student>.*)_(?<id>\\d+)_assignsubmission_(?:file|(?<text>[a-z]+))_?(?<file>.*)$"},
        {LAYOUT_CANVAS, "^(?<late>LATE_)?(?<student>anon)_(?<id>[[:alnum:]]+)" CANVAS_FILE},
        {LAYOUT_CANVAS, "^(?<student>.*?)(?<late>_LATE|_late)?_(?<id>\\d+)" CANVAS_FILE},
        {LAYOUT_PLAIN, "(?i)^(?<id>.+?)(?:\\.tar)?(?:\\.(?:zip|tgz|gz|bz2|xz|zst|7z|rar|git))?$"},
    };
    g_autofree char *name = text_safe_line(entry);
    for (size_t index = 0; index < G_N_ELEMENTS(forms); index++) {
        Layout layout = forms[index].layout;
        g_autoptr(GMatchInfo) match = pattern_match(forms[index].pattern, name);
        if (match && !(is_folder && layout == LAYOUT_CANVAS)) {
            return (Naming){layout,
                            pattern_part(match, layout == LAYOUT_PLAIN ? "id" : "student"),
                            pattern_part(match, "id"),
                            pattern_part(match, "file"),
                            pattern_has_part(match, "late"),
                            pattern_has_part(match, "text")};
        }
    }
    return (Naming){LAYOUT_PLAIN, g_strdup(name), g_strdup(name), g_strdup(""), false, false};
}

static bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static void add_part(Handin *handin, const char *path, const char *name) {
    Part *part = g_new(Part, 1);
    *part = (Part){g_strdup(path), g_strdup(name)};
    g_ptr_array_add(handin->parts, part);
}

static Handin *handin_new(const char *label, const char *id, const char *name, Layout layout) {
    Handin *handin = g_new(Handin, 1);
    *handin = (Handin){.label = text_safe_line(label),
                       .id = g_strdup(id),
                       .name = g_strdup(name),
                       .layout = layout,
                       .parts = g_ptr_array_new_with_free_func(part_free)};
    return handin;
}

static bool note_member(const Member *member, void *context, GError **error) {
    Search *search = context;
    const char *root = search->download->scratch;
    search->bytes += member->contents ? g_bytes_get_size(member->contents) : 0;
    if (++search->entries > MOST_ENTRIES || search->bytes > MEBIBYTE * 1024 * MOST_GIBIBYTES) {
        return error_set(error, "it holds more than %d GiB or %d files", MOST_GIBIBYTES,
                         MOST_ENTRIES);
    }
    g_autofree char *path = g_build_filename(root, member->path, NULL);
    if (member->contents) {
        return contents_write(member->contents, path, error);
    }
    if (!member->fault) {
        g_mkdir_with_parents(path, 0700);
        return true;
    }
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    contents_write(nothing, path, NULL); // so that it is found, and then refused
    for (size_t length = strlen(path); length > strlen(root); length--) {
        if (path[length] == '/' || path[length] == '\0') {
            g_hash_table_replace(search->faults, g_strndup(path, length), g_strdup(member->fault));
        }
    }
    return true;
}

// The paths of what a folder holds, less junk.
static GPtrArray *list_entries(const Search *search, const char *folder, GError **error) {
    g_autoptr(GPtrArray) names = files_list(folder, error);
    GPtrArray *paths = names ? g_ptr_array_new_with_free_func(g_free) : NULL;
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[index], NULL);
        if (!unpack_is_junk(names->pdata[index]) &&
            !(search->passed_over && g_strv_contains(search->passed_over, path))) {
            g_ptr_array_add(paths, g_steal_pointer(&path));
        }
    }
    return paths;
}

static bool is_project(const char *folder) {
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    bool found = false;
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[index], NULL);
        found |= sources_marks_project(names->pdata[index]) && !is_folder(path);
    }
    return found;
}

// Whether a folder that stands alone holds the class, rather than one student's work.
static bool is_wrapper(const Search *search, const char *folder) {
    g_autofree char *own_name = g_path_get_basename(folder);
    g_auto(Naming) own = read_name(own_name, true);
    g_autoptr(GPtrArray) paths = list_entries(search, folder, NULL);
    guint likely = 0;
    for (guint index = 0; paths && index < paths->len && likely < 2; index++) {
        const char *path = paths->pdata[index];
        g_autofree char *name = g_path_get_basename(path);
        g_auto(Naming) naming = read_name(name, is_folder(path));
        likely +=
            naming.layout != LAYOUT_PLAIN ? 2 : is_project(path) || unpack_is_archive(path, NULL);
    }
    return own.layout == LAYOUT_PLAIN && !is_project(folder) && likely >= 2;
}

// The archives among loose files. There are none if the files are themselves a project.
static GPtrArray *find_archives(const Search *search, const Handin *handin) {
    GPtrArray *archives = g_ptr_array_new_with_free_func(g_free);
    for (guint index = 0; index < handin->parts->len; index++) {
        const Part *part = handin->parts->pdata[index];
        if (sources_marks_project(part->name) || is_project(part->path)) {
            g_ptr_array_set_size(archives, 0);
            break;
        }
        g_autoptr(GPtrArray) inner = list_entries(search, part->path, NULL);
        for (guint at = 0; at < (inner ? inner->len : 1); at++) {
            const char *path = inner ? inner->pdata[at] : part->path;
            if (unpack_is_archive(path, NULL)) {
                g_ptr_array_add(archives, g_strdup(path));
            }
        }
    }
    return archives;
}

// Which of two archives counts is for the instructor to say, so each becomes a hand-in.
static void add_handin(const Search *search, const char *folder, Handin *handin) {
    g_autoptr(GPtrArray) archives = find_archives(search, handin);
    if (archives->len < 2 || handin->refusal) {
        if (handin->parts->len == 0 && !handin->refusal) {
            handin->refusal = g_strdup("it is text or a link typed into the LMS, and no file");
        }
        g_ptr_array_add(search->download->handins, handin);
        return;
    }
    for (guint index = 0; index < archives->len; index++) {
        const char *path = archives->pdata[index];
        Handin *one =
            handin_new(path + strlen(folder) + 1, handin->id, handin->name, handin->layout);
        one->late = handin->late;
        add_part(one, path, "");
        g_ptr_array_add(search->download->handins, one);
    }
    handin_free(handin);
}

static void gather(const Search *search, const char *folder, const GPtrArray *paths) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GHashTable) by_owner = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint index = 0; index < paths->len; index++) {
        const char *path = paths->pdata[index];
        g_autofree char *entry = g_path_get_basename(path);
        g_auto(Naming) naming = read_name(entry, is_folder(path));
        char *owner = naming.layout == LAYOUT_PLAIN
                          ? g_strdup(entry)
                          : g_strconcat(naming.student, "/", naming.id, NULL);
        Handin *handin = g_hash_table_lookup(by_owner, owner);
        if (!handin) {
            handin = handin_new(entry, naming.id, naming.student, naming.layout);
            g_ptr_array_add(found, handin);
        }
        g_hash_table_replace(by_owner, owner, handin);
        handin->late |= naming.late;
        if (!naming.is_text) {
            add_part(handin, path, is_folder(path) ? "" : naming.original);
        }
        const char *fault = g_hash_table_lookup(search->faults, path);
        if (fault && !handin->refusal) {
            handin->refusal = text_safe_line(fault);
        }
    }
    for (guint index = 0; index < found->len; index++) {
        add_handin(search, folder, found->pdata[index]);
    }
}

static bool search_folder(const Search *search, const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = list_entries(search, folder, error);
    if (!paths) {
        return false;
    }
    if (is_project(folder)) {
        return error_set(error,
                         "this is one submission, and not a class: `uirlab grade` takes one");
    }
    if (paths->len == 1 && is_wrapper(search, paths->pdata[0])) {
        return search_folder(search, paths->pdata[0], error);
    }
    gather(search, folder, paths);
    return paths->len > 0 || error_set(error, "it holds no submissions");
}

static bool search_path(Search *search, const char *path, GError **error) {
    if (is_folder(path)) {
        return search_folder(search, path, error);
    }
    if (!unpack_is_archive(path, NULL)) {
        return error_set(error, g_file_test(path, G_FILE_TEST_EXISTS)
                                    ? "this is neither a folder nor an archive"
                                    : "there is no such folder or file");
    }
    return (search->download->scratch = files_temporary_folder(error)) &&
           unpack_each(path, NULL, search->quota.mebibytes, note_member, search, error) &&
           search_folder(search, search->download->scratch, error);
}

Download *download_open(const char *path, Quota quota, const char *const *passed_over,
                        GError **error) {
    Download *download = g_new0(Download, 1);
    download->handins = g_ptr_array_new_with_free_func(handin_free);
    g_autoptr(GHashTable) faults = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Search search = {download, quota, passed_over, faults, 0, 0};
    g_autofree char *absolute = files_absolute(path);
    if (!search_path(&search, absolute, error)) {
        g_prefix_error(error, "%s: ", path);
        download_free(download);
        return NULL;
    }
    return download;
}

void download_discard_files(Download *download) {
    if (download->scratch) {
        files_remove(download->scratch);
    }
    g_clear_pointer(&download->scratch, g_free);
}

void download_free(Download *download) {
    download_discard_files(download);
    g_ptr_array_unref(download->handins);
    g_free(download);
}
