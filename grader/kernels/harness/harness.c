// The program in which kernels run. It is given inputs and nothing else: see protocol.h.
//
// uirlab carries this folder as text, and builds it with the clang that builds the kernels.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "confine.h"
#include "counters.h"
#include "protocol.h"
#include "signature.h"
#include "undefined.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { STACK_GUARD_BYTES = 256 << 20, NULL_PAGE_BYTES = 1 << 16 };

// C cannot make a call whose length is chosen at run time, so every kernel gets ARITY pointers, the
// spare ones null. On all supported platforms a function ignores arguments beyond its own.
typedef void (*Kernel)(PARAMETERS);

// Global because a signal handler can be given nothing.
static struct {
    HarnessLayout layout;
    HarnessWindow *windows;
    char *arena;
    char *file;
    char *stack_guard;
    Kernel kernels[HARNESS_MAX_KERNELS];
} harness;

static void require(bool holds, const char *action) {
    if (!holds) {
        perror(action);
        _exit(1);
    }
}

static void reply(HarnessReply message) {
    require(write(HARNESS_SOCKET, &message, sizeof message) == sizeof message, "reply");
}

// Leaves when uirlab hangs up.
static void receive(void *data, size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        ssize_t count = read(HARNESS_SOCKET, (char *)data + done, bytes - done);
        if (count <= 0) {
            exit(0); // not _exit: the OpenMP library has a file to remove
        }
        done += (size_t)count;
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier)
#define HANDLER(name, description)                                                                 \
    void __ubsan_handle_##name(const Place *place);                                                \
    void __ubsan_handle_##name(const Place *place) {                                               \
        reply((HarnessReply){0, REPLY_UNDEFINED, place->line, place->column, description, {0}});   \
        _exit(1);                                                                                  \
    }

UNDEFINED_BEHAVIOURS(HANDLER)
// NOLINTEND(bugprone-reserved-identifier)

// Says what the address was, then returns to fault again, this time with the default action.
static void on_fault(int signal_number, siginfo_t *info, void *context) {
    (void)signal_number;
    (void)context;
    uintptr_t address = (uintptr_t)info->si_addr;
    uintptr_t offset = address - (uintptr_t)harness.arena;
    if (offset < harness.layout.set_count * harness.layout.set_bytes) {
        reply((HarnessReply){.kind = REPLY_GUARD_FAULT, .offset = offset});
    } else if (address - (uintptr_t)harness.stack_guard < STACK_GUARD_BYTES) {
        reply((HarnessReply){.kind = REPLY_STACK_FAULT});
    } else if (address < NULL_PAGE_BYTES && info->si_code == SEGV_MAPERR) {
        reply((HarnessReply){.kind = REPLY_NULL_FAULT});
    }
}

static void catch_faults(void) {
    static char handler_stack[1 << 17];
    stack_t stack = {.ss_sp = handler_stack, .ss_size = sizeof handler_stack};
    require(sigaltstack(&stack, NULL) == 0, "sigaltstack");
    struct sigaction action = {.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    action.sa_sigaction = on_fault;
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
}

static int receive_descriptor(void) {
    DescriptorMessage carrier;
    require(recvmsg(HARNESS_SOCKET, descriptor_message(&carrier), 0) == 1, "recvmsg");
    struct cmsghdr *header = CMSG_FIRSTHDR(&carrier.message);
    require(header != NULL, "receiving the arena");
    int descriptor;
    memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
    return descriptor;
}

static void map_arena(void) {
    int memory = receive_descriptor();
    HarnessLayout *layout = &harness.layout;
    receive(layout, sizeof *layout);
    harness.windows = calloc(layout->array_count + 1, sizeof *harness.windows);
    require(harness.windows != NULL, "calloc");
    receive(harness.windows, layout->array_count * sizeof *harness.windows);

    size_t bytes = layout->set_count * layout->set_bytes;
    harness.arena = mmap(NULL, bytes, PROT_NONE, MAP_SHARED, memory, 0);
    require(harness.arena != MAP_FAILED, "mmap");
    close(memory);
    size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    for (size_t set = 0; set < layout->set_count; set++) {
        for (size_t i = 0; i < layout->array_count; i++) {
            HarnessWindow window = harness.windows[i];
            char *start = harness.arena + set * layout->set_bytes + window.offset;
            require(mprotect(start, window.bytes, PROT_READ | PROT_WRITE) == 0, "mprotect");
            // Page faults are taken now, so that none is timed.
            for (size_t offset = 0; offset < window.bytes; offset += page_bytes) {
                ((volatile char *)start)[offset] = 0;
            }
        }
    }
}

static void map_file(void) {
    int file = receive_descriptor();
    harness.file = mmap(NULL, harness.layout.file_bytes, PROT_READ, MAP_SHARED, file, 0);
    require(harness.file != MAP_FAILED, "mmap");
    close(file);
#ifdef MADV_HUGEPAGE
    madvise(harness.file, harness.layout.file_bytes, MADV_HUGEPAGE); // only a wish
#endif
    // As for the arena, page faults are taken now.
    size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    for (size_t offset = 0; offset < harness.layout.file_bytes; offset += page_bytes) {
        (void)((volatile char *)harness.file)[offset];
    }
}

static void load_kernel(Kernel *kernel, const char *library, const char *symbol) {
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    *(void **)kernel = handle != NULL ? dlsym(handle, symbol) : NULL;
    if (*kernel == NULL) {
        fprintf(stderr, "%s\n", dlerror());
        _exit(1);
    }
}

static void obey(HarnessOrder order) {
    static void *pointers[ARITY];
    for (size_t call = 0; call < order.calls; call++) {
        char *set = harness.arena + call * harness.layout.set_bytes;
        for (size_t i = 0; i < harness.layout.array_count; i++) {
            const HarnessWindow *window = &harness.windows[i];
            pointers[i] = window->file_offset ? harness.file + window->file_offset
                                              : set + window->array_offset[order.placement];
        }
        harness.kernels[order.kernel](ARGUMENTS(pointers));
    }
}

static void *serve(void *arguments) {
    catch_faults();
    reply((HarnessReply){.kind = REPLY_READY});
    Kernel *kernel = harness.kernels;
    for (char **pair = arguments; *pair != NULL; pair += 2) {
        load_kernel(kernel++, pair[0], pair[1]);
    }
    for (;;) {
        reply((HarnessReply){.kind = REPLY_DONE, .counts = counters_read()});
        HarnessOrder order;
        receive(&order, sizeof order);
        counters_start(sizeof(void *[ARITY]));
        obey(order);
    }
    return NULL;
}

int main(int argc, char **argv) {
    require(argc % 2 == 1 && argc / 2 <= HARNESS_MAX_KERNELS, "arguments");
    map_arena();
    if (harness.layout.file_bytes > 0) {
        map_file();
    }
    confine_to_one_process();

    harness.stack_guard = mmap(NULL, STACK_GUARD_BYTES + HARNESS_STACK_BYTES, PROT_NONE,
                               MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    require(harness.stack_guard != MAP_FAILED, "mmap");
    char *stack = harness.stack_guard + STACK_GUARD_BYTES;
    require(mprotect(stack, HARNESS_STACK_BYTES, PROT_READ | PROT_WRITE) == 0, "mprotect");
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, HARNESS_STACK_BYTES);
    pthread_t thread;
    require(pthread_create(&thread, &attributes, serve, argv + 1) == 0, "pthread_create");
    pthread_join(thread, NULL);
    return 0;
}
