// clang's checks for undefined behaviour call functions that its sanitizer runtime would supply.
// Having our own means that no grade depends on that runtime being installed or working.

#ifndef KERNELS_HARNESS_UNDEFINED_H
#define KERNELS_HARNESS_UNDEFINED_H

#include <stdint.h>

// The first argument of each begins with a place in the source.
typedef struct {
    const char *file;
    uint32_t line;
    uint32_t column;
} Place;

// Each function is __ubsan_handle_NAME.
#define UNDEFINED_BEHAVIOURS(X)                                                                    \
    X(add_overflow_abort, "signed overflow in an addition")                                        \
    X(sub_overflow_abort, "signed overflow in a subtraction")                                      \
    X(mul_overflow_abort, "signed overflow in a multiplication")                                   \
    X(negate_overflow_abort, "signed overflow in a negation")                                      \
    X(divrem_overflow_abort, "integer division by zero, or of the least integer by -1")            \
    X(shift_out_of_bounds_abort, "a shift by too much, of a negative value or into the sign bit")  \
    X(float_cast_overflow_abort, "a cast to an integer of NaN or of a float out of its range")     \
    X(out_of_bounds_abort, "an index outside its array")                                           \
    X(type_mismatch_v1_abort, "use of a misaligned pointer")                                       \
    X(alignment_assumption_abort, "an assumption of alignment that is false")                      \
    X(load_invalid_value_abort, "a bool that holds neither 0 nor 1")                               \
    X(vla_bound_not_positive_abort, "an array whose length is not positive")                       \
    X(invalid_builtin_abort, "an invalid argument to a builtin")                                   \
    X(builtin_unreachable, "reaching code that is marked unreachable")                             \
    X(missing_return, "leaving a function without returning its value")

#endif
