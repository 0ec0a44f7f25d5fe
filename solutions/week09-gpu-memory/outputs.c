// Giving each thread its outputs, and copying loads and stores for them. The contracts are in
// crew.h, tile.h and blocking.h.
#include "blocking.h"

// Exercise 9.4: from one long axis back to several.
void output_set_axes(Crew *crew, Output *output, Axes axes, const Node *place) {
    for (int i = axes.count - 1; i >= 0; i--) {
        int32_t extent = axis_extent(axes.items[i]);
        copy_bind(&output->copy, axes.items[i], i > 0 ? crew_mod(crew, place, extent) : place);
        place = crew_div(crew, place, extent);
    }
}

// Exercise 9.4: whether a piece has a place.
const Node *side_has(Crew *crew, const Side *side, const Node *place) {
    return crew_below(crew, crew_add(crew, side->start, place), side->extent);
}

// Exercise 9.4: go to a place.
void side_enter(Crew *crew, Output *output, const Side *side, const Node *place) {
    output->places[side->name] = place;
    output_set_axes(crew, output, side->axes, crew_add(crew, side->start, place));
}

static void enter_or_repeat_last(Crew *crew, Output *output, const Side *side, const Node *first,
                                 int turn) {
    const Node *place = crew_add(crew, first, crew_int(crew, (int64_t)turn * side->threads));
    const Node *last =
        crew_add(crew, crew_times(crew, side->start, -1), crew_int(crew, side->extent - 1));
    output->is_inside = crew_both(crew, output->is_inside, side_has(crew, side, place));
    side_enter(crew, output, side, crew_min(crew, place, last));
}

// Exercise 9.5: a thread's outputs.
Outputs blocking_outputs(Crew *crew, const Blocking *blocking) {
    const Node *row = crew_div(crew, crew->thread, blocking->columns.threads);
    const Node *column = crew_mod(crew, crew->thread, blocking->columns.threads);
    Outputs outputs = {0};
    for (int down = 0; down < blocking->rows.each; down++) {
        for (int across = 0; across < blocking->columns.each; across++) {
            Output output = output_new(crew);
            side_enter(crew, &output, &blocking->batch, crew_int(crew, 0));
            enter_or_repeat_last(crew, &output, &blocking->rows, row, down);
            enter_or_repeat_last(crew, &output, &blocking->columns, column, across);
            PUSH(crew->job->graph->arena, &outputs, output);
        }
    }
    return outputs;
}

// Exercise 9.6: load once for all the outputs that can share.
void crew_copy_load(Crew *crew, Outputs outputs, const Statement *load) {
    const Array *array = load->from.array;
    bool may_race = array_is_global(array) && !job_only_reads(crew->job, array);
    Address *sources = NEW(crew->job->graph->arena, Address, outputs.count);
    for (int i = 0; i < outputs.count; i++) {
        Output *output = &outputs.items[i];
        Address from = sources[i] = output_source(crew, output, load);
        int first = 0;
        while (sources[first].array != from.array || sources[first].offset != from.offset) {
            first++;
        }
        const Node *value = may_race ? crew_read_if(crew, output->is_inside, from, load->variable)
                            : first < i
                                ? copy_expression(&outputs.items[first].copy, load->variable)
                                : crew_read(crew, from, load->variable);
        copy_bind(&output->copy, load->variable, value);
    }
}

// Exercise 9.6: store only the outputs that exist.
void crew_copy_store(Crew *crew, Outputs outputs, const Statement *store) {
    bool is_guarded = array_is_global(store->to.array);
    for (int i = 0; i < outputs.count; i++) {
        Output *output = &outputs.items[i];
        if (is_guarded) {
            crew_open_if(crew, output->is_inside);
        }
        crew_write(crew, copy_address(&output->copy, store->to),
                   copy_expression(&output->copy, store->value));
        if (is_guarded) {
            crew_close(crew);
        }
    }
}

// Exercise 9.6: put the kernel together.
Block blocking_emit(const Job *job, Blocking *blocking) {
    Crew crew = crew_new(job);
    crew.blocking = blocking;
    Side *sides[] = {&blocking->columns, &blocking->rows, &blocking->batch};
    for (int dimension = COUNT_OF(sides) - 1; dimension >= 0; dimension--) {
        Side *side = sides[dimension];
        side->start =
            crew_times(&crew, crew_open_blocks(&crew, dimension, side_pieces(side)), side->width);
    }
    crew_open_threads(&crew, blocking->rows.threads * blocking->columns.threads);
    for (int i = 0; i < blocking->tiles.count; i++) {
        SharedTile *tile = blocking->tiles.items[i];
        tile->shared = crew_declare(&crew, STORAGE_SHARED, tile->load->from.array->dtype,
                                    (int64_t)tile->down->width * tile->pitch);
    }
    crew_copy(&crew, blocking_outputs(&crew, blocking), job->body);
    return crew_finish(&crew);
}
