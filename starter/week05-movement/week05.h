// Week 5's ops.
#ifndef WEEK05_H
#define WEEK05_H

#include "week04.h"

enum {
    OP_RESHAPE = WEEK04_OP_END,
    OP_PERMUTE,
    OP_PAD,
    OP_ARANGE,
    OP_GATHER,
    OP_BITCAST,
    OP_SQRT,
    OP_EXP2,
    OP_LOG2,
    OP_WIDE_INDEX, // only in the loop form; see wide_index.h
    WEEK05_OP_END
};

#endif
