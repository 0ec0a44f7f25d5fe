// One bug fails many tests, so failures are gathered by their summary and shown by example.

#include "report/failures.h"

enum { CAUSES_IN_FULL = 4, CAUSES_IN_BRIEF = 10, EXAMPLES_A_CAUSE = 2, OTHERS_NAMED = 3 };

static const Test *first_of(const GPtrArray *cause) {
    return cause->pdata[0];
}

static int compare_numbers(long long left, long long right) {
    return (left > right) - (left < right);
}

// The earliest week and the smallest program make the easiest case to debug.
static int compare_tests(const void *left_pointer, const void *right_pointer) {
    const Test *left = *(Test *const *)left_pointer, *right = *(Test *const *)right_pointer;
    int order = compare_numbers(left->week, right->week);
    order = order ? order : compare_numbers(left->generated, right->generated);
    return order ? order : compare_numbers((long long)left->size, (long long)right->size);
}

// Bugs in what is written, then what is not yet written, then what could not be judged.
static int urgency(Status status) {
    if (status == STATUS_TODO) {
        return 1;
    }
    return status_is_failure(status) ? 0 : 2;
}

static int compare_causes(const void *left_pointer, const void *right_pointer) {
    const GPtrArray *left_cause = *(GPtrArray *const *)left_pointer;
    const GPtrArray *right_cause = *(GPtrArray *const *)right_pointer;
    const Test *left = first_of(left_cause), *right = first_of(right_cause);
    int order = compare_numbers(urgency(left->result.status), urgency(right->result.status));
    if (order == 0 && left->result.status == STATUS_TODO) { // exercise 2.9 before 2.10
        g_autofree char *left_key = g_utf8_collate_key_for_filename(left->result.summary, -1);
        g_autofree char *right_key = g_utf8_collate_key_for_filename(right->result.summary, -1);
        return strcmp(left_key, right_key);
    }
    order = order ? order : compare_numbers(left->week, right->week);
    return order ? order : compare_numbers(right_cause->len, left_cause->len);
}

// A list of causes, each a list of tests.
static GPtrArray *gather_causes(const GPtrArray *tests) {
    GPtrArray *causes = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_summary = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint index = 0; index < tests->len; index++) {
        Test *test = tests->pdata[index];
        if (test->result.status == STATUS_PASS) {
            continue;
        }
        char *key = g_strconcat(status_name(test->result.status), test->result.summary, NULL);
        GPtrArray *cause = g_hash_table_lookup(by_summary, key);
        if (!cause) {
            cause = g_ptr_array_new();
            g_ptr_array_add(causes, cause);
        }
        g_hash_table_replace(by_summary, key, cause);
        g_ptr_array_add(cause, test);
    }
    for (guint index = 0; index < causes->len; index++) {
        g_ptr_array_sort(causes->pdata[index], compare_tests);
    }
    g_ptr_array_sort(causes, compare_causes);
    return causes;
}

// Every line gets a margin, so a compiler's output cannot pass for a line of the report.
static void print_field(const char *label, const char *text, Style style, FILE *stream) {
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        fprintf(stream, "    %s%-9s%s %s\n", style.faint, line == lines ? label : "", style.plain,
                *line);
    }
}

static void print_fields(const Test *test, Style style, FILE *stream) {
    print_field("expected", test->result.expected, style, stream);
    print_field("came", test->result.came, style, stream);
    print_field("details", test->result.detail, style, stream);
    print_field("command", test->command, style, stream);
}

void failures_print_test(const Test *test, Style style, FILE *stream) {
    fprintf(stream, "  %s%s%s\n", style.strong, test->name, style.plain);
    print_field("about", test->description, style, stream);
    print_fields(test, style, stream);
}

static void print_heading(const GPtrArray *cause, Style style, FILE *stream) {
    const Result *result = &first_of(cause)->result;
    fprintf(stream, "%s%s%s: %s %s(%u test%s)%s\n",
            urgency(result->status) == 0 ? style.bad : style.doubt, status_name(result->status),
            style.plain, result->summary ? result->summary : "no result", style.faint, cause->len,
            cause->len == 1 ? "" : "s", style.plain);
}

static void print_others(const GPtrArray *cause, guint shown, FILE *stream) {
    guint named = MIN(cause->len, shown + OTHERS_NAMED);
    for (guint index = shown; index < named; index++) {
        const Test *test = cause->pdata[index];
        fprintf(stream, "  %-4s %s\n", index == shown ? "also" : "", test->name);
    }
    if (named < cause->len) {
        fprintf(stream, "       and %u more\n", cause->len - named);
    }
}

// Returns whether it left something out.
static bool print_cause(const GPtrArray *cause, bool verbose, Style style, FILE *stream) {
    print_heading(cause, style, stream);
    Status status = first_of(cause)->result.status;
    bool is_unbuilt = status == STATUS_BUILD_ERROR && !first_of(cause)->was_rendered;
    if (is_unbuilt || status == STATUS_SKIPPED) { // no test has more to say
        print_fields(first_of(cause), style, stream);
        return false;
    }
    guint shown =
        verbose ? cause->len : MIN(cause->len, status == STATUS_TODO ? 1 : EXAMPLES_A_CAUSE);
    for (guint index = 0; index < shown; index++) {
        failures_print_test(cause->pdata[index], style, stream);
    }
    if (status != STATUS_TODO) {
        print_others(cause, shown, stream);
    }
    return shown < cause->len;
}

// Of the unwritten exercises only the next is worth an example, and it always gets one.
static bool deserves_examples(const GPtrArray *causes, guint index) {
    if (first_of(causes->pdata[index])->result.status != STATUS_TODO) {
        return index < CAUSES_IN_FULL;
    }
    return index == 0 || first_of(causes->pdata[index - 1])->result.status != STATUS_TODO;
}

bool failures_print(const Grade *grade, bool verbose, Style style, FILE *stream) {
    g_autoptr(GPtrArray) causes = gather_causes(grade->tests);
    g_autoptr(GPtrArray) brief = g_ptr_array_new();
    bool left_out = false;
    for (guint index = 0; index < causes->len; index++) {
        if (verbose || deserves_examples(causes, index)) {
            left_out |= print_cause(causes->pdata[index], verbose, style, stream);
            fputc('\n', stream);
        } else {
            g_ptr_array_add(brief, causes->pdata[index]);
        }
    }
    for (guint index = 0; index < MIN(brief->len, CAUSES_IN_BRIEF); index++) {
        print_heading(brief->pdata[index], style, stream);
    }
    if (brief->len > CAUSES_IN_BRIEF) {
        fprintf(stream, "and %u more\n", brief->len - CAUSES_IN_BRIEF);
    }
    if (brief->len > 0) {
        fputc('\n', stream);
    }
    return left_out || brief->len > 0;
}
