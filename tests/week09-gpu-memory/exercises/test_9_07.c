// Exercise 9.7: filling a tile.
#include "rig.h"

Exercise test_9_07;

// The last piece of a[rows columns], whose rows are the tile's rows unless it runs down.
static void check_fill(Arena *arena, int rows, int columns, int threads, bool runs_down) {
    const char *source =
        text_format(arena, "%%a = buffer [%d %d] slot=0 dtype=i32\n%%r = add %%a 1", rows, columns);
    const Job *job = rig_job(arena, source);
    Crew crew = crew_new(job);
    Side down = side_new(SIDE_ROWS, rig_axes(job, runs_down ? "1" : "0"), 1, 8);
    Side across = side_new(SIDE_COLUMNS, rig_axes(job, runs_down ? "0" : "1"), 1, 16);
    int top = (int)(side_pieces(&down) - 1) * down.width;
    int left = (int)(side_pieces(&across) - 1) * across.width;
    down.start = crew_int(&crew, top);
    across.start = crew_int(&crew, left);
    crew_open_threads(&crew, threads);
    SharedTile tile = {rig_load(job, 0)->statement, &down, &across, runs_down,
                       .pitch = across.width + 4};
    tile.shared = crew_declare(&crew, STORAGE_SHARED, DTYPE_I32, (int64_t)down.width * tile.pitch);
    Output any = output_new(&crew);
    tile_fill(&crew, &any, &tile);
    check_number(crew.builder.open.count, 1, "the open statements, with the threads' loop");

    Lockstep lockstep = lockstep_new(job->graph, source);
    lockstep_run(&lockstep, crew_finish(&crew));
    const Cell *from = lockstep_cells(&lockstep, tile.load->from.array);
    const Cell *to = lockstep_cells(&lockstep, tile.shared);
    int count = 0;
    for (int y = top; y < down.extent; y++) {
        for (int x = left; x < across.extent; x++, count++) {
            const Cell *cell = &to[(y - top) * tile.pitch + x - left];
            CHECK(cell->is_set &&
                      cell->value == from[runs_down ? x * columns + y : y * columns + x].value,
                  "%s\nrow %d, column %d of the last tile is %s", source, y - top, x - left,
                  cell->is_set ? "wrong" : "never written");
        }
    }
    check_number(lockstep.tally.loads, count, "%s\nthe loads for the last tile", source);
    check_number(lockstep.tally.barriers, 0, "the barriers in tile_fill");
    if (count == down.width * across.width && count >= 32) {
        check_at_most(lockstep.tally.sectors, count / 8, source, "the sectors for the last tile");
    }
}

static void copies_along_the_rows(void **state) {
    check_fill(*state, 16, 32, 32, false);
    check_fill(*state, 16, 32, 128, false);
}

static void copies_down_the_columns(void **state) {
    check_fill(*state, 32, 16, 32, true);
}

static void stops_at_the_edges(void **state) {
    check_fill(*state, 11, 32, 32, false);
    check_fill(*state, 16, 21, 32, false);
    check_fill(*state, 21, 11, 64, true);
}

static void has_threads_to_spare(void **state) {
    check_fill(*state, 16, 32, 256, false);
    check_fill(*state, 2, 4, 32, true);
}

static void takes_the_batch_from_an_output(void **state) {
    const char *source = INTS(a, "3 2 2", 0) "%r = add %a 1";
    const Job *job = rig_job(*state, source);
    Crew crew = crew_new(job);
    Blocking *blocking = rig_blocking(job, "1", "2", 2, 1);
    blocking->rows.start = blocking->columns.start = crew_int(&crew, 0);
    blocking->batch.start = crew_int(&crew, 2);
    crew_open_threads(&crew, 4);
    SharedTile tile = {rig_load(job, 0)->statement, &blocking->rows, &blocking->columns, .pitch = 2,
                       .shared = crew_declare(&crew, STORAGE_SHARED, DTYPE_I32, 4)};
    tile_fill(&crew, blocking_outputs(&crew, blocking).items, &tile);
    Address last = tile_address(&crew, &tile, crew_int(&crew, 1), crew_int(&crew, 0));
    Lockstep lockstep = lockstep_new(job->graph, source);
    lockstep_run(&lockstep, crew_finish(&crew));
    check_number(lockstep_evaluate(&lockstep, last.offset, NULL, 0), 2, "the offset of row 1");
    check_number(lockstep_cells(&lockstep, last.array)[2].value,
                 lockstep_cells(&lockstep, tile.load->from.array)[10].value,
                 "%s\nthe start of row 1, in the tile for a[2]", source);
}

int test_9_07(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_along_the_rows),
        cmocka_unit_test(copies_down_the_columns),
        cmocka_unit_test(stops_at_the_edges),
        cmocka_unit_test(has_threads_to_spare),
        cmocka_unit_test(takes_the_batch_from_an_output),
    };
    return RUN_TESTS(tests);
}
