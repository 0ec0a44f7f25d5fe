// Exercise 9.5: a thread's outputs.
#include "rig.h"

Exercise test_9_05;

static const char source[] = INTS(a, "3 13 22", 0) "%r = add %a 1";

// The rows have 2 threads with 4 outputs each, and the columns 8 threads with 2.
static void check_piece(Arena *arena, int first_row, int first_column) {
    const Job *job = rig_job(arena, source);
    Crew crew = crew_new(job);
    Blocking *blocking = blocking_new(job, side_new(SIDE_ROWS, rig_axes(job, "1"), 2, 4),
                                      side_new(SIDE_COLUMNS, rig_axes(job, "2"), 8, 2));
    blocking->batch.start = crew_int(&crew, 2);
    blocking->rows.start = crew_int(&crew, first_row);
    blocking->columns.start = crew_int(&crew, first_column);
    crew_open_threads(&crew, 16);
    Outputs outputs = blocking_outputs(&crew, blocking);
    check_number(outputs.count, 8, "the number of outputs, for 4 along the rows and 2 across");

    Lockstep lockstep = lockstep_new(job->graph, source);
    for (int turn = 0; turn < 16 * outputs.count; turn++) {
        int thread = turn / outputs.count, number = turn % outputs.count;
        Output *output = &outputs.items[number];
        int row = first_row + thread / 8 + number / 2 * 2;
        int column = first_column + thread % 8 + number % 2 * 8;
        int last_row = row < 13 ? row : 12, last_column = column < 22 ? column : 21;
        const struct {
            const char *what;
            const Node *got;
            int expected;
        } facts[] = {
            {"is_inside", output->is_inside, row < 13 && column < 22},
            {"the batch's axis", copy_expression(&output->copy, job->axes.items[0]), 2},
            {"the rows' axis", copy_expression(&output->copy, job->axes.items[1]), last_row},
            {"the columns' axis", copy_expression(&output->copy, job->axes.items[2]), last_column},
            {"the place in the rows", output->places[SIDE_ROWS], last_row - first_row},
            {"the place in the columns", output->places[SIDE_COLUMNS], last_column - first_column},
        };
        for (int i = 0; i < COUNT_OF(facts); i++) {
            check_number(lockstep_evaluate(&lockstep, facts[i].got, crew.thread, thread),
                         facts[i].expected,
                         "%s, for output %d of thread %d, in the piece at [%d %d] of [13 22]",
                         facts[i].what, number, thread, first_row, first_column);
        }
    }
}

static void spaces_them_by_the_threads(void **state) {
    check_piece(*state, 0, 0);
}

static void repeats_the_last_place_of_a_short_piece(void **state) {
    check_piece(*state, 8, 0);
    check_piece(*state, 0, 16);
    check_piece(*state, 8, 16);
}

int test_9_05(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spaces_them_by_the_threads),
        cmocka_unit_test(repeats_the_last_place_of_a_short_piece),
    };
    return RUN_TESTS(tests);
}
