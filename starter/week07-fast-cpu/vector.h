// Vectorising: all the turns of a short, independent loop run at once, each in one lane of every
// vector. Loops inside it stay loops, so each lane does the very operations that its turn did, in
// the same order. That is why no bit changes.
//
// A vector is a node with a shape, whose width is a power of two. When there are fewer turns than
// that, the lanes past the last turn are dead: they may hold anything, and never reach a buffer.
// A vector's load or store moves as many elements as its statement's `count`, from lane 0 on.
#ifndef VECTOR_H
#define VECTOR_H

#include "editor.h"

typedef struct {
    Editor *editor;
    const Node *counter;
    int turns, width;
    Survey survey;   // of the loop's body
    Reach varying;   // what differs between lanes
    NodeMap vectors; // from an expression that varies to its vector
    NodeMap arrays;  // by array key: from an array that the body declares to its wide form
} Lanes;

// The body of `loop`, for all of its turns at once. It has from 2 to MOST_LANES, and its body holds
// only loads, stores, loops and declarations. Its statements are used up: pass a copy.
Block vector_lower(Editor *editor, const Statement *loop);

// The narrowest vector that has this many lanes.
int vector_width(int64_t turns);

// The vector that holds `node` for each turn. One that does not vary is put in every lane.
const Node *vector_of(Lanes *lanes, const Node *node);

// Whether C has `node`'s op for whole vectors. vector_of does the others a lane at a time.
bool vector_has_op(const Node *node);

// The scalar in one lane.
const Node *vector_lane(Editor *editor, const Node *vector, int lane);

// The vector of `turns` scalars, with zeros in the dead lanes.
const Node *vector_from(Lanes *lanes, const Node *const *scalars);

// Emits a load of `count` neighbours into a new vector, and returns it. `like` gives its bounds.
const Node *vector_read(Editor *editor, Block *out, Address from, int count, int width,
                        const Node *like);

// Where the lanes of an access are.
typedef struct {
    int count;              // if not 0, they are neighbours, and this many may be moved at once
    Address at[MOST_LANES]; // for each turn; neighbours need only the first
} Spread;

// For an array that the body declares. In its wide form, element i has become the `width` elements
// from i * width on, so that each lane has its own. Dead lanes may be moved too.
Spread vector_spread_private(Lanes *lanes, Address address);

// For any other array. The addresses come from the stride if that is exact, and otherwise from
// the lanes of the offset's vector. The `count` is `turns` if the stride is exactly 1.
Spread vector_spread(Lanes *lanes, Address address);

// Emit a load whose variable varies, and return its vector; emit a store of vector_of its value.
// Each is one statement, at the first lane's address, if the spread has a count. Otherwise it is
// one for each turn, in order.
const Node *vector_load(Lanes *lanes, const Statement *load, const Spread *spread, Block *out);
void vector_store(Lanes *lanes, const Statement *store, const Spread *spread, Block *out);

#endif
