// UIR's i32 and bool: how an integer is written, and what the ALU ops do. Nothing here has
// undefined behaviour, whatever the arguments.
#ifndef INTEGERS_H
#define INTEGERS_H

#include "language.h"

// Reads the whole of `word` as decimal digits with an optional `-`, or as `0x` and hex digits of
// either case. LITERAL_TOO_LARGE means that it is well formed but does not fit an i32. A word
// that is not well formed is LITERAL_MALFORMED, however long it is.
LiteralStatus integer_parse(Slice word, int32_t *value);

// The i32 with the same low 32 bits.
int32_t integer_wrap(int64_t value);

// The quotient rounded towards minus infinity, or -1 if y is 0. x and y fit an i32. The result is
// not wrapped, so INT32_MIN over -1 is 2^31.
int64_t integer_floor_divide(int64_t x, int64_t y);

// The remainder that goes with it, which has y's sign; x if y is 0.
int64_t integer_floor_modulo(int64_t x, int64_t y);

// The value of an ALU op (OP_CAST to OP_WHERE) whose result has `dtype`, from the values of its
// sources. A bool is 0 or 1.
int32_t integer_apply(Op op, Dtype dtype, const int32_t *values);

#endif
