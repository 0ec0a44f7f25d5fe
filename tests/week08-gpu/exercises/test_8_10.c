// Exercise 8.10: pipelines and dispatches.
#include "device.h"

Exercise test_8_10;

static const char shader[] =
    "@group(0) @binding(5) var<storage, read_write> cells: array<i32>;\n"
    "@group(0) @binding(2) var<uniform> amount: i32;\n"
    "@compute @workgroup_size(1) fn clear() { cells[0] = 0; }\n"
    "@compute @workgroup_size(1) fn add(@builtin(workgroup_id) at: vec3u) {\n"
    "    cells[at.z * 100 + at.y * 10 + at.x] += amount;\n"
    "}\n";

enum { CELLS = 1000 };

static void dispatches_run_in_order_on_their_grids(void **state) {
    Gpu gpu = device_open(*state);
    int32_t cells[CELLS] = {0}, amount = 7;
    Binding bindings[] = {{5, false, sizeof cells, NULL},
                          {2, true, sizeof amount, NULL},
                          {9, false, sizeof amount, NULL}};
    pipeline_buffer(&gpu, &bindings[0], cells);
    pipeline_buffer(&gpu, &bindings[1], &amount);
    pipeline_buffer(&gpu, &bindings[2], NULL);
    WGPUShaderModule module = pipeline_module(&gpu, shader);
    BoundKernel kernels[] = {pipeline_bind(&gpu, module, "add", bindings, COUNT_OF(bindings)),
                             pipeline_bind(&gpu, module, "clear", bindings, 1)};
    pipeline_dispatch(&gpu, kernels[0], (int32_t[]){4, 3, 2});
    pipeline_dispatch(&gpu, kernels[1], (int32_t[]){1, 1, 1});
    pipeline_dispatch(&gpu, kernels[0], (int32_t[]){4, 3, 2});
    pipeline_read(&gpu, &bindings[0], cells);
    for (int i = 0; i < CELLS; i++) {
        int x = i % 10, y = i / 10 % 10, z = i / 100;
        int expected = i == 0 ? amount : x < 4 && y < 3 && z < 2 ? 2 * amount : 0;
        check_number(cells[i], expected,
                     "after add, clear and add on 4 by 3 by 2 workgroups, the "
                     "cell of x = %d, y = %d, z = %d",
                     x, y, z);
    }
    for (int i = 0; i < COUNT_OF(kernels); i++) {
        wgpuComputePipelineRelease(kernels[i].pipeline);
        wgpuBindGroupRelease(kernels[i].group);
    }
    for (int i = 0; i < COUNT_OF(bindings); i++) {
        wgpuBufferRelease(bindings[i].buffer);
    }
    wgpuShaderModuleRelease(module);
    device_close(&gpu);
}

int test_8_10(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dispatches_run_in_order_on_their_grids),
    };
    return RUN_TESTS(tests);
}
