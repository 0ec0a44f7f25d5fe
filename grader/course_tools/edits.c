// Find and replace in solution files, in memory.

#include "course_tools/edits.h"

bool edits_apply(Material *material, const char *origin, const cJSON *edit, GHashTable *changes) {
    const char *name = json_text(edit, "name"), *file = json_text(edit, "file");
    const char *find = json_text(edit, "find"), *replace = json_text(edit, "replace");
    if (!*find || !cJSON_IsString(json_field(edit, "replace")) || g_str_equal(find, replace)) {
        return material_problem(material, origin, 0,
                                "%s needs a \"find\" and a different \"replace\"", name);
    }
    int week = material_week_of(material, origin);
    g_autofree char *path = material_path(material, "solutions", week, file);
    if (!g_str_has_suffix(file, ".c") || strchr(file, '/') || !material_has(path)) {
        return material_problem(material, origin, 0,
                                "%s edits \"%s\", which is not one of this "
                                "week's solution files",
                                name, file);
    }
    const char *edited = g_hash_table_lookup(changes, path);
    g_autofree char *text = edited ? g_strdup(edited) : material_read(material, path);
    const char *at = text ? strstr(text, find) : NULL;
    if (!at || strstr(at + 1, find)) {
        return material_problem(material, origin, 0, "%s: its \"find\" %s in %s", name,
                                at ? "occurs more than once" : "does not occur", path);
    }
    char *changed = g_strdup_printf("%.*s%s%s", (int)(at - text), text, replace, at + strlen(find));
    g_hash_table_insert(changes, g_steal_pointer(&path), changed);
    return true;
}

bool edits_apply_weakest(Material *material, int last_week, GHashTable *changes) {
    bool applied = true;
    for (int week = 1; week <= last_week; week++) {
        g_autofree char *path = material_path(material, "tests", week, "weakest.json");
        if (!material_has(path)) {
            continue;
        }
        g_autoptr(cJSON) weakest = material_read_json(material, path);
        const cJSON *edits = json_field(weakest, "edits"), *edit;
        applied = applied && weakest;
        cJSON_ArrayForEach(edit, edits) {
            applied = edits_apply(material, path, edit, changes) && applied;
        }
    }
    return applied;
}
