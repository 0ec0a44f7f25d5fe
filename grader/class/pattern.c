// The compiled patterns are kept until the program ends.

#include "class/pattern.h"

static const GRegex *compiled(const char *pattern) {
    static GMutex lock;
    static GData *known;
    g_mutex_lock(&lock);
    GRegex *regex = g_datalist_get_data(&known, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, G_REGEX_DUPNAMES | G_REGEX_DOTALL, 0, NULL);
        g_datalist_set_data(&known, pattern, regex);
    }
    g_mutex_unlock(&lock);
    return regex;
}

GMatchInfo *pattern_match(const char *pattern, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    return g_utf8_validate(text, -1, NULL) && g_regex_match(compiled(pattern), text, 0, &match)
               ? g_steal_pointer(&match)
               : NULL;
}

bool pattern_fits(const char *pattern, const char *text) {
    g_autoptr(GMatchInfo) match = pattern_match(pattern, text);
    return match != NULL;
}

char *pattern_part(const GMatchInfo *match, const char *name) {
    char *text = g_match_info_fetch_named(match, name);
    return text ? text : g_strdup("");
}

bool pattern_has_part(const GMatchInfo *match, const char *name) {
    g_autofree char *text = pattern_part(match, name);
    return *text != '\0';
}
