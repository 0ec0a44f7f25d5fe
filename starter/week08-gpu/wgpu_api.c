// Finding wgpu-native's functions while the compiler runs.
#include "wgpu_api.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "arena.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are a type and a name
#define DEFINE(Result, name, ...) Result (*name)(__VA_ARGS__);
WGPU_FUNCTIONS(DEFINE)

#define ROW(Result, name, ...) {#name, &(name)},
static const struct {
    const char *name;
    void *pointer;
} functions[] = {WGPU_FUNCTIONS(ROW)};

// LeakSanitizer asks this at exit. Mesa's drivers leak a little, which is no fault of ours.
// NOLINTBEGIN(bugprone-reserved-identifier)
int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void) {
    return wgpuCreateInstance != NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

const char *wgpu_load(void) {
    // Without this, Vulkan's search for a screen complains on machines that have none.
    setenv("XDG_RUNTIME_DIR", "/nonexistent", 0);
    void *library = dlopen("libwgpu_native.so", RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        return dlerror();
    }
    for (int i = 0; i < COUNT_OF(functions); i++) {
        void *address = dlsym(library, functions[i].name);
        if (!address) {
            return dlerror();
        }
        memcpy(functions[i].pointer, &address, sizeof address);
    }
    return NULL;
}
