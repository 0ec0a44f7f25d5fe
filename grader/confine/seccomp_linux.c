// The system calls that confined programs may not make: those that reach the network or other
// processes, hold memory or disk where no limit sees it, or change files behind Landlock's back.
//
// It is plain BPF, since libseccomp cannot refuse all calls that are newer than its rules.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "confine/parts.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/seccomp.h>
#include <linux/sockios.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__)
#define NATIVE_ARCH AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define NATIVE_ARCH AUDIT_ARCH_AARCH64
#else
#define NATIVE_ARCH 0 // every call is refused, so the trial fails
#endif

// Calls from this number on are newer than these lists, or belong to x32. libc does without them.
enum { FIRST_UNKNOWN_CALL = 450 };

#define NEW_NAMESPACES                                                                             \
    (CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWPID | CLONE_NEWIPC | CLONE_NEWUTS)

#define REFUSE_ALL(filter, error, ...) refuse_all(filter, error, (const int[]){__VA_ARGS__, -1})

static void emit(Filter *filter, int code, uint32_t value, int if_so, int if_not) {
    g_assert(filter->length < MOST_INSTRUCTIONS);
    filter->code[filter->length++] =
        (struct sock_filter){(uint16_t)code, (uint8_t)if_so, (uint8_t)if_not, value};
}

static void load(Filter *filter, size_t offset) {
    emit(filter, BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0);
}

// Fails the call with `error` if the test of the loaded word comes out as `outcome`.
static void refuse_when(Filter *filter, int test, uint32_t value, bool outcome, int error) {
    emit(filter, BPF_JMP | test | BPF_K, value, !outcome, outcome);
    emit(filter, BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (uint32_t)error, 0, 0);
}

static void refuse_all(Filter *filter, int error, const int *calls) {
    for (; *calls >= 0; calls++) {
        refuse_when(filter, BPF_JEQ, (uint32_t)*calls, true, error);
    }
}

// The low half of an argument. Four bytes on is the high half.
static size_t argument(size_t index) {
    return offsetof(struct seccomp_data, args) + index * sizeof(uint64_t);
}

static void refuse_if(Filter *filter, int call, size_t word, int test, uint32_t value,
                      bool outcome) {
    emit(filter, BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)call, 0, 4);
    load(filter, word);
    refuse_when(filter, test, value, outcome, EPERM);
    load(filter, offsetof(struct seccomp_data, nr));
}

static void refuse_network(Filter *filter, bool gpu) {
    REFUSE_ALL(filter, EACCES, SYS_connect);
    // A datagram needs no connection. SOCK_STREAM and SOCK_SEQPACKET both lack this bit.
    refuse_if(filter, SYS_socketpair, argument(1), BPF_JSET, SOCK_DGRAM, true);
    if (gpu) { // NVIDIA's driver listens on a local socket
        refuse_if(filter, SYS_socket, argument(0), BPF_JEQ, AF_UNIX, false);
        refuse_if(filter, SYS_socket, argument(1), BPF_JSET, SOCK_DGRAM, true);
    } else {
        REFUSE_ALL(filter, EACCES, SYS_socket, SYS_bind);
        REFUSE_ALL(filter, ENOSYS, SYS_memfd_create);
    }
}

static void refuse_escapes(Filter *filter) {
    REFUSE_ALL(filter, EPERM, SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev,
               SYS_pidfd_getfd, SYS_unshare, SYS_setns, SYS_mount, SYS_bpf, SYS_perf_event_open,
               SYS_userfaultfd, SYS_syslog, SYS_keyctl, SYS_add_key, SYS_request_key);
    refuse_if(filter, SYS_clone, argument(0), BPF_JSET, NEW_NAMESPACES, true);
    // The flags of clone3 and openat2 cannot be seen, nor can what io_uring is asked to do.
    REFUSE_ALL(filter, ENOSYS, SYS_clone3, SYS_openat2, SYS_io_uring_setup, SYS_memfd_secret,
               SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl,
               SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink);
    REFUSE_ALL(filter, EOPNOTSUPP, SYS_fallocate); // it fills a disk faster than we can look
}

// harness/shim.c makes up for these.
static void refuse_changes_by_path(Filter *filter) {
    REFUSE_ALL(filter, EPERM, SYS_fchmodat, SYS_fchownat, SYS_truncate, SYS_inotify_add_watch,
               SYS_fanotify_mark);
    REFUSE_ALL(filter, EOPNOTSUPP, SYS_setxattr, SYS_lsetxattr, SYS_removexattr, SYS_lremovexattr);
    refuse_if(filter, SYS_utimensat, argument(1), BPF_JEQ, 0, false);
    refuse_if(filter, SYS_utimensat, argument(1) + 4, BPF_JEQ, 0, false);
#ifdef __x86_64__
    REFUSE_ALL(filter, EPERM, SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes,
               SYS_futimesat);
#endif
}

// Landlock does not count it as reading or writing to open a file for neither, nor, at first, as
// writing to truncate one that is opened for reading.
static void refuse_odd_opens(Filter *filter, int call, size_t flags) {
    emit(filter, BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)call, 0, 9);
    load(filter, flags);
    emit(filter, BPF_ALU | BPF_AND | BPF_K, O_ACCMODE | O_TRUNC, 0, 0);
    refuse_when(filter, BPF_JEQ, O_RDONLY | O_TRUNC, true, EACCES);
    refuse_when(filter, BPF_JEQ, O_ACCMODE, true, EACCES);
    refuse_when(filter, BPF_JEQ, O_ACCMODE | O_TRUNC, true, EACCES);
    load(filter, offsetof(struct seccomp_data, nr));
}

// For a program that has our user and can name our processes.
static void refuse_meddling(Filter *filter, bool may_signal) {
    const int on_a_process[] = {SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler,
                                SYS_sched_setparam, SYS_sched_setattr};
    for (size_t index = 0; index < G_N_ELEMENTS(on_a_process); index++) {
        refuse_if(filter, on_a_process[index], argument(0), BPF_JEQ, 0, false);
    }
    REFUSE_ALL(filter, EPERM, SYS_setpriority, SYS_ioprio_set);
    if (!may_signal) {
        REFUSE_ALL(filter, EPERM, SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo,
                   SYS_rt_tgsigqueueinfo, SYS_pidfd_send_signal);
        refuse_if(filter, SYS_fcntl, argument(1), BPF_JEQ, F_SETOWN, true);
        refuse_if(filter, SYS_fcntl, argument(1), BPF_JEQ, F_SETOWN_EX, true);
        refuse_if(filter, SYS_ioctl, argument(1), BPF_JEQ, FIOSETOWN, true);
        refuse_if(filter, SYS_ioctl, argument(1), BPF_JEQ, SIOCSPGRP, true);
    }
}

void seccomp_build(Sandbox *sandbox) {
    const Confinement *confinement = sandbox->confinement;
    Filter *filter = &sandbox->filter;
    load(filter, offsetof(struct seccomp_data, arch));
    refuse_when(filter, BPF_JEQ, NATIVE_ARCH, false, ENOSYS);
    load(filter, offsetof(struct seccomp_data, nr));
    refuse_when(filter, BPF_JGE, FIRST_UNKNOWN_CALL, true, ENOSYS);
    refuse_network(filter, sandbox->gpu);
    refuse_escapes(filter);
    if (confinement->mechanism == MECHANISM_LANDLOCK) {
        refuse_odd_opens(filter, SYS_openat, argument(2));
#ifdef __x86_64__
        refuse_odd_opens(filter, SYS_open, argument(1));
#endif
        if (!confinement->changes_user) {
            refuse_changes_by_path(filter);
            refuse_meddling(filter, confinement->landlock_version >= LANDLOCK_SIGNALS);
        } else {
            REFUSE_ALL(filter, EPERM, SYS_truncate);
        }
    }
    emit(filter, BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0, 0);
}

bool seccomp_enter(const Sandbox *sandbox) {
    struct sock_fprog program = {sandbox->filter.length,
                                 (struct sock_filter *)sandbox->filter.code};
    // Without the flag, older kernels slow down every store of a filtered program.
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                   &program) == 0;
}
