// Building a week's language from its layers.
#include "language.h"

#include <string.h>

// The Makefile defines LAYERS from the week folders that it finds, as in
// -DLAYERS=week01_install,week02_install. A new week therefore edits no file.
Layer LAYERS;
static Layer *const layers[] = {LAYERS};

int language_latest_week(void) {
    return COUNT_OF(layers);
}

Language *language_new(Arena *arena, int week) {
    Language *language = NEW(arena, Language, 1);
    language->arena = arena;
    language->week = week;
    for (int i = 0; i < week && i < COUNT_OF(layers); i++) {
        layers[i](language);
    }
    return language;
}

void language_add_ops(Language *language, const OpInfo *ops, int count) {
    for (Op op = 0; op < count; op++) {
        if (ops[op].name) {
            language->ops[op] = ops[op];
        }
    }
}

Pass *language_find_pass(const Language *language, const char *name) {
    for (int i = 0; i < language->passes.count; i++) {
        if (strcmp(language->passes.items[i].name, name) == 0) {
            return &language->passes.items[i];
        }
    }
    return NULL;
}

static int pass_position(const Language *language, const char *name) {
    const Pass *pass = language_find_pass(language, name);
    if (!pass) {
        fail("there is no pass named %s", name);
    }
    return (int)(pass - language->passes.items);
}

void language_add_pass(Language *language, const char *before, Pass pass) {
    int position = before ? pass_position(language, before) : language->passes.count;
    PUSH(language->arena, &language->passes, pass);
    for (int i = language->passes.count - 1; i > position; i--) {
        language->passes.items[i] = language->passes.items[i - 1];
    }
    language->passes.items[position] = pass;
}

void language_remove_pass(Language *language, const char *name) {
    for (int i = pass_position(language, name); i + 1 < language->passes.count; i++) {
        language->passes.items[i] = language->passes.items[i + 1];
    }
    language->passes.count--;
}
