// Decides whether to use colour.

#include "report/style.h"

#include <glib.h>
#include <unistd.h>

bool style_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

Style style_for(FILE *stream) {
    const char *refusal = g_getenv("NO_COLOR");
    if (!style_is_terminal(stream) || (refusal && *refusal)) {
        return (Style){"", "", "", "", "", ""};
    }
    return (Style){"\x1b[1;31m", "\x1b[1;32m", "\x1b[1;33m", "\x1b[1m", "\x1b[2m", "\x1b[0m"};
}
