// Writing kernels as functions, and calls of them. The contracts are in routines.h, and the tools
// in render.h, program.h and survey.h.
#include "routines.h"

#include "survey.h"

static const char *list_parameters(Graph *graph, Block kernel, ArrayList arrays) {
    Survey survey = survey_of(graph, kernel);
    Text list = text_new(graph->arena);
    for (int i = 0; i < arrays.count; i++) {
        const Array *array = arrays.items[i];
        const char *qualifier = survey_writes(&survey, array) ? "" : "const ";
        text_print(&list, "%s%s%s *restrict %s", i > 0 ? ", " : "", qualifier, c_type(array->dtype),
                   array->name);
    }
    return arrays.count > 0 ? list.data : "void";
}

// Exercise 10.15: define each routine once.
void routines_define(Renderer *renderer, const Program *program) {
    bool *is_defined = NEW(renderer->arena, bool, program->kernels.count);
    for (int i = 0; i < program->calls.count; i++) {
        Call call = program->calls.items[i];
        if (is_defined[call.kernel]) {
            continue;
        }
        is_defined[call.kernel] = true;
        Block kernel = program->kernels.items[call.kernel];
        renderer_line(renderer, "\nROUTINE void routine%d(%s) {", call.kernel,
                      list_parameters(program->graph, kernel, call.arrays));
        renderer_block(renderer, kernel);
        renderer_line(renderer, "}");
    }
}

// Exercise 10.15: call a routine.
const char *routines_call(Arena *arena, Call call) {
    Text list = text_new(arena);
    for (int i = 0; i < call.arrays.count; i++) {
        text_print(&list, "%s%s", i > 0 ? ", " : "",
                   program_array_start(arena, call.arrays.items[i]));
    }
    return text_format(arena, "routine%d(%s);", call.kernel, list.data);
}
