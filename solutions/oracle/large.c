// What the two kinds of large program share.
#include "large.h"

#include <string.h>

int large_length(Random *random, int64_t most) {
    static const int round_lengths[] = {4, 8, 12, 16, 16, 24, 32, 32, 48, 64, 64, 96, 128};
    int way = random_below(random, 100);
    int length = way < 5    ? 1
                 : way < 15 ? random_between(random, 2, 7)
                 : way < 55 ? random_between(random, 8, 100)
                 : way < 60 ? random_between(random, 101, 700)
                            : RANDOM_ITEM(random, round_lengths);
    length += way >= 80 ? random_between(random, -1, 1) : 0;
    return length <= most ? length : most > 1 ? random_between(random, (most + 1) / 2, most) : 1;
}

void large_shuffle(Random *random, int count, int *order) {
    for (int i = 0; i < count; i++) {
        int other = random_below(random, i + 1);
        order[i] = other < i ? order[other] : i;
        order[other] = i;
    }
}

Dtype large_dtype(Random *random) {
    return random_chance(random, 75) ? DTYPE_F32 : DTYPE_I32;
}

// The writer gives each range a line of its own.
Slice large_request_axes(Arena *arena, Slice source, Random *random) {
    static const char *const names[] = {"LOOP",   "UPCAST", "UPCAST", "THREAD",
                                        "THREAD", "GLOBAL", "LOCAL"};
    Text out = text_new(arena);
    const char *rest = text_format(arena, "%.*s", (int)source.length, source.start);
    for (const char *range; (range = strstr(rest, " = range "));) {
        const char *end = range + strcspn(range, "\n");
        text_append(&out, (Slice){rest, (size_t)(end - rest)});
        if (random_chance(random, 70)) {
            text_print(&out, " axis=%s", RANDOM_ITEM(random, names));
        }
        rest = end;
    }
    text_append(&out, slice_of(rest));
    return (Slice){out.data, out.length};
}
