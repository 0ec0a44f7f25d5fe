// Exercise 4.3: addresses, and the ops that only change indices.
#include "bench.h"

Exercise test_4_03;

static void check_addresses(Arena *arena, Shape shape, int32_t offset) {
    const char *what = text_format(arena, "tensor_address in shape %s, from offset %d",
                                   typing_show_shape(arena, shape), offset);
    Bench *bench = bench_new(arena, 4, what);
    Array array = {STORAGE_BUFFER, DTYPE_I32, .count = offset + shape_size(shape)};
    Indices indices = bench_indices(bench, shape);
    Address start = {&array, graph_int(bench->fixture->graph, offset)};
    Address got = tensor_address(&bench->fusion, start, shape, shape.rank > 0 ? indices : NULL);
    CHECK(got.array == &array, "%s: the address must be in the array of `start`", what);
    for (int64_t place = 0; place < shape_size(shape); place++) {
        bench_set_indices(bench, indices, shape, place);
        check_number(machine_evaluate(&bench->machine, got.offset), offset + place,
                     "%s, at indices %s", what,
                     typing_show_shape(arena, bench_indices_at(arena, shape, place)));
    }
}

static void addresses_are_in_row_major_order(void **state) {
    const Shape shapes[] = {{1, (int32_t[]){5}},
                            {2, (int32_t[]){2, 3}},
                            {3, (int32_t[]){4, 2, 3}},
                            {4, (int32_t[]){1, 3, 1, 2}},
                            {0}};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        check_addresses(*state, shapes[i], 0);
        check_addresses(*state, shapes[i], 7);
    }
}

static void locates_through_an_expand(void **state) {
    const Case cases[] = {
        {"expand [1 2 3] 2", "[[1 2 3] [1 2 3]]"},
        {"expand [1 2] [2 1]", "[[[1 2]] [[1 2]]]"},
        {"expand [[1 2] [3 4]] 2", "[[[1 2] [3 4]] [[1 2] [3 4]]]"},
        {"expand [1 2] []", "[1 2]"},
        {"expand 7 3", "[7 7 7]"},
        {"expand 7 []", "7"},
    };
    bench_check_elements(*state, 4, cases, COUNT_OF(cases));
}

static void locates_through_an_index(void **state) {
    const Case cases[] = {
        {"index " CUBE " 1", "[[7 8] [9 10] [11 12]]"},
        {"index " CUBE " 0 2", "[5 6]"},
        {"index " CUBE " 1 2 0", "11"},
        {"index " CUBE " 1 " UNKNOWN(1, 3), "[9 10]"},
        {"index (expand [1 2 3] 4) 3 1", "2"},
    };
    bench_check_elements(*state, 4, cases, COUNT_OF(cases));
}

#define ROW "(buffer 5 slot=0 dtype=i32 data=[10 11 12 13 14])"

static void locates_through_a_window(void **state) {
    const Case cases[] = {
        {"load (shrink " ROW " 2 3)", "[12 13 14]"},
        {"load (shrink " ROW " " UNKNOWN(1, 3) " 2)", "[11 12]"},
        {"load (shrink (shrink " ROW " 1 4) 2 2)", "[13 14]"},
    };
    bench_check_elements(*state, 4, cases, COUNT_OF(cases));
}

int test_4_03(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_are_in_row_major_order),
        cmocka_unit_test(locates_through_an_expand),
        cmocka_unit_test(locates_through_an_index),
        cmocka_unit_test(locates_through_a_window),
    };
    return RUN_TESTS(tests);
}
