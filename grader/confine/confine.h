// Keeps programs that we do not trust away from the network, from secrets and from each other.
// docs/confinement.md says what that does and does not stop.
//
// A Confinement is the mechanism, chosen once for a command. A Sandbox is one set of folders under
// it. A program runs in a sandbox when its ProcessSpec names one. Everywhere, a NULL confinement or
// sandbox means none. Both may be used from many threads at once.

#ifndef CONFINE_CONFINE_H
#define CONFINE_CONFINE_H

#include "support/process.h"

#include <glib.h>

typedef struct Confinement Confinement;

// All of it is optional.
typedef struct {
    // Programs may read the system's folders and UIRLAB_TOOLS, less the course's folder. It is an
    // error if that takes in one of the secrets, a list that ends with NULL.
    const char *course;
    const char *const *secrets;
    size_t disk;   // bytes in one sandbox's folders; by default 1 GiB
    int processes; // of one program, at once; by default 256
} ConfineOptions;

// Tries bubblewrap and then Landlock, or only the one that UIRLAB_CONFINE names. Returns NULL if
// neither works, with an error that says why.
Confinement *confinement_open(const ConfineOptions *options, GError **error);

// Whether programs can run a command of this name.
bool confinement_has_tool(const Confinement *confinement, const char *name);

// "bubblewrap", "landlock" or "none".
const char *confinement_name(const Confinement *confinement);

// A sentence for a report, on what is in force.
const char *confinement_describe(const Confinement *confinement);

void confinement_free(Confinement *confinement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Confinement, confinement_free)

// Each folder must be from files_temporary_folder, or lie in one: root gives them away to the user
// that the programs run as. Both lists are optional, and end with NULL.
typedef struct {
    const char *const *readable;
    const char *const *writable;
    bool gpu; // also the graphics devices, and what their drivers need
} SandboxSpec;

// Sets `sandbox`, to NULL if `confinement` is. Its programs also get a TMPDIR of their own. They
// see none of our environment but lists such as PATH; a ProcessSpec's `environment` adds to that.
bool sandbox_open(const Confinement *confinement, const SandboxSpec *spec, Sandbox **sandbox,
                  GError **error);

// Call this for a file or folder that was put into one of the sandbox's folders after it opened.
void sandbox_share(const Sandbox *sandbox, const char *path);

// None of its programs may be running.
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

#endif
