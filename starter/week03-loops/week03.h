// Week 3's ops.
#ifndef WEEK03_H
#define WEEK03_H

#include "week02.h"

enum {
    OP_RANGE = WEEK02_OP_END,
    OP_END, // always has two sources: `end e a b` is parsed as `end (end e a) b`
    WEEK03_OP_END
};

#endif
