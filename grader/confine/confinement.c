// Checks that programs can be confined on this machine, and finds a mechanism that works.

#include "confine/parts.h"
#include "support/files.h"
#include "support/text.h"

#include <unistd.h>

#define DEFAULT_DISK (1024 * MEBIBYTE)
enum { DEFAULT_PROCESSES = 256 };

static const char *const mechanism_names[MECHANISM_COUNT] = {"bubblewrap", "landlock"};

// If one of these were out of reach, honest work would fail.
static const char *const needed_tools[] = {"make", "clang", "cc", "python3", "ocamlopt"};

static bool check_secrets(const Confinement *confinement, const char *const *secrets,
                          GError **error) {
    for (; secrets && *secrets; secrets++) {
        const char *folder = system_exposing(confinement, *secrets);
        if (folder) {
            return error_set(error,
                             "students' programs could read %s, since they may read all of %s; "
                             "move it elsewhere",
                             *secrets, folder);
        }
    }
    return true;
}

// Our own list of folders, less those that programs cannot see.
static void inherit_folders(Confinement *confinement, const char *variable) {
    const char *ours = g_getenv(variable);
    g_auto(GStrv) folders = g_strsplit(ours ? ours : "", ":", -1);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **folder = folders; *folder; folder++) {
        if (g_path_is_absolute(*folder) && system_exposing(confinement, *folder)) {
            g_string_append_printf(kept, "%s%s", kept->len ? ":" : "", *folder);
        }
    }
    if (kept->len > 0) {
        confinement->environment =
            g_environ_setenv(confinement->environment, variable, kept->str, TRUE);
    }
}

static void make_environment(Confinement *confinement) {
    // The search for leaks needs ptrace, and a sanitizer need not come before our shim.
    confinement->environment =
        g_strdupv((char *[]){"PATH=/usr/bin:/bin", "LANG=C.UTF-8",
                             "ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0", NULL});
    static const char *const lists[] = {"PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH",
                                        "PKG_CONFIG_PATH"};
    for (size_t index = 0; index < G_N_ELEMENTS(lists); index++) {
        inherit_folders(confinement, lists[index]);
    }
}

bool confinement_has_tool(const Confinement *confinement, const char *name) {
    g_autofree char *path =
        confinement ? files_find_program(name, g_environ_getenv(confinement->environment, "PATH"))
                    : g_find_program_in_path(name);
    return path && (!confinement || system_exposing(confinement, path));
}

static bool check_tools(const Confinement *confinement, GError **error) {
    for (size_t index = 0; index < G_N_ELEMENTS(needed_tools); index++) {
        g_autofree char *ours = g_find_program_in_path(needed_tools[index]);
        if (ours && !confinement_has_tool(confinement, needed_tools[index])) {
            return error_set(error,
                             "confined programs could not run %s; name the folder that it is "
                             "installed in with UIRLAB_TOOLS",
                             ours);
        }
    }
    return true;
}

// Only a real start shows whether the kernel, a container and AppArmor all allow it.
static bool try_mechanism(Confinement *confinement, GError **error) {
    if (confinement->mechanism == MECHANISM_LANDLOCK && !landlock_prepare(confinement, error)) {
        return false;
    }
    g_autoptr(Sandbox) sandbox = NULL;
    if (!sandbox_open(confinement, &(SandboxSpec){0}, &sandbox, error)) {
        return false;
    }
    Process trial = process_run(&(ProcessSpec){
        .arguments = (const char *const[]){"sh", "-c", ": >\"$TMPDIR/trial\"", NULL},
        .limits = {.seconds = 60, .memory = 4096 * MEBIBYTE, .output = MEBIBYTE},
        .sandbox = sandbox,
    });
    g_autofree char *ending = process_describe(&trial);
    g_autofree char *said = text_excerpt(trial.err.bytes, trial.err.length);
    bool works = process_succeeded(&trial) || error_set(error, "a trial %s. %s", ending, said);
    process_free(&trial);
    return works;
}

static bool choose_mechanism(Confinement *confinement, GError **error) {
    const char *only = g_getenv("UIRLAB_CONFINE");
    g_autoptr(GString) reasons = g_string_new(NULL);
    for (Mechanism mechanism = 0; mechanism < MECHANISM_COUNT; mechanism++) {
        if (only && *only && !g_str_equal(only, mechanism_names[mechanism])) {
            continue;
        }
        g_autoptr(GError) reason = NULL;
        confinement->mechanism = mechanism;
        if (try_mechanism(confinement, &reason)) {
            return true;
        }
        g_string_append_printf(reasons, "\n  %s: %s", mechanism_names[mechanism], reason->message);
    }
    return reasons->len > 0
               ? error_set(error, "programs cannot be confined on this machine:%s", reasons->str)
               : error_set(error, "UIRLAB_CONFINE takes bubblewrap or landlock, not '%s'", only);
}

static char *describe(const Confinement *confinement) {
    g_autofree char *mechanism =
        confinement->mechanism == MECHANISM_LANDLOCK
            ? g_strdup_printf("Landlock (version %d)", confinement->landlock_version)
            : g_strdup("bubblewrap");
    return g_strdup_printf("Programs were confined by %s and seccomp, as %s, with no network, at "
                           "most %d processes and %zu MiB of files.",
                           mechanism,
                           confinement->changes_user ? "users of their own" : "the grader's user",
                           confinement->processes, confinement->disk / MEBIBYTE);
}

Confinement *confinement_open(const ConfineOptions *options, GError **error) {
    g_autoptr(Confinement) confinement = g_new(Confinement, 1);
    *confinement = (Confinement){
        .changes_user = geteuid() == 0,
        .group = geteuid() == 0 ? users_find_group() : getegid(),
        .disk = options->disk ? options->disk : DEFAULT_DISK,
        .processes = options->processes ? options->processes : DEFAULT_PROCESSES,
        .system = g_ptr_array_new_with_free_func(g_free),
        .links = g_ptr_array_new_with_free_func(g_free),
    };
    if (!system_find(confinement, options->course, error)) {
        return NULL;
    }
    make_environment(confinement);
    g_autofree char *cache = files_cache_folder("");
    const char *const our_own[] = {g_get_tmp_dir(), cache, NULL};
    if (!check_secrets(confinement, options->secrets, error) ||
        !check_secrets(confinement, our_own, error) || !check_tools(confinement, error) ||
        !choose_mechanism(confinement, error)) {
        return NULL;
    }
    confinement->description = describe(confinement);
    return g_steal_pointer(&confinement);
}

const char *confinement_name(const Confinement *confinement) {
    return confinement ? mechanism_names[confinement->mechanism] : "none";
}

const char *confinement_describe(const Confinement *confinement) {
    return confinement
               ? confinement->description
               : "Programs were not confined: they could do all that the grader's user can.";
}

void confinement_free(Confinement *confinement) {
    if (!confinement) {
        return;
    }
    if (confinement->shim_folder) {
        files_remove(confinement->shim_folder);
    }
    g_ptr_array_unref(confinement->system);
    g_ptr_array_unref(confinement->links);
    g_strfreev(confinement->environment);
    g_free(confinement->shim_folder);
    g_free(confinement->description);
    g_free(confinement);
}
