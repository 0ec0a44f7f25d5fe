// The `example` command: reads sizes from the command line and prints a kernel.
#include <stdio.h>
#include <string.h>

#include "driver.h"
#include "examples.h"

#define USAGE "matmul M K N [ORDER | TILE] | convolution HEIGHT WIDTH SIZE"

static void write_matmul(Text *out, const int *sizes, const char *order) {
    if (order[0] >= '0' && order[0] <= '9') {
        int tile = driver_read_count(order, "a tile");
        if (sizes[0] % tile != 0 || sizes[2] % tile != 0) {
            fail("a tile must divide M and N");
        }
        example_tiled_matmul(out, sizes[0], sizes[1], sizes[2], tile);
        return;
    }
    if (strlen(order) != 3 || !strchr(order, 'i') || !strchr(order, 'j') || !strchr(order, 'k')) {
        fail("an order is the letters i, j and k, outermost first, not '%s'", order);
    }
    example_matmul(out, sizes[0], sizes[1], sizes[2], order);
}

static void write_convolution(Text *out, Convolution shape) {
    if (shape.size > shape.height || shape.size > shape.width) {
        fail("the filter must fit inside the image");
    }
    example_convolution(out, shape);
}

static int command_example(const Language *language, Arguments arguments) {
    char **words = arguments.words;
    bool is_matmul =
        (arguments.count == 4 || arguments.count == 5) && strcmp(words[0], "matmul") == 0;
    if (!is_matmul && (arguments.count != 4 || strcmp(words[0], "convolution") != 0)) {
        fail("usage: example " USAGE);
    }
    int sizes[3];
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        sizes[i] = driver_read_count(words[i + 1], "a size");
    }
    Text out = text_new(language->arena);
    if (is_matmul) {
        write_matmul(&out, sizes, arguments.count == 5 ? words[4] : "ijk");
    } else {
        write_convolution(&out, (Convolution){sizes[0], sizes[1], sizes[2]});
    }
    fputs(out.data, stdout);
    return 0;
}

void examples_add_command(Language *language) {
    Command command = {"example", USAGE, "print a hand-written kernel as UIR", command_example};
    PUSH(language->arena, &language->commands, command);
}
