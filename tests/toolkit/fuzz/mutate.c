// A mutator for text. Changing bytes seldom leaves a program, a plan or a JSON file valid, so half
// of the mutations change whole words. Changing every copy of a number keeps sizes in agreement.
#include <glib.h>
#include <string.h>

#include "fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

static const char *const numbers[] = {
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "7",
    "8",
    "16",
    "17",
    "31",
    "32",
    "33",
    "64",
    "255",
    "256",
    "1000",
    "1024",
    "4097",
    "46341",
    "65535",
    "65536",
    "16777216",
    "1073741824",
    "2147483646",
    "2147483647",
    "2147483648",
    "4294967296",
    "9223372036854775807",
    "-1",
    "-2147483648",
    "0.5",
    "1e39",
};

// In less room, stretched inputs would show nothing, and only slow the run.
enum { LEAST_ROOM_TO_STRETCH = 100000, STRETCH_RARITY = 50 };

typedef struct {
    size_t start, length;
} Word;

static bool is_in_word(uint8_t byte) {
    return g_ascii_isalnum(byte) || byte == '_' || byte == '%' || byte == '.' || byte == '-';
}

// The first byte picks a parser, and is part of no word.
static GArray *find_words(const uint8_t *data, size_t size) {
    GArray *words = g_array_new(false, false, sizeof(Word));
    for (size_t start = 1, end = 1; start < size; start = ++end) {
        while (end < size && is_in_word(data[end])) {
            end++;
        }
        if (end > start) {
            g_array_append_val(words, ((Word){start, end - start}));
        }
    }
    return words;
}

static Word pick_word(GRand *random, const GArray *words) {
    return g_array_index(words, Word, g_rand_int_range(random, 0, (int)words->len));
}

// A number for a number, a name for a name, or any other word for a word.
static char *pick_like(GRand *random, const uint8_t *data, const GArray *words, Word old) {
    uint8_t first = data[old.start];
    if ((g_ascii_isdigit(first) || first == '-') && g_rand_int_range(random, 0, 4) > 0) {
        return g_strdup(numbers[g_rand_int_range(random, 0, G_N_ELEMENTS(numbers))]);
    }
    Word word = pick_word(random, words);
    for (int tries = 0; tries < 8 && (data[word.start] == '%') != (first == '%'); tries++) {
        word = pick_word(random, words);
    }
    return g_strndup((const char *)data + word.start, word.length);
}

// Fills the room with copies of a few words. This finds what takes quadratic time.
static size_t stretch(GRand *random, uint8_t *data, size_t size, size_t room, const GArray *words) {
    guint first = (guint)g_rand_int_range(random, 0, (int)words->len);
    guint next = first + (guint)g_rand_int_range(random, 1, g_rand_boolean(random) ? 4 : 32);
    size_t start = g_array_index(words, Word, first).start;
    size_t length = (next < words->len ? g_array_index(words, Word, next).start : size) - start;
    size_t added = (room - size) / length * length;
    memmove(data + start + added, data + start, size - start);
    for (size_t at = 0; at < added; at += length) {
        memcpy(data + start + at, data + start + added, length);
    }
    return size + added;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) words = find_words(data, size);
    if (words->len == 0 || g_rand_boolean(random)) {
        return LLVMFuzzerMutate(data, size, room);
    }
    if (room >= LEAST_ROOM_TO_STRETCH && size < room &&
        g_rand_int_range(random, 0, STRETCH_RARITY) == 0) {
        return stretch(random, data, size, room, words);
    }
    Word old = pick_word(random, words);
    g_autofree char *replacement = pick_like(random, data, words, old);
    bool is_everywhere = g_rand_boolean(random);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    for (int i = (int)words->len - 1; i >= 0; i--) {
        Word word = g_array_index(words, Word, i);
        bool is_same = word.length == old.length &&
                       memcmp(data + word.start, data + old.start, old.length) == 0;
        if (is_same && (is_everywhere || word.start == old.start)) {
            g_string_erase(text, (gssize)word.start, (gssize)word.length);
            g_string_insert(text, (gssize)word.start, replacement);
        }
    }
    size = MIN(text->len, room);
    memcpy(data, text->str, size);
    return size;
}
