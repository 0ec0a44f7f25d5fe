// From models' names to a running harness: print, render, build, load.

#include "engine/engine.h"

#include "kernels/programs.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/parallel.h"

// A harness's time limit covers its whole life. So one that has lived this long is replaced, and a
// kernel that hangs is stopped in two minutes however long the run is.
enum { SESSION_SECONDS = 30 };

static const Limits limits = {.seconds = 120, .memory = 4096 * MEBIBYTE, .output = 16 * MEBIBYTE};

// The steps before clang, which do not depend on each other.
typedef struct {
    Engine *engine;
    char *paths[ENGINE_MOST_MODELS];
    Result results[ENGINE_MOST_MODELS + 1];
} Preparation;

static Result write_program(const Engine *engine, size_t model, const char *path) {
    g_autoptr(Command) command = command_new("");
    g_ptr_array_add(command, g_strdup(engine->spec.backing->course->reference));
    command_add(command, "--week %d model %s", engine->spec.week, engine->models[model]);
    g_ptr_array_add(command, NULL);
    Process printed = process_run(
        &(ProcessSpec){.arguments = (const char *const *)command->pdata, .limits = limits});
    g_autoptr(GError) error = NULL;
    Result result = result_pass();
    if (!process_succeeded(&printed)) {
        result = toolchain_fault(result_from_process(&printed, "the reference"), "print the model");
    } else if (!files_write(path, printed.out.bytes, printed.out.length, &error)) {
        result = result_new(STATUS_GRADER_ERROR, "%s", error->message);
    }
    process_free(&printed);
    return result;
}

static Result find_signature(Engine *engine, const char *path) {
    Oracle oracle = {engine->spec.backing->course->reference, .week = engine->spec.week};
    g_autoptr(GError) error = NULL;
    if (!oracle_signature(&oracle, &path, 1, &engine->signature, &error)) {
        return result_new(STATUS_GRADER_ERROR, "%s", error->message);
    }
    if (engine->signature.outcome != OUTCOME_VALID) {
        return result_new(STATUS_GRADER_ERROR, "the model is refused: %s", engine->signature.why);
    }
    const Constants *constants = engine->spec.constants;
    for (size_t index = 0; constants && index < constants->count; index++) {
        engine->signature.arrays[constants->first_slot + index].file_offset =
            constants->offsets[index];
    }
    return result_pass();
}

static Result prepare_harness(Engine *engine, const char *path) {
    Result result = find_signature(engine, path);
    if (result.status == STATUS_PASS) {
        engine->has_toolchain = true;
        result = toolchain_open(&engine->toolchain);
    }
    return result.status == STATUS_PASS
               ? programs_build_harness(&engine->toolchain, engine->signature.array_count)
               : result;
}

// Says which program a failure came from, and keeps the reference's from counting as a student's.
static Result place_blame(const Engine *engine, size_t model, Result result) {
    if (!status_is_failure(result.status) || engine->spec.program) {
        return result;
    }
    g_autofree char *detail = g_strconcat(result.detail ? result.detail : "", "\n", NULL);
    result_detail(&result, "%s`uirc model %s` prints the program.", result.detail ? detail : "",
                  engine->models[model]);
    return engine->compiler->is_reference ? toolchain_fault(result, "use the reference") : result;
}

// Turn 0 is the harness's, and each of the others renders a model.
static void prepare(size_t turn, void *context) {
    Preparation *work = context;
    Engine *engine = work->engine;
    if (turn == 0) {
        work->results[turn] = prepare_harness(engine, work->paths[0]);
        return;
    }
    size_t model = turn - 1;
    Result result =
        compiler_render(engine->compiler, NULL, work->paths[model], &engine->texts[model]);
    work->results[turn] = place_blame(engine, model, result);
}

static Result render(Engine *engine) {
    Preparation work = {.engine = engine};
    Result result = result_pass();
    work.paths[0] = g_strdup(engine->spec.program);
    for (size_t model = 0;
         model < engine->model_count && !work.paths[model] && result.status == STATUS_PASS;
         model++) {
        work.paths[model] = g_strdup_printf("%s/model%zu.uir", engine->spec.backing->folder, model);
        result = write_program(engine, model, work.paths[model]);
    }
    size_t turns = result.status == STATUS_PASS ? engine->model_count + 1 : 0;
    parallel_for(turns, (int)turns, prepare, &work);
    for (size_t turn = 0; turn < turns; turn++) {
        if (result.status == STATUS_PASS) {
            result = result_copy(&work.results[turn]);
        }
        result_free(&work.results[turn]);
    }
    for (size_t model = 0; model < engine->model_count; model++) {
        g_free(work.paths[model]);
    }
    return result;
}

static Result build(Engine *engine) {
    bool trusted = engine->compiler->is_reference || !engine->spec.checks_first_call;
    Kernel kernels[ENGINE_MOST_MODELS] = {0};
    for (size_t model = 0; model < engine->model_count; model++) {
        const Output *text = &engine->texts[model].out;
        kernels[model] = (Kernel){{text->bytes, text->length}, .trusted = trusted};
    }
    engine->units = library_build(&engine->toolchain, kernels, engine->model_count, true,
                                  (int)engine->model_count);
    engine->kernel = kernels[0];
    Result result = result_pass();
    for (size_t model = 0; model < engine->model_count && result.status == STATUS_PASS; model++) {
        result = place_blame(engine, model, library_result(&kernels[model]));
        engine->kernel.forms[model] = kernels[model].forms[FORM_CONTRACT];
    }
    return result;
}

// A constant's room is never touched, so it takes no memory.
uint32_t *engine_read(const Engine *engine) {
    uint32_t *words = g_new0(uint32_t, answer_element_count(&engine->signature));
    if (engine->has_session) {
        arena_read(&engine->session.arena, 0, PLACE_AT_END, words);
    }
    return words;
}

void engine_write(Engine *engine, const uint32_t *words) {
    arena_write(&engine->session.arena, 0, PLACE_AT_END, words);
}

static Result renew_session(Engine *engine) {
    uint32_t *words = engine_read(engine);
    if (engine->has_session) {
        session_close(&engine->session);
    }
    const Constants *constants = engine->spec.constants;
    SessionSpec spec = {.toolchain = &engine->toolchain,
                        .kernel = &engine->kernel,
                        .signature = &engine->signature,
                        .limits = limits,
                        .threads = engine->spec.backing->threads,
                        .for_timing = true,
                        .file = constants ? constants->descriptor : -1,
                        .file_bytes = constants ? constants->bytes : 0};
    spec.limits.memory += spec.file_bytes;
    engine->has_session = true;
    engine->session_start = g_get_monotonic_time();
    Result result = session_open(&engine->session, &spec);
    if (result.status == STATUS_PASS) {
        engine_write(engine, words);
    }
    g_free(words);
    return place_blame(engine, 0, result);
}

static Result open_with(Engine *engine, const EngineSpec *spec, const Compiler *compiler) {
    *engine = (Engine){.spec = *spec, .compiler = compiler};
    for (size_t model = 0; model < ENGINE_MOST_MODELS && spec->models[model]; model++) {
        engine->models[engine->model_count++] = g_strdup(spec->models[model]);
    }
    engine->model_count += spec->program != NULL;
    Result result = render(engine);
    result = result.status == STATUS_PASS ? build(engine) : result;
    return result.status == STATUS_PASS ? renew_session(engine) : result;
}

Result engine_open(Engine *engine, const EngineSpec *spec) {
    Result result = open_with(engine, spec, &spec->backing->compiler);
    if (result.status == STATUS_PASS && spec->backing->checks) {
        engine->twin = g_new(Engine, 1);
        result = open_with(engine->twin, spec, &spec->backing->reference);
    }
    return result;
}

void engine_close(Engine *engine) {
    if (engine->twin) {
        engine_close(engine->twin);
        g_free(engine->twin);
    }
    if (engine->has_session) {
        session_close(&engine->session);
    }
    g_clear_pointer(&engine->units, g_ptr_array_unref);
    if (engine->has_toolchain) {
        toolchain_close(&engine->toolchain);
    }
    for (size_t model = 0; model < engine->model_count; model++) {
        process_free(&engine->texts[model]);
        g_free(engine->models[model]);
    }
    answer_free(&engine->signature);
}

float *engine_floats(const Engine *engine, size_t slot) {
    return arena_array(&engine->session.arena, 0, PLACE_AT_END, slot);
}

int32_t *engine_integers(const Engine *engine, size_t slot) {
    return arena_array(&engine->session.arena, 0, PLACE_AT_END, slot);
}

static Result call_alone(Engine *engine, size_t model) {
    if (g_get_monotonic_time() - engine->session_start > SESSION_SECONDS * G_TIME_SPAN_SECOND) {
        Result renewal = renew_session(engine);
        if (renewal.status != STATUS_PASS) {
            return renewal;
        }
    }
    Form form = engine->calls++ == 0 && !engine->kernel.trusted ? FORM_CHECKED : (Form)model;
    Result result = session_call(&engine->session, form, PLACE_AT_END, 1, &engine->seconds);
    if (result.status == STATUS_PASS) {
        result = arena_check_canaries(&engine->session.arena, 0, PLACE_AT_END);
    }
    return place_blame(engine, model, result);
}

static Result call_both(Engine *engine, size_t model) {
    uint32_t *words = engine_read(engine);
    engine_write(engine->twin, words);
    Result result = call_alone(engine->twin, model);
    result = result.status == STATUS_PASS ? call_alone(engine, model) : result;
    if (result.status == STATUS_PASS) {
        arena_read(&engine->twin->session.arena, 0, PLACE_AT_END, words);
        result = place_blame(engine, model,
                             arena_compare(&engine->session.arena, 0, PLACE_AT_END, words));
    }
    g_free(words);
    return result;
}

Result engine_call(Engine *engine, size_t model) {
    if (interrupt_signal()) {
        return result_new(STATUS_SKIPPED, "interrupted");
    }
    return engine->twin ? call_both(engine, model) : call_alone(engine, model);
}
