// UIR's f32. A node holds a float as its 32 bits, so that 0.0 and -0.0 are different nodes and a
// NaN is equal to itself.
#ifndef FLOATS_H
#define FLOATS_H

#include "rewrite.h"

enum { FLOAT_NAN_BITS = 0x7fc00000 };

// The same 32 bits, seen as the other type.
int32_t float_to_bits(float value);
float float_from_bits(int32_t bits);

// Reads the whole of `word` as `inf`, `-inf`, `nan`, or -?digits(.digits)?([eE][-+]?digits)? with
// a point or an exponent. It is rounded once, straight to f32. LITERAL_TOO_LARGE means that a
// finite literal rounds to infinity. The byte after the word can be read and is never part of
// a number, so strtof can work on the word where it lies.
// `nan` gives FLOAT_NAN_BITS.
LiteralStatus float_parse(Slice word, int32_t *bits);

// NaN if either is NaN, and 0.0 is larger than -0.0.
float float_max(float x, float y);

// Rounds towards zero. Too large or too small gives the nearest i32, and NaN gives 0.
int32_t float_to_int(float x);

// The typing rule of an ALU op on scalars that is a recip, or has an f32 source, or casts to f32.
Infer float_infer;

// What such an op gives when its sources are all literals, as node_value would give it. It is
// never a where.
int32_t float_apply(const Node *node);

// Adds the dtype, its literals, and the rewrite rules that keep every bit.
void floats_install(Language *language);

// Whether `node` is an ALU op that float_infer is for.
bool float_is_involved(const Node *node);

#endif
