// The part of WebGPU's C interface that computing needs, as wgpu-native 27 has it. The names and
// layouts are those of the standard webgpu.h, so code written against this builds against that too.
//
// The functions are pointers, which wgpu_load fills in. So a compiler builds, and does everything
// but run WGSL, on a machine without the library.
//
// Zero is the default for every field, and NULL for a descriptor whose type is not spelt out here.
#ifndef WGPU_API_H
#define WGPU_API_H

#include <stddef.h>
#include <stdint.h>

// Each object is a handle, with a count of references that its Release function lowers.
typedef struct WGPUInstanceImpl *WGPUInstance;
typedef struct WGPUAdapterImpl *WGPUAdapter;
typedef struct WGPUDeviceImpl *WGPUDevice;
typedef struct WGPUQueueImpl *WGPUQueue;
typedef struct WGPUBufferImpl *WGPUBuffer;
typedef struct WGPUShaderModuleImpl *WGPUShaderModule;
typedef struct WGPUBindGroupLayoutImpl *WGPUBindGroupLayout;
typedef struct WGPUBindGroupImpl *WGPUBindGroup;
typedef struct WGPUPipelineLayoutImpl *WGPUPipelineLayout;
typedef struct WGPUComputePipelineImpl *WGPUComputePipeline;
typedef struct WGPUCommandEncoderImpl *WGPUCommandEncoder;
typedef struct WGPUComputePassEncoderImpl *WGPUComputePassEncoder;
typedef struct WGPUCommandBufferImpl *WGPUCommandBuffer;

typedef uint32_t WGPUBool;

// Text with a length, and no NUL. A length of WGPU_STRLEN means that there is a NUL after all.
typedef struct {
    const char *data;
    size_t length;
} WGPUStringView;
#define WGPU_STRLEN SIZE_MAX

// A descriptor is extended by pointing its `nextInChain` at a struct that starts with this.
typedef enum { WGPUSType_ShaderSourceWGSL = 2 } WGPUSType;
typedef struct WGPUChainedStruct {
    const struct WGPUChainedStruct *next;
    WGPUSType sType;
} WGPUChainedStruct;

// ---- Requests. Each answers by calling `callback`, which gets the two userdata pointers back.

typedef struct {
    uint64_t id;
} WGPUFuture;

// The callback may be called from any later WebGPU call, or from the request itself.
typedef enum { WGPUCallbackMode_AllowSpontaneous = 3 } WGPUCallbackMode;

typedef enum { WGPURequestAdapterStatus_Success = 1 } WGPURequestAdapterStatus;
typedef enum { WGPURequestDeviceStatus_Success = 1 } WGPURequestDeviceStatus;
typedef enum { WGPUMapAsyncStatus_Success = 1 } WGPUMapAsyncStatus;
typedef enum { WGPUErrorType_Validation = 2 } WGPUErrorType;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    WGPUCallbackMode mode;
    void (*callback)(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                     void *userdata1, void *userdata2);
    void *userdata1, *userdata2;
} WGPURequestAdapterCallbackInfo;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    WGPUCallbackMode mode;
    void (*callback)(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                     void *userdata1, void *userdata2);
    void *userdata1, *userdata2;
} WGPURequestDeviceCallbackInfo;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    WGPUCallbackMode mode;
    void (*callback)(WGPUMapAsyncStatus status, WGPUStringView message, void *userdata1,
                     void *userdata2);
    void *userdata1, *userdata2;
} WGPUBufferMapCallbackInfo;

// A call that breaks a rule still returns a handle. This callback is the only word of the fault.
typedef struct {
    const WGPUChainedStruct *nextInChain;
    void (*callback)(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *userdata1, void *userdata2);
    void *userdata1, *userdata2;
} WGPUUncapturedErrorCallbackInfo;

// ---- Adapters and devices.

typedef enum { WGPUPowerPreference_HighPerformance = 2 } WGPUPowerPreference;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    uint32_t featureLevel;
    WGPUPowerPreference powerPreference;
    WGPUBool forceFallbackAdapter;
    uint32_t backendType;
    void *compatibleSurface;
} WGPURequestAdapterOptions;

typedef struct {
    void *nextInChain;
    WGPUStringView vendor, architecture, device, description;
    uint32_t backendType, adapterType, vendorID, deviceID;
} WGPUAdapterInfo;

// The fields called `others` stand for several that we have no need to name.
typedef struct {
    void *nextInChain;
    uint32_t others1[11];
    uint32_t maxStorageBuffersPerShaderStage;
    uint32_t others2[2];
    uint64_t maxUniformBufferBindingSize, maxStorageBufferBindingSize;
    uint32_t others3[3];
    uint64_t maxBufferSize;
    uint32_t others4[5];
    uint32_t maxComputeWorkgroupStorageSize, maxComputeInvocationsPerWorkgroup;
    uint32_t maxComputeWorkgroupSizeX, maxComputeWorkgroupSizeY, maxComputeWorkgroupSizeZ;
    uint32_t maxComputeWorkgroupsPerDimension;
} WGPULimits;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    WGPUStringView label;
    size_t requiredFeatureCount;
    const void *requiredFeatures;
    const WGPULimits *requiredLimits; // NULL asks for WebGPU's defaults
    void *others[8];
    WGPUUncapturedErrorCallbackInfo uncapturedErrorCallbackInfo;
} WGPUDeviceDescriptor;

// ---- Buffers. One that can be mapped for reading may have no other use but CopyDst.

typedef uint64_t WGPUBufferUsage, WGPUMapMode, WGPUShaderStage;
enum {
    WGPUBufferUsage_MapRead = 0x01,
    WGPUBufferUsage_CopySrc = 0x04,
    WGPUBufferUsage_CopyDst = 0x08,
    WGPUBufferUsage_Uniform = 0x40,
    WGPUBufferUsage_Storage = 0x80,
};
enum { WGPUMapMode_Read = 1 };
enum { WGPUShaderStage_Compute = 4 };

typedef struct {
    const WGPUChainedStruct *nextInChain;
    WGPUStringView label;
    WGPUBufferUsage usage;
    uint64_t size; // in bytes
    WGPUBool mappedAtCreation;
} WGPUBufferDescriptor;

// ---- Shaders, and what they are bound to.

typedef struct {
    WGPUChainedStruct chain;
    WGPUStringView code;
} WGPUShaderSourceWGSL;

typedef struct {
    const WGPUChainedStruct *nextInChain; // the `chain` of a WGPUShaderSourceWGSL
    WGPUStringView label;
} WGPUShaderModuleDescriptor;

typedef enum {
    WGPUBufferBindingType_Uniform = 2,
    WGPUBufferBindingType_Storage = 3,
} WGPUBufferBindingType;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    WGPUBufferBindingType type;
    WGPUBool hasDynamicOffset;
    uint64_t minBindingSize;
} WGPUBufferBindingLayout;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    uint32_t binding;
    WGPUShaderStage visibility;
    WGPUBufferBindingLayout buffer;
    void *others[8];
} WGPUBindGroupLayoutEntry;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    WGPUStringView label;
    size_t entryCount;
    const WGPUBindGroupLayoutEntry *entries;
} WGPUBindGroupLayoutDescriptor;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    uint32_t binding;
    WGPUBuffer buffer;
    uint64_t offset, size; // in bytes
    void *sampler, *textureView;
} WGPUBindGroupEntry;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    WGPUStringView label;
    WGPUBindGroupLayout layout;
    size_t entryCount;
    const WGPUBindGroupEntry *entries;
} WGPUBindGroupDescriptor;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    WGPUStringView label;
    size_t bindGroupLayoutCount;
    const WGPUBindGroupLayout *bindGroupLayouts; // by group
} WGPUPipelineLayoutDescriptor;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    WGPUShaderModule module;
    WGPUStringView entryPoint;
    size_t constantCount;
    const void *constants;
} WGPUProgrammableStageDescriptor;

typedef struct {
    const WGPUChainedStruct *nextInChain;
    WGPUStringView label;
    WGPUPipelineLayout layout;
    WGPUProgrammableStageDescriptor compute;
} WGPUComputePipelineDescriptor;

// ---- The functions: what each returns, its name, and its parameters.

#define WGPU_FUNCTIONS(F)                                                                          \
    F(WGPUInstance, wgpuCreateInstance, const void *descriptor)                                    \
    F(WGPUFuture, wgpuInstanceRequestAdapter, WGPUInstance, const WGPURequestAdapterOptions *,     \
      WGPURequestAdapterCallbackInfo)                                                              \
    F(void, wgpuInstanceProcessEvents, WGPUInstance)                                               \
    F(uint32_t, wgpuAdapterGetInfo, WGPUAdapter, WGPUAdapterInfo *)                                \
    F(void, wgpuAdapterInfoFreeMembers, WGPUAdapterInfo)                                           \
    F(uint32_t, wgpuAdapterGetLimits, WGPUAdapter, WGPULimits *)                                   \
    F(WGPUFuture, wgpuAdapterRequestDevice, WGPUAdapter, const WGPUDeviceDescriptor *,             \
      WGPURequestDeviceCallbackInfo)                                                               \
    F(WGPUQueue, wgpuDeviceGetQueue, WGPUDevice)                                                   \
    F(WGPUBool, wgpuDevicePoll, WGPUDevice, WGPUBool wait, const uint64_t *submission)             \
    F(WGPUBuffer, wgpuDeviceCreateBuffer, WGPUDevice, const WGPUBufferDescriptor *)                \
    F(void, wgpuQueueWriteBuffer, WGPUQueue, WGPUBuffer, uint64_t offset, const void *data,        \
      size_t size)                                                                                 \
    F(WGPUFuture, wgpuBufferMapAsync, WGPUBuffer, WGPUMapMode, size_t offset, size_t size,         \
      WGPUBufferMapCallbackInfo)                                                                   \
    F(const void *, wgpuBufferGetConstMappedRange, WGPUBuffer, size_t offset, size_t size)         \
    F(void, wgpuBufferUnmap, WGPUBuffer)                                                           \
    F(WGPUShaderModule, wgpuDeviceCreateShaderModule, WGPUDevice,                                  \
      const WGPUShaderModuleDescriptor *)                                                          \
    F(WGPUBindGroupLayout, wgpuDeviceCreateBindGroupLayout, WGPUDevice,                            \
      const WGPUBindGroupLayoutDescriptor *)                                                       \
    F(WGPUBindGroup, wgpuDeviceCreateBindGroup, WGPUDevice, const WGPUBindGroupDescriptor *)       \
    F(WGPUPipelineLayout, wgpuDeviceCreatePipelineLayout, WGPUDevice,                              \
      const WGPUPipelineLayoutDescriptor *)                                                        \
    F(WGPUComputePipeline, wgpuDeviceCreateComputePipeline, WGPUDevice,                            \
      const WGPUComputePipelineDescriptor *)                                                       \
    F(WGPUCommandEncoder, wgpuDeviceCreateCommandEncoder, WGPUDevice, const void *descriptor)      \
    F(void, wgpuCommandEncoderCopyBufferToBuffer, WGPUCommandEncoder, WGPUBuffer from,             \
      uint64_t from_offset, WGPUBuffer to, uint64_t to_offset, uint64_t size)                      \
    F(WGPUComputePassEncoder, wgpuCommandEncoderBeginComputePass, WGPUCommandEncoder,              \
      const void *descriptor)                                                                      \
    F(void, wgpuComputePassEncoderSetPipeline, WGPUComputePassEncoder, WGPUComputePipeline)        \
    F(void, wgpuComputePassEncoderSetBindGroup, WGPUComputePassEncoder, uint32_t group,            \
      WGPUBindGroup, size_t offset_count, const uint32_t *offsets)                                 \
    F(void, wgpuComputePassEncoderDispatchWorkgroups, WGPUComputePassEncoder, uint32_t x,          \
      uint32_t y, uint32_t z)                                                                      \
    F(void, wgpuComputePassEncoderEnd, WGPUComputePassEncoder)                                     \
    F(WGPUCommandBuffer, wgpuCommandEncoderFinish, WGPUCommandEncoder, const void *descriptor)     \
    F(void, wgpuQueueSubmit, WGPUQueue, size_t count, const WGPUCommandBuffer *)                   \
    F(void, wgpuInstanceRelease, WGPUInstance)                                                     \
    F(void, wgpuAdapterRelease, WGPUAdapter)                                                       \
    F(void, wgpuDeviceRelease, WGPUDevice)                                                         \
    F(void, wgpuQueueRelease, WGPUQueue)                                                           \
    F(void, wgpuBufferRelease, WGPUBuffer)                                                         \
    F(void, wgpuShaderModuleRelease, WGPUShaderModule)                                             \
    F(void, wgpuBindGroupLayoutRelease, WGPUBindGroupLayout)                                       \
    F(void, wgpuBindGroupRelease, WGPUBindGroup)                                                   \
    F(void, wgpuPipelineLayoutRelease, WGPUPipelineLayout)                                         \
    F(void, wgpuComputePipelineRelease, WGPUComputePipeline)                                       \
    F(void, wgpuCommandEncoderRelease, WGPUCommandEncoder)                                         \
    F(void, wgpuComputePassEncoderRelease, WGPUComputePassEncoder)                                 \
    F(void, wgpuCommandBufferRelease, WGPUCommandBuffer)

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are a type and a name
#define WGPU_DECLARE(Result, name, ...) extern Result (*name)(__VA_ARGS__);
WGPU_FUNCTIONS(WGPU_DECLARE)

// Loads libwgpu_native and finds the functions. Returns NULL, or the loader's message.
const char *wgpu_load(void);

#endif
