// A real WebGPU device for tests. See device.h.
#include "device.h"

#include <stdio.h>
#include <stdlib.h>

#include "gpu_run.h"

static const char advice[] = "This test needs WebGPU: run `make setup-gpu` in the course's folder.";

static void note_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter,
                         WGPUStringView message, void *found, void *unused) {
    (void)message, (void)unused;
    *(bool *)found = status == WGPURequestAdapterStatus_Success;
    if (adapter) {
        wgpuAdapterRelease(adapter);
    }
}

void device_load(void) {
    static bool has_adapter;
    if (wgpu_load()) {
        support_skip(advice);
    }
    if (!has_adapter) {
        WGPUInstance instance = wgpuCreateInstance(NULL);
        WGPURequestAdapterCallbackInfo info = {NULL, WGPUCallbackMode_AllowSpontaneous,
                                               note_adapter, &has_adapter, NULL};
        wgpuInstanceRequestAdapter(instance, NULL, info);
        wgpuInstanceRelease(instance);
    }
    if (!has_adapter) {
        support_skip(advice);
    }
}

// The library's own functions, and how many objects they have made that are not yet released.
static struct {
    WGPUBuffer (*new_buffer)(WGPUDevice, const WGPUBufferDescriptor *);
    void (*release_buffer)(WGPUBuffer);
    WGPUCommandEncoder (*new_encoder)(WGPUDevice, const void *);
    void (*release_encoder)(WGPUCommandEncoder);
    int buffers, encoders;
} counted;

static WGPUBuffer new_buffer(WGPUDevice device, const WGPUBufferDescriptor *descriptor) {
    counted.buffers++;
    return counted.new_buffer(device, descriptor);
}

static void release_buffer(WGPUBuffer buffer) {
    counted.buffers--;
    counted.release_buffer(buffer);
}

static WGPUCommandEncoder new_encoder(WGPUDevice device, const void *descriptor) {
    counted.encoders++;
    return counted.new_encoder(device, descriptor);
}

static void release_encoder(WGPUCommandEncoder encoder) {
    counted.encoders--;
    counted.release_encoder(encoder);
}

static void count_objects(void) {
    counted.buffers = counted.encoders = 0;
    counted.new_buffer = wgpuDeviceCreateBuffer;
    counted.release_buffer = wgpuBufferRelease;
    counted.new_encoder = wgpuDeviceCreateCommandEncoder;
    counted.release_encoder = wgpuCommandEncoderRelease;
    wgpuDeviceCreateBuffer = new_buffer;
    wgpuBufferRelease = release_buffer;
    wgpuDeviceCreateCommandEncoder = new_encoder;
    wgpuCommandEncoderRelease = release_encoder;
}

// cmocka's way to fail would jump out over the library's own frames.
static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *arena, void *unused) {
    (void)device, (void)type, (void)unused;
    // A test's report is ASCII, and the message quotes the shader in a frame of other characters.
    fputs("WebGPU says: ", stderr);
    for (const char *at = pipeline_copy_text(arena, message); *at; at++) {
        unsigned char byte = (unsigned char)*at;
        bool continues_a_character = (byte & 0xc0) == 0x80;
        if (!continues_a_character) {
            fputc(byte < 0x80 ? byte : ' ', stderr);
        }
    }
    fputc('\n', stderr);
    _Exit(EXIT_FAILURE);
}

Gpu device_open(Arena *arena) {
    device_load();
    count_objects();
    Gpu gpu = {.arena = arena};
    const char *why =
        pipeline_open(&gpu, (WGPUUncapturedErrorCallbackInfo){NULL, on_error, arena, NULL});
    CHECK(!why, "pipeline_open failed: %s", why);
    return gpu;
}

void device_close(Gpu *gpu) {
    pipeline_close(gpu);
    check_number(counted.buffers, 0, "the buffers that were never released");
    check_number(counted.encoders, 0, "the command encoders that were never released");
}

void device_run(Text text, int32_t *words) {
    Gpu gpu = device_open(text.arena);
    GpuRun run = {text.arena, text, .words = words};
    const char *error = launch_plan_read(text.arena, text.data, &run.plan);
    CHECK(!error, "%s", error);
    gpu_run_plan(&gpu, &run);
    device_close(&gpu);
}
