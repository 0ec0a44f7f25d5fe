// Threads take indices from a shared counter, so a slow turn holds up nothing else.

#include "support/parallel.h"

#include <glib.h>
#include <stdatomic.h>

typedef struct {
    atomic_size_t next;
    size_t count;
    void (*body)(size_t index, void *context);
    void *context;
} Loop;

static void *take_turns(void *argument) {
    Loop *loop = argument;
    for (size_t index; (index = loop->next++) < loop->count;) {
        loop->body(index, loop->context);
    }
    return NULL;
}

void parallel_for(size_t count, int threads, void (*body)(size_t index, void *context),
                  void *context) {
    Loop loop = {.count = count, .body = body, .context = context};
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (size_t running = 1; running < MIN(count, (size_t)MAX(threads, 1)); running++) {
        GThread *thread = g_thread_try_new("worker", take_turns, &loop, NULL);
        if (thread) {
            g_ptr_array_add(others, thread);
        }
    }
    take_turns(&loop);
    for (guint index = 0; index < others->len; index++) {
        g_thread_join(others->pdata[index]);
    }
}
