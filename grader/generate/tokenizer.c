// From text to tokens, in three steps: set the special tokens aside, cut the rest into words, and
// merge each word's bytes.

#include "generate/tokenizer.h"

#include <stdint.h>

typedef enum { CLASS_LETTER, CLASS_NUMBER, CLASS_SPACE, CLASS_OTHER } Class;

// A token of a word, in a list. One that has been merged into its left neighbour has the id GONE.
typedef struct {
    int id, previous, next;
} Piece;

enum { GONE = -1, NEXT_LINE = 0x85 };

// Above every id, and odd, since GLib may hash only the low half of a pair.
enum { PAIR_STRIDE = 1234567891 };

// Two neighbours that could be merged when this was noted.
typedef struct {
    const Merge *merge;
    int left;
} Candidate;

static const char *const contractions[] = {"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"};

static Class class_at(const char *text) {
    gunichar character = g_utf8_get_char(text);
    switch (g_unichar_type(character)) {
    case G_UNICODE_DECIMAL_NUMBER:
    case G_UNICODE_LETTER_NUMBER:
    case G_UNICODE_OTHER_NUMBER:
        return CLASS_NUMBER;
    default:
        if (g_unichar_isspace(character) || character == '\v' || character == NEXT_LINE) {
            return CLASS_SPACE;
        }
        return g_unichar_isalpha(character) ? CLASS_LETTER : CLASS_OTHER;
    }
}

// A word is a contraction, or a run of one class with perhaps a space in front. A run of white
// space leaves its last character to the word that follows.
static size_t word_length(Span text) {
    for (size_t index = 0; index < G_N_ELEMENTS(contractions); index++) {
        if (text_starts_with(text, contractions[index])) {
            return strlen(contractions[index]);
        }
    }
    const char *end = text.start + text.length;
    const char *at = text.start + (*text.start == ' ' && text.length > 1), *last = at;
    Class class = class_at(at);
    for (; at < end && class_at(at) == class; at = g_utf8_next_char(at)) {
        last = at;
    }
    bool leaves_one = class == CLASS_SPACE && at < end && last > text.start;
    return (size_t)((leaves_one ? last : at) - text.start);
}

gint64 tokenizer_pair(int left, int right) {
    return (gint64)left * PAIR_STRIDE + right;
}

static const Merge *merge_at(const Tokenizer *tokenizer, const Piece *pieces, int left) {
    if (left == GONE || pieces[left].id == GONE || pieces[left].next == GONE) {
        return NULL;
    }
    gint64 pair = tokenizer_pair(pieces[left].id, pieces[pieces[left].next].id);
    return g_hash_table_lookup(tokenizer->merges, &pair);
}

static int by_rank_then_place(const void *left, const void *right, G_GNUC_UNUSED void *context) {
    const Candidate *a = left, *b = right;
    return a->merge->rank != b->merge->rank ? a->merge->rank - b->merge->rank : a->left - b->left;
}

static void consider(const Tokenizer *tokenizer, const Piece *pieces, int left, GSequence *queue) {
    Candidate candidate = {merge_at(tokenizer, pieces, left), left};
    if (candidate.merge) {
        g_sequence_insert_sorted(queue, g_memdup2(&candidate, sizeof candidate), by_rank_then_place,
                                 NULL);
    }
}

// A queue keeps a word of any length from taking quadratic time.
static void encode_word(const Tokenizer *tokenizer, Span word, GArray *ids) {
    int count = (int)word.length;
    Piece *pieces = g_new(Piece, count);
    for (int at = 0; at < count; at++) {
        pieces[at] = (Piece){tokenizer->byte_ids[(guint8)word.start[at]], at - 1,
                             at + 1 < count ? at + 1 : GONE};
    }
    g_autoptr(GSequence) queue = g_sequence_new(g_free);
    for (int at = 0; at < count; at++) {
        consider(tokenizer, pieces, at, queue);
    }
    while (!g_sequence_is_empty(queue)) {
        Candidate best = *(Candidate *)g_sequence_get(g_sequence_get_begin_iter(queue));
        g_sequence_remove(g_sequence_get_begin_iter(queue));
        const Merge *merge = merge_at(tokenizer, pieces, best.left);
        if (!merge || merge != best.merge) {
            continue;
        }
        Piece *left = &pieces[best.left], *right = &pieces[left->next];
        *left = (Piece){merge->id, left->previous, right->next};
        right->id = GONE;
        if (left->next != GONE) {
            pieces[left->next].previous = best.left;
        }
        consider(tokenizer, pieces, left->previous, queue);
        consider(tokenizer, pieces, best.left, queue);
    }
    for (int at = 0; at != GONE; at = pieces[at].next) {
        g_array_append_val(ids, pieces[at].id);
    }
    g_free(pieces);
}

static Span skip(Span text, size_t count) {
    return (Span){text.start + count, text.length - count};
}

// The longest special token that the text starts with, or GONE.
static int special_at(const Tokenizer *tokenizer, Span text) {
    int found = GONE;
    for (guint index = 0; index < tokenizer->specials->len; index++) {
        int id = g_array_index(tokenizer->specials, int, index);
        Span token = tokenizer_bytes(tokenizer, id);
        if (text_starts_with(text, token.start) &&
            token.length > tokenizer_bytes(tokenizer, found).length) {
            found = id;
        }
    }
    return found;
}

GArray *tokenizer_encode(const Tokenizer *tokenizer, Span text) {
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(int32_t));
    while (text.length > 0) {
        Span plain = {text.start, 0};
        int special = GONE;
        while (plain.length < text.length &&
               (special = special_at(tokenizer, skip(text, plain.length))) == GONE) {
            plain.length++;
        }
        text = skip(text, plain.length + tokenizer_bytes(tokenizer, special).length);
        while (plain.length > 0) {
            Span word = {plain.start, word_length(plain)};
            encode_word(tokenizer, word, ids);
            plain = skip(plain, word.length);
        }
        if (special != GONE) {
            g_array_append_val(ids, special);
        }
    }
    return ids;
}

Span tokenizer_bytes(const Tokenizer *tokenizer, int id) {
    const GString *bytes = id >= 0 ? tokenizer->bytes->pdata[id] : NULL;
    return bytes ? (Span){bytes->str, bytes->len} : (Span){"", 0};
}
