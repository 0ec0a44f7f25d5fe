// Makes results, and makes their text safe on the way in.

#include "support/result.h"

#include "support/text.h"

const char *status_name(Status status) {
    static const char *const names[STATUS_COUNT] = {
        [STATUS_SKIPPED] = "skipped",
        [STATUS_INCONCLUSIVE] = "inconclusive",
        [STATUS_GRADER_ERROR] = "grader_error",
        [STATUS_PASS] = "pass",
        [STATUS_WRONG] = "wrong",
        [STATUS_TODO] = "todo",
        [STATUS_CRASH] = "crash",
        [STATUS_TIMEOUT] = "timeout",
        [STATUS_MEMORY] = "memory",
        [STATUS_OUTPUT_LIMIT] = "output_limit",
        [STATUS_BUILD_ERROR] = "build_error",
    };
    return names[status];
}

bool status_is_pending(Status status) {
    return status < STATUS_PASS;
}

bool status_is_failure(Status status) {
    return status > STATUS_PASS;
}

G_GNUC_PRINTF(2, 0) static void set_field(char **field, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_free(*field);
    *field = text_safe(text, strlen(text));
}

// The body of a function whose last named parameter is `format`.
#define SET_FIELD(field, format)                                                                   \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    set_field(field, format, arguments);                                                           \
    va_end(arguments)

Result result_pass(void) {
    return (Result){.status = STATUS_PASS};
}

Result result_new(Status status, const char *format, ...) {
    Result result = {.status = status};
    SET_FIELD(&result.summary, format);
    return result;
}

void result_expected(Result *result, const char *format, ...) {
    SET_FIELD(&result->expected, format);
}

void result_came(Result *result, const char *format, ...) {
    SET_FIELD(&result->came, format);
}

void result_detail(Result *result, const char *format, ...) {
    SET_FIELD(&result->detail, format);
}

void result_quote(Result *result, const Output *output) {
    g_autofree char *excerpt = text_excerpt(output->bytes, output->length);
    if (*excerpt) {
        result_detail(result, "%s", excerpt);
    }
}

Result result_from_process(const Process *process, const char *subject) {
    static const Status statuses[] = {
        [PROCESS_EXITED] = STATUS_CRASH,        [PROCESS_SIGNALLED] = STATUS_CRASH,
        [PROCESS_TIMEOUT] = STATUS_TIMEOUT,     [PROCESS_MEMORY] = STATUS_MEMORY,
        [PROCESS_OUTPUT] = STATUS_OUTPUT_LIMIT, [PROCESS_NOT_STARTED] = STATUS_CRASH,
        [PROCESS_CROWD] = STATUS_MEMORY,        [PROCESS_DISK] = STATUS_OUTPUT_LIMIT,
        [PROCESS_FAILED] = STATUS_GRADER_ERROR, [PROCESS_INTERRUPTED] = STATUS_SKIPPED,
    };
    g_autofree char *ending = process_describe(process);
    Result result = result_new(statuses[process->end], "%s %s", subject, ending);
    bool flooded_stdout =
        process->end == PROCESS_OUTPUT && process->out.length > process->err.length;
    result_quote(&result, flooded_stdout ? &process->out : &process->err);
    return result;
}

static void append_field(GString *message, const char *label, const char *text) {
    if (text) {
        g_string_append_printf(message, "%s%s%s", message->len ? "\n" : "", label, text);
    }
}

char *result_message(const Result *result) {
    GString *message = g_string_new(NULL);
    append_field(message, "", result->summary);
    append_field(message, "expected: ", result->expected);
    append_field(message, "came: ", result->came);
    append_field(message, "", result->detail);
    return g_string_free(message, FALSE);
}

Result result_copy(const Result *result) {
    return (Result){result->status, g_strdup(result->summary), g_strdup(result->expected),
                    g_strdup(result->came), g_strdup(result->detail)};
}

void result_free(Result *result) {
    g_free(result->summary);
    g_free(result->expected);
    g_free(result->came);
    g_free(result->detail);
    *result = (Result){0};
}

Result result_from_error(GError *error) {
    Result result = result_new(STATUS_GRADER_ERROR, "%s", error->message);
    g_error_free(error);
    return result;
}
