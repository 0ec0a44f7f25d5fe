// Describes differing elements so that the bits themselves hint at the cause.

#include "support/bits.h"

#include <inttypes.h>
#include <stdlib.h>

#define SIGN_BIT 0x80000000U
#define INFINITY_BITS 0x7f800000U

typedef union {
    uint32_t bits;
    int32_t integer;
    float real;
} Element;

static bool is_nan(uint32_t bits) {
    return (bits & ~SIGN_BIT) > INFINITY_BITS;
}

uint32_t bits_of_float(float number) {
    return (Element){.real = number}.bits;
}

float bits_as_float(uint32_t bits) {
    return (Element){.bits = bits}.real;
}

bool bits_equal(Dtype dtype, uint32_t left, uint32_t right) {
    return left == right || (dtype == DTYPE_F32 && is_nan(left) && is_nan(right));
}

const char *bits_dtype_name(Dtype dtype) {
    static const char *const names[] = {"i32", "f32", "bool"};
    return names[dtype];
}

char *bits_array_name(const Array *array) {
    return array->slot == RESULT_SLOT ? g_strdup("the result")
                                      : g_strdup_printf("buffer %d", array->slot);
}

// "3e99999a (0.300000012)"
static char *describe_element(Dtype dtype, uint32_t bits) {
    Element element = {bits};
    if (dtype == DTYPE_F32) {
        return g_strdup_printf("%08" PRIx32 " (%.9g)", bits, element.real);
    }
    if (dtype == DTYPE_BOOL) {
        const char *name = bits > 1 ? "not a bool" : bits ? "true" : "false";
        return g_strdup_printf("%08" PRIx32 " (%s)", bits, name);
    }
    return g_strdup_printf("%08" PRIx32 " (%" PRId32 ")", bits, element.integer);
}

// A float's place among all floats in order; both zeros are at 0.
static int64_t ordinal(uint32_t bits) {
    return bits & SIGN_BIT ? -(int64_t)(bits & ~SIGN_BIT) : (int64_t)bits;
}

static char *describe_distance(Dtype dtype, uint32_t expected, uint32_t came) {
    if (dtype != DTYPE_F32 || is_nan(expected) || is_nan(came)) {
        return g_strdup("");
    }
    long long ulps = llabs(ordinal(expected) - ordinal(came));
    return ulps == 0 ? g_strdup(", a zero of the other sign")
                     : g_strdup_printf(", %lld ulp%s away", ulps, ulps == 1 ? "" : "s");
}

// "buffer 2 at [1][3]"
static char *name_element(const Array *array, size_t element) {
    g_autofree char *name = bits_array_name(array);
    GString *text = g_string_new(name);
    size_t stride = array->count;
    for (int axis = 0; axis < array->rank; axis++) {
        stride /= array->shape[axis];
        g_string_append_printf(text, "%s[%zu]", axis ? "" : " at ",
                               element / stride % array->shape[axis]);
    }
    return g_string_free(text, FALSE);
}

Result bits_compare(const Array *array, const uint32_t *expected, const uint32_t *came) {
    size_t differing = 0, first = 0;
    for (size_t element = 0; element < array->count; element++) {
        bool both_zero = array->has_one_zero && array->dtype == DTYPE_F32 &&
                         ((expected[element] | came[element]) & ~SIGN_BIT) == 0;
        if (!both_zero && !bits_equal(array->dtype, expected[element], came[element]) &&
            differing++ == 0) {
            first = element;
        }
    }
    if (differing == 0) {
        return result_pass();
    }
    g_autofree char *place = name_element(array, first);
    g_autofree char *right = describe_element(array->dtype, expected[first]);
    g_autofree char *wrong = describe_element(array->dtype, came[first]);
    g_autofree char *distance = describe_distance(array->dtype, expected[first], came[first]);
    Result result = result_new(STATUS_WRONG, "wrong %s values", bits_dtype_name(array->dtype));
    result_expected(&result, "%s in %s", right, place);
    result_came(&result, "%s%s", wrong, distance);
    if (array->count > 1) {
        result_detail(&result, "%zu of its %zu elements differ%s", differing, array->count,
                      differing == 1 ? "s" : "; this is the first");
    }
    return result;
}
