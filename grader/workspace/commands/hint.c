// `uirlab hint`: one more hint each time, for the first exercise that fails.

#include "report/style.h"
#include "support/files.h"
#include "workspace/assess.h"
#include "workspace/entry.h"
#include "workspace/journal.h"

enum { MARGIN = 5, WIDTH = 80 };

// Starts at the margin, and breaks lines between words.
static void print_paragraph(const char *text) {
    g_auto(GStrv) words = g_strsplit_set(text, " \n", -1);
    long column = MARGIN;
    for (char **word = words; *word; word++) {
        long length = g_utf8_strlen(*word, -1);
        if (column > MARGIN) {
            bool fits = column + 1 + length <= WIDTH;
            printf("%s%*s", fits ? "" : "\n", fits ? 1 : MARGIN, "");
            column = fits ? column + 1 : MARGIN;
        }
        fputs(*word, stdout);
        column += length;
    }
    putchar('\n');
}

static void give_hint(const Workspace *workspace, const Exercise *exercise) {
    int count = (int)g_strv_length(exercise->hints);
    int seen = journal_get(workspace, "hints", exercise->number);
    int shown = seen < count ? MIN(MAX(seen, 0) + 1, count) : count;
    journal_set(workspace, "hints", exercise->number, shown);

    Style style = style_for(stdout);
    exercise_print_heading(exercise);
    for (int index = 0; index < shown; index++) {
        printf("\n%s%3d. ", index + 1 < shown ? style.faint : "", index + 1);
        print_paragraph(exercise->hints[index]);
        fputs(style.plain, stdout);
    }
    printf("\nThat was hint %d of %d. %s\n", shown, count,
           shown < count ? "Try it, and ask again if you need more."
                         : "There are no more; the week's lab sheet names the lesson to reread.");
}

// Without exercise tests, the fault may as well lie in a step that no program shows by itself.
static void print_other_suspects(const GPtrArray *exercises, const Exercise *failing) {
    guint end = 0;
    g_ptr_array_find((GPtrArray *)exercises, failing, &end);
    guint start = end;
    while (start > 0) {
        const Exercise *before = exercises->pdata[start - 1];
        if (before->week != failing->week || before->result.status != STATUS_SKIPPED) {
            break;
        }
        start--;
    }
    if (start < end) {
        puts("\nIt builds on these, which no test program shows by themselves:");
    }
    for (; start < end; start++) {
        const Exercise *exercise = exercises->pdata[start];
        printf("  uirlab hint %-5s %s\n", exercise->number, exercise->title);
    }
}

static int hint_first_failing(const Workspace *workspace, GError **error) {
    g_autoptr(Mirror) mirror =
        mirror_build(workspace, MIRROR_CACHED, assess_options(workspace).jobs, error);
    g_autoptr(GPtrArray) exercises = mirror ? assess_exercises(mirror, error) : NULL;
    const Exercise *failing = exercises ? exercises_first_failing(exercises) : NULL;
    if (failing) {
        give_hint(workspace, failing);
        print_other_suspects(exercises, failing);
    } else if (exercises) {
        puts("No exercise fails. `uirlab grade` shows any test program that still does,\n"
             "and `uirlab hint NUMBER` gives the hints of any exercise.");
    }
    if (mirror) {
        assess_print_notices(mirror);
    }
    return exercises ? EXIT_PASSED : EXIT_FAILED;
}

static int hint(Workspace *workspace, const char *number, void *context, GError **error) {
    (void)context;
    if (!number) {
        return hint_first_failing(workspace, error);
    }
    g_autoptr(GPtrArray) exercises = exercises_read(workspace, workspace->week, error);
    const Exercise *exercise = exercises ? exercises_find(exercises, number) : NULL;
    if (exercise) {
        give_hint(workspace, exercise);
    } else if (exercises) {
        error_set(error, "there is no exercise %s up to week %d; `uirlab status` lists them",
                  number, workspace->week);
    }
    return EXIT_PASSED;
}

int command_hint(char **arguments) {
    const Syntax syntax = {
        .operands = "[EXERCISE] [DIR]",
        .summary =
            "Gives the next hint for the first exercise that fails, or for one such as 1.3.\n"
            "Hints cost no points.",
        .most_operands = 2,
    };
    return entry_run(syntax, arguments, hint, NULL);
}
