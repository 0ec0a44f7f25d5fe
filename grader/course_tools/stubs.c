// Makes a student's exercise file from its solution.

#include "course_tools/stubs.h"

#include <string.h>

enum { COLUMN_LIMIT = 100 }; // as in .clang-format

bool stubs_is_stretch(const CItem *item) {
    return item->body && g_str_has_prefix(item->comment, STUBS_STRETCH);
}

char *stubs_exercise_of(const CItem *item) {
    const char *prefix = stubs_is_stretch(item) ? STUBS_STRETCH : STUBS_EXERCISE;
    if (!item->body || item->names->len == 0 || !g_str_has_prefix(item->comment, prefix)) {
        return NULL;
    }
    const char *number = item->comment + strlen(prefix);
    return g_strndup(number, strspn(number, "0123456789."));
}

// Whether nothing outside its file can use the item.
static bool is_private(const CItem *item) {
    const char *const starts[] = {"static ", "typedef ", "enum ", "#define "};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        if (g_str_has_prefix(item->code, starts[i])) {
            return true;
        }
    }
    return false;
}

// Keeps an item, and all that the part of it which a student sees refers to.
static void keep(const GArray *items, guint index, bool *is_kept) {
    if (is_kept[index]) {
        return;
    }
    is_kept[index] = true;
    const CItem *item = &g_array_index(items, CItem, index);
    g_autofree char *exercise = stubs_exercise_of(item);
    g_autoptr(GPtrArray) used = c_identifiers(item->code, exercise ? item->body : item->end);
    for (guint other = 0; other < items->len; other++) {
        GPtrArray *names = g_array_index(items, CItem, other).names;
        for (guint i = 0; i < names->len; i++) {
            if (g_ptr_array_find_with_equal_func(used, names->pdata[i], g_str_equal, NULL)) {
                keep(items, other, is_kept);
            }
        }
    }
}

// "(void)x, (void)y;", in as many statements as it takes to fit the page.
static void append_unused(GString *out, const CItem *function) {
    g_autoptr(GPtrArray) parameters = c_parameters(function);
    size_t line_start = out->len;
    for (guint i = 0; i < parameters->len; i++) {
        const char *name = parameters->pdata[i];
        if (out->len - line_start + strlen(", (void);") + strlen(name) > COLUMN_LIMIT) {
            line_start = g_string_append(out, ";\n")->len;
        }
        g_string_append_printf(out, "%s(void)%s", out->len == line_start ? "    " : ", ", name);
    }
    g_string_append(out, parameters->len > 0 ? ";\n" : "");
}

static void append_between(GString *out, const char *start, const char *end) {
    g_string_append_len(out, start, end - start);
}

char *stubs_generate(const char *solution) {
    g_autoptr(GArray) items = c_items_split(solution);
    bool *is_kept = g_new0(bool, items->len);
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *exercise = stubs_exercise_of(&g_array_index(items, CItem, i));
        if (exercise || !is_private(&g_array_index(items, CItem, i))) {
            keep(items, i, is_kept);
        }
    }
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++) {
        const CItem *item = &g_array_index(items, CItem, i);
        g_autofree char *exercise = stubs_exercise_of(item);
        if (exercise) {
            append_between(out, item->gap, item->body);
            g_string_append(out, "{\n");
            append_unused(out, item);
            if (stubs_is_stretch(item)) {
                g_string_append(out, "    return false;\n}\n");
            } else {
                g_string_append_printf(out, "    TODO(\"%s\");\n}\n", exercise);
            }
        } else if (is_kept[i]) {
            append_between(out, item->gap, item->end);
        }
    }
    g_free(is_kept);
    return g_string_free(out, false);
}

static const char probe_macro[] =
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#include <string.h>\n"
    "#define PROBE(number, name) static int was_entered; if (!was_entered) { \\\n"
    "    const char *stubs = getenv(\"" STUBS_VARIABLE "\"); \\\n"
    "    if (stubs && strstr(stubs, \" \" name \" \")) TODO(number); \\\n"
    "    if (!stubs) fputs(\"" STUBS_TRACE "\" number \"\\n\", stderr); \\\n"
    "    was_entered = 1; }\n"
    "#define STRETCH(number, name) const char *stubs = getenv(\"" STUBS_VARIABLE "\"); \\\n"
    "    if (stubs && strstr(stubs, \" \" name \" \")) return false;\n"
    "#line 1\n";

char *stubs_add_probes(const char *solution) {
    g_autoptr(GArray) items = c_items_split(solution);
    GString *out = g_string_new(probe_macro);
    for (guint i = 0; i < items->len; i++) {
        const CItem *item = &g_array_index(items, CItem, i);
        g_autofree char *exercise = stubs_exercise_of(item);
        append_between(out, item->gap, exercise ? item->body + 1 : item->end);
        if (exercise) {
            g_string_append_printf(out, " %s(\"%s\", \"%s\")",
                                   stubs_is_stretch(item) ? "STRETCH" : "PROBE", exercise,
                                   (char *)item->names->pdata[0]);
            append_between(out, item->body + 1, item->end);
        }
    }
    return g_string_free(out, false);
}
