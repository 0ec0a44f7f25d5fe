// Week 7's layer: `axis=` on ranges, and the passes that make C fast.
#include "week07.h"

#include "loops.h"
#include "parser.h"
#include "render_vectors.h"
#include "schedule.h"
#include "shapes.h"

Layer week07_install;

// Like a stage, each has the type of its first source.
static const OpInfo ops[] = {
    [OP_ZIP_LOW] = {"zip_low", SOURCES(2, 2), .infer = shapes_infer_stage, .is_internal = true},
    [OP_EVENS] = {"evens", SOURCES(2, 2), .infer = shapes_infer_stage, .is_internal = true},
    [OP_ZIP_HIGH] = {"zip_high", SOURCES(2, 2), .infer = shapes_infer_stage, .is_internal = true},
};

static const char *const axis_names[] = {[AXIS_LOOP] = "LOOP",
                                         [AXIS_UPCAST] = "UPCAST",
                                         [AXIS_THREAD] = "THREAD",
                                         [AXIS_GLOBAL] = "GLOBAL",
                                         [AXIS_LOCAL] = "LOCAL"};

static bool parse_axis(Parser *parser, Slice text, int32_t *value) {
    for (int axis = 0; axis < COUNT_OF(axis_names); axis++) {
        if (slice_equals(text, axis_names[axis])) {
            *value = axis;
            parser_advance(parser);
            return true;
        }
    }
    parser_expected(parser, "axis=LOOP, UPCAST, THREAD, GLOBAL or LOCAL");
    return false;
}

static void print_axis(const Graph *graph, Text *out, int32_t value) {
    (void)graph;
    text_print(out, "%s", axis_names[value]);
}

static Lowered lower_range_with_axis(Lowering *lowering, const Node *node, const Lowered *inputs) {
    Lowered counter = lower_range(lowering, node, inputs);
    Block open = lowering->builder.open;
    open.items[open.count - 1].axis = node->attributes[KEY_AXIS];
    return counter;
}

void week07_install(Language *language) {
    language->keys[KEY_AXIS] = (KeyInfo){"axis", parse_axis, print_axis};
    language->ops[OP_RANGE].optional_keys |= KEY_BIT(KEY_AXIS);
    language->backend->lower[OP_RANGE] = lower_range_with_axis;

    language->backend->axis_notes[AXIS_PARALLEL] = "on threads";

    language_add_ops(language, ops, COUNT_OF(ops));
    language_add_pass(language, "scratch",
                      (Pass){"rows", .run = schedule_prepare, .dump = program_dump});
    language_add_pass(language, "scratch",
                      (Pass){"schedule", .run = schedule_pass, .dump = program_dump});
    c_add_vectors(language->arena, &backend_find_target(language, "c")->dialect);
}
