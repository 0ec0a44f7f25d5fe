// The WebGPU pipeline. The contracts are in pipeline.h, and WebGPU's own calls in wgpu_api.h.
#include "pipeline.h"

#include <string.h>

// Exercise 8.8: find an adapter, and open a device on it.
const char *pipeline_open(Gpu *gpu, WGPUUncapturedErrorCallbackInfo on_error) {
    (void)gpu, (void)on_error;
    TODO("8.8");
}

// Exercise 8.9: put an array on the device.
void pipeline_buffer(const Gpu *gpu, Binding *binding, const void *contents) {
    (void)gpu, (void)binding, (void)contents;
    TODO("8.9");
}

// Exercise 8.9: fetch it back.
const char *pipeline_read(const Gpu *gpu, const Binding *binding, void *contents) {
    (void)gpu, (void)binding, (void)contents;
    TODO("8.9");
}

// Exercise 8.10: compile the shader.
WGPUShaderModule pipeline_module(const Gpu *gpu, const char *wgsl) {
    (void)gpu, (void)wgsl;
    TODO("8.10");
}

// Exercise 8.10: join an entry point to its buffers.
BoundKernel pipeline_bind(const Gpu *gpu, WGPUShaderModule module, const char *entry_point,
                          const Binding *bindings, int count) {
    (void)gpu, (void)module, (void)entry_point, (void)bindings, (void)count;
    TODO("8.10");
}

// Exercise 8.10: run it.
void pipeline_dispatch(const Gpu *gpu, BoundKernel kernel, const int32_t workgroups[3]) {
    (void)gpu, (void)kernel, (void)workgroups;
    TODO("8.10");
}
