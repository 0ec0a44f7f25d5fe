// Small things that several steps need.

#include "class/class.h"

#include "support/text.h"

const char *standing_name(Standing standing) {
    static const char *const names[STANDING_COUNT] = {"graded",     "late",      "build_error",
                                                      "overridden", "pending",   "missing",
                                                      "duplicate",  "unmatched", "refused"};
    return names[standing];
}

void class_remark(GPtrArray *remarks, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(remarks, text_safe_line(g_strstrip(g_strdelimit(text, "\n", ' '))));
}

char *class_join(const GPtrArray *remarks, const char *separator) {
    GString *text = g_string_new(NULL);
    for (guint index = 0; index < remarks->len; index++) {
        g_string_append_printf(text, "%s%s", index ? separator : "", (char *)remarks->pdata[index]);
    }
    return g_string_free(text, FALSE);
}

char *class_path(const Class *class, const char *relative) {
    return g_build_filename(class->options->out, relative, NULL);
}

int class_scale(const Class *class, int score) {
    int64_t full = class->roster ? class->roster->hundredths : 0;
    full = class->policy->hundredths ? class->policy->hundredths : full;
    full = full ? full : 100 * (int64_t) class->max_score;
    return score == NO_SCORE ? NO_SCORE : (int)MIN(full * score / class->max_score, G_MAXINT);
}
