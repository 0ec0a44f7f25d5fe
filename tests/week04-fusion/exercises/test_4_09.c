// Exercise 4.9: holding what a store would spoil.
#include "draft.h"
#include "machine.h"

Exercise test_4_09;

static const char chain[] = "%loaded = " VALUE("4") "\n"
                                                    "%inverse = recip %loaded\n"
                                                    "%wide = expand %inverse 3\n"
                                                    "%wider = expand %wide 2\n"
                                                    "%sum = reduce %wider op=add pop=2\n"
                                                    "%late = mul %sum %loaded\n"
                                                    "%root = recip %late";

static void check_need(const Draft *draft, const char *given, const char *name, const char *user) {
    draft_check_time(draft, text_format(draft->fixture->arena, "needed_until of %s%s", name, given),
                     draft_decision(draft, name)->needed_until, user);
}

static void a_value_is_needed_until_its_last_user(void **state) {
    Draft draft = draft_new(*state, chain);
    plan_find_needs(&draft.plan);
    check_need(&draft, "", "%loaded", "%late");
    check_need(&draft, "", "%inverse", "%wide");
    check_need(&draft, "", "%late", "%root");
    const Decision *root = draft_decision(&draft, "%root");
    CHECK(root->needed_until > root->time, "the root must be needed until after the last step");

    draft = draft_new(*state, chain);
    draft_decision(&draft, "%late")->is_needed = false;
    plan_find_needs(&draft.plan);
    check_need(&draft, ", when %late is not needed", "%loaded", "%inverse");
}

static void a_swollen_user_passes_its_need_on(void **state) {
    for (int is_held = 0; is_held < 2; is_held++) {
        Draft draft = draft_new(*state, chain);
        draft_decision(&draft, "%wide")->is_swollen = true;
        draft_decision(&draft, "%wider")->is_swollen = true;
        draft_decision(&draft, "%wider")->is_held = is_held;
        plan_find_needs(&draft.plan);
        check_need(&draft,
                   is_held ? ", when both expands are swollen and %wider is held"
                           : ", when both expands are swollen",
                   "%inverse", is_held ? "%wider" : "%sum");
    }
}

static void a_loop_needs_its_inputs_until_it_ends(void **state) {
    Draft draft = draft_new(
        *state, "%loaded = " VALUE("4") "\n%i = range 4 slot=0\n"
                                        "%picked = index %loaded %i\n"
                                        "%end = end (store (index " MEMORY("4") " %i) %picked) %i");
    plan_find_needs(&draft.plan);
    check_need(&draft, "", "%loaded", "%end");
}

static const char pair[] = "%a = " VALUE("4") "\n"
                                              "%b = load (buffer 4 slot=1 dtype=f32)\n"
                                              "%sum = add %a %b\n"
                                              "%root = recip %sum";

static void check_held(const Draft *draft, const char *given, const char *name, bool expected) {
    CHECK(draft_decision(draft, name)->is_held == expected, "%s\n%s: %s must %s", draft->source,
          given, name, expected ? "be held" : "not be held");
}

static Draft with_deadlines(Arena *arena, int a, int b) {
    Draft draft = draft_new(arena, pair);
    draft_decision(&draft, "%a")->deadline = a;
    draft_decision(&draft, "%b")->deadline = b;
    return draft;
}

static void takes_the_earliest_deadline_of_its_lazy_inputs(void **state) {
    const int cases[][4] = {
        {20, 30, false, 20}, {30, 20, false, 20}, {20, 30, true, 30}, {20, NEVER, true, NEVER}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Draft draft = with_deadlines(*state, cases[i][0], cases[i][1]);
        draft_decision(&draft, "%a")->is_held = cases[i][2];
        plan_meet_deadlines(&draft.plan);
        check_number(draft_decision(&draft, "%root")->deadline, cases[i][3],
                     "%s\nthe deadline of %%root, when that of %%a is %d, that of %%b is %d, and "
                     "%%a is %s",
                     pair, cases[i][0], cases[i][1], cases[i][2] ? "held" : "lazy");
        check_held(&draft, "nothing is needed late, so nothing changes", "%a", cases[i][2]);
    }
}

static void holds_what_is_needed_too_late(void **state) {
    for (int until = 20; until <= 21; until++) {
        Draft draft = with_deadlines(*state, 20, NEVER);
        draft_decision(&draft, "%sum")->needed_until = until;
        draft_decision(&draft, "%root")->needed_until = 40;
        plan_meet_deadlines(&draft.plan);
        const char *given = text_format(
            *state, "%%a has deadline 20, %%sum is needed until %d, and %%root until 40", until);
        check_held(&draft, given, "%a", false);
        check_held(&draft, given, "%sum", until > 20);
        check_held(&draft, given, "%root", until <= 20);
    }
}

static void never_holds_what_is_swollen_or_cannot_be_held(void **state) {
    Draft draft = draft_new(
        *state, "%a = " VALUE("4") "\n%wide = expand %a 2\n"
                                   "%huge = expand %wide 2000000000\n%root = index %huge 0 0 0");
    draft_decision(&draft, "%a")->deadline = 20;
    draft_decision(&draft, "%wide")->is_swollen = true;
    const char *names[] = {"%wide", "%huge", "%root"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        draft_decision(&draft, names[i])->needed_until = 40;
    }
    plan_meet_deadlines(&draft.plan);
    for (int i = 0; i < COUNT_OF(names); i++) {
        check_held(&draft, "%wide is swollen, %huge is too large and %root is a scalar", names[i],
                   false);
    }
}

// The plan is now complete, so whole programs can be lowered.
static void a_load_keeps_its_old_value(void **state) {
    machine_check(*state, 4,
                  "%b = buffer 3 slot=0 dtype=i32 data=[1 2 3]\n%old = load %b\n"
                  "%new = load (after %b (store %b (mul %old (expand 10 3))))\n"
                  "%root = add (expand %old 2) (expand %new 2)",
                  "11 22 33 11 22 33");
}

int test_4_09(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_needed_until_its_last_user),
        cmocka_unit_test(a_swollen_user_passes_its_need_on),
        cmocka_unit_test(a_loop_needs_its_inputs_until_it_ends),
        cmocka_unit_test(takes_the_earliest_deadline_of_its_lazy_inputs),
        cmocka_unit_test(holds_what_is_needed_too_late),
        cmocka_unit_test(never_holds_what_is_swollen_or_cannot_be_held),
        cmocka_unit_test(a_load_keeps_its_old_value),
    };
    return RUN_TESTS(tests);
}
