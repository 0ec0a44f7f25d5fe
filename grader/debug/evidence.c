// A kernel's arrays are read back whole. `run` prints only buffers, so its root is learnt by giving
// it the program again with the predicted value in the assert.

#include "debug/evidence.h"

#include "debug/questions.h"
#include "grade/buffers.h"
#include "grade/grading.h"
#include "kernels/programs.h"
#include "kernels/session.h"
#include "support/files.h"
#include "support/text.h"

#include <inttypes.h>

enum { MOST_ELEMENTS = 1 << 16, THREADS = 3, HEXADECIMAL = 16 };

static Process run_compiler(const Target *target, Kind kind, const char *path) {
    return submission_run(&target->submission, kind_name(kind), (const char *const[]){path, NULL},
                          target->week->limits);
}

static void read_words(const char *text, uint32_t *words, size_t count) {
    Span rest = {text, strlen(text)}, line;
    for (size_t index = 0; index < count && text_next_line(&rest, &line); index++) {
        words[index] =
            (uint32_t)g_ascii_strtoull(line.start + strcspn(line.start, " "), NULL, HEXADECIMAL);
    }
}

static void write_words(const Answer *signature, const uint32_t *words, GString *text) {
    for (size_t index = 0; index < signature->array_count; index++) {
        const Array *array = &signature->arrays[index];
        for (size_t element = 0; element < array->count; element++) {
            g_string_append_printf(text, "%d %08" PRIx32 "\n", array->slot, *words++);
        }
    }
}

static Result call_kernel(Evidence *evidence, const Toolchain *toolchain, const Kernel *kernel) {
    size_t count = answer_element_count(&evidence->signature);
    uint32_t *words = g_new0(uint32_t, count + 1);
    read_words(json_text(evidence->predictions, "initial"), words, count);
    Session session;
    Result result =
        session_open(&session, &(SessionSpec){toolchain, kernel, &evidence->signature,
                                              evidence->target->week->limits, .threads = THREADS});
    if (result.status == STATUS_PASS) {
        arena_write(&session.arena, 0, PLACE_AT_END, words);
        result = session_call(&session, FORM_CONTRACT, PLACE_AT_END, 1, NULL);
    }
    if (result.status == STATUS_PASS) {
        arena_read(&session.arena, 0, PLACE_AT_END, words);
        write_words(&evidence->signature, words, evidence->came);
    }
    session_close(&session);
    g_free(words);
    return result;
}

// Only the contract's form is built: undefined behaviour is a failure of another kind.
static Result build_and_call(Evidence *evidence, const Output *source) {
    Toolchain toolchain;
    Kernel kernel = {.text = {source->bytes, source->length}, .trusted = true};
    GPtrArray *units = NULL;
    Result result = toolchain_open(&toolchain);
    if (result.status == STATUS_PASS) {
        result = programs_build_harness(&toolchain, evidence->signature.array_count);
    }
    if (result.status == STATUS_PASS) {
        units = library_build(&toolchain, &kernel, 1, false, 1);
        result = library_result(&kernel);
    }
    if (result.status == STATUS_PASS) {
        result = call_kernel(evidence, &toolchain, &kernel);
    }
    g_clear_pointer(&units, g_ptr_array_unref);
    toolchain_close(&toolchain);
    return result;
}

static bool consult_oracle(Evidence *evidence, const char *path, GError **error) {
    const Target *target = evidence->target;
    Answer *signature = &evidence->signature;
    if (!oracle_signature(&target->oracle, &path, 1, signature, error)) {
        return false;
    }
    if (signature->outcome != OUTCOME_VALID || answer_element_count(signature) > MOST_ELEMENTS) {
        return error_set(error, "the program is invalid, or too large to study bit by bit");
    }
    evidence->predictions = questions_suspect(&target->oracle, target->options.seed, path, error);
    return evidence->predictions != NULL;
}

Evidence *evidence_gather(const Target *target, Kind kind, const GString *program, GError **error) {
    Evidence *evidence = g_new(Evidence, 1);
    *evidence = (Evidence){.target = target, .kind = kind, .came = g_string_new(NULL)};
    g_autofree char *path = target_write(target, "program.uir", program, error);
    if (!path || !consult_oracle(evidence, path, error)) {
        evidence_free(evidence);
        return NULL;
    }
    if (kind == KIND_RENDER) {
        Process render = run_compiler(target, kind, path);
        evidence->call = process_succeeded(&render) ? build_and_call(evidence, &render.out)
                                                    : result_from_process(&render, "the compiler");
        process_free(&render);
    }
    return evidence;
}

static Result judge_run(const Evidence *evidence, const cJSON *prediction) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) program = g_string_new(json_text(prediction, "program"));
    g_autofree char *path = target_write(evidence->target, "program.uir", program, &error);
    if (!path) {
        return grading_fault(error);
    }
    Answer buffers = evidence->signature;
    buffers.output = (char *)json_text(prediction, "stdout");
    if (buffers.array_count > 0 && buffers.arrays[buffers.array_count - 1].slot == RESULT_SLOT) {
        buffers.array_count--;
    }
    Process run = run_compiler(evidence->target, KIND_RUN, path);
    Result result = process_succeeded(&run) ? buffers_judge(&buffers, &run.out)
                                            : result_from_process(&run, "the compiler");
    process_free(&run);
    return result;
}

Result evidence_judge(const Evidence *evidence, const cJSON *prediction) {
    if (evidence->kind == KIND_RUN) {
        return judge_run(evidence, prediction);
    }
    if (evidence->call.status != STATUS_PASS) {
        return result_copy(&evidence->call);
    }
    Answer arrays = evidence->signature;
    arrays.output = (char *)json_text(prediction, "final");
    return buffers_judge(&arrays, &(Output){evidence->came->str, evidence->came->len});
}

void evidence_free(Evidence *evidence) {
    answer_free(&evidence->signature);
    cJSON_Delete(evidence->predictions);
    result_free(&evidence->call);
    g_string_free(evidence->came, TRUE);
    g_free(evidence);
}
