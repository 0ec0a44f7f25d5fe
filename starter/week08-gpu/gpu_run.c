// `run --target cuda` and `run --target wgsl`, and the `launch` command.
#include "gpu_run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "body.h"
#include "gpu.h"
#include "runtime.h"

enum { EXIT_TEXT_AT_FAULT = 1 };

static size_t word_count(const GpuRun *run) {
    return (size_t)launch_plan_words(run->plan);
}

// These two return NULL, or a message.
static const char *read_words(GpuRun *run, const char *path) {
    Text bytes = text_new(run->arena);
    size_t size = word_count(run) * sizeof *run->words;
    if (!compilation_read_file(path, size, &bytes)) {
        return text_format(run->arena, "cannot read %s: %s", path, strerror(errno));
    }
    if (bytes.length != size) {
        return text_format(run->arena, "%s is too %s: the plan's buffers need %zu bytes", path,
                           bytes.length < size ? "short" : "long", size);
    }
    run->words = (void *)bytes.data; // an arena aligns everything for any type
    return NULL;
}

static const char *write_words(const GpuRun *run, const char *path) {
    FILE *file = fopen(path, "wb");
    bool is_whole =
        file && fwrite(run->words, sizeof *run->words, word_count(run), file) == word_count(run);
    if (!file || fclose(file) != 0 || !is_whole) {
        return text_format(run->arena, "cannot write %s: %s", path, strerror(errno));
    }
    return NULL;
}

// The one beside this program, as it is for the reference, or else the one on PATH.
static const char *find_uirlab(Arena *arena) {
    char self[PATH_MAX] = "";
    const char *slash =
        readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? strrchr(self, '/') : NULL;
    const char *beside = slash ? text_format(arena, "%.*s/uirlab", (int)(slash - self), self) : "";
    return access(beside, X_OK) == 0 ? beside : "uirlab";
}

// Returns the exit code, after saying why if it is not 0.
static int launch_cuda_in(GpuRun *run, const char *folder) {
    const char *words = text_format(run->arena, "%s/words", folder);
    const char *error =
        folder_write(folder, "kernel.cu", run->text)
            ? write_words(run, words)
            : text_format(run->arena, "cannot write in %s: %s", folder, strerror(errno));
    if (!error) {
        const char *command[] = {
            find_uirlab(run->arena), "launch", "kernel.cu", "words", "words", NULL};
        Text said = text_new(run->arena);
        ProcessResult result = process_run(command, folder, RUNTIME_LIMIT_MILLISECONDS, &said);
        if (result.end == PROCESS_EXITED && result.code == PROCESS_NOT_STARTED) {
            fprintf(stderr, "unavailable: CUDA is run by uirlab, which is not on your PATH\n");
            return EXIT_UNAVAILABLE;
        }
        error = runtime_failure("uirlab launch", result, said);
        fputs(error ? "" : said.data, stderr);
    }
    error = error ? error : read_words(run, words);
    if (error) {
        fprintf(stderr, "error: %s\n", error);
    }
    return error ? run->fault_code : 0;
}

// `uirlab launch` uses a GPU if there is one, and otherwise the CPU.
static void run_cuda(GpuRun *run) {
    interrupt_defer();
    const char *folder = folder_create(run->arena);
    if (!folder) {
        fail("cannot make a folder under TMPDIR: %s", strerror(errno));
    }
    int code = launch_cuda_in(run, folder);
    folder_remove(folder);
    interrupt_resume();
    if (code != 0) {
        exit(code);
    }
}

static bool uses_floats(const Compilation *compilation) {
    NodeList nodes = body_reachable(compilation->graph, compilation->root);
    for (int i = 0; i < nodes.count; i++) {
        if (nodes.items[i]->type.dtype == DTYPE_F32) {
            return true;
        }
    }
    return false;
}

Results gpu_run_evaluate(Compilation *compilation) {
    Arena *arena = compilation->arena;
    GpuRun run = {arena, text_new(arena), .fault_code = EXIT_FAULT};
    backend_render(compilation, &run.text);
    const char *error = launch_plan_read(arena, run.text.data, &run.plan);
    if (error) {
        fail("the rendered text cannot be run: %s", error);
    }
    ArrayList arrays = compilation->program->parameters;
    int32_t *words = run.words = NEW(arena, int32_t, word_count(&run));
    for (int i = 0; i < arrays.count; words += arrays.items[i++]->count) {
        if (arrays.items[i]->contents) {
            memcpy(words, arrays.items[i]->contents, arrays.items[i]->count * sizeof *words);
        }
    }
    bool is_wgsl = gpu_limits(compilation) == &wgsl_limits;
    if (is_wgsl && uses_floats(compilation)) {
        fprintf(stderr,
                "note: WGSL may regroup, fuse and flush floats, so their bits are UIR's only "
                "if every value on the way is exact\n");
    }
    (is_wgsl ? gpu_run_wgsl : run_cuda)(&run);

    Contents *contents = NEW(arena, Contents, arrays.count);
    words = run.words;
    for (int i = 0; i < arrays.count; words += arrays.items[i++]->count) {
        const Array *array = arrays.items[i];
        contents[i] = (Contents){array->slot, array->dtype, array->count, words};
    }
    return (Results){contents[arrays.count - 1].elements, arrays.count - 1, contents};
}

static int command_launch(const Language *language, Arguments arguments) {
    if (arguments.count != 3) {
        fail("usage: launch TEXT.wgsl INPUT OUTPUT");
    }
    Arena *arena = language->arena;
    GpuRun run = {arena, text_new(arena), .fault_code = EXIT_TEXT_AT_FAULT};
    if (!compilation_read_file(arguments.words[0], language->source_limit, &run.text)) {
        fail("cannot read %s: %s", arguments.words[0], strerror(errno));
    }
    if (run.text.length > language->source_limit) {
        fail("%s is longer than the limit of %zu bytes", arguments.words[0],
             language->source_limit);
    }
    // Some editors start a file with a byte-order mark, which WGSL does not allow.
    if (strncmp(run.text.data, "\xef\xbb\xbf", 3) == 0) {
        run.text.data += 3;
        run.text.length -= 3;
    }
    const char *error = launch_plan_read(arena, run.text.data, &run.plan);
    if (error) {
        fprintf(stderr, "error: %s: %s\n", arguments.words[0], error);
        return EXIT_TEXT_AT_FAULT;
    }
    error = read_words(&run, arguments.words[1]);
    if (!error) {
        gpu_run_wgsl(&run);
        error = write_words(&run, arguments.words[2]);
    }
    if (error) {
        fail("%s", error);
    }
    return 0;
}

void gpu_run_add_command(Language *language) {
    Command command = {"launch", "TEXT.wgsl INPUT OUTPUT",
                       "run a WGSL module and its plan on the words in a file", command_launch};
    PUSH(language->arena, &language->commands, command);
}
