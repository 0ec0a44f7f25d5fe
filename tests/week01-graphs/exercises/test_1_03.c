// Exercise 1.3: hash-consing.
#include "intern.h"
#include "support.h"

Exercise test_1_03;

static const Node one = {.op = OP_CONST, .attributes = {[KEY_VALUE] = 1}, .id = 1};
static const Node two = {.op = OP_CONST, .attributes = {[KEY_VALUE] = 2}, .id = 2};
static const Node *const one_two[] = {&one, &two, &two}, *const two_one[] = {&two, &one};
static const Node sum = {.op = OP_ADD, .source_count = 2, .sources = one_two};

static void ignores_what_the_graph_works_out(void **state) {
    (void)state;
    Node same = {OP_ADD,
                 2,
                 (const Node *[]){&one, &two},
                 .id = 9,
                 .is_pure = true,
                 .place = {3, 4},
                 .type = type_scalar(DTYPE_I32),
                 .bounds = {3, 3}};
    const char *both = "two nodes with the same op, sources and attributes";
    CHECK(intern_equal(&sum, &same), "intern_equal is false for %s", both);
    CHECK(intern_hash(&sum) == intern_hash(&same), "intern_hash differs for %s", both);
    Node empty = {.op = OP_EMPTY}, also_empty = {.op = OP_EMPTY, .sources = one_two};
    CHECK(intern_equal(&empty, &also_empty), "intern_equal is false for two nodes with no sources");
}

static void hashes_ids_and_not_addresses(void **state) {
    (void)state;
    Node moved = one,
         node = {.op = OP_ADD, .source_count = 2, .sources = (const Node *[]){&moved, &two}};
    CHECK(intern_hash(&sum) == intern_hash(&node),
          "intern_hash changed when a source kept its id and had another address");
}

static void check_differs(const Node *other, const char *how) {
    CHECK(!intern_equal(&sum, other) && !intern_equal(other, &sum),
          "intern_equal is true for two nodes that differ in %s", how);
}

static void sees_every_difference(void **state) {
    check_differs(&(Node){.op = OP_MUL, .source_count = 2, .sources = one_two}, "their op");
    check_differs(&(Node){.op = OP_ADD, .source_count = 2, .sources = two_one},
                  "the order of their sources");
    check_differs(&(Node){.op = OP_ADD, .source_count = 3, .sources = one_two},
                  "their number of sources");
    check_differs(&(Node){.op = OP_ADD, .source_count = 2, .sources = (const Node *[]){&one, &one}},
                  "their last source");
    for (Key key = 0; key < KEY_LIMIT; key++) {
        Node other = sum;
        other.attributes[key] = INT32_MIN;
        check_differs(&other, text_format(*state, "attributes[%d] (later weeks add keys)", key));
    }
}

// A hash that leaves something out is not wrong on a small graph, but makes a large one crawl.
static void hashes_every_part(void **state) {
    (void)state;
    enum { TRIES = 32, SOURCES = 3 };
    for (int part = 0; part < KEY_LIMIT + SOURCES; part++) {
        uint64_t hashes[TRIES];
        bool varies = false;
        for (int i = 0; i < TRIES; i++) {
            Node source = {.id = i};
            const Node *sources[SOURCES] = {&one, &one, &one};
            Node node = {.op = OP_STACK, .source_count = SOURCES, .sources = sources};
            if (part < KEY_LIMIT) {
                node.attributes[part] = i;
            } else {
                sources[part - KEY_LIMIT] = &source;
            }
            hashes[i] = intern_hash(&node);
            varies |= hashes[i] != hashes[0];
        }
        CHECK(varies, "intern_hash takes no notice of %s[%d]",
              part < KEY_LIMIT ? "attributes" : "sources", part % KEY_LIMIT);
    }
}

// Fills all cells but one, so that searches collide and run off the end.
static void fill_and_search(Arena *arena, size_t size, int32_t first) {
    const Node **table = NEW(arena, const Node *, 2 * size);
    Node *nodes = NEW(arena, Node, size);
    for (size_t i = 0; i < size; i++) {
        nodes[i] = (Node){.op = OP_CONST, .attributes = {[KEY_VALUE] = first + (int32_t)i}};
        const Node **cell = intern_find(table, size, &nodes[i]);
        CHECK(cell >= table && cell < table + size,
              "intern_find gave a cell outside a table of %zu", size);
        CHECK(!*cell, "intern_find gave a full cell for a node that is not in the table");
        *cell = i + 1 < size ? &nodes[i] : NULL;
    }
    for (size_t i = 0; i + 1 < size; i++) {
        Node draft = nodes[i];
        CHECK(*intern_find(table, size, &draft) == &nodes[i],
              "intern_find did not find a node that is in a table of %zu", size);
    }
}

static void finds_cells_in_a_crowded_table(void **state) {
    for (int round = 0; round < 40; round++) {
        fill_and_search(*state, (size_t)1 << round % 8, round * 1000);
    }
}

static void starts_from_the_hash(void **state) {
    enum { SIZE = 1 << 18 };
    const Node **table = NEW(*state, const Node *, SIZE);
    Node *nodes = NEW(*state, Node, SIZE / 2);
    for (int i = 0; i < SIZE / 2; i++) {
        nodes[i].attributes[KEY_VALUE] = i;
        const Node **cell = intern_find(table, SIZE, &nodes[i]);
        CHECK(!*cell, "intern_find gave a full cell for the new literal %d", i);
        *cell = &nodes[i];
    }
}

int test_1_03(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ignores_what_the_graph_works_out),
        cmocka_unit_test(hashes_ids_and_not_addresses),
        cmocka_unit_test(sees_every_difference),
        cmocka_unit_test(hashes_every_part),
        cmocka_unit_test(finds_cells_in_a_crowded_table),
        cmocka_unit_test(starts_from_the_hash),
    };
    return RUN_TESTS(tests);
}
