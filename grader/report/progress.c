// Draws with only spaces and a carriage return, which every terminal has.

#include "report/progress.h"

#include "report/style.h"

enum { BAR_WIDTH = 24, REDRAW_MICROSECONDS = 50000, LOG_MICROSECONDS = 3 * G_USEC_PER_SEC };

Progress progress_new(FILE *stream) {
    return (Progress){
        .stream = stream,
        .redraws = style_is_terminal(stream),
        .shown_at = g_get_monotonic_time(),
        .stage = STAGE_TIMING, // so that the first stage is news
    };
}

// A terminal shows news at once.
static void draw(Progress *progress, const char *line, bool is_news) {
    gint64 now = g_get_monotonic_time();
    bool is_due = progress->redraws ? now - progress->shown_at >= REDRAW_MICROSECONDS || is_news
                                    : now - progress->shown_at >= LOG_MICROSECONDS;
    if (!is_due) {
        return;
    }
    progress->shown_at = now;
    if (progress->redraws) {
        progress->width = fprintf(progress->stream, "\r%-*s", progress->width, line) - 1;
    } else {
        fprintf(progress->stream, "%s\n", line);
    }
}

static char *describe_count(const char *work, size_t done, size_t total, const char *note) {
    g_autofree char *bar = g_strnfill(BAR_WIDTH * done / total, '#');
    return g_strdup_printf("%s [%-*s] %zu of %zu, %s", work, BAR_WIDTH, bar, done, total, note);
}

static char *describe(const GradeProgress *state) {
    if (state->stage == STAGE_PREPARING || state->tests == 0) {
        return g_strdup("building");
    }
    g_autofree char *failures = g_strdup_printf("%zu failed", state->failed);
    return describe_count(state->stage == STAGE_TIMING ? "timing " : "testing", state->finished,
                          state->tests, failures);
}

void progress_show(const GradeProgress *state, void *context) {
    Progress *progress = context;
    g_autofree char *line = describe(state);
    draw(progress, line, state->stage != progress->stage);
    progress->stage = state->stage;
}

void progress_show_count(Progress *progress, const char *work, size_t done, size_t total,
                         const char *note) {
    g_autofree char *line = describe_count(work, done, total, note);
    draw(progress, line, false);
}

void progress_clear(Progress *progress) {
    if (progress->width > 0) {
        fprintf(progress->stream, "\r%*s\r", progress->width + (int)strlen("^C"), "");
        progress->width = 0;
    }
}
