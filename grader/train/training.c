// The training loop: fill in a batch and a rate, call the step, read the loss.

#include "train/training.h"

#include "support/interrupt.h"
#include "train/engine.h"

#include <math.h>

#define FIRST_RATE 0.004f // it falls in a straight line to 0

// Fashion-MNIST's mean pixel, and a power of two near the spread around it.
enum { PIXEL_MEAN = 73, PIXEL_SCALE = 128, HASH_DIGITS = 16 };

// The buffers of the models mlp-adam and mlp-forward, which begin alike.
enum { SLOT_X, SLOT_W1, SLOT_B1, SLOT_W2, SLOT_B2, SLOT_LABELS, SLOT_LOSS, SLOT_RATE };
enum { SLOT_LOGITS = SLOT_B2 + 1 };

// One model as two compilers render it. The twin is zeroed unless there is a checker.
typedef struct {
    Engine engine, twin;
    char *model;
} Pair;

static Result pair_open(Pair *pair, const Training *training, const char *name) {
    pair->model =
        g_strdup_printf("%s %d %zu %zu %d", name, BATCH_SIZE,
                        training->dataset->training.pixel_count, training->hidden, CLASS_COUNT);
    EngineSpec spec = {training->reference, training->compiler, training->folder, pair->model,
                       .threads = training->threads};
    Result result = engine_open(&pair->engine, &spec);
    spec.compiler = training->checker;
    return result.status == STATUS_PASS && spec.compiler ? engine_open(&pair->twin, &spec) : result;
}

static void pair_close(Pair *pair) {
    engine_close(&pair->engine);
    engine_close(&pair->twin);
    g_free(pair->model);
}

static Result pair_call(Pair *pair) {
    if (interrupt_signal()) {
        return result_new(STATUS_SKIPPED, "interrupted");
    }
    if (!pair->twin.words) {
        return engine_call(&pair->engine);
    }
    memcpy(pair->twin.words, pair->engine.words,
           answer_element_count(&pair->engine.signature) * sizeof(uint32_t));
    Result result = engine_call(&pair->twin);
    if (result.status == STATUS_PASS) {
        result = engine_call(&pair->engine);
    }
    return result.status == STATUS_PASS ? engine_compare(&pair->twin, &pair->engine) : result;
}

// Evenly between -1 and 1, over the square root of the number of inputs. Biases stay 0.
static void draw_weights(const Engine *engine, size_t slot, GRand *random) {
    const Array *array = &engine->signature.arrays[slot];
    uint32_t *words = engine_array(engine, slot);
    float unit = 0x1p-23f / sqrtf((float)array->shape[0]);
    for (size_t index = 0; index < array->count; index++) {
        words[index] = bits_of_float((float)g_rand_int_range(random, -(1 << 23), 1 << 23) * unit);
    }
}

static void shuffle(size_t *order, size_t count, GRand *random) {
    for (size_t index = 0; index < count; index++) {
        size_t other = (size_t)g_rand_int_range(random, 0, (gint32)index + 1);
        order[index] = order[other];
        order[other] = index;
    }
}

static void put_image(const Engine *engine, size_t row, const Examples *examples, size_t index) {
    uint32_t *words = engine_array(engine, SLOT_X) + row * examples->pixel_count;
    const guint8 *pixels = examples->pixels + index * examples->pixel_count;
    for (size_t pixel = 0; pixel < examples->pixel_count; pixel++) {
        words[pixel] = bits_of_float((float)(pixels[pixel] - PIXEL_MEAN) / PIXEL_SCALE);
    }
}

static Result take_step(Pair *step, const Examples *examples, const size_t *batch, Record *record) {
    const Engine *engine = &step->engine;
    for (size_t row = 0; row < BATCH_SIZE; row++) {
        put_image(engine, row, examples, batch[row]);
        engine_array(engine, SLOT_LABELS)[row] = examples->labels[batch[row]];
    }
    float share_left = (float)(record->steps - record->steps_done) / (float)record->steps;
    *engine_array(engine, SLOT_RATE) = bits_of_float(FIRST_RATE * share_left);
    Result result = pair_call(step);
    if (result.status != STATUS_PASS) {
        return result;
    }
    float loss = bits_as_float(*engine_array(engine, SLOT_LOSS));
    if (!isfinite(loss)) {
        return result_new(STATUS_WRONG,
                          "the loss is not finite; --check finds the first wrong bit");
    }
    record->losses[record->steps_done++] = loss;
    return result;
}

// Images beyond the last whole batch sit out that epoch.
static Result train(const Training *training, Pair *step, Record *record) {
    const Examples *examples = &training->dataset->training;
    g_autoptr(GRand) random = g_rand_new_with_seed(training->seed);
    draw_weights(&step->engine, SLOT_W1, random);
    draw_weights(&step->engine, SLOT_W2, random);
    size_t *order = g_new0(size_t, examples->count);
    gint64 start = g_get_monotonic_time();
    Result result = result_pass();
    while (result.status == STATUS_PASS && record->steps_done < record->steps) {
        size_t batch = record->steps_done % (examples->count / BATCH_SIZE);
        if (batch == 0) {
            shuffle(order, examples->count, random);
        }
        result = take_step(step, examples, order + batch * BATCH_SIZE, record);
        if (result.status == STATUS_PASS) {
            training->on_step(record, training->context);
        } else {
            g_autofree char *summary = result.summary;
            result.summary = g_strdup_printf("in step %zu, %s", record->steps_done + 1, summary);
        }
    }
    record->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    g_free(order);
    return result;
}

static size_t weight_count(const Engine *engine) {
    return (size_t)(engine_array(engine, SLOT_B2 + 1) - engine_array(engine, SLOT_W1));
}

static char *hash_weights(const Engine *engine) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    const uint32_t *weights = engine_array(engine, SLOT_W1);
    for (size_t index = 0; index < weight_count(engine); index++) {
        uint32_t word = GUINT32_TO_LE(weights[index]);
        g_checksum_update(checksum, (const guchar *)&word, sizeof word);
    }
    return g_strndup(g_checksum_get_string(checksum), HASH_DIGITS);
}

static size_t best_class(const uint32_t *logits) {
    size_t best = 0;
    for (size_t index = 1; index < CLASS_COUNT; index++) {
        best = bits_as_float(logits[index]) > bits_as_float(logits[best]) ? index : best;
    }
    return best;
}

// In a last batch that is not full, the other rows keep their old images and are not counted.
static Result test(Pair *forward, const Examples *examples, size_t *correct) {
    const uint32_t *logits = engine_array(&forward->engine, SLOT_LOGITS);
    Result result = result_pass();
    for (size_t first = 0; first < examples->count && result.status == STATUS_PASS;
         first += BATCH_SIZE) {
        size_t rows = MIN(BATCH_SIZE, examples->count - first);
        for (size_t row = 0; row < rows; row++) {
            put_image(&forward->engine, row, examples, first + row);
        }
        result = pair_call(forward);
        for (size_t row = 0; row < rows; row++) {
            *correct += best_class(logits + row * CLASS_COUNT) == examples->labels[first + row];
        }
    }
    return result;
}

Result training_run(const Training *training, Record *record) {
    size_t steps = training->epochs * (training->dataset->training.count / BATCH_SIZE);
    *record = (Record){.steps = steps, .losses = g_new(float, steps)};
    Pair step = {0}, forward = {0};
    // Both are compiled first, so that a fault in the second does not wait for the training.
    Result result = pair_open(&step, training, "mlp-adam");
    if (result.status == STATUS_PASS) {
        result = pair_open(&forward, training, "mlp-forward");
    }
    if (result.status == STATUS_PASS) {
        result = train(training, &step, record);
    }
    if (result.status == STATUS_PASS) {
        record->hash = hash_weights(&step.engine);
        memcpy(engine_array(&forward.engine, SLOT_W1), engine_array(&step.engine, SLOT_W1),
               weight_count(&step.engine) * sizeof(uint32_t));
        result = test(&forward, &training->dataset->test, &record->correct);
    }
    pair_close(&step);
    pair_close(&forward);
    return result;
}

void record_free(Record *record) {
    g_free(record->losses);
    g_free(record->hash);
}
