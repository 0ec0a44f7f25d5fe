// The WebGPU pipeline. The contracts are in pipeline.h, and WebGPU's own calls in wgpu_api.h.
#include "pipeline.h"

#include <string.h>

// What a callback has to say. Its message lasts only until it returns, so this holds a copy.
typedef struct {
    Arena *arena;
    bool has_come;
    const char *error;
} Answer;

static void answer(Answer *into, bool is_success, WGPUStringView message) {
    into->has_come = true;
    into->error = is_success ? NULL : pipeline_copy_text(into->arena, message);
}

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *into, void *gpu) {
    ((Gpu *)gpu)->adapter = adapter;
    answer(into, status == WGPURequestAdapterStatus_Success, message);
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *into, void *gpu) {
    ((Gpu *)gpu)->device = device;
    answer(into, status == WGPURequestDeviceStatus_Success, message);
}

static const char *await_request(const Gpu *gpu, const Answer *awaited) {
    while (!awaited->has_come) {
        wgpuInstanceProcessEvents(gpu->instance);
    }
    return awaited->error;
}

// Exercise 8.8: find an adapter, and open a device on it.
const char *pipeline_open(Gpu *gpu, WGPUUncapturedErrorCallbackInfo on_error) {
    gpu->instance = wgpuCreateInstance(NULL);
    Answer adapter = {.arena = gpu->arena}, device = {.arena = gpu->arena};
    WGPURequestAdapterOptions options = {.powerPreference = WGPUPowerPreference_HighPerformance};
    wgpuInstanceRequestAdapter(gpu->instance, &options,
                               (WGPURequestAdapterCallbackInfo){NULL,
                                                                WGPUCallbackMode_AllowSpontaneous,
                                                                on_adapter, &adapter, gpu});
    if (await_request(gpu, &adapter)) {
        return adapter.error;
    }

    WGPULimits limits = {0};
    wgpuAdapterGetLimits(gpu->adapter, &limits);
    WGPUDeviceDescriptor wanted = {.requiredLimits = &limits,
                                   .uncapturedErrorCallbackInfo = on_error};
    wgpuAdapterRequestDevice(gpu->adapter, &wanted,
                             (WGPURequestDeviceCallbackInfo){
                                 NULL, WGPUCallbackMode_AllowSpontaneous, on_device, &device, gpu});
    if (await_request(gpu, &device)) {
        return device.error;
    }
    gpu->queue = wgpuDeviceGetQueue(gpu->device);
    return NULL;
}

static WGPUBuffer new_buffer(const Gpu *gpu, WGPUBufferUsage usage, size_t bytes) {
    return wgpuDeviceCreateBuffer(gpu->device,
                                  &(WGPUBufferDescriptor){.usage = usage, .size = bytes});
}

static void submit(const Gpu *gpu, WGPUCommandEncoder encoder) {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuQueueSubmit(gpu->queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
}

// Exercise 8.9: put an array on the device.
void pipeline_buffer(const Gpu *gpu, Binding *binding, const void *contents) {
    WGPUBufferUsage usage = binding->is_uniform ? WGPUBufferUsage_Uniform : WGPUBufferUsage_Storage;
    usage |= WGPUBufferUsage_CopyDst | WGPUBufferUsage_CopySrc;
    binding->buffer = new_buffer(gpu, usage, binding->bytes);
    if (contents) {
        wgpuQueueWriteBuffer(gpu->queue, binding->buffer, 0, contents, binding->bytes);
    }
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *into, void *unused) {
    (void)unused;
    answer(into, status == WGPUMapAsyncStatus_Success, message);
}

// Exercise 8.9: fetch it back.
const char *pipeline_read(const Gpu *gpu, const Binding *binding, void *contents) {
    size_t bytes = binding->bytes;
    WGPUBuffer staging = new_buffer(gpu, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, bytes);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu->device, NULL);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, binding->buffer, 0, staging, 0, bytes);
    submit(gpu, encoder);

    Answer mapped = {.arena = gpu->arena};
    wgpuBufferMapAsync(staging, WGPUMapMode_Read, 0, bytes,
                       (WGPUBufferMapCallbackInfo){NULL, WGPUCallbackMode_AllowSpontaneous,
                                                   on_mapped, &mapped, NULL});
    while (!mapped.has_come) {
        wgpuDevicePoll(gpu->device, true, NULL);
    }
    if (!mapped.error) {
        memcpy(contents, wgpuBufferGetConstMappedRange(staging, 0, bytes), bytes);
        wgpuBufferUnmap(staging);
    }
    wgpuBufferRelease(staging);
    return mapped.error;
}

// Exercise 8.10: compile the shader.
WGPUShaderModule pipeline_module(const Gpu *gpu, const char *wgsl) {
    WGPUShaderSourceWGSL source = {{.sType = WGPUSType_ShaderSourceWGSL}, pipeline_view(wgsl)};
    return wgpuDeviceCreateShaderModule(
        gpu->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
}

// Exercise 8.10: join an entry point to its buffers.
BoundKernel pipeline_bind(const Gpu *gpu, WGPUShaderModule module, const char *entry_point,
                          const Binding *bindings, int count) {
    WGPUBindGroupLayoutEntry *slots = NEW(gpu->arena, WGPUBindGroupLayoutEntry, count);
    WGPUBindGroupEntry *entries = NEW(gpu->arena, WGPUBindGroupEntry, count);
    for (int i = 0; i < count; i++) {
        Binding binding = bindings[i];
        slots[i].binding = binding.number;
        slots[i].visibility = WGPUShaderStage_Compute;
        slots[i].buffer.type =
            binding.is_uniform ? WGPUBufferBindingType_Uniform : WGPUBufferBindingType_Storage;
        entries[i] = (WGPUBindGroupEntry){
            .binding = binding.number, .buffer = binding.buffer, .size = binding.bytes};
    }
    WGPUBindGroupLayout layout = wgpuDeviceCreateBindGroupLayout(
        gpu->device, &(WGPUBindGroupLayoutDescriptor){.entryCount = count, .entries = slots});
    WGPUPipelineLayoutDescriptor groups = {.bindGroupLayoutCount = 1, .bindGroupLayouts = &layout};
    WGPUComputePipelineDescriptor code = {
        .layout = wgpuDeviceCreatePipelineLayout(gpu->device, &groups),
        .compute = {.module = module, .entryPoint = pipeline_view(entry_point)}};
    WGPUBindGroupDescriptor data = {.layout = layout, .entryCount = count, .entries = entries};
    BoundKernel kernel = {wgpuDeviceCreateComputePipeline(gpu->device, &code),
                          wgpuDeviceCreateBindGroup(gpu->device, &data)};
    wgpuPipelineLayoutRelease(code.layout);
    wgpuBindGroupLayoutRelease(layout);
    return kernel;
}

// Exercise 8.10: run it.
void pipeline_dispatch(const Gpu *gpu, BoundKernel kernel, const int32_t workgroups[3]) {
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu->device, NULL);
    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);
    wgpuComputePassEncoderSetPipeline(pass, kernel.pipeline);
    wgpuComputePassEncoderSetBindGroup(pass, 0, kernel.group, 0, NULL);
    wgpuComputePassEncoderDispatchWorkgroups(pass, workgroups[0], workgroups[1], workgroups[2]);
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
    submit(gpu, encoder);
}
