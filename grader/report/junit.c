// One testsuite for each folder of tests. Every string in a Grade is already safe text, which holds
// no character that XML forbids.

#include "report/junit.h"

#include "report/json.h"
#include "support/files.h"

typedef struct {
    size_t tests, failures, errors, skipped;
} Counts;

// The element that says how a test did not pass, or NULL.
static const char *count_test(Counts *counts, Status status) {
    counts->tests++;
    if (status == STATUS_GRADER_ERROR) {
        counts->errors++;
        return "error";
    }
    if (status_is_pending(status)) {
        counts->skipped++;
        return "skipped";
    }
    counts->failures += status != STATUS_PASS;
    return status == STATUS_PASS ? NULL : "failure";
}

G_GNUC_PRINTF(2, 3) static void append(GString *xml, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(xml, escaped);
}

static void append_opening(GString *xml, const char *element, const char *name, Counts counts) {
    append(xml, "<%s name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
           element, name, counts.tests, counts.failures, counts.errors, counts.skipped);
}

static void append_test(GString *xml, const Test *test, const char *suite, const char *element,
                        size_t *written) {
    g_autofree char *name = g_path_get_basename(test->name);
    append(xml, "  <testcase classname=\"%s\" name=\"%s\"", suite, name);
    if (!element) {
        g_string_append(xml, "/>\n");
        return;
    }
    const Result *result = &test->result;
    g_autofree char *message = report_bounded_message(result, written);
    append(xml, ">\n    <%s type=\"%s\" message=\"%s\">%s%s%s</%s>\n  </testcase>\n", element,
           status_name(result->status), result->summary ? result->summary : "", message,
           test->command ? "\nto run it again: " : "", test->command ? test->command : "", element);
}

static char *suite_of(const Test *test) {
    return strchr(test->name, '/') ? g_path_get_dirname(test->name) : g_strdup("tests");
}

// Returns the index of the first test that is not in this suite.
static guint append_suite(GString *xml, const GPtrArray *tests, guint first, Counts *total,
                          size_t *written) {
    g_autofree char *suite = suite_of(tests->pdata[first]);
    g_autoptr(GString) cases = g_string_new(NULL);
    Counts counts = {0};
    guint index = first;
    for (; index < tests->len; index++) {
        const Test *test = tests->pdata[index];
        g_autofree char *own = suite_of(test);
        if (!g_str_equal(own, suite)) {
            break;
        }
        count_test(total, test->result.status);
        append_test(cases, test, suite, count_test(&counts, test->result.status), written);
    }
    append_opening(xml, "testsuite", suite, counts);
    g_string_append_printf(xml, "%s</testsuite>\n", cases->str);
    return index;
}

bool report_junit_write(const Grade *grade, const char *path, GError **error) {
    g_autoptr(GString) suites = g_string_new(NULL);
    Counts total = {0};
    size_t written = 0;
    for (guint index = 0; index < grade->tests->len;) {
        index = append_suite(suites, grade->tests, index, &total, &written);
    }
    g_autoptr(GString) xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    append_opening(xml, "testsuites", grade->week->name, total);
    g_string_append_printf(xml, "%s</testsuites>\n", suites->str);
    return files_write_report(path, xml->str, error);
}
