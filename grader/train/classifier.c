// The classifier's training loop: fill in a batch and a rate, call the step, read the loss.

#include "train/classifier.h"

#include "engine/weights.h"

#include <math.h>

#define FIRST_RATE 0.004f // it falls in a straight line to 0

// Fashion-MNIST's mean pixel, and a power of two near the spread around it.
enum { PIXEL_MEAN = 73, PIXEL_SCALE = 128 };

// The buffers of the models mlp-adam and mlp-forward, which begin alike.
enum { SLOT_X, SLOT_W1, SLOT_B1, SLOT_W2, SLOT_B2, SLOT_LABELS, SLOT_LOSS, SLOT_RATE };
enum { SLOT_LOGITS = SLOT_B2 + 1 };

static const Slots weights = {SLOT_W1, SLOT_B2 + 1};

static Result open_model(Engine *engine, const Classifier *classifier, const char *name) {
    g_autofree char *model =
        g_strdup_printf("%s %d %zu %zu %d", name, BATCH_SIZE,
                        classifier->dataset->training.pixel_count, classifier->hidden, CLASS_COUNT);
    return engine_open(
        engine, &(EngineSpec){
                    classifier->backing, {model}, FIRST_TRAINING_WEEK, .checks_first_call = true});
}

// Evenly between -1 and 1, over the square root of the number of inputs. Biases stay 0.
static void draw_weights(const Engine *engine, size_t slot, GRand *random) {
    const Array *array = &engine->signature.arrays[slot];
    weights_fill(engine_floats(engine, slot), array->count, 1 / sqrtf((float)array->shape[0]),
                 random);
}

static void shuffle(size_t *order, size_t count, GRand *random) {
    for (size_t index = 0; index < count; index++) {
        size_t other = (size_t)g_rand_int_range(random, 0, (gint32)index + 1);
        order[index] = order[other];
        order[other] = index;
    }
}

static void put_image(const Engine *engine, size_t row, const Examples *examples, size_t index) {
    float *inputs = engine_floats(engine, SLOT_X) + row * examples->pixel_count;
    const guint8 *pixels = examples->pixels + index * examples->pixel_count;
    for (size_t pixel = 0; pixel < examples->pixel_count; pixel++) {
        inputs[pixel] = (float)(pixels[pixel] - PIXEL_MEAN) / PIXEL_SCALE;
    }
}

static Result take_step(Engine *engine, const Examples *examples, const size_t *batch,
                        Record *record) {
    for (size_t row = 0; row < BATCH_SIZE; row++) {
        put_image(engine, row, examples, batch[row]);
        engine_integers(engine, SLOT_LABELS)[row] = examples->labels[batch[row]];
    }
    float share_left = (float)(record->steps - record->steps_done) / (float)record->steps;
    *engine_floats(engine, SLOT_RATE) = FIRST_RATE * share_left;
    return record_step(record, engine, SLOT_LOSS);
}

// Images beyond the last whole batch sit out that epoch.
static Result train(const Classifier *classifier, Engine *step, Record *record) {
    const Examples *examples = &classifier->dataset->training;
    g_autoptr(GRand) random = g_rand_new_with_seed(classifier->seed);
    draw_weights(step, SLOT_W1, random);
    draw_weights(step, SLOT_W2, random);
    size_t *order = g_new0(size_t, examples->count);
    gint64 start = g_get_monotonic_time();
    Result result = result_pass();
    while (result.status == STATUS_PASS && record->steps_done < record->steps) {
        size_t batch = record->steps_done % (examples->count / BATCH_SIZE);
        if (batch == 0) {
            shuffle(order, examples->count, random);
        }
        result = take_step(step, examples, order + batch * BATCH_SIZE, record);
    }
    record->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    g_free(order);
    return result;
}

static size_t best_class(const float *logits) {
    size_t best = 0;
    for (size_t index = 1; index < CLASS_COUNT; index++) {
        best = logits[index] > logits[best] ? index : best;
    }
    return best;
}

// In a last batch that is not full, the other rows keep their old images and are not counted.
static Result test(Engine *forward, const Examples *examples, size_t *correct) {
    Result result = result_pass();
    for (size_t first = 0; first < examples->count && result.status == STATUS_PASS;
         first += BATCH_SIZE) {
        size_t rows = MIN(BATCH_SIZE, examples->count - first);
        for (size_t row = 0; row < rows; row++) {
            put_image(forward, row, examples, first + row);
        }
        result = engine_call(forward, 0);
        for (size_t row = 0; row < rows && result.status == STATUS_PASS; row++) {
            const float *logits = engine_floats(forward, SLOT_LOGITS);
            *correct += best_class(logits + row * CLASS_COUNT) == examples->labels[first + row];
        }
    }
    return result;
}

Result classifier_train(const Classifier *classifier, Record *record, size_t *correct) {
    size_t steps = classifier->epochs * (classifier->dataset->training.count / BATCH_SIZE);
    record_start(record, steps);
    Engine step = {0}, forward = {0};
    // Both are compiled first, so that a fault in the second does not wait for the training.
    Result result = open_model(&step, classifier, "mlp-adam");
    if (result.status == STATUS_PASS) {
        result = open_model(&forward, classifier, "mlp-forward");
    }
    if (result.status == STATUS_PASS) {
        result = train(classifier, &step, record);
    }
    if (result.status == STATUS_PASS) {
        record->hash = weights_hash(&step, weights);
        weights_copy(&forward, &step, weights);
        result = test(&forward, &classifier->dataset->test, correct);
    }
    engine_close(&step);
    engine_close(&forward);
    return result;
}
