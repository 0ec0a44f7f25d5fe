// Takes one step of training, and keeps its loss.

#include "train/record.h"

#include <math.h>

void record_start(Record *record, size_t steps) {
    record->steps = steps;
    record->losses = g_new(float, steps);
}

Result record_step(Record *record, Engine *engine, size_t loss_slot) {
    Result result = engine_call(engine, 0);
    if (result.status == STATUS_PASS && !isfinite(*engine_floats(engine, loss_slot))) {
        result =
            result_new(STATUS_WRONG, "the loss is not finite; --check finds the first wrong bit");
    }
    if (result.status != STATUS_PASS) {
        g_autofree char *summary = result.summary;
        result.summary = g_strdup_printf("in step %zu, %s", record->steps_done + 1, summary);
        return result;
    }
    record->losses[record->steps_done++] = *engine_floats(engine, loss_slot);
    record->on_step(record, record->context);
    return result;
}

void record_free(Record *record) {
    g_free(record->losses);
    g_free(record->hash);
}
