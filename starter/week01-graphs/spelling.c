// How week 1's literals and attribute values are written.
#include "spelling.h"

#include <inttypes.h>

#include "integers.h"
#include "parser.h"

static LiteralStatus parse_bool(Slice word, int32_t *value) {
    *value = slice_equals(word, "true");
    return *value || slice_equals(word, "false") ? LITERAL_OK : LITERAL_MALFORMED;
}

static void print_bool(Text *out, int32_t value) {
    text_print(out, "%s", value ? "true" : "false");
}

static void print_integer(Text *out, int32_t value) {
    text_print(out, "%" PRId32, value);
}

bool spelling_finish(Parser *parser, bool is_valid, const char *wanted) {
    if (is_valid) {
        parser_advance(parser);
    } else {
        parser_expected(parser, wanted);
    }
    return is_valid;
}

bool spelling_parse_count(Parser *parser, Slice text, int32_t *value) {
    bool is_decimal = true;
    for (size_t i = 0; i < text.length; i++) {
        is_decimal &= text.start[i] >= '0' && text.start[i] <= '9';
    }
    return spelling_finish(parser, is_decimal && integer_parse(text, value) == LITERAL_OK,
                           "a decimal number from 0 to 2147483647 after the '='");
}

void spelling_print_count(const Graph *graph, Text *out, int32_t value) {
    (void)graph;
    print_integer(out, value);
}

static bool parse_dtype(Parser *parser, Slice text, int32_t *value) {
    const DtypeInfo *dtypes = parser->graph->language->dtypes;
    for (*value = 0; *value < DTYPE_LIMIT; ++*value) {
        if (dtypes[*value].name && slice_equals(text, dtypes[*value].name)) {
            break;
        }
    }
    return spelling_finish(parser, *value < DTYPE_LIMIT,
                           "one of this week's dtypes after 'dtype='");
}

static void print_dtype(const Graph *graph, Text *out, int32_t value) {
    text_print(out, "%s", graph->language->dtypes[value].name);
}

// There is only one address space, so its number is always 0.
static bool parse_addrspace(Parser *parser, Slice text, int32_t *value) {
    *value = 0;
    return spelling_finish(parser, slice_equals(text, "ALU"), "'addrspace=ALU'");
}

static void print_addrspace(const Graph *graph, Text *out, int32_t value) {
    (void)graph;
    (void)value;
    text_print(out, "ALU");
}

void spelling_install(Language *language) {
    language->dtypes[DTYPE_BOOL] =
        (DtypeInfo){.name = "bool", .parse = parse_bool, .print = print_bool};
    language->dtypes[DTYPE_I32] =
        (DtypeInfo){.name = "i32", .parse = integer_parse, .print = print_integer};

    language->keys[KEY_SLOT] = (KeyInfo){"slot", spelling_parse_count, spelling_print_count};
    language->keys[KEY_DTYPE] = (KeyInfo){"dtype", parse_dtype, print_dtype};
    language->keys[KEY_ADDRSPACE] = (KeyInfo){"addrspace", parse_addrspace, print_addrspace};
}
