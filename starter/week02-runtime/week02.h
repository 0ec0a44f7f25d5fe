// Week 2's ops and attributes.
#ifndef WEEK02_H
#define WEEK02_H

#include "node.h"

enum {
    OP_RECIP = WEEK01_OP_END,
    OP_BUFFER, // also spelt `extern`
    OP_ALLOC,
    OP_SHRINK,
    OP_LOAD,
    OP_STORE,
    OP_AFTER,
    OP_VARIABLE, // only in the loop form; see program.h
    WEEK02_OP_END
};

enum {
    KEY_DATA = WEEK01_KEY_END, // read it with buffers_data
    KEY_LOW,                   // a variable's bounds
    KEY_HIGH,
    WEEK02_KEY_END
};

#endif
