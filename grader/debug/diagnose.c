// On a small program several faults may give the same bits, and a wrong bool fits nearly any. So a
// fault that fits is only a guess, until the compiler also shows it on a program made for it.

#include "debug/diagnose.h"

#include "debug/evidence.h"
#include "report/style.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/text.h"

enum { CAUSES_FORMAT = 1, PAGE_WIDTH = 96 };

#define CAUSES_FILE "grader/debug/causes.json"

static bool gives(const Evidence *evidence, const cJSON *prediction) {
    Result result = evidence_judge(evidence, prediction);
    bool same = result.status == STATUS_PASS;
    result_free(&result);
    return same;
}

// A compiler that says MATCH to everything agrees with every prediction, the right one too.
static bool shows_on_probe(const Evidence *first, const char *probe, const char *how) {
    g_autoptr(GString) program = g_string_new(probe);
    g_autoptr(Evidence) evidence = evidence_gather(first->target, first->kind, program, NULL);
    const cJSON *suspects = evidence ? json_field(evidence->predictions, "suspects") : NULL,
                *suspect;
    cJSON_ArrayForEach(suspect, suspects) {
        if (g_strcmp0(json_string(suspect, "how"), how) == 0) {
            return gives(evidence, suspect) && !gives(evidence, evidence->predictions);
        }
    }
    return false;
}

static bool is_confirmed(const Evidence *evidence, const cJSON *suspect) {
    const cJSON *probe;
    cJSON_ArrayForEach(probe, json_field(suspect, "probes")) {
        if (shows_on_probe(evidence, cJSON_GetStringValue(probe), json_string(suspect, "how"))) {
            return true;
        }
    }
    return false;
}

static const cJSON *find_culprit(const Evidence *evidence) {
    const cJSON *suspect;
    cJSON_ArrayForEach(suspect, json_field(evidence->predictions, "suspects")) {
        if (gives(evidence, suspect) && is_confirmed(evidence, suspect)) {
            return suspect;
        }
    }
    return NULL;
}

static void print_paragraph(const char *text) {
    g_autofree char *safe = text_safe_line(text);
    g_auto(GStrv) words = g_strsplit(safe, " ", -1);
    int column = printf("\n ");
    for (char **word = words; *word; word++) {
        if (column + (int)strlen(*word) > PAGE_WIDTH) {
            column = printf("\n ");
        }
        column += printf(" %s", *word);
    }
    putchar('\n');
}

static bool print_cause(const cJSON *suspect, bool is_shrunk, const Course *course,
                        GError **error) {
    g_autofree char *path = g_build_filename(course->root, CAUSES_FILE, NULL);
    g_autoptr(cJSON) file = json_file_read(path, CAUSES_FORMAT, error);
    if (!file) {
        return false;
    }
    const char *name = json_string(suspect, "cause");
    const cJSON *cause = json_field(json_field(file, "causes"), name);
    const char *title = json_string(cause, "title"), *advice = json_string(cause, "advice");
    const char *lesson = json_string(cause, "lesson");
    if (!title || !advice || !lesson) {
        return error_set(error, "%s lacks the title, advice or lesson of %s", path, name);
    }
    Style style = style_for(stdout);
    printf("\n%sLikely cause: %s.%s\n", style.strong, title, style.plain);
    g_autofree char *proof = g_strdup_printf(
        "A compiler that %s would give exactly your bits on %s. Yours then gave what such a "
        "compiler would on a fresh program, made to show that fault.",
        json_string(suspect, "how"), is_shrunk ? "this program" : "the whole test");
    print_paragraph(proof);
    print_paragraph(advice);
    g_autofree char *page = g_build_filename(course->root, "lessons", lesson, NULL);
    g_autofree char *near = files_for_display(page);
    g_autofree char *shown = text_safe_line(near);
    printf("\n  Reread %s\n", shown);
    return true;
}

bool diagnose_and_print(const Specimen *const *specimens, const Target *target, GError **error) {
    bool studied = false;
    for (const Specimen *const *specimen = specimens; *specimen; specimen++) {
        g_autoptr(Evidence) evidence =
            evidence_gather(target, (*specimen)->kind, (*specimen)->text, NULL);
        const cJSON *culprit = evidence ? find_culprit(evidence) : NULL;
        if (culprit) {
            return print_cause(culprit, specimen == specimens, target->course, error);
        }
        studied |= evidence != NULL;
    }
    if (interrupt_signal()) {
        return error_set(error, "interrupted");
    }
    puts("\nNo known cause fits.");
    print_paragraph(
        studied ? "None of the usual faults gives these bits and also shows on a fresh "
                  "program. Work the program by hand, and find the first step at which "
                  "your compiler differs. Faults in arithmetic are tried on scalar ops only."
                : "None could be tried: that takes a small program, and inputs on "
                  "which one call of it goes wrong.");
    return true;
}
