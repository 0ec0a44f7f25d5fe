// Sums of multiples, for tests. See sums.h.
#include "sums.h"

#include <inttypes.h>

static const struct {
    const char *name;
    Interval bounds;
} params[] = {{"%i", {0, 4}}, {"%j", {0, 3}}, {"%k", {0, 1}}, {"%n", {-3, 2}}};

Fixture *sums_fixture(Arena *arena) {
    Fixture *fixture = fixture_new(arena, 5);
    for (int i = 0; i < COUNT_OF(params); i++) {
        fixture_param(fixture, params[i].name, params[i].bounds.low, params[i].bounds.high);
    }
    return fixture;
}

Linear sums_read(Fixture *fixture, const char *text) {
    const Node *list = fixture_read(fixture, text_format(fixture->arena, "[%s]", text));
    Linear sum = {.constant = node_value(list->sources[list->source_count - 1])};
    for (int i = 0; i + 1 < list->source_count; i += 2) {
        linear_add_term(&sum, list->sources[i + 1], node_value(list->sources[i]));
    }
    return sum;
}

const char *sums_show(const Fixture *fixture, const Linear *sum) {
    Text text = text_new(fixture->arena);
    for (int i = 0; i < sum->count && i < TERM_LIMIT; i++) {
        const Node *node = sum->terms[i].node;
        text_print(&text,
                   node && node->op != OP_PARAM ? "%" PRId64 "*(%s) + " : "%" PRId64 "*%s + ",
                   sum->terms[i].factor, fixture_show(fixture, node));
    }
    text_print(&text, "%" PRId64, sum->constant);
    return text.data;
}

static bool has_term(const Linear *sum, Term term) {
    for (int i = 0; i < sum->count; i++) {
        if (sum->terms[i].node == term.node && sum->terms[i].factor == term.factor) {
            return true;
        }
    }
    return false;
}

void sums_check(Fixture *fixture, const char *what, const Linear *got, const char *expected) {
    Linear wanted = sums_read(fixture, expected);
    bool is_same = got->count == wanted.count && got->constant == wanted.constant;
    for (int i = 0; is_same && i < wanted.count; i++) {
        is_same = has_term(got, wanted.terms[i]);
    }
    CHECK(is_same, "%s: expected %s, got %s", what, sums_show(fixture, &wanted),
          sums_show(fixture, got));
}

void sums_check_value(Fixture *fixture, const char *what, const Node *got, const Node *expected) {
    Meaning meaning = {fixture->graph, .what = what};
    meaning_check_type(&meaning, got, expected->type);
    const Node *used[COUNT_OF(params)];
    int32_t extents[COUNT_OF(params)];
    Shape space = {0, extents};
    for (int i = 0; i < COUNT_OF(params); i++) {
        const Node *param = fixture_read(fixture, params[i].name);
        if (meaning_uses(&meaning, got, param) || meaning_uses(&meaning, expected, param)) {
            used[space.rank] = param;
            extents[space.rank++] = (int32_t)(param->bounds.high - param->bounds.low + 1);
        }
    }
    for (int64_t place = 0; place < shape_size(space); place++) {
        const int32_t *steps = bench_indices_at(fixture->arena, space, place).extents;
        for (int i = 0; i < space.rank; i++) {
            meaning_give(&meaning, used[i], (int32_t)used[i]->bounds.low + steps[i]);
        }
        int32_t value = *meaning_of(&meaning, got), wanted = *meaning_of(&meaning, expected);
        if (value != wanted) {
            Text where = text_new(fixture->arena);
            for (int i = 0; i < space.rank; i++) {
                text_print(&where, ", %s = %d", fixture_show(fixture, used[i]),
                           *meaning_of(&meaning, used[i]));
            }
            check_number(value, wanted, "%s\ngave %s\nits value%s", what,
                         fixture_show(fixture, got), where.data);
        }
    }
}
