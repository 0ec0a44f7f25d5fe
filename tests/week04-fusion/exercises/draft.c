// Plans for tests. See draft.h.
#include "draft.h"

Draft draft_new(Arena *arena, const char *source) {
    Fixture *fixture = fixture_new(arena, 4);
    const Node *root = fixture_read(fixture, source);
    fixture_check_verdict(source, root->fault, NULL);
    const Body *body = body_of(fixture->graph, root);
    Plan plan = {fixture->graph, body, .decisions = NEW(arena, Decision, body->count)};
    fixture_check_verdict(source, nest_build(fixture->graph, body, &plan.nest), NULL);
    plan.order = nest_order(arena, &plan.nest);
    for (int time = 0; time < body->count; time++) {
        plan.decisions[plan.order[time]] =
            (Decision){.is_needed = true, .time = time, .deadline = NEVER};
    }
    return (Draft){source, fixture, plan};
}

int draft_position(const Draft *draft, const char *name) {
    return fixture_position(draft->fixture, draft->plan.body, draft->source, name);
}

Decision *draft_decision(const Draft *draft, const char *name) {
    return &draft->plan.decisions[draft_position(draft, name)];
}

void draft_check_time(const Draft *draft, const char *what, int time, const char *name) {
    const Plan *plan = &draft->plan;
    bool is_step = time >= 0 && time < plan->body->count;
    int expected = draft_decision(draft, name)->time;
    CHECK(time == expected, "%s\n%s: expected %d, the time of %s, but got %d, that of %s",
          draft->source, what, expected, name, time,
          is_step ? fixture_show(draft->fixture, plan->body->steps[plan->order[time]].node)
                  : "no step");
}
