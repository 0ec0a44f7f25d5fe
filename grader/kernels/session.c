// Starts the harness, gives it orders, and makes results of the ways in which it can fail.

#include "kernels/session.h"

#include "kernels/programs.h"
#include "kernels/source.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

// None of the user's settings for OpenMP or malloc gets through.
static Command *environment_for(const SessionSpec *spec) {
    g_autofree char *settings = programs_environment(spec->threads, spec->for_timing);
    Command *variables = command_new(settings);
    const char *library_path = g_getenv("LD_LIBRARY_PATH");
    if (library_path) {
        g_ptr_array_add(variables, g_strconcat("LD_LIBRARY_PATH=", library_path, NULL));
    }
    g_ptr_array_add(variables, NULL);
    return variables;
}

static void *supervise(void *argument) {
    Session *session = argument;
    const SessionSpec *spec = &session->spec;
    g_autofree char *harness = toolchain_path(spec->toolchain, HARNESS_NAME);
    const char *arguments[2 + 2 * FORM_COUNT] = {harness};
    for (Form form = 0; form < FORM_COUNT && spec->kernel->forms[form]; form++) {
        arguments[1 + 2 * form] = spec->kernel->forms[form]->library;
        arguments[2 + 2 * form] = spec->kernel->forms[form]->symbol;
    }
    g_autoptr(Command) environment = environment_for(spec);
    Limits limits = spec->limits;
    limits.memory += session->arena.window_bytes;
    session->process = process_run(&(ProcessSpec){
        .arguments = arguments,
        .limits = limits,
        .environment = (const char *const *)environment->pdata,
        .folder = spec->toolchain->folder,
        .channel = session->harness_socket,
        .sandbox = spec->toolchain->kernel_sandbox,
        .group = &session->group,
    });
    session->ended = true;
    shutdown(session->harness_socket, SHUT_RDWR); // wakes whoever waits for a reply
    return NULL;
}

static void send_signal(Session *session, int signal_number) {
    // The harness can answer before its id has been published.
    while (session->group == 0 && !session->ended) {
        g_thread_yield();
    }
    pid_t group = session->group;
    if (group > 0) {
        kill(-group, signal_number);
    }
}

// A failure to send shows as a reply that never comes.
static void send_bytes(const Session *session, const void *data, size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        ssize_t count =
            send(session->socket, (const char *)data + done, bytes - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return;
        }
        done += count < 0 ? 0 : (size_t)count;
    }
}

static void send_descriptor(const Session *session, int descriptor) {
    DescriptorMessage carrier;
    struct cmsghdr *header = CMSG_FIRSTHDR(descriptor_message(&carrier));
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof(int));
    memcpy(CMSG_DATA(header), &descriptor, sizeof(int));
    sendmsg(session->socket, &carrier.message, MSG_NOSIGNAL);
}

static void send_arena(const Session *session) {
    const Arena *arena = &session->arena;
    HarnessLayout layout = arena->layout;
    layout.file_bytes = session->spec.file_bytes;
    send_descriptor(session, arena->descriptor);
    send_bytes(session, &layout, sizeof layout);
    send_bytes(session, arena->windows, arena->layout.array_count * sizeof *arena->windows);
    if (layout.file_bytes > 0) {
        send_descriptor(session, session->spec.file);
    }
}

static bool receive(const Session *session, HarnessReply *reply) {
    ssize_t count;
    do {
        count = recv(session->socket, reply, sizeof *reply, MSG_WAITALL);
    } while (count < 0 && errno == EINTR);
    return count == sizeof *reply;
}

static void wait_for_end(Session *session) {
    if (session->supervisor) {
        // OpenMP's library leaves a file behind unless it is allowed to exit.
        bool gently = session->spec.kernel->forms[FORM_CONTRACT]->needs_runtime;
        shutdown(session->socket, SHUT_RDWR);
        send_signal(session, gently ? SIGCONT : SIGKILL);
        g_thread_join(g_steal_pointer(&session->supervisor));
    }
}

static Result undefined_behaviour(const Session *session, const HarnessReply *reply) {
    Result result =
        result_new(STATUS_WRONG, "undefined behaviour: %.*s", (int)sizeof reply->what, reply->what);
    Span line = source_line(session->spec.kernel->text, reply->line);
    g_autofree char *code = text_excerpt(line.start, line.length);
    result_detail(&result, "kernel.c:%u:%u: %s", (unsigned)reply->line, (unsigned)reply->column,
                  code);
    return result;
}

// `reply` is the harness's last word, or NULL if it had none.
static Result explain(Session *session, const HarnessReply *reply, Placement placement) {
    wait_for_end(session);
    if (!reply) {
        return result_from_process(&session->process, "the kernel");
    }
    Result result;
    switch (reply->kind) {
    case REPLY_UNDEFINED:
        return undefined_behaviour(session, reply);
    case REPLY_GUARD_FAULT:
        session->strayed = true;
        return arena_stray_access(&session->arena, placement, reply->offset, STATUS_CRASH);
    case REPLY_STACK_FAULT:
        return result_new(STATUS_CRASH, "the kernel overflowed its stack");
    case REPLY_NULL_FAULT:
        result = result_new(STATUS_CRASH, "the kernel used a null pointer");
        result_expected(&result, "a kernel of %zu parameters",
                        session->spec.signature->array_count);
        return result;
    default:
        return result_new(STATUS_CRASH, "the kernel interfered with the harness");
    }
}

// Waits for the harness to finish what it was last told, and stops it.
static Result await_done(Session *session, Placement placement) {
    HarnessReply reply;
    bool replied = receive(session, &reply);
    if (!replied || reply.kind != REPLY_DONE) {
        return explain(session, replied ? &reply : NULL, placement);
    }
    send_signal(session, SIGSTOP);
    session->counts = reply.counts;
    return result_pass();
}

Result session_open(Session *session, const SessionSpec *spec) {
    *session = (Session){.spec = *spec, .socket = -1};
    Result result = arena_open(&session->arena, spec->signature, spec->arena_budget);
    if (result.status != STATUS_PASS) {
        return result;
    }
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return result_new(STATUS_GRADER_ERROR, "cannot make a socket: %s", g_strerror(errno));
    }
    session->socket = ends[0];
    session->harness_socket = ends[1];
    session->supervisor = g_thread_try_new("harness", supervise, session, NULL);
    if (!session->supervisor) {
        return result_new(STATUS_GRADER_ERROR, "cannot start a thread");
    }
    send_arena(session);
    HarnessReply ready;
    if (!receive(session, &ready)) {
        wait_for_end(session);
        return toolchain_fault(result_from_process(&session->process, "it"), "start the harness");
    }
    return await_done(session, PLACE_AT_END);
}

Result session_call(Session *session, Form form, Placement placement, size_t calls,
                    double *seconds) {
    if (session->ended && session->process.end == PROCESS_TIMEOUT) {
        // The limit ran out while the harness was waiting for us, as it does after Ctrl-Z.
        return result_new(STATUS_INCONCLUSIVE, "the grader was held up; run it again");
    }
    HarnessOrder order = {form, placement, (uint32_t)calls};
    // The clock starts first: a harness that has not quite stopped may take the order at once.
    gint64 start = g_get_monotonic_time();
    send_bytes(session, &order, sizeof order);
    send_signal(session, SIGCONT);
    Result result = await_done(session, placement);
    if (seconds) {
        *seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    }
    return result;
}

void session_close(Session *session) {
    wait_for_end(session);
    if (session->socket >= 0) {
        close(session->socket);
        close(session->harness_socket);
    }
    process_free(&session->process);
    arena_close(&session->arena);
}
