// An alloc is cleared outside the loops that use it, so all their turns seem to share it. Where
// each turn overwrites it before reading it, they do not, and the loop can have an array of its
// own.
#include "private.h"
#include "survey.h"

typedef struct {
    Program *program;
    Array *array;
    LIST(Block) owners; // bodies that may each have a copy
} Split;

static bool reads(const Statement *statement, const Array *array) {
    bool found = statement->from.array == array;
    for (int i = 0; !found && i < statement->body.count; i++) {
        found = reads(&statement->body.items[i], array);
    }
    return found;
}

// Marks the elements that `statement` is sure to write.
static void mark_written(const Statement *statement, const Array *array, bool *is_written) {
    const Node *offset = statement->to.offset;
    int64_t first = 0, count = 0;
    if (statement->to.array == array && node_is_literal(offset)) {
        first = node_value(offset);
        count = statement->kind == STATEMENT_STORE ? 1 : statement->count;
    }
    for (int i = 0; statement->kind == STATEMENT_LOOP && i < statement->body.count; i++) {
        Address to = statement->body.items[i].to;
        if (to.array == array && to.offset == statement->variable) {
            count = loop_turns(statement);
        }
    }
    for (int64_t i = first; i < first + count; i++) {
        is_written[i] = true;
    }
}

static bool starts_afresh(const Split *split, Block body) {
    bool *is_written = NEW(split->program->graph->arena, bool, split->array->count);
    for (int i = 0; i < body.count && !reads(&body.items[i], split->array); i++) {
        mark_written(&body.items[i], split->array, is_written);
    }
    int64_t covered = 0;
    while (covered < split->array->count && is_written[covered]) {
        covered++;
    }
    return covered == split->array->count;
}

// Whether every read in `block` lies in a loop that starts afresh. Adds the innermost such bodies.
static bool find_owners(Split *split, Block block) {
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        int found = split->owners.count;
        if (!reads(statement, split->array) ||
            (statement->kind == STATEMENT_LOOP && find_owners(split, statement->body))) {
            continue;
        }
        if (statement->kind != STATEMENT_LOOP || !starts_afresh(split, statement->body)) {
            return false;
        }
        split->owners.count = found;
        PUSH(split->program->graph->arena, &split->owners, statement->body);
    }
    return true;
}

static void rename_array(Block block, const Array *from, Array *to) {
    for (int i = 0; i < block.count; i++) {
        Statement *statement = &block.items[i];
        statement->from.array = statement->from.array == from ? to : statement->from.array;
        statement->to.array = statement->to.array == from ? to : statement->to.array;
        rename_array(statement->body, from, to);
    }
}

static void remove_writes(Block *block, const Array *array) {
    int kept = 0;
    for (int i = 0; i < block->count; i++) {
        remove_writes(&block->items[i].body, array);
        if (block->items[i].to.array != array) {
            block->items[kept++] = block->items[i];
        }
    }
    block->count = kept;
}

void private_split_allocs(Program *program, int64_t most_elements) {
    Block *whole = program->kernels.items;
    Survey survey = survey_of(program->graph, *whole);
    ArrayList allocs = {0};
    for (int i = 0; i < survey.accesses.count; i++) {
        const Access *access = &survey.accesses.items[i];
        if (access->statement->kind == STATEMENT_CLEAR && access->count <= most_elements &&
            access->address.array->storage == STORAGE_SCRATCH) {
            PUSH(program->graph->arena, &allocs, access->address.array);
        }
    }
    for (int i = 0; i < allocs.count; i++) {
        Array *array = allocs.items[i];
        Split split = {program, .array = array};
        if (!find_owners(&split, *whole)) {
            continue;
        }
        for (int k = 0; k < split.owners.count; k++) {
            Array *copy = program_array(program, STORAGE_SCRATCH, array->dtype, array->count);
            copy->is_used = true;
            rename_array(split.owners.items[k], array, copy);
        }
        remove_writes(whole, array);
        array->is_used = false;
    }
}
