// `uirlab export similarity`: writes out the code that each student wrote, in the two shapes that
// similarity checkers take. JPlag wants a folder for each submission, and Dolos a file.

#include "class/intake/sources.h"
#include "commands/commands.h"
#include "commands/options.h"
#include "export/export.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/text.h"
#include "workspace/kit.h"

#include <errno.h>
#include <glib/gstdio.h>

// solutions/ is public, so it takes part as one more submission.
#define REFERENCE_NAME "REFERENCE"

enum { LONGEST_NAME = 48 }; // in characters, so that it fits a file's name in any script

static const struct {
    const char *language, *ending;
    const char *endings[5]; // of the files that count as written in it
} languages[] = {
    {"c", ".c", {".c", ".h", ".inc"}},
    {"python", ".py", {".py"}},
    {"ocaml", ".ml", {".ml", ".mli", ".mll", ".mly"}},
};

typedef struct {
    const char *folder;
    Kit kit;          // what the course hands out, in every language
    GHashTable *used; // the names of the submissions so far, in lower case
    int written, refused;
} Collection;

// An index into `languages`, or -1.
static int language_of(const char *path) {
    for (size_t index = 0; index < G_N_ELEMENTS(languages); index++) {
        for (const char *const *ending = languages[index].endings; *ending; ending++) {
            if (g_str_has_suffix(path, *ending)) {
                return (int)index;
            }
        }
    }
    return -1;
}

static bool write_in(const char *folder, const char *relative, GBytes *contents, GError **error) {
    g_autofree char *path = g_build_filename(folder, relative, NULL);
    return contents_write(contents, path, error);
}

// Writes JPLAG/FILE... and, for each language that is used, DOLOS.ENDING with its files joined.
static bool write_code(const char *folder, Snapshot *code, const char *jplag, const char *dolos,
                       GError **error) {
    g_autoptr(GHashTable) joined =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_byte_array_unref);
    FOR_EACH_FILE(file, code) {
        int language = language_of(file_path(file));
        if (language < 0) {
            continue;
        }
        g_autofree char *relative = g_build_filename(jplag, file_path(file), NULL);
        if (!write_in(folder, relative, file_contents(file), error)) {
            return false;
        }
        char *ending = (char *)languages[language].ending;
        if (!g_hash_table_contains(joined, ending)) {
            g_hash_table_insert(joined, ending, g_byte_array_new());
        }
        gsize length;
        const guint8 *bytes = g_bytes_get_data(file_contents(file), &length);
        GByteArray *all = g_byte_array_append(g_hash_table_lookup(joined, ending), bytes, length);
        g_byte_array_append(all, (const guint8 *)"\n", 1);
    }
    GHashTableIter walk;
    g_hash_table_iter_init(&walk, joined);
    for (void *ending, *value; g_hash_table_iter_next(&walk, &ending, &value);) {
        const GByteArray *all = value;
        g_autofree char *relative = g_strconcat(dolos, ending, NULL);
        g_autoptr(GBytes) contents = g_bytes_new_static(all->data, all->len);
        if (!write_in(folder, relative, contents, error)) {
            return false;
        }
    }
    return true;
}

static bool write_submission(const Collection *collection, Snapshot *code, const char *name,
                             GError **error) {
    g_autofree char *jplag = g_build_filename("jplag", name, NULL);
    g_autofree char *dolos = g_build_filename("dolos", name, NULL);
    return write_code(collection->folder, code, jplag, dolos, error);
}

// Given files are graded as the course has them, so whatever is in them is nobody's work.
static Snapshot *own_code(const Kit *kit, Snapshot *files) {
    Snapshot *own = snapshot_new();
    FOR_EACH_FILE(file, files) {
        const char *path = file_path(file);
        GBytes *untouched = g_tree_lookup(kit->starting, path);
        if (language_of(path) >= 0 && !g_str_has_prefix(path, ".uirlab/") &&
            !g_tree_lookup(kit->given, path) &&
            !(untouched && contents_same_text(untouched, file_contents(file)))) {
            snapshot_put(own, path, file_contents(file));
        }
    }
    return own;
}

// A name that no shell or file system reads as anything else, and that no other submission has.
static char *name_for(Collection *collection, const Handin *handin) {
    bool has_name = *handin->name && !g_str_equal(handin->name, handin->id);
    g_autofree char *full = g_strconcat(handin->id, has_name ? "_" : NULL, handin->name, NULL);
    g_autoptr(GString) plain = g_string_new(NULL);
    const char *next = full;
    for (int count = 0; *next && count < LONGEST_NAME; count++, next = g_utf8_next_char(next)) {
        gunichar letter = g_utf8_get_char(next);
        bool stays = g_unichar_isalnum(letter) || (count > 0 && letter == '-');
        g_string_append_unichar(plain, stays ? letter : '_');
    }
    for (int copy = 1;; copy++) {
        char *name = copy == 1 ? g_strdup(plain->str) : g_strdup_printf("%s_%d", plain->str, copy);
        if (g_hash_table_add(collection->used, g_utf8_strdown(name, -1))) {
            return name;
        }
        g_free(name);
    }
}

static bool add_handin(Collection *collection, const Handin *handin, GError **error) {
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Sources) sources = sources_read(handin, USUAL_QUOTA, &refusal);
    g_autoptr(Snapshot) own = sources ? own_code(&collection->kit, sources->files) : NULL;
    if (!own || g_tree_nnodes(own) == 0) {
        g_autofree char *reason =
            text_safe_line(own ? "it has no C, Python or OCaml of its own" : refusal->message);
        printf("Left out %s: %s.\n", handin->label, reason);
        collection->refused++;
        return true;
    }
    g_autofree char *name = name_for(collection, handin);
    collection->written++;
    return write_submission(collection, own, name, error);
}

// Fills the kit, and writes the starter's code and the reference's.
static bool add_course(Collection *collection, int week, GError **error) {
    g_autoptr(Workspace) workspace = workspace_new(".", error);
    if (!workspace) {
        return false;
    }
    workspace->week = week ? week : course_last_week(workspace->course)->number;
    if (!course_week(workspace->course, workspace->week, error)) {
        return false;
    }
    g_autoptr(Snapshot) solved = snapshot_new();
    for (int number = 1; number <= workspace->week; number++) {
        g_auto(Kit) reference = kit_new();
        if (!kit_add_reference(&reference, workspace, number, error)) {
            return false;
        }
        FOR_EACH_FILE(file, reference.given) {
            snapshot_put(solved, file_path(file) + strlen(".uirlab/borrowed/"),
                         file_contents(file));
        }
    }
    for (size_t index = 0; index < G_N_ELEMENTS(languages); index++) {
        workspace->language = language_named(languages[index].language, NULL);
        if (!kit_add_all(&collection->kit, workspace, error)) {
            return false;
        }
    }
    g_hash_table_add(collection->used, g_ascii_strdown(REFERENCE_NAME, -1));
    return write_code(collection->folder, collection->kit.starting, "starter", "starter", error) &&
           write_submission(collection, solved, REFERENCE_NAME, error);
}

static bool fill(Collection *collection, const char *submissions, int week, GError **error) {
    g_autofree char *own = files_absolute(collection->folder);
    g_autoptr(Download) download =
        download_open(submissions, USUAL_QUOTA, (const char *const[]){own, NULL}, error);
    bool filled = download && add_course(collection, week, error);
    for (guint index = 0; filled && index < download->handins->len; index++) {
        filled = add_handin(collection, download->handins->pdata[index], error) &&
                 (!interrupt_signal() || error_set(error, "interrupted"));
    }
    return filled;
}

static void print_advice(const Collection *collection) {
    g_autofree char *word = text_shell_word(collection->folder);
    g_autofree char *shown = text_safe_line(word);
    printf("Wrote %d submissions and the reference into %s; %d were left out. There, for C:\n"
           "  java -jar jplag.jar -l c -bc starter jplag\n"
           "  dolos run -l c --ignore starter.c dolos/*.c\n",
           collection->written, shown, collection->refused);
}

static bool write_folder(const char *submissions, int week, const char *folder, GError **error) {
    if (g_mkdir(folder, 0700) != 0) {
        return error_set(error, "cannot make the new folder %s: %s", folder, g_strerror(errno));
    }
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Collection collection = {.folder = folder, .kit = kit_new(), .used = used};
    bool filled = fill(&collection, submissions, week, error);
    if (filled) {
        print_advice(&collection);
    } else {
        files_remove(folder); // half a class would look like all of it
    }
    kit_free(&collection.kit);
    return filled;
}

int export_similarity(char **arguments) {
    g_autofree char *week_text = NULL;
    g_autofree char *folder = NULL;
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"week", 'w', 0, text, &week_text, "Take the starter up to week N (default: all)", "N"},
        {"out", 'o', 0, text, &folder, "Make this folder (default: similarity)", "DIR"},
        {0},
    };
    const Syntax syntax = {
        .operands = "SUBMISSIONS",
        .summary = "Writes out the code that each student wrote, for JPlag or Dolos to compare.\n"
                   "SUBMISSIONS is as for `uirlab class`. Nothing in it is run.",
        .most_operands = 1,
        .entries = entries,
    };
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) operands = options_parse(&syntax, arguments, &error);
    uint64_t week = 0;
    bool written =
        operands && options_number("--week", week_text, 1, MOST_WEEKS, &week, &error) &&
        (operands[0] || error_set(&error, "say which folder or download holds the submissions")) &&
        write_folder(operands[0], (int)week, folder ? folder : "similarity", &error);
    return written ? EXIT_PASSED : options_complain("%s", error->message);
}
