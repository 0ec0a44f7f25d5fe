// The shrinker's command, run with week 2's tools for processes and temporary folders.
#include "spawn.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "process.h"

enum { LIMIT_MILLISECONDS = 10 * 60 * 1000 };

// process_run is made for clang: it moves TMPDIR and keeps all output. The shell undoes both. It
// gets the command as separate arguments, and never reads them as shell code.
static ProcessResult run_on(Arena *arena, char **command, const char *path) {
    const char *scratch = getenv("TMPDIR");
    const char *shell[] = {"sh", "-c", "export TMPDIR=\"$0\"; exec \"$@\" >/dev/null 2>&1",
                           scratch && *scratch ? scratch : "/tmp"};
    LIST(const char *) words = {0};
    for (int i = 0; i < COUNT_OF(shell); i++) {
        PUSH(arena, &words, shell[i]);
    }
    for (; *command; command++) {
        PUSH(arena, &words, *command);
    }
    PUSH(arena, &words, path);
    PUSH(arena, &words, NULL);
    Text output = text_new(arena);
    return process_run(words.items, ".", LIMIT_MILLISECONDS, &output);
}

bool spawn_succeeds(void *command, Slice program) {
    char **words = command;
    Arena arena = {0};
    Text contents = text_new(&arena);
    text_append(&contents, program);

    interrupt_defer();
    const char *folder = folder_create(&arena);
    bool is_written = folder && folder_write(folder, "program.uir", contents);
    int cause = errno;
    ProcessResult result = {0};
    if (is_written) {
        result = run_on(&arena, words, text_format(&arena, "%s/program.uir", folder));
    }
    if (folder) {
        folder_remove(folder);
    }
    interrupt_resume();

    arena_free(&arena);
    if (!is_written) {
        fail("cannot write a temporary file: %s", strerror(cause));
    }
    if (result.end == PROCESS_EXITED && result.code == PROCESS_NOT_STARTED) {
        fail("cannot run %s, or a program that it needs", words[0]);
    }
    return result.end == PROCESS_EXITED && result.code == 0;
}
