// The key of an entry is the tool, its flags and the contents of its inputs. Names are left out,
// since compilers work in temporary folders.

#include "kernels/stand_in.h"

#include "kernels/source.h"
#include "support/files.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_NOT_STARTED = 127 };

// None of these reads or writes a file of its own.
static const char plain_flag[] =
    "^-(c|w|O\\w*|W[\\w=-]+|pedantic|std=\\w+|m(arch|cpu|tune)=\\w+|shared|pthread|pipe|lm"
    "|f(fp-contract=\\w+|no-[\\w-]+|openmp|wrapv|PIC|pic))$";

static void write_script(const Toolchain *toolchain, const char *uirlab, const char *name) {
    g_autofree char *found = g_find_program_in_path(name);
    if (!found || access(uirlab, X_OK) != 0) {
        return;
    }
    g_autofree char *stamp = files_stamp(found);
    g_autofree char *recipe = g_strconcat(toolchain->identity, name, stamp, NULL);
    g_autofree char *cache = files_cache_folder(NULL);
    // With our PATH, since the tool may itself be a wrapper that looks for the next of its name.
    const char *words[] = {g_getenv("PATH"), cache, uirlab, recipe, found};
    char *quoted[G_N_ELEMENTS(words)];
    for (size_t index = 0; index < G_N_ELEMENTS(words); index++) {
        quoted[index] = g_shell_quote(words[index]);
    }
    g_autofree char *script = g_strdup_printf(
        "#!/bin/sh\nexport PATH=%s UIRLAB_CACHE=%s\nexec %s " STAND_IN_WORD " %s %s \"$@\"\n",
        quoted[0], quoted[1], quoted[2], quoted[3], quoted[4]);
    for (size_t index = 0; index < G_N_ELEMENTS(words); index++) {
        g_free(quoted[index]);
    }
    g_autofree char *path = toolchain_path(toolchain, name);
    if (files_write(path, script, strlen(script), NULL)) {
        g_chmod(path, S_IRWXU);
    }
}

char *stand_in_install(Toolchain *toolchain, const char *uirlab) {
    static const char *const names[] = {"clang", "cc", "gcc"};
    if (!g_getenv("PATH")) {
        return NULL;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        write_script(toolchain, uirlab, names[index]);
    }
    toolchain->cache.grew = true; // the stand-ins leave the pruning to us
    return g_strconcat(toolchain->folder, ":", g_getenv("PATH"), NULL);
}

// Adds a word of the command to the key. Returns NULL if its effect is not known from that alone.
static char *key_with(const char *key, const char *word) {
    if (word[0] == '-') {
        return g_regex_match_simple(plain_flag, word, 0, 0) ? cache_key(key, word, strlen(word))
                                                            : NULL;
    }
    bool is_source = g_str_has_suffix(word, ".c");
    g_autofree char *text = NULL;
    gsize length;
    bool is_known = (is_source || g_str_has_suffix(word, ".o")) &&
                    g_file_test(word, G_FILE_TEST_IS_REGULAR) &&
                    g_file_get_contents(word, &text, &length, NULL) &&
                    (!is_source || source_is_self_contained((Span){text, length}));
    return is_known ? cache_key(key, text, length) : NULL;
}

// NULL unless every word is known. These variables would bring in headers or flags unseen.
static char *key_of(const char *recipe, char **arguments) {
    if (g_getenv("CPATH") || g_getenv("C_INCLUDE_PATH") || g_getenv("CCC_OVERRIDE_OPTIONS")) {
        return NULL;
    }
    char *key = g_strdup(recipe);
    for (char **word = arguments; *word && key; word++) {
        g_autofree char *so_far = key;
        key = key_with(so_far, *word);
    }
    return key;
}

// Returns the command without its -o, and sets the file that it makes if that is plain to see.
static char **take_output(char **command, char **output) {
    g_autoptr(GStrvBuilder) rest = g_strv_builder_new();
    g_strv_builder_add(rest, command[0]);
    const char *named = NULL, *input = NULL;
    int inputs = 0;
    for (char **word = command + 1; *word; word++) {
        if (g_str_equal(*word, "-o") && word[1]) {
            named = *++word;
            continue;
        }
        g_strv_builder_add(rest, *word);
        input = **word == '-' ? input : *word;
        inputs += **word != '-';
    }
    if (input && named) {
        *output = g_strdup(named);
    } else if (inputs == 1 && g_strv_contains((const char *const *)command, "-c")) {
        *output = g_path_get_basename(input);
        (*output)[strlen(*output) - 1] = 'o';
    }
    return g_strv_builder_end(rest);
}

// Returns the exit status, and sets whether the tool succeeded without a word.
static int run_into(char **command, const char *output, bool *is_clean) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)command);
    g_strv_builder_add_many(builder, "-o", output, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *said = NULL;
    int status;
    if (!g_spawn_sync(NULL, words, NULL, G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, NULL, &said,
                      &status, NULL)) {
        fprintf(stderr, "cannot run %s\n", command[0]);
        return EXIT_NOT_STARTED;
    }
    fputs(said, stderr);
    if (WIFSIGNALED(status)) {
        raise(WTERMSIG(status));
    }
    *is_clean = status == 0 && !*said;
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_NOT_STARTED;
}

// A compiler that uses the same file names in every run overwrites them as tests run side by side.
// That bug must not outlast its fix in the cache. So the tool writes under a name of our own, and
// the inputs are read again.
static int run_and_keep(Cache *cache, const char *recipe, const char *key, char **command,
                        const char *output) {
    g_autofree char *own = g_strdup_printf("%s.%ld", output, (long)getpid());
    bool is_clean = false;
    int status = run_into(command, own, &is_clean);
    g_autofree char *key_now = is_clean ? key_of(recipe, command + 1) : NULL;
    if (g_strcmp0(key_now, key) == 0) {
        cache_store(cache, key, own);
    }
    g_rename(own, output);
    return status;
}

int stand_in_run(char **words) {
    const char *recipe = words[0];
    g_autofree char *output = NULL;
    g_auto(GStrv) command = take_output(words + 1, &output);
    // A file that is there already may be a device.
    bool is_new = output && *output != '-' && !g_file_test(output, G_FILE_TEST_EXISTS);
    g_autofree char *key = is_new ? key_of(recipe, command + 1) : NULL;
    if (!key) {
        execv(words[1], words + 1);
        perror(words[1]);
        return EXIT_NOT_STARTED;
    }
    Cache cache;
    cache_open(&cache);
    int status =
        cache_fetch(&cache, key, output) ? 0 : run_and_keep(&cache, recipe, key, command, output);
    cache.grew = false;
    cache_close(&cache, CACHE_BYTES);
    return status;
}
