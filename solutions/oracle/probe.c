// Small domains are tried whole. In larger ones a wrong rule nearly always shows at a landmark: a
// limit, an edge of i32, or a neighbour of some literal.
#include "probe.h"

#include "body.h"
#include "check.h"
#include "random.h"

// Costly bodies get fewer tries, so that the work in all is about MOST_STEPS.
enum { MOST_TRIES = 1 << 16, FEWEST_TRIES = 64, MOST_STEPS = 1 << 22, EDGE_DRAWS = 128 };

typedef LIST(int32_t) Numbers;

typedef struct {
    const Subject *old, *new;
    Arena *arena;
    NodeList params;
    int32_t *arguments; // by slot
    Numbers *landmarks; // for each of `params`, those inside its limits
    Random random;
} Probe;

Subject probe_subject(Compilation *compilation) {
    const Node *call = compilation->root;
    Subject subject = {compilation->graph, call,
                       NEW(compilation->arena, const Node *, call->source_count),
                       interpreter_new(compilation->arena, compilation->graph, call)};
    const Body *body = body_of(compilation->graph, call->sources[0]);
    for (int i = 0; i < body->count; i++) {
        const Node *node = body->steps[i].node;
        if (node->op == OP_PARAM) {
            subject.params[node->attributes[KEY_SLOT]] = node;
        }
    }
    interpreter_run(subject.interpreter);
    return subject;
}

const char *probe_spell(const Subject *subject, Dtype dtype, int32_t element) {
    Text text = text_new(subject->graph->arena);
    subject->graph->language->dtypes[dtype].print(&text, element);
    return text.data;
}

static int32_t *argument_of(const Probe *probe, int param) {
    return &probe->arguments[probe->params.items[param]->attributes[KEY_SLOT]];
}

static const char *try_arguments(const Probe *probe) {
    int32_t expected = interpreter_apply(probe->old->interpreter, probe->arguments);
    int32_t actual = interpreter_apply(probe->new->interpreter, probe->arguments);
    if (actual == expected) {
        return NULL;
    }
    Text why = text_new(probe->arena);
    for (int i = 0; i < probe->params.count; i++) {
        const Node *param = probe->params.items[i];
        text_print(&why, "%sslot %d = %s, ", i == 0 ? "with " : "", param->attributes[KEY_SLOT],
                   probe_spell(probe->old, param->type.dtype, *argument_of(probe, i)));
    }
    Dtype dtype = probe->old->call->type.dtype;
    text_print(&why, "the original body gives %s but the new one gives %s",
               probe_spell(probe->old, dtype, expected), probe_spell(probe->old, dtype, actual));
    return why.data;
}

static int64_t width(Interval interval) {
    return interval.high - interval.low + 1;
}

static const char *try_whole_domain(const Probe *probe, int64_t domain) {
    const char *why = NULL;
    for (int64_t point = 0; point < domain && !why; point++) {
        int64_t rest = point;
        for (int i = 0; i < probe->params.count; i++) {
            Interval limits = probe->params.items[i]->bounds;
            *argument_of(probe, i) = (int32_t)(limits.low + rest % width(limits));
            rest /= width(limits);
        }
        why = try_arguments(probe);
    }
    return why;
}

static void add_landmark(Probe *probe, int64_t centre) {
    static const int offsets[] = {0, -1, 1};
    for (int i = 0; i < probe->params.count; i++) {
        for (int k = 0; k < COUNT_OF(offsets); k++) {
            int64_t value = centre + offsets[k];
            if (interval_contains(probe->params.items[i]->bounds, (Interval){value, value})) {
                PUSH(probe->arena, &probe->landmarks[i], (int32_t)value);
            }
        }
    }
}

// Limits are literals too. With a literal v come the points where x + v and x * v start to wrap.
static void add_literals(Probe *probe, const Subject *subject) {
    NodeList nodes = body_reachable(subject->graph, subject->call);
    for (int i = 0; i < nodes.count; i++) {
        if (node_is_literal(nodes.items[i])) {
            int64_t value = node_value(nodes.items[i]);
            add_landmark(probe, value);
            add_landmark(probe, -value);
            add_landmark(probe, (value < 0 ? INT32_MIN : INT32_MAX) - value);
            add_landmark(probe, value == 0 ? 0 : INT32_MAX / value);
        }
    }
}

static void find_landmarks(Probe *probe) {
    probe->landmarks = NEW(probe->arena, Numbers, probe->params.count);
    add_landmark(probe, 0);
    add_literals(probe, probe->old);
    add_literals(probe, probe->new);
    for (int i = 0; i < probe->params.count; i++) {
        add_landmark(probe, probe->params.items[i]->bounds.low);
        add_landmark(probe, probe->params.items[i]->bounds.high);
    }
    for (int i = 0; i < EDGE_DRAWS; i++) {
        add_landmark(probe, random_edge(&probe->random, DTYPE_I32));
    }
}

static int32_t draw_argument(Probe *probe, int param) {
    Interval limits = probe->params.items[param]->bounds;
    Numbers landmarks = probe->landmarks[param];
    int32_t small = random_moderate(&probe->random, DTYPE_I32);
    switch (random_below(&probe->random, 5)) {
    case 0:
        return (int32_t)(random_chance(&probe->random, 50) ? limits.low : limits.high);
    case 1:
    case 2:
        return landmarks.items[random_below(&probe->random, landmarks.count)];
    case 3:
        if (interval_contains(limits, (Interval){small, small})) {
            return small;
        }
        break;
    default:
        break;
    }
    return random_between(&probe->random, limits.low, limits.high);
}

// The params take turns to step through their landmarks while the others are drawn, so that every
// landmark is met, and the plainest first.
static const char *try_samples(Probe *probe, int64_t tries) {
    find_landmarks(probe);
    const char *why = NULL;
    for (int64_t sample = 0; sample < tries && !why; sample++) {
        for (int i = 0; i < probe->params.count; i++) {
            int64_t turn = sample / probe->params.count;
            bool steps = sample % probe->params.count == i && turn < probe->landmarks[i].count;
            *argument_of(probe, i) =
                steps ? probe->landmarks[i].items[turn] : draw_argument(probe, i);
        }
        why = try_arguments(probe);
    }
    return why;
}

const char *probe_compare(const Subject *old, const Subject *new, uint64_t seed) {
    Arena *arena = old->graph->arena;
    Probe probe = {.old = old, .new = new, .arena = arena, .random = random_new(seed, 0)};
    probe.arguments = NEW(arena, int32_t, old->call->source_count);
    int64_t domain = 1;
    for (int slot = 0; slot < old->call->source_count - 1; slot++) {
        if (old->params[slot]) {
            PUSH(arena, &probe.params, old->params[slot]);
            domain = saturating_multiply(domain, width(old->params[slot]->bounds));
        }
    }
    int64_t tries = MOST_STEPS / (cost_of(old->graph, old->call) + cost_of(new->graph, new->call));
    tries = tries < FEWEST_TRIES ? FEWEST_TRIES : tries > MOST_TRIES ? MOST_TRIES : tries;
    return domain <= tries ? try_whole_domain(&probe, domain) : try_samples(&probe, tries);
}
