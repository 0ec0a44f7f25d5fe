// Lists what a sandbox's programs may touch, and makes a cell ready for each of them.

#include "confine/parts.h"
#include "support/files.h"

#include <errno.h>
#include <unistd.h>

static const char *const devices[] = {"/dev/null", "/dev/zero", "/dev/full", "/dev/random",
                                      "/dev/urandom"};
static const char *const gpu_devices[] = {"/dev/nvidia*", "/dev/dri", "/dev/kfd", "/dev/dxg", NULL};

static void grant(Sandbox *sandbox, const char *path, Access access) {
    Grant entry = {g_strdup(path), access};
    g_array_append_val(sandbox->grants, entry);
}

static void grant_system(Sandbox *sandbox) {
    const GPtrArray *system = sandbox->confinement->system;
    for (guint index = 0; index < system->len; index++) {
        grant(sandbox, system->pdata[index], ACCESS_READ);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(devices); index++) {
        grant(sandbox, devices[index], ACCESS_DEVICE);
    }
}

static void grant_gpu(Sandbox *sandbox) {
    grant(sandbox, "/sys", ACCESS_READ);
    g_auto(GStrv) present = system_glob(gpu_devices);
    for (char **device = present; *device; device++) {
        grant(sandbox, *device, ACCESS_DEVICE);
    }
}

static bool grant_folders(Sandbox *sandbox, const char *const *folders, Access access,
                          GError **error) {
    for (; folders && *folders; folders++) {
        if (!users_give(sandbox, *folders, access == ACCESS_WRITE, error)) {
            return false;
        }
        grant(sandbox, *folders, access);
    }
    return true;
}

static bool furnish(Sandbox *sandbox, const SandboxSpec *spec, GError **error) {
    grant_system(sandbox);
    if (spec->gpu) {
        grant_gpu(sandbox);
    }
    seccomp_build(sandbox);
    const char *const shim[] = {sandbox->confinement->shim_folder, NULL};
    return users_claim(sandbox, error) && (sandbox->temporary = files_temporary_folder(error)) &&
           grant_folders(sandbox, shim, ACCESS_READ, error) &&
           grant_folders(sandbox, spec->readable, ACCESS_READ, error) &&
           grant_folders(sandbox, spec->writable, ACCESS_WRITE, error) &&
           grant_folders(sandbox, (const char *const[]){sandbox->temporary, NULL}, ACCESS_WRITE,
                         error);
}

bool sandbox_open(const Confinement *confinement, const SandboxSpec *spec, Sandbox **opened,
                  GError **error) {
    *opened = NULL;
    if (!confinement) {
        return true;
    }
    g_autoptr(Sandbox) sandbox = g_new(Sandbox, 1);
    *sandbox = (Sandbox){
        .confinement = confinement,
        .gpu = spec->gpu,
        .grants = g_array_new(TRUE, FALSE, sizeof(Grant)),
        .user_lock = -1,
        .idle_holders = g_async_queue_new(),
    };
    if (!furnish(sandbox, spec, error)) {
        return false;
    }
    if (confinement->mechanism == MECHANISM_BUBBLEWRAP) {
        Holder *first = holder_start(sandbox, error);
        if (!first) {
            return false;
        }
        g_async_queue_push(sandbox->idle_holders, first);
    }
    *opened = g_steal_pointer(&sandbox);
    return true;
}

void sandbox_free(Sandbox *sandbox) {
    if (!sandbox) {
        return;
    }
    for (Holder *holder; (holder = g_async_queue_try_pop(sandbox->idle_holders));) {
        holder_stop(holder);
    }
    if (sandbox->temporary) {
        files_remove(sandbox->temporary);
    }
    if (sandbox->user_lock >= 0) {
        close(sandbox->user_lock);
    }
    FOR_EACH_GRANT(entry, sandbox) {
        g_free(entry->path);
    }
    g_array_unref(sandbox->grants);
    g_async_queue_unref(sandbox->idle_holders);
    g_free(sandbox->temporary);
    g_free(sandbox);
}

static char **environment_for(const Sandbox *sandbox, const char *const *additions) {
    const Confinement *confinement = sandbox->confinement;
    char **environment = g_strdupv(confinement->environment);
    for (; additions && *additions; additions++) {
        g_auto(GStrv) halves = g_strsplit(*additions, "=", 2);
        environment = g_environ_setenv(environment, halves[0], halves[1] ? halves[1] : "", TRUE);
    }
    static const char *const places[] = {"TMPDIR", "HOME", "XDG_RUNTIME_DIR"};
    for (size_t index = 0; index < G_N_ELEMENTS(places); index++) {
        environment = g_environ_setenv(environment, places[index], sandbox->temporary, TRUE);
    }
    if (confinement->shim_folder) {
        g_autofree char *shim = g_build_filename(confinement->shim_folder, SHIM_NAME, NULL);
        environment = g_environ_setenv(environment, "LD_PRELOAD", shim, TRUE);
    }
    return environment;
}

bool cell_open(Cell *cell, const ProcessSpec *spec) {
    Sandbox *sandbox = spec->sandbox;
    *cell = (Cell){.sandbox = sandbox, .most_processes = (size_t)sandbox->confinement->processes};
    if (sandbox->confinement->mechanism == MECHANISM_BUBBLEWRAP) {
        cell->holder = g_async_queue_try_pop(sandbox->idle_holders);
        cell->holder = cell->holder ? cell->holder : holder_start(sandbox, NULL);
        if (!cell->holder) {
            errno = EAGAIN;
            return false;
        }
        cell->adopter = holder_id(cell->holder);
    }
    cell->environment = environment_for(sandbox, spec->environment);
    const char *name = spec->arguments[0];
    cell->program = strchr(name, '/')
                        ? g_strdup(name)
                        : files_find_program(name, g_environ_getenv(cell->environment, "PATH"));
    return true;
}

void cell_close(Cell *cell) {
    if (cell->holder && cell->spoiled) {
        holder_stop(cell->holder);
    } else if (cell->holder) {
        g_async_queue_push(cell->sandbox->idle_holders, cell->holder);
    }
    g_free(cell->program);
    g_strfreev(cell->environment);
}
