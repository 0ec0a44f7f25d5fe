// Fills in a probe's recipe. In a row, `$x` stands for a literal and `@x` for an element of an
// input buffer, which no compiler can fold. The letter says what kind of number it is:
//
//   f  a moderate f32    s  a subnormal    0  0.0    z  -0.0    1  1.0
//   n  a negative odd i32    p  a positive power of two; so neither divides the other
#include "suspect.h"

#include "binary32.h"
#include "example.h"

// Enough that a fault which spoils one row in four is all but sure to show, and odd, to leave a
// tail.
enum { ROWS = 31 };

typedef struct {
    const Language *language;
    Random random;
    Dtype dtype;
    Text data, rows;
    int input_count;
} Draft;

static int32_t draw(Random *random, char kind) {
    switch (kind) {
    case 'f':
        return random_moderate(random, DTYPE_F32);
    case 's':
        return random_between(random, 1, 0x7fffff);
    case 'z':
        return binary32_bits(-0.0f);
    case '1':
        return binary32_bits(1.0f);
    case 'n':
        return -2 * random_between(random, 5, 500) - 1;
    case 'p':
        return 1 << random_between(random, 1, 6);
    default:
        return 0;
    }
}

static void add_row(Draft *draft, const char *row) {
    for (; *row; row++) {
        if (*row != '$' && *row != '@') {
            text_append(&draft->rows, (Slice){row, 1});
            continue;
        }
        Text *place = &draft->rows;
        if (*row == '@') {
            text_print(&draft->rows, "(index %%f %d)", draft->input_count++);
            place = &draft->data;
            text_print(place, " ");
        }
        draft->language->dtypes[draft->dtype].print(place, draw(&draft->random, *++row));
    }
}

// Week 1 has no memory and no nesting, so there one row is the root.
static Text compose(Draft *draft, Recipe recipe) {
    const Language *language = draft->language;
    Text text = text_new(language->arena);
    if (language->week == 1) {
        add_row(draft, recipe.row);
        text_print(&text, "%%root = %s\n", draft->rows.data);
        return text;
    }
    bool has_op = recipe.row[0] != '@';
    for (int row = 0; row < ROWS; row++) {
        text_append(&draft->rows, slice_of(has_op ? " (" : " "));
        add_row(draft, recipe.row);
        text_append(&draft->rows, slice_of(has_op ? ")" : ""));
    }
    const char *dtype = language->dtypes[draft->dtype].name;
    text_print(&text, "%%out = buffer %d slot=0 dtype=%s\n", ROWS, dtype);
    if (draft->input_count > 0) {
        text_print(&text, "%%f = load (buffer %d slot=1 dtype=%s data=[%s])\n", draft->input_count,
                   dtype, draft->data.data);
    }
    if (recipe.root && strstr(recipe.root, "%i")) {
        text_print(&text, "%%i = range %d slot=0\n", ROWS);
    }
    if (recipe.root) {
        text_print(&text, "%%root = after 0 (%s)\n", recipe.root);
    } else {
        text_print(&text, "%%root = after 0 (store %%out [%s])\n", draft->rows.data);
    }
    return text;
}

const char *suspect_probe(const Language *language, Recipe recipe, uint64_t seed) {
    Arena *arena = language->arena;
    bool is_integer = strstr(recipe.row, "$n") || strstr(recipe.row, "@n");
    if (language->week == 1 && !is_integer) {
        return NULL;
    }
    Draft draft = {language,        random_new(seed, 0), is_integer ? DTYPE_I32 : DTYPE_F32,
                   text_new(arena), text_new(arena),     0};
    Text text = compose(&draft, recipe);
    Example probe =
        example_read(arena, language, PURPOSE_TRANSLATE, (Slice){text.data, text.length});
    if (probe.outcome != OUTCOME_MATCH) {
        return NULL;
    }
    Graph *graph = probe.compilation->graph;
    const Node *assertion = example_true_assertion(arena, graph, probe.compilation->root);
    return assertion ? example_write(arena, graph, assertion).text.start : NULL;
}
