// Finds the build from the test program's own place in it, which is BUILD/tests/toolkit.

#include "support/toolkit.h"

#include "support/files.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>

// Takes a new string and returns an equal one that needs no freeing.
static const char *keep(char *text) {
    const char *kept = g_intern_string(text);
    g_free(text);
    return kept;
}

const char *toolkit_uirlab(void) {
    return keep(files_beside_program("../../uirlab"));
}

const char *toolkit_uirc(void) {
    return keep(files_beside_program("../../uirc"));
}

const char *toolkit_course_path(const char *relative) {
    const char *build = keep(files_beside_program("../.."));
    g_autofree char *root = g_strchomp(toolkit_read(toolkit_path(build, "course")));
    return keep(g_canonicalize_filename(toolkit_path(root, relative), build));
}

const char *toolkit_path(const char *folder, const char *name) {
    return keep(g_build_filename(folder, name, NULL));
}

static const char *scratch_root(void);

static void remove_scratch_root(void) {
    files_remove(scratch_root());
}

static const char *scratch_root(void) {
    static const char *root;
    if (!root) {
        root = keep(files_temporary_folder(NULL));
        assert_non_null(root);
        atexit(remove_scratch_root);
    }
    return root;
}

const char *toolkit_folder(void) {
    char *folder = g_build_filename(scratch_root(), "XXXXXX", NULL);
    assert_non_null(g_mkdtemp(folder));
    return keep(folder);
}

const char *toolkit_write(const char *folder, const char *name, const char *text) {
    const char *path = toolkit_path(folder, name);
    assert_int_equal(g_mkdir_with_parents(keep(g_path_get_dirname(path)), 0777), 0);
    assert_true(files_write(path, text, strlen(text), NULL));
    return path;
}

const char *toolkit_write_script(const char *folder, const char *name, const char *text) {
    const char *path = toolkit_write(folder, name, text);
    assert_int_equal(g_chmod(path, 0755), 0);
    return path;
}

const char *toolkit_write_tower(const char *first, const char *line, int count, const char *last) {
    g_autoptr(GString) text = g_string_new(first);
    for (int n = 1; n <= count; n++) {
        for (const char *at = line; *at; at++) {
            if (*at == '@' || *at == '^') {
                g_string_append_printf(text, "%d", *at == '@' ? n : n - 1);
            } else {
                g_string_append_c(text, *at);
            }
        }
    }
    return toolkit_write(toolkit_folder(), "p.uir", g_string_append(text, last)->str);
}

const char *toolkit_write_edited_compiler(const char *folder, const char *script) {
    g_autofree char *text =
        g_strdup_printf("#!/bin/sh\n'%s' \"$@\" | sed -E '%s'\n", toolkit_uirc(), script);
    return toolkit_write_script(folder, "compile", text);
}

char *toolkit_read(const char *path) {
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        fail_msg("cannot read %s", path);
    }
    return text;
}

Process toolkit_run_in(const char *folder, const char *const *arguments) {
    Process process = process_run(&(ProcessSpec){
        .arguments = arguments,
        .folder = folder,
        .limits = {.seconds = 600, .memory = 8192 * MEBIBYTE, .output = 256 * MEBIBYTE},
    });
    if (process.end != PROCESS_EXITED) {
        fputs(process.err.bytes, stderr);
        fail_msg("%s %s", arguments[0], process_describe(&process));
    }
    return process;
}

void toolkit_check_part(const char *text, const char *part, bool wanted, const char *file,
                        int line) {
    if ((strstr(text, part) != NULL) != wanted) {
        fprintf(stderr, "\"%s\" should %sbe in:\n%s\n", part, wanted ? "" : "not ", text);
        _fail(file, line);
    }
}

void toolkit_check_exit(const Process *process, int status, const char *file, int line) {
    if (process->code != status) {
        fprintf(stderr, "exit status %d, not %d\nstdout:\n%s\nstderr:\n%s\n", process->code, status,
                process->out.bytes, process->err.bytes);
        _fail(file, line);
    }
}
