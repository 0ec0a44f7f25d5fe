// Shrinking by deleting runs of pieces: long runs first, then shorter ones.
#include "shrinker.h"

#include <ctype.h>
#include <string.h>

// Whether a piece ends after the byte at `position`, which is not the last.
typedef bool Boundary(const char *text, size_t position);

typedef LIST(Slice) Pieces;

static bool ends_line(const char *text, size_t position) {
    return text[position] == '\n';
}

static bool is_bracket(char byte) {
    return byte != '\0' && strchr("[](){}", byte);
}

// A word takes the space before it along.
static bool ends_word(const char *text, size_t position) {
    char next = text[position + 1];
    return !isspace((unsigned char)text[position]) &&
           (isspace((unsigned char)next) || is_bracket(next) || is_bracket(text[position]));
}

static Pieces split(Arena *arena, Slice text, Boundary *ends_piece) {
    Pieces pieces = {0};
    size_t start = 0;
    for (size_t position = 0; position < text.length; position++) {
        if (position + 1 == text.length || ends_piece(text.start, position)) {
            PUSH(arena, &pieces, ((Slice){text.start + start, position + 1 - start}));
            start = position + 1;
        }
    }
    return pieces;
}

static bool try_without(Shrinker *shrinker, Pieces pieces, int first, int count) {
    Arena arena = {0};
    Text text = text_new(&arena);
    for (int i = 0; i < pieces.count; i++) {
        if (i < first || i >= first + count) {
            text_append(&text, pieces.items[i]);
        }
    }
    Slice candidate = {text.data, text.length};
    bool is_kept = shrinker_offer(
        shrinker, example_read(&arena, shrinker->language, shrinker->purpose, candidate));
    arena_free(&arena);
    return is_kept;
}

// From the end backwards, since a name must lose its uses before it can lose its binding.
static void delete_pieces(Shrinker *shrinker, Boundary *ends_piece) {
    enum { SHORT_RUN = 4 }; // from here down every length is tried, at every place
    Pieces pieces = split(shrinker->arena, shrinker->best, ends_piece);
    for (int run = (pieces.count + 1) / 2; run > 0;
         run = run > SHORT_RUN ? (run + 1) / 2 : run - 1) {
        for (int first = pieces.count - run; first >= 0 && !shrinker_is_spent(shrinker);) {
            if (try_without(shrinker, pieces, first, run)) {
                pieces.count -= run;
                memmove(&pieces.items[first], &pieces.items[first + run],
                        (size_t)(pieces.count - first) * sizeof(Slice));
                first -= run;
            } else {
                first -= run > SHORT_RUN ? run : 1;
            }
        }
    }
}

void shrink_text(Shrinker *shrinker) {
    size_t length = 0;
    do {
        length = shrinker->best.length;
        delete_pieces(shrinker, ends_line);
        delete_pieces(shrinker, ends_word);
    } while (shrinker->best.length < length);
}
