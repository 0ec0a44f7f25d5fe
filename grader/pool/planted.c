// Builds the planted bugs, and stores each as a submission whose one file is `compile`.

#include "pool/pool.h"

#include "class/intake/sources.h"
#include "course_tools/bugs.h"
#include "handout/handout.h"
#include "report/progress.h"
#include "support/files.h"
#include "support/text.h"

#include <unistd.h>

// By default, every bug that some program of the course catches.
static bool is_chosen(const PoolRules *rules, const cJSON *bug) {
    const char *caught_by = json_text(bug, "caught_by");
    return rules->bugs ? g_strv_contains((const char *const *)rules->bugs, json_text(bug, "name"))
                       : g_regex_match_simple("^(run|render|simplify)/", caught_by, 0, 0);
}

static bool plant(Pool *pool, Material *material, const char *name, GError **error) {
    g_autofree char *home = material_scratch(material);
    g_autofree char *compiler = g_build_filename(home, "compile", NULL);
    if (!bugs_plant(material, pool->settings.week, name, home)) {
        return error_set(error, "the planted bug %s does not build", name);
    }
    g_autoptr(Snapshot) files = snapshot_new();
    char *digest = snapshot_put_file(files, "compile", compiler, error)
                       ? sources_store(files, pool->settings.store, error)
                       : NULL;
    files_remove(home);
    g_array_append_val(pool->bugs, ((Rival){.name = text_safe_line(name), .digest = digest}));
    return digest != NULL;
}

static bool plant_chosen(Pool *pool, Material *material, GError **error) {
    int week = pool->settings.week;
    g_autofree char *path = material_path(material, "tests", week, "bugs.json");
    g_autoptr(cJSON) list = json_file_read(path, 1, error);
    for (char **name = pool->rules.bugs; list && name && *name; name++) {
        if (!bugs_has(material, week, *name)) {
            return error_set(error, "week %d has no planted bug called %s", week, *name);
        }
    }
    const cJSON *bugs = json_field(list, "bugs"), *bug;
    Progress progress = progress_new(stderr);
    size_t seen = 0;
    bool planted = list != NULL;
    cJSON_ArrayForEach(bug, bugs) {
        progress_show_count(&progress, "planting", seen++, (size_t)cJSON_GetArraySize(bugs),
                            "bugs");
        planted = planted && (!is_chosen(&pool->rules, bug) ||
                              plant(pool, material, json_text(bug, "name"), error));
    }
    progress_clear(&progress);
    return planted;
}

bool pool_plant_bugs(Pool *pool, GError **error) {
    if (pool->rules.bug_points == 0) {
        return true;
    }
    if (handout_is_at(pool->course->root)) {
        return error_set(error, "a handout has no planted bugs, so they can have no points");
    }
    g_autofree char *here = g_get_current_dir(); // which material_open leaves
    Material material;
    bool planted = material_open(&material, pool->course, pool->dispatch.jobs) ||
                   error_set(error, "the planted bugs cannot be built");
    planted = planted && plant_chosen(pool, &material, error);
    material_close(&material);
    return (chdir(here) == 0 || !planted || error_set(error, "cannot go back to %s", here)) &&
           planted;
}
