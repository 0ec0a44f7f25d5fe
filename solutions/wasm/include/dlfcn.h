// Shared libraries. Only one symbol can be called from WebAssembly: a kernel's `enter`.
#ifndef WASM_DLFCN_H
#define WASM_DLFCN_H

enum { RTLD_LOCAL = 0, RTLD_LAZY = 1, RTLD_NOW = 2 };

FROM_HOST(dlopen) void *dlopen(const char *path, int flags);
FROM_HOST(dlclose) int dlclose(void *library);
FROM_HOST(dlerror) char *dlerror(void);
void *dlsym(void *library, const char *name);

#endif
