// The `recipe` command: puts buffers around a recipe and prints the program.
#include <stdio.h>
#include <string.h>

#include "driver.h"
#include "recipes.h"

#define USAGE "matmul M K N | convolution HEIGHT WIDTH SIZE | pool HEIGHT WIDTH SIZE"

static void print_input(const char *name, int slot, int rows, int columns) {
    printf("%s = load (buffer [%d %d] slot=%d dtype=f32)\n", name, rows, columns, slot);
}

static int command_recipe(const Language *language, Arguments arguments) {
    if (arguments.count != 4) {
        fail("usage: recipe " USAGE);
    }
    const char *kind = arguments.words[0];
    int rows = driver_read_count(arguments.words[1], "a size");
    int columns = driver_read_count(arguments.words[2], "a size");
    int last = driver_read_count(arguments.words[3], "a size");
    Arena *arena = language->arena;
    if (strcmp(kind, "matmul") == 0) {
        print_input("%a", 0, rows, columns);
        print_input("%b", 1, columns, last);
        printf("%%c = %s\n", recipe_matmul(arena, "%a", "%b", rows, columns, last));
    } else if (strcmp(kind, "convolution") == 0 && last <= rows && last <= columns) {
        // recipe_windows lays copies of each axis end to end.
        if (((int64_t)last + 1) * (rows > columns ? rows : columns) > INT32_MAX) {
            fail("SIZE + 1 copies of a side of the image must have fewer than 2^31 elements");
        }
        print_input("%image", 0, rows, columns);
        print_input("%filter", 1, last, last);
        printf("%%out = %s\n", recipe_convolution(arena, "%image", "%filter", rows, columns, last));
    } else if (strcmp(kind, "pool") == 0 && rows % last == 0 && columns % last == 0) {
        print_input("%image", 0, rows, columns);
        printf("%%out = %s\n", recipe_max_pool(arena, "%image", rows, columns, last));
    } else {
        fail("usage: recipe " USAGE "; a filter must fit inside the image, and a pool divide it");
    }
    return 0;
}

void recipes_add_command(Language *language) {
    Command command = {"recipe", USAGE, "print a kernel made of movement ops, as UIR",
                       command_recipe};
    PUSH(language->arena, &language->commands, command);
}
