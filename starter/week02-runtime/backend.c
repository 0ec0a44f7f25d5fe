// Going through the back end's tables.
#include "backend.h"

#include <string.h>

Schedule backend_straight_schedule(Graph *graph, const Body *body) {
    int *order = NEW(graph->arena, int, body->count);
    int64_t *turns = NEW(graph->arena, int64_t, body->count);
    for (int position = 0; position < body->count; position++) {
        order[position] = position;
        turns[position] = 1;
    }
    return (Schedule){order, turns};
}

Target *backend_find_target(const Language *language, const char *name) {
    for (int i = 0; i < language->backend->targets.count; i++) {
        if (strcmp(language->backend->targets.items[i].name, name) == 0) {
            return &language->backend->targets.items[i];
        }
    }
    return NULL;
}

const Target *backend_target(const Compilation *compilation) {
    return compilation->target ? compilation->target
                               : compilation->language->backend->targets.items;
}

void backend_render(Compilation *compilation, Text *out) {
    const Target *target = backend_target(compilation);
    compilation_advance(compilation, NULL);
    Renderer renderer = renderer_new(compilation->arena, &target->dialect);
    target->render(&renderer, compilation->program);
    text_print(out, "%s%s\n%s", renderer.includes.data, renderer.helpers.data, renderer.code.data);
}

void backend_require_c(const Compilation *compilation) {
    const char *name = backend_target(compilation)->name;
    if (strcmp(name, "c") != 0) {
        fail("this works on C, so it cannot take --target %s", name);
    }
}

void backend_render_c(Compilation *compilation, Text *out) {
    backend_require_c(compilation);
    backend_render(compilation, out);
}
