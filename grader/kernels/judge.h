// The ways to judge a kernel that has been built.

#ifndef KERNELS_JUDGE_H
#define KERNELS_JUDGE_H

#include "kernels/kernels.h"
#include "kernels/library.h"
#include "support/oracle.h"

typedef struct {
    const KernelOptions *options; // with every limit set
    Toolchain *toolchain;         // with the harness built
    const KernelJob *job;
    const Answer *signature;
    const Kernel *kernel;
    Toolchain *reference_toolchain; // of the kernels that it is timed against
} Subject;

Oracle kernels_oracle(const KernelOptions *options);

// Compares the kernel with the oracle, and then counts it if it has a counted form.
Result judge_by_oracle(const Subject *subject);

// Holds a kernel that has a counted form to its job's limits. `trial` is from oracle_trial.
Result judge_by_counts(const Subject *subject, const uint32_t *trial, Limits limits);

// Holds a kernel to its job's limit on machine code, if there is one.
Result judge_code_size(const Subject *subject);

// Compares it with the kernel of the lab's solution, and if it is right sets `timing`. `full` is
// the full reference's kernel, or NULL.
Result judge_by_timing(const Subject *subject, const Kernel *solution, const Kernel *full,
                       KernelTiming *timing);

#endif
