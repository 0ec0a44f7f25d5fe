// Exercise 8.9: buffers.
#include "device.h"

Exercise test_8_09;

enum { WORDS = 1000 };

static void check_round_trip(Arena *arena, bool is_uniform, int count) {
    Gpu gpu = device_open(arena);
    int32_t sent[WORDS], back[WORDS + 1];
    for (int i = 0; i < WORDS; i++) {
        sent[i] = i * 7919 - 5;
        back[i] = back[i + 1] = -1;
    }
    Binding binding = {0, is_uniform, count * sizeof *sent, NULL};
    pipeline_buffer(&gpu, &binding, sent);
    CHECK(binding.buffer, "pipeline_buffer did not set the binding's buffer");
    const char *why = pipeline_read(&gpu, &binding, back);
    CHECK(!why, "pipeline_read failed: %s", why);
    for (int i = 0; i <= count; i++) {
        check_number(back[i], i < count ? sent[i] : -1, "word %d, after reading %d back", i, count);
    }
    wgpuBufferRelease(binding.buffer);
    device_close(&gpu);
}

static void words_come_back(void **state) {
    check_round_trip(*state, false, WORDS);
    check_round_trip(*state, true, 1);
}

static void a_buffer_can_be_written_and_read_again(void **state) {
    Gpu gpu = device_open(*state);
    Binding binding = {.bytes = sizeof(int32_t)};
    pipeline_buffer(&gpu, &binding, NULL);
    for (int32_t turn = 1; turn <= 3; turn++) {
        int32_t back = 0;
        wgpuQueueWriteBuffer(gpu.queue, binding.buffer, 0, &turn, sizeof turn);
        CHECK(!pipeline_read(&gpu, &binding, &back), "pipeline_read failed");
        check_number(back, turn, "the word after write number %d", turn);
    }
    wgpuBufferRelease(binding.buffer);
    device_close(&gpu);
}

static WGPUFuture refuse_map(WGPUBuffer buffer, WGPUMapMode mode, size_t offset, size_t size,
                             WGPUBufferMapCallbackInfo info) {
    (void)buffer, (void)mode, (void)offset, (void)size;
    info.callback(WGPUMapAsyncStatus_Success + 2, pipeline_view("lost"), info.userdata1,
                  info.userdata2);
    return (WGPUFuture){0};
}

static void a_failed_map_is_reported(void **state) {
    Gpu gpu = device_open(*state);
    wgpuBufferMapAsync = refuse_map;
    Binding binding = {.bytes = sizeof(int32_t)};
    pipeline_buffer(&gpu, &binding, NULL);
    const char *why = pipeline_read(&gpu, &binding, &(int32_t){0});
    CHECK(why && slice_equals(slice_of(why), "lost"), "pipeline_read did not return the message");
    wgpuBufferRelease(binding.buffer);
    device_close(&gpu);
}

int test_8_09(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_come_back),
        cmocka_unit_test(a_buffer_can_be_written_and_read_again),
        cmocka_unit_test(a_failed_map_is_reported),
    };
    return RUN_TESTS(tests);
}
