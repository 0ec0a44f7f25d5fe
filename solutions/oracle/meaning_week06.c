// The meaning of week 6's ops. The checker has removed the sugar and replaced each gradient by its
// formula, and what is left of either only passes its first source on.
#include "meaning.h"

#include "week06.h"

const Meaning week06_meanings[OP_LIMIT] = {
    [OP_DETACH] = {.locate = meaning_same_position, .is_slice = true},
    [OP_KEEP] = {.locate = meaning_same_position, .is_slice = true},
};
