// Builds CUDA with nvcc and runs it on a real GPU: see harness/device.cuh.

#include "gpu/cuda.h"
#include "gpu/texts.h"

// These four make every f32 operation round as UIR says.
#define EXACT "-fmad=false -prec-div=true -prec-sqrt=true -ftz=false"
#define NVCC "nvcc -O2 -std=c++17 -arch=native " EXACT

char *cuda_find_device(const char **why_not) {
    if (g_strcmp0(g_getenv("CUDA_VISIBLE_DEVICES"), "") == 0) {
        *why_not = "CUDA_VISIBLE_DEVICES is empty";
        return NULL;
    }
    Process query = process_run(
        &(ProcessSpec){.arguments = (const char *const[]){"nvidia-smi", "--query-gpu=name",
                                                          "--format=csv,noheader", NULL},
                       .limits = {30, 1024 * MEBIBYTE, MEBIBYTE}});
    g_autofree char *name = process_succeeded(&query) ? process_find_line(&query.out, "") : NULL;
    process_free(&query);
    g_autofree char *nvcc = g_find_program_in_path("nvcc");
    *why_not =
        name ? "nvcc is not on PATH; the CUDA toolkit has it" : "there is no NVIDIA GPU here";
    return nvcc ? g_steal_pointer(&name) : NULL;
}

// Each program has a copy of words.h in its source, so that builds share no file.
Result cuda_build_for_device(const GpuProgram *program, const Toolchain *toolchain) {
    g_autoptr(GString) prelude =
        g_string_new_len(texts_device_prelude.start, (gssize)texts_device_prelude.length);
    g_autofree char *words = g_strndup(texts_words.start, texts_words.length);
    g_string_replace(prelude, "#include \"words.h\"", words, 1);
    g_autofree char *source = cuda_source(program, (Span){prelude->str, prelude->len});
    g_autofree char *name = g_strconcat(program->stem, "_device.cu", NULL);
    Result result = toolchain_write(toolchain, name, source, strlen(source));
    if (result.status == STATUS_PASS) {
        g_autoptr(Command) command = command_new(NVCC);
        command_add(command, "%s -o %s_device", name, program->stem);
        result = cuda_name_refusal(toolchain_run(toolchain, command, NULL), "nvcc");
    }
    return result;
}

Result cuda_run_on_device(const GpuProgram *program, GpuRun *run) {
    g_autoptr(Command) command = command_new("");
    g_ptr_array_add(command, gpu_program_path(program, run->place->toolchain, "_device"));
    Process process;
    Result result = gpu_program_run(program, run, plan_elements(&program->plan, ROLE_BUFFER),
                                    command, NULL, &process);
    if (result.status == STATUS_PASS && process.code == EXIT_UNAVAILABLE) {
        g_autofree char *why = text_excerpt(process.err.bytes, process.err.length);
        result = result_new(STATUS_SKIPPED, "the GPU could not be used (%s)", why);
    } else if (result.status == STATUS_PASS && process.code != 0) {
        result = result_from_process(&process, "the program for the GPU");
    } else if (result.status == STATUS_PASS) {
        g_autofree char *seconds = process_find_line(&process.out, "seconds ");
        run->seconds = seconds ? g_ascii_strtod(seconds, NULL) : 0;
    }
    process_free(&process);
    return result;
}

// An nvcc may be too old for the GPU or the host's compiler, or too new for the driver.
Result cuda_excuse_device(const RunPlace *place, Result result) {
    if (result.status == STATUS_PASS || result.status == STATUS_SKIPPED) {
        return result;
    }
    static const char empty[] = "// plan: format 1\n"
                                "// plan: launch idle grid 1 1 1 block 1 1 1\n"
                                "__global__ void idle() {}\n";
    GpuProgram program;
    gpu_program_open(&program, GPU_CUDA, (Span){empty, strlen(empty)}, SIZE_MAX);
    GpuRun run = gpu_trial_run(place);
    Result trial = cuda_build_for_device(&program, place->toolchain);
    if (trial.status == STATUS_PASS) {
        trial = cuda_run_on_device(&program, &run);
    }
    if (trial.status != STATUS_PASS) {
        result_free(&result);
        const char *why = trial.detail ? trial.detail : trial.summary;
        result = result_new(STATUS_SKIPPED, "even an empty kernel fails on the GPU (%.*s)",
                            (int)strcspn(why, "\n"), why);
    }
    result_free(&trial);
    gpu_run_clear(&run);
    gpu_program_close(&program);
    return result;
}
