// A limit is the best of several calls, since noise can only make a call slower.

#include "bench/machine.h"

#include "kernels/programs.h"
#include "kernels/session.h"
#include "support/files.h"

#include <math.h>

enum { CALLS = 20, ARITHMETIC_STEPS = 1 << 19 };
enum { STREAM_WORDS = 1 << 26 }; // 256 MiB, to outgrow caches

// The widest vectors that the processor has, and as many chains as its registers hold.
#define VECTORS                                                                                    \
    "#if defined(__AVX512F__)\n#define BYTES 64\n#define CHAINS 24\n"                              \
    "#elif defined(__AVX__)\n#define BYTES 32\n#define CHAINS 13\n"                                \
    "#elif defined(__aarch64__)\n#define BYTES 16\n#define CHAINS 24\n"                            \
    "#else\n#define BYTES 16\n#define CHAINS 13\n#endif\n"                                         \
    "#define WIDE __attribute__((noinline, min_vector_width(8 * BYTES))) static\n"

// Each probe has one buffer. It leaves in its first word how much work it did for each unit.
typedef struct {
    const char *text; // which may use UNITS
    size_t words, units;
} Probe;

static const Probe arithmetic = {
    VECTORS "typedef float Vector __attribute__((vector_size(BYTES)));\n"
            "WIDE void work(float *out) {\n"
            "    Vector x[CHAINS], half = (Vector){0} + out[1] + 0.5f, one = half + half;\n"
            "    for (int c = 0; c < CHAINS; c++) x[c] = one * (float)c;\n"
            "    for (int step = 0; step < UNITS; step++)\n"
            "#pragma unroll\n"
            "        for (int c = 0; c < CHAINS; c++) x[c] = x[c] * half + one;\n"
            "    for (int c = 0; c < CHAINS; c++) { volatile Vector kept = x[c]; }\n"
            "}\n"
            "void kernel(int *out) {\n"
            "    int done = 0;\n"
            "#pragma omp parallel reduction(+ : done)\n"
            "    { work((float *)out); done += 2 * CHAINS * BYTES / 4; }\n"
            "    out[0] = done;\n"
            "}\n",
    2, ARITHMETIC_STEPS};

// Four streams at once keep more reads in flight than one does.
static const Probe stream = {
    VECTORS "typedef unsigned Vector __attribute__((vector_size(BYTES)));\n"
            "enum { BLOCKS = 64, QUARTER = UNITS / (BYTES / 4) / BLOCKS / 4 };\n"
            "WIDE void work(const Vector *in) {\n"
            "    Vector sum = {0};\n"
            "    for (int i = 0; i < QUARTER; i++)\n"
            "        sum += in[i] + in[i + QUARTER] + in[i + 2 * QUARTER] + in[i + 3 * QUARTER];\n"
            "    volatile Vector kept = sum;\n"
            "}\n"
            "void kernel(int *words) {\n"
            "#pragma omp parallel for\n"
            "    for (int b = 0; b < BLOCKS; b++) work((Vector *)words + b * 4 * QUARTER);\n"
            "    words[0] = 4;\n"
            "}\n",
    STREAM_WORDS, STREAM_WORDS};

static Result best_rate(Session *session, const Probe *probe, double *rate) {
    Result result = result_pass();
    for (int call = 0; call < CALLS && result.status == STATUS_PASS; call++) {
        double seconds = INFINITY;
        result = session_call(session, FORM_CONTRACT, PLACE_AT_START, 1, &seconds);
        const int32_t *work = arena_array(&session->arena, 0, PLACE_AT_START, 0);
        *rate = fmax(*rate, *work * (double)probe->units / seconds);
    }
    return result;
}

static Result run_probe(Toolchain *toolchain, const Probe *probe, int threads, double *rate) {
    g_autofree char *text = g_strdup_printf("#define UNITS %zu\n%s", probe->units, probe->text);
    Kernel kernel = {.text = {text, strlen(text)}, .trusted = true};
    G_GNUC_UNUSED g_autoptr(GPtrArray) units = library_build(toolchain, &kernel, 1, true, 1);
    Result result = library_result(&kernel);
    if (result.status != STATUS_PASS) {
        return result;
    }
    Array array = {.dtype = DTYPE_I32, .rank = 1, .shape = {probe->words}, .count = probe->words};
    Answer signature = {.outcome = OUTCOME_VALID, .arrays = &array, .array_count = 1};
    SessionSpec spec = {
        toolchain,          &kernel,
        &signature,         {.seconds = 60, .memory = 1024 * MEBIBYTE, .output = MEBIBYTE},
        .threads = threads, .for_timing = true};
    Session session;
    result = session_open(&session, &spec);
    if (result.status == STATUS_PASS) {
        result = best_rate(&session, probe, rate);
    }
    session_close(&session);
    return result;
}

static Result measure_roofs(Toolchain *toolchain, int threads, Machine *machine) {
    *machine = (Machine){threads > 1 && toolchain->has_openmp ? 2 : 1,
                         {{.threads = 1}, {.threads = threads}}};
    Result result = programs_build_harness(toolchain, 1);
    for (int index = 0; index < machine->count && result.status == STATUS_PASS; index++) {
        Roof *roof = &machine->roofs[index];
        result = run_probe(toolchain, &arithmetic, roof->threads, &roof->flops);
        if (result.status == STATUS_PASS) {
            result = run_probe(toolchain, &stream, roof->threads, &roof->bandwidth);
        }
    }
    return result;
}

bool machine_measure(int threads, Machine *machine, GError **error) {
    Toolchain toolchain;
    Result result = toolchain_open(&toolchain);
    if (result.status == STATUS_PASS) {
        result = measure_roofs(&toolchain, threads, machine);
    }
    toolchain_close(&toolchain);
    g_autofree char *message = result_message(&result);
    bool measured = result.status == STATUS_PASS;
    result_free(&result);
    return measured || error_set(error, "cannot measure this machine's limits: %s", message);
}

char *machine_roof_name(const Roof *roof) {
    return g_strdup_printf("%d thread%s", roof->threads, roof->threads == 1 ? "" : "s");
}
