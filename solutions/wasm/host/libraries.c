// cJSON, GLib and kernels in shared libraries, for a module that cannot link with them.
#include <cJSON.h>
#include <dlfcn.h>
#include <glib.h>

#include "host.h"

HOST(u32, json_object) {
    return guest_handle(cJSON_CreateObject());
}

HOST(u32, json_array) {
    return guest_handle(cJSON_CreateArray());
}

HOST(u32, json_string, u32 text) {
    return guest_handle(cJSON_CreateString(guest_at(text)));
}

HOST(u32, json_number, f64 number) {
    return guest_handle(cJSON_CreateNumber(number));
}

HOST(u32, json_bool, u32 truth) {
    return guest_handle(cJSON_CreateBool(truth != 0));
}

HOST(u32, json_add, u32 parent, u32 key, u32 item) {
    bool added =
        key ? cJSON_AddItemToObject(host_pointer(parent), guest_at(key), host_pointer(item))
            : cJSON_AddItemToArray(host_pointer(parent), host_pointer(item));
    return added ? item : 0;
}

HOST(u32, json_print, u32 item) {
    g_autofree char *text = cJSON_PrintUnformatted(host_pointer(item));
    return guest_string(text);
}

HOST(void, json_delete, u32 item) {
    cJSON_Delete(host_pointer(item));
}

HOST(u32, folder_of, u32 path) {
    g_autofree char *folder = g_path_get_dirname(guest_at(path));
    return guest_string(folder);
}

HOST(u32, checksum_new, u32 type) {
    return guest_handle(g_checksum_new((GChecksumType)type));
}

HOST(void, checksum_add, u32 sum, u32 bytes, u32 length) {
    g_checksum_update(host_pointer(sum), guest_at(bytes), (s32)length);
}

HOST(u32, checksum_text, u32 sum) {
    return guest_string(g_checksum_get_string(host_pointer(sum)));
}

HOST(u32, table_new) {
    return guest_handle(g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL));
}

HOST(u32, table_put, u32 table, u32 key, u32 value) {
    return (u32)g_hash_table_insert(host_pointer(table), g_strdup(guest_at(key)),
                                    GUINT_TO_POINTER(value));
}

HOST(u32, table_get, u32 table, u32 key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(host_pointer(table), guest_at(key)));
}

HOST(u32, dlopen, u32 path, UNUSED u32 flags) {
    return guest_handle(dlopen(guest_at(path), RTLD_NOW | RTLD_LOCAL));
}

HOST(u32, dlclose, u32 library) {
    return (u32)dlclose(host_pointer(library));
}

HOST(u32, dlerror) {
    return guest_string(dlerror());
}

static void (*entry)(void **arrays);

HOST(u32, find_entry, u32 library, u32 name) {
    void *symbol = dlsym(host_pointer(library), guest_at(name));
    memcpy(&entry, &symbol, sizeof symbol);
    return symbol != NULL;
}

// The module's pointers are narrower than ours, and only the kernel knows how many it takes. So we
// widen as many as the language allows, and it never looks at the rest.
HOST(void, enter, u32 arrays) {
    enum { MOST_ARRAYS = 16384 + 1 };
    static void *widened[MOST_ARRAYS];
    const wasm_rt_memory_t *memory = Z_uircZ_memory(&guest);
    const u32 *narrow = guest_at(arrays);
    size_t count = MIN(MOST_ARRAYS, (memory->size - arrays) / sizeof *narrow);
    for (size_t i = 0; i < count; i++) {
        widened[i] = memory->data + narrow[i];
    }
    entry(widened);
}
