// Exercise 8.8: opening a device.
#include <string.h>

#include "device.h"

Exercise test_8_08;

// Stand-ins for a library that answers late, as WebGPU allows, or with a refusal.
static struct {
    WGPUFuture (*request_adapter)(WGPUInstance, const WGPURequestAdapterOptions *,
                                  WGPURequestAdapterCallbackInfo);
    WGPUFuture (*request_device)(WGPUAdapter, const WGPUDeviceDescriptor *,
                                 WGPURequestDeviceCallbackInfo);
    WGPURequestAdapterCallbackInfo waiting;
    int delay;
    uint32_t preference, buffers_asked;
} library;

static WGPUFuture postpone_adapter(WGPUInstance instance, const WGPURequestAdapterOptions *options,
                                   WGPURequestAdapterCallbackInfo info) {
    (void)instance;
    library.preference = options ? options->powerPreference : 0;
    library.waiting = info;
    library.delay = 3;
    return (WGPUFuture){0};
}

static void answer_in_time(WGPUInstance instance) {
    if (--library.delay == 0) {
        library.request_adapter(instance, NULL, library.waiting);
    }
}

static WGPUFuture note_limits(WGPUAdapter adapter, const WGPUDeviceDescriptor *descriptor,
                              WGPURequestDeviceCallbackInfo info) {
    CHECK(adapter, "a device was asked for before the adapter's callback had been called");
    CHECK(descriptor && descriptor->requiredLimits, "the device was asked for with no limits");
    library.buffers_asked = descriptor->requiredLimits->maxStorageBuffersPerShaderStage;
    return library.request_device(adapter, descriptor, info);
}

static WGPUFuture refuse_adapter(WGPUInstance instance, const WGPURequestAdapterOptions *options,
                                 WGPURequestAdapterCallbackInfo info) {
    (void)instance, (void)options;
    static char message[] = "none here, and more";
    info.callback(WGPURequestAdapterStatus_Success + 2, NULL, (WGPUStringView){message, 9},
                  info.userdata1, info.userdata2);
    memset(message, '?', sizeof message - 1);
    return (WGPUFuture){0};
}

static void count_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                        void *count, void *unused) {
    (void)device, (void)type, (void)message, (void)unused;
    ++*(int *)count;
}

static void reports_faults_to_the_callback(void **state) {
    device_load();
    Gpu gpu = {.arena = *state};
    int errors = 0;
    const char *why =
        pipeline_open(&gpu, (WGPUUncapturedErrorCallbackInfo){NULL, count_error, &errors, NULL});
    CHECK(!why, "pipeline_open failed: %s", why);
    CHECK(gpu.instance && gpu.adapter && gpu.device && gpu.queue, "a field of the Gpu is not set");
    WGPUBufferDescriptor useless = {.size = 4};
    wgpuBufferRelease(wgpuDeviceCreateBuffer(gpu.device, &useless));
    check_number(errors, 1, "the calls of on_error, after asking for a buffer with no usage");
    pipeline_close(&gpu);
}

static void waits_and_asks_for_the_adapters_limits(void **state) {
    device_load();
    library.request_adapter = wgpuInstanceRequestAdapter;
    library.request_device = wgpuAdapterRequestDevice;
    wgpuInstanceRequestAdapter = postpone_adapter;
    wgpuInstanceProcessEvents = answer_in_time;
    wgpuAdapterRequestDevice = note_limits;
    Gpu gpu = {.arena = *state};
    const char *why = pipeline_open(&gpu, (WGPUUncapturedErrorCallbackInfo){0});
    CHECK(!why && gpu.queue, "pipeline_open did not wait for a late adapter");
    check_number(library.preference, WGPUPowerPreference_HighPerformance, "the powerPreference");
    WGPULimits limits = {0};
    wgpuAdapterGetLimits(gpu.adapter, &limits);
    check_number(library.buffers_asked, limits.maxStorageBuffersPerShaderStage,
                 "the maxStorageBuffersPerShaderStage that was asked for");
    pipeline_close(&gpu);
}

static void returns_a_copy_of_a_refusal(void **state) {
    device_load();
    library.request_device = wgpuAdapterRequestDevice;
    wgpuInstanceRequestAdapter = refuse_adapter;
    wgpuAdapterRequestDevice = note_limits;
    Gpu gpu = {.arena = *state};
    const char *why = pipeline_open(&gpu, (WGPUUncapturedErrorCallbackInfo){0});
    CHECK(why && strcmp(why, "none here") == 0, "expected the message \"none here\", got \"%s\"",
          why ? why : "(NULL)");
    wgpuInstanceRelease(gpu.instance);
}

int test_8_08(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_faults_to_the_callback),
        cmocka_unit_test(waits_and_asks_for_the_adapters_limits),
        cmocka_unit_test(returns_a_copy_of_a_refusal),
    };
    return RUN_TESTS(tests);
}
