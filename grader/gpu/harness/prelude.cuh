// The part of CUDA that the contract allows, for a compiler that has no CUDA headers.
//
// A text is read twice. clang's CUDA front end, which defines __CUDA__, only checks it. Then it is
// built as plain C++ for the emulator, where a block's shared memory can be static because blocks
// run one after another.

#ifdef __CUDA__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define __global__
#define __device__
#define __host__
// Far apart, so that a stray access to one variable does not land in the next. The tag goes into
// the symbol's name, and tells it from other variables.
#define __shared__ static __attribute__((used, aligned(65536), abi_tag("shared")))
#define __launch_bounds__(...)
// Other threads change memory during a barrier, which an optimiser must not be told to rule out.
#define __restrict__
#define __restrict
#endif
#if !defined __CUDA__ && defined __OPTIMIZE__
#define __syncthreads uirlab_any_barrier
#elif !defined __CUDA__
#define __syncthreads uirlab_barrier
#endif
#define __forceinline__ inline
#define __noinline__
#define __align__(bytes) __attribute__((aligned(bytes)))

// These are clang's own, and need no C library.
#include <float.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#define HUGE_VALF __builtin_inff()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")

struct uint3 { unsigned x, y, z; };
struct __align__(8) float2 { float x, y; };
struct __align__(16) float4 { float x, y, z, w; };
struct __align__(8) int2 { int x, y; };
struct __align__(16) int4 { int x, y, z, w; };

extern "C" {
extern __device__ const uint3 uirlab_places[4];
void uirlab_barrier();
void uirlab_any_barrier();
void uirlab_declare(const char *name, size_t element_bytes, size_t count, bool is_scratch);
void *uirlab_array(int index);
void uirlab_set_counter(int index, int value);
int uirlab_counter(int index);
void uirlab_launch(const char *name, void (*call)(), unsigned grid_x, unsigned grid_y,
                   unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z);
__attribute__((visibility("default"))) void uirlab_arrays();
__attribute__((visibility("default"))) void uirlab_plan();
}

#ifdef __CUDA__
// clang turns <<<>>> into one of these, by the version of CUDA that it finds.
extern "C" int cudaConfigureCall(int, int), __cudaPushCallConfiguration(int, int);
#define UIRLAB_LAUNCH(kernel, gx, gy, gz, bx, by, bz, arguments) kernel<<<1, 1>>> arguments
#else
#define UIRLAB_LAUNCH(kernel, gx, gy, gz, bx, by, bz, arguments) \
    uirlab_launch(#kernel, [] { kernel arguments; }, gx, gy, gz, bx, by, bz)
#endif

#define threadIdx uirlab_places[0]
#define blockIdx uirlab_places[1]
#define blockDim uirlab_places[2]
#define gridDim uirlab_places[3]
constexpr int warpSize = 32;

// Macros, so that an access is counted at the line that asks for it.
#if __has_feature(address_sanitizer)
extern "C" void *uirlab_copy(void *to, const void *from, size_t bytes);
#define memcpy uirlab_copy
#else
#define memcpy __builtin_memcpy
#endif
#define memset __builtin_memset
#define __ldg(pointer) (*(pointer))

#define UIRLAB_FUNCTION static inline __device__
UIRLAB_FUNCTION float2 make_float2(float x, float y) { return {x, y}; }
UIRLAB_FUNCTION float4 make_float4(float x, float y, float z, float w) { return {x, y, z, w}; }
UIRLAB_FUNCTION int2 make_int2(int x, int y) { return {x, y}; }
UIRLAB_FUNCTION int4 make_int4(int x, int y, int z, int w) { return {x, y, z, w}; }
UIRLAB_FUNCTION int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
UIRLAB_FUNCTION unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
UIRLAB_FUNCTION float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
UIRLAB_FUNCTION float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
UIRLAB_FUNCTION bool isnan(float x) { return x != x; }
UIRLAB_FUNCTION bool isinf(float x) { return __builtin_isinf(x); }
UIRLAB_FUNCTION bool signbit(float x) { return __builtin_signbit(x); }
UIRLAB_FUNCTION float sqrtf(float x) { return __builtin_sqrtf(x); }
UIRLAB_FUNCTION float fabsf(float x) { return __builtin_fabsf(x); }
UIRLAB_FUNCTION float floorf(float x) { return __builtin_floorf(x); }
UIRLAB_FUNCTION float truncf(float x) { return __builtin_truncf(x); }
UIRLAB_FUNCTION float copysignf(float x, float y) { return __builtin_copysignf(x, y); }
UIRLAB_FUNCTION float fmaf(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
UIRLAB_FUNCTION float __fadd_rn(float x, float y) { return x + y; }
UIRLAB_FUNCTION float __fsub_rn(float x, float y) { return x - y; }
UIRLAB_FUNCTION float __fmul_rn(float x, float y) { return x * y; }
UIRLAB_FUNCTION float __fdiv_rn(float x, float y) { return x / y; }
UIRLAB_FUNCTION float __frcp_rn(float x) { return 1 / x; }
UIRLAB_FUNCTION float __fsqrt_rn(float x) { return sqrtf(x); }
UIRLAB_FUNCTION float __int2float_rn(int x) { return x; }

UIRLAB_FUNCTION int __float2int_rz(float x) {
    return isnan(x) ? 0 : x >= 0x1p31f ? INT_MAX : x <= -0x1p31f ? INT_MIN : (int)x;
}

// As on a GPU, a NaN loses to any number, and +0 is above -0.
UIRLAB_FUNCTION float fmaxf(float x, float y) {
    return x > y || isnan(y) || (x == y && signbit(y)) ? x : y;
}
UIRLAB_FUNCTION float fminf(float x, float y) { return -fmaxf(-x, -y); }
UIRLAB_FUNCTION float max(float x, float y) { return fmaxf(x, y); }
UIRLAB_FUNCTION float min(float x, float y) { return fminf(x, y); }
UIRLAB_FUNCTION float abs(float x) { return fabsf(x); }
UIRLAB_FUNCTION int abs(int x) { return x < 0 ? -x : x; }

#define UIRLAB_MIN_MAX(Result, X, Y) \
    UIRLAB_FUNCTION Result max(X x, Y y) { return (Result)x > (Result)y ? x : y; } \
    UIRLAB_FUNCTION Result min(X x, Y y) { return (Result)x < (Result)y ? x : y; }
UIRLAB_MIN_MAX(int, int, int)
UIRLAB_MIN_MAX(unsigned, unsigned, unsigned)
UIRLAB_MIN_MAX(unsigned, int, unsigned)
UIRLAB_MIN_MAX(unsigned, unsigned, int)
UIRLAB_MIN_MAX(long, long, long)
UIRLAB_MIN_MAX(long long, long long, long long)
UIRLAB_MIN_MAX(unsigned long, unsigned long, unsigned long)
