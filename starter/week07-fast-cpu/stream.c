// Finding the stores that can go straight to memory.
#include "stream.h"

#include "counts.h"
#include "render_c.h"
#include "week07.h"

enum {
    LEAST_BYTES = 32 << 20,
    LINES_PER_BARRIER = 256, // a barrier waits for memory, so it must be rare
};

bool stream_suits(const Editor *editor, const Survey *survey, const Access *access) {
    const Array *array = access->address.array;
    bool is_large =
        counts_bytes(array->dtype, array->count) >= LEAST_BYTES || editor->machine.thread_work == 0;
    bool suits = access->is_write && array_is_given(array) && is_large &&
                 counts_bytes(array->dtype, editor->machine.lanes) == CACHE_LINE;
    for (int i = 0; suits && i < survey->accesses.count; i++) {
        suits =
            survey->accesses.items[i].is_write || survey->accesses.items[i].address.array != array;
    }
    return suits;
}

// Buffers start on a line.
static bool is_one_line(const Access *access, int lanes) {
    Linear offset = stride_terms(access->address.offset);
    bool is_aligned = offset.constant % lanes == 0;
    for (int i = 0; i < offset.count; i++) {
        is_aligned &= offset.terms[i].factor % lanes == 0;
    }
    return is_aligned && access->count == lanes;
}

// The processor fetches ahead of a steady walk by itself, and that is quicker than streaming. A
// steady walk may take four vectors in a turn.
static bool jumps(const Access *access, int lanes) {
    Linear offset = stride_terms(access->address.offset);
    return access->around &&
           stride_factor(&offset, access->around->loop->variable) > 4 * (int64_t)lanes;
}

static bool has_parallel(const Around *around) {
    return around && (around->loop->axis == AXIS_PARALLEL || has_parallel(around->outer));
}

void stream_stores(Editor *editor, Block kernel) {
    for (int i = 0; i < kernel.count; i++) {
        Statement *nest = &kernel.items[i];
        Survey survey = editor_survey(editor, nest->body);
        bool streams = false;
        for (int k = 0; k < survey.accesses.count; k++) {
            const Access *access = &survey.accesses.items[k];
            bool is_frequent =
                access->turns >= LINES_PER_BARRIER || editor->machine.thread_work == 0;
            if (is_frequent && jumps(access, editor->machine.lanes) &&
                is_one_line(access, editor->machine.lanes) && !has_parallel(access->around) &&
                stream_suits(editor, &survey, access)) {
                ((Statement *)access->statement)->is_streamed = streams = true;
            }
        }
        if (streams) {
            editor_emit(editor, &nest->body, (Statement){.kind = STATEMENT_BARRIER});
        }
    }
}
