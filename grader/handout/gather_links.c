// Keeps a handout's pages whole, though it lacks some of those that they link to.

#include "handout/gather.h"

#include <string.h>

typedef struct {
    Snapshot *files, *manual;
    const char *page;
} Visit;

static bool holds(Snapshot *files, const char *path) {
    g_autofree char *folder = g_strconcat(path, "/", NULL);
    GTreeNode *inside = g_tree_lower_bound(files, folder);
    return g_tree_lookup(files, path) || (inside && g_str_has_prefix(file_path(inside), folder));
}

// The path that a link leads to, or NULL if it is no link to another file of the course.
static char *target_of(const GMatchInfo *match, const char *page) {
    g_autofree char *target = g_match_info_fetch_named(match, "target");
    if (!target || !*target || g_uri_peek_scheme(target)) {
        return NULL;
    }
    g_autofree char *from_top = g_strconcat("/", page, "/..", NULL);
    g_autofree char *path = g_canonicalize_filename(target, from_top);
    return g_strdup(path + 1);
}

// A week's lessons bring the pages that they need. Any page brings its pictures.
static gboolean bring_target(const GMatchInfo *match, GString *unwanted, void *context) {
    (void)unwanted;
    const Visit *visit = context;
    g_autofree char *path = target_of(match, visit->page);
    GBytes *contents = path ? g_tree_lookup(visit->manual, path) : NULL;
    if (contents &&
        (g_str_has_prefix(visit->page, "lessons/week") || !g_str_has_suffix(path, ".md"))) {
        snapshot_put(visit->files, path, contents);
    }
    return FALSE;
}

static gboolean mend_link(const GMatchInfo *match, GString *page, void *context) {
    const Visit *visit = context;
    g_autofree char *path = target_of(match, visit->page);
    g_autofree char *text = path && !holds(visit->files, path)
                                ? g_match_info_fetch_named(match, "text")
                                : g_match_info_fetch(match, 0);
    g_string_append(page, text);
    return FALSE;
}

// Code comes first in the pattern, so that `a[i](x)` is matched as code and not as a link.
static void visit_pages(Snapshot *files, Snapshot *manual, GRegexEvalCallback action) {
    g_autoptr(GRegex) link =
        g_regex_new("(?s:```.*?```)|`[^`]*`|"
                    "!?\\[(?<text>(?:`[^`]*`|[^][`])*)\\]\\((?<target>[^\\s)#]*)[^\\s)]*\\)",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(Snapshot) pages = snapshot_new();
    snapshot_put_all(pages, files);
    FOR_EACH_FILE(file, pages) {
        Visit visit = {files, manual, file_path(file)};
        if (!g_str_has_suffix(visit.page, ".md") || g_str_has_prefix(visit.page, "grader/")) {
            continue;
        }
        const char *text = g_bytes_get_data(file_contents(file), NULL);
        g_autofree char *mended = g_regex_replace_eval(link, text, -1, 0, 0, action, &visit, NULL);
        if (action == mend_link && mended) {
            snapshot_put_text(files, visit.page, mended);
        }
    }
}

void gather_links(Snapshot *files, Snapshot *manual) {
    visit_pages(files, manual, bring_target);
    visit_pages(files, manual, bring_target); // the pictures of the pages that have just come
    visit_pages(files, manual, mend_link);
}
