// A simplified program must keep its call and params, cost no more than the test allows, and give
// the original's value on every argument that probe.c tries.
#include "judge.h"

#include <inttypes.h>

#include "body.h"
#include "check.h"
#include "interpreter.h"
#include "probe.h"

// These bound the time that a wild output can take from the grader.
enum { OUTPUT_LIMIT = 1 << 16, WHOLE_COST_LIMIT = 1000000 };

const Language *judge_language(Arena *arena, int week) {
    Language *language = language_new(arena, week);
    language->source_limit = OUTPUT_LIMIT;
    if (week == 1) {
        language_remove_pass(language, "budget");
    }
    return language;
}

const char *judge_misfit(Compilation *compilation) {
    if (compilation->root->op != OP_CALL) {
        return text_format(compilation->arena, "its root is '%s', not a call",
                           graph_op_name(compilation->graph, compilation->root));
    }
    NodeList nodes = body_reachable(compilation->graph, compilation->root);
    for (int i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        if (node->op >= WEEK01_OP_END || node->type.dtype == DTYPE_F32) {
            return text_format(
                compilation->arena, "line %d uses %s, which week 1 does not have", node->place.line,
                node->op >= WEEK01_OP_END ? graph_op_name(compilation->graph, node) : "f32");
        }
    }
    if (cost_of(compilation->graph, compilation->root) >= WHOLE_COST_LIMIT) {
        return "it costs a million or more";
    }
    return NULL;
}

static const char *check_validity(Compilation *output) {
    const Verdict *verdict = compilation_check(output);
    if (verdict && verdict->place.line > 0) {
        return text_format(output->arena, "the output is not valid UIR: line %d: %s",
                           verdict->place.line, verdict->why);
    }
    if (verdict) {
        return text_format(output->arena, "the output is not valid UIR: %s", verdict->why);
    }
    const char *misfit = judge_misfit(output);
    return misfit ? text_format(output->arena,
                                "the output must still be a call in week 1's ops, but %s", misfit)
                  : NULL;
}

static const char *compare_arguments(Subject *old, Subject *new) {
    Arena *arena = old->graph->arena;
    if (new->call->source_count != old->call->source_count) {
        return text_format(arena, "the root call had %d arguments, and now has %d",
                           old->call->source_count - 1, new->call->source_count - 1);
    }
    for (int i = 1; i < old->call->source_count; i++) {
        const Node *before = old->call->sources[i];
        const Node *after = new->call->sources[i];
        int32_t was = interpreter_last_value(old->interpreter, before)[0];
        int32_t is = interpreter_last_value(new->interpreter, after)[0];
        if (before->type.dtype != after->type.dtype || was != is) {
            return text_format(arena, "the root call's argument for slot %d was %s, and is now %s",
                               i - 1, probe_spell(old, before->type.dtype, was),
                               probe_spell(new, after->type.dtype, is));
        }
    }
    return NULL;
}

static const char *spell_limits(const Subject *subject, const Node *param) {
    Dtype dtype = param->type.dtype;
    return text_format(subject->graph->arena, "[%s %s]",
                       probe_spell(subject, dtype, (int32_t)param->bounds.low),
                       probe_spell(subject, dtype, (int32_t)param->bounds.high));
}

// A param's dtype is its argument's, which has been compared already.
static const char *compare_params(Subject *old, Subject *new) {
    Arena *arena = old->graph->arena;
    for (int slot = 0; slot < old->call->source_count - 1; slot++) {
        const Node *before = old->params[slot];
        const Node *after = new->params[slot];
        if (after && !before) {
            return text_format(arena, "the new body has a param in slot %d, and the old had none",
                               slot);
        }
        if (after && (after->bounds.low != before->bounds.low ||
                      after->bounds.high != before->bounds.high)) {
            return text_format(arena, "the param in slot %d had the limits %s, and now has %s",
                               slot, spell_limits(old, before), spell_limits(new, after));
        }
    }
    return NULL;
}

static const char *compare_calls(Compilation *original, Compilation *output, uint64_t seed) {
    if (original->root->type.dtype != output->root->type.dtype) {
        return text_format(output->arena, "the body gave %s, and now gives %s",
                           graph_type_name(original->graph, original->root),
                           graph_type_name(output->graph, output->root));
    }
    Subject old = probe_subject(original);
    Subject new = probe_subject(output);
    const char *why = compare_arguments(&old, &new);
    if (!why) {
        why = compare_params(&old, &new);
    }
    return why ? why : probe_compare(&old, &new, seed);
}

Judgement judge_simplify(Compilation *original, Compilation *output, int64_t most_cost,
                         uint64_t seed) {
    const char *why = check_validity(output);
    if (why) {
        return (Judgement){false, -1, why};
    }
    int64_t cost = cost_of(output->graph, output->root->sources[0]);
    why = compare_calls(original, output, seed);
    if (why) {
        return (Judgement){false, cost, why};
    }
    why = text_format(output->arena,
                      "the new body gives the right values and costs %" PRId64
                      "; the original costs %" PRId64 ", and the most allowed is %" PRId64,
                      cost, cost_of(original->graph, original->root->sources[0]), most_cost);
    return (Judgement){cost <= most_cost, cost, why};
}
