// clang as it is on this machine: its flags, and the tools that it would start for us.

#ifndef KERNELS_TOOLCHAIN_H
#define KERNELS_TOOLCHAIN_H

#include "confine/confine.h"
#include "kernels/cache.h"
#include "support/result.h"

// The ways to build a kernel. The checks for undefined behaviour are put in before the optimiser
// runs, so it can remove only those that it proves will pass.
typedef enum {
    BUILD_CONTRACT,          // with the flags of the compiler contract
    BUILD_CHECKED,           // with the checks, and not optimised, which is quick to compile
    BUILD_CHECKED_OPTIMISED, // with the checks, for large kernels and those that need inlining
    BUILD_COUNTED,           // optimised, with a call to harness/counters.c before each store
    BUILD_CUDA_CHECKED,      // for gpu/: C++ with the checks, and a call before each access
    BUILD_CUDA_FAST,         // for gpu/: optimised C++
    BUILD_COUNT,
} Build;

// A command line: an array that owns its words.
typedef GPtrArray Command;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Command, g_ptr_array_unref)

typedef struct {
    Cache cache;
    char *folder;   // for temporary files; every tool runs in it
    char *identity; // clang's version, and what it makes of this processor
    bool has_openmp;
    // Rendered text can name any file, so tools see only `folder`. Kernels may not even write
    // there.
    Sandbox *tool_sandbox, *kernel_sandbox;
} Toolchain;

// Returns a pass, or why no kernel can be built here. Close the toolchain in either case.
Result toolchain_open(Toolchain *toolchain);
Result toolchain_open_confined(Toolchain *toolchain, const Confinement *confinement);
void toolchain_close(Toolchain *toolchain);

// The path of a file in the toolchain's folder. Free it with g_free.
char *toolchain_path(const Toolchain *toolchain, const char *name);

// Writes a file there. Returns a pass or a grader error.
Result toolchain_write(const Toolchain *toolchain, const char *name, const char *bytes,
                       size_t length);

// Copies an entry of the cache there, as cache_fetch does.
bool toolchain_fetch(const Toolchain *toolchain, const char *key, const char *path);

// The language of a build, as `clang -x` names it.
const char *toolchain_language(Build build);

// `clang` and the flags of a build.
Command *toolchain_clang(const Toolchain *toolchain, Build build);

// The key under which to cache what that command makes of some bytes. Free it with g_free.
char *toolchain_key(const Toolchain *toolchain, Build build, const void *bytes, size_t length);

// The one tool that a `clang` command would start, with its flags but no input or output; NULL if
// that is unclear. Starting the tool ourselves saves starting clang, which takes far longer.
Command *toolchain_inner_command(const Command *clang);

// Runs a tool in the toolchain's folder. A tool that says no gives a build error with the first of
// its complaints. If `out` is not NULL, it receives the tool's stdout, to be freed with g_free.
Result toolchain_run(const Toolchain *toolchain, const Command *command, char **out);

// The same failure, as our own fault, while trying to do `what`.
Result toolchain_fault(Result failure, const char *what);

// These take words that are separated by spaces.
Command *command_new(const char *words);
void command_add(Command *command, const char *format, ...) G_GNUC_PRINTF(2, 3);

Command *command_copy(const Command *command);

#endif
