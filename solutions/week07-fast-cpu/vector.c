// Loads and stores of vectors. The contracts and the tools are in vector.h.
#include "vector.h"

// Exercise 7.6: where each lane's element is.
Spread vector_spread(Lanes *lanes, Address address) {
    Editor *editor = lanes->editor;
    Stride stride = stride_of(address.offset, lanes->counter, &lanes->varying);
    const Node *first = editor_first(editor, address.offset, lanes->counter);
    Spread spread = {.count = stride_is(stride, 1) ? lanes->turns : 0};
    for (int lane = 0; lane < (spread.count > 0 ? 1 : lanes->turns); lane++) {
        const Node *offset =
            stride.kind == STRIDE_EXACT
                ? editor_index(editor, first, stride.step, editor_int(editor, lane))
                : vector_lane(editor, vector_of(lanes, address.offset), lane);
        spread.at[lane] = (Address){address.array, offset};
    }
    return spread;
}

// Exercise 7.6: load a vector.
const Node *vector_load(Lanes *lanes, const Statement *load, const Spread *spread, Block *out) {
    if (spread->count > 0) {
        return vector_read(lanes->editor, out, spread->at[0], spread->count, lanes->width,
                           load->variable);
    }
    const Node *scalars[MOST_LANES];
    for (int lane = 0; lane < lanes->turns; lane++) {
        scalars[lane] = editor_load(lanes->editor, out, spread->at[lane]);
    }
    return vector_from(lanes, scalars);
}

// Exercise 7.6: store one.
void vector_store(Lanes *lanes, const Statement *store, const Spread *spread, Block *out) {
    const Node *vector = vector_of(lanes, store->value);
    if (spread->count > 0) {
        Statement whole = {STATEMENT_STORE, .value = vector, .to = spread->at[0],
                           .count = spread->count};
        editor_emit(lanes->editor, out, whole);
        return;
    }
    for (int lane = 0; lane < lanes->turns; lane++) {
        editor_store(lanes->editor, out, spread->at[lane],
                     vector_lane(lanes->editor, vector, lane));
    }
}
