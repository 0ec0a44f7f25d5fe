// Exercise 1.1: the lexer.
#include <string.h>

#include "lexer.h"
#include "support.h"

Exercise test_1_01;

static void check_skips(Arena *arena, const char *source, int bytes, int line, int column) {
    Lexer lexer = lexer_new(slice_of(source));
    lexer_skip_blanks(&lexer);
    const char *shown = slice_quote(arena, slice_of(source));
    check_number(lexer.next - source, bytes, "the bytes that lexer_skip_blanks skips in %s", shown);
    check_number(lexer.place.line, line, "the line after lexer_skip_blanks on %s", shown);
    check_number(lexer.place.column, column, "the column after lexer_skip_blanks on %s", shown);
}

static void skips_blanks_and_comments(void **state) {
    check_skips(*state, "", 0, 1, 1);
    check_skips(*state, "a ", 0, 1, 1);
    check_skips(*state, " \t\r\n  a", 6, 2, 3);
    check_skips(*state, "# one\n\n # two\r\nb", 15, 4, 1);
    check_skips(*state, "# no line end", 13, 1, 14);
    check_skips(*state, "#\xff\rx\ny", 5, 2, 1);
    check_skips(*state, "\f", 0, 1, 1);
    check_skips(*state, "\v", 0, 1, 1);
}

// `expected` is each token's kind and quoted text.
static void check_bytes(Arena *arena, Slice source, const char *expected) {
    const char *kinds[] = {"END", "DEF", "REF", "BRACKET", "ATTRIBUTE", "WORD", "ERROR"};
    Lexer lexer = lexer_new(source);
    Text got = text_new(arena);
    Token token = lexer_next(&lexer);
    for (size_t count = 0; token.kind != TOKEN_END && count <= source.length; count++) {
        text_print(&got, "%s%s %s", count > 0 ? ", " : "", kinds[token.kind],
                   slice_quote(arena, token.text));
        token = lexer_next(&lexer);
    }
    CHECK(strcmp(got.data, expected) == 0, "the tokens of %s\nexpected: %s\ngot:      %s",
          slice_quote(arena, source), expected, got.data);
    check_number((int64_t)token.text.length, 0, "the length of TOKEN_END's text");
    CHECK(lexer_next(&lexer).kind == TOKEN_END, "after TOKEN_END, it must give TOKEN_END again");
}

static void check_tokens(Arena *arena, const char *source, const char *expected) {
    check_bytes(arena, slice_of(source), expected);
}

static void reads_words_and_brackets(void **state) {
    check_tokens(*state, " # nothing", "");
    check_tokens(*state, "add -1 0x1f", "WORD 'add', WORD '-1', WORD '0x1f'");
    check_tokens(*state, "a#b\nc\td\r\n", "WORD 'a', WORD 'c', WORD 'd'");
    check_tokens(*state, "[[1]2", "BRACKET '[', BRACKET '[', WORD '1', BRACKET ']', WORD '2'");
    check_tokens(*state, "a(b){}",
                 "WORD 'a', BRACKET '(', WORD 'b', BRACKET ')', BRACKET '{', BRACKET '}'");
    check_tokens(*state, "1%a 1.5e+3 a,b", "WORD '1%a', WORD '1.5e+3', WORD 'a,b'");
}

static void reads_attributes(void **state) {
    check_tokens(*state, "slot=0 dtype=i32)",
                 "ATTRIBUTE 'slot=0', ATTRIBUTE 'dtype=i32', BRACKET ')'");
    check_tokens(*state, "data=[1]", "ATTRIBUTE 'data=', BRACKET '[', WORD '1', BRACKET ']'");
    check_tokens(*state, "slot = 0", "WORD 'slot', ATTRIBUTE '=', WORD '0'");
    check_tokens(*state, "a=b=c", "ATTRIBUTE 'a=b=c'");
}

static void tells_definitions_from_references(void **state) {
    check_tokens(*state, "%Ab_9 = %0", "DEF '%Ab_9', REF '%0'");
    check_tokens(*state, "%a=1", "DEF '%a', WORD '1'");
    check_tokens(*state, "%a=%b %c=[", "DEF '%a', REF '%b', DEF '%c', BRACKET '['");
    check_tokens(*state, "%a # why\r\n = 1", "DEF '%a', WORD '1'");
    check_tokens(*state, "%a # =\n1", "REF '%a', WORD '1'");
    check_tokens(*state, "%a]%b#", "REF '%a', BRACKET ']', REF '%b'");
    check_tokens(*state, "%a==", "DEF '%a', ATTRIBUTE '='");
}

static void marks_bad_names(void **state) {
    check_tokens(*state, "% 1", "ERROR '%', WORD '1'");
    check_tokens(*state, "%a%b %a-b]", "ERROR '%a%b', ERROR '%a-b', BRACKET ']'");
    check_tokens(*state, "%=1 %a.b=1", "ERROR '%=1', ERROR '%a.b=1'");
    check_tokens(*state, "% =", "ERROR '%', ATTRIBUTE '='");
}

static void reads_exactly_the_source(void **state) {
    check_bytes(*state, (Slice){"abcd", 2}, "WORD 'ab'");
    check_bytes(*state, (Slice){"%a =", 3}, "REF '%a'");
    check_bytes(*state, (Slice){"ab=", 2}, "WORD 'ab'");
    check_bytes(*state, (Slice){"#\0x\na\0= \xff", 9}, "ATTRIBUTE 'a\\x00=', WORD '\\xff'");
}

static void knows_where_each_token_starts(void **state) {
    Slice source = slice_of("%a\n= [ %b\r\n\n  # c\n\tx=1");
    const Place places[] = {{1, 1}, {2, 3}, {2, 5}, {5, 2}, {5, 5}};
    Lexer lexer = lexer_new(source);
    for (int i = 0; i < COUNT_OF(places); i++) {
        Place got = lexer_next(&lexer).place;
        CHECK(got.line == places[i].line && got.column == places[i].column,
              "the place of token %d of %s: expected %d:%d, got %d:%d", i + 1,
              slice_quote(*state, source), places[i].line, places[i].column, got.line, got.column);
    }
}

int test_1_01(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skips_blanks_and_comments),
        cmocka_unit_test(reads_words_and_brackets),
        cmocka_unit_test(reads_attributes),
        cmocka_unit_test(tells_definitions_from_references),
        cmocka_unit_test(marks_bad_names),
        cmocka_unit_test(reads_exactly_the_source),
        cmocka_unit_test(knows_where_each_token_starts),
    };
    return RUN_TESTS(tests);
}
