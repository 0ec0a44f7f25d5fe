// Runs `uirc --week N oracle QUERY ...` and reads its answers.

#include "support/oracle.h"

#include "support/files.h"
#include "support/json_file.h"
#include "support/text.h"

#include <inttypes.h>
#include <stdio.h>

enum { FILES_A_QUERY = 256, NUMBER_BYTES = 24 };

#define ANSWER_BYTES (256 * MEBIBYTE)

Outcome outcome_as_named(Outcome outcome) {
    return outcome == OUTCOME_VALID ? OUTCOME_MATCH : outcome;
}

const char *outcome_name(Outcome outcome) {
    static const char *const names[] = {"MATCH", "MISMATCH", "REJECTED", "OVERBUDGET", "VALID"};
    return names[outcome];
}

bool oracle_ask(const Oracle *oracle, const char *query, const char *const *arguments, size_t count,
                size_t most_bytes, Output *reply, GError **error) {
    char week[NUMBER_BYTES];
    snprintf(week, sizeof week, "%d", oracle->week);
    const char *const opening[] = {oracle->reference, "--week", week, "oracle", query};
    g_autofree const char **words = g_new0(const char *, G_N_ELEMENTS(opening) + count + 1);
    memcpy(words, opening, sizeof opening);
    memcpy(words + G_N_ELEMENTS(opening), arguments, count * sizeof *arguments);

    Process process = process_run(&(ProcessSpec){
        .arguments = words,
        .limits = {.seconds = oracle->seconds > 0 ? oracle->seconds : 300,
                   .memory = 8192 * MEBIBYTE,
                   .output = most_bytes},
        .sandbox = oracle->sandbox,
    });
    bool succeeded = process_succeeded(&process);
    if (succeeded) {
        *reply = (Output){g_steal_pointer(&process.out.bytes), process.out.length};
    } else {
        g_autofree char *ending = process_describe(&process);
        g_autofree char *said = text_excerpt(process.err.bytes, process.err.length);
        error_set(error, "`%s oracle %s` %s%s%s", oracle->reference, query, ending,
                  *said ? "\n" : "", said);
    }
    process_free(&process);
    return succeeded;
}

static bool unreadable(const char *query, GError **error) {
    return error_set(error, "cannot understand the oracle's answer to `%s`; rebuild with make",
                     query);
}

static int integer_field(const cJSON *object, const char *key) {
    const cJSON *item = json_field(object, key);
    return cJSON_IsNumber(item) ? item->valueint : 0;
}

static Array read_array(const cJSON *object) {
    const char *dtype = json_text(object, "dtype");
    Array array = {
        .slot = integer_field(object, "slot"),
        .dtype = g_str_equal(dtype, "f32")    ? DTYPE_F32
                 : g_str_equal(dtype, "bool") ? DTYPE_BOOL
                                              : DTYPE_I32,
        .count = 1,
        .written = cJSON_IsTrue(json_field(object, "written")),
    };
    const cJSON *shape = json_field(object, "shape");
    for (const cJSON *axis = shape ? shape->child : NULL; axis && array.rank < MOST_AXES;
         axis = axis->next) {
        array.shape[array.rank++] = (size_t)axis->valueint;
        array.count *= (size_t)axis->valueint;
    }
    return array;
}

static bool read_answer(Span line, Answer *answer) {
    cJSON *object = cJSON_ParseWithLength(line.start, line.length);
    const cJSON *arrays = json_field(object, "arrays");
    *answer = (Answer){
        .line = integer_field(object, "line"),
        .why = g_strdup(json_text(object, "why")),
        .arrays = g_new(Array, (size_t)cJSON_GetArraySize(arrays)),
        .output = g_strdup(json_text(object, "stdout")),
    };
    const cJSON *array;
    cJSON_ArrayForEach(array, arrays) {
        answer->arrays[answer->array_count++] = read_array(array);
    }
    while (answer->outcome < OUTCOME_COUNT &&
           !g_str_equal(outcome_name(answer->outcome), json_text(object, "outcome"))) {
        answer->outcome++;
    }
    cJSON_Delete(object);
    return answer->outcome < OUTCOME_COUNT;
}

static bool ask_about_files(const Oracle *oracle, const char *query, const char *const *files,
                            size_t count, Answer *answers, GError **error) {
    memset(answers, 0, count * sizeof *answers);
    for (size_t done = 0; done < count;) {
        size_t end = MIN(count, done + FILES_A_QUERY);
        Output reply;
        if (!oracle_ask(oracle, query, files + done, end - done, ANSWER_BYTES, &reply, error)) {
            return false;
        }
        Span rest = {reply.bytes, reply.length}, line;
        while (done < end && text_next_line(&rest, &line) && read_answer(line, &answers[done])) {
            done++;
        }
        g_free(reply.bytes);
        if (done < end) {
            return unreadable(query, error);
        }
    }
    return true;
}

bool oracle_expect(const Oracle *oracle, const char *const *files, size_t count, Answer *answers,
                   GError **error) {
    return ask_about_files(oracle, "expect", files, count, answers, error);
}

bool oracle_signature(const Oracle *oracle, const char *const *files, size_t count, Answer *answers,
                      GError **error) {
    return ask_about_files(oracle, "signature", files, count, answers, error);
}

static uint32_t *ask_for_trial(const Oracle *oracle, const char *file, const Answer *signature,
                               uint64_t seed, const char *kind, GError **error) {
    g_autofree char *seed_text = g_strdup_printf("%" PRIu64, seed);
    const char *const arguments[] = {seed_text, kind, file};
    size_t bytes = 2 * answer_element_count(signature) * sizeof(uint32_t);
    Output reply;
    if (!oracle_ask(oracle, "trial", arguments, G_N_ELEMENTS(arguments), MAX(bytes, MEBIBYTE),
                    &reply, error)) {
        return NULL;
    }
    if (reply.length != bytes) {
        g_clear_pointer(&reply.bytes, g_free);
        unreadable("trial", error);
    }
    return (uint32_t *)(void *)reply.bytes;
}

uint32_t *oracle_trial(const Oracle *oracle, const char *file, const Answer *signature,
                       uint64_t seed, bool edge_values, GError **error) {
    return ask_for_trial(oracle, file, signature, seed, edge_values ? "edge" : "moderate", error);
}

uint32_t *oracle_exact_trial(const Oracle *oracle, const char *file, const Answer *signature,
                             uint64_t seed, bool edge_values, GError **error) {
    return ask_for_trial(oracle, file, signature, seed, edge_values ? "exact-edge" : "exact",
                         error);
}

bool oracle_confirm_exact(const Oracle *oracle, const char *file, GError **error) {
    Output reply = {0};
    bool succeeded = oracle_ask(oracle, "exact", &file, 1, MEBIBYTE, &reply, error);
    g_free(reply.bytes);
    return succeeded;
}

bool oracle_judge_simplify(const Oracle *oracle, uint64_t seed, long cost, const char *original,
                           const char *output, char **why_not, GError **error) {
    g_autofree char *seed_text = g_strdup_printf("%" PRIu64, seed);
    g_autofree char *cost_text = g_strdup_printf("%ld", cost);
    const char *const arguments[] = {seed_text, cost_text, original, output};
    Output reply;
    if (!oracle_ask(oracle, "judge-simplify", arguments, G_N_ELEMENTS(arguments), MEBIBYTE, &reply,
                    error)) {
        return false;
    }
    cJSON *object = cJSON_ParseWithLength(reply.bytes, reply.length);
    const cJSON *pass = json_field(object, "pass");
    bool understood = cJSON_IsBool(pass);
    *why_not = cJSON_IsFalse(pass) ? g_strdup(json_text(object, "why")) : NULL;
    cJSON_Delete(object);
    g_free(reply.bytes);
    return understood || unreadable("judge-simplify", error);
}

bool oracle_generate(const Oracle *oracle, const char *kind, uint64_t seed, int count,
                     const char *folder, GError **error) {
    g_autofree char *seed_text = g_strdup_printf("%" PRIu64, seed);
    g_autofree char *count_text = g_strdup_printf("%d", count);
    const char *const arguments[] = {kind, seed_text, count_text, folder};
    Output reply = {0};
    bool succeeded =
        oracle_ask(oracle, "generate", arguments, G_N_ELEMENTS(arguments), MEBIBYTE, &reply, error);
    g_free(reply.bytes);
    return succeeded;
}

size_t answer_element_count(const Answer *answer) {
    size_t count = 0;
    for (size_t index = 0; index < answer->array_count; index++) {
        count += answer->arrays[index].count;
    }
    return count;
}

void answer_free(Answer *answer) {
    g_free(answer->why);
    g_free(answer->arrays);
    g_free(answer->output);
    *answer = (Answer){0};
}
