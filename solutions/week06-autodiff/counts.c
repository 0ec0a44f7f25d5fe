// Counting what the loop form does. The contract is in counts.h.
#include "counts.h"

static void add(int64_t *total, int64_t amount, int64_t turns) {
    *total = saturating_add(*total, saturating_multiply(amount, turns));
}

static int64_t bytes_at(Address address, int64_t elements) {
    const Array *array = address.array;
    bool is_register = array && array->storage == STORAGE_SCRATCH && array->count == 1;
    return array && !is_register ? counts_bytes(array->dtype, elements) : 0;
}

// Exercise 6.11: count a block's operations and bytes.
void counts_add_block(Counts *counts, Block block, int64_t turns) {
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        const Node *value =
            statement->kind == STATEMENT_LOAD ? statement->variable : statement->value;
        int64_t elements = value ? shape_size(value->type.shape) : statement->count;
        if (value && statement->kind == STATEMENT_LET &&
            (value->type.dtype == DTYPE_F32 || value->sources[0]->type.dtype == DTYPE_F32)) {
            add(&counts->float_ops, elements, turns);
        }
        add(&counts->bytes_loaded, bytes_at(statement->from, elements), turns);
        add(&counts->bytes_stored, bytes_at(statement->to, elements), turns);
        int64_t trips = value && statement->kind == STATEMENT_LOOP ? value->bounds.high : 1;
        counts_add_block(counts, statement->body,
                         saturating_multiply(turns, trips > 0 ? trips : 0));
    }
}
