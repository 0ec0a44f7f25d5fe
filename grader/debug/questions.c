// `freeze`, `suspect` and `shrink`: docs/oracle.md has their forms.

#include "debug/questions.h"

#include "support/files.h"

#include <inttypes.h>

#define MOST_BYTES (256 * MEBIBYTE)

static GString *ask(const Oracle *oracle, const char *query, const char *const *arguments,
                    GError **error) {
    Output reply;
    size_t count = g_strv_length((char **)arguments);
    if (!oracle_ask(oracle, query, arguments, count, MOST_BYTES, &reply, error)) {
        return NULL;
    }
    GString *text = g_string_new_len(reply.bytes, (gssize)reply.length);
    g_free(reply.bytes);
    return text;
}

bool questions_outcome(const Oracle *oracle, Kind kind, const char *file, Answer *answer,
                       GError **error) {
    return (kind_runs(kind) ? oracle_expect : oracle_signature)(oracle, &file, 1, answer, error);
}

GString *questions_freeze(const Oracle *oracle, uint64_t seed, bool edge_values, const char *file,
                          GError **error) {
    g_autofree char *number = g_strdup_printf("%" PRIu64, seed);
    return ask(oracle, "freeze",
               (const char *const[]){number, edge_values ? "edge" : "moderate", file, NULL}, error);
}

cJSON *questions_suspect(const Oracle *oracle, uint64_t seed, const char *file, GError **error) {
    g_autofree char *number = g_strdup_printf("%" PRIu64, seed);
    g_autoptr(GString) reply =
        ask(oracle, "suspect", (const char *const[]){number, file, NULL}, error);
    cJSON *answer = reply ? cJSON_ParseWithLength(reply->str, reply->len) : NULL;
    if (reply && !answer) {
        error_set(error, "the oracle's answer to `suspect` is not JSON; rebuild with make");
    }
    return answer;
}

GString *questions_shrink(const Oracle *oracle, const char *file, const char *const *command,
                          GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, file);
    g_strv_builder_addv(builder, (const char **)command);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return ask(oracle, "shrink", (const char *const *)words, error);
}
