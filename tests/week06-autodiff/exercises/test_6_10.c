// Exercise 6.10: finding and reading a buffer's file.
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"
#include "support.h"

Exercise test_6_10;

// Makes a new folder under TMPDIR the current one, fills it, and returns its real path.
static const char *make_tree(Arena *arena) {
    Text name = text_new(arena);
    text_print(&name, "%s/tree-XXXXXX", getenv("TMPDIR"));
    char *top = NEW(arena, char, PATH_MAX);
    bool is_made = mkdtemp(name.data) && realpath(name.data, top) && chdir(top) == 0 &&
                   setenv("TMPDIR", top, 1) == 0 && mkdir("data", 0700) == 0 &&
                   mkdir("data/below", 0700) == 0 && mkdir("data2", 0700) == 0 &&
                   mkfifo("data/pipe", 0600) == 0;
    const char *files[] = {"data/a.bin", "data/..b", "data/below/c.bin", "data2/d.bin", "e.bin"};
    for (int i = 0; is_made && i < COUNT_OF(files); i++) {
        FILE *file = fopen(files[i], "w");
        is_made = file && fclose(file) == 0;
    }
    const char *links[][2] = {{"below/c.bin", "data/link-in"},
                              {"../e.bin", "data/link-out"},
                              {"../data2", "data/link-to-data2"},
                              {"link-loop", "data/link-loop"},
                              {"data", "link-to-data"}};
    for (int i = 0; is_made && i < COUNT_OF(links); i++) {
        is_made = symlink(links[i][0], links[i][1]) == 0;
    }
    CHECK(is_made, "cannot make the test's files under TMPDIR");
    return top;
}

static void check_found(Arena *arena, const char *folder, const char *url, const char *expected) {
    const char *why = "no reason was given", *got = files_resolve(arena, folder, url, &why);
    CHECK(got, "url=%s in the folder %s is allowed, but was refused: %s", url, folder, why);
    CHECK(strcmp(got, expected) == 0, "url=%s in the folder %s: expected %s, got %s", url, folder,
          expected, got);
}

static void finds_files_in_and_below_the_folder(void **state) {
    const char *top = make_tree(*state);
    const char *folders[] = {text_format(*state, "%s/data", top), "data", "data/", "link-to-data"};
    const char *cases[][2] = {{"a.bin", "a.bin"},
                              {"./below//c.bin", "below/c.bin"},
                              {"below/../a.bin", "a.bin"},
                              {"../data/a.bin", "a.bin"},
                              {"..b", "..b"},
                              {"link-in", "below/c.bin"}};
    for (int k = 0; k < COUNT_OF(folders); k++) {
        for (int i = 0; i < COUNT_OF(cases); i++) {
            check_found(*state, folders[k], cases[i][0],
                        text_format(*state, "%s/data/%s", top, cases[i][1]));
        }
    }
    const char *path = text_format(*state, "%s/e.bin", top);
    check_found(*state, ".", "e.bin", path);
    check_found(*state, "/", path + 1, path);
}

static void refuses_everything_else(void **state) {
    const char *top = make_tree(*state);
    const char *cases[][2] = {
        {text_format(*state, "%s/data/a.bin", top), "is absolute"},
        {"/a.bin", "is absolute"},
        {"missing.bin", "does not exist"},
        {"../e.bin", "is outside the folder"},
        {"../data2/d.bin", "is outside the folder, though its path starts with the folder's"},
        {"link-out", "is a link to a file outside the folder"},
        {"link-to-data2/d.bin", "goes through a link to another folder"},
        {"link-loop", "is a link to itself"},
        {"below", "is a folder"},
        {".", "is a folder"},
        {"pipe", "is a pipe"},
        {text_format(*state, "%0*d", 2 * PATH_MAX, 0), "is too long"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *why = NULL, *got = files_resolve(*state, "data", cases[i][0], &why);
        CHECK(!got, "url=%.200s in the folder data %s, but was accepted", cases[i][0], cases[i][1]);
        CHECK(why && why[0], "url=%.200s was refused, but *why was not set", cases[i][0]);
    }
}

static const unsigned char bytes[] = {9,    9,    0x01, 0x02, 0x03, 0x04, 0xff,
                                      0xff, 0xff, 0xff, 0x00, 0x00, 0x80, 0xbf};

// Reads from just after the two nines. `expected` is NULL if the file is too short.
static void check_read(Dtype dtype, int length, int count, const int32_t *expected) {
    enum { UNTOUCHED = 77 };
    const char *name = dtype == DTYPE_BOOL ? "bool" : dtype == DTYPE_I32 ? "i32" : "f32";
    int32_t elements[sizeof bytes + 1];
    for (int i = 0; i < COUNT_OF(elements); i++) {
        elements[i] = UNTOUCHED;
    }
    FILE *file = tmpfile();
    CHECK(file, "cannot make a temporary file");
    fwrite(bytes, 1, 2 + (size_t)length, file);
    fseek(file, 2, SEEK_SET);
    bool succeeded = files_read_elements(file, dtype, count, elements);
    fclose(file);
    CHECK(succeeded == (expected != NULL), "reading %d %s(s) when %d bytes are left must return %s",
          count, name, length, expected ? "true" : "false");
    for (int i = 0; expected && i < count; i++) {
        check_number(elements[i], expected[i],
                     "%s number %d of 01 02 03 04 ff ff ff ff 00 00 80 bf", name, i);
    }
    CHECK(elements[count] == UNTOUCHED, "reading %d %s(s) wrote past the last", count, name);
}

static void reads_elements(void **state) {
    (void)state;
    const int32_t words[] = {0x04030201, -1, -0x40800000};
    check_read(DTYPE_I32, 12, 3, words);
    check_read(DTYPE_I32, 12, 2, words);
    check_read(DTYPE_F32, 4, 1, words);
    check_read(DTYPE_BOOL, 12, 12, (int32_t[]){1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1, 1});
}

static void notices_a_short_file(void **state) {
    (void)state;
    check_read(DTYPE_I32, 11, 3, NULL);
    check_read(DTYPE_F32, 8, 3, NULL);
    check_read(DTYPE_I32, 0, 1, NULL);
    check_read(DTYPE_BOOL, 4, 5, NULL);
}

int test_6_10(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_files_in_and_below_the_folder),
        cmocka_unit_test(refuses_everything_else),
        cmocka_unit_test(reads_elements),
        cmocka_unit_test(notices_a_short_file),
    };
    return RUN_TESTS(tests);
}
