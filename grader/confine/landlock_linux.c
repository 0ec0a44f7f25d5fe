// Landlock needs no privilege, so it works in containers and where namespaces are forbidden. It
// hides nothing: it refuses to open what is not granted. See landlock(7).

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "confine/parts.h"
#include "support/files.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// These are newer than the headers of some systems that we build on.
#define RIGHT_TO_MOVE (1ULL << 13)
#define RIGHT_TO_TRUNCATE (1ULL << 14)
#define SCOPE_SOCKETS_AND_SIGNALS 3ULL
typedef struct {
    uint64_t files, network, scope;
} Ruleset;

#define FIRST_RIGHTS (RIGHT_TO_MOVE - 1)
#define RIGHTS_TO_READ                                                                             \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define RIGHTS_ON_A_FILE                                                                           \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE |   \
     RIGHT_TO_TRUNCATE)

// confine.mk makes this list of bytes.
static const char shim_c[] = {
#include "grader/confine/harness/shim.c.inc"
};

// The rest of /proc would show other programs' command lines, and ours hold seeds.
static const char *const facts[] = {"/proc/cpuinfo", "/proc/meminfo", "/proc/stat",
                                    "/proc/sys/vm",  "/proc/driver",  "/proc/devices",
                                    "/proc/modules"};

static bool build_shim(const char *folder, GError **error) {
    if (strpbrk(folder, " :")) {
        return error_set(error, "the loader cannot use a TMPDIR with a space or a colon in it");
    }
    g_autofree char *source = g_build_filename(folder, "shim.c", NULL);
    if (!files_write(source, shim_c, sizeof shim_c, error)) {
        return false;
    }
    Process clang = process_run(&(ProcessSpec){
        .arguments = (const char *const[]){"clang", "-shared", "-fPIC", "-nostartfiles", "shim.c",
                                           "-o", SHIM_NAME, NULL},
        .limits = {.seconds = 60, .memory = 4096 * MEBIBYTE, .output = MEBIBYTE},
        .folder = folder,
    });
    g_autofree char *ending = process_describe(&clang);
    g_autofree char *said = text_excerpt(clang.err.bytes, clang.err.length);
    bool built = process_succeeded(&clang) || error_set(error, "clang %s. %s", ending, said);
    process_free(&clang);
    return built;
}

bool landlock_prepare(Confinement *confinement, GError **error) {
    confinement->landlock_version =
        (int)syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (confinement->landlock_version < 1) {
        return error_set(error, "the kernel does not offer it (%s); Linux 5.13 and later can",
                         g_strerror(errno));
    }
    confinement->shim_folder = files_temporary_folder(error);
    return confinement->shim_folder && build_shim(confinement->shim_folder, error);
}

static bool allow_descriptor(int ruleset, int file, uint64_t rights) {
    struct stat status;
    if (fstat(file, &status) != 0) {
        return false;
    }
    struct landlock_path_beneath_attr rule = {
        .allowed_access = S_ISDIR(status.st_mode) ? rights : rights & RIGHTS_ON_A_FILE,
        .parent_fd = file,
    };
    return syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

static bool allow(int ruleset, const char *path, uint64_t rights) {
    int file = open(path, O_PATH | O_CLOEXEC);
    if (file < 0) {
        return errno == ENOENT;
    }
    return allow_descriptor(ruleset, file, rights) && close(file) == 0;
}

bool landlock_enter(const Sandbox *sandbox) {
    int version = sandbox->confinement->landlock_version;
    uint64_t all = FIRST_RIGHTS | (version >= LANDLOCK_MOVES ? RIGHT_TO_MOVE : 0) |
                   (version >= LANDLOCK_TRUNCATES ? RIGHT_TO_TRUNCATE : 0);
    const uint64_t rights[] = {[ACCESS_READ] = RIGHTS_TO_READ,
                               [ACCESS_WRITE] = all,
                               [ACCESS_DEVICE] = all & (RIGHTS_TO_READ | RIGHTS_ON_A_FILE)};
    Ruleset handled = {all, 0, version >= LANDLOCK_SIGNALS ? SCOPE_SOCKETS_AND_SIGNALS : 0};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    // The sanitizers read /proc/self. The rule holds only while the folder stays open.
    bool ruled =
        ruleset >= 0 && allow_descriptor(ruleset, open("/proc/self", O_PATH), RIGHTS_TO_READ);
    for (size_t index = 0; index < G_N_ELEMENTS(facts); index++) {
        ruled = ruled && allow(ruleset, facts[index], RIGHTS_TO_READ);
    }
    FOR_EACH_GRANT(grant, sandbox) {
        ruled = ruled && allow(ruleset, grant->path, rights[grant->access]);
    }
    return ruled && syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}
