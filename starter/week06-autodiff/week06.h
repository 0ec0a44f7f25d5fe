// Week 6's ops and attributes.
#ifndef WEEK06_H
#define WEEK06_H

#include "week05.h"

enum {
    OP_GRADIENT = WEEK05_OP_END,
    OP_DETACH,

    // What a gradient becomes: its first source, the formula. The loss and x stay on as further
    // sources, because their buffers, effects and order are still part of the program.
    OP_KEEP,
    WEEK06_OP_END
};

enum {
    KEY_MADE = WEEK04_KEY_END, // see made.h
    KEY_URL,                   // these three are symbols of their text
    KEY_SHA256,
    KEY_OFFSET,
    WEEK06_KEY_END
};

#endif
