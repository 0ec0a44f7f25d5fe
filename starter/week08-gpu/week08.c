// Week 8's layer: the CUDA and WGSL targets, and the passes that only they need.
#include <string.h>

#include "gpu_render.h"
#include "gpu_run.h"
#include "kernels.h"
#include "library.h"
#include "private.h"
#include "scratch.h"
#include "survey.h"

Layer week08_install;

// A thread has only a few hundred registers. Larger scratch stays in global memory.
enum { PRIVATE_ELEMENTS = 256 };

static void unfold_block(Program *program, Builder *builder, Block block) {
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        if (statement->kind == STATEMENT_COPY || statement->kind == STATEMENT_CLEAR) {
            spread_unfold(program, builder, statement);
        } else if (statement->kind == STATEMENT_LOOP) {
            builder_open(builder, *statement);
            unfold_block(program, builder, statement->body);
            builder_close(builder);
        } else {
            builder_emit(builder, *statement);
        }
    }
}

static const Verdict *pass_unfold(Compilation *compilation) {
    Program *program = compilation->program;
    if (gpu_limits(compilation)) {
        private_split_allocs(program, PRIVATE_ELEMENTS);
        Builder builder = {.arena = compilation->arena};
        unfold_block(program, &builder, program->kernels.items[0]);
        program->kernels.items[0] = builder.top;
        kernels_keep_scalars(program);
        private_declare(program, PRIVATE_ELEMENTS);
    }
    return NULL;
}

// What only one kernel of one thread uses is private too. private_declare looks for arrays that one
// statement's body holds, so each kernel is put in an if for the while.
static void privatise_lone_threads(Program *program) {
    Arena *arena = program->graph->arena;
    Block *kernels = program->kernels.items;
    int count = program->kernels.count;
    bool *is_lone = NEW(arena, bool, count);
    for (int i = 0; i < count; i++) {
        is_lone[i] = spread_unwrap(arena, kernels[i]).loops.count == 0;
        kernels[i] = is_lone[i] ? block_of(arena, (Statement){STATEMENT_IF, .body = kernels[i]})
                                : kernels[i];
    }
    private_declare(program, PRIVATE_ELEMENTS);
    for (int i = 0; i < count; i++) {
        kernels[i] = is_lone[i] ? kernels[i].items[0].body : kernels[i];
    }
}

static const Verdict *pass_kernels(Compilation *compilation) {
    const Limits *limits = gpu_limits(compilation);
    if (limits) {
        Block whole;
        Cutter cutter = cutter_new(compilation->program, limits, &whole);
        kernels_cut(&cutter, whole);
        compilation->program->host = cutter.host.top;
    }
    return NULL;
}

static const Verdict *pass_carry(Compilation *compilation) {
    const Limits *limits = gpu_limits(compilation);
    if (limits) {
        Carrier carrier = carrier_new(compilation->program);
        kernels_carry(&carrier);
        privatise_lone_threads(compilation->program);
        cutter_recut(compilation->program, limits, kernels_fit_arrays);
    }
    return NULL;
}

static const Verdict *pass_grid(Compilation *compilation) {
    const Limits *limits = gpu_limits(compilation);
    Program *program = compilation->program;
    for (int i = 0; limits && i < program->kernels.count; i++) {
        Spread spread = spread_unwrap(compilation->arena, program->kernels.items[i]);
        if (spread.loops.count > 0) {
            int32_t *lanes = NEW(compilation->arena, int32_t, spread.loops.count);
            grid_choose_lanes(limits, spread.loops, lanes);
            program->kernels.items[i] = grid_map(program, spread, lanes);
        }
    }
    return NULL;
}

static const Verdict *pass_scratch(Compilation *compilation) {
    return (gpu_limits(compilation) ? kernels_plan_scratch : scratch_plan)(compilation);
}

static Results evaluate(Compilation *compilation) {
    return (gpu_limits(compilation) ? gpu_run_evaluate : library_evaluate)(compilation);
}

static void install_passes(Language *language) {
    static const Pass passes[] = {
        {"unfold", .run = pass_unfold, .dump = program_dump},
        {"kernels", .run = pass_kernels, .dump = program_dump},
        {"carry", .run = pass_carry, .dump = program_dump},
        {"grid", .run = pass_grid, .dump = program_dump},
    };
    for (int i = 0; i < COUNT_OF(passes); i++) {
        language_add_pass(language, "scratch", passes[i]);
    }
    language_find_pass(language, "scratch")->run = pass_scratch;
    language_add_pass(language, NULL,
                      (Pass){"limits", .run = gpu_check_limits, .dump = program_dump});

    static const char *const notes[] = {"a thread each",  "blocks along x",  "blocks along y",
                                        "blocks along z", "threads along x", "threads along y",
                                        "threads along z"};
    memcpy(&language->backend->axis_notes[AXIS_SPREAD], notes, sizeof notes);
}

static void describe_targets(Language *language) {
    for (int i = 0; i < language->commands.count; i++) {
        Command *command = &language->commands.items[i];
        if (strcmp(command->name, "run") == 0) {
            command->usage = "[--target c|cuda|wgsl] FILE";
        } else if (strcmp(command->name, "show") == 0) {
            command->usage = "STAGE [--target c|cuda|wgsl] FILE";
        } else if (strcmp(command->name, "render") == 0) {
            command->usage = "[--target c|cuda|wgsl] FILE";
            command->summary =
                "print the program as a C function, or as GPU kernels and their plan";
        }
    }
}

void week08_install(Language *language) {
    install_passes(language);
    Target cuda = cuda_target(&backend_find_target(language, "c")->dialect);
    PUSH(language->arena, &language->backend->targets, cuda);
    PUSH(language->arena, &language->backend->targets, wgsl_target());
    language->evaluate = evaluate;
    gpu_run_add_command(language);
    describe_targets(language);
}
