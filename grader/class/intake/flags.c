// This finds a copy that was moved, indented anew or given other comments. One with other names in
// it is for a similarity check to find.

#include "class/intake/flags.h"

#include "support/text.h"
#include "workspace/workspace.h"

enum {
    LEAST_LINE_BYTES = 20, // anybody might write a shorter line
    LEAST_LINES = 12,      // or a shorter file
    COPIED_PERCENT = 80,
};

typedef struct {
    char *path;
    guint line_count;
} Original;

struct Answers {
    GPtrArray *originals;
    GHashTable *lines; // each leads to its Original
};

// The long lines of code, with no white space.
static GPtrArray *telling_lines(GBytes *contents) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    Span rest = {g_bytes_get_data(contents, NULL), g_bytes_get_size(contents)};
    g_autoptr(GString) code = g_string_new(NULL);
    for (Span line; text_next_line(&rest, &line);) {
        g_string_truncate(code, 0);
        for (const char *cursor = line.start;
             cursor < line.start + line.length && !(cursor[0] == '/' && cursor[1] == '/');
             cursor++) {
            if (!g_ascii_isspace(*cursor)) {
                g_string_append_c(code, *cursor);
            }
        }
        if (code->len >= LEAST_LINE_BYTES && code->str[0] != '#') {
            g_ptr_array_add(lines, g_strdup(code->str));
        }
    }
    return lines;
}

static void original_free(void *pointer) {
    g_free(((Original *)pointer)->path);
    g_free(pointer);
}

// Lines of the starter go in first, and lead to nothing.
static void add_lines(Answers *answers, const Course *course, const char *name, bool are_answers) {
    g_autofree char *folder = g_build_filename(course->root, name, NULL);
    g_autoptr(Snapshot) files = snapshot_take(folder, TAKE_CODE, NULL);
    for (GTreeNode *file = files ? g_tree_node_first(files) : NULL; file;
         file = g_tree_node_next(file)) {
        Original *original = g_new(Original, 1);
        *original = (Original){g_build_filename(name, file_path(file), NULL), 0};
        g_ptr_array_add(answers->originals, original);
        g_autoptr(GPtrArray) lines = telling_lines(file_contents(file));
        for (guint index = 0; index < lines->len; index++) {
            if (!g_hash_table_contains(answers->lines, lines->pdata[index])) {
                g_hash_table_insert(answers->lines, g_strdup(lines->pdata[index]),
                                    are_answers ? original : NULL);
                original->line_count += are_answers;
            }
        }
    }
}

Answers *answers_read(const Course *course) {
    Answers *answers = g_new(Answers, 1);
    *answers = (Answers){g_ptr_array_new_with_free_func(original_free),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    add_lines(answers, course, "starter", false);
    add_lines(answers, course, "solutions", true);
    return answers;
}

void answers_free(Answers *answers) {
    g_ptr_array_unref(answers->originals);
    g_hash_table_unref(answers->lines);
    g_free(answers);
}

// For each Original, how many of its lines the files have. What a workspace borrowed is not built.
static GHashTable *count_copied_lines(const Answers *answers, Snapshot *files) {
    GHashTable *counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    bool is_workspace = g_tree_lookup(files, WORKSPACE_STATE) != NULL;
    FOR_EACH_FILE(file, files) {
        if (is_workspace && g_str_has_prefix(file_path(file), ".uirlab/")) {
            continue;
        }
        g_autoptr(GPtrArray) lines = telling_lines(file_contents(file));
        for (guint index = 0; index < lines->len; index++) {
            void *line, *original;
            if (g_hash_table_lookup_extended(answers->lines, lines->pdata[index], &line,
                                             &original) &&
                original && g_hash_table_add(seen, line)) {
                guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, original));
                g_hash_table_insert(counts, original, GUINT_TO_POINTER(count + 1));
            }
        }
    }
    return counts;
}

static char *and_more(guint count) {
    return count > 1 ? g_strdup_printf(" and %u more", count - 1) : g_strdup("");
}

static void flag_copied_source(const Answers *answers, Snapshot *files, GPtrArray *flags) {
    g_autoptr(GHashTable) counts = count_copied_lines(answers, files);
    const Original *first = NULL;
    guint copied = 0;
    for (guint index = 0; index < answers->originals->len; index++) {
        const Original *original = answers->originals->pdata[index];
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, original));
        if (count >= LEAST_LINES && 100 * count >= COPIED_PERCENT * original->line_count &&
            copied++ == 0) {
            first = original;
        }
    }
    g_autofree char *more = and_more(copied);
    if (first) {
        g_ptr_array_add(flags, g_strdup_printf("has a copy of the reference's source: %s%s",
                                               first->path, more));
    }
}

// A handout's reference is C from wasm2c, which is text and builds like any other source.
static void flag_translated_reference(Snapshot *files, GPtrArray *flags) {
    FOR_EACH_FILE(file, files) {
        if (strstr(g_bytes_get_data(file_contents(file), NULL), "wasm_rt_trap(")) {
            g_autofree char *path = text_safe_line(file_path(file));
            g_ptr_array_add(flags, g_strdup_printf("carries a copy of the reference: %s", path));
            return;
        }
    }
}

void flags_find(const Answers *answers, const Sources *sources, GPtrArray *flags) {
    if (sources->reference_copy) {
        g_ptr_array_add(
            flags, g_strdup_printf("carries a copy of the reference: %s", sources->reference_copy));
    }
    if (sources->built->len > (sources->reference_copy ? 1 : 0)) {
        g_autofree char *more = and_more(sources->built->len);
        g_ptr_array_add(flags, g_strdup_printf("carries a built program, which was not used: %s%s",
                                               (const char *)sources->built->pdata[0], more));
    }
    flag_translated_reference(sources->files, flags);
    flag_copied_source(answers, sources->files, flags);
}
