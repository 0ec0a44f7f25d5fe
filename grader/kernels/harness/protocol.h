// What uirlab and the harness say to each other.
//
// The harness is started as `harness LIBRARY SYMBOL...`, with a socket. Over that it
// gets a descriptor of shared memory (the arena), a HarnessLayout, and a HarnessWindow for each
// array. It says REPLY_READY before it loads any student code and REPLY_DONE after. From then on it
// answers each HarnessOrder with one HarnessReply.
//
// The arena holds one or more sets of arrays, a set for each call. Only the windows are accessible:
//
//     | guard | window of array 0 | guard | window of array 1 | guard | ... next set
//
// Arrays that are only read, such as a model's weights, may lie in a file instead. Their windows
// are empty, and the file's descriptor follows the last HarnessWindow.

#ifndef KERNELS_HARNESS_PROTOCOL_H
#define KERNELS_HARNESS_PROTOCOL_H

#include <stdalign.h>
#include <stdint.h>
#include <sys/socket.h>

enum { HARNESS_SOCKET = 3, HARNESS_MAX_KERNELS = 3 };

// The harness makes its own stack, so that no result depends on the user's `ulimit -s`.
enum { HARNESS_STACK_BYTES = 256 << 20 };

// An array seldom fills its window, so it can touch the guard on one side only.
typedef enum { PLACE_AT_END, PLACE_AT_START, PLACE_COUNT } Placement;

typedef struct {
    uint64_t array_count;
    uint64_t set_count;
    uint64_t set_bytes;
    uint64_t file_bytes; // 0 if there is no file
} HarnessLayout;

// All offsets count from the start of a set.
typedef struct {
    uint64_t offset;
    uint64_t bytes;
    uint64_t array_offset[PLACE_COUNT];
    uint64_t file_offset; // if not 0, the array lies there in the file
} HarnessWindow;

// Call a kernel once on each of the first `calls` sets.
typedef struct {
    uint32_t kernel;
    uint32_t placement;
    uint32_t calls;
} HarnessOrder;

typedef enum {
    REPLY_READY,
    REPLY_DONE,
    REPLY_GUARD_FAULT, // `offset` says where in the arena
    REPLY_NULL_FAULT,
    REPLY_STACK_FAULT,
    REPLY_UNDEFINED, // `what` happened at `line` and `column`
} ReplyKind;

// In bytes, for the last order. Only a counted build adds to them.
typedef struct {
    uint64_t stored;
    uint64_t stack; // the most in use at once
    uint64_t heap;  // likewise
} HarnessCounts;

typedef struct {
    uint64_t offset;
    uint32_t kind;
    uint32_t line;
    uint32_t column;
    char what[100];
    HarnessCounts counts;
} HarnessReply;

// One byte with a descriptor attached.
typedef struct {
    struct msghdr message;
    struct iovec part;
    char byte;
    alignas(struct cmsghdr) char control[64];
} DescriptorMessage;

static inline struct msghdr *descriptor_message(DescriptorMessage *carrier) {
    *carrier = (DescriptorMessage){.part = {&carrier->byte, 1}};
    carrier->message.msg_iov = &carrier->part;
    carrier->message.msg_iovlen = 1;
    carrier->message.msg_control = carrier->control;
    carrier->message.msg_controllen = CMSG_SPACE(sizeof(int));
    return &carrier->message;
}

#endif
