// Week 7's ops, attribute and axes.
#ifndef WEEK07_H
#define WEEK07_H

#include "week06.h"

enum {
    // Only in the loop form. They interleave the lanes of two vectors' first, or second, halves.
    OP_ZIP_LOW = WEEK06_OP_END,
    OP_ZIP_HIGH,
    OP_EVENS, // also only there: every second lane of two vectors laid end to end
    WEEK07_OP_END
};

enum { KEY_AXIS = WEEK06_KEY_END, WEEK07_KEY_END };

// A loop's `axis`. Lowering copies it from the range, where it is only a request.
enum {
    AXIS_LOOP,
    AXIS_UPCAST,
    AXIS_THREAD,
    AXIS_GLOBAL,
    AXIS_LOCAL,

    // No program can write these two. A pass sets them once it has proved the turns independent.
    AXIS_FREE,     // the turns may run in any order
    AXIS_PARALLEL, // the turns are shared among threads
    WEEK07_AXIS_END
};

#endif
