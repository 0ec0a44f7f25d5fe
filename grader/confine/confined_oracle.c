// The reference is copied beside the programs, since the sandbox cannot reach the course.

#include "confine/confined_oracle.h"

#include "support/files.h"

bool confined_oracle_open(ConfinedOracle *confined, const Oracle *plain,
                          const Confinement *confinement, GError **error) {
    *confined = (ConfinedOracle){.oracle.week = plain->week};
    if (!(confined->folder = files_temporary_folder(error))) {
        return false;
    }
    char *reference = confinement ? g_build_filename(confined->folder, ".uirc", NULL)
                                  : g_strdup(plain->reference);
    confined->oracle.reference = reference;
    const SandboxSpec spec = {.readable = (const char *const[]){confined->folder, NULL}};
    return !confinement || (files_copy(plain->reference, reference, error) &&
                            sandbox_open(confinement, &spec, &confined->oracle.sandbox, error));
}

char *confined_oracle_add(const ConfinedOracle *confined, const char *name, const char *bytes,
                          size_t length, GError **error) {
    g_autofree char *path = g_build_filename(confined->folder, name, NULL);
    if (!files_write(path, bytes, length, error)) {
        return NULL;
    }
    sandbox_share(confined->oracle.sandbox, path);
    return g_steal_pointer(&path);
}

void confined_oracle_close(ConfinedOracle *confined) {
    sandbox_free(confined->oracle.sandbox);
    if (confined->folder) {
        files_remove(confined->folder);
    }
    g_free(confined->folder);
    g_free((char *)confined->oracle.reference);
}
