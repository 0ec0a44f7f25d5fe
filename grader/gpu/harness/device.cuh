// What goes before a text that nvcc builds: the host program that runs its plan on a real GPU.
//
// It is started as `program INPUT OUTPUT`. It runs the plan once and writes the buffers, then runs
// it again several times and prints the median as `seconds S`. It exits with 4 if it finds no
// usable GPU, and with 1 if a launch fails.

#include <algorithm>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vector>

extern "C" void uirlab_arrays();
extern "C" void uirlab_plan();

#define UIRLAB_LAUNCH(kernel, gx, gy, gz, bx, by, bz, arguments) \
    kernel<<<dim3(gx, gy, gz), dim3(bx, by, bz)>>> arguments

// Everything is in here, so that the text may use any name.
namespace uirlab_host {

#include "words.h"

enum { EXIT_UNAVAILABLE = 4, MOST_SAMPLES = 21, MOST_MILLISECONDS = 500 };

struct Array {
    void *device;
    size_t element_bytes, count;
    bool is_scratch;
};

static std::vector<Array> arrays;
static std::vector<int> counters;
static FILE *input;

static void check(cudaError_t error, const char *action, int status = 1) {
    if (error != cudaSuccess) {
        fprintf(stderr, "%s: %s\n", action, cudaGetErrorString(error));
        exit(status);
    }
}

static void declare(Array array) {
    std::vector<char> host(array.element_bytes * array.count, array.element_bytes == 1 ? 1 : -1);
    if (!array.is_scratch) {
        words_read(input, host.data(), array.element_bytes, array.count);
    }
    check(cudaMalloc(&array.device, host.size()), "cudaMalloc");
    check(cudaMemcpy(array.device, host.data(), host.size(), cudaMemcpyHostToDevice), "cudaMemcpy");
    arrays.push_back(array);
}

static void write_buffers(const char *path) {
    FILE *output = fopen(path, "wb");
    require(output != NULL, path);
    for (const Array &array : arrays) {
        if (!array.is_scratch) {
            std::vector<char> host(array.element_bytes * array.count);
            check(cudaMemcpy(host.data(), array.device, host.size(), cudaMemcpyDeviceToHost),
                  "cudaMemcpy");
            words_write(output, host.data(), array.element_bytes, array.count);
        }
    }
    require(fclose(output) == 0, path);
}

static float run_plan(cudaEvent_t start, cudaEvent_t stop) {
    check(cudaEventRecord(start), "cudaEventRecord");
    uirlab_plan();
    check(cudaGetLastError(), "launching a kernel");
    check(cudaEventRecord(stop), "cudaEventRecord");
    check(cudaEventSynchronize(stop), "running a kernel");
    float milliseconds;
    check(cudaEventElapsedTime(&milliseconds, start, stop), "cudaEventElapsedTime");
    return milliseconds;
}

static void run(const char *input_path, const char *output_path) {
    cudaEvent_t start, stop;
    check(cudaEventCreate(&start), "starting CUDA", EXIT_UNAVAILABLE);
    check(cudaEventCreate(&stop), "cudaEventCreate");
    input = fopen(input_path, "rb");
    require(input != NULL, input_path);
    uirlab_arrays();
    run_plan(start, stop);
    write_buffers(output_path);

    std::vector<float> samples;
    for (float total = 0; samples.size() < MOST_SAMPLES && total < MOST_MILLISECONDS;) {
        samples.push_back(run_plan(start, stop));
        total += samples.back();
    }
    std::sort(samples.begin(), samples.end());
    printf("seconds %.9f\n", samples[samples.size() / 2] / 1e3);
}

} // namespace uirlab_host

void uirlab_declare(const char *, size_t element_bytes, size_t count, bool is_scratch) {
    uirlab_host::declare({NULL, element_bytes, count, is_scratch});
}

void *uirlab_array(int index) {
    return uirlab_host::arrays[index].device;
}

void uirlab_set_counter(int index, int value) {
    uirlab_host::counters.resize(std::max(uirlab_host::counters.size(), (size_t)index + 1));
    uirlab_host::counters[index] = value;
}

int uirlab_counter(int index) {
    return uirlab_host::counters[index];
}

int main(int argc, char **argv) {
    uirlab_host::require(argc == 3, "arguments");
    uirlab_host::run(argv[1], argv[2]);
    return 0;
}
