// Reading each query's arguments, and writing its answer.
#include "queries.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "generate.h"
#include "interpreter.h"
#include "judge.h"
#include "shrink.h"
#include "spawn.h"
#include "suspect.h"
#include "trial.h"
#include "written.h"

static uint64_t read_number(const char *word, const char *what, uint64_t most) {
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(word, &end, 10);
    if (!isdigit((unsigned char)word[0]) || *end || errno || number > most) {
        fail("%s must be a number from 0 to %" PRIu64 ", not '%s'", what, most, word);
    }
    return number;
}

static Compilation *read_program(Arena *arena, const Language *language, Purpose purpose,
                                 const char *path) {
    Compilation *compilation = compilation_read(arena, language, purpose, path);
    if (!compilation) {
        exit(EXIT_FAULT);
    }
    return compilation;
}

static Compilation *read_valid_program(const Language *language, const char *path) {
    Compilation *compilation = read_program(language->arena, language, PURPOSE_TRANSLATE, path);
    const Verdict *verdict = compilation_check(compilation);
    if (verdict) {
        fail("%s is not a valid program: line %d: %s", path, verdict->place.line, verdict->why);
    }
    return compilation;
}

static void print_answer(cJSON *answer) {
    char *line = cJSON_PrintUnformatted(answer);
    if (!line) {
        fail("out of memory");
    }
    puts(line);
    cJSON_free(line);
    cJSON_Delete(answer);
}

static cJSON *describe_verdict(const char *outcome, const Verdict *verdict) {
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddStringToObject(answer, "outcome", outcome);
    cJSON_AddNumberToObject(answer, "line", verdict ? verdict->place.line : 0);
    cJSON_AddStringToObject(answer, "why", verdict ? verdict->why : "");
    return answer;
}

static cJSON *describe_array(cJSON *arrays, const Language *language, const KernelArray *array) {
    Type type = array->node->type;
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(arrays, item);
    cJSON_AddNumberToObject(item, "slot", array->slot);
    cJSON_AddStringToObject(item, "dtype", language->dtypes[type.dtype].name);
    cJSON *shape = cJSON_AddArrayToObject(item, "shape");
    for (int axis = 0; axis < type.shape.rank; axis++) {
        cJSON_AddItemToArray(shape, cJSON_CreateNumber(type.shape.extents[axis]));
    }
    return item;
}

static void describe_output(cJSON *answer, const Language *language, Results results) {
    char *output = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&output, &length);
    if (stream) {
        results_print(language, results, stream);
    }
    if (!stream || fclose(stream) != 0 || !cJSON_AddStringToObject(answer, "stdout", output)) {
        fail("out of memory");
    }
    free(output);
}

static cJSON *describe_run(Compilation *compilation) {
    const Verdict *verdict = compilation_check(compilation);
    Results results = {0};
    Signature signature = {0};
    if (!verdict) {
        results = interpreter_evaluate(compilation);
        verdict = results_judge(compilation, results);
        signature = trial_signature(compilation);
    }
    cJSON *answer = describe_verdict(verdict_name(verdict), verdict);
    cJSON *arrays = cJSON_AddArrayToObject(answer, "arrays");
    for (int i = 0; i < signature.count && signature.items[i].slot != RESULT_SLOT; i++) {
        describe_array(arrays, compilation->language, &signature.items[i]);
    }
    describe_output(answer, compilation->language, results);
    return answer;
}

static cJSON *describe_kernel(Compilation *compilation) {
    const Verdict *verdict = compilation_check(compilation);
    Signature signature = verdict ? (Signature){0} : trial_signature(compilation);
    cJSON *answer = describe_verdict(verdict ? verdict_name(verdict) : "VALID", verdict);
    cJSON *arrays = cJSON_AddArrayToObject(answer, "arrays");
    for (int i = 0; i < signature.count; i++) {
        cJSON *item = describe_array(arrays, compilation->language, &signature.items[i]);
        cJSON_AddBoolToObject(item, "written", signature.items[i].is_written);
    }
    return answer;
}

static void describe_each(const Language *language, char **paths, Purpose purpose,
                          cJSON *(*describe)(Compilation *)) {
    for (; *paths; paths++) {
        Arena arena = {0};
        print_answer(describe(read_program(&arena, language, purpose, *paths)));
        arena_free(&arena);
    }
}

static void answer_expect(const Language *language, char **words) {
    describe_each(language, words, PURPOSE_RUN, describe_run);
}

static void answer_signature(const Language *language, char **words) {
    describe_each(language, words, PURPOSE_TRANSLATE, describe_kernel);
}

static Compilation *read_affordable_program(const Language *language, const char *path) {
    Compilation *compilation = read_valid_program(language, path);
    if (!interpreter_can_afford(compilation->graph, compilation->root)) {
        fail("%s is too large to interpret", path);
    }
    return compilation;
}

// `words` opens with a seed and a kind of trial.
static Signature draw_trial(Compilation *compilation, char **words) {
    uint64_t seed = read_number(words[0], "SEED", UINT64_MAX);
    bool is_edge = strcmp(words[1], "edge") == 0 || strcmp(words[1], "exact-edge") == 0;
    if (strcmp(words[1], is_edge ? "exact-edge" : "exact") == 0) {
        return trial_run_exact(compilation, is_edge ? TRIAL_EDGE : TRIAL_MODERATE, seed);
    }
    if (!is_edge && strcmp(words[1], "moderate") != 0) {
        fail("a trial is 'moderate', 'edge', 'exact' or 'exact-edge', not '%s'", words[1]);
    }
    return trial_run(compilation, is_edge ? TRIAL_EDGE : TRIAL_MODERATE, seed);
}

static void answer_freeze(const Language *language, char **words) {
    Compilation *compilation = read_affordable_program(language, words[2]);
    Signature trial = draw_trial(compilation, words);
    const int32_t **inputs = NEW(language->arena, const int32_t *, trial.count);
    for (int i = 0; i < trial.count; i++) {
        inputs[i] = trial.items[i].before;
    }
    fputs(written_with_data(compilation, inputs, false).start, stdout);
}

static void answer_suspect(const Language *language, char **words) {
    uint64_t seed = read_number(words[0], "SEED", UINT64_MAX);
    print_answer(suspect_describe(read_affordable_program(language, words[1]), seed));
}

static void print_final_contents(Signature trial) {
    for (int i = 0; i < trial.count; i++) {
        fwrite(trial.items[i].after, sizeof(int32_t), (size_t)trial.items[i].size, stdout);
    }
}

static void answer_call(const Language *language, char **words) {
    Compilation *compilation = read_affordable_program(language, words[0]);
    size_t count = (size_t)trial_size(trial_signature(compilation));
    int32_t *inputs = NEW(language->arena, int32_t, count + 1);
    FILE *file = fopen(words[1], "rb");
    if (!file) {
        fail("cannot read %s: %s", words[1], strerror(errno));
    }
    if (fread(inputs, 1, (count + 1) * sizeof *inputs, file) != count * sizeof *inputs) {
        fail("%s must be a file of %zu words", words[1], count);
    }
    fclose(file);
    print_final_contents(trial_call(compilation, inputs));
}

static void answer_exact(const Language *language, char **words) {
    trial_confirm_exact(read_affordable_program(language, words[0]));
}

static void answer_trial(const Language *language, char **words) {
    Signature trial = draw_trial(read_affordable_program(language, words[2]), words);
    for (int i = 0; i < trial.count; i++) {
        fwrite(trial.items[i].before, sizeof(int32_t), (size_t)trial.items[i].size, stdout);
    }
    print_final_contents(trial);
}

static void answer_judge_simplify(const Language *language, char **words) {
    Arena *arena = language->arena;
    uint64_t seed = read_number(words[0], "SEED", UINT64_MAX);
    int64_t most_cost = (int64_t)read_number(words[1], "COST", INT32_MAX);
    Compilation *original = read_valid_program(language, words[2]);
    const char *misfit = judge_misfit(original);
    if (misfit) {
        fail("%s cannot be a simplify test: %s", words[2], misfit);
    }
    Compilation *output =
        read_program(arena, judge_language(arena, language->week), PURPOSE_TRANSLATE, words[3]);
    Judgement judgement = judge_simplify(original, output, most_cost, seed);

    cJSON *answer = cJSON_CreateObject();
    cJSON_AddBoolToObject(answer, "pass", judgement.pass);
    cJSON_AddNumberToObject(answer, "cost", (double)judgement.cost);
    cJSON_AddStringToObject(answer, "why", judgement.why);
    print_answer(answer);
}

static void answer_generate(const Language *language, char **words) {
    const TestKind *kind = generate_find_kind(words[0]);
    uint64_t seed = read_number(words[1], "SEED", UINT64_MAX);
    int count = (int)read_number(words[2], "COUNT", INT32_MAX);
    const char *folder = words[3];
    if (!kind) {
        fail("a test is 'run', 'render' or 'simplify', not '%s'", words[0]);
    }
    if (language->week < kind->first_week) {
        fail("%s tests start in week %d", kind->name, kind->first_week);
    }
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
        fail("cannot make the folder %s: %s", folder, strerror(errno));
    }
    for (int number = 0; number < count; number++) {
        generate_test(language, kind, seed, number, folder);
    }
}

static void answer_shrink(const Language *language, char **words) {
    Compilation *program = read_program(language->arena, language, PURPOSE_RUN, words[0]);
    char **command = words + 1;
    while (*command && strcmp(*command, "--") == 0) {
        command++;
    }
    if (!*command) {
        fail("shrink needs a command");
    }
    Slice smallest = shrink_program(program, (Predicate){spawn_succeeds, command});
    if (!smallest.start) {
        fail("the command does not exit with 0 on %s itself, so there is nothing to keep",
             words[0]);
    }
    fwrite(smallest.start, 1, smallest.length, stdout);
}

static const struct {
    const char *name, *usage;
    int fewest, most;
    void (*answer)(const Language *language, char **words); // the words end with NULL
} queries[] = {
    {"expect", "FILE...", 1, MANY, answer_expect},
    {"signature", "FILE...", 1, MANY, answer_signature},
    {"trial", "SEED moderate|edge|exact|exact-edge FILE", 3, 3, answer_trial},
    {"exact", "FILE", 1, 1, answer_exact},
    {"call", "FILE INPUTS", 2, 2, answer_call},
    {"judge-simplify", "SEED COST ORIGINAL OUTPUT", 4, 4, answer_judge_simplify},
    {"generate", "run|render|simplify SEED COUNT DIR", 4, 4, answer_generate},
    {"shrink", "FILE COMMAND...", 2, MANY, answer_shrink},
    {"freeze", "SEED moderate|edge FILE", 3, 3, answer_freeze},
    {"suspect", "SEED FILE", 2, 2, answer_suspect},
};

int queries_answer(const Language *language, Arguments arguments) {
    int count = arguments.count - 1;
    for (int i = 0; i < COUNT_OF(queries); i++) {
        if (count >= queries[i].fewest && count <= queries[i].most &&
            strcmp(arguments.words[0], queries[i].name) == 0) {
            queries[i].answer(language, arena_copy(language->arena, arguments.words + 1, count,
                                                   count + 1, sizeof(char *)));
            if (fflush(stdout) != 0 || ferror(stdout)) {
                fail("cannot write the answer: %s", strerror(errno));
            }
            return 0;
        }
    }
    for (int i = 0; i < COUNT_OF(queries); i++) {
        fprintf(stderr, "%s uirc [--week N] oracle %s %s\n", i == 0 ? "usage:" : "      ",
                queries[i].name, queries[i].usage);
    }
    return EXIT_FAULT;
}
