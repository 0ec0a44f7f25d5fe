// Exercise 9.11: keeping an element in a register.
#include "rig.h"

Exercise test_9_11;

// y[i] gathers x[i][k], and `where` says which element of y that is.
#define GATHER(where, first)                                                                       \
    INTS(x, "4 6", 0)                                                                              \
    INTS(y, "4 8", 1)                                                                              \
    "%i = range 4 slot=0\n%k = range 6 slot=1\n%cell = index " first " %i " where "\n"             \
    "%step = store %cell (add (load (after %cell %k)) (load (index %x %i %k)))\n"

#define DONE "%done = end %step %k %i"
#define CLEARED "(after %y (store (index %y %i 0) 0))"

static void knows_when_it_may(void **state) {
    const struct {
        const char *source;
        bool may;
    } cases[] = {
        {GATHER("0", "%y") DONE, true},
        {GATHER("0", CLEARED) DONE, true},
        {GATHER("1", CLEARED) DONE, false},
        {GATHER("%k", CLEARED) DONE, false},
        {GATHER("(mod (load (index %x %i 0)) 8)", "%y") DONE, false},
        {INTS(x, "4", 0) INTS(y, "4", 1) "%done = store %y (add %y %x)", false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Job *job = rig_job(*state, cases[i].source);
        check_number(product_may_keep(job, job->program->parameters.items[1]), cases[i].may,
                     "%s\nproduct_may_keep of y", cases[i].source);
        check_number(product_may_keep(job, job->program->parameters.items[0]), false,
                     "%s\nproduct_may_keep of x", cases[i].source);
    }
    const Job *job = rig_job(*state, MATMUL(4, 4, 4));
    check_number(product_may_keep(job, gpu_declared(*state, job->body, STORAGE_PRIVATE).items[0]),
                 false, "product_may_keep of a private total");
}

static void check_kept(Arena *arena, const char *source, int loads) {
    const Job *job = rig_job(arena, source);
    Block body = product_keep(job, rig_load(job, 1)->address);
    Tally tally = rig_check(job, source, rig_serial(job, body));
    check_number(tally.stores, 4, "%s\nthe stores to global memory", source);
    check_number(tally.loads, loads, "%s\nthe loads from global memory", source);
}

static void loads_first_and_stores_last(void **state) {
    check_kept(*state, GATHER("0", "%y") DONE, 4 * 6 + 4);
}

static void does_not_load_what_is_overwritten(void **state) {
    check_kept(*state, GATHER("0", CLEARED) DONE, 4 * 6);
}

static void the_register_has_the_arrays_dtype(void **state) {
    check_kept(*state,
               FLOATS(x, "4 6", 0) FLOATS(
                   y, "4", 1) "%i = range 4 slot=0\n%k = range 6 slot=1\n%cell = index %y %i\n"
                              "%step = store %cell (add (after %cell %k) (index %x %i %k))\n" DONE,
               4 * 6 + 4);
}

int test_9_11(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(knows_when_it_may),
        cmocka_unit_test(loads_first_and_stores_last),
        cmocka_unit_test(does_not_load_what_is_overwritten),
        cmocka_unit_test(the_register_has_the_arrays_dtype),
    };
    return RUN_TESTS(tests);
}
