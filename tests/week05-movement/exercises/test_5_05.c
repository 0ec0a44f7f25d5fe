// Exercise 5.5: where the elements of a reshape come from.
#include "meaning.h"
#include "movement.h"
#include "week05.h"

Exercise test_5_05;

typedef struct {
    Meaning meaning;
    Shape result, source;
    Indices indices, located;
} Reshape;

static Reshape locate(Arena *arena, const char *from, const char *to) {
    const char *what = text_format(arena, "a reshape from [%s] to [%s]", from, to);
    Bench *bench = bench_new(arena, 5, what);
    Tensor *tensor =
        bench_tensor(bench, text_format(arena, "reshape (expand 0 [%s]) [%s]", from, to));
    Reshape reshape = {{bench->fixture->graph, .what = what},
                       tensor->node->type.shape,
                       .source = tensor->node->sources[0]->type.shape};
    // A scalar result has been read already, so its tensor is made lazy again.
    if (tensor->scalar) {
        Tensor **inputs = NEW(arena, Tensor *, 2);
        inputs[0] = bench_tensor(bench, text_format(arena, "expand 0 [%s]", from));
        inputs[1] = bench_tensor(bench, "[]");
        *tensor = (Tensor){tensor->node, .inputs = inputs};
    }
    reshape.indices = bench_indices(bench, reshape.result);
    reshape.located = locate_reshape(&bench->fusion, tensor, reshape.indices);
    for (int axis = 0; axis < reshape.source.rank; axis++) {
        CHECK(reshape.located && reshape.located[axis], "%s gave no index for axis %d", what, axis);
    }
    return reshape;
}

static void check_place(Reshape *reshape, int64_t place) {
    Arena *arena = reshape->meaning.graph->arena;
    Shape at = bench_indices_at(arena, reshape->result, place);
    Shape expected = bench_indices_at(arena, reshape->source, place);
    for (int axis = 0; axis < at.rank; axis++) {
        meaning_give(&reshape->meaning, reshape->indices[axis], at.extents[axis]);
    }
    for (int axis = 0; axis < expected.rank; axis++) {
        int32_t got = *meaning_of(&reshape->meaning, reshape->located[axis]);
        CHECK(got == expected.extents[axis],
              "%s\nthe result's element %s is the source's %s, but index %d came out as %d",
              reshape->meaning.what, typing_show_shape(arena, at),
              typing_show_shape(arena, expected), axis, got);
    }
}

static void check_all_pairs(Arena *arena, const char *const *shapes, int count) {
    for (int pair = 0; pair < count * count; pair++) {
        Reshape reshape = locate(arena, shapes[pair / count], shapes[pair % count]);
        for (int64_t place = 0; place < shape_size(reshape.result); place++) {
            check_place(&reshape, place);
        }
    }
}

static void keeps_row_major_order(void **state) {
    const char *shapes[] = {"12", "3 4", "4 3", "2 6", "2 3 2", "3 2 2"};
    check_all_pairs(*state, shapes, COUNT_OF(shapes));
}

static void copes_with_axes_of_extent_one(void **state) {
    const char *six[] = {"6", "1 6", "6 1 1", "2 1 3", "1 3 1 2 1"};
    const char *one[] = {"", "1", "1 1 1"};
    check_all_pairs(*state, six, COUNT_OF(six));
    check_all_pairs(*state, one, COUNT_OF(one));
}

static void check_apart(Arena *arena, const char *from, const char *to, int source_axis,
                        int result_axis) {
    Reshape reshape = locate(arena, from, to);
    CHECK(
        !meaning_uses(&reshape.meaning, reshape.located[source_axis], reshape.indices[result_axis]),
        "%s\nthe source's axis %d and the result's axis %d are in different runs, so the first "
        "index must not be computed from the second",
        reshape.meaning.what, source_axis, result_axis);
}

static void treats_each_run_on_its_own(void **state) {
    check_apart(*state, "6 5", "2 3 5", 1, 1);
    check_apart(*state, "6 5", "2 3 5", 0, 2);
    check_apart(*state, "2 3 4 5", "3 2 5 4", 1, 3);
    check_apart(*state, "2 3 4 5", "3 2 5 4", 2, 0);
}

static void check_large(Arena *arena, const char *from, const char *to, bool is_wide) {
    Reshape reshape = locate(arena, from, to);
    uint64_t size = (uint64_t)shape_size(reshape.result);
    check_place(&reshape, 0);
    check_place(&reshape, (int64_t)size - 1);
    for (uint64_t i = 0; i < 20; i++) {
        check_place(&reshape, (int64_t)(hash_mix(1, i) % size));
    }
    for (int axis = 0; !is_wide && axis < reshape.source.rank; axis++) {
        CHECK(!meaning_find(&reshape.meaning, reshape.located[axis], OP_WIDE_INDEX),
              "%s\nhas no run of 2^31 elements, so it must not use wide_index",
              reshape.meaning.what);
    }
}

static void is_right_for_huge_values(void **state) {
    check_large(*state, "60000 50000", "50000 60000", true);
    check_large(*state, "65536 32768", "32768 65536", true);
    check_large(*state, "3 100000 70000 6", "3 70 1000 100000 2 3", true);
    check_large(*state, "7 1000000 1000000", "1000000 1000000 7", true);
    check_large(*state, "46340 46341", "46341 46340", false);
    check_large(*state, "1000000 1000000", "1000 1000 1000 1000", false);
}

int test_5_05(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_row_major_order),
        cmocka_unit_test(copes_with_axes_of_extent_one),
        cmocka_unit_test(treats_each_run_on_its_own),
        cmocka_unit_test(is_right_for_huge_values),
    };
    return RUN_TESTS(tests);
}
