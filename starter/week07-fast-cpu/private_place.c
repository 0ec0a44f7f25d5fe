// Choosing where each private array lives in C, so that no number of them can overflow a stack.
#include "counts.h"
#include "private.h"
#include "week07.h"

enum {
    REGISTER_BYTES = 64, // clang keeps an array of this size in registers
    LARGEST_ON_STACK = 8 << 10,
    STACK_BYTES = 512 << 10,
    HEAP_BYTES = 64 << 20,
};

// The bytes left for a kernel's arrays. A block that ends gives none back, because an unoptimised
// build keeps a place on the stack for every array of the function.
typedef struct {
    int64_t stack, heap;
} Room;

static bool take(int64_t *room, int64_t bytes) {
    bool fits = bytes <= *room;
    *room -= fits ? bytes : 0;
    return fits;
}

static void place(Room *room, Array *array, bool stays_private) {
    int64_t bytes = counts_bytes(array->dtype, array->count);
    bool is_small = bytes <= LARGEST_ON_STACK;
    if (bytes <= REGISTER_BYTES || take(is_small ? &room->stack : &room->heap, bytes)) {
        array->is_on_heap = !is_small;
    } else if (stays_private) {
        array->is_on_heap = true;
    } else {
        array->storage = STORAGE_SCRATCH;
    }
}

static void place_all(Room *room, Block *block, bool stays_private) {
    int kept = 0;
    for (int i = 0; i < block->count; i++) {
        Statement statement = block->items[i];
        place_all(room, &statement.body, stays_private || statement.axis == AXIS_PARALLEL);
        if (statement.kind == STATEMENT_DECLARE) {
            place(room, statement.to.array, stays_private);
        }
        if (statement.kind != STATEMENT_DECLARE || statement.to.array->storage != STORAGE_SCRATCH) {
            block->items[kept++] = statement;
        }
    }
    block->count = kept;
}

void private_place(Program *program) {
    // A program of calls has had all of its scratch laid out already.
    bool stays_private = program->calls.count > 0;
    for (int i = 0; i < program->kernels.count; i++) {
        place_all(&(Room){STACK_BYTES, HEAP_BYTES}, &program->kernels.items[i], stays_private);
    }
}
