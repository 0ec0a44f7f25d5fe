// Splits pages into lines and finds their fences and markers.

#include "course_tools/markdown.h"

// Backticks that come again on the line are inline code.
static bool opens_block(const char *line) {
    size_t ticks = strspn(line, "`");
    return g_str_has_prefix(line, "~~~") || (ticks >= 3 && !strchr(line + ticks, '`'));
}

// Returns the index of a fence that is never closed, or -1.
static int classify(Page *page) {
    int opening = -1;
    size_t width = 0;
    char fence[2] = "";
    for (int i = 0; i < page->count; i++) {
        const char *line = page->lines[i] + strspn(page->lines[i], " ");
        if (opening >= 0) {
            size_t run = strspn(line, fence);
            bool closes = run >= width && line[run + strspn(line + run, " ")] == '\0';
            page->kinds[i] = closes ? LINE_CLOSES_BLOCK : LINE_IN_BLOCK;
            opening = closes ? -1 : opening;
        } else if (opens_block(line)) {
            page->kinds[i] = LINE_OPENS_BLOCK;
            opening = i;
            fence[0] = line[0];
            width = strspn(line, fence);
        }
    }
    return opening;
}

Page *page_read(Material *material, const char *path) {
    g_autofree char *text = material_read(material, path);
    if (!text) {
        return NULL;
    }
    Page *page = g_new(Page, 1);
    *page = (Page){g_strdup(path), g_path_get_dirname(path), .lines = g_strsplit(text, "\n", -1)};
    page->count = (int)g_strv_length(page->lines);
    page->kinds = g_new0(LineKind, (size_t)page->count);
    int unclosed = classify(page);
    if (unclosed >= 0) {
        material_problem(material, path, unclosed + 1, "this block is never closed");
        page_free(page);
        return NULL;
    }
    return page;
}

void page_free(Page *page) {
    g_free(page->path);
    g_free(page->folder);
    g_strfreev(page->lines);
    g_free(page->kinds);
    g_free(page);
}

char **page_marker(const Page *page, int index) {
    if (page->kinds[index] != LINE_PROSE || !strstr(page->lines[index], "<!--")) {
        return NULL;
    }
    g_auto(GStrv) parts =
        markdown_matches("^ *<!-- *([a-z]+): *(\\S.*?) *--> *$", page->lines[index]);
    return parts[0] ? g_steal_pointer(&parts) : NULL;
}

GPtrArray *pages_of_week(const Material *material, int week) {
    if (week >= 0) {
        g_autofree char *folder = material_path(material, "lessons", week, NULL);
        return material_list(folder, "*.md");
    }
    GPtrArray *paths = material_list("", "*.md");
    g_ptr_array_extend_and_steal(paths, material_list("docs", "*.md"));
    g_ptr_array_extend_and_steal(paths, material_list("lessons", "*.md"));
    return paths;
}

char **markdown_matches(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *groups = g_ptr_array_new();
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        for (int group = 1; group <= g_regex_get_capture_count(regex); group++) {
            g_ptr_array_add(groups, g_match_info_fetch(match, group));
        }
    }
    g_ptr_array_add(groups, NULL);
    return (char **)g_ptr_array_free(groups, false);
}
