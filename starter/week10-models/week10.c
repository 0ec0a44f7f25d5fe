// Week 10's layer: two real models, and the passes that programs of their size need.
#include <string.h>

#include "gpu.h"
#include "idle.h"
#include "pieces.h"
#include "placing.h"
#include "routines.h"
#include "scatter.h"
#include "tables.h"
#include "transformers.h"
#include "twins.h"

Layer week10_install;

#define CHARACTER_SIZES "BATCH TIME LAYERS HEADS WIDTH ALPHABET"

static const Model models[] = {
    {"cached-attention", "ROWS WINDOW HEADS DEPTH",
     "Adds rows to a key-value cache, and attends to it", gpt2_build_attention},
    {"gpt2", "ROWS WINDOW LAYERS HEADS WIDTH HIDDEN VOCABULARY CONTEXT PANEL",
     "Reads some tokens with GPT-2, and finds the logits of the next", gpt2_build},
    {"transformer-forward", CHARACTER_SIZES, "Finds the logits of a small transformer",
     characters_build_forward},
    {"transformer-adamw", CHARACTER_SIZES, "Trains a small transformer for one step of AdamW",
     characters_build_step},
    {0},
};

static int command_model(const Language *language, Arguments arguments) {
    return models_print(language, arguments, models);
}

// A mask takes a where, and something to count with. Other programs never reach those exercises.
static bool may_have_masks(const Compilation *compilation) {
    NodeList nodes = body_reachable(compilation->graph, compilation->root);
    bool chooses = false, counts = false;
    for (int i = 0; i < nodes.count; i++) {
        chooses |= nodes.items[i]->op == OP_WHERE;
        counts |= nodes.items[i]->op == OP_ARANGE || nodes.items[i]->op == OP_RANGE;
    }
    return chooses && counts && !gpu_limits(compilation);
}

static const Verdict *edit(Compilation *compilation,
                           void (*change)(Editor *editor, Block *kernel)) {
    if (may_have_masks(compilation)) {
        Editor editor = editor_new(compilation);
        change(&editor, compilation->program->kernels.items);
    }
    return NULL;
}

static const Verdict *pass_tables(Compilation *compilation) {
    return edit(compilation, tables_inline);
}

static const Verdict *pass_scatter(Compilation *compilation) {
    return edit(compilation, scatter_sums);
}

static const Verdict *pass_narrow(Compilation *compilation) {
    return edit(compilation, idle_narrow);
}

static const Verdict *pass_pieces(Compilation *compilation) {
    if (!gpu_limits(compilation)) {
        pieces_make(compilation->program);
    }
    return NULL;
}

static const Verdict *pass_place(Compilation *compilation) {
    if (!gpu_limits(compilation) && compilation->program->kernels.count > 1) {
        placing_plan(compilation->program);
    }
    return NULL;
}

static const Verdict *pass_share(Compilation *compilation) {
    if (!gpu_limits(compilation) && compilation->program->kernels.count > 1) {
        twins_share(compilation->program);
    }
    return NULL;
}

static void render(Renderer *renderer, const Program *program) {
    (program->calls.count > 0 ? routines_render : c_target().render)(renderer, program);
}

// The first three want plain loops, so they come straight after lowering. The last three come after
// fusion by rows, which joins nests, and before scheduling, which then sees each kind of nest once.
static void install_passes(Language *language) {
    const char *after_lowering = (language_find_pass(language, "lower") + 1)->name;
    const struct {
        const char *name, *before;
        const Verdict *(*run)(Compilation *compilation);
    } passes[] = {
        {"tables", after_lowering, pass_tables}, {"scatter", after_lowering, pass_scatter},
        {"narrow", after_lowering, pass_narrow}, {"pieces", "schedule", pass_pieces},
        {"place", "schedule", pass_place},       {"share", "schedule", pass_share},
    };
    for (int i = 0; i < COUNT_OF(passes); i++) {
        language_add_pass(language, passes[i].before,
                          (Pass){passes[i].name, .run = passes[i].run, .dump = program_dump});
    }
}

void week10_install(Language *language) {
    install_passes(language);
    backend_find_target(language, "c")->render = render;
    for (int i = 0; i < language->commands.count; i++) {
        if (strcmp(language->commands.items[i].name, "model") == 0) {
            language->commands.items[i].run = command_model;
        }
    }
}
