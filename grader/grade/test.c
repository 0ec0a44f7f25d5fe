// Reads what a test's name and opening comments say about it.

#include "grade/test.h"

#include "support/files.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define COUNT_WORDS "(shared_)?loaded|stored|shared|transactions|conflicts|span|launches|scratch"

enum { HEADER_BYTES = 4096, MOST_MEBIBYTES = 128 };

Outcome test_outcome_of_name(const char *file_name, const char **stem) {
    for (Outcome outcome = OUTCOME_MISMATCH; outcome <= OUTCOME_OVERBUDGET; outcome++) {
        size_t length = strlen(outcome_name(outcome));
        if (g_ascii_strncasecmp(file_name, outcome_name(outcome), length) == 0 &&
            file_name[length] == '_') {
            *stem = file_name + length + 1;
            return outcome;
        }
    }
    *stem = file_name;
    return OUTCOME_MATCH;
}

static void read_name(Test *test, const char *name) {
    test->name = text_safe_line(name);
    const char *slash = strrchr(test->name, '/');
    const char *file_name = slash ? slash + 1 : test->name, *stem;
    test->outcome = test_outcome_of_name(file_name, &stem);
    int folder_length = (int)(file_name - test->name);
    int stem_length = (int)(strlen(stem) - strlen(".uir"));
    test->group = test->week == 0
                      ? g_strdup(name)
                      : g_strdup_printf("%.*s%.*s", folder_length, test->name, stem_length, stem);
}

// Reads a comment such as "line: 3". Returns whether it is one.
static bool read_directive(const char *comment, const char *key, long *value) {
    if (!g_str_has_prefix(comment, key)) {
        return false;
    }
    const char *digits = comment + strlen(key);
    guint64 number;
    if (!g_ascii_string_to_unsigned(digits + strspn(digits, " \t"), 10, 0, G_MAXLONG, &number,
                                    NULL)) {
        return false;
    }
    *value = (long)number;
    return true;
}

static bool read_limit(const char *comment, Test *test) {
    long most;
    if (read_directive(comment, "code:", &most)) {
        test->code = (CountLimit){true, (uint64_t)most};
        return true;
    }
    for (GpuCount count = 0; count < COUNT_KINDS; count++) {
        g_autofree char *key = g_strconcat(count_name(count), ":", NULL);
        if (read_directive(comment, key, &most)) {
            test->limits[count] = (CountLimit){true, (uint64_t)most};
            return true;
        }
    }
    return false;
}

static bool read_targets(const char *comment, Test *test) {
    if (!g_str_has_prefix(comment, "targets:")) {
        return false;
    }
    g_auto(GStrv) words = g_strsplit_set(comment + strlen("targets:"), " \t,", -1);
    unsigned targets = 0;
    for (char **word = words; *word; word++) {
        if (**word && !kind_is_gpu(kind_named(*word))) {
            return false;
        }
        targets |= **word ? 1U << kind_named(*word) : 0;
    }
    test->targets = targets;
    return targets != 0;
}

static void read_header(Test *test, Span header) {
    text_skip_byte_order_mark(&header);
    long line_at_fault = 0;
    for (Span line; text_next_line(&header, &line) && (line.length == 0 || *line.start == '#');) {
        g_autofree char *text = text_excerpt(line.start, line.length);
        const char *comment = text + strspn(text, "# \t");
        bool is_directive = read_directive(comment, "line:", &line_at_fault) ||
                            read_directive(comment, "cost:", &test->cost) ||
                            read_limit(comment, test) || read_targets(comment, test);
        // A directive that is almost right must not pass for a description.
        // In an outside test, "line:" or "cost:" may well open one.
        const char *near_miss =
            test->week > 0 ? "^(line|cost|code|targets?|" COUNT_WORDS ") *:" : "^(stored|scratch):";
        if (!is_directive && !test->result.summary &&
            g_regex_match_simple(near_miss, comment, G_REGEX_CASELESS, 0)) {
            test->result = result_new(STATUS_GRADER_ERROR,
                                      "a directive is a lower-case word, a colon and a plain "
                                      "number; or `targets:` and some of cuda, wgsl and webgpu");
            result_came(&test->result, "# %s", comment);
        }
        if (!is_directive && !test->description && *comment) {
            test->description = g_strdup(comment);
        }
    }
    test->line = (int)MIN(line_at_fault, G_MAXINT);
}

static bool read_file(Test *test, GError **error) {
    int file = open(test->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    char header[HEADER_BYTES];
    ssize_t length =
        file >= 0 && fstat(file, &status) == 0 ? read(file, header, sizeof header) : -1;
    int cause = errno;
    if (file >= 0) {
        close(file);
    }
    if (length < 0) {
        return error_set(error, "cannot read %s: %s", test->path, g_strerror(cause));
    }
    test->size = (size_t)status.st_size;
    if (!S_ISREG(status.st_mode) || test->size > MOST_MEBIBYTES * MEBIBYTE) {
        return error_set(error, "%s: a test must be a plain file of at most %d MiB", test->path,
                         MOST_MEBIBYTES);
    }
    read_header(test, (Span){header, (size_t)length});
    return true;
}

Test *test_read(const char *path, const char *name, Kind kind, int week, GError **error) {
    Test *test = g_new(Test, 1);
    *test = (Test){.path = g_strdup(path), .kind = kind, .week = week, .cost = NO_COST};
    read_name(test, name);
    if (!read_file(test, error)) {
        test_free(test);
        return NULL;
    }
    return test;
}

bool test_is_of_its_kind(const Test *test) {
    unsigned targets = test->targets ? test->targets : 1U << KIND_CUDA;
    return !kind_is_gpu(test->kind) || (targets & 1U << test->kind);
}

GpuJob test_gpu_job(const Test *test, uint64_t seed) {
    GpuJob job = {.target = test->kind == KIND_CUDA ? GPU_CUDA : GPU_WGSL,
                  .program = test->path,
                  .seed = test_seed(test, seed)};
    memcpy(job.limits, test->limits, sizeof job.limits);
    return job;
}

uint64_t test_seed(const Test *test, uint64_t seed) {
    // A real hash: one test's inputs must not give away a secret seed.
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    uint64_t digest[4] = {GUINT64_TO_LE(seed)};
    gsize length = sizeof digest;
    g_checksum_update(hash, (const guchar *)digest, sizeof seed);
    g_checksum_update(hash, (const guchar *)test->name, -1);
    g_checksum_get_digest(hash, (guint8 *)digest, &length);
    return GUINT64_FROM_LE(digest[0]);
}

bool test_is_secret(const Test *test) {
    return test->hidden || test->generated;
}

void test_free(void *pointer) {
    Test *test = pointer;
    g_free(test->name);
    g_free(test->path);
    g_free(test->group);
    g_free(test->description);
    g_free(test->command);
    g_free(test->pass_key);
    answer_free(&test->answer);
    result_free(&test->result);
    g_free(test);
}
