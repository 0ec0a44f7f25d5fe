// The policy, secrets, regrades and `uirlab replay`.

#include "support/classroom.h"

#define WITH_POLICY GRADE_CLASS " --policy policy.json"
#define SEED "8675309123456789"

static const char *refusal_of(const char *room, const char *members) {
    classroom_policy(room, members);
    return IN_ROOM(room, 2, WITH_POLICY);
}

static void new_rules_move_scores_and_run_nothing_again(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    classroom_submit(room, "class/ada", RIGHT_SCRIPT);
    classroom_submit(room, "class/bo", HALF_SCRIPT);
    classroom_submit(room, "class/cy", "exit 0");
    assert_contains(IN_ROOM(room, 0, GRADE_CLASS), "run now: 3. Results reused: 0");
    assert_contains(classroom_read(room, "out/overview.html"),
                    "rejected_mul.uir<td class=\"number\">2<");
    assert_contains(IN_ROOM(room, 0, GRADE_CLASS), "cy: it builds, but earns nothing");
    assert_contains(IN_ROOM(room, 0, GRADE_CLASS " --regrade"), "reused: 0. No score has moved.");

    classroom_policy(room, "'void': {'rejected_mul': 'unclear'}, 'weights': {'run': 30},"
                           "'overrides': {'cy': {'score': 7, 'reason': 'for the report'}}");
    const char *said = IN_ROOM(room, 0, WITH_POLICY);
    assert_contains(said, "run now: 0.");
    assert_contains(said, "bo: from 500 (graded) to 30 (graded)");
    assert_row(room, "cy,cy,7,30,overridden,");
    assert_contains(classroom_read(room, "out/changes.csv"), "\ncy,cy,0,7,graded,overridden,0,0\n");
    assert_contains(classroom_read(room, "out/feedback/cy/feedback.txt"), "for the report");
}

static void a_doubtful_policy_is_refused(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    classroom_submit(room, "class/ada", RIGHT_SCRIPT);
    assert_contains(refusal_of(room, "'wieghts': {}"), "\"wieghts\" is no key");
    assert_contains(refusal_of(room, "'weights': {'run': 7.5}"), "must be a whole number");
    assert_contains(refusal_of(room, "'weights': {'run': 0}"), "leaves no points");
    assert_contains(refusal_of(room, "'weights': {'render': 5}"), "has no tests");
    assert_contains(refusal_of(room, "'seed': 1, 'seed': 2"), "twice");
    assert_contains(refusal_of(room, "'seed': 12345678901234567890"), "in quotes if it is long");
    assert_contains(refusal_of(room, "'void': {'sub': 'why'}"), "no test is named 'sub'");
    assert_contains(refusal_of(room, "'overrides': {'ada': {'score': 1}}"), "a \"reason\"");
    assert_contains(refusal_of(room, "'extensions': {'adda': '2027-01-01 10:00'}"), "names adda");
    assert_contains(refusal_of(room, "'submissions': {'x.zip': 'ada'}"), "names x.zip");
    assert_contains(refusal_of(room, "'hidden_tests': 'class'"), "in folders such as run/");
    toolkit_write(room, "hidden/run/alone.uir", MATCH_PROGRAM);
    assert_contains(refusal_of(room, "'hidden_tests': 'hidden'"), "alone.uir cannot be used");
    toolkit_write(room, "hidden/Render/lost.uir", MATCH_PROGRAM);
    assert_contains(refusal_of(room, "'hidden_tests': 'hidden'"), "Render would not be run");
}

static void secrets_count_but_stay_out_of_feedback(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    graded_week(toolkit_path(room, "course"), "week01-a", "\"run\": 1000", "\"run\": 1");
    toolkit_write(room, "hidden/run/zebra.uir",
                  "# Stripes.\n%a = add 424242 0\n%t = assert %a 424242\n");
    toolkit_write(room, "hidden/run/rejected_zebra.uir",
                  "%a = add 424242 true\n%t = assert %a 0\n");
    classroom_submit(room, "class/ada", RIGHT_SCRIPT);
    // It keeps every program that it sees, and prints them all on every later test.
    classroom_submit(room, "class/spy",
                     "grep -h 424242 \"$2\" >> seen; cat seen \"$2\" >&2; exit 9");
    classroom_policy(room, "'seed': '" SEED "', 'hidden_tests': 'hidden'");
    assert_lacks(IN_ROOM(room, 0, WITH_POLICY), SEED);
    assert_row(room, "ada,ada,750,1000,graded,");
    const char *all = IN_ROOM(room, 0, "cat out/feedback/*/*");
    assert_contains(all, "mul 2 3");
    assert_contains(all, "run/hidden_");
    assert_lacks(all, "424242");
    assert_lacks(all, "zebra");
    assert_lacks(all, "Stripes");
    assert_lacks(IN_ROOM(room, 0, "cat out/feedback/*/* out/*.*"), SEED);

    // A dispute is settled from what was recorded, though the download and the policy are gone.
    assert_contains(IN_ROOM(room, 0, "rm -r class policy.json; uirlab replay out spy"),
                    "crash         week01-a/run/hidden/zebra.uir");
    const char *replayed = IN_ROOM(room, 1, "uirlab replay out spy zebra");
    assert_contains(replayed, "add 424242 0");
    assert_contains(replayed, "The status is the same.");
    assert_lacks(replayed, "have changed");
    assert_contains(IN_ROOM(room, 1, "uirlab replay out spy random_0000"), "random_" SEED);
    IN_ROOM(room, 0, "uirlab replay out ada zebra");
    IN_ROOM(room, 9, "eval \"$(uirlab replay out spy mul | sed -n 's/^ *command *//p')\"");
    assert_contains(IN_ROOM(room, 0, "echo >> hidden/run/zebra.uir; uirlab replay out ada add"),
                    "have changed");
    assert_contains(IN_ROOM(room, 2, "uirlab replay out nobody add"), "no id 'nobody'");
}

// A wrapper around clang notes which tests' kernels lie in the folder that it works in.
static void secret_cuda_is_built_apart(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    const char *week = graded_week(toolkit_path(room, "course"), "week08-c", "\"cuda\": 1000", "");
#define XOR_WITH(number) "%x = buffer 3 slot=0 dtype=i32\n%s = store %x (xor %x " number ")\n"
    toolkit_write(week, "gpu/open.uir", XOR_WITH("717171"));
    toolkit_write(room, "hidden/gpu/zebra.uir", XOR_WITH("424242"));
    classroom_submit(room, "class/ada", "exec uirc \"$@\"");
    classroom_policy(room, "'hidden_tests': 'hidden'");
    toolkit_write_script(room, "bin/clang",
                         "#!/bin/sh\n"
                         "echo $(grep -hos '717171\\|424242' *.cu | sort -u) >> \"$LOG\"\n"
                         "PATH=${PATH#*:} exec clang \"$@\"\n");
    IN_ROOM(room, 0,
            "PATH=$PWD/bin:$PATH LOG=$PWD/log CUDA_VISIBLE_DEVICES= UIRLAB_CACHE=$PWD/cache "
            "uirlab class class -w 8 -o out --policy policy.json --unconfined");
    assert_row(room, "ada,ada,1000,1000,graded,");
    assert_string_equal(IN_ROOM(room, 0, "grep . log | uniq"), "717171\n424242\n");
}

static void the_seed_is_secret_by_default_and_stays(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    classroom_submit(room, "class/ada", RIGHT_SCRIPT);
#define SEED_OF(out)                                                                               \
    "uirlab class class -w 1 -o " out " >log 2>&1; grep -h seed " out "/private/*/settings.json"
    const char *first = IN_ROOM(room, 0, SEED_OF("out"));
    assert_string_equal(IN_ROOM(room, 0, SEED_OF("twin")), first);
    classroom_submit(room, "class/bo", RIGHT_SCRIPT);
    assert_string_equal(IN_ROOM(room, 0, SEED_OF("out")), first);
    assert_string_not_equal(IN_ROOM(room, 0, SEED_OF("other")), first);
}

static void the_seed_picks_the_timed_shapes(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    const char *week = graded_week(toolkit_path(room, "course"), "week06-c", "\"timed\": 1", "");
    toolkit_write(week, "timed/shapes.json",
                  "{\"format\": 1, \"m.uir\": \"matmul 100-900/100 3 2\"}");
    classroom_submit(room, "class/ada", "grep -m1 buffer \"$2\" >&2; exit 9");
    IN_ROOM(room, 0, "uirc model matmul 4 3 2 > course/tests/week06-c/timed/m.uir");
#define SHAPES(seeds)                                                                              \
    "for seed in " seeds "; do uirlab grade class/ada -w 6 -k m.uir --seed $seed | "               \
    "grep -o 'buffer .*]'; done | sort -u"
    assert_string_equal(IN_ROOM(room, 0, SHAPES("1")), "buffer [4 3]\n");
    assert_true(g_regex_match_simple("\\Abuffer \\[[1-9]00 3]\n\\z",
                                     IN_ROOM(room, 0, SHAPES("2 2")), 0, 0));
    assert_true(g_regex_match_simple("00 3]\n.*00 3]", IN_ROOM(room, 0, SHAPES("2 3 4")), 0, 0));
}

static void a_workspace_is_graded_as_the_course_has_it(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    IN_ROOM(room, 0,
            "ln -s \"$COURSE/solutions\" \"$COURSE/starter\" \"$COURSE/grader\" course && "
            "mv course/tests/week01-a course/tests/week01-graphs && "
            "mkdir course/tests/week01-graphs/exercises && uirlab new class/ada && "
            "cp -r class/ada class/bo && "
            "cp course/solutions/week01-graphs/*.c class/ada/week01-graphs && "
            "echo spoilt > class/ada/week01-graphs/main.c && echo spoilt > class/ada/Makefile && "
            "(cd class/bo && uirlab borrow 1) && " GRADE_CLASS);
    assert_row(room, "ada,ada,1000,1000,graded,");
    assert_row(room, "bo,bo,0,1000,graded,0.00,0,0,0,,,,week 1 is borrowed,\n");
    assert_contains(classroom_read(room, "out/feedback/ada/feedback.txt"),
                    "edits to these are ignored");
    assert_contains(classroom_read(room, "out/feedback/bo/feedback.txt"), "not lent for week 1");
}

static void nothing_is_lent_until_the_policy_says_what_is_released(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    classroom_add_timed_week(room);
#define WEEK_2 "uirlab class class -w 2 -o out"
    IN_ROOM(room, 0,
            "ln -s \"$COURSE/solutions\" \"$COURSE/starter\" \"$COURSE/grader\" course && "
            "mv course/tests/week01-a course/tests/week01-graphs && "
            "mv course/tests/week02-b course/tests/week02-runtime && "
            "mkdir course/tests/week01-graphs/exercises course/tests/week02-runtime/exercises && "
            "uirlab new class/ada --week 2");
    assert_contains(IN_ROOM(room, 3, WEEK_2), "it borrows week 1: set \"last_borrowable_week\"");
    assert_row(room, "ada,ada,,1000,pending,");
    classroom_policy(room, "'last_borrowable_week': 1");
    IN_ROOM(room, 0, WEEK_2 " --policy policy.json");
    assert_lacks(classroom_read(room, "out/feedback/ada/feedback.txt"), "not lent");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_rules_move_scores_and_run_nothing_again),
        cmocka_unit_test(a_doubtful_policy_is_refused),
        cmocka_unit_test(secrets_count_but_stay_out_of_feedback),
        cmocka_unit_test(secret_cuda_is_built_apart),
        cmocka_unit_test(the_seed_is_secret_by_default_and_stays),
        cmocka_unit_test(the_seed_picks_the_timed_shapes),
        cmocka_unit_test(a_workspace_is_graded_as_the_course_has_it),
        cmocka_unit_test(nothing_is_lent_until_the_policy_says_what_is_released),
    };
    return classroom_can_confine() ? cmocka_run_group_tests(tests, NULL, NULL) : 0;
}
