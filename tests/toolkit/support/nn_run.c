// Gives each buffer a file through url=, adds an assert that holds, and reads `run`'s output.

#include "support/nn_run.h"

#include "support/files.h"

#include <math.h>

typedef struct {
    Buffers buffers;
    bool is_float[MOST_BUFFERS];
    const char *folder;
    GRand *random;
    Adjust *adjust;
} Setup;

typedef union {
    float real;
    int32_t whole;
    uint32_t bits;
} Word;

static size_t size_of_shape(const char *shape) {
    g_auto(GStrv) lengths = g_strsplit(shape, " ", 0);
    size_t size = 1;
    for (char **length = lengths; *length; length++) {
        size *= g_ascii_strtoull(*length, NULL, 10);
    }
    return size;
}

static gboolean fill_buffer(const GMatchInfo *match, GString *text, void *context) {
    Setup *setup = context;
    g_autofree char *line = g_match_info_fetch(match, 0);
    g_autofree char *shape = g_match_info_fetch(match, 1);
    int slot = setup->buffers.count++;
    assert_true(slot < MOST_BUFFERS);
    size_t size = setup->buffers.sizes[slot] = size_of_shape(shape);
    bool is_float = setup->is_float[slot] = g_str_has_suffix(line, "f32");
    double *numbers = setup->buffers.before[slot] = g_new(double, size);
    setup->buffers.after[slot] = g_new(double, size);
    uint32_t *words = g_new(uint32_t, size);
    for (size_t index = 0; index < size; index++) {
        double drawn = is_float ? g_rand_double_range(setup->random, -1, 1)
                                : g_rand_int_range(setup->random, 0, 3);
        drawn = setup->adjust ? setup->adjust(slot, index, drawn) : drawn;
        Word word = is_float ? (Word){.real = (float)drawn} : (Word){.whole = (int32_t)drawn};
        numbers[index] = is_float ? (double)word.real : word.whole;
        words[index] = GUINT32_TO_LE(word.bits);
    }
    g_autofree char *name = g_strdup_printf("%d.bin", slot);
    assert_true(files_write(toolkit_path(setup->folder, name), (const char *)words,
                            size * sizeof *words, NULL));
    g_free(words);
    g_string_append_printf(text, "%s url=%s", line, name);
    return FALSE;
}

static void read_output(Setup *setup, char *text) {
    for (int slot = 0; slot < setup->buffers.count; slot++) {
        for (size_t index = 0; index < setup->buffers.sizes[slot]; index++) {
            assert_int_equal(g_ascii_strtoull(text, &text, 10), slot);
            Word word = {.bits = (uint32_t)g_ascii_strtoull(text, &text, 16)};
            setup->buffers.after[slot][index] =
                setup->is_float[slot] ? (double)word.real : word.whole;
        }
    }
    assert_string_equal(text, "\n");
}

Buffers nn_run(const char *program, Adjust *adjust) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Setup setup = {.folder = toolkit_folder(), .random = random, .adjust = adjust};
    g_autoptr(GRegex) buffer = g_regex_new("buffer \\[(.*)\\] .*", 0, 0, NULL);
    g_autofree char *filled =
        g_regex_replace_eval(buffer, program, -1, 0, 0, fill_buffer, &setup, NULL);
    g_autofree char *text = g_strconcat(filled, "%check = assert (after 0 %done) 0\n", NULL);
    const char *path = toolkit_write(setup.folder, "program.uir", text);
    Process compiled = RUN(toolkit_uirc(), "run", path);
    Process interpreted = RUN(toolkit_uirc(), "--interpret", "run", path);
    assert_exit(compiled, 0);
    assert_true(g_str_equal(compiled.out.bytes, interpreted.out.bytes));
    read_output(&setup, compiled.out.bytes);
    process_free(&compiled);
    process_free(&interpreted);
    return setup.buffers;
}

Process nn_model(const char *words) {
    g_auto(GStrv) split = g_strsplit(words, " ", 0);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, toolkit_uirc(), "model", NULL);
    g_strv_builder_addv(builder, (const char **)split);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    return toolkit_run_in(NULL, (const char *const *)command);
}

Buffers nn_run_model(const char *words, Adjust *adjust) {
    Process model = nn_model(words);
    assert_exit(model, 0);
    Buffers buffers = nn_run(model.out.bytes, adjust);
    process_free(&model);
    return buffers;
}

void nn_expect(const Buffers *buffers, int slot, size_t index, double expected) {
    assert_true(slot < buffers->count && index < buffers->sizes[slot]);
    double came = buffers->after[slot][index];
    if (!(fabs(came - expected) <= 1e-5 * fmax(1, fabs(expected)))) {
        fail_msg("element %zu of buffer %d is %.9g, not %.9g", index, slot, came, expected);
    }
}

void buffers_free(Buffers *buffers) {
    for (int slot = 0; slot < buffers->count; slot++) {
        g_free(buffers->before[slot]);
        g_free(buffers->after[slot]);
    }
}
