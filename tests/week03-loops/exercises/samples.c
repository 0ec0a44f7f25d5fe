// Programs with loops, for tests. See samples.h.
#include "samples.h"

#include <string.h>

const char sample_nested[] = "%j = range 3 slot=1\n"
                             "%i = range 2 slot=0\n"
                             "%both = add %j %i\n"
                             "%of_j = mul %j 7\n"
                             "%of_i = mul %i 7\n"
                             "%once = alloc [] slot=0 dtype=i32\n"
                             "%store = store %once (add %both (add %of_i %of_j))\n"
                             "%end_j = end %store %j\n"
                             "%end_i = end %end_j %i";

const char sample_siblings[] = "%i = range 2 slot=0\n"
                               "%j = range 3 slot=1\n"
                               "%k = range 5 slot=2\n"
                               "%store_j = store (alloc [] slot=0 dtype=i32) (add %i %j)\n"
                               "%store_k = store (alloc [] slot=1 dtype=i32) (add %i %k)\n"
                               "%end_k = end %store_k %k\n"
                               "%end_j = end %store_j %j\n"
                               "%group = after %end_j %end_k\n"
                               "%end_i = end %group %i";

const char sample_skipping[] = "%i = range 2 slot=0\n"
                               "%j = range 3 slot=1\n"
                               "%k = range 5 slot=2\n"
                               "%free = range 7 slot=3\n"
                               "%end_k = end (store (alloc [] slot=0 dtype=i32) (add %i %k)) %k\n"
                               "%end_free = end (store (alloc [] slot=1 dtype=i32) %free) %free\n"
                               "%wait = after (alloc [] slot=2 dtype=i32) %end_k %end_free\n"
                               "%store = store %wait %j\n"
                               "%end_j = end %store %j\n"
                               "%end_i = end %end_j %i";

Sample sample_open(Arena *arena, const char *source) {
    Fixture *fixture = fixture_new(arena, 3);
    const Node *root = fixture_read(fixture, source);
    fixture_check_verdict(source, root->fault, NULL);
    const Body *body = body_of(fixture->graph, root);
    int count = body->count;
    Nest nest = {.body = body,
                 .open = NEW(arena, RangeSet, count),
                 .end_of = NEW(arena, int, count),
                 .loop_of = NEW(arena, int, count)};
    for (int position = 0; position < count; position++) {
        nest.loop_of[position] = nest.end_of[position] = NO_STEP;
        nest.open[position] = nest_open_at(arena, &nest, position);
    }
    return (Sample){source, fixture, nest};
}

Sample sample_placed(Arena *arena, const char *source) {
    Sample sample = sample_open(arena, source);
    fixture_check_verdict(source, nest_match_ends(sample.fixture->graph, &sample.nest), NULL);
    nest_place(&sample.nest);
    return sample;
}

int sample_position(const Sample *sample, const char *name) {
    return fixture_position(sample->fixture, sample->nest.body, sample->source, name);
}

const char *sample_show(const Sample *sample, int position) {
    const Body *body = sample->nest.body;
    if (position < 0 || position >= body->count) {
        return position == NO_STEP ? "NO_STEP"
                                   : text_format(sample->fixture->arena, "%d", position);
    }
    return fixture_show(sample->fixture, body->steps[position].node);
}

void sample_check_step(const Sample *sample, const char *what, const int *array, const char *name,
                       const char *expected) {
    const char *got = sample_show(sample, array[sample_position(sample, name)]);
    CHECK(strcmp(got, expected) == 0, "%s\n%s for %s: expected %s, got %s", sample->source, what,
          name, expected, got);
}
