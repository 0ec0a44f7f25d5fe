// Lets the module call a shared library whose functions take and return whole words. On x86-64 and
// 64-bit Arm those travel in registers, where a function ignores any that it does not expect.
#include <dlfcn.h>
#include <stdio.h>

#include "host.h"

typedef struct {
    u64 words[5];
} Struct;

typedef union {
    void *symbol;
    u64 (*plain)(u64, u64, u64, u64, u64, u64);
    u64 (*struct_third)(u64, u64, Struct);
    u64 (*struct_fifth)(u64, u64, u64, u64, Struct);
} Function;

HOST(u64, address, u32 address) {
    return (uintptr_t)guest_at(address);
}

HOST(void, fetch, u32 into, u64 from, u32 length) {
    if (length > 0) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the module holds our addresses as numbers
        memcpy(guest_at(into), (const void *)(uintptr_t)from, length);
    }
}

static void answer(u64 a, u64 b, u64 c, u64 d, u64 e) {
    Z_uircZ_answer(&guest, a, b, c, d, e);
}

HOST(u64, callback) {
    return (uintptr_t)answer;
}

HOST(u64, call, u32 library, u32 name, u32 arguments, u32 before) {
    Function function = {dlsym(host_pointer(library), guest_at(name))};
    if (!function.symbol) {
        fprintf(stderr, "error: %s\n", dlerror());
        _Exit(EXIT_FAULT);
    }
    const u64 *word = guest_at(arguments);
    Struct last;
    memcpy(&last, word + before, sizeof last);
    return before == 2   ? function.struct_third(word[0], word[1], last)
           : before == 4 ? function.struct_fifth(word[0], word[1], word[2], word[3], last)
                         : function.plain(word[0], word[1], word[2], word[3], word[4], word[5]);
}
