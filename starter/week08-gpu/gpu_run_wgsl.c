// Carrying out a launch plan with the steps of the WebGPU pipeline.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "gpu_run.h"
#include "pipeline.h"

const char *pipeline_copy_text(Arena *arena, WGPUStringView text) {
    const char *data = text.data ? text.data : "";
    return text.length == WGPU_STRLEN ? text_format(arena, "%s", data)
                                      : text_format(arena, "%.*s", (int)text.length, data);
}

WGPUStringView pipeline_view(const char *string) {
    return (WGPUStringView){string, WGPU_STRLEN};
}

void pipeline_close(Gpu *gpu) {
    wgpuQueueRelease(gpu->queue);
    wgpuDeviceRelease(gpu->device);
    wgpuAdapterRelease(gpu->adapter);
    wgpuInstanceRelease(gpu->instance);
}

// The driver's threads are still at work, so this skips the clean-up that exit would do.
_Noreturn static void leave(int code, const char *label, const char *why) {
    fprintf(stderr, "%s: %s\n", label, why);
    _Exit(code);
}

static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *context, void *unused) {
    (void)device, (void)type, (void)unused;
    const GpuRun *run = context;
    leave(run->fault_code, "error: WebGPU says", pipeline_copy_text(run->arena, message));
}

static Gpu open_gpu(GpuRun *run) {
    Gpu gpu = {.arena = run->arena};
    const char *missing = "wgpu-native", *why = wgpu_load();
    if (!why) {
        missing = "a WebGPU adapter";
        why = pipeline_open(&gpu, (WGPUUncapturedErrorCallbackInfo){NULL, on_error, run, NULL});
    }
    if (why) {
        leave(EXIT_UNAVAILABLE, "unavailable",
              text_format(run->arena,
                          "WGSL needs %s. `make setup-gpu`, in the course's folder, installs "
                          "wgpu-native and lavapipe. (%s)",
                          missing, why));
    }
    WGPUAdapterInfo info = {0};
    wgpuAdapterGetInfo(gpu.adapter, &info);
    fprintf(stderr, "adapter: %s\n", pipeline_copy_text(run->arena, info.device));
    wgpuAdapterInfoFreeMembers(info);
    return gpu;
}

// What each line of the plan has on the device.
typedef struct {
    Binding binding;    // of an array or a repeat
    BoundKernel kernel; // of a launch
} Resource;

static Resource *prepare(const Gpu *gpu, const GpuRun *run) {
    Resource *resources = NEW(run->arena, Resource, run->plan.count);
    WGPUShaderModule module = pipeline_module(gpu, run->text.data);
    const int32_t *words = run->words;
    for (int i = 0; i < run->plan.count; i++) {
        const PlanLine *line = &run->plan.items[i];
        if (line->kind == PLAN_LAUNCH) {
            Binding *bindings = NEW(run->arena, Binding, line->arguments.count);
            for (int k = 0; k < line->arguments.count; k++) {
                bindings[k] = resources[line->arguments.items[k]].binding;
            }
            resources[i].kernel =
                pipeline_bind(gpu, module, line->name, bindings, line->arguments.count);
        } else if (line->kind != PLAN_END) {
            bool is_counter = line->kind == PLAN_REPEAT;
            size_t bytes = sizeof *words * (is_counter ? 1 : line->count);
            resources[i].binding = (Binding){line->binding, is_counter, bytes, NULL};
            pipeline_buffer(gpu, &resources[i].binding, line->kind == PLAN_BUFFER ? words : NULL);
            words += line->kind == PLAN_BUFFER ? line->count : 0;
        }
    }
    wgpuShaderModuleRelease(module);
    return resources;
}

// The queue keeps its order, so each dispatch sees the counter that was written before it.
static void dispatch_all(const Gpu *gpu, LaunchPlan plan, const Resource *resources) {
    int32_t *turns = NEW(gpu->arena, int32_t, plan.count);
    LIST(int) repeats = {0}; // the open ones
    for (int i = 0; i < plan.count; i++) {
        const PlanLine *line = &plan.items[i];
        if (line->kind == PLAN_LAUNCH) {
            pipeline_dispatch(gpu, resources[i].kernel, line->grid);
        } else if (line->kind == PLAN_REPEAT) {
            wgpuQueueWriteBuffer(gpu->queue, resources[i].binding.buffer, 0, &turns[i],
                                 sizeof *turns);
            PUSH(gpu->arena, &repeats, i);
        } else if (line->kind == PLAN_END && repeats.count > 0) {
            int start = repeats.items[--repeats.count];
            turns[start] = (turns[start] + 1) % plan.items[start].count;
            i = turns[start] > 0 ? start - 1 : i;
        }
    }
}

// Waits for all that has been asked for, writes to buffers too.
static double seconds_when_idle(const Gpu *gpu) {
    wgpuQueueSubmit(gpu->queue, 0, &(WGPUCommandBuffer){0});
    wgpuDevicePoll(gpu->device, true, NULL);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void release(const Resource *resources, int count) {
    for (int i = 0; i < count; i++) {
        if (resources[i].binding.buffer) {
            wgpuBufferRelease(resources[i].binding.buffer);
        } else if (resources[i].kernel.pipeline) {
            wgpuComputePipelineRelease(resources[i].kernel.pipeline);
            wgpuBindGroupRelease(resources[i].kernel.group);
        }
    }
}

double gpu_run_plan(const Gpu *gpu, GpuRun *run) {
    const Resource *resources = prepare(gpu, run);
    double start = seconds_when_idle(gpu);
    dispatch_all(gpu, run->plan, resources);
    double seconds = seconds_when_idle(gpu) - start;

    int32_t *words = run->words;
    for (int i = 0; i < run->plan.count && run->plan.items[i].kind == PLAN_BUFFER; i++) {
        const char *error = pipeline_read(gpu, &resources[i].binding, words);
        if (error) {
            leave(EXIT_FAULT, "error: cannot read a buffer back", error);
        }
        words += run->plan.items[i].count;
    }
    release(resources, run->plan.count);
    return seconds;
}

void gpu_run_wgsl(GpuRun *run) {
    Gpu gpu = open_gpu(run);
    fprintf(stderr, "seconds: %.6f\n", gpu_run_plan(&gpu, run));
    pipeline_close(&gpu);
}
