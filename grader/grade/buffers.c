// Reads lines of the form `SLOT XXXXXXXX`, and compares them with the oracle's.

#include "grade/buffers.h"

#include "support/text.h"

enum { HEX_DIGITS = 8 };

static bool next_filled_line(Span *rest, Span *line) {
    while (text_next_line(rest, line)) {
        if (line->length > 0) {
            return true;
        }
    }
    return false;
}

static bool read_element(Span line, const char *slot_and_space, uint32_t *bits) {
    size_t start = strlen(slot_and_space);
    if (line.length != start + HEX_DIGITS || !text_starts_with(line, slot_and_space)) {
        return false;
    }
    *bits = 0;
    for (size_t at = start; at < line.length; at++) {
        if (!g_ascii_isxdigit(line.start[at])) {
            return false;
        }
        *bits = *bits << 4 | (uint32_t)g_ascii_xdigit_value(line.start[at]);
    }
    return true;
}

static void say_line_came(Result *result, Span line) {
    g_autofree char *text = text_excerpt(line.start, line.length);
    result_came(result, "`%s`", text);
}

// Takes one array's lines off both texts. `expected` and `came` each have room for its elements.
static Result judge_array(const Array *array, Span *wanted, Span *printed, uint32_t *expected,
                          uint32_t *came) {
    g_autofree char *slot = g_strdup_printf("%d ", array->slot);
    for (size_t element = 0; element < array->count; element++) {
        Span right, line;
        if (!next_filled_line(wanted, &right) || !read_element(right, slot, &expected[element])) {
            return result_new(STATUS_GRADER_ERROR, "the oracle's output does not fit its arrays");
        }
        bool ended = !next_filled_line(printed, &line);
        if (ended || !read_element(line, slot, &came[element])) {
            Result result = result_new(STATUS_WRONG, ended ? "stdout lacks some of the buffers"
                                                           : "a line of stdout has the wrong form");
            result_expected(&result, "`%.*s`, for element %zu of the %zu in buffer %d",
                            (int)right.length, right.start, element, array->count, array->slot);
            if (ended) {
                result_came(&result, "the end of stdout");
            } else {
                say_line_came(&result, line);
            }
            return result;
        }
    }
    return bits_compare(array, expected, came);
}

Result buffers_judge(const Answer *answer, const Output *printed) {
    Span wanted = {answer->output, strlen(answer->output)};
    Span rest = {printed->bytes, printed->length}, extra;
    for (size_t index = 0; index < answer->array_count; index++) {
        const Array *array = &answer->arrays[index];
        uint32_t *words = g_new(uint32_t, 2 * array->count);
        Result result = judge_array(array, &wanted, &rest, words, words + array->count);
        g_free(words);
        if (result.status != STATUS_PASS) {
            return result;
        }
    }
    if (!next_filled_line(&rest, &extra)) {
        return result_pass();
    }
    Result result = result_new(STATUS_WRONG, "stdout holds more than the buffers");
    result_expected(&result, "%s; anything else belongs on stderr",
                    answer->array_count ? "nothing after the last buffer"
                                        : "nothing, since the program has no buffers");
    say_line_came(&result, extra);
    return result;
}
