// `uirlab train --transformer`, with one small layer and a text that is easy to learn.

#include "support/toolkit.h"

// The weights after 60 steps. They must be the same on every machine.
#define WEIGHTS "weights        e8f8e91b2db2fbca"

static const char *folder;

#define TRAIN(...)                                                                                 \
    RUN_IN(folder, toolkit_uirlab(), "train", "--layers", "1", "--heads", "1", __VA_ARGS__)

static void write_text(const char *name, const char *start, const char *line) {
    g_autoptr(GString) text = g_string_new(start);
    for (int count = 0; count < 200; count++) {
        g_string_append(text, line);
    }
    toolkit_write(folder, name, text->str);
}

static int write_texts(G_GNUC_UNUSED void **state) {
    folder = toolkit_folder();
    write_text("plain.txt", "", "αβγ 123\n");
    write_text("saved/on/windows.TXT", "\xef\xbb\xbf", "αβγ 123\r\n");
    write_text("other.txt", "", "αβγ 321\n");
    write_text("latin1.txt", "", "caf\xe9 123\n");
    write_text("code/main.c", "", "int x;\n");
    toolkit_write(folder, "short.txt", "too short");
    return 0;
}

static void assert_ends(Process train, int status, const char *message) {
    assert_exit(train, status);
    assert_contains(status == 0 ? train.out.bytes : train.err.bytes, message);
    process_free(&train);
}

static void it_learns_the_text(G_GNUC_UNUSED void **state) {
    Process train = TRAIN("--text", "plain.txt", "--steps", "60", "--svg", "loss.svg", "-j", "2");
    assert_exit(train, 0);
    assert_contains(train.out.bytes, "on 1600 characters");
    assert_contains(train.out.bytes, WEIGHTS);
    assert_contains(train.out.bytes, "held-out loss  0.0");
    assert_contains(train.out.bytes, "\nαβγ 123\nαβγ 123\nαβγ 123\n");
    g_autofree char *svg = toolkit_read(toolkit_path(folder, "loss.svg"));
    assert_contains(svg, "<polyline");
    process_free(&train);
}

static void a_run_that_resumes_ends_with_the_same_bits(G_GNUC_UNUSED void **state) {
    assert_ends(TRAIN("--text", "plain.txt", "--steps", "23", "--checkpoint", "run"), 0, "step 23");
    Process train = TRAIN("--text", "saved", "--steps", "60", "--checkpoint", "run", "-j", "1");
    assert_contains(train.out.bytes, "resumed        after step 23");
    assert_ends(train, 0, WEIGHTS);

    assert_ends(TRAIN("--text", "plain.txt", "--steps", "59", "--checkpoint", "run"), 2,
                "is at step 60 already");
    assert_ends(TRAIN("--text", "other.txt", "--checkpoint", "run"), 2, "another text");
    assert_ends(TRAIN("--text", "plain.txt", "--checkpoint", "run", "--seed", "2"), 2,
                "other options: --layers 1 --heads 1 --seed 1");
    assert_ends(RUN_IN(folder, "sh", "-ec", "truncate -s -4 run; cp run cut; echo bad >>run"), 0,
                "");
    assert_ends(TRAIN("--text", "plain.txt", "--checkpoint", "cut"), 2, "cut is truncated");
    assert_ends(TRAIN("--text", "plain.txt", "--checkpoint", "run"), 2, "do not match its hash");
}

static void bad_requests_are_refused(G_GNUC_UNUSED void **state) {
    assert_ends(TRAIN("--text", "short.txt"), 2, "has 9 characters, and training needs at least");
    assert_ends(TRAIN("--text", "latin1.txt"), 2, "latin1.txt is not UTF-8 text: see its byte 4");
    assert_ends(TRAIN("--text", "code"), 2, "no text in any .md or .txt file");
    assert_ends(TRAIN("--text", "none.txt"), 2, "none.txt");
    assert_ends(TRAIN("--text", "plain.txt", "--checkpoint", "other.txt"), 2, "not a safetensors");
    assert_ends(TRAIN("--text", "plain.txt", "--checkpoint", "none/run"), 2, "cannot write");
    assert_ends(TRAIN("--transformer", "--epochs", "2"), 2, "are for the classifier");
    assert_ends(TRAIN("--steps", "2"), 2, "need --transformer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_learns_the_text),
        cmocka_unit_test(a_run_that_resumes_ends_with_the_same_bits),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, write_texts, NULL);
}
