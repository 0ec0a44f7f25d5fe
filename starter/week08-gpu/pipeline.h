// The WebGPU pipeline: the steps from a shader's text to its results. Every array is one of 32-bit
// words. Each function releases the objects that it makes and does not hand back.
#ifndef PIPELINE_H
#define PIPELINE_H

#include <stdbool.h>

#include "text.h"
#include "wgpu_api.h"

typedef struct {
    Arena *arena;
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
} Gpu;

// Fills in all but `arena`. It prefers the fastest adapter, and asks for a device with all of that
// adapter's limits, whose faults go to `on_error`. Returns NULL, or a copy of WebGPU's message if a
// request fails. A request is not over until its callback has been called, and
// wgpuInstanceProcessEvents lets that happen.
const char *pipeline_open(Gpu *gpu, WGPUUncapturedErrorCallbackInfo on_error);

// Releases what pipeline_open made.
void pipeline_close(Gpu *gpu);

// A buffer, and the @binding by which the shader knows it.
typedef struct {
    uint32_t number;
    bool is_uniform; // the shader has it as var<uniform>, and otherwise as var<storage, read_write>
    size_t bytes;
    WGPUBuffer buffer;
} Binding;

// Makes the binding's `buffer`, such that it can be bound, written from the host, and read back.
// It starts with a copy of `contents`, unless that is NULL.
void pipeline_buffer(const Gpu *gpu, Binding *binding, const void *contents);

// Copies the binding's bytes to `contents`, as they are when all that was submitted is done.
// Returns NULL, or a copy of WebGPU's message if they cannot be mapped.
const char *pipeline_read(const Gpu *gpu, const Binding *binding, void *contents);

WGPUShaderModule pipeline_module(const Gpu *gpu, const char *wgsl);

// A compiled entry point with its buffers, which can be dispatched any number of times.
typedef struct {
    WGPUComputePipeline pipeline;
    WGPUBindGroup group;
} BoundKernel;

// The bindings make up group 0. The entry point need not use all of them.
BoundKernel pipeline_bind(const Gpu *gpu, WGPUShaderModule module, const char *entry_point,
                          const Binding *bindings, int count);

// Submits one run of the kernel on that many workgroups along x, y and z. It does not wait.
void pipeline_dispatch(const Gpu *gpu, BoundKernel kernel, const int32_t workgroups[3]);

// Tools. The first makes a C string in the arena, and the second a view of one.
const char *pipeline_copy_text(Arena *arena, WGPUStringView text);
WGPUStringView pipeline_view(const char *string);

#endif
