// Compiles the layers with clang, one cached object for each file, and links them.

#include "course_tools/builds.h"

#include "support/files.h"
#include "support/parallel.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <utime.h>

typedef struct {
    char *path;
    int week;
    char *object; // NULL until it is compiled
} SourceFile;

typedef struct {
    Material *material;
    const Recipe *recipe;
    char *headers[MOST_WEEKS + 1];        // by week: a hash of every header that its files can see
    char **library_flags[MOST_WEEKS + 1]; // by week: for compiling with its libraries
    GArray *sources;                      // of SourceFile
    GString *exercises;                   // the option that lists the cmocka tests
} Build;

#define SANITIZERS "-fsanitize=address,undefined"

static void clear_source(void *source) {
    g_free(((SourceFile *)source)->path);
    g_free(((SourceFile *)source)->object);
}

static void add_source(Build *build, const char *path, int week) {
    SourceFile source = {g_strdup(path), week, NULL};
    g_array_append_val(build->sources, source);
}

static void hash_text(GChecksum *hash, const char *text) {
    g_checksum_update(hash, (const guchar *)(text ? text : ""),
                      text ? (gssize)strlen(text) + 1 : 1);
}

static void hash_headers(Material *material, const char *folder, GChecksum *hash) {
    g_autoptr(GPtrArray) paths = material_list(folder, "*.h");
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *text = material_read(material, paths->pdata[i]);
        hash_text(hash, paths->pdata[i]);
        hash_text(hash, text);
    }
}

// Objects of another clang are not reused: their sanitizers would not link.
static void hash_clang(GChecksum *hash) {
    g_autofree char *clang = g_find_program_in_path("clang");
    GStatBuf status = {0};
    if (clang && g_stat(clang, &status) == 0) {
        g_checksum_update(hash, (const guchar *)&status.st_mtime, sizeof status.st_mtime);
    }
}

static void add_layer(Build *build, int week, bool with_main) {
    Material *material = build->material;
    g_autofree char *folder = material_path(material, "starter", week, NULL);
    g_autoptr(GPtrArray) paths = material_list(folder, "*.c");
    bool is_solved = week < build->recipe->weeks || !build->recipe->is_starter;
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        g_autofree char *solution = material_path(material, "solutions", week, name);
        if (with_main || !g_str_equal(name, "main.c")) {
            bool use_solution = is_solved && material_has(solution);
            add_source(build, use_solution ? solution : paths->pdata[i], week);
        }
    }
}

// NULL after a problem.
static char **library_flags(Material *material, int week, const char *option) {
    g_autoptr(GError) error = NULL;
    char **flags = course_library_flags(material->course, week, option, &error);
    if (!flags) {
        material_problem(material, "starter", 0, "%s", error->message);
    }
    return flags;
}

static Build build_begin(Material *material, const Recipe *recipe, bool with_main) {
    Build build = {material, recipe, .exercises = g_string_new("-DEXERCISES=")};
    build.sources = g_array_new(false, false, sizeof(SourceFile));
    g_array_set_clear_func(build.sources, clear_source);
    g_mkdir_with_parents(material->objects, 0700);
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    hash_clang(hash);
    for (int week = 1; week <= recipe->weeks; week++) {
        g_autofree char *given = material_path(material, "starter", week, NULL);
        hash_headers(material, given, hash);
        g_autoptr(GChecksum) so_far = g_checksum_copy(hash);
        build.headers[week] = g_strdup(g_checksum_get_string(so_far));
        build.library_flags[week] = library_flags(material, week, "--cflags");
        add_layer(&build, week, with_main);
    }
    return build;
}

static void add_words(GPtrArray *words, const char *text) {
    g_auto(GStrv) parts = g_strsplit(text, " ", -1);
    for (char **part = parts; *part; part++) {
        g_ptr_array_add(words, g_strdup(*part));
    }
}

// A library's headers count as the system's, so that our warnings stay out of them.
static void add_library_flags(GPtrArray *words, char **flags) {
    for (; flags && *flags; flags++) {
        g_ptr_array_add(words, g_str_has_prefix(*flags, "-I")
                                   ? g_strconcat("-isystem", *flags + strlen("-I"), NULL)
                                   : g_strdup(*flags));
    }
}

static bool is_test(const SourceFile *source) {
    return g_str_has_prefix(source->path, "tests/");
}

static GPtrArray *compile_command(const Build *build, const SourceFile *source, const char *text,
                                  bool is_changed) {
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    add_words(words, "clang -c -O0 -std=c11 -D_XOPEN_SOURCE=700 -ffp-contract=off");
    add_words(words, "-DVERSION=\"" VERSION "\"");
    add_words(words, is_changed ? "-w"
                                : "-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes "
                                  "-Wmissing-prototypes -Werror");
    if (build->recipe->is_sanitized) {
        add_words(words, SANITIZERS " -fno-sanitize-recover=all -g -DARENA_CHUNK_SIZE=0");
    }
    for (int week = 1; week <= source->week; week++) {
        g_ptr_array_add(words, material_path(build->material, "-Istarter", week, NULL));
        if (is_test(source)) {
            g_ptr_array_add(words, material_path(build->material, "-Itests", week, "exercises"));
        }
    }
    add_library_flags(words, build->library_flags[source->week]);
    // Only a file that reads the list of layers differs between builds of different weeks.
    if (strstr(text, "LAYERS")) {
        GString *layers = g_string_new("-DLAYERS=week01_install");
        for (int week = 2; week <= build->recipe->weeks; week++) {
            g_string_append_printf(layers, ",week%02d_install", week);
        }
        g_ptr_array_add(words, g_string_free(layers, false));
    }
    if (is_test(source) && strstr(text, "EXERCISES")) {
        g_ptr_array_add(words, g_strdup(build->exercises->str));
    }
    return words;
}

static char *object_path(const Build *build, const SourceFile *source, const char *text,
                         const GPtrArray *command) {
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    hash_text(hash, build->headers[source->week]);
    hash_text(hash, source->path);
    hash_text(hash, text);
    for (guint i = 0; i < command->len; i++) {
        hash_text(hash, command->pdata[i]);
    }
    for (int week = 1; is_test(source) && week <= source->week; week++) {
        g_autofree char *folder = material_path(build->material, "tests", week, "exercises");
        hash_headers(build->material, folder, hash);
    }
    return g_strdup_printf("%s/%s.o", build->material->objects, g_checksum_get_string(hash));
}

static bool run_clang(Material *material, const char *path, GPtrArray *command,
                      const char *output) {
    add_words(command, "-o");
    g_ptr_array_add(command, g_strdup(output));
    g_ptr_array_add(command, NULL);
    g_auto(Process) clang = material_run(material, NULL, NULL, (const char *const *)command->pdata);
    return process_succeeded(&clang) ||
           material_process_problem(material, path, 0, "clang", &clang);
}

// clang reads a copy of the text that was hashed, under the real file's name. It writes an object
// to a temporary file and renames it, so the cache never holds half of one.
static bool compile_text(Material *material, const char *path, const char *text, GPtrArray *command,
                         const char *object) {
    g_autofree char *folder = material_scratch(material);
    g_autofree char *named = g_strdup_printf("#line 1 \"%s\"\n%s", path, text);
    g_autofree char *copy = g_build_filename(folder, "source.c", NULL);
    g_autoptr(GError) error = NULL;
    if (!files_write(copy, named, strlen(named), &error)) {
        return material_problem(material, path, 0, "%s", error->message);
    }
    g_ptr_array_add(command, g_strdup(copy));
    return run_clang(material, path, command, object);
}

static void compile_source(size_t index, void *context) {
    Build *build = context;
    SourceFile *source = &g_array_index(build->sources, SourceFile, index);
    GHashTable *changes = build->recipe->changes;
    const char *changed = changes ? g_hash_table_lookup(changes, source->path) : NULL;
    g_autofree char *text =
        changed ? g_strdup(changed) : material_read(build->material, source->path);
    if (!text) {
        return;
    }
    g_autoptr(GPtrArray) command = compile_command(build, source, text, changed != NULL);
    g_autofree char *object = object_path(build, source, text, command);
    // Dating an object keeps it in the cache.
    if (g_utime(object, NULL) == 0 ||
        compile_text(build->material, source->path, text, command, object)) {
        source->object = g_steal_pointer(&object);
    }
}

// Compiles, links and frees the build.
static bool build_finish(Build *build, const char *folder, const char *name,
                         const char *libraries) {
    parallel_for(build->sources->len, build->material->jobs, compile_source, build);
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    add_words(command, build->recipe->is_sanitized ? "clang " SANITIZERS : "clang");
    bool is_compiled = true;
    for (guint i = 0; i < build->sources->len; i++) {
        SourceFile *source = &g_array_index(build->sources, SourceFile, i);
        is_compiled = is_compiled && source->object;
        g_ptr_array_add(command, g_steal_pointer(&source->object));
    }
    g_auto(GStrv) needed = library_flags(build->material, build->recipe->weeks, "--libs");
    add_library_flags(command, needed);
    add_words(command, libraries);
    g_array_unref(build->sources);
    g_string_free(build->exercises, true);
    for (int week = 1; week <= build->recipe->weeks; week++) {
        g_free(build->headers[week]);
        g_strfreev(build->library_flags[week]);
    }
    g_autofree char *program = g_build_filename(folder, name, NULL);
    g_autofree char *blamed =
        material_path(build->material, "solutions", build->recipe->weeks, NULL);
    return is_compiled && run_clang(build->material, blamed, command, program);
}

bool builds_compiler(Material *material, const Recipe *recipe, const char *folder) {
    Build build = build_begin(material, recipe, true);
    return build_finish(&build, folder, "compile", "-lm -ldl");
}

bool builds_exercise_tests(Material *material, const Recipe *recipe, const char *folder) {
    Build build = build_begin(material, recipe, false);
    for (int week = 1; week <= recipe->weeks; week++) {
        g_autofree char *tests = material_path(material, "tests", week, "exercises");
        g_autoptr(GPtrArray) paths = material_list(tests, "*.c");
        for (guint i = 0; i < paths->len; i++) {
            const char *name = strrchr(paths->pdata[i], '/') + 1;
            if (!g_str_has_prefix(name, "test_")) {
                add_source(&build, paths->pdata[i], week);
            } else if (week == recipe->weeks) {
                add_source(&build, paths->pdata[i], week);
                g_string_append_printf(build.exercises, "%.*s,", (int)strcspn(name, "."), name);
            }
        }
    }
    g_string_truncate(build.exercises, build.exercises->len - 1);
    return build_finish(&build, folder, "exercises", "-lcmocka -lm -ldl");
}

Grade *builds_grade(Material *material, const char *folder, int week, const char *only, int jobs) {
    g_autofree char *compiler = g_build_filename(folder, "compile", NULL);
    g_autofree char *filter =
        only ? g_strconcat(material->weeks[week], "/", only, *only ? ".uir" : "", NULL) : NULL;
    GradeOptions options = {week,
                            jobs,
                            .compiler = compiler,
                            .filter = filter,
                            .seed = GRADE_DEFAULT_SEED,
                            .keep_folder = folder};
    g_autoptr(GError) error = NULL;
    Grade *grade = grade_run(material->course, &options, &error);
    if (!grade) {
        g_autofree char *tests = material_path(material, "tests", week, NULL);
        material_problem(material, tests, 0, "%s", error->message);
    }
    return grade;
}

char *builds_test_name(const char *exercise) {
    char *rest;
    long week = strtol(exercise, &rest, 10);
    return g_strdup_printf("test_%ld_%02ld", week, *rest ? strtol(rest + 1, NULL, 10) : 0);
}

char *builds_short_name(const char *test) {
    const char *name = strchr(strstr(test, "week"), '/') + 1;
    return g_strndup(name, strlen(name) - strlen(".uir"));
}

Process builds_run_exercise_test(const Material *material, const char *folder, const char *exercise,
                                 const char *variable) {
    return material_run(material, folder, variable,
                        (const char *const[]){"./exercises", exercise, NULL});
}

GHashTable *builds_no_changes(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}
