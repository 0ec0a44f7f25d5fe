// Follows a page's links as a Git host would.

#include "course_tools/links.h"

// "## Code it!" is "code-it".
static char *anchor_of(const char *heading) {
    g_autofree char *lower = g_utf8_strdown(heading + strspn(heading, "# "), -1);
    g_auto(GStrv) kept = markdown_matches("([\\w -]+)", g_strchomp(lower));
    return g_strdelimit(g_strjoinv("", kept), " ", '-');
}

typedef struct {
    Material *material;
    const Page *page;
    GHashTable *anchors; // "PATH#anchor" for each heading of the pages read so far, and each "PATH"
} Follower;

static bool has_heading(const Follower *follower, const char *path, const char *anchor) {
    bool is_new = g_hash_table_add(follower->anchors, g_strdup(path));
    g_autoptr(Page) page = is_new ? page_read(follower->material, path) : NULL;
    for (int i = 0; page && i < page->count; i++) {
        if (page->kinds[i] == LINE_PROSE && page->lines[i][0] == '#') {
            g_autofree char *own = anchor_of(page->lines[i]);
            g_hash_table_add(follower->anchors, g_strconcat(path, "#", own, NULL));
        }
    }
    g_autofree char *wanted = g_strconcat(path, "#", anchor, NULL);
    return g_hash_table_contains(follower->anchors, wanted);
}

// Dark lines on no background vanish on a dark page.
static bool has_white_background(Material *material, const char *path) {
    g_autofree char *svg = material_read(material, path);
    return svg && g_regex_match_simple("(fill|background[-a-z]*)[=:][ \"']*(white|#fff(fff)?)\\b",
                                       svg, G_REGEX_CASELESS, 0);
}

static void check_target(const Follower *follower, int line, const char *target) {
    Material *material = follower->material;
    const Page *page = follower->page;
    if (g_uri_peek_scheme(target)) {
        return;
    }
    g_auto(GStrv) parts = g_strsplit(target, "#", 2);
    g_autofree char *name = g_uri_unescape_string(parts[0], NULL);
    g_autofree char *path = *parts[0] ? g_build_filename(page->folder, name ? name : parts[0], NULL)
                                      : g_strdup(page->path);
    g_autofree char *full = g_canonicalize_filename(path, material->root);
    if (!material_has(path) || !g_str_has_prefix(full, material->root)) {
        material_problem(material, page->path, line, "%s is not in the course", parts[0]);
    } else if (parts[1] && g_str_has_suffix(path, ".md") &&
               !has_heading(follower, path, parts[1])) {
        material_problem(material, page->path, line, "%s leads to no heading", target);
    } else if (g_str_has_suffix(path, ".svg") && !has_white_background(material, path)) {
        material_problem(material, page->path, line, "%s needs a white background", target);
    }
}

int links_check(Material *material, const Page *page) {
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Follower follower = {material, page, anchors};
    g_autoptr(GRegex) code = g_regex_new("`[^`]*`", 0, 0, NULL);
    int pictures = 0;
    for (int i = 0; i < page->count; i++) {
        g_auto(GStrv) marker = page_marker(page, i);
        if (page->kinds[i] != LINE_PROSE || marker) {
            continue;
        }
        g_autofree char *prose = g_regex_replace_literal(code, page->lines[i], -1, 0, "", 0, NULL);
        g_auto(GStrv) targets =
            markdown_matches("(?:\\]\\(|\\b(?:src|href)=\"|^\\[[^]^]+\\]: +)([^\\s)\"]+)", prose);
        for (char **target = targets; *target; target++) {
            check_target(&follower, i + 1, *target);
            pictures += g_regex_match_simple("\\.(svg|png)$", *target, G_REGEX_CASELESS, 0);
        }
    }
    return pictures;
}
