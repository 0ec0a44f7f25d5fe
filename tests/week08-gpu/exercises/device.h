// A real WebGPU device for tests. Each of these skips the exercise on a machine that has none.
#ifndef DEVICE_H
#define DEVICE_H

#include "support.h"

#include "pipeline.h"

// Sets every function of wgpu_api.h afresh, so a test may replace some.
void device_load(void);

// A fault on this device ends the exercise, with WebGPU's message.
Gpu device_open(Arena *arena);

// Also checks that every buffer and command encoder has been released.
void device_close(Gpu *gpu);

// Runs a module and its plan on the words of its buffers.
void device_run(Text text, int32_t *words);

#endif
