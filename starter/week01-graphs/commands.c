// The commands `run`, `simplify` and `show`, and the batch protocol.
#include "commands.h"

#include <string.h>

#include "driver.h"
#include "printer.h"
#include "results.h"
#include "rewrite.h"

static Evaluator *evaluator_for(const Language *language, Arguments arguments) {
    if (arguments.interpret && !language->interpret) {
        fail("only the reference compiler, uirc, has --interpret");
    }
    return arguments.interpret ? language->interpret : language->evaluate;
}

static const Verdict *run_program(Compilation *compilation, const void *arguments, Text *out) {
    (void)out; // the buffers may be large, so they are printed as they are formatted
    Evaluator *evaluate = evaluator_for(compilation->language, *(const Arguments *)arguments);
    Results results = evaluate(compilation);
    results_print(compilation->language, results, stdout);
    return results_judge(compilation, results);
}

static int command_run(const Language *language, Arguments arguments) {
    return driver_with_file(language, arguments, PURPOSE_RUN, run_program, &arguments);
}

static bool judge_file(const Language *language, Evaluator *evaluate, const char *path) {
    Arena arena = {0};
    Compilation *compilation = compilation_read(&arena, language, PURPOSE_RUN, path);
    if (compilation) {
        const Verdict *verdict = compilation_check(compilation);
        if (!verdict) {
            verdict = results_judge(compilation, evaluate(compilation));
        }
        verdict_report(verdict, path);
        printf("%s %s\n", verdict_name(verdict), path);
        fflush(stdout);
    }
    bool was_read = compilation != NULL;
    arena_free(&arena);
    return was_read;
}

int commands_batch(const Language *language, Arguments arguments) {
    bool all_read = true;
    for (int i = 0; i < arguments.count; i++) {
        all_read &= judge_file(language, evaluator_for(language, arguments), arguments.words[i]);
    }
    return all_read ? 0 : EXIT_FAULT;
}

// The root call stays even if its value is known: its body is what was asked for.
static const Node *simplify_root(Rewriter *rewriter, const Node *root) {
    if (root->op != OP_CALL) {
        return rewrite(rewriter, root);
    }
    const Node **sources = NEW(rewriter->graph->arena, const Node *, root->source_count);
    for (int i = 0; i < root->source_count; i++) {
        sources[i] = rewrite(rewriter, root->sources[i]);
    }
    return graph_rebuild(rewriter->graph, root, sources);
}

static const Verdict *simplify(Compilation *compilation, const void *context, Text *out) {
    (void)context;
    Graph *graph = compilation->graph;
    if (!printer_can_write(graph, compilation->last)) {
        text_append(out, compilation->source);
        return NULL;
    }
    Rewriter rewriter = rewriter_new(graph, REWRITE_IN_PLACE, NULL);
    const Node *last = simplify_root(&rewriter, compilation->root);
    if (compilation->assertion) {
        last = graph_binary(graph, OP_ASSERT, last, compilation->assertion->sources[1]);
    }
    printer_program(graph, last, out);
    return NULL;
}

static int command_simplify(const Language *language, Arguments arguments) {
    return driver_with_file(language, arguments, PURPOSE_TRANSLATE, simplify, NULL);
}

static void show_graph(Compilation *compilation, Text *out) {
    printer_program(compilation->graph, compilation->last, out);
}

static void show_dot(Compilation *compilation, Text *out) {
    printer_dot(compilation->graph, compilation->last, out);
}

static void show_rewrites(Compilation *compilation, Text *out) {
    compilation->trace = out;
    compilation_advance(compilation, NULL);
}

static const Verdict *show_view(Compilation *compilation, const void *view, Text *out) {
    ((const View *)view)->show(compilation, out);
    return NULL;
}

static const Verdict *show_pass(Compilation *compilation, const void *context, Text *out) {
    const Pass *pass = context;
    compilation_advance(compilation, pass->name);
    if (pass->dump) {
        pass->dump(compilation, out);
    } else {
        printer_program(compilation->graph, compilation->root, out);
    }
    return NULL;
}

static int command_show(const Language *language, Arguments arguments) {
    const char *name = arguments.count > 0 ? arguments.words[0] : "";
    Arguments rest = {.count = arguments.count - 1, .words = arguments.words + 1};
    for (int i = 0; i < language->views.count; i++) {
        const View *view = &language->views.items[i];
        if (strcmp(view->name, name) == 0) {
            return driver_with_file(language, rest, PURPOSE_TRANSLATE, show_view, view);
        }
    }
    const Pass *pass = language_find_pass(language, name);
    if (!pass || pass->is_check) {
        fail("show needs a stage and then a file; --help lists week %d's stages", language->week);
    }
    return driver_with_file(language, rest, PURPOSE_TRANSLATE, show_pass, pass);
}

static const Command commands[] = {
    {"run", "FILE", "check and evaluate a program, and print its buffers", command_run},
    {"simplify", "FILE", "print the program after rewriting, with its calls kept",
     command_simplify},
    {"show", "STAGE FILE", "print the program at one stage of compiling", command_show},
};

static const View views[] = {
    {"graph", "the graph as parsed, as UIR", show_graph},
    {"dot", "the same as a picture: pipe it to `dot -Tsvg`", show_dot},
    {"rewrites", "each rewrite, by the name of its rule", show_rewrites},
};

void commands_install(Language *language) {
    for (int i = 0; i < COUNT_OF(commands); i++) {
        PUSH(language->arena, &language->commands, commands[i]);
    }
    for (int i = 0; i < COUNT_OF(views); i++) {
        PUSH(language->arena, &language->views, views[i]);
    }
}
