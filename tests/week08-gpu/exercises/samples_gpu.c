// Programs for the tests of both dialects. See samples_gpu.h.
#include "samples_gpu.h"

#include <string.h>

const char sample_guarded[] = "%x = buffer [11 3 35] slot=0 dtype=i32\n"
                              "%p = buffer [11 3 35] slot=1 dtype=bool\n"
                              "%a = store %x (where %p (add %x (arange 35)) (mul %x 2))\n"
                              "%y = buffer [3 17 70] slot=2 dtype=i32\n"
                              "%z = cmplt (after %y %a) 0";

const char sample_without_arrays[] = "%y = add 40 2";

const char sample_repeated[] = "%u = buffer [6 6] slot=0 dtype=i32\n"
                               "%day = range 2 slot=0\n"
                               "%hour = range 3 slot=1\n"
                               "%now = load (after %u %day %hour)\n"
                               "%sums = reduce %now op=add outer=1 pop=1\n"
                               "%d = end (store %u (add (xor (permute %now [1 0]) %sums) (add (mul "
                               "%day 9) %hour))) %hour %day";

const char sample_strided[] = "%x = buffer [65540 2] slot=0 dtype=bool\n"
                              "%i = range 65540 slot=0 axis=GLOBAL\n"
                              "%j = range 2 slot=1 axis=GLOBAL\n"
                              "%cell = index %x %i %j\n"
                              "%d = end (store %cell (xor %cell true)) %j %i";

Rendered sample_render(Arena *arena, const char *source, const char *target) {
    Compilation *compilation = simulate_compile(arena, source, target, NULL);
    Rendered rendered = {source, compilation->program, .text = text_new(arena)};
    backend_render(compilation, &rendered.text);
    const char *error = launch_plan_read(arena, rendered.text.data, &rendered.plan);
    CHECK(!error, "%s\nwas rendered with a faulty plan: %s", source, error);
    simulate_fill(rendered.program);
    int32_t *words = rendered.words = NEW(arena, int32_t, launch_plan_words(rendered.plan));
    for (int i = 0; i < rendered.program->parameters.count; i++) {
        const Array *array = rendered.program->parameters.items[i];
        memcpy(words, array->contents, array->count * sizeof *words);
        words += array->count;
    }
    return rendered;
}

void sample_check_words(const Rendered *rendered) {
    Machine plain = simulate_plainly(rendered->text.arena, rendered->source);
    const int32_t *words = rendered->words;
    for (int i = 0; i < plain.program->parameters.count; i++) {
        const Array *array = plain.program->parameters.items[i];
        const int32_t *expected = machine_array(&plain, array)->elements;
        for (int k = 0; k < array->count; k++) {
            CHECK(words[k] == expected[k], "%s[%d] should be %d, not %d, after\n%s\nas\n%s",
                  array->name, k, expected[k], words[k], rendered->source, rendered->text.data);
        }
        words += array->count;
    }
}
