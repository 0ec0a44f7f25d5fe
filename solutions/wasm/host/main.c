// Starts the module, and translates addresses, descriptors and errors between it and us.
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#include "host.h"
#include "wasm-rt-impl.h"

enum { WASI_EIO = 29 };

Z_uirc_instance_t guest;
char **host_arguments;

static GPtrArray *handles;

int host_file(u32 file) {
    return (int)file - ((int)file > ROOT_FOLDER);
}

u32 guest_file(int file) {
    return (u32)(file + (file >= ROOT_FOLDER));
}

void *guest_at(u32 address) {
    return address ? Z_uircZ_memory(&guest)->data + address : NULL;
}

u32 guest_string(const char *text) {
    u32 copy = text ? Z_uircZ_malloc(&guest, (u32)strlen(text) + 1) : 0;
    if (copy) {
        memcpy(guest_at(copy), text, strlen(text) + 1);
    }
    return copy;
}

u32 guest_handle(void *pointer) {
    g_ptr_array_add(handles, pointer);
    return pointer ? handles->len : 0;
}

void *host_pointer(u32 handle) {
    return handle ? handles->pdata[handle - 1] : NULL;
}

u32 guest_errno(void) {
    static const int errors[] = {
        [1] = E2BIG,    [2] = EACCES,  [6] = EAGAIN,  [8] = EBADF,         [12] = ECHILD,
        [19] = EDQUOT,  [20] = EEXIST, [22] = EFBIG,  [27] = EINTR,        [28] = EINVAL,
        [31] = EISDIR,  [32] = ELOOP,  [33] = EMFILE, [37] = ENAMETOOLONG, [44] = ENOENT,
        [45] = ENOEXEC, [48] = ENOMEM, [51] = ENOSPC, [54] = ENOTDIR,      [55] = ENOTEMPTY,
        [63] = EPERM,   [64] = EPIPE,  [69] = EROFS,  [70] = ESPIPE,       [71] = ESRCH,
    };
    for (u32 number = 1; number < G_N_ELEMENTS(errors); number++) {
        if (errors[number] == errno) {
            return number;
        }
    }
    return WASI_EIO;
}

// The module cannot see the processor, which it shapes its C for from week 7.
static void describe_machine(void) {
#if defined(__x86_64__)
    const char *kind = __builtin_cpu_supports("avx512f") ? "avx512"
                       : __builtin_cpu_supports("avx2")  ? "avx2"
                                                         : "sse2";
#else
    const char *kind = "neon";
#endif
    g_autofree char *threads = g_strdup_printf("%ld", sysconf(_SC_NPROCESSORS_ONLN));
    const char *settings[][2] = {{"UIR_CPU", kind}, {"UIR_THREADS", threads}};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        const char *given = getenv(settings[i][0]);
        setenv(settings[i][0], settings[i][1], !given || !*given);
    }
}

int main(int argc, char **argv) {
    (void)argc;
    host_arguments = argv;
    handles = g_ptr_array_new();
    describe_machine();
    wasm_rt_init();
    wasm_rt_trap_t trap = wasm_rt_impl_try();
    if (trap != WASM_RT_TRAP_NONE) {
        fprintf(stderr, "error: the reference crashed: %s\n", wasm_rt_strerror(trap));
        return EXIT_FAULT;
    }
    Z_uirc_init_module();
    Z_uirc_instantiate(&guest, NULL, NULL);
    Z_uircZ__start(&guest);
    return 0;
}
