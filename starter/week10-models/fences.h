// What a condition says about a loop's counter. If `position <= j` and `j < position + 4` must both
// hold for a turn to matter, then four turns matter, however many the loop has.
#ifndef FENCES_H
#define FENCES_H

#include "copy.h"

typedef LIST(Linear) LinearList;

// In every turn that matters, the counter is at least each low and at most each high. Leaving a
// fence out is always safe. A fence has the same value in every turn.
typedef struct {
    Editor *editor;
    const Statement *loop;
    Reach varying; // all that cannot be known before the loop starts
    LinearList lows, highs;
    int effort; // how many more conditions may be taken apart
} Fences;

// The fences that every loop has: the low 0, and the high of its last turn. `body` is a survey of
// the loop's body. A load does not vary if its address does not, and nothing in the loop writes its
// array.
Fences fences_new(Editor *editor, const Statement *loop, const Survey *body);

// Adds the fence that `x + gap <= y` gives, for the i32 expressions x and y. There is one if y - x,
// as linear_collect takes it apart, has the counter with the factor 1 or -1, and no other term that
// varies.
void fences_add(Fences *fences, const Node *x, int gap, const Node *y);

// Adds the fences that follow if the bool `condition` has the value `truth`. Each call costs 1 of
// the effort, and does nothing once that is used up. These give fences, and all else gives none:
// - cmplt of two i32;
// - an AND that is true, an OR that is false (`add` or `max`), and a NOT (`xor x true`);
// - an i32 whose cast to bool is false, so that it is 0. For `xor x y` that means x equals y.
void fences_require(Fences *fences, const Node *condition, bool truth);

// The shortest window that is sure to hold all the turns that matter. Each pair of a low and a high
// offers one: it starts at the low, and its turns are the most that high - low + 1 can be, but at
// least 1. Of equals the first wins, going through the lows and for each through the highs. A low
// that may not fit an i32 offers nothing. The start is then clamped, so the window is in the loop.
Window fences_window(const Fences *fences);

// Adds `factor` times each part of `other` to `sum`. It returns false as linear_add_term does.
bool fences_combine(Graph *graph, Linear *sum, const Linear *other, int64_t factor);

// The expression for x held between 0 and `most`. It is x itself if its bounds lie there.
const Node *fences_clamp(Editor *editor, const Node *x, int32_t most);

#endif
