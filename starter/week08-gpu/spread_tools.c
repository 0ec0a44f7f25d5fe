// Taking nests apart, and putting them together.
#include "spread.h"
#include "survey.h"

void spread_take(Arena *arena, Spread *spread, const Statement *loop) {
    Statement taken = *loop;
    taken.axis = AXIS_SPREAD;
    taken.count = loop->axis == AXIS_GLOBAL ? 1 : loop->axis == AXIS_LOCAL ? loop_turns(loop) : 0;
    PUSH(arena, &spread->loops, taken);
}

int64_t spread_threads(Spread spread) {
    int64_t threads = 1;
    for (int i = 0; i < spread.loops.count; i++) {
        threads *= loop_turns(&spread.loops.items[i]);
    }
    return threads;
}

bool spread_is_wide(Spread spread) {
    for (int i = 0; i < spread.loops.count; i++) {
        if (spread.loops.items[i].count > 0) {
            return true;
        }
    }
    return spread_threads(spread) >= WARP_THREADS;
}

Block spread_wrap(Arena *arena, Block loops, Block body) {
    for (int i = loops.count - 1; i >= 0; i--) {
        Statement loop = loops.items[i];
        loop.body = body;
        body = block_of(arena, loop);
    }
    return body;
}

Spread spread_unwrap(Arena *arena, Block kernel) {
    Spread spread = {.body = kernel};
    while (spread.body.count == 1 && spread.body.items[0].axis == AXIS_SPREAD) {
        PUSH(arena, &spread.loops, spread.body.items[0]);
        spread.body = spread.body.items[0].body;
    }
    return spread;
}
