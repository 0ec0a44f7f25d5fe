// An alloc is cleared outside the loops that use it, so all their turns seem to share it. Where
// each turn overwrites it before reading it, they do not, and the loop can have an array of its
// own.
#include "private.h"
#include "survey.h"

// The accesses to one alloc, from top to bottom.
typedef LIST(const Access *) Uses;

// The uses from `first` to just before `end`: all those in one loop.
typedef struct {
    int first, end;
} Span;

typedef LIST(Span) Spans;

static bool is_inside(const Access *use, const Around *loop) {
    const Around *around = use->around;
    while (around && around != loop) {
        around = around->outer;
    }
    return around == loop;
}

static Span span_around(Uses uses, int use, const Around *loop) {
    Span span = {use, use};
    while (span.first > 0 && is_inside(uses.items[span.first - 1], loop)) {
        span.first--;
    }
    while (span.end < uses.count && is_inside(uses.items[span.end], loop)) {
        span.end++;
    }
    return span;
}

// Marks the elements that `write` is sure to have set, in a turn of `loop`, by the time of `read`.
static void mark_written(const Access *write, const Access *read, const Around *loop,
                         bool *is_written) {
    const Node *offset = write->address.offset;
    const Around *inner = write->around;
    int64_t first = 0, count = 0;
    if (inner == loop && node_is_literal(offset)) {
        first = node_value(offset);
        count = write->count;
    } else if (inner->outer == loop && offset == inner->loop->variable && !is_inside(read, inner)) {
        count = loop_turns(inner->loop);
    }
    for (int64_t i = first; i < first + count; i++) {
        is_written[i] = true;
    }
}

// `uses` starts with those in `loop`, of which one is a read.
static bool starts_afresh(Arena *arena, const Access *const *uses, const Around *loop) {
    const Access *const *read = uses;
    while ((*read)->is_write) {
        read++;
    }
    int64_t count = (*read)->address.array->count, covered = 0;
    bool *is_written = NEW(arena, bool, count);
    for (const Access *const *write = uses; write < read; write++) {
        mark_written(*write, *read, loop, is_written);
    }
    while (covered < count && is_written[covered]) {
        covered++;
    }
    return covered == count;
}

// Whether every read lies in a loop that starts afresh. For each, `owners` gets the innermost such
// loop, unless a loop around that is there too.
static bool find_owners(Arena *arena, Uses uses, Spans *owners) {
    for (int use = 0; use < uses.count; use++) {
        if (uses.items[use]->is_write) {
            continue;
        }
        const Around *loop = uses.items[use]->around;
        while (loop &&
               !starts_afresh(arena, uses.items + span_around(uses, use, loop).first, loop)) {
            loop = loop->outer;
        }
        if (!loop) {
            return false;
        }
        Span span = span_around(uses, use, loop);
        while (owners->count > 0 && owners->items[owners->count - 1].first >= span.first) {
            owners->count--;
        }
        PUSH(arena, owners, span);
        use = span.end - 1;
    }
    return true;
}

// The alloc is left with only writes that nothing reads.
static void split(Arena *arena, Program *program, Array *alloc, Uses uses) {
    Spans owners = {0};
    if (!find_owners(arena, uses, &owners)) {
        return;
    }
    for (int i = 0; i < owners.count; i++) {
        Array *own = program_array(program, STORAGE_SCRATCH, alloc->dtype, alloc->count);
        own->is_used = true;
        for (int use = owners.items[i].first; use < owners.items[i].end; use++) {
            access_address(uses.items[use])->array = own;
        }
    }
    alloc->is_used = false;
}

void private_split_allocs(Program *program, int64_t most_elements) {
    Arena arena = {0};
    Survey survey = survey_in(&arena, program->graph, program->kernels.items[0]);
    int count = program->locals.count;
    Uses *uses = NEW(&arena, Uses, count);
    bool *is_alloc = NEW(&arena, bool, count);
    for (int i = 0; i < survey.accesses.count; i++) {
        const Access *access = &survey.accesses.items[i];
        const Array *array = access->address.array;
        if (array->storage == STORAGE_SCRATCH && array->count <= most_elements) {
            PUSH(&arena, &uses[array->number], access);
            is_alloc[array->number] |= access->statement->kind == STATEMENT_CLEAR;
        }
    }
    for (int i = 0; i < count; i++) {
        if (is_alloc[i]) {
            split(&arena, program, program->locals.items[i], uses[i]);
        }
    }
    block_remove_unused(&program->kernels.items[0]);
    arena_free(&arena);
}
