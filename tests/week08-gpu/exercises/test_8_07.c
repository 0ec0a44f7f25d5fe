// Exercise 8.7: CUDA. The text is built as C, with a loop over every thread of each launch.
#include <stdlib.h>
#include <string.h>

#include "launch_plan.h"
#include "native.h"
#include "render_c.h"
#include "samples_gpu.h"

Exercise test_8_07;

static const char prelude[] =
    "#include <stdbool.h>\n#include <stdio.h>\n"
    "#define __global__\n#define __device__\n#define __launch_bounds__(threads)\n"
    "static struct { unsigned x, y, z; } threadIdx, blockIdx, blockDim, gridDim;\n"
    "#define EACH(place, size, a, b, c) size.x = a, size.y = b, size.z = c; \\\n"
    "    for (place.z = c; place.z--;) for (place.y = b; place.y--;) for (place.x = a; "
    "place.x--;)\n";

static void write_launch(LaunchPlan plan, const PlanLine *line, Text *c) {
    text_print(c, "EACH(blockIdx, gridDim, %d, %d, %d) { EACH(threadIdx, blockDim, %d, %d, %d) %s(",
               line->grid[0], line->grid[1], line->grid[2], line->block[0], line->block[1],
               line->block[2], line->name);
    for (int i = 0; i < line->arguments.count; i++) {
        text_print(c, "%s%s", i > 0 ? ", " : "", plan.items[line->arguments.items[i]].name);
    }
    text_print(c, "); }\n");
}

static void write_main(const Program *program, LaunchPlan plan, Text *c) {
    text_print(c, "int main(void) {\n");
    for (int i = 0; i < plan.count; i++) {
        const PlanLine *line = &plan.items[i];
        const char *name = line->name;
        if (line->kind == PLAN_BUFFER) {
            const Array *array = program->parameters.items[i];
            text_print(c, "static %s %s[] = %s;\n", c_type(array->dtype), name,
                       c_initialiser(c->arena, array));
        } else if (line->kind == PLAN_SCRATCH) {
            text_print(c, "static int32_t %s[%d];\n", name, line->count);
        } else if (line->kind == PLAN_REPEAT) {
            text_print(c, "for (int %s = 0; %s < %d; %s++) {\n", name, name, line->count, name);
        } else if (line->kind == PLAN_LAUNCH) {
            write_launch(plan, line, c);
        } else {
            text_print(c, "}\n");
        }
    }
    for (int i = 0; i < program->parameters.count; i++) {
        text_print(c, "for (int i = 0; i < %d; i++) printf(\"%%d\\n\", (int)%s[i]);\n",
                   plan.items[i].count, plan.items[i].name);
    }
    text_print(c, "}\n");
}

static void check_cuda(Arena *arena, const char *source) {
    Rendered rendered = sample_render(arena, source, "cuda");
    const char *text = rendered.text.data, *linkage = "extern \"C\"";
    CHECK(strstr(text, "__global__"), "%s\nwas rendered with no __global__ function", source);
    CHECK(!strstr(text, "*restrict") && !strstr(text, " restrict"),
          "%s\nwas rendered with `restrict`, which CUDA spells __restrict__", source);
    Text c = text_new(arena);
    text_print(&c, "%s", prelude);
    for (const char *found = strstr(text, linkage); found; found = strstr(text, linkage)) {
        text_append(&c, (Slice){text, found - text});
        text = found + strlen(linkage);
    }
    text_print(&c, "%s", text);
    write_main(rendered.program, rendered.plan, &c);

    char *cursor = (char *)native_run(arena, c.data);
    for (int64_t i = 0; i < launch_plan_words(rendered.plan); i++) {
        rendered.words[i] = (int32_t)strtol(cursor, &cursor, 10);
    }
    sample_check_words(&rendered);
}

static void threads_find_their_turns(void **state) {
    check_cuda(*state, sample_guarded);
    check_cuda(*state, sample_without_arrays);
}

static void counters_follow_the_arrays(void **state) {
    check_cuda(*state, sample_repeated);
}

static void blocks_stride_past_the_grid(void **state) {
    check_cuda(*state, sample_strided);
}

int test_8_07(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_find_their_turns),
        cmocka_unit_test(counters_follow_the_arrays),
        cmocka_unit_test(blocks_stride_past_the_grid),
    };
    return RUN_TESTS(tests);
}
