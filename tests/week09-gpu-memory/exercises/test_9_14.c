// Exercise 9.14: folding by halves.
#include "integers.h"
#include "reduction.h"
#include "rig.h"

Exercise test_9_14;

static void check_tree(Arena *arena, int count, int threads, Op op, int steps) {
    const char *source =
        text_format(arena, "a tree over %d elements, by %d threads", count, threads);
    const Job *job = rig_job(arena, INTS(a, "256", 0) "%r = add %a 1");
    Array *buffer = job->program->parameters.items[0], *result = job->program->parameters.items[1];
    Crew crew = crew_new(job);
    crew_open_threads(&crew, threads);
    Array *shared = crew_declare(&crew, STORAGE_SHARED, DTYPE_I32, count);
    crew_open_if(&crew, crew_below(&crew, crew.thread, count));
    crew_write(&crew, (Address){shared, crew.thread},
               crew_read(&crew, (Address){buffer, crew.thread}, NULL));
    crew_close(&crew);
    crew_barrier(&crew);
    reduction_tree(&crew, shared, op);
    check_number(crew.builder.open.count, 1, "the open statements, with the threads' loop");
    crew_open_if(&crew, crew_below(&crew, crew.thread, 1));
    crew_write(&crew, (Address){result, crew.thread},
               crew_read(&crew, (Address){shared, crew.thread}, NULL));

    Lockstep lockstep = lockstep_new(job->graph, source);
    lockstep_run(&lockstep, crew_finish(&crew));
    const Cell *terms = lockstep_cells(&lockstep, buffer);
    int32_t expected = terms[0].value;
    for (int i = 1; i < count; i++) {
        expected = integer_apply(op, DTYPE_I32, (int32_t[]){expected, terms[i].value});
    }
    check_number(lockstep_cells(&lockstep, result)[0].value, expected, "%s", source);
    check_at_most(lockstep.tally.barriers - 1, steps, source, "the barriers");
    check_at_most(lockstep.tally.conflicts, 0, source, "the bank conflicts");
}

static void folds_every_element(void **state) {
    check_tree(*state, 2, 32, OP_ADD, 1);
    check_tree(*state, 32, 32, OP_MUL, 5);
    check_tree(*state, 256, 256, OP_ADD, 8);
    check_tree(*state, 128, 128, OP_MAX, 7);
}

static void has_threads_to_spare(void **state) {
    check_tree(*state, 64, 256, OP_ADD, 6);
}

int test_9_14(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folds_every_element),
        cmocka_unit_test(has_threads_to_spare),
    };
    return RUN_TESTS(tests);
}
