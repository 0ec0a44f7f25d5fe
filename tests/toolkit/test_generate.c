// `uirlab generate`, on the tiny model that it makes from a seed.

#include "generate/safetensors.h"
#include "generate/sampler.h"
#include "support/toolkit.h"

#include <math.h>

#define PROMPT "the cat is on the mat"

// What the tiny model's logits hash to after PROMPT, for 24 tokens. It is the same on every
// machine.
#define LOGITS "logits       4ba668f4ac76565d"

enum { PROMPT_TOKENS = 12, MOST_TOKENS = 64, WIDTH = 32, HEADS = 2, DEPTH = WIDTH / HEADS };

static const char *tiny;

#define GENERATE(model, ...) RUN(toolkit_uirlab(), "generate", "--model", model, __VA_ARGS__)

static int make_tiny(G_GNUC_UNUSED void **state) {
    g_setenv("UIRLAB_CACHE", toolkit_folder(), TRUE);
    tiny = toolkit_folder();
    Process made = RUN(toolkit_uirlab(), "generate", "--make-tiny", tiny);
    int status = made.code;
    process_free(&made);
    return status;
}

// A copy of the tiny model, changed by a shell command that is run in its folder.
static const char *edited(const char *edit) {
    const char *folder = toolkit_folder();
    g_autofree char *script = g_strconcat("cp \"$0\"/* .; export LC_ALL=C; ", edit, NULL);
    Process shell = RUN_IN(folder, "sh", "-ec", script, tiny);
    assert_exit(shell, 0);
    process_free(&shell);
    return folder;
}

static char *stdout_of(Process process) {
    assert_exit(process, 0);
    char *text = g_strdup(g_strchomp(process.out.bytes));
    process_free(&process);
    return text;
}

static void assert_prints(Process process, const char *expected) {
    g_autofree char *text = stdout_of(process);
    assert_string_equal(text, expected);
}

static void assert_refused(Process process, const char *message) {
    assert_exit(process, 2);
    assert_contains(process.err.bytes, message);
    assert_string_equal(process.out.bytes, "");
    process_free(&process);
}

// ---- GPT-2 as its paper has it: in doubles, from the publisher's layout, and with no cache.

typedef double Row[4 * WIDTH];

static float *read_weight(const Safetensors *file, const char *prefix, const char *name,
                          const char *part) {
    g_autofree char *whole = g_strconcat(prefix, name, ".", part, NULL);
    const Tensor *tensor = safetensors_find(file, whole);
    assert_non_null(tensor);
    float *numbers = g_new(float, tensor->count);
    assert_true(safetensors_read(file, tensor, 0, tensor->count, numbers, NULL));
    return numbers;
}

static void normalise(const Safetensors *file, const char *prefix, const char *name, const Row x,
                      Row y) {
    g_autofree float *gain = read_weight(file, prefix, name, "weight");
    g_autofree float *bias = read_weight(file, prefix, name, "bias");
    double mean = 0, variance = 0;
    for (int i = 0; i < WIDTH; i++) {
        mean += x[i] / WIDTH;
    }
    for (int i = 0; i < WIDTH; i++) {
        variance += (x[i] - mean) * (x[i] - mean) / WIDTH;
    }
    for (int i = 0; i < WIDTH; i++) {
        y[i] = (x[i] - mean) / sqrt(variance + 1e-5) * gain[i] + bias[i];
    }
}

// Adds to y.
static void linear(const Safetensors *file, const char *prefix, const char *name, int in, int out,
                   const Row x, Row y) {
    g_autofree float *weight = read_weight(file, prefix, name, "weight");
    g_autofree float *bias = read_weight(file, prefix, name, "bias");
    for (int j = 0; j < out; j++) {
        y[j] += bias[j];
        for (int k = 0; k < in; k++) {
            y[j] += x[k] * weight[k * out + j];
        }
    }
}

static void attend(Row *qkv, int position, int head, Row mixed) {
    double shares[MOST_TOKENS], total = 0;
    for (int j = 0; j <= position; j++) {
        double score = 0;
        for (int d = head * DEPTH; d < (head + 1) * DEPTH; d++) {
            score += qkv[position][d] * qkv[j][WIDTH + d];
        }
        total += shares[j] = exp(score / sqrt(DEPTH));
    }
    for (int j = 0; j <= position; j++) {
        for (int d = head * DEPTH; d < (head + 1) * DEPTH; d++) {
            mixed[d] += shares[j] / total * qkv[j][2 * WIDTH + d];
        }
    }
}

static void run_layer(const Safetensors *file, const char *prefix, Row *x, int count) {
    Row qkv[MOST_TOKENS] = {0};
    for (int t = 0; t < count; t++) {
        Row normal, mixed = {0}, hidden = {0};
        normalise(file, prefix, "ln_1", x[t], normal);
        linear(file, prefix, "attn.c_attn", WIDTH, 3 * WIDTH, normal, qkv[t]);
        for (int head = 0; head < HEADS; head++) {
            attend(qkv, t, head, mixed);
        }
        linear(file, prefix, "attn.c_proj", WIDTH, WIDTH, mixed, x[t]);
        normalise(file, prefix, "ln_2", x[t], normal);
        linear(file, prefix, "mlp.c_fc", WIDTH, 4 * WIDTH, normal, hidden);
        for (int i = 0; i < 4 * WIDTH; i++) {
            double h = hidden[i];
            hidden[i] = h / 2 * (1 + tanh(sqrt(2 / G_PI) * (h + 0.044715 * h * h * h)));
        }
        linear(file, prefix, "mlp.c_proj", 4 * WIDTH, WIDTH, hidden, x[t]);
    }
}

// Each token from `first` on must be the likeliest after those before it.
static void assert_greedy(const char *folder, const char *printed, int first) {
    g_auto(GStrv) words = g_strsplit(printed, " ", 0);
    int count = (int)g_strv_length(words), ids[MOST_TOKENS];
    assert_in_range(count, first + 1, MOST_TOKENS);
    g_autoptr(Safetensors) file = safetensors_open(toolkit_path(folder, "model.safetensors"), NULL);
    g_autofree float *tokens = read_weight(file, "", "wte", "weight");
    g_autofree float *positions = read_weight(file, "", "wpe", "weight");
    Row x[MOST_TOKENS];
    for (int t = 0; t < count; t++) {
        ids[t] = (int)g_ascii_strtoll(words[t], NULL, 10);
        for (int i = 0; i < WIDTH; i++) {
            x[t][i] = (double)tokens[ids[t] * WIDTH + i] + positions[t * WIDTH + i];
        }
    }
    run_layer(file, "h.0.", x, count);
    run_layer(file, "h.1.", x, count);
    for (int t = first; t < count; t++) {
        Row last;
        normalise(file, "", "ln_f", x[t - 1], last);
        int best = 0;
        double best_logit = -INFINITY;
        for (int id = 0; id < (int)safetensors_find(file, "wte.weight")->shape[0]; id++) {
            double logit = 0;
            for (int i = 0; i < WIDTH; i++) {
                logit += last[i] * tokens[id * WIDTH + i];
            }
            best = logit > best_logit ? id : best;
            best_logit = fmax(logit, best_logit);
        }
        assert_int_equal(ids[t], best);
    }
}

// ---- The tests

static void greedy_tokens_are_those_of_the_plain_model(G_GNUC_UNUSED void **state) {
    for (const char *const *threads = (const char *const[]){"1", "2", NULL}; *threads; threads++) {
        Process process = GENERATE(tiny, "--ids", "--tokens", "24", "-j", *threads, PROMPT);
        assert_contains(process.err.bytes, LOGITS);
        assert_contains(process.err.bytes, "tokens per second");
        g_autofree char *ids = stdout_of(process);
        assert_greedy(tiny, ids, PROMPT_TOKENS);
    }
}

// Week 6's plain loops write the whole cache in each call, and inline every layer.
static void a_plain_compiler_gives_the_same_bits(G_GNUC_UNUSED void **state) {
    Process process = GENERATE(tiny, "--compiler", toolkit_uirc(), "--week", "6", "--check",
                               "--tokens", "24", PROMPT);
    assert_exit(process, 0);
    assert_contains(process.err.bytes, LOGITS ", equal to the reference's");
    assert_true(g_str_has_prefix(process.out.bytes, PROMPT));
    assert_true(g_utf8_validate(process.out.bytes, (gssize)strlen(process.out.bytes), NULL));
    process_free(&process);
}

static void changed_weights_are_converted_again(G_GNUC_UNUSED void **state) {
    const char *folder = edited("true"), *other = toolkit_folder();
    g_autofree char *before = stdout_of(GENERATE(folder, "--ids", "--tokens", "24", PROMPT));
    g_free(stdout_of(RUN(toolkit_uirlab(), "generate", "--make-tiny", other, "--seed", "2")));
    g_free(stdout_of(RUN_IN(folder, "sh", "-ec",
                            "touch -r model.safetensors \"$0\"/*; cp -p \"$0\"/* .", other)));
    g_autofree char *after = stdout_of(GENERATE(folder, "--ids", "--tokens", "24", PROMPT));
    assert_string_not_equal(before, after);
    assert_greedy(folder, after, PROMPT_TOKENS);
}

// A model that was deleted long ago, and one that was used yesterday. The files are sparse.
static void converting_makes_room_in_the_cache(G_GNUC_UNUSED void **state) {
    const char *cache = toolkit_path(g_getenv("UIRLAB_CACHE"), "weights-format-1");
    const char *script = "mkdir -p \"$0\"; cd \"$0\"; truncate -s 1100M old recent;"
                         "touch -d '1 year ago' old; touch -d yesterday recent";
    g_free(stdout_of(RUN("sh", "-ec", script, cache)));
    g_free(stdout_of(GENERATE(edited("true"), "--tokens", "24", PROMPT)));
    assert_false(g_file_test(toolkit_path(cache, "old"), G_FILE_TEST_EXISTS));
    assert_true(g_file_test(toolkit_path(cache, "recent"), G_FILE_TEST_EXISTS));
}

// The value of any 16 bits, by IEEE 754's rule for a float with so many bits of fraction.
static double value_of(int bits, int fraction_bits) {
    int top = (1 << (15 - fraction_bits)) - 1, unit = 1 << fraction_bits;
    int exponent = bits / unit & top, fraction = bits % unit;
    double size = exponent == top ? (fraction ? NAN : INFINITY)
                                  : ldexp(fraction + (exponent > 0 ? unit : 0),
                                          MAX(exponent, 1) - top / 2 - fraction_bits);
    return bits >> 15 ? -size : size;
}

static void every_float_of_16_bits_widens_exactly(G_GNUC_UNUSED void **state) {
    enum { COUNT = 1 << 16, FIRST = 3 };
    const char *path = toolkit_path(toolkit_folder(), "all.safetensors");
    for (int fraction_bits = 7; fraction_bits <= 10; fraction_bits += 3) {
        SafetensorsDraft draft = safetensors_draft();
        g_autofree char *entry = g_strdup_printf(
            "{\"dtype\": \"%s\", \"shape\": [%d], \"data_offsets\": [0, %d]}",
            fraction_bits == 7 ? "BF16" : "F16", FIRST + COUNT, 2 * (FIRST + COUNT));
        cJSON_AddItemToObject(draft.header, "all", cJSON_Parse(entry));
        for (int bits = -FIRST; bits < COUNT; bits++) {
            g_string_append_len(draft.data, (const char *)&(uint16_t){(uint16_t)bits}, 2);
        }
        assert_true(safetensors_save(&draft, path, NULL));
        g_autoptr(Safetensors) file = safetensors_open(path, NULL);
        const Tensor *all = safetensors_find(file, "all");
        g_autofree float *numbers = g_new(float, COUNT);
        assert_true(safetensors_expect(file, all, 1, &(size_t){FIRST + COUNT}, "the test", NULL));
        assert_true(safetensors_read(file, all, FIRST, COUNT, numbers, NULL));
        for (int bits = 0; bits < COUNT; bits++) {
            assert_true(bits_equal(DTYPE_F32, bits_of_float(numbers[bits]),
                                   bits_of_float((float)value_of(bits, fraction_bits))));
        }
    }
}

static void the_token_table_may_be_saved_as_lm_head(G_GNUC_UNUSED void **state) {
    // The header must keep its length.
    const char *folder =
        edited("sed -i 's/\"pt\"},\"wte/\"\"},\"lm_head/; s/\"format\"/\"form\"/' model.*");
    Process process = GENERATE(folder, "--tokens", "24", PROMPT);
    assert_contains(process.err.bytes, LOGITS);
    process_free(&process);
}

static void sampling_follows_its_seed(G_GNUC_UNUSED void **state) {
    g_autofree char *first = stdout_of(GENERATE(tiny, "--ids", "--top-k", "5", PROMPT));
    g_autofree char *other =
        stdout_of(GENERATE(tiny, "--ids", "--top-k", "5", "--seed", "2", PROMPT));
    assert_prints(GENERATE(tiny, "--ids", "--top-k", "5", PROMPT), first);
    assert_string_not_equal(first, other);
}

// At temperature 2 the best three have odds of 4 to 2 to 1.
static void sampling_gives_each_token_its_share(G_GNUC_UNUSED void **state) {
    const float logits[] = {-1, logf(4), -2, -3, -4, -5, -6, 0, logf(16), -0.5f};
    const int expected[G_N_ELEMENTS(logits)] = {[8] = 4000, [1] = 2000, [7] = 1000};
    int counts[G_N_ELEMENTS(logits)] = {0};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int draw = 0; draw < 7000; draw++) {
        counts[sampler_choose(&(Sampler){3, 2, random}, logits, G_N_ELEMENTS(logits))]++;
    }
    for (size_t token = 0; token < G_N_ELEMENTS(logits); token++) {
        assert_in_range(counts[token], expected[token] * 9 / 10, expected[token] * 11 / 10);
    }
}

static void it_stops_at_the_end_of_the_context_or_the_text(G_GNUC_UNUSED void **state) {
    g_autofree char *prompt = g_strnfill(510, 'x');
    Process process = GENERATE(tiny, "--week", "6", prompt);
    assert_exit(process, 0);
    assert_contains(process.err.bytes, "generated    3 tokens");
    assert_contains(process.err.bytes, "the context is full");
    process_free(&process);

    g_autofree char *ids = stdout_of(GENERATE(tiny, "--ids", "--tokens", "2", PROMPT));
    char *last = strrchr(ids, ' ');
    g_autofree char *edit =
        g_strdup_printf("sed -i 's/eos_token_id\": 278/eos_token_id\":%s/' config.json", last);
    *last = '\0';
    assert_prints(GENERATE(edited(edit), "--ids", PROMPT), ids);
}

// In the tiny model a byte's id is its value, and the merges follow from 256 on: see tiny.c.
static void prompts_are_cut_into_words_and_merged(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"the", "116 257"},
        {" the", "260"},
        {"a  the", "97 32 260"},
        {"a\n the  ", "97 10 260 32 32"},
        {"h'e're", "104 39 101 39 263"},
        {"in1ing", "259 49 273"},
        {"ere", "261 101"},
        {"é中", "195 169 228 184 173"},
        {"a<|endoftext|> a<|end", "97 278 258 60 124 266 100"},
    };
    const char *saved = edited("sed -i 's/$/\\r/; 1s/^/\\xef\\xbb\\xbf/' merges.txt *.json");
    const char *single = edited(
        "(echo '{\"pre_tokenizer\": {\"type\": \"ByteLevel\"}, \"added_tokens\": [{\"id\": 278,"
        " \"content\": \"<|endoftext|>\"}], \"model\": {\"vocab\":'; cat vocab.json;"
        " echo ', \"merges\": ['; sed '1d; s/.*/\"&\",/; $s/,$//; 2s/\\(.*\\) "
        "\\(.*\\),/[\\1\",\"\\2],/'"
        " merges.txt; echo ']}}') >tokenizer.json; rm vocab.json merges.txt");
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        const char *prompt = cases[index][0];
        assert_prints(GENERATE(tiny, "--ids", "--tokens", "0", prompt), cases[index][1]);
        assert_prints(GENERATE(saved, "--ids", "--tokens", "0", prompt), cases[index][1]);
        assert_prints(GENERATE(single, "--ids", "--tokens", "0", prompt), cases[index][1]);
    }
    assert_prints(GENERATE(tiny, "--tokens", "0", "Ünï 中文 🙂"), "Ünï 中文 🙂");
}

static void a_prompt_from_a_file_is_the_same_however_it_was_saved(G_GNUC_UNUSED void **state) {
    static const char *const forms[] = {"a\n\n the\n", "\ufeffa\r\n\r\n the\r\n", "a\r\r the\r"};
    for (size_t index = 0; index < G_N_ELEMENTS(forms); index++) {
        assert_prints(RUN("sh", "-c", "printf %s \"$2\" | \"$0\" generate -m \"$1\" -n 0 --ids -",
                          toolkit_uirlab(), tiny, forms[index]),
                      "97 10 10 260 10");
    }
    assert_prints(GENERATE(tiny, "--ids", "--tokens", "0", "--", "-\r"), "45 13");
}

#define WITH_ADDED_TOKEN(id, content)                                                              \
    "(echo '{\"pre_tokenizer\": {\"type\": \"ByteLevel\"}, \"added_tokens\": [{\"id\": " id        \
    ", \"content\": \"" content "\"}], \"model\": {\"merges\": [], \"vocab\":';"                   \
    " cat vocab.json; echo '}}') >tokenizer.json"

static void a_bad_model_is_refused_with_its_cause(G_GNUC_UNUSED void **state) {
    static const char *const edits[][2] = {
        {"rm config.json", "`make model` downloads"},
        {"echo , >>config.json", "config.json:11: this is not valid JSON"},
        {"sed -i s/gpt2/llama/ config.json", "the model_type is \"llama\""},
        {"sed -i '1a \"activation_function\": \"relu\",' config.json", "is \"relu\""},
        {"sed -i '1a \"tie_word_embeddings\": false,' config.json", "tie_word_embeddings"},
        {"sed -i 's/n_head\": 2/n_head\": 5/' config.json", "does not divide n_embd"},
        {"sed -i 's/n_layer\": 2/n_layer\": -1/' config.json", "n_layer must be a whole number"},
        {"sed -i 's/n_layer\": 2/n_layer\": 3/' config.json", "has no tensor h.2.ln_1.weight"},
        {"sed -i 's/n_layer\": 2/n_layer\": 1/' config.json", "has more layers than the 1"},
        {"sed -i s/512/256/ config.json", "[512, 32], but config.json needs [256, 32]"},
        {"sed -i s/279/270/ config.json", "number below config.json's vocab_size"},
        {"sed -i 's/\\t257,/257.5,/' vocab.json",
         "\"he\" is empty, or its id is not a whole number"},
        {"sed -i 's/\\t257,/97,/' vocab.json", "\"he\" has the id 97, and so has another"},
        {WITH_ADDED_TOKEN("97", "<b>"), "\"<b>\" has the id 97, and so has another"},
        {WITH_ADDED_TOKEN("278", "\xa9"), "tokenizer.json is not UTF-8"},
        {"sed -i s/wpe.weight/wte.weight/ model.safetensors", "it has wte.weight twice"},
        {"mv model.safetensors pytorch_model.bin", "pytorch_model.bin are not read"},
        {"truncate -s -1 model.safetensors", "is truncated: it has"},
        {"truncate -s 100 model.safetensors", "ends inside its header"},
        {"truncate -s 0 model.safetensors", "it is truncated"},
        {"echo >>model.safetensors", "is too long"},
        {"echo '<!DOCTYPE html>' >model.safetensors", "is not a safetensors file"},
        {"echo 'version https://git-lfs' >model.safetensors", "Git LFS pointer"},
        {"sed -i 's/\"dtype\":\"F32\"/\"dtype\":\"I32\"/' model.safetensors", "has the dtype I32"},
        {"sed -i 's/\"shape\"/\"shapes/' model.safetensors", "header is not valid JSON"},
        {"sed -i 's/\\[279,32\\]/[279,-2]/' model.safetensors", "lacks a valid dtype, shape"},
        {"sed -i 's/\\[279,32\\]/[279,33]/' model.safetensors", "[279, 33], but 35712 bytes"},
        {"sed -i 's/\\[35712,/[35708,/' model.safetensors", "wpe.weight overlaps"},
        {"truncate -s -2 model.*; printf '\\377\\177' >>model.safetensors", "ln_f.bias holds NaN"},
        {"rm vocab.json", "neither tokenizer.json nor vocab.json"},
        {"sed -i '$d' merges.txt", "merges.txt is truncated"},
        {"echo 'no such' >>merges.txt", "merge 23 is not of two tokens"},
        {"echo '{\"model\": {\"type\": \"Unigram\"}}' >tokenizer.json", "only GPT-2's byte-level"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(edits); index++) {
        assert_refused(GENERATE(edited(edits[index][0]), PROMPT), edits[index][1]);
    }
}

static void a_bad_request_is_refused(G_GNUC_UNUSED void **state) {
    g_autofree char *too_long = g_strnfill(513, 'x');
    assert_refused(GENERATE(tiny, too_long), "has 513 tokens, and the model's context is 512");
    assert_refused(RUN("sh", "-c", "yes | \"$0\" generate -m \"$1\" -", toolkit_uirlab(), tiny),
                   "far more tokens");
    assert_refused(RUN("sh", "-c", "\"$0\" generate -m \"$1\" - <\"$1\"", toolkit_uirlab(), tiny),
                   "cannot read the prompt");
    assert_refused(GENERATE(tiny, "caf\xe9"), "not UTF-8 text: see its byte 4");
    assert_refused(GENERATE(tiny, "--temperature", "nan", PROMPT), "--temperature takes");
    assert_refused(GENERATE(tiny, "--tokens", "3"), "give a model and a prompt");
    assert_refused(RUN(toolkit_uirlab(), "generate", "--make-tiny", tiny), "is not empty");
}

static void a_broken_compiler_is_reported(G_GNUC_UNUSED void **state) {
    static const char *const compilers[][2] = {
        {"echo 'todo: exercise 10.3' >&2; exit 4", "todo: exercise 10.3"},
        {"echo 'typedef float *P; void kernel(P a, P b, P c, P d, P weights) { *weights = 1; }'",
         "crash"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(compilers); index++) {
        g_autofree char *text = g_strdup_printf("#!/bin/sh\n%s\n", compilers[index][0]);
        Process process = GENERATE(tiny, "--compiler",
                                   toolkit_write_script(toolkit_folder(), "compile", text), PROMPT);
        assert_exit(process, 1);
        assert_contains(process.err.bytes, compilers[index][1]);
        assert_contains(process.err.bytes, "`uirc model gpt2 16 128 2 2 32 128 288 512 32`");
        process_free(&process);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(greedy_tokens_are_those_of_the_plain_model),
        cmocka_unit_test(a_plain_compiler_gives_the_same_bits),
        cmocka_unit_test(changed_weights_are_converted_again),
        cmocka_unit_test(converting_makes_room_in_the_cache),
        cmocka_unit_test(every_float_of_16_bits_widens_exactly),
        cmocka_unit_test(the_token_table_may_be_saved_as_lm_head),
        cmocka_unit_test(sampling_follows_its_seed),
        cmocka_unit_test(sampling_gives_each_token_its_share),
        cmocka_unit_test(it_stops_at_the_end_of_the_context_or_the_text),
        cmocka_unit_test(prompts_are_cut_into_words_and_merged),
        cmocka_unit_test(a_prompt_from_a_file_is_the_same_however_it_was_saved),
        cmocka_unit_test(a_bad_model_is_refused_with_its_cause),
        cmocka_unit_test(a_bad_request_is_refused),
        cmocka_unit_test(a_broken_compiler_is_reported),
    };
    return cmocka_run_group_tests(tests, make_tiny, NULL);
}
