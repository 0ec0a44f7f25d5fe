// Follows a page's links as a Git host would.

#include "course_tools/links.h"

// "## Code it!" is "code-it".
static char *anchor_of(const char *heading) {
    g_autofree char *lower = g_utf8_strdown(heading + strspn(heading, "# "), -1);
    g_auto(GStrv) kept = markdown_matches("([\\w -]+)", g_strchomp(lower));
    return g_strdelimit(g_strjoinv("", kept), " ", '-');
}

static bool has_heading(Material *material, const char *path, const char *anchor) {
    g_autoptr(Page) page = page_read(material, path);
    for (int i = 0; page && i < page->count; i++) {
        if (page->kinds[i] == LINE_PROSE && page->lines[i][0] == '#') {
            g_autofree char *candidate = anchor_of(page->lines[i]);
            if (g_str_equal(candidate, anchor)) {
                return true;
            }
        }
    }
    return false;
}

// Dark lines on no background vanish on a dark page.
static bool has_white_background(Material *material, const char *path) {
    g_autofree char *svg = material_read(material, path);
    return svg && g_regex_match_simple("(fill|background[-a-z]*)[=:][ \"']*(white|#fff(fff)?)\\b",
                                       svg, G_REGEX_CASELESS, 0);
}

static void check_target(Material *material, const Page *page, int line, const char *target) {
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
               !has_heading(material, path, parts[1])) {
        material_problem(material, page->path, line, "%s leads to no heading", target);
    } else if (g_str_has_suffix(path, ".svg") && !has_white_background(material, path)) {
        material_problem(material, page->path, line, "%s needs a white background", target);
    }
}

int links_check(Material *material, const Page *page) {
    int pictures = 0;
    for (int i = 0; i < page->count; i++) {
        g_auto(GStrv) marker = page_marker(page, i);
        if (page->kinds[i] != LINE_PROSE || marker) {
            continue;
        }
        g_auto(GStrv) pieces = g_regex_split_simple("`[^`]*`", page->lines[i], 0, 0);
        g_autofree char *prose = g_strjoinv("", pieces);
        g_auto(GStrv) targets =
            markdown_matches("(?:\\]\\(|\\b(?:src|href)=\"|^\\[[^]^]+\\]: +)([^\\s)\"]+)", prose);
        for (char **target = targets; *target; target++) {
            check_target(material, page, i + 1, *target);
            pictures += g_regex_match_simple("\\.(svg|png)$", *target, G_REGEX_CASELESS, 0);
        }
    }
    return pictures;
}
