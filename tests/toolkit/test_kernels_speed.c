// Speed is scored by bands, and never from noise. No test here depends on this machine's speed.

#include "kernels/speed.h"
#include "support/graded.h"

#include <math.h>

static const SpeedBands bands = {3, {{107, 100}, {150, 90}, {250, 70}}};

enum { TURNS = 18, MOST_TURNS = 240, TRIALS = 200 };

// Each sample is slowed by a factor from 1 to `noise`.
static int band_of_samples(GRand *random, double ratio, double noise, size_t count) {
    Turn turns[MOST_TURNS];
    for (size_t index = 0; index < count; index++) {
        double own = ratio * pow(noise, g_rand_double(random));
        turns[index] = (Turn){own, pow(noise, g_rand_double(random)), false};
    }
    KernelTiming timing = speed_summarise(turns, count);
    return speed_band(&timing, &bands);
}

static void a_quiet_machine_tells_fifteen_percent_apart(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const struct {
        double ratio;
        int band;
    } cases[] = {{0.1, 1}, {1, 1}, {1.15, 2}, {2, 3}, {3, 4}};
    for (size_t index = 0; index < TRIALS * G_N_ELEMENTS(cases); index++) {
        size_t at = index % G_N_ELEMENTS(cases);
        assert_int_equal(band_of_samples(random, cases[at].ratio, 1.05, TURNS), cases[at].band);
    }
}

static void a_kernel_on_an_edge_gets_the_better_band(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    assert_int_equal(band_of_samples(random, 1.07, 1.02, TURNS), 1);
}

static void more_samples_see_through_more_noise(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    assert_int_equal(band_of_samples(random, 1.15, 1.5, TURNS), NO_BAND);
    assert_int_equal(band_of_samples(random, 1.15, 1.5, MOST_TURNS), 2);
}

static void times_that_vary_a_thousandfold_are_not_scored(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (size_t count = 1; count <= MOST_TURNS; count++) {
        assert_int_equal(band_of_samples(random, 1.15, 1000, count), NO_BAND);
    }
}

// A steady wait for a processor makes any two kernels look alike, with no spread to show for it.
static void disturbed_turns_are_no_evidence(void **state) {
    (void)state;
    Turn turns[MOST_TURNS];
    for (size_t calm = 0; calm <= TURNS; calm++) {
        for (size_t index = 0; index < MOST_TURNS; index++) {
            turns[index] = index < calm ? (Turn){2, 1, false} : (Turn){102, 101, true};
        }
        KernelTiming timing = speed_summarise(turns, MOST_TURNS);
        assert_int_equal(speed_band(&timing, &bands), calm < 15 ? NO_BAND : 3);
    }
}

// Of 18 tosses, at most 2 are heads 0.66 times in 1,000, which is too often for both ends together.
static void the_interval_is_that_of_the_sign_test(void **state) {
    (void)state;
    Turn turns[100];
    for (size_t index = 0; index < G_N_ELEMENTS(turns); index++) {
        turns[index] = (Turn){(double)index + 1, 1, false};
    }
    KernelTiming few = speed_summarise(turns, 18), many = speed_summarise(turns, 100);
    assert_true(few.least_ratio == 2 && few.ratio == 9.5 && few.most_ratio == 17);
    assert_true(many.least_ratio == 34 && many.most_ratio == 67);
}

static Graded grade_with_bands(const char *list, const char *body) {
    const char *course = toolkit_folder();
    g_autofree char *rest = g_strconcat("\"speed_bands\": ", list, NULL);
    const char *week = graded_week_with(course, "week03-a", "\"timed\": 200", "", rest);
    g_autofree char *matmul =
        toolkit_read(toolkit_course_path("tests/week03-loops/timed/matmul_dot_products.uir"));
    toolkit_write(week, "timed/matmul.uir", matmul);
    return GRADE_COURSE(course, graded_submission(body), "--week", "3");
}

#define BAND(time, points) "{\"time_percent\": " #time ", \"points_percent\": " #points "}"
#define EIGHT_TIMES                                                                                \
    "echo '#define kernel once'; \"$UIRC\" \"$@\"; echo '#undef kernel'\n"                         \
    "echo 'void (*volatile call)() = once;"                                                        \
    " void kernel(void *a, void *b, void *c) { for (int i = 0; i < 8; i++) call(a, b, c); }'"

static void the_solutions_own_text_has_a_ratio_of_one(void **state) {
    (void)state;
    Graded graded = grade_with_bands("[" BAND(107, 100) "]", HONEST);
    assert_exit(graded.process, 0);
    assert_int_equal(graded_number(&graded, "score"), 200);
    assert_contains(graded.report, "1.07 earns 100%");
    graded_free(&graded);

    graded = grade_with_bands("[" BAND(50, 100) "," BAND(107, 35) "]", HONEST);
    assert_exit(graded.process, 0);
    assert_int_equal(graded_number(&graded, "score"), 70);
    graded_free(&graded);

    graded = grade_with_bands("[" BAND(50, 100) "]", HONEST);
    assert_exit(graded.process, 1);
    assert_message(graded, "matmul.uir", "too slow for any points");
    graded_free(&graded);
}

static void a_slow_kernel_gets_its_band_or_is_left_pending(void **state) {
    (void)state;
    Graded graded = grade_with_bands("[" BAND(107, 100) "," BAND(100000, 25) "]", EIGHT_TIMES);
    bool was_busy = graded_count(&graded, "inconclusive") == 1;
    if (was_busy) {
        print_message("This machine is too busy to tell the band.\n");
    }
    assert_exit(graded.process, was_busy ? 3 : 0);
    assert_int_equal(graded_number(&graded, "score"), was_busy ? 0 : 50);
    assert_int_equal(graded_number(&graded, "pending"), was_busy ? 200 : 0);
    graded_free(&graded);
}

static void bands_out_of_order_are_refused(void **state) {
    (void)state;
    const char *const lists[] = {"[" BAND(150, 100) "," BAND(107, 90) "]",
                                 "[" BAND(107, 90) "," BAND(150, 100) "]",
                                 "[" BAND(107, 101) "]",
                                 "[" BAND(1.07, 100) "]",
                                 "[107]",
                                 "107"};
    for (size_t index = 0; index < G_N_ELEMENTS(lists); index++) {
        Graded graded = grade_with_bands(lists[index], HONEST);
        assert_exit(graded.process, 2);
        assert_contains(graded.process.err.bytes, "\"speed_bands\"");
        graded_free(&graded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quiet_machine_tells_fifteen_percent_apart),
        cmocka_unit_test(a_kernel_on_an_edge_gets_the_better_band),
        cmocka_unit_test(more_samples_see_through_more_noise),
        cmocka_unit_test(times_that_vary_a_thousandfold_are_not_scored),
        cmocka_unit_test(disturbed_turns_are_no_evidence),
        cmocka_unit_test(the_interval_is_that_of_the_sign_test),
        cmocka_unit_test(the_solutions_own_text_has_a_ratio_of_one),
        cmocka_unit_test(a_slow_kernel_gets_its_band_or_is_left_pending),
        cmocka_unit_test(bands_out_of_order_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
