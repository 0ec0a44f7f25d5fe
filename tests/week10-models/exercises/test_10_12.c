// Exercise 10.12: giving each array its place.
#include "placing.h"
#include "yard.h"

Exercise test_10_12;

typedef struct {
    int count, first, last, place;
} Row;

static void check(Arena *arena, const Row *rows, int count, int size, const char *what) {
    Array *arrays = NEW(arena, Array, count);
    Tenant *tenants = NEW(arena, Tenant, count);
    for (int i = 0; i < count; i++) {
        arrays[i] = (Array){STORAGE_SCRATCH, DTYPE_F32, rows[i].count, .number = i};
        tenants[count - 1 - i] = (Tenant){&arrays[i], rows[i].first, rows[i].last, -1};
    }
    int64_t got = placing_assign(tenants, count);
    for (int i = 0; i < count; i++) {
        Row row = rows[tenants[i].array->number];
        check_number(tenants[i].place, row.place,
                     "%s: the place of %d elements in kernels %d to %d", what, row.count, row.first,
                     row.last);
    }
    check_number(got, size, "%s: the size of the pool", what);
}

static void packs_rectangles(void **state) {
    const Row chain[] = {{32, 0, 1, 0}, {32, 1, 2, 32}, {32, 2, 3, 0}};
    check(*state, chain, COUNT_OF(chain), 64, "a chain");
    const Row odd[] = {{5, 0, 0, 32}, {17, 0, 0, 0}};
    check(*state, odd, COUNT_OF(odd), 37, "odd sizes");
    const Row shared[] = {
        {96, 0, 0, 0}, {48, 1, 1, 0}, {48, 1, 1, 48}, {16, 1, 2, 96}, {8, 2, 2, 0}};
    check(*state, shared, COUNT_OF(shared), 112, "two in the place of one");
    const Row gap[] = {
        {64, 0, 0, 0}, {48, 0, 1, 64}, {40, 1, 1, 0}, {16, 1, 1, 48}, {16, 1, 1, 112}};
    check(*state, gap, COUNT_OF(gap), 128, "a gap that fits exactly");
    const Row nested[] = {{96, 0, 0, 0}, {16, 1, 1, 0}, {16, 1, 1, 16}, {8, 0, 1, 96}};
    check(*state, nested, COUNT_OF(nested), 104, "small ones inside a large one");
}

int test_10_12(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packs_rectangles),
    };
    return RUN_TESTS(tests);
}
