// Exercise 9.4: places on a side.
#include "rig.h"

Exercise test_9_04;

static const char source[] = INTS(a, "3 4 5", 0) "%r = add %a 1";

static const Node *new_place(const Job *job, int count) {
    return program_variable(job->program, type_scalar(DTYPE_I32), (Interval){0, count - 1});
}

static void check_axes(Crew *crew, Output *output, const Node *place, int value, int flat) {
    Lockstep lockstep = lockstep_new(crew->job->graph, source);
    const int expected[] = {flat / 20, flat / 5 % 4, flat % 5};
    for (int axis = 0; axis < COUNT_OF(expected); axis++) {
        const Node *counter = copy_expression(&output->copy, crew->job->axes.items[axis]);
        check_number(lockstep_evaluate(&lockstep, counter, place, value), expected[axis],
                     "axis %d of [3 4 5], at place %d of the whole", axis, flat);
    }
}

static void takes_a_place_apart(void **state) {
    const Job *job = rig_job(*state, source);
    Crew crew = crew_new(job);
    Output output = output_new(&crew);
    const Node *place = new_place(job, 60);
    output_set_axes(&crew, &output, job->axes, place);
    for (int value = 0; value < 60; value++) {
        check_axes(&crew, &output, place, value, value);
    }
    output_set_axes(&crew, &output, (Axes){0}, crew_int(&crew, 0));
}

static void counts_from_the_start_of_the_piece(void **state) {
    const Job *job = rig_job(*state, source);
    Crew crew = crew_new(job);
    Side side = side_new(SIDE_COLUMNS, job->axes, 16, 1);
    side.start = crew_int(&crew, 48);
    const Node *place = new_place(job, side.width), *has = side_has(&crew, &side, place);
    Output output = output_new(&crew);
    side_enter(&crew, &output, &side, place);
    CHECK(output.places[SIDE_COLUMNS] == place, "side_enter must note the place within the piece");
    Lockstep lockstep = lockstep_new(job->graph, source);
    for (int value = 0; value < side.width; value++) {
        check_number(lockstep_evaluate(&lockstep, has, place, value), value < 12,
                     "side_has of place %d, in the piece that starts at 48 of 60", value);
        if (value < 12) {
            check_axes(&crew, &output, place, value, 48 + value);
        }
    }
}

int test_9_04(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_a_place_apart),
        cmocka_unit_test(counts_from_the_start_of_the_piece),
    };
    return RUN_TESTS(tests);
}
