// Exercise 2.5: the ordering rule, against a slow and plain way of checking it.
#include "order.h"
#include "support.h"

Exercise test_2_05;

enum { MOST_STEPS = 9 };

typedef struct {
    Body body;
    AccessList accesses;
    unsigned reaches[MOST_STEPS]; // a bit for each step that this one reaches
    Text picture;
} Sample;

static const Node any_node = {.op = OP_ADD};

static unsigned draw(uint64_t *seed, unsigned count) {
    *seed = hash_mix(*seed, 1);
    return (unsigned)(*seed % count);
}

static Sample make_sample(Arena *arena, int count, uint64_t seed) {
    Step *steps = NEW(arena, Step, count);
    Sample sample = {.body = {.count = count, .steps = steps}, .picture = text_new(arena)};
    for (int position = 0; position < count; position++) {
        unsigned kind = draw(&seed, 3);
        if (kind > 0) {
            PUSH(arena, &sample.accesses, ((Access){position, kind == 2}));
        }
        text_print(&sample.picture, "step %d: %s, with inputs {", position,
                   kind == 2   ? "a store"
                   : kind == 1 ? "a load"
                               : "no access");
        int input_count = position > 0 ? (int)draw(&seed, 4) : 0;
        int *inputs = NEW(arena, int, input_count);
        for (int i = 0; i < input_count; i++) {
            inputs[i] = draw(&seed, 2) ? position - 1 : (int)draw(&seed, position);
            sample.reaches[position] |= sample.reaches[inputs[i]] | 1u << inputs[i];
            text_print(&sample.picture, "%s%d", i > 0 ? ", " : "", inputs[i]);
        }
        text_print(&sample.picture, "}\n");
        steps[position] = (Step){&any_node, input_count, inputs};
    }
    return sample;
}

static bool is_conflict(const Sample *sample, Access earlier, Access later) {
    return earlier.position < later.position && (earlier.writes || later.writes) &&
           !(sample->reaches[later.position] >> earlier.position & 1);
}

// Whether each access is ordered with the nearest store in `direction`, which is -1 or 1.
static bool holds(const Sample *sample, int direction) {
    AccessList list = sample->accesses;
    for (int i = 0; i < list.count; i++) {
        int k = i + direction;
        while (k >= 0 && k < list.count && !list.items[k].writes) {
            k += direction;
        }
        if (k >= 0 && k < list.count &&
            is_conflict(sample, list.items[k < i ? k : i], list.items[k < i ? i : k])) {
            return false;
        }
    }
    return true;
}

static bool names_a_conflict(const Sample *sample, Conflict conflict) {
    AccessList list = sample->accesses;
    for (int pair = 0; pair < list.count * list.count; pair++) {
        Access earlier = list.items[pair / list.count], later = list.items[pair % list.count];
        if (earlier.position == conflict.earlier && later.position == conflict.later) {
            return is_conflict(sample, earlier, later);
        }
    }
    return false;
}

typedef bool Sweep(const Body *body, AccessList accesses, int *scratch, Conflict *conflict);

// The smallest bodies come first, so that a failure is easy to follow by hand.
static void check_sweep(Arena *arena, Sweep *sweep, const char *name, int direction) {
    enum { TRIALS = 500 };
    for (int trial = TRIALS; trial < (MOST_STEPS + 1) * TRIALS; trial++) {
        uint64_t seed = (uint64_t)trial;
        Sample sample = make_sample(arena, trial / TRIALS, seed);
        if (sample.accesses.count == 0) {
            continue;
        }
        int *scratch = NEW(arena, int, sample.body.count);
        for (int i = 0; i < sample.body.count; i++) {
            scratch[i] = (int)draw(&seed, MOST_STEPS + 2) - 1;
        }
        Conflict conflict = {-1, -1};
        bool got = sweep(&sample.body, sample.accesses, scratch, &conflict);
        CHECK(got == holds(&sample, direction), "%s%s must be %s here, whatever `scratch` holds",
              sample.picture.data, name, got ? "false" : "true");
        CHECK(got || names_a_conflict(&sample, conflict),
              "%s%s blames earlier = %d and later = %d, which do not break the rule",
              sample.picture.data, name, conflict.earlier, conflict.later);
    }
}

static void every_access_follows_the_store_before(void **state) {
    check_sweep(*state, order_follows_stores, "order_follows_stores", -1);
}

static void every_access_precedes_the_store_after(void **state) {
    check_sweep(*state, order_precedes_stores, "order_precedes_stores", 1);
}

// A chain in which one store is followed by many loads, and then by another store.
static void takes_one_sweep(void **state) {
    enum { COUNT = 200000 };
    Step *steps = NEW(*state, Step, COUNT);
    int *inputs = NEW(*state, int, COUNT), *scratch = NEW(*state, int, COUNT);
    AccessList accesses = {0};
    for (int position = 0; position < COUNT; position++) {
        inputs[position] = position - 1;
        steps[position] = (Step){&any_node, position > 0, &inputs[position]};
        PUSH(*state, &accesses, ((Access){position, position == 0 || position == COUNT - 1}));
    }
    Body body = {.count = COUNT, .steps = steps};
    Conflict conflict;
    CHECK(order_follows_stores(&body, accesses, scratch, &conflict) &&
              order_precedes_stores(&body, accesses, scratch, &conflict),
          "a chain of %d accesses, each an input of the next, was refused", COUNT);
}

int test_2_05(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_access_follows_the_store_before),
        cmocka_unit_test(every_access_precedes_the_store_after),
        cmocka_unit_test(takes_one_sweep),
    };
    return RUN_TESTS(tests);
}
