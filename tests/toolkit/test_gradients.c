// Gradients against central finite differences, both computed by the compiled program.
//
// The interpreter shares the gradient rules with the compiler, so only this test can find a rule
// that is wrong. With a step of 2^-7, what rounding and curvature add to a difference here stays
// below the tolerance: 0.2% of the largest element of the gradient.

#include "support/toolkit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { INPUTS = 6 };

// Where each part of the program's output starts.
enum { OF_VALUE = 0, OF_MEMORY = INPUTS, ABOVE = 2 * INPUTS, BELOW = 3 * INPUTS, ALL = 4 * INPUTS };

static const double step = 0x1p-7, tolerance = 0.002;

// A function of %x, which is f32[2 3], and how many elements it gives.
typedef struct {
    const char *function;
    int size;
} Case;

// No input is within a step of another, of a multiple of a half, or of anything else that a case
// compares it with. The loss weights the function's elements differently, so that they cannot swap.
static char *program_for(const Case *test) {
    g_autofree char *loss = g_strdup_printf(
        "%%y = %s\n%%loss = reduce (mul (reshape %%y %d) (add (mul (arange %d) 0.375) -0.25)) "
        "op=add pop=1\n",
        test->function, test->size, test->size);
    return g_strdup_printf(
        "%%b = buffer [2 3] slot=1 dtype=f32 data=[0.7 -1.3 2.1 1.6 -0.4 0.9]\n"
        "%%c = [[1.5 -0.5 2.5] [-1.0 0.25 0.75]]\n"
        "%%out = buffer [4 6] slot=0 dtype=f32\n"
        "%%of_value = { %%x = load %%b\n%s%%g = gradient %%loss %%x }\n"
        "%%of_memory = { %%x = %%b\n%s%%g = gradient %%loss %%x }\n"
        "%%first = store (shrink %%out [0 0] [2 6]) (reshape [%%of_value %%of_memory] [2 6])\n"
        "%%k = range 12 slot=0\n"
        "%%side = div %%k 6\n"
        "%%nudge = pad [(index [%.9f %.9f] %%side)] (mod %%k 6) 6\n"
        "%%nudged = { %%x = add %%b (reshape %%nudge [2 3])\n%s}\n"
        "%%each = store (index (after %%out %%first) (add %%side 2) (mod %%k 6)) %%nudged\n"
        "%%check = assert (after (index %%c 0 0) (end %%each %%k)) 1.5\n",
        loss, loss, step, -step, loss);
}

static void run_case(const Case *test, double *out) {
    g_autofree char *program = program_for(test);
    const char *path = toolkit_write(toolkit_folder(), "gradient.uir", program);
    Process process = RUN(toolkit_uirc(), "--week", "6", "run", path);
    assert_exit(process, 0);
    char *line = process.out.bytes;
    for (int i = 0; i < ALL; i++, line++) {
        assert_true(g_str_has_prefix(line, "0 "));
        uint32_t bits = (uint32_t)strtoul(line + 2, &line, 16);
        float element;
        memcpy(&element, &bits, sizeof element);
        out[i] = element;
    }
    process_free(&process);
}

static bool agrees(const Case *test, bool complains) {
    double out[ALL];
    run_case(test, out);
    double slopes[INPUTS];
    double largest = 0;
    for (int i = 0; i < INPUTS; i++) {
        slopes[i] = (out[ABOVE + i] - out[BELOW + i]) / (2 * step);
        largest = fmax(largest, fabs(slopes[i]));
    }
    assert_true(largest > 0.05);
    for (int i = 0; i < ABOVE; i++) {
        if (!(fabs(out[i] - slopes[i % INPUTS]) <= tolerance * largest)) {
            if (complains) {
                print_error("%s: element %d of the gradient for %s is %g, but the slope is %g\n",
                            test->function, i % INPUTS, i < OF_MEMORY ? "a value" : "memory",
                            out[i], slopes[i % INPUTS]);
            }
            return false;
        }
    }
    return true;
}

static void check_cases(const Case *cases, size_t count) {
    int wrong = 0;
    for (size_t i = 0; i < count; i++) {
        wrong += !agrees(&cases[i], true);
    }
    assert_int_equal(wrong, 0);
}

static void test_elementwise_ops(void **state) {
    (void)state;
    static const Case cases[] = {
        {"add %x (add %c %x)", 6},
        {"mul (mul %c %x) %x", 6},
        {"recip %x", 6},
        {"sqrt (add %x 2.0)", 6},
        {"exp2 %x", 6},
        {"log2 (add %x 2.0)", 6},
        {"add (max %x %c) (max (mul %c 0.5) (mul %x -2.0))", 6},
        {"max %x %x", 6},
        {"where (cmplt %x %c) (mul %x 3.0) (mul %x %x)", 6},
        {"stage (cast %x dtype=f32)", 6},
        {"mul %x (cast (mul %x 2.0) dtype=i32)", 6},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_reductions(void **state) {
    (void)state;
    static const Case cases[] = {
        {"reduce %x op=add pop=1", 3},
        {"reduce (reshape %x [3 2 1]) op=add outer=1 pop=1", 3},
        {"reduce %x op=add", 6},
        {"reduce %x op=max outer=1 pop=1", 2},
        {"reduce [%x %x] op=max pop=2", 3},
        {"reduce %x op=mul pop=1", 3},
        {"reduce %x op=mul pop=2", 1},
        {"reduce (add %x 1.3) op=mul outer=1 pop=1", 2}, // one element is zero
        {"reduce (add %x [[-0.7 1.3 0.0] [0.0 0.0 0.0]]) op=mul outer=1 pop=1", 2}, // two are
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_movement(void **state) {
    (void)state;
    static const Case cases[] = {
        {"expand %x [2 2]", 24},
        {"permute (reshape %x [3 2]) [1 0]", 6},
        {"permute (expand %x 2) [1 2 0]", 12},
        {"shrink %x [(mod (cast (index %c 0 0) dtype=i32) 2) 1] [1 2]", 2},
        {"shrink (reshape %x 6) 2 3", 3},
        {"pad %x [1 2] [3 6]", 18},
        {"stack %x %c (mul %x %x)", 18},
        {"index %x 1", 3},
        {"mul (index %x 0 2) (index %x 1 1)", 1},
        {"gather %x [1 0 1]", 9},
        {"gather (reshape %x 6) [[5 0] [5 2]]", 4},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_broadcasts(void **state) {
    (void)state;
    static const Case cases[] = {
        {"mul %c (index %x 0)", 6},
        {"mul %c (shrink %x [0 1] [2 1])", 6},
        {"mul (reshape %x [2 1 3]) (reshape %x [3 2 1 1])", 18},
        {"where (cmplt [0 1 2] 1) %x (index %x 1 2)", 6},
        {"reduce (mul (reshape %x [2 3 1]) (reshape %x [3 2])) op=add outer=1 pop=1", 4},
        {"mul (exp2 %x) (recip (reshape (reduce (exp2 %x) op=add outer=1 pop=1) [2 1]))", 6},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

// The function is itself a gradient, which the tests above have checked.
#define SLOPE_OF(y, rank) "gradient (reduce (" y ") op=add pop=" #rank ") %x"

static void test_second_order(void **state) {
    (void)state;
    static const Case cases[] = {
        {SLOPE_OF("mul %x (mul %x %x)", 2), 6},
        {SLOPE_OF("recip (add %x 2.5)", 2), 6},
        {SLOPE_OF("sqrt (add %x 2.0)", 2), 6},
        {SLOPE_OF("log2 (reduce (exp2 %x) op=add pop=1)", 1), 6},
        {SLOPE_OF("mul %x (max %x %c)", 2), 6},
        {SLOPE_OF("exp2 (reduce %x op=max pop=1)", 1), 6},
        {SLOPE_OF("reduce %x op=mul outer=1 pop=1", 1), 6},
        {SLOPE_OF("reduce (add %x 1.3) op=mul outer=1 pop=1", 1), 6},
        {SLOPE_OF("exp2 (gather (pad (permute %x [1 0]) [1 0] [4 2]) [3 0 3 1])", 2), 6},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

// This also shows that the comparison can fail.
static void test_detach_hides_a_slope(void **state) {
    (void)state;
    assert_false(agrees(&(Case){"add %x (detach (mul %x 0.01))", 6}, false));
    assert_true(agrees(&(Case){"mul %x (detach %c)", 6}, true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_elementwise_ops), cmocka_unit_test(test_reductions),
        cmocka_unit_test(test_movement),        cmocka_unit_test(test_broadcasts),
        cmocka_unit_test(test_second_order),    cmocka_unit_test(test_detach_hides_a_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
