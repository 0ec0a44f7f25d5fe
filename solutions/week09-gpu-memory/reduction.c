// Sharing a reduction among threads. The contracts are in reduction.h.
#include "reduction.h"

// Exercise 9.12: threads compute partial results side by side.
Array *reduction_share(Crew *crew, const Output *output, const Partial *partial) {
    int32_t count = (int32_t)axes_extent(partial->lanes);
    Array *shared = crew_declare(crew, STORAGE_SHARED, partial->value->type.dtype, count);
    const Node *round = crew_open_loop(crew, crew_int(crew, pieces_in(count, crew->threads)));
    const Node *place = crew_add(crew, crew_times(crew, round, crew->threads), crew->thread);
    crew_open_if(crew, crew_below(crew, place, count));
    Output lane = output_like(crew, output);
    output_set_axes(crew, &lane, partial->lanes, place);
    crew_copy(crew, (Outputs){&lane, .count = 1}, partial->work);
    crew_write(crew, (Address){shared, place}, copy_expression(&lane.copy, partial->value));
    crew_close(crew);
    crew_close(crew);
    crew_barrier(crew);
    return shared;
}

// Exercise 9.13: deal the terms round the lanes.
Partial reduction_deal(const Job *job, const Reduction *reduction, const Terms *terms, int count) {
    Crew crew = crew_new(job);
    Output output = output_new(&crew);
    Outputs outputs = {&output, .count = 1};
    Axes lanes = {0};
    PUSH(job->graph->arena, &lanes,
         program_variable(job->program, type_scalar(DTYPE_I32), (Interval){0, count - 1}));
    crew_copy(&crew, outputs, reduction->before);
    const Fold *fold = &terms->innermost;
    Dtype dtype = fold->total.array->dtype;
    Address total = {crew_declare(&crew, STORAGE_PRIVATE, dtype, 1), crew_int(&crew, 0)};
    crew_write(&crew, total, reduction_identity(job->graph, fold->op, dtype));

    int32_t extent = (int32_t)axes_extent(terms->axes);
    const Node *round = crew_open_loop(&crew, crew_int(&crew, pieces_in(extent, count)));
    const Node *place = crew_add(&crew, crew_times(&crew, round, count), lanes.items[0]);
    crew_open_if(&crew, crew_below(&crew, place, extent));
    output_set_axes(&crew, &output, terms->axes, place);
    crew_copy(&crew, outputs, fold->work);
    const Node *term = copy_expression(&output.copy, fold->term);
    crew_write(&crew, total,
               editor_binary(crew.editor, fold->op, crew_read(&crew, total, NULL), term));
    crew_close(&crew);
    crew_close(&crew);
    const Node *value = crew_read(&crew, total, NULL);
    return (Partial){lanes, crew_finish(&crew), value};
}

// Exercise 9.14: fold by halves.
void reduction_tree(Crew *crew, Array *shared, Op op) {
    for (int64_t half = shared->count / 2; half > 0; half /= 2) {
        Address near = {shared, crew->thread};
        Address far = {shared, crew_add(crew, crew->thread, crew_int(crew, half))};
        crew_open_if(crew, crew_below(crew, crew->thread, half));
        const Node *mine = crew_read(crew, near, NULL);
        const Node *other = crew_read(crew, far, NULL);
        crew_write(crew, near, editor_binary(crew->editor, op, mine, other));
        crew_close(crew);
        if (half > 1) {
            crew_barrier(crew);
        }
    }
}
