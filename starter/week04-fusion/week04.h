// Week 4's ops and attributes.
#ifndef WEEK04_H
#define WEEK04_H

#include "week03.h"

enum { OP_EXPAND = WEEK03_OP_END, OP_REDUCE, OP_STAGE, WEEK04_OP_END };

enum {
    KEY_OP = WEEK02_KEY_END, // OP_ADD, OP_MUL or OP_MAX
    KEY_POP,
    KEY_OUTER,
    WEEK04_KEY_END
};

#endif
