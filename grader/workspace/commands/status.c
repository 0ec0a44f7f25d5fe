// `uirlab status`: the weeks of the course, and the exercises of the present one.

#include "report/style.h"
#include "workspace/assess.h"
#include "workspace/entry.h"
#include "workspace/journal.h"

// `exercises` is NULL if the workspace does not build.
static void print_standing(const Workspace *workspace, const Week *week,
                           const GPtrArray *exercises) {
    int known = 0, passed = 0;
    for (guint index = 0; exercises && index < exercises->len; index++) {
        const Exercise *exercise = exercises->pdata[index];
        if (exercise->week == week->number && !exercise->is_stretch) {
            known += exercise->result.status != STATUS_SKIPPED;
            passed += exercise->result.status == STATUS_PASS;
        }
    }
    if (known > 0) {
        printf("%2d of %2d %sexercises pass; ", passed, known,
               workspace->language->layered ? "" : "testable ");
    }
    int score = journal_get(workspace, "score", week->name);
    if (score < 0) {
        puts("not graded yet");
    } else {
        printf("%d of %d points when last graded\n", score,
               journal_get(workspace, "max_score", week->name));
    }
}

static void print_weeks(const Workspace *workspace, const GPtrArray *exercises) {
    const GPtrArray *weeks = workspace->course->weeks;
    int width = 0;
    for (guint index = 0; index < weeks->len; index++) {
        width = MAX(width, (int)strlen(((const Week *)weeks->pdata[index])->title));
    }
    for (guint index = 0; index < weeks->len; index++) {
        const Week *week = weeks->pdata[index];
        printf("%s Week %-2d %-*s  ", week->number == workspace->week ? ">" : " ", week->number,
               width, week->title);
        if (week->number > workspace->week) {
            puts("not started");
        } else if (workspace->borrowed[week->number]) {
            puts("borrowed, for no points");
        } else {
            print_standing(workspace, week, exercises);
        }
    }
}

static void print_exercise(const Exercise *exercise, Style style) {
    Status status = exercise->result.status;
    const char *word = "fails", *colour = style.bad;
    if (status == STATUS_PASS) {
        word = "done", colour = style.good;
    } else if (status == STATUS_TODO) {
        word = "todo", colour = style.doubt;
    } else if (status_is_pending(status)) {
        word = "-", colour = style.faint;
    }
    printf("  %s%-5s%s %-5s %s%s\n", colour, word, style.plain, exercise->number, exercise->title,
           exercise->is_stretch ? " (stretch: optional)" : "");
}

static void print_exercises(const Workspace *workspace, const GPtrArray *exercises) {
    for (guint index = 0; index < exercises->len; index++) {
        const Exercise *exercise = exercises->pdata[index];
        if (exercise->week == workspace->week || status_is_failure(exercise->result.status)) {
            print_exercise(exercise, style_for(stdout));
        }
    }
    if (!workspace->language->layered) {
        puts("  A dash marks an exercise that no test program shows by itself.");
    }
    const Exercise *failing = exercises_first_failing(exercises);
    if (failing) {
        fputs("\nNext: ", stdout);
        exercise_print_heading(failing);
    } else {
        puts("\nNo exercise fails. `uirlab grade` gives your points.");
    }
}

static int show_status(Workspace *workspace, const char *word, void *context, GError **error) {
    (void)word, (void)context;
    g_autoptr(Mirror) mirror =
        mirror_build(workspace, MIRROR_CACHED, assess_options(workspace).jobs, error);
    g_autoptr(GPtrArray) exercises = mirror ? assess_exercises(mirror, error) : NULL;
    if (*error) {
        return EXIT_TROUBLE;
    }
    print_weeks(workspace, exercises);
    putchar('\n');
    if (exercises) {
        print_exercises(workspace, exercises);
    }
    assess_print_notices(mirror);
    return EXIT_PASSED;
}

int command_status(char **arguments) {
    const Syntax syntax = {
        .operands = "[DIR]",
        .summary = "Shows how far a workspace has come through the course.",
        .most_operands = 1,
    };
    return entry_run(syntax, arguments, show_status, NULL);
}
