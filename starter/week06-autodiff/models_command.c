// The `model` command: finds a model, reads its sizes and prints it.
#include <stdio.h>
#include <string.h>

#include "driver.h"
#include "models.h"

static const char *list_models(Arena *arena, const Model *const *tables) {
    Text list = text_new(arena);
    text_print(&list, "usage: model NAME SIZES...\n");
    for (int i = 0; tables[i]; i++) {
        for (const Model *model = tables[i]; model->name; model++) {
            text_print(&list, "\n  %s %s\n      %s.", model->name, model->sizes, model->summary);
        }
    }
    return list.data;
}

static const Model *find_model(const Model *const *tables, const char *name) {
    for (int i = 0; tables[i]; i++) {
        for (const Model *model = tables[i]; model->name; model++) {
            if (strcmp(model->name, name) == 0) {
                return model;
            }
        }
    }
    return NULL;
}

static void read_sizes(const Model *model, Arguments arguments, int *sizes) {
    const char *names = model->sizes;
    int count = 0;
    for (; *names && count + 1 < arguments.count; count++) {
        Slice name = {names, strcspn(names, " ")};
        const char *word = arguments.words[count + 1];
        bool is_no_padding = slice_equals(name, "PADDING") && strcmp(word, "0") == 0;
        sizes[count] = is_no_padding ? 0 : driver_read_count(word, "a size");
        names += name.length + strspn(names + name.length, " ");
    }
    if (*names || count + 1 < arguments.count) {
        fail("usage: model %s %s", model->name, model->sizes);
    }
}

int models_print(const Language *language, Arguments arguments, const Model *more) {
    const Model *const tables[] = {models_of_ops, models_of_networks, more, NULL};
    Arena *arena = language->arena;
    if (arguments.count == 0) {
        fail("%s", list_models(arena, tables));
    }
    const Model *model = find_model(tables, arguments.words[0]);
    if (!model) {
        fail("there is no model %s; `model` alone lists them",
             slice_quote(arena, slice_of(arguments.words[0])));
    }
    int sizes[MODEL_MAX_SIZES];
    read_sizes(model, arguments, sizes);
    Net *net = nn_new(arena);
    model->build(net, sizes);

    Text out = text_new(arena);
    text_print(&out, "# %s: `uirc model %s", model->summary, model->name);
    for (int i = 0; i + 1 < arguments.count; i++) {
        text_print(&out, " %d", sizes[i]);
    }
    text_print(&out, "`.\n");
    nn_print(net, &out);
    fputs(out.data, stdout);
    return 0;
}

static int command_model(const Language *language, Arguments arguments) {
    return models_print(language, arguments, NULL);
}

void models_add_command(Language *language) {
    Command command = {"model", "NAME SIZES...",
                       "print a program of the tensor library; `model` alone lists them",
                       command_model};
    PUSH(language->arena, &language->commands, command);
}
