// The program behind maths.sh, which renders the two kernels and links them in.
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 4096, MOST_ULP = 2 }; // maths.sh has the same block

void compiled_exp2(float *x, float *y);
void compiled_log2(float *x, float *y);

// The library is slow where it reports an error, and half of all floats are such places.
static double true_exp2(double x) {
    return x > 200 ? INFINITY : x < -200 ? 0 : exp2(x);
}

static double true_log2(double x) {
    return x < 0 ? NAN : log2(x);
}

typedef struct {
    const char *name;
    void (*compiled)(float *x, float *y);
    double (*truth)(double x);
} Function;

// The distance between neighbouring floats of this size.
static double ulp_at(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= UINT64_C(0x7ff) << 52;
    memcpy(&value, &bits, sizeof value);
    return value < 0x1p-126 ? 0x1p-149 : value * 0x1p-23;
}

// Where the answer is NaN, infinite or exactly zero, nothing else will do.
static double error_in_ulp(float came, double truth) {
    if (isnan(truth) || isnan(came)) {
        return isnan(truth) && isnan(came) ? 0 : INFINITY;
    }
    if (isinf((float)truth) || truth == 0) {
        return came == (float)truth && !signbit(came) == !signbit(truth) ? 0 : INFINITY;
    }
    return fabs(came - truth) / ulp_at(truth);
}

static bool check_special_inputs(const Function *function) {
    static const float inputs[] = {0.0f,    -0.0f,  0x1p-149f, -0x1p-149f, 0x1p-127f, 1.0f,
                                   -149.0f, 128.0f, INFINITY,  -INFINITY,  NAN};
    _Alignas(64) float x[BLOCK] = {0}, y[BLOCK];
    memcpy(x, inputs, sizeof inputs);
    function->compiled(x, y);
    bool are_exact = true;
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        float truth = (float)function->truth(x[i]);
        if (error_in_ulp(y[i], truth) != 0) {
            printf("%s(%a) is %a, not %a\n", function->name, x[i], y[i], truth);
            are_exact = false;
        }
    }
    printf("%s: zeros, subnormals, infinities and NaN are %s\n", function->name,
           are_exact ? "exact" : "wrong");
    return are_exact;
}

static bool check_sweep(const Function *function, uint64_t stride) {
    _Alignas(64) float x[BLOCK], y[BLOCK];
    double worst = 0;
    float worst_input = 0;
    uint64_t count = 0;
    for (uint64_t next = 0; next <= UINT32_MAX; count += BLOCK) {
        for (int i = 0; i < BLOCK; i++, next += stride) {
            uint32_t bits = (uint32_t)next;
            memcpy(&x[i], &bits, sizeof bits);
        }
        function->compiled(x, y);
        for (int i = 0; i < BLOCK; i++) {
            double error = error_in_ulp(y[i], function->truth(x[i]));
            worst_input = error > worst ? x[i] : worst_input;
            worst = error > worst ? error : worst;
        }
    }
    printf("%s: the worst of %llu inputs is %.3f ulp out, at %a\n", function->name,
           (unsigned long long)count, worst, worst_input);
    return worst <= MOST_ULP;
}

int main(int argc, char **argv) {
    static const Function functions[] = {{"exp2", compiled_exp2, true_exp2},
                                         {"log2", compiled_log2, true_log2}};
    char *end = NULL;
    long stride = argc == 2 ? strtol(argv[1], &end, 10) : 0;
    if (stride < 1 || stride > 1 << 20 || *end) {
        fputs("the stride must be a number from 1 to 1048576\n", stderr);
        return 2;
    }
    bool passes = true;
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        passes &= check_special_inputs(&functions[i]);
        passes &= check_sweep(&functions[i], (uint64_t)stride);
    }
    return !passes;
}
