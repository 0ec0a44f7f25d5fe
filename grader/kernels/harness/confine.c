// Forbids new processes with a seccomp filter, where the system has such filters.

#include "confine.h"

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#ifdef __x86_64__
#define NATIVE_ARCH AUDIT_ARCH_X86_64
enum { FORK = SYS_fork, VFORK = SYS_vfork };
#else
#define NATIVE_ARCH AUDIT_ARCH_AARCH64
enum { FORK = SYS_clone3, VFORK = SYS_clone3 }; // it has neither
#endif

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define SKIP(test, value, if_so, if_not) BPF_JUMP(BPF_JMP | (test) | BPF_K, value, if_so, if_not)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define REFUSE BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS)
#define REFUSE_IF(test, value) SKIP(test, value, 0, 1), REFUSE

void confine_to_one_process(void) {
    struct sock_filter rules[] = {
        LOAD(arch),
        SKIP(BPF_JEQ, NATIVE_ARCH, 1, 0),
        REFUSE,
        LOAD(nr),
        REFUSE_IF(BPF_JGE, 1U << 30), // the same calls under their x32 numbers
        REFUSE_IF(BPF_JEQ, FORK),
        REFUSE_IF(BPF_JEQ, VFORK),
        REFUSE_IF(BPF_JEQ, SYS_clone3), // its flags cannot be seen; libc falls back on clone
        SKIP(BPF_JEQ, SYS_clone, 1, 0),
        ALLOW,
        LOAD(args[0]),
        SKIP(BPF_JSET, CLONE_THREAD, 1, 0),
        REFUSE,
        ALLOW,
    };
    struct sock_fprog filter = {sizeof rules / sizeof rules[0], rules};
    // Emulators have no seccomp. Honest kernels are graded the same without it.
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0) {
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
    }
}
#else
void confine_to_one_process(void) {
}
#endif
