// make's output is shown only when it fails.

#include "handout/make.h"

#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

bool make_run(const char *root, const char *const *words, GError **error) {
    g_autofree char *programs = files_beside_program(".");
    g_autofree char *folder = files_relative(programs, root);
    g_autofree char *build = g_strconcat("BUILD=", folder, NULL);
    g_autofree char *jobs = g_strdup_printf("-j%u", g_get_num_processors());
    // If make started us, its flags and variables are not meant for this one.
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "MAKEFLAGS");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "make", "-s", jobs, build, NULL);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    Process make = process_run(&(ProcessSpec){
        .arguments = (const char *const *)arguments,
        .limits = {.seconds = 1800, .memory = 16384 * MEBIBYTE, .output = 16 * MEBIBYTE},
        .environment = (const char *const *)environment,
        .folder = root,
    });
    bool made = process_succeeded(&make);
    if (!made) {
        g_autofree char *ending = process_describe(&make);
        g_autofree char *said = text_excerpt(make.err.bytes, make.err.length);
        error_set(error, "`make %s` in %s %s\n%s", words[0], root, ending, said);
    }
    process_free(&make);
    return made;
}
