// f32: its bits, its literals, and what the ops do to it. The contracts are in floats.h.
#include "floats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "types.h"
#include "week02.h"

// Exercise 2.1: a float's bits.
int32_t float_to_bits(float value) {
    (void)value;
    TODO("2.1");
}

// Exercise 2.1: the float that has these bits.
float float_from_bits(int32_t bits) {
    (void)bits;
    TODO("2.1");
}

// Exercise 2.1: read a float literal.
LiteralStatus float_parse(Slice word, int32_t *bits) {
    (void)word, (void)bits;
    TODO("2.1");
}

// Exercise 2.2: the larger of two floats.
float float_max(float x, float y) {
    (void)x, (void)y;
    TODO("2.2");
}

// Exercise 2.2: a float as an integer.
int32_t float_to_int(float x) {
    (void)x;
    TODO("2.2");
}

// Exercise 2.2: the type of an ALU op that involves f32.
const Verdict *float_infer(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("2.2");
}

// Exercise 2.2: the value of an ALU op that involves f32.
int32_t float_apply(const Node *node) {
    (void)node;
    TODO("2.2");
}
