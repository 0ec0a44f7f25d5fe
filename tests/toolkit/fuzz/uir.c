// Fuzzes the reference compiler with UIR text. The first byte picks the week and the target; or
// else the text is what the compiler's runtimes read, a launch plan or a kernel's output.
#include <glib.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "backend.h"
#include "buffers.h"
#include "check.h"
#include "fuzz.h"
#include "gpu_render.h"
#include "interpreter.h"
#include "launch_plan.h"
#include "printer.h"
#include "rewrite.h"
#include "runtime.h"
#include "safety.h"

// The interpreter may take as long as a program asks for, so it gets only small ones.
enum { MOST_INTERPRETED = 4096 };

static const char *const target_names[] = {"c", "cuda", "wgsl"};

// A GPU's limit ends the compiler with a verdict, from deep inside. Any other exit is a fault.
static jmp_buf over_a_limit;
static bool is_rendering;
_Noreturn void fuzz_exit(int code) __asm__("__wrap_exit");
_Noreturn void real_exit(int code) __asm__("__real_exit");

void fuzz_exit(int code) {
    if (is_rendering && code == OUTCOME_OVERBUDGET) {
        longjmp(over_a_limit, 1);
    }
    real_exit(code);
}

static Compilation *start(const Language *language, Purpose purpose, Text source) {
    Compilation *compilation =
        compilation_new(source.arena, language, purpose, (Slice){source.data, source.length});
    compilation->path = "tests/week06-autodiff/run/fuzz.uir"; // beside some data files
    return compilation;
}

static void check_refusal(const Verdict *verdict, Text source) {
    REQUIRE(verdict->outcome == OUTCOME_REJECTED || verdict->outcome == OUTCOME_OVERBUDGET);
    REQUIRE(verdict->why[0] != '\0');
    for (const char *byte = verdict->why; *byte; byte++) {
        REQUIRE(g_ascii_isprint(*byte));
    }
    Place place = verdict->place;
    REQUIRE(place.line > 0 || verdict->outcome == OUTCOME_OVERBUDGET);
    const char *line = source.data;
    const char *end = source.data + source.length;
    for (int number = 1; number < place.line; number++) {
        line = memchr(line, '\n', (size_t)(end - line));
        REQUIRE(line++);
    }
    REQUIRE(place.line == 0 || (place.column > 0 && place.column - 1 <= end - line));
}

static Text print(Graph *graph, const Node *root) {
    Text text = text_new(graph->arena);
    printer_program(graph, root, &text);
    return text;
}

// NULL if the text is over a budget: printing may lengthen a program.
static Compilation *read_back(const Language *language, Text printed) {
    Compilation *again = start(language, PURPOSE_TRANSLATE, printed);
    const Verdict *verdict = compilation_check(again);
    REQUIRE(!verdict || verdict->outcome == OUTCOME_OVERBUDGET);
    return verdict ? NULL : again;
}

static bool is_small(const Compilation *compilation) {
    if (compilation->language->week == 1) {
        return cost_of(compilation->graph, compilation->root) <= MOST_INTERPRETED;
    }
    Demand demand = safety_demand(compilation->graph, compilation->root);
    bool is_small = demand.steps <= MOST_INTERPRETED && demand.elements <= MOST_INTERPRETED &&
                    shape_size(compilation->root->type.shape) <= MOST_INTERPRETED;
    NodeList buffers = buffers_in(compilation->graph, compilation->root);
    for (int i = 0; i < buffers.count; i++) {
        is_small &= shape_size(buffers.items[i]->type.shape) <= MOST_INTERPRETED;
    }
    return is_small;
}

static void require_same_value(Compilation *first, Compilation *second) {
    Type type = first->root->type;
    const DtypeInfo *dtype = &first->language->dtypes[type.dtype];
    const int32_t *a = interpreter_evaluate(first).root;
    const int32_t *b = interpreter_evaluate(second).root;
    REQUIRE(!a == !b);
    for (int64_t i = 0; a && i < shape_size(type.shape); i++) {
        REQUIRE(dtype->canonical ? dtype->canonical(a[i]) == dtype->canonical(b[i]) : a[i] == b[i]);
    }
}

static void check_printing(Compilation *valid) {
    Compilation *again = read_back(valid->language, print(valid->graph, valid->last));
    if (again) {
        Text printed = print(again->graph, again->last);
        Compilation *third = read_back(valid->language, printed);
        REQUIRE(third && strcmp(print(third->graph, third->last).data, printed.data) == 0);
    }
    Rewriter rewriter = rewriter_new(valid->graph, REWRITE_IN_PLACE, NULL);
    const Node *simpler = rewrite(&rewriter, valid->root);
    Compilation *simplified = read_back(valid->language, print(valid->graph, simpler));
    if (again && simplified && is_small(again) && is_small(simplified)) {
        require_same_value(again, simplified);
    }
}

static void check_rendering(Compilation *valid, const char *target_name) {
    valid->target = backend_find_target(valid->language, target_name);
    Text out = text_new(valid->arena);
    is_rendering = true;
    if (setjmp(over_a_limit) == 0) {
        backend_render(valid, &out);
        REQUIRE(out.length > 0 && strlen(out.data) == out.length);
        REQUIRE(!gpu_limits(valid) || !launch_plan_read(valid->arena, out.data, &(LaunchPlan){0}));
    }
    is_rendering = false;
}

static void check_program(const Language *language, const char *target_name, Text source) {
    Compilation *compilation = start(language, PURPOSE_TRANSLATE, source);
    const Verdict *verdict = compilation_check(compilation);
    if (verdict) {
        check_refusal(verdict, source);
        return;
    }
    if (printer_can_write(compilation->graph, compilation->last)) {
        check_printing(compilation);
    }
    Compilation *fresh =
        start(language, compilation->assertion ? PURPOSE_RUN : PURPOSE_TRANSLATE, source);
    if (language->backend && !compilation_check(fresh)) {
        check_rendering(fresh, target_name);
    }
}

static void check_runtime_input(Text text) {
    LaunchPlan plan = {0};
    const char *why = launch_plan_read(text.arena, text.data, &plan);
    REQUIRE(why ? *why : launch_plan_words(plan) >= 0);
    const char *cursor = text.data;
    runtime_read_slot(&cursor, 0, 2, (int32_t[2]){0});
    REQUIRE(cursor <= text.data + text.length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    int weeks = language_latest_week();
    Arena arena = {0};
    Text source = text_new(&arena);
    text_append(&source, (Slice){(const char *)data + 1, size - 1});
    int target = data[0] / weeks;
    if (target < COUNT_OF(target_names)) {
        check_program(language_new(&arena, 1 + data[0] % weeks), target_names[target], source);
    } else {
        check_runtime_input(source);
    }
    arena_free(&arena);
    return 0;
}
