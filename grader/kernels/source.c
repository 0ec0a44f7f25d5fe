// Reads C only as far as patterns can, and errs on the side of building a kernel by itself.

#include "kernels/source.h"

#include <glib.h>

// Pasted tokens could spell any of the others, and so could a word that a backslash splits.
static const char reaches_outside[] =
    "pragma(?![ \\t]+(omp|unroll|nounroll|STDC|clang[ \\t]+(loop|fp)|GCC[ \\t]+(unroll|ivdep))\\b)"
    "|_Pragma|asm|constructor|ifunc|section|include[ \\t]*+[^<]|include[ \\t]*<[^></]*+[</]"
    "|##|%:|CONCAT|[\\w#%:]\\\\\\s*[\\r\\n][\\w#%:\\\\]|\\x00";

static const char next_include[] =
    "(?>\\s+|//[^\\r\\n\\\\]*[\\r\\n]|/\\*[^\\\\]*?\\*/)*+#[ \\t]*include[ \\t]*"
    "<((std(align|bool|def|int|io|lib)|assert|float|inttypes|limits|math|string"
    "|omp|immintrin|arm_neon)\\.h)>(?=[ \\t]*(\\r|\\n|//))";

bool source_is_self_contained(Span text) {
    g_autoptr(GRegex) pattern = g_regex_new(reaches_outside, G_REGEX_RAW, 0, NULL);
    g_autoptr(GError) error = NULL;
    return !g_regex_match_full(pattern, text.start, (gssize)text.length, 0, 0, NULL, &error) &&
           !error;
}

char *source_prelude(Span text) {
    g_autoptr(GRegex) pattern = g_regex_new(next_include, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *prelude = g_string_new(NULL);
    g_regex_match_full(pattern, text.start, (gssize)text.length, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *header = g_match_info_fetch(match, 1);
        g_string_append_printf(prelude, "#include <%s>\n", header);
    }
    return g_string_free(prelude, FALSE);
}

Span source_line(Span text, size_t number) {
    Span line = {"", 0};
    for (size_t seen = 0; seen < number; seen++) {
        if (!text_next_line(&text, &line)) {
            return (Span){"", 0};
        }
    }
    return line;
}
