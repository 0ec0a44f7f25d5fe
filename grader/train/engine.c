// From a model's name to a running harness: print, render, build, load.

#include "train/engine.h"

#include "kernels/programs.h"
#include "support/files.h"

// A harness's time limit covers its whole life. So each makes only a few calls, and a kernel that
// hangs is stopped in a minute however long the training is.
enum { CALLS_A_SESSION = 32 };

static const Limits limits = {.seconds = 60, .memory = 1024 * MEBIBYTE, .output = MEBIBYTE};

// Has the reference print the program.
static Result write_program(Engine *engine, const char *path) {
    const EngineSpec *spec = &engine->spec;
    g_autoptr(Command) command = command_new("");
    g_ptr_array_add(command, g_strdup(spec->reference));
    command_add(command, "--week %d model %s", FIRST_TRAINING_WEEK, spec->model);
    g_ptr_array_add(command, NULL);
    Process model = process_run(
        &(ProcessSpec){.arguments = (const char *const *)command->pdata, .limits = limits});
    g_autoptr(GError) error = NULL;
    Result result = result_pass();
    if (!process_succeeded(&model)) {
        result = toolchain_fault(result_from_process(&model, "the reference"), "print the model");
    } else if (!files_write(path, model.out.bytes, model.out.length, &error)) {
        result = result_new(STATUS_GRADER_ERROR, "%s", error->message);
    }
    process_free(&model);
    return result;
}

static Result read_signature(Engine *engine, const char *path) {
    Oracle oracle = {.reference = engine->spec.reference, .week = FIRST_TRAINING_WEEK};
    g_autoptr(GError) error = NULL;
    if (!oracle_signature(&oracle, &path, 1, &engine->signature, &error)) {
        return result_new(STATUS_GRADER_ERROR, "%s", error->message);
    }
    return engine->signature.outcome == OUTCOME_VALID
               ? result_pass()
               : result_new(STATUS_GRADER_ERROR, "the model is refused: %s", engine->signature.why);
}

static Result build(Engine *engine) {
    engine->has_toolchain = true;
    Result result = toolchain_open(&engine->toolchain);
    if (result.status == STATUS_PASS) {
        result = programs_build_harness(&engine->toolchain, engine->signature.array_count);
    }
    if (result.status != STATUS_PASS) {
        return result;
    }
    bool is_trusted = engine->spec.compiler->is_reference || engine->spec.skips_checks;
    engine->kernel =
        (Kernel){.text = {engine->text.out.bytes, engine->text.out.length}, .trusted = is_trusted};
    engine->units =
        library_build(&engine->toolchain, &engine->kernel, 1, true, engine->spec.threads);
    return library_result(&engine->kernel);
}

// Says which program a failure came from, and keeps the reference's from counting as a student's.
static Result place_blame(const Engine *engine, Result result) {
    if (!status_is_failure(result.status) || engine->spec.program) {
        return result;
    }
    g_autofree char *detail = g_strconcat(result.detail ? result.detail : "", "\n", NULL);
    result_detail(&result, "%s`uirc model %s` prints the program.", result.detail ? detail : "",
                  engine->spec.model);
    return engine->spec.compiler->is_reference ? toolchain_fault(result, "use the reference")
                                               : result;
}

Result engine_open(Engine *engine, const EngineSpec *spec) {
    *engine = (Engine){.spec = *spec};
    g_autofree char *model = g_build_filename(spec->folder, "model.uir", NULL);
    const char *path = spec->program ? spec->program : model;
    Result result = spec->program ? result_pass() : write_program(engine, path);
    if (result.status == STATUS_PASS) {
        result = read_signature(engine, path);
    }
    if (result.status == STATUS_PASS) {
        engine->words = g_new0(uint32_t, answer_element_count(&engine->signature));
        result = compiler_render(spec->compiler, NULL, path, &engine->text);
    }
    return place_blame(engine, result.status == STATUS_PASS ? build(engine) : result);
}

static void close_session(Engine *engine) {
    if (engine->has_session) {
        session_close(&engine->session);
        engine->has_session = false;
    }
}

void engine_close(Engine *engine) {
    close_session(engine);
    g_clear_pointer(&engine->units, g_ptr_array_unref);
    if (engine->has_toolchain) {
        toolchain_close(&engine->toolchain);
    }
    process_free(&engine->text);
    answer_free(&engine->signature);
    g_free(engine->words);
}

uint32_t *engine_array(const Engine *engine, size_t slot) {
    uint32_t *words = engine->words;
    for (size_t index = 0; index < slot; index++) {
        words += engine->signature.arrays[index].count;
    }
    return words;
}

static Result renew_session(Engine *engine) {
    close_session(engine);
    engine->has_session = true;
    return session_open(&engine->session, &(SessionSpec){.toolchain = &engine->toolchain,
                                                         .kernel = &engine->kernel,
                                                         .signature = &engine->signature,
                                                         .limits = limits,
                                                         .threads = engine->spec.threads,
                                                         .for_timing = true});
}

Result engine_call(Engine *engine) {
    Result result = engine->calls % CALLS_A_SESSION == 0 ? renew_session(engine) : result_pass();
    // A student's first call is checked for undefined behaviour.
    Form form = engine->calls == 0 && !engine->kernel.trusted ? FORM_CHECKED : FORM_CONTRACT;
    engine->calls++;
    Arena *arena = &engine->session.arena;
    if (result.status == STATUS_PASS) {
        arena_write(arena, 0, PLACE_AT_END, engine->words);
        result = session_call(&engine->session, form, PLACE_AT_END, 1, &engine->seconds);
    }
    if (result.status == STATUS_PASS) {
        arena_read(arena, 0, PLACE_AT_END, engine->words);
        result = arena_check_canaries(arena, 0, PLACE_AT_END);
    }
    return place_blame(engine, result);
}

Result engine_compare(const Engine *expected, const Engine *came) {
    return place_blame(came, arena_compare(&came->session.arena, 0, PLACE_AT_END, expected->words));
}
