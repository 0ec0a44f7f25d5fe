// Exercise 3.10: removing dead code from the loop form.
#include <string.h>

#include "fixture.h"
#include "prune.h"

Exercise test_3_10;

// A block in the making. %a, %b, %c and %i are variables.
typedef struct {
    Fixture *fixture;
    Array *array;
    Builder builder;
} Draft;

static Draft draft_new(Arena *arena) {
    Fixture *fixture = fixture_new(arena, 3);
    Program *program = program_new(fixture->graph);
    const char *names[] = {"%a", "%b", "%c", "%i"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        parser_bind(&fixture->parser, slice_of(names[i]),
                    program_variable(program, type_scalar(DTYPE_I32), INTERVAL_FULL));
    }
    return (Draft){fixture, program_array(program, STORAGE_BUFFER, DTYPE_I32, 8), {.arena = arena}};
}

static const Node *node(Draft *draft, const char *text) {
    return fixture_read(draft->fixture, text);
}

static Address at(Draft *draft, const char *offset) {
    return (Address){draft->array, node(draft, offset)};
}

static void load(Draft *draft, const char *variable, const char *offset) {
    builder_emit(&draft->builder,
                 (Statement){STATEMENT_LOAD, node(draft, variable), .from = at(draft, offset)});
}

static void let(Draft *draft, const char *value) {
    builder_emit(&draft->builder, (Statement){STATEMENT_LET, .value = node(draft, value)});
}

static void store(Draft *draft, const char *offset, const char *value) {
    builder_emit(&draft->builder, (Statement){STATEMENT_STORE, .value = node(draft, value),
                                              .to = at(draft, offset)});
}

static void show(const Fixture *fixture, Block block, Text *out) {
    const char *kinds[STATEMENT_LIMIT] = {"let",   "load", "store", "copy",
                                          "clear", "loop", "if",    "barrier"};
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        text_print(out, "%s%s", i > 0 ? "; " : "", kinds[statement.kind]);
        const Node *parts[] = {statement.variable, statement.value, statement.to.offset,
                               statement.from.offset};
        const char *roles[] = {"", "", "to ", "from "};
        for (int k = 0; k < COUNT_OF(parts); k++) {
            if (parts[k]) {
                text_print(out, " %s%s", roles[k], fixture_show(fixture, parts[k]));
            }
        }
        if (statement.kind == STATEMENT_LOOP || statement.kind == STATEMENT_IF) {
            text_print(out, " {");
            show(fixture, statement.body, out);
            text_print(out, "}");
        }
    }
}

static void check(Draft *draft, NodeMap *used, const char *expected) {
    Arena *arena = draft->fixture->arena;
    Text before = text_new(arena), got = text_new(arena);
    show(draft->fixture, draft->builder.top, &before);
    const char *later = used->count > 0 ? ", with %a used after it" : "";
    show(draft->fixture, prune_block(arena, draft->builder.top, used), &got);
    CHECK(strcmp(got.data, expected) == 0, "pruning:  %s%s\nexpected: %s\ngot:      %s",
          before.data, later, expected, got.data);
}

static void removes_a_whole_dead_chain(void **state) {
    Draft draft = draft_new(*state);
    check(&draft, &(NodeMap){0}, "");
    load(&draft, "%a", "0");
    let(&draft, "add %a 1");
    load(&draft, "%b", "add %a 1");
    store(&draft, "0", "5");
    check(&draft, &(NodeMap){0}, "store 5 to 0");
}

static void keeps_what_a_store_needs(void **state) {
    Draft draft = draft_new(*state);
    load(&draft, "%a", "0");
    load(&draft, "%b", "%a");
    let(&draft, "mul %a 2");
    let(&draft, "add 1 %b");
    load(&draft, "%c", "1");
    store(&draft, "%c", "add 1 %b");
    check(
        &draft, &(NodeMap){0},
        "load %a from 0; load %b from %a; let (add 1 %b); load %c from 1; store (add 1 %b) to %c");
}

// Later weeks name vectors, which have a source for each lane.
static void keeps_every_source_of_a_let(void **state) {
    Draft draft = draft_new(*state);
    load(&draft, "%a", "0");
    let(&draft, "[1 2 3 4 %a]");
    store(&draft, "0", "[1 2 3 4 %a]");
    Block kept = prune_block(*state, draft.builder.top, &(NodeMap){0});
    CHECK(kept.count == 3, "a load that only the fifth source of a let uses must stay");
}

static void keeps_every_other_statement(void **state) {
    Draft draft = draft_new(*state);
    load(&draft, "%a", "0");
    load(&draft, "%b", "1");
    builder_emit(&draft.builder, (Statement){STATEMENT_COPY, .to = at(&draft, "2"),
                                             .from = at(&draft, "%a"), .count = 1});
    builder_emit(&draft.builder, (Statement){STATEMENT_CLEAR, .to = at(&draft, "%b"), .count = 1});
    builder_emit(&draft.builder, (Statement){.kind = STATEMENT_BARRIER});
    check(&draft, &(NodeMap){0},
          "load %a from 0; load %b from 1; copy to 2 from %a; clear to %b; barrier");
}

// The loop's length is computed, as it may be in later weeks.
static Draft with_an_if_in_a_loop(Arena *arena, bool stores) {
    Draft draft = draft_new(arena);
    load(&draft, "%a", "0");
    load(&draft, "%b", "1");
    builder_open(&draft.builder,
                 (Statement){STATEMENT_LOOP, node(&draft, "%i"), .value = node(&draft, "%a")});
    let(&draft, "cmplt %i 3");
    builder_open(&draft.builder, (Statement){STATEMENT_IF, .value = node(&draft, "cmplt %i 3")});
    load(&draft, "%c", "%b");
    if (stores) {
        store(&draft, "%i", "%b");
    }
    builder_close(&draft.builder);
    builder_close(&draft.builder);
    return draft;
}

static void prunes_inside_loops_and_ifs(void **state) {
    Draft live = with_an_if_in_a_loop(*state, true), dead = with_an_if_in_a_loop(*state, false);
    check(&live, &(NodeMap){0},
          "load %a from 0; load %b from 1; loop %i %a {let (cmplt %i 3); if (cmplt %i 3) {store %b "
          "to %i}}");
    check(&dead, &(NodeMap){0}, "");
}

static void keeps_the_fields_of_later_weeks(void **state) {
    Draft draft = draft_new(*state);
    builder_open(&draft.builder, (Statement){STATEMENT_LOOP, node(&draft, "%i"),
                                             .value = node(&draft, "4"), .axis = 2});
    builder_emit(&draft.builder, (Statement){STATEMENT_STORE, .value = node(&draft, "%i"),
                                             .to = at(&draft, "0"), .is_streamed = true});
    builder_close(&draft.builder);
    Block kept = prune_block(*state, draft.builder.top, &(NodeMap){0});
    CHECK(kept.count == 1 && kept.items[0].body.count == 1, "a loop around a store must stay");
    CHECK(kept.items[0].axis == 2 && kept.items[0].body.items[0].is_streamed,
          "a statement that stays must keep every field, `axis` and `is_streamed` among them: "
          "copy it whole");
}

static void reads_and_extends_the_used_set(void **state) {
    Draft draft = draft_new(*state);
    load(&draft, "%a", "%b");
    let(&draft, "add %c 1");
    NodeMap used = {0};
    node_map_put(*state, &used, node(&draft, "%a"), node(&draft, "%a"));
    check(&draft, &used, "load %a from %b");
    CHECK(node_map_get(&used, node(&draft, "%b")),
          "load %%a from %%b stayed, but %%b was not added to `used`");
    CHECK(!node_map_get(&used, node(&draft, "%c")),
          "let (add %%c 1) was removed, but %%c was added to `used`");
}

int test_3_10(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(removes_a_whole_dead_chain),
        cmocka_unit_test(keeps_what_a_store_needs),
        cmocka_unit_test(keeps_every_source_of_a_let),
        cmocka_unit_test(keeps_every_other_statement),
        cmocka_unit_test(prunes_inside_loops_and_ifs),
        cmocka_unit_test(keeps_the_fields_of_later_weeks),
        cmocka_unit_test(reads_and_extends_the_used_set),
    };
    return RUN_TESTS(tests);
}
