// Takes the place of week 8's wgpu_api.c. wgpu-native runs in the host, whose pointers are twice as
// wide as ours, so each struct is written out again as 64-bit words. Labels and chains that the
// reference never sets are left zero.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "arena.h"
#include "wgpu_api.h"

typedef uint64_t Word;

enum { MOST_ARGUMENTS = 6, LONGEST_TEXT = 1 << 16 };

FROM_HOST(address) Word at(const void *ours);
FROM_HOST(fetch) void fetch(void *ours, Word theirs, size_t length);
FROM_HOST(callback) Word host_callback(void);
// If `before` is not 0, that many arguments are followed by a struct of five words.
FROM_HOST(call) Word host_call(void *library, const char *name, const Word *arguments, int before);

static void *library;

#define WORDS(...) at((const Word[]){__VA_ARGS__})
#define CALL(name, ...) host_call(library, #name, (const Word[MOST_ARGUMENTS]){__VA_ARGS__}, 0)
#define REQUEST(name, before, info, ...)                                                           \
    (WGPUFuture) {                                                                                 \
        host_call(library, #name,                                                                  \
                  (const Word[]){__VA_ARGS__, 0, (info).mode, host_callback(), pending(&(info)),   \
                                 pending(&(info))},                                                \
                  before)                                                                          \
    }

// What we keep for the host is small, and lasts until the process ends.
static Arena kept;

static Word pair(uint32_t low, uint32_t high) {
    return low | (Word)high << 32;
}

// One of our handles points to the host's.
static void *boxed(Word handle) {
    return handle ? arena_copy(&kept, &handle, 1, 1, sizeof handle) : NULL;
}

static Word unboxed(const void *handle) {
    return handle ? *(const Word *)handle : 0;
}

static Word length_of(WGPUStringView text) {
    return text.length == WGPU_STRLEN ? UINT64_MAX : text.length;
}

// wgpu-native gives each of its texts a length.
static WGPUStringView fetch_text(Word data, Word length) {
    size_t bytes = data && length <= LONGEST_TEXT ? (size_t)length : 0;
    char *copy = NEW(&kept, char, bytes + 1);
    fetch(copy, data, bytes);
    return (WGPUStringView){copy, bytes};
}

// ---- Callbacks. Both of the host's userdata are a Pending, so its fifth argument always is.

typedef struct {
    void (*answer)(const void *info, const Word *arguments);
    const void *info;
} Pending;

static void answer_adapter(const void *info, const Word *arguments) {
    const WGPURequestAdapterCallbackInfo *asked = info;
    asked->callback((uint32_t)arguments[0], boxed(arguments[1]),
                    fetch_text(arguments[2], arguments[3]), asked->userdata1, asked->userdata2);
}

static void answer_device(const void *info, const Word *arguments) {
    const WGPURequestDeviceCallbackInfo *asked = info;
    asked->callback((uint32_t)arguments[0], boxed(arguments[1]),
                    fetch_text(arguments[2], arguments[3]), asked->userdata1, asked->userdata2);
}

static void answer_map(const void *info, const Word *arguments) {
    const WGPUBufferMapCallbackInfo *asked = info;
    asked->callback((uint32_t)arguments[0], fetch_text(arguments[1], arguments[2]),
                    asked->userdata1, asked->userdata2);
}

static void answer_error(const void *info, const Word *arguments) {
    const WGPUUncapturedErrorCallbackInfo *asked = info;
    asked->callback(NULL, (uint32_t)arguments[1], fetch_text(arguments[2], arguments[3]),
                    asked->userdata1, asked->userdata2);
}

static Word keep_pending(Pending pending, size_t size) {
    pending.info = arena_copy(&kept, pending.info, 1, 1, size);
    return (size_t)arena_copy(&kept, &pending, 1, 1, sizeof pending);
}

// clang-format off
#define pending(info)                                                                              \
    keep_pending((Pending){_Generic(*(info),                                                       \
        WGPURequestAdapterCallbackInfo: answer_adapter,                                            \
        WGPURequestDeviceCallbackInfo: answer_device,                                              \
        WGPUBufferMapCallbackInfo: answer_map,                                                     \
        WGPUUncapturedErrorCallbackInfo: answer_error), info}, sizeof *(info))
// clang-format on

__attribute__((export_name("answer"))) void webgpu_answer(Word a, Word b, Word c, Word d, Word e);

void webgpu_answer(Word a, Word b, Word c, Word d, Word e) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it has been through the host as a number
    const Pending *awaited = (const Pending *)(size_t)e;
    awaited->answer(awaited->info, (const Word[]){a, b, c, d});
}

// ---- The functions. DEFINE starts the body of one, and points the given name at it.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define DEFINE(Result, name, ...)                                                                  \
    static Result our_##name(__VA_ARGS__);                                                         \
    Result (*name)(__VA_ARGS__) = our_##name;                                                      \
    static Result our_##name(__VA_ARGS__)

#define ACTS_ON(Type, name)                                                                        \
    DEFINE(void, name, Type handle) {                                                              \
        CALL(name, unboxed(handle));                                                               \
    }
#define RELEASE(Object) ACTS_ON(WGPU##Object, wgpu##Object##Release)
#define MAKES(Result, Type, name)                                                                  \
    DEFINE(Result, name, Type handle, const void *descriptor) {                                    \
        (void)descriptor;                                                                          \
        return boxed(CALL(name, unboxed(handle)));                                                 \
    }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
RELEASE(Instance) RELEASE(Adapter) RELEASE(Device) RELEASE(Queue) RELEASE(Buffer)
RELEASE(ShaderModule) RELEASE(BindGroupLayout) RELEASE(BindGroup) RELEASE(PipelineLayout)
RELEASE(ComputePipeline) RELEASE(CommandEncoder) RELEASE(ComputePassEncoder) RELEASE(CommandBuffer)
ACTS_ON(WGPUInstance, wgpuInstanceProcessEvents)
ACTS_ON(WGPUBuffer, wgpuBufferUnmap)
ACTS_ON(WGPUComputePassEncoder, wgpuComputePassEncoderEnd)
MAKES(WGPUCommandEncoder, WGPUDevice, wgpuDeviceCreateCommandEncoder)
MAKES(WGPUComputePassEncoder, WGPUCommandEncoder, wgpuCommandEncoderBeginComputePass)
MAKES(WGPUCommandBuffer, WGPUCommandEncoder, wgpuCommandEncoderFinish)

DEFINE(WGPUInstance, wgpuCreateInstance, const void *descriptor) {
    // clang-format on
    (void)descriptor;
    return boxed(CALL(wgpuCreateInstance, 0));
}

DEFINE(WGPUFuture, wgpuInstanceRequestAdapter, WGPUInstance instance,
       const WGPURequestAdapterOptions *options, WGPURequestAdapterCallbackInfo info) {
    return REQUEST(wgpuInstanceRequestAdapter, 2, info, unboxed(instance),
                   WORDS(0, pair(options->featureLevel, options->powerPreference),
                         pair(options->forceFallbackAdapter, options->backendType), 0));
}

DEFINE(uint32_t, wgpuAdapterGetInfo, WGPUAdapter adapter, WGPUAdapterInfo *info) {
    Word wide[11] = {0};
    Word status = CALL(wgpuAdapterGetInfo, unboxed(adapter), at(wide));
    *info = (WGPUAdapterInfo){.vendor = fetch_text(wide[1], wide[2]),
                              .architecture = fetch_text(wide[3], wide[4]),
                              .device = fetch_text(wide[5], wide[6]),
                              .description = fetch_text(wide[7], wide[8])};
    memcpy(&info->backendType, &wide[9], 2 * sizeof(Word));
    return (uint32_t)status;
}

DEFINE(void, wgpuAdapterInfoFreeMembers, WGPUAdapterInfo info) {
    (void)info;
}

// The host's limits have the same size. Its wider pointer moves the fields before the first 64-bit
// one, which takes up our padding.
enum { MOVED_LIMITS = offsetof(WGPULimits, maxUniformBufferBindingSize) - sizeof(Word) };

DEFINE(uint32_t, wgpuAdapterGetLimits, WGPUAdapter adapter, WGPULimits *limits) {
    *limits = (WGPULimits){0};
    Word status = CALL(wgpuAdapterGetLimits, unboxed(adapter), at(limits));
    memmove((char *)limits + sizeof(void *), (char *)limits + sizeof(Word), MOVED_LIMITS);
    return (uint32_t)status;
}

DEFINE(WGPUFuture, wgpuAdapterRequestDevice, WGPUAdapter adapter,
       const WGPUDeviceDescriptor *wanted, WGPURequestDeviceCallbackInfo info) {
    WGPULimits limits = *wanted->requiredLimits;
    memmove((char *)&limits + sizeof(Word), (char *)&limits + sizeof(void *), MOVED_LIMITS);
    memset(&limits, 0, sizeof(Word));
    WGPUUncapturedErrorCallbackInfo on_error = wanted->uncapturedErrorCallbackInfo;
    Word error = pending(&on_error);
    return REQUEST(
        wgpuAdapterRequestDevice, 2, info, unboxed(adapter),
        WORDS([5] = at(&limits), [15] = on_error.callback ? host_callback() : 0, error, error));
}

DEFINE(WGPUQueue, wgpuDeviceGetQueue, WGPUDevice device) {
    return boxed(CALL(wgpuDeviceGetQueue, unboxed(device)));
}

DEFINE(WGPUBool, wgpuDevicePoll, WGPUDevice device, WGPUBool wait, const uint64_t *submission) {
    return (WGPUBool)CALL(wgpuDevicePoll, unboxed(device), wait, at(submission));
}

DEFINE(WGPUBuffer, wgpuDeviceCreateBuffer, WGPUDevice device, const WGPUBufferDescriptor *buffer) {
    return boxed(CALL(wgpuDeviceCreateBuffer, unboxed(device),
                      WORDS([3] = buffer->usage, buffer->size, buffer->mappedAtCreation)));
}

DEFINE(void, wgpuQueueWriteBuffer, WGPUQueue queue, WGPUBuffer buffer, uint64_t offset,
       const void *data, size_t size) {
    CALL(wgpuQueueWriteBuffer, unboxed(queue), unboxed(buffer), offset, at(data), size);
}

DEFINE(WGPUFuture, wgpuBufferMapAsync, WGPUBuffer buffer, WGPUMapMode mode, size_t offset,
       size_t size, WGPUBufferMapCallbackInfo info) {
    return REQUEST(wgpuBufferMapAsync, 4, info, unboxed(buffer), mode, offset, size);
}

// A copy, which lasts until the next call.
DEFINE(const void *, wgpuBufferGetConstMappedRange, WGPUBuffer buffer, size_t offset, size_t size) {
    static Arena last;
    arena_free(&last);
    char *copy = NEW(&last, char, size);
    fetch(copy, CALL(wgpuBufferGetConstMappedRange, unboxed(buffer), offset, size), size);
    return copy;
}

DEFINE(WGPUShaderModule, wgpuDeviceCreateShaderModule, WGPUDevice device,
       const WGPUShaderModuleDescriptor *module) {
    const WGPUShaderSourceWGSL *source = (const WGPUShaderSourceWGSL *)module->nextInChain;
    Word chain = WORDS(0, source->chain.sType, at(source->code.data), length_of(source->code));
    return boxed(CALL(wgpuDeviceCreateShaderModule, unboxed(device), WORDS(chain, 0, 0)));
}

DEFINE(WGPUBindGroupLayout, wgpuDeviceCreateBindGroupLayout, WGPUDevice device,
       const WGPUBindGroupLayoutDescriptor *layout) {
    typedef struct {
        Word words[14];
    } Entry;
    Entry *entries = NEW(&kept, Entry, layout->entryCount);
    for (size_t i = 0; i < layout->entryCount; i++) {
        const WGPUBindGroupLayoutEntry *entry = &layout->entries[i];
        entries[i] = (Entry){{0, entry->binding, entry->visibility, 0,
                              pair(entry->buffer.type, entry->buffer.hasDynamicOffset),
                              entry->buffer.minBindingSize}};
    }
    return boxed(CALL(wgpuDeviceCreateBindGroupLayout, unboxed(device),
                      WORDS([3] = layout->entryCount, at(entries))));
}

DEFINE(WGPUBindGroup, wgpuDeviceCreateBindGroup, WGPUDevice device,
       const WGPUBindGroupDescriptor *group) {
    typedef struct {
        Word words[7];
    } Entry;
    Entry *entries = NEW(&kept, Entry, group->entryCount);
    for (size_t i = 0; i < group->entryCount; i++) {
        const WGPUBindGroupEntry *entry = &group->entries[i];
        entries[i] =
            (Entry){{0, entry->binding, unboxed(entry->buffer), entry->offset, entry->size}};
    }
    return boxed(CALL(wgpuDeviceCreateBindGroup, unboxed(device),
                      WORDS([3] = unboxed(group->layout), group->entryCount, at(entries))));
}

DEFINE(WGPUPipelineLayout, wgpuDeviceCreatePipelineLayout, WGPUDevice device,
       const WGPUPipelineLayoutDescriptor *layout) {
    Word *groups = NEW(&kept, Word, layout->bindGroupLayoutCount);
    for (size_t i = 0; i < layout->bindGroupLayoutCount; i++) {
        groups[i] = unboxed(layout->bindGroupLayouts[i]);
    }
    return boxed(CALL(wgpuDeviceCreatePipelineLayout, unboxed(device),
                      WORDS([3] = layout->bindGroupLayoutCount, at(groups))));
}

DEFINE(WGPUComputePipeline, wgpuDeviceCreateComputePipeline, WGPUDevice device,
       const WGPUComputePipelineDescriptor *pipeline) {
    WGPUStringView entry = pipeline->compute.entryPoint;
    return boxed(CALL(wgpuDeviceCreateComputePipeline, unboxed(device),
                      WORDS([3] = unboxed(pipeline->layout), 0, unboxed(pipeline->compute.module),
                            at(entry.data), length_of(entry), 0, 0)));
}

DEFINE(void, wgpuCommandEncoderCopyBufferToBuffer, WGPUCommandEncoder encoder, WGPUBuffer from,
       uint64_t from_offset, WGPUBuffer to, uint64_t to_offset, uint64_t size) {
    CALL(wgpuCommandEncoderCopyBufferToBuffer, unboxed(encoder), unboxed(from), from_offset,
         unboxed(to), to_offset, size);
}

DEFINE(void, wgpuComputePassEncoderSetPipeline, WGPUComputePassEncoder pass,
       WGPUComputePipeline pipeline) {
    CALL(wgpuComputePassEncoderSetPipeline, unboxed(pass), unboxed(pipeline));
}

DEFINE(void, wgpuComputePassEncoderSetBindGroup, WGPUComputePassEncoder pass, uint32_t number,
       WGPUBindGroup group, size_t offset_count, const uint32_t *offsets) {
    CALL(wgpuComputePassEncoderSetBindGroup, unboxed(pass), number, unboxed(group), offset_count,
         at(offsets));
}

DEFINE(void, wgpuComputePassEncoderDispatchWorkgroups, WGPUComputePassEncoder pass, uint32_t x,
       uint32_t y, uint32_t z) {
    CALL(wgpuComputePassEncoderDispatchWorkgroups, unboxed(pass), x, y, z);
}

DEFINE(void, wgpuQueueSubmit, WGPUQueue queue, size_t count, const WGPUCommandBuffer *commands) {
    Word *wide = NEW(&kept, Word, count + 1);
    for (size_t i = 0; i < count; i++) {
        wide[i] = unboxed(commands[i]);
    }
    CALL(wgpuQueueSubmit, unboxed(queue), count, at(wide));
}

const char *wgpu_load(void) {
    host_set_environment(environ);
    library = dlopen("libwgpu_native.so", RTLD_NOW | RTLD_LOCAL);
    return library ? NULL : dlerror();
}
