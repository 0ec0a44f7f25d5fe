// Holds the lists of bytes that gpu.mk makes.

#include "gpu/texts.h"

static const char prelude_cuh[] = {
#include "grader/gpu/harness/prelude.cuh.inc"
};
static const char device_cuh[] = {
#include "grader/gpu/harness/device.cuh.inc"
};
static const char words_h[] = {
#include "grader/gpu/harness/words.h.inc"
};
static const char emulator_h[] = {
#include "grader/gpu/harness/emulator.h.inc"
};
static const char main_c[] = {
#include "grader/gpu/harness/main.c.inc"
};
static const char threads_c[] = {
#include "grader/gpu/harness/threads.c.inc"
};
static const char accesses_c[] = {
#include "grader/gpu/harness/accesses.c.inc"
};
static const char warps_c[] = {
#include "grader/gpu/harness/warps.c.inc"
};
static const char findings_c[] = {
#include "grader/gpu/harness/findings.c.inc"
};
static const char undefined_h[] = {
#include "grader/kernels/harness/undefined.h.inc"
};

const Span texts_prelude = {prelude_cuh, sizeof prelude_cuh};
const Span texts_device_prelude = {device_cuh, sizeof device_cuh};
const Span texts_words = {words_h, sizeof words_h};

Result texts_build_emulator(Toolchain *toolchain) {
    static const char words[] = "clang -O2 main.c threads.c accesses.c warps.c findings.c "
                                "-rdynamic -Wl,--no-as-needed -ldl -lm -o " EMULATOR_NAME;
    const File files[] = {
        {"words.h", {words_h, sizeof words_h}},
        {"emulator.h", {emulator_h, sizeof emulator_h}},
        {"main.c", {main_c, sizeof main_c}},
        {"threads.c", {threads_c, sizeof threads_c}},
        {"accesses.c", {accesses_c, sizeof accesses_c}},
        {"warps.c", {warps_c, sizeof warps_c}},
        {"findings.c", {findings_c, sizeof findings_c}},
        {"undefined.h", {undefined_h, sizeof undefined_h}},
    };
    return programs_build(toolchain, EMULATOR_NAME, words, files, G_N_ELEMENTS(files));
}
