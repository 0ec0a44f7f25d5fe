// A specimen is judged by a grade of one outside test, so it can never differ from `uirlab grade`.

#include "debug/specimen.h"

#include "debug/evidence.h"
#include "grade/data_files.h"
#include "grade/grading.h"
#include "report/failures.h"
#include "support/text.h"

enum { MOST_LINES_SHOWN = 40 };

Specimen *specimen_new(const char *name, Kind kind, const char *text, size_t length) {
    Specimen *specimen = g_new(Specimen, 1);
    *specimen = (Specimen){.name = g_strdup(name),
                           .kind = kind == KIND_TIMED ? KIND_RENDER : kind,
                           .text = g_string_new_len(text, (gssize)length)};
    return specimen;
}

Specimen *specimen_of_test(const Test *test, GError **error) {
    g_autofree char *text = NULL;
    gsize length;
    if (!g_file_get_contents(test->path, &text, &length, error)) {
        return NULL;
    }
    g_autoptr(GString) name = g_string_new(test->name);
    if (test->kind == KIND_TIMED) {
        g_string_replace(name, "timed/", "render/", 0);
    }
    Specimen *specimen = specimen_new(name->str, test->kind, text, length);
    specimen->home = data_files_named((Span){text, length}) ? g_strdup(test->path) : NULL;
    specimen->result = result_copy(&test->result);
    return specimen;
}

char *specimen_file(const Specimen *specimen, const Target *target, GError **error) {
    g_autofree char *name = g_build_filename("specimens", specimen->name, NULL);
    return specimen->home ? g_strdup(specimen->home)
                          : target_write(target, name, specimen->text, error);
}

static Result grade_alone(const Specimen *specimen, const Target *target) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = specimen_file(specimen, target, &error);
    GradeOptions options = target->options;
    options.outside_tests = path;
    options.outside_as = &(Test){.name = specimen->name, .kind = specimen->kind};
    g_autoptr(Grade) grade = path ? grade_run(target->course, &options, &error) : NULL;
    if (!grade) {
        return grading_fault(error);
    }
    Result result = result_copy(&((Test *)grade->tests->pdata[0])->result);
    if (result.detail) { // the compiler's messages name a scratch file
        g_autoptr(GString) detail = g_string_new(result.detail);
        g_string_replace(detail, path, specimen->name, 0);
        result_detail(&result, "%s", detail->str);
    }
    return result;
}

static Result call_on_data(const Specimen *specimen, const Target *target) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Evidence) evidence = evidence_gather(target, KIND_RENDER, specimen->text, &error);
    return evidence ? evidence_judge(evidence, evidence->predictions) : grading_fault(error);
}

void specimen_judge(Specimen *specimen, const Target *target) {
    result_free(&specimen->result);
    specimen->result =
        specimen->frozen ? call_on_data(specimen, target) : grade_alone(specimen, target);
}

bool specimen_is_bug(const Result *result) {
    return status_is_failure(result->status) && result->status != STATUS_TODO;
}

bool specimen_is_wasteful(const Specimen *specimen) {
    return specimen->result.status == STATUS_WRONG &&
           g_regex_match_simple("right, but (the kernel|with)", specimen->result.summary, 0, 0);
}

// A wrong value shows in a buffer or only in the assert, and shrinking may move it between them.
bool specimen_has_wrong_values(const Specimen *specimen) {
    return specimen->result.status == STATUS_WRONG &&
           g_regex_match_simple("^(wrong \\w+ values|MISMATCH where MATCH)",
                                specimen->result.summary, 0, 0);
}

// Whether a program that should have been refused goes on to meet its assert is beside the point.
char *specimen_symptom(const Specimen *specimen) {
    const Result *result = &specimen->result;
    if (result->status == STATUS_WRONG &&
        g_regex_match_simple("^(MIS)?MATCH where (REJECTED|OVERBUDGET)", result->summary, 0, 0)) {
        return g_strdup("not refused");
    }
    return specimen_has_wrong_values(specimen)
               ? g_strdup("wrong values")
               : g_strconcat(status_name(result->status), ": ", result->summary, NULL);
}

static bool is_code(Span line) {
    return line.length > 0 && *line.start != '#';
}

int specimen_line_count(const Specimen *specimen) {
    int count = 0;
    for (Span rest = {specimen->text->str, specimen->text->len}, line;
         text_next_line(&rest, &line);) {
        count += is_code(line);
    }
    return count;
}

// Lines keep their numbers, since verdicts name them.
static void print_program(const Specimen *specimen, Style style) {
    int number = 0, shown = 0;
    for (Span rest = {specimen->text->str, specimen->text->len}, line;
         text_next_line(&rest, &line);) {
        number++;
        if (is_code(line) && shown++ < MOST_LINES_SHOWN) {
            g_autofree char *safe = text_excerpt(line.start, line.length);
            printf("  %s%4d%s  %s\n", style.faint, number, style.plain, safe);
        }
    }
    if (strchr(specimen->text->str, '\r')) {
        puts("        (with a carriage return at the end of some lines)");
    }
    if (shown > MOST_LINES_SHOWN) {
        printf("        and %d more lines\n", shown - MOST_LINES_SHOWN);
    }
}

void specimen_print(const Specimen *specimen) {
    Style style = style_for(stdout);
    putchar('\n');
    print_program(specimen, style);
    putchar('\n');
    g_autofree char *heading =
        g_strdup_printf("`%s`, %s: %s", kind_name(specimen->kind),
                        status_name(specimen->result.status), specimen->result.summary);
    failures_print_test(&(Test){.name = heading, .result = specimen->result}, style, stdout);
}

void specimen_free(Specimen *specimen) {
    g_free(specimen->name);
    g_free(specimen->home);
    g_string_free(specimen->text, TRUE);
    result_free(&specimen->result);
    g_free(specimen);
}
