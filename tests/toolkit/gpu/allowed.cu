// add.uir, by way of all that the contract allows. The emulator runs it, and nvcc builds it.
#include <cuda_runtime.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// plan: format 1
// plan: buffer x f32 70
// plan: buffer y f32 70
// plan: launch k grid 1 1 1 block 70 1 1 with x y

static __host__ __device__ __forceinline__ bool headers_hold() {
    return INT32_C(1) + UINT32_C(1) + INT64_C(1) == 3 && UINT64_MAX > LONG_MAX && CHAR_BIT == 8 &&
           sizeof(uintptr_t) == sizeof(ptrdiff_t) && FLT_EPSILON == 0x1p-23f && HUGE_VALF > FLT_MAX;
}

static __device__ __noinline__ bool floats_hold(float two) {
    return sqrtf(4) == two && __fsqrt_rn(4) == two && fabsf(-two) == abs(-two) &&
           fmaxf(NAN, two) == fminf(two, NAN) && fmaf(two, two, 1) == 5 && floorf(-2.5f) == -3 &&
           truncf(-2.5f) == copysignf(two, -1) && isnan(NAN) && isinf(INFINITY) && signbit(-0.0f) &&
           __fsub_rn(__fmul_rn(two, 3), 5) == 1 && __fdiv_rn(1, two) == __frcp_rn(two) &&
           __float2int_rz(3e9f) == INT_MAX && __int2float_rn(2) == max(two, min(two, 1.0f)) &&
           __int_as_float(__float_as_int(two)) == __uint_as_float(__float_as_uint(two));
}

__global__ void __launch_bounds__(70) k(const float *__restrict__ x, float *y) {
    __shared__ __align__(16) float tile[70];
    unsigned t = blockIdx.x * blockDim.x * gridDim.x + threadIdx.x;
    float4 four = make_float4(0, 0, 0, make_float2(2, 0).x);
    int4 whole = make_int4(make_int2(warpSize, 0).x, abs(-1), min(1, 2), max(1, 2));
#pragma unroll
    for (int turn = 0; turn < whole.y; turn++) {
        memset(&tile[t], 0, sizeof(float));
    }
    __syncthreads();
    float value = __ldg(&x[t]);
    memcpy(&tile[t], &value, sizeof value);
    y[t] = headers_hold() && floats_hold(four.w) ? __fadd_rn(tile[t], 1.5f) : 0;
}
