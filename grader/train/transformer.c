// The transformer's training loop, its loss on unseen text, and samples of what it writes.

#include "train/transformer.h"

#include "engine/weights.h"
#include "generate/sampler.h"

#include <math.h>

#define PEAK_RATE 0.004f
#define SAMPLE_TEMPERATURE 0.8

enum { WARM_STEPS = 100, STEADY_STEPS = 200, STEPS_A_CHECKPOINT = 250 };
enum { HELD_OUT_BATCHES = 10, SAMPLE_LENGTH = 240, ALPHABET_UNIT = 16 };

// In both models the tokens come first, and then the weights. These follow the last weight.
enum { SLOT_TOKENS, SLOT_WEIGHTS };
enum { AFTER_LOGITS = 0, AFTER_TARGETS = 0, AFTER_LOSS, AFTER_RATE };

// What a stream of random numbers is for.
typedef enum { FOR_WEIGHTS, FOR_STEP, FOR_HELD_OUT, FOR_SAMPLE } Purpose;

typedef struct {
    const Transformer *spec;
    Engine step, forward;
    Slots weights;
    size_t held_out; // where that part of the text starts
} Run;

static GRand *random_for(const Run *run, Purpose purpose, size_t number) {
    return g_rand_new_with_seed_array((guint32[]){run->spec->seed, purpose, (guint32)number}, 3);
}

// The alphabet is padded with characters that never occur, to a whole number of vectors.
static size_t class_count(const Corpus *corpus) {
    return (corpus->alphabet->len + (size_t)ALPHABET_UNIT - 1) / ALPHABET_UNIT * ALPHABET_UNIT;
}

static Result open_model(Engine *engine, const Transformer *spec, const char *name, int batch) {
    g_autofree char *model =
        g_strdup_printf("%s %d %d %zu %zu %zu %zu", name, batch, TRANSFORMER_TIME, spec->layers,
                        spec->heads, spec->heads * HEAD_DEPTH, class_count(spec->corpus));
    return engine_open(engine, &(EngineSpec){spec->backing, {model}, .week = MODELS_WEEK});
}

// Each row is a stretch of the text from `first` up to `end`. Its targets are one character on.
static void fill_batch(const Run *run, size_t first, size_t end, GRand *random, float rate) {
    int32_t *tokens = engine_integers(&run->step, SLOT_TOKENS);
    int32_t *targets = engine_integers(&run->step, run->weights.end + AFTER_TARGETS);
    for (int row = 0; row < TRANSFORMER_BATCH; row++) {
        const guint16 *text =
            run->spec->corpus->tokens +
            g_rand_int_range(random, (gint32)first, (gint32)end - TRANSFORMER_TIME);
        for (int time = 0; time < TRANSFORMER_TIME; time++) {
            *tokens++ = text[time];
            *targets++ = text[time + 1];
        }
    }
    *engine_floats(&run->step, run->weights.end + AFTER_RATE) = rate;
}

// It rises, holds, and then falls as one over the square root of the step, counting from 1.
static float rate_at(size_t step) {
    return PEAK_RATE * fminf(1, fminf((float)step / WARM_STEPS, sqrtf(STEADY_STEPS / (float)step)));
}

static Result begin(const Run *run, Record *record) {
    GError *error = NULL;
    if (run->spec->resume) {
        return checkpoint_load(run->spec->resume, &run->step, record, &error)
                   ? result_pass()
                   : result_from_error(error);
    }
    g_autoptr(GRand) random = random_for(run, FOR_WEIGHTS, 0);
    for (size_t slot = run->weights.first; slot < run->weights.end; slot++) {
        const Array *array = &run->step.signature.arrays[slot];
        if (array->rank > 1) {
            float width = (float)(run->spec->heads * HEAD_DEPTH);
            weights_fill(engine_floats(&run->step, slot), array->count, 0.5f / sqrtf(width),
                         random);
        }
    }
    return result_pass();
}

static Result train(Run *run, Record *record) {
    const Checkpoint *checkpoint = &run->spec->checkpoint;
    Result result = begin(run, record);
    while (result.status == STATUS_PASS && record->steps_done < record->steps) {
        size_t step = record->steps_done + 1;
        gint64 start = g_get_monotonic_time();
        g_autoptr(GRand) random = random_for(run, FOR_STEP, step);
        fill_batch(run, 0, run->held_out, random, rate_at(step));
        result = record_step(record, &run->step, run->weights.end + AFTER_LOSS);
        record->seconds += (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
        bool is_due = checkpoint->path && (step % STEPS_A_CHECKPOINT == 0 || step == record->steps);
        GError *error = NULL;
        if (result.status == STATUS_PASS && is_due &&
            !checkpoint_save(checkpoint, &run->step, record, &error)) {
            result = result_from_error(error);
        }
    }
    return result;
}

// A step at the rate 0 moves no weight. It spoils Adam's averages, but they have been saved.
static Result measure_held_out(Run *run, double *loss) {
    g_autoptr(GRand) random = random_for(run, FOR_HELD_OUT, 0);
    Result result = result_pass();
    for (int batch = 0; batch < HELD_OUT_BATCHES && result.status == STATUS_PASS; batch++) {
        fill_batch(run, run->held_out, run->spec->corpus->count, random, 0);
        result = engine_call(&run->step, 0);
        if (result.status == STATUS_PASS) {
            *loss += *engine_floats(&run->step, run->weights.end + AFTER_LOSS) / HELD_OUT_BATCHES;
        }
    }
    return result;
}

// It continues a stretch of the held-out text, always from the last TRANSFORMER_TIME characters.
static Result write_sample(Run *run, size_t number, GString *sample) {
    const Corpus *corpus = run->spec->corpus;
    g_autoptr(GRand) random = random_for(run, FOR_SAMPLE, number);
    Sampler sampler = {corpus->alphabet->len, SAMPLE_TEMPERATURE, random};
    int32_t tokens[TRANSFORMER_TIME + SAMPLE_LENGTH];
    gint32 first =
        g_rand_int_range(random, (gint32)run->held_out, (gint32)corpus->count - TRANSFORMER_TIME);
    for (int time = 0; time < TRANSFORMER_TIME; time++) {
        tokens[time] = corpus->tokens[first + time];
    }
    for (int done = 0; done < SAMPLE_LENGTH; done++) {
        memcpy(engine_integers(&run->forward, SLOT_TOKENS), tokens + done,
               TRANSFORMER_TIME * sizeof *tokens);
        Result result = engine_call(&run->forward, 0);
        if (result.status != STATUS_PASS) {
            return result;
        }
        const float *logits = engine_floats(&run->forward, run->weights.end + AFTER_LOGITS);
        int token = sampler_choose(&sampler, logits + (TRANSFORMER_TIME - 1) * class_count(corpus),
                                   corpus->alphabet->len);
        if (token < 0) {
            return result_new(STATUS_WRONG,
                              "a logit is not finite; --check finds the first wrong bit");
        }
        tokens[TRANSFORMER_TIME + done] = token;
        g_string_append_unichar(sample, g_array_index(corpus->alphabet, gunichar, token));
    }
    return result_pass();
}

static Result evaluate(Run *run, Evaluation *evaluation) {
    for (size_t slot = run->weights.first; slot < run->weights.end; slot++) {
        evaluation->weight_count += run->step.signature.arrays[slot].count;
    }
    weights_copy(&run->forward, &run->step, run->weights);
    Result result = measure_held_out(run, &evaluation->held_out_loss);
    for (size_t number = 0; number < SAMPLE_COUNT && result.status == STATUS_PASS; number++) {
        GString *sample = g_string_new(NULL);
        result = write_sample(run, number, sample);
        evaluation->samples[number] = g_string_free(sample, FALSE);
    }
    return result;
}

Result transformer_train(const Transformer *transformer, Record *record, Evaluation *evaluation) {
    size_t count = transformer->corpus->count;
    Run run = {transformer, .held_out = count - count / HELD_OUT_SHARE};
    record_start(record, transformer->steps);
    Result result = open_model(&run.step, transformer, "transformer-adamw", TRANSFORMER_BATCH);
    if (result.status == STATUS_PASS) {
        result = open_model(&run.forward, transformer, "transformer-forward", 1);
    }
    if (result.status == STATUS_PASS) {
        run.weights = (Slots){SLOT_WEIGHTS, run.forward.signature.array_count - 1};
        result = train(&run, record);
    }
    if (result.status == STATUS_PASS) {
        record->hash = weights_hash(&run.step, run.weights);
        result = evaluate(&run, evaluation);
    }
    engine_close(&run.step);
    engine_close(&run.forward);
    return result;
}
