// The reference compiler's entry point: the driver that students have, with the oracle on top.
#include <string.h>

#include "driver.h"
#include "interpreter.h"
#include "queries.h"

static void oracle_install(Language *language) {
    language->interpret = interpreter_evaluate;
    Command command = {"oracle", "QUERY ...", "answer one of the grader's questions",
                       queries_answer};
    PUSH(language->arena, &language->commands, command);
}

// In `oracle shrink FILE COMMAND...` the command's options are its own, so they go behind a `--`.
static int find_command(int argc, char **argv) {
    for (int i = 1; i + 3 < argc; i++) {
        if (strcmp(argv[i], "oracle") == 0 && strcmp(argv[i + 1], "shrink") == 0) {
            return i + 3;
        }
    }
    return argc;
}

int main(int argc, char **argv) {
    Arena arena = {0};
    LIST(char *) words = {0};
    int command = find_command(argc, argv);
    for (int i = 0; i < argc; i++) {
        if (i == command) {
            PUSH(&arena, &words, "--");
        }
        PUSH(&arena, &words, argv[i]);
    }
    int exit_code = driver_main(words.count, words.items, oracle_install);
    arena_free(&arena);
    return exit_code;
}
