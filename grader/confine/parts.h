// What the files of this folder share.

#ifndef CONFINE_PARTS_H
#define CONFINE_PARTS_H

#include "confine/cell.h"

#include <linux/filter.h>

typedef enum { MECHANISM_BUBBLEWRAP, MECHANISM_LANDLOCK, MECHANISM_COUNT } Mechanism;

// The versions of Landlock that brought what we use.
enum { LANDLOCK_MOVES = 2, LANDLOCK_TRUNCATES = 3, LANDLOCK_SIGNALS = 6 };

struct Confinement {
    Mechanism mechanism;
    int landlock_version;
    bool changes_user; // we are root, and programs run as users that exist nowhere else
    gid_t group;       // of all those users
    size_t disk;
    int processes;
    GPtrArray *system; // the paths that every program may read
    GPtrArray *links;  // the links beside those, which give nothing by themselves
    char **environment;
    char *shim_folder; // under Landlock, holds harness/shim.c as a library
    char *description;
};

typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_DEVICE } Access;

typedef struct {
    char *path;
    Access access;
} Grant;

enum { MOST_INSTRUCTIONS = 256 };

typedef struct {
    struct sock_filter code[MOST_INSTRUCTIONS];
    unsigned short length;
} Filter;

struct Sandbox {
    const Confinement *confinement;
    bool gpu;
    GArray *grants; // of Grant: all that its programs may touch
    char *temporary;
    uid_t user;
    int user_lock; // a descriptor that keeps that user ours, or -1
    Filter filter;
    GAsyncQueue *idle_holders;
    _Atomic double next_disk_check;
    atomic_bool overfull;
};

#define FOR_EACH_GRANT(grant, sandbox)                                                             \
    for (const Grant *(grant) = (const Grant *)(void *)(sandbox)->grants->data; (grant)->path;     \
         (grant)++)

// system.c. The first sets `system` and `links`.
bool system_find(Confinement *confinement, const char *course, GError **error);
// The entry of `system` through which a path can be read, or NULL.
const char *system_exposing(const Confinement *confinement, const char *path);
// These return new strings: a path with its links followed as far as it exists, and the matches.
char *system_resolve(const char *path);
char **system_glob(const char *const *patterns);

// users_linux.c
gid_t users_find_group(void);
bool users_claim(Sandbox *sandbox, GError **error);
// Lets the sandbox's user reach a folder and read all that is in it, and own it if `writable`.
bool users_give(const Sandbox *sandbox, const char *folder, bool writable, GError **error);

// bubblewrap_linux.c
Holder *holder_start(const Sandbox *sandbox, GError **error);
pid_t holder_id(const Holder *holder);
size_t holder_bytes_in_tmp(const Holder *holder); // takes no lock
void holder_stop(Holder *holder);

// landlock_linux.c
bool landlock_prepare(Confinement *confinement, GError **error);
#define SHIM_NAME "shim.so"

// seccomp_linux.c
void seccomp_build(Sandbox *sandbox);

// These confine the calling process. They take no lock, and set errno if they fail.
bool users_become(const Sandbox *sandbox);
bool holder_join(const Holder *holder, bool has_user_namespace);
bool landlock_enter(const Sandbox *sandbox);
bool seccomp_enter(const Sandbox *sandbox);

#endif
