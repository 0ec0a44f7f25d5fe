// The host of the reference in a handout. uirc.c is WebAssembly turned into C by wasm2c: it reaches
// nothing outside its own memory, but for the functions that the files here supply.
#ifndef HOST_H
#define HOST_H

#include <errno.h>

#include "uirc.h"

// Each starts the definition of a function that the module imports: HOST(u32, fork) { ... }.
#define UNUSED __attribute__((unused))
#define HOST(type, name, ...)                                                                      \
    type Z_hostZ_##name(UNUSED struct Z_host_instance_t *host, ##__VA_ARGS__)
#define WASI(type, name, ...)                                                                      \
    type Z_wasi_snapshot_preview1Z_##name(UNUSED struct Z_wasi_snapshot_preview1_instance_t *wasi, \
                                          __VA_ARGS__)

// The module's descriptor 3 stands for the folder /, so ours from 3 on are one higher there.
enum { ROOT_FOLDER = 3 };
int host_file(u32 file);
u32 guest_file(int file);

// What an address of the module's is here. Null stays null.
void *guest_at(u32 address);
#define AT(type, address) (*(type *)guest_at(address))

// A copy in the module's memory, from its malloc; or 0.
u32 guest_string(const char *text);

// A number for the module to hold in place of a pointer of ours, and the way back. NULL is 0.
u32 guest_handle(void *pointer);
void *host_pointer(u32 handle);

// WASI's number for the present errno.
u32 guest_errno(void);

extern Z_uirc_instance_t guest;
extern char **host_arguments; // our command line

enum { EXIT_FAULT = 5 };

#endif
