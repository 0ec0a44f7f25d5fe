// Reading a program, and running the list of passes over it.
#include "compilation.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

Compilation *compilation_new(Arena *arena, const Language *language, Purpose purpose,
                             Slice source) {
    Compilation *compilation = NEW(arena, Compilation, 1);
    compilation->language = language;
    compilation->arena = arena;
    compilation->graph = graph_new(arena, language);
    compilation->purpose = purpose;
    compilation->source = source;
    return compilation;
}

bool compilation_read_file(const char *path, size_t limit, Text *text) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    char block[16384];
    while (text->length <= limit && !feof(file) && !ferror(file)) {
        text_append(text, (Slice){block, fread(block, 1, sizeof block, file)});
    }
    bool succeeded = !ferror(file);
    int cause = errno;
    fclose(file);
    errno = cause;
    return succeeded;
}

Compilation *compilation_read(Arena *arena, const Language *language, Purpose purpose,
                              const char *path) {
    Text text = text_new(arena);
    if (!compilation_read_file(path, language->source_limit, &text)) {
        fprintf(stderr, "error: cannot read %s: %s\n", path, strerror(errno));
        return NULL;
    }
    Compilation *compilation =
        compilation_new(arena, language, purpose, (Slice){text.data, text.length});
    compilation->path = path;
    return compilation;
}

const Verdict *compilation_check(Compilation *compilation) {
    const Language *language = compilation->language;
    while (compilation->passes_done < language->passes.count &&
           language->passes.items[compilation->passes_done].is_check) {
        const Verdict *verdict = language->passes.items[compilation->passes_done].run(compilation);
        if (verdict) {
            return verdict;
        }
        compilation->passes_done++;
    }
    return NULL;
}

void compilation_advance(Compilation *compilation, const char *last) {
    const Language *language = compilation->language;
    const Pass *passes = language->passes.items;
    const Pass *end =
        last ? language_find_pass(language, last) + 1 : passes + language->passes.count;
    for (const Pass *pass = passes + compilation->passes_done; pass < end; pass++) {
        // The program was valid, so from here on any fault is the pass's own.
        const Verdict *verdict = pass->run(compilation);
        if (!verdict) {
            verdict = compilation->root->fault;
        }
        if (verdict) {
            fail("the %s pass broke the program: %s", pass->name, verdict->why);
        }
        compilation->passes_done++;
    }
}
