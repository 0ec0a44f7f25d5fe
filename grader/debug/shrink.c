// The oracle proposes candidates, and runs `uirlab explain --still-fails ORDER CANDIDATE` on each.
// The order is a file that tells that second uirlab which compiler to run and what to look for.

#include "debug/shrink.h"

#include "debug/questions.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/json_file.h"

#include <inttypes.h>

enum {
    ORDER_FORMAT = 1,
    FREEZE_ATTEMPTS = 8,
    MOST_SECONDS = 120, // after these, every candidate is turned down, and the best so far is kept
    HANG_SECONDS = 2,   // a candidate that runs this long counts as hanging too
};

// The first two attempts are the inputs that the grader itself used.
Specimen *shrink_freeze(const Specimen *specimen, const Target *target) {
    if (specimen->kind != KIND_RENDER || !specimen_has_wrong_values(specimen)) {
        return NULL;
    }
    g_autofree char *path = specimen_file(specimen, target, NULL);
    uint64_t seed = test_seed(&(Test){.name = specimen->name}, target->options.seed);
    for (uint64_t attempt = 0; path && attempt < FREEZE_ATTEMPTS; attempt++) {
        g_autoptr(GString) text =
            questions_freeze(&target->oracle, seed + attempt / 2, attempt % 2, path, NULL);
        if (!text) {
            break;
        }
        g_autoptr(Specimen) frozen =
            specimen_new(specimen->name, KIND_RENDER, text->str, text->len);
        frozen->frozen = true;
        specimen_judge(frozen, target);
        if (specimen_has_wrong_values(frozen)) {
            return g_steal_pointer(&frozen);
        }
        if (frozen->result.status != STATUS_PASS) {
            break;
        }
    }
    return NULL;
}

static void add_number(cJSON *order, const char *key, uint64_t number) {
    g_autofree char *text = g_strdup_printf("%" PRIu64, number); // JSON's own would be rounded
    cJSON_AddStringToObject(order, key, text);
}

static bool write_order(const char *path, const Specimen *specimen, const Target *target,
                        GError **error) {
    g_autoptr(cJSON) order = json_file_new(ORDER_FORMAT);
    g_autofree char *symptom = specimen_symptom(specimen);
    add_number(order, "week", (uint64_t)target->options.week);
    add_number(order, "seed", target->options.seed);
    add_number(order, "deadline",
               (uint64_t)(g_get_monotonic_time() / G_USEC_PER_SEC + MOST_SECONDS));
    cJSON_AddStringToObject(order, "compiler", target->submission.compiler);
    cJSON_AddStringToObject(order, "folder", target->submission.folder);
    cJSON_AddStringToObject(order, "name", specimen->name);
    cJSON_AddStringToObject(order, "symptom", symptom);
    cJSON_AddNumberToObject(order, "kind", specimen->kind);
    cJSON_AddNumberToObject(order, "frozen", specimen->frozen);
    return json_file_write(path, order, error);
}

// A rewritten program has lost its `# line:` comment, without which any line would do.
static void name_line_at_fault(Specimen *candidate, const Target *target) {
    g_autoptr(GRegex) directive =
        g_regex_new("^# *line:.*\n", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *bare =
        g_regex_replace_literal(directive, candidate->text->str, -1, 0, "", 0, NULL);
    g_string_printf(candidate->text, "\n%s", bare);
    g_autofree char *path = specimen_file(candidate, target, NULL);
    Answer answer = {0};
    if (path && questions_outcome(&target->oracle, candidate->kind, path, &answer, NULL)) {
        g_string_printf(candidate->text, "# line: %d\n%s", answer.line, bare);
    }
    answer_free(&answer);
}

// A smaller test keeps its cost or its limits, which may then be out of anyone's reach.
static bool is_fair(const Specimen *candidate, const Target *target) {
    Target reference = *target;
    reference.options.compiler = target->course->reference;
    g_autoptr(Specimen) copy =
        specimen_new(candidate->name, candidate->kind, candidate->text->str, candidate->text->len);
    specimen_judge(copy, &reference);
    return copy->result.status == STATUS_PASS;
}

static bool shows(Specimen *candidate, const char *symptom, const Target *target) {
    if (g_str_has_suffix(symptom, "not its line")) {
        name_line_at_fault(candidate, target);
    }
    Target hasty = *target;
    if (g_str_has_prefix(symptom, status_name(STATUS_TIMEOUT))) {
        hasty.options.limits.seconds = HANG_SECONDS;
        specimen_judge(candidate, &hasty);
        return candidate->result.status == STATUS_TIMEOUT;
    }
    specimen_judge(candidate, target);
    g_autofree char *own = specimen_symptom(candidate);
    bool has_bar = candidate->kind == KIND_SIMPLIFY || specimen_is_wasteful(candidate);
    return g_str_equal(own, symptom) && (!has_bar || is_fair(candidate, target));
}

bool shrink_still_fails(const char *order_path, const char *candidate_path, GError **error) {
    g_autoptr(cJSON) order = json_file_read(order_path, ORDER_FORMAT, error);
    const char *deadline = json_string(order, "deadline"), *name = json_string(order, "name");
    const char *symptom = json_string(order, "symptom");
    int kind = json_count(order, "kind");
    if (!deadline || !name || !symptom || kind < 0 || kind >= KIND_COUNT ||
        g_get_monotonic_time() / G_USEC_PER_SEC > g_ascii_strtoll(deadline, NULL, 10)) {
        return false;
    }
    const TargetWords words = {.week = (char *)json_string(order, "week"),
                               .compiler = (char *)json_string(order, "compiler"),
                               .seed = (char *)json_string(order, "seed")};
    g_autoptr(Target) target = target_open(&words, json_string(order, "folder"), 0, error);
    g_autofree char *text = NULL;
    gsize length;
    if (!target || !g_file_get_contents(candidate_path, &text, &length, error)) {
        return false;
    }
    g_autoptr(Specimen) candidate = specimen_new(name, (Kind)kind, text, length);
    candidate->frozen = json_count(order, "frozen") == 1;
    return shows(candidate, symptom, target);
}

Specimen *shrink_as_it_is(const Specimen *specimen, const Target *target, GError **error) {
    g_autofree char *order = g_build_filename(target->scratch, "order.json", NULL);
    g_autofree char *path = specimen_file(specimen, target, error);
    if (!path || !write_order(order, specimen, target, error)) {
        return NULL;
    }
    g_autofree char *uirlab = files_beside_program("uirlab");
    // After Ctrl-C the second uirlab is killed, so its temporary files must be among ours.
    g_autofree char *temporary = g_strconcat("TMPDIR=", target->scratch, NULL);
    const char *const command[] = {"env", temporary, uirlab, "explain", ("--" SHRINK_OPTION),
                                   order, NULL};
    g_autoptr(GError) refusal = NULL;
    g_autoptr(GString) text = questions_shrink(&target->oracle, path, command, &refusal);
    if (!text) {
        const char *unlike = specimen->home ? "it does not fail in the same way without its files"
                                            : "a copy of it did not fail in the same way";
        bool is_unlike = strstr(refusal->message, "nothing to keep");
        error_set(error, "%s", is_unlike ? unlike : refusal->message);
        return NULL;
    }
    g_autoptr(Specimen) small = specimen_new(specimen->name, specimen->kind, text->str, text->len);
    g_autofree char *symptom = specimen_symptom(specimen);
    small->frozen = specimen->frozen;
    if (!shows(small, symptom, target)) {
        error_set(error, interrupt_signal() ? "interrupted" : "it fails only some of the time");
        return NULL;
    }
    return g_steal_pointer(&small);
}

// Frozen inputs go first: they fail every time, and the shrinker can work with their values.
Specimen *shrink_specimen(const Specimen *specimen, const Target *target, GError **error) {
    g_autoptr(Specimen) frozen = specimen->frozen ? NULL : shrink_freeze(specimen, target);
    g_autoptr(Specimen) small = shrink_as_it_is(frozen ? frozen : specimen, target, error);
    Specimen *small_frozen = small && !small->frozen ? shrink_freeze(small, target) : NULL;
    return small_frozen ? small_frozen : g_steal_pointer(&small);
}
