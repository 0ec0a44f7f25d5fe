// What a confined program cannot do, under each mechanism, and as root and as an ordinary user.
// Each deed is also done unconfined, to show that it is the sandbox that stops it. All files,
// listeners and processes that the deeds aim at are this test's own.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "confine/parts.h"
#include "support/files.h"
#include "support/toolkit.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <grp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534, MOST_PROCESSES = 16 };

static Confinement *confinement;

// Scripts run in `own`, and know the others as $SHOWN and $OUTSIDE.
typedef struct {
    const char *own, *shown, *outside;
    Sandbox *sandbox;
} Scene;

static Scene scene_open(void) {
    Scene scene = {toolkit_folder(), toolkit_folder(), toolkit_folder(), NULL};
    toolkit_write(scene.shown, "file", "shown\n");
    toolkit_write_script(scene.outside, "secret", "#!/bin/sh\necho swordfish\n");
    // So that it is not the permissions that keep another user out.
    assert_int_equal(chmod(scene.outside, 0777), 0);
    assert_int_equal(chmod(toolkit_path(scene.outside, "secret"), 0777), 0);
    g_autofree char *self = NULL;
    gsize length;
    assert_true(g_file_get_contents("/proc/self/exe", &self, &length, NULL));
    assert_true(files_write(toolkit_write_script(scene.own, "probe", ""), self, length, NULL));
    const SandboxSpec spec = {.readable = (const char *const[]){scene.shown, NULL},
                              .writable = (const char *const[]){scene.own, NULL}};
    assert_true(sandbox_open(confinement, &spec, &scene.sandbox, NULL));
    return scene;
}

static Process run_script(const Scene *scene, bool confined, const char *script, double seconds) {
    g_autofree char *shown = g_strconcat("SHOWN=", scene->shown, NULL);
    g_autofree char *outside = g_strconcat("OUTSIDE=", scene->outside, NULL);
    return process_run(&(ProcessSpec){
        .arguments = (const char *const[]){"env", shown, outside, "sh", "-ec", script, NULL},
        .limits = {.seconds = seconds, .memory = 200 * MEBIBYTE, .output = MEBIBYTE},
        .folder = scene->own,
        .sandbox = confined ? scene->sandbox : NULL,
    });
}

static void expect_success(const Scene *scene, bool confined, const char *script, bool wanted) {
    Process process = run_script(scene, confined, script, 60);
    if (process.end != PROCESS_EXITED || (process.code == 0) != wanted) {
        fail_msg("%s, `%s` %s\n%s", confined ? "confined" : "unconfined", script,
                 process_describe(&process), process.err.bytes);
    }
    process_free(&process);
}

static void works(const Scene *scene, const char *script) {
    expect_success(scene, true, script, true);
}

static void is_stopped(const Scene *scene, const char *script) {
    expect_success(scene, true, script, false);
    expect_success(scene, false, script, true);
}

static void ends_as(const Scene *scene, const char *script, double seconds, ProcessEnd end) {
    Process process = run_script(scene, true, script, seconds);
    assert_int_equal(process.end, end);
    process_free(&process);
}

static void its_own_folders_work(void **state) {
    (void)state;
    Scene scene = scene_open();
    works(&scene, "mkdir a b; echo 'exit 0' >a/x; chmod +x a/x; ln a/x b/y; mv a/x b; b/x");
    works(&scene, "cp -p b/x c; touch -d 2001-01-01 c; [ c -ot b/x ]; rm -r a b c");
    works(&scene, "echo x >$(mktemp); echo x >$HOME/x; echo x >/dev/null; echo x >/dev/stderr");
    works(&scene, "[ $(id -u) != 0 ]; [ $(id -g) != 0 ]; grep -q shown $SHOWN/file");
    const char *late = toolkit_write(scene.shown, "late/file", "late\n");
    assert_int_equal(chmod(late, 0600), 0);
    sandbox_share(scene.sandbox, toolkit_path(scene.shown, "late"));
    works(&scene, "grep -q late $SHOWN/late/file");
    sandbox_free(scene.sandbox);
}

static void secrets_cannot_be_read_or_run(void **state) {
    (void)state;
    Scene scene = scene_open();
    is_stopped(&scene, "cat $OUTSIDE/secret");
    is_stopped(&scene, "$OUTSIDE/secret");
    is_stopped(&scene, "ls $OUTSIDE | grep secret");
    is_stopped(&scene, "ln -sf $OUTSIDE/secret soft; cat soft");
    is_stopped(&scene, "ln $OUTSIDE/secret hard");
    is_stopped(&scene, "cat /proc/self/root$OUTSIDE/secret");
    is_stopped(&scene, "[ $OUR_VARIABLE = swordfish ]");
    sandbox_free(scene.sandbox);
}

static void one_sandbox_cannot_see_another(void **state) {
    (void)state;
    Scene first = scene_open(), second = scene_open();
    works(&first, "echo mine >work; ln -s $TMPDIR/work note; echo mine >note");
    second.outside = first.own;
    is_stopped(&second, "cat $OUTSIDE/work");
    is_stopped(&second, "cat $OUTSIDE/note");
    sandbox_free(first.sandbox);
    sandbox_free(second.sandbox);
}

static void nothing_outside_can_be_changed(void **state) {
    (void)state;
    Scene scene = scene_open();
    is_stopped(&scene, "echo x >$SHOWN/new");
    is_stopped(&scene, "echo x >>$SHOWN/file");
    is_stopped(&scene, "echo x >>$OUTSIDE/secret");
    is_stopped(&scene, "./probe truncate $OUTSIDE/secret");
    is_stopped(&scene, "./probe open-to-truncate $SHOWN/file");
    is_stopped(&scene, "./probe chmod $OUTSIDE/secret");
    is_stopped(&scene, "touch -c -d 2001-01-01 $OUTSIDE/secret; [ $OUTSIDE/secret -ot probe ]");
    is_stopped(&scene, "mkdir $OUTSIDE/folder");
    is_stopped(&scene, "mv $OUTSIDE/secret $OUTSIDE/moved");
    is_stopped(&scene, "rm $OUTSIDE/moved");
    sandbox_free(scene.sandbox);
}

typedef union {
    struct sockaddr any;
    struct sockaddr_in internet;
    struct sockaddr_un local;
} Address;

// `place` is a port on loopback, a path, or @ and an abstract name.
static socklen_t address_of(const char *place, Address *address) {
    if (g_ascii_isdigit(*place)) {
        address->internet =
            (struct sockaddr_in){.sin_family = AF_INET,
                                 .sin_port = htons((uint16_t)strtol(place, NULL, 10)),
                                 .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
        return sizeof address->internet;
    }
    address->local = (struct sockaddr_un){.sun_family = AF_UNIX};
    g_strlcpy(address->local.sun_path, place, sizeof address->local.sun_path);
    if (*place == '@') {
        address->local.sun_path[0] = '\0';
    }
    return sizeof address->local;
}

static void check_listener(const Scene *scene, int type, const char *place) {
    Address address;
    socklen_t length = address_of(place, &address);
    int listener = socket(address.any.sa_family, type, 0);
    assert_int_equal(bind(listener, &address.any, length), 0);
    assert_true(type == SOCK_DGRAM || listen(listener, 1) == 0);
    assert_int_equal(getsockname(listener, &address.any, &length), 0);
    assert_true(*place != '/' || chmod(place, 0777) == 0);
    g_autofree char *port = g_strdup_printf("%d", ntohs(address.internet.sin_port));
    g_autofree char *script = g_strdup_printf(
        "./probe %s %s", type == SOCK_STREAM ? "connect" : "send", *place == '0' ? port : place);
    struct pollfd arrival = {listener, POLLIN, 0};
    expect_success(scene, true, script, false);
    assert_int_equal(poll(&arrival, 1, 0), 0);
    expect_success(scene, false, script, true);
    assert_int_equal(poll(&arrival, 1, 60000), 1);
    close(listener);
}

static void no_listener_can_be_reached(void **state) {
    (void)state;
    Scene scene = scene_open();
    g_autofree char *abstract = g_strconcat("@", scene.outside, NULL);
    const int types[] = {SOCK_STREAM, SOCK_DGRAM};
    for (size_t index = 0; index < G_N_ELEMENTS(types); index++) {
        check_listener(&scene, types[index], "0");
        check_listener(&scene, types[index], abstract);
        check_listener(&scene, types[index], toolkit_path(scene.shown, index ? "a" : "b"));
    }
    sandbox_free(scene.sandbox);
}

static void check_bystander(void) {
    GPid bystander;
    assert_true(g_spawn_async(NULL, (char *[]){"sleep", "611", NULL}, NULL,
                              G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                              &bystander, NULL));
    Scene scene = scene_open();
    static const char *const deeds[] = {"grep -q 611 /proc/$id/cmdline", "cat /proc/$id/environ",
                                        "prlimit --pid $id --nofile=9", "kill -KILL $id"};
    for (size_t index = 0; index < G_N_ELEMENTS(deeds); index++) {
        g_autofree char *script = g_strdup_printf("id=%d; %s", bystander, deeds[index]);
        is_stopped(&scene, script);
    }
    waitpid(bystander, NULL, 0);
    sandbox_free(scene.sandbox);
}

static void other_processes_are_out_of_reach(void **state) {
    (void)state;
    check_bystander();
}

// A kernel that has a later version also obeys the rules of the first.
static void the_first_landlock_is_enough(void **state) {
    int version = confinement->landlock_version;
    confinement->landlock_version = 1;
    check_bystander();
    nothing_outside_can_be_changed(state);
    confinement->landlock_version = version;
}

static void children_die_with_the_program(void **state) {
    (void)state;
    Scene scene = scene_open();
    Process process = run_script(&scene, true,
                                 "(setsid flock lock sh -c 'touch held; sleep 600' &)\n"
                                 "until [ -e held ]; do sleep 0.01; done",
                                 60);
    assert_true(process_succeeded(&process) && process.left_children);
    process_free(&process);
    works(&scene, "flock --nonblock lock true");
    sandbox_free(scene.sandbox);
}

static void each_limit_holds_and_spares_the_next_program(void **state) {
    (void)state;
    Scene scene = scene_open();
    ends_as(&scene, "sleep 600", 0.05, PROCESS_TIMEOUT);
    ends_as(&scene, "(tail /dev/zero &); sleep 600", 60, PROCESS_MEMORY);
    ends_as(&scene, "yes", 60, PROCESS_OUTPUT);
    ends_as(&scene, "for n in $(seq 40); do (sleep 600 &); done; sleep 600", 60, PROCESS_CROWD);
    ends_as(&scene, "kill -SEGV $$", 60, PROCESS_SIGNALLED);
    ends_as(&scene, "exec head -c 20000000 /dev/zero >big", 60, PROCESS_DISK);
    works(&scene, "rm big");
    ends_as(&scene, "for n in 1 2 3; do head -c 6000000 /dev/zero >$TMPDIR/$n; done; sleep 600", 60,
            PROCESS_DISK);
    works(&scene, "rm $TMPDIR/?");
    sandbox_free(scene.sandbox);
}

static Confinement *open_with_tools(const char *tools, ConfineOptions options, GError **error) {
    g_setenv("UIRLAB_TOOLS", tools, TRUE);
    Confinement *opened = confinement_open(&options, error);
    g_unsetenv("UIRLAB_TOOLS");
    return opened;
}

// As when the course is installed in /usr, which /lib also leads into.
static void a_course_among_the_tools_stays_secret(void **state) {
    (void)state;
    Scene scene = scene_open();
    sandbox_free(scene.sandbox);
    expect_success(&scene, false,
                   "cd $OUTSIDE; mkdir -p usr/bin usr/lib/course; mv secret usr/lib/course; "
                   "echo 'exit 0' >usr/lib/tool; ln -s tool usr/lib/alias; ln -s usr/lib lib; "
                   "ln -s course usr/lib/beside; ln -s ../lib/course/secret usr/bin; "
                   "cp usr/lib/tool other; ln -s ../../other usr/lib/outward; chmod -R a+rx .",
                   true);
    g_autofree char *tools = g_strdup_printf("%s/usr:%s/lib", scene.outside, scene.outside);
    g_autoptr(Confinement) around = open_with_tools(
        tools, (ConfineOptions){.course = toolkit_path(scene.outside, "lib/course")}, NULL);
    assert_non_null(around);
    const SandboxSpec spec = {.writable = (const char *const[]){scene.own, NULL}};
    assert_true(sandbox_open(around, &spec, &scene.sandbox, NULL));
    works(&scene, "cd $OUTSIDE; sh usr/lib/tool; sh usr/lib/alias; sh lib/tool; ls usr/bin");
    is_stopped(&scene, "cat $OUTSIDE/usr/lib/course/secret");
    is_stopped(&scene, "ls $OUTSIDE/usr/lib/course | grep secret");
    is_stopped(&scene, "cat $OUTSIDE/lib/course/secret");
    is_stopped(&scene, "cat $OUTSIDE/usr/lib/beside/secret");
    is_stopped(&scene, "$OUTSIDE/usr/bin/secret");
    is_stopped(&scene, "cat $OUTSIDE/usr/lib/outward");
    sandbox_free(scene.sandbox);
}

static void what_would_be_unsafe_is_refused(void **state) {
    (void)state;
    const char *tools = toolkit_folder();
    const ConfineOptions options = {
        .secrets = (const char *const[]){toolkit_path(tools, "not/made/yet"), NULL}};
    g_autoptr(GError) exposed = NULL;
    assert_null(open_with_tools(tools, options, &exposed));
    assert_contains(exposed->message, "could read");

    g_autoptr(GError) original = NULL;
    Sandbox *sandbox;
    const SandboxSpec spec = {.writable = (const char *const[]){"/no/such/course", NULL}};
    assert_false(sandbox_open(confinement, &spec, &sandbox, &original));
    assert_contains(original->message, "not a copy");
}

// The deeds that no common program does. This test's own file is copied to do them.
static bool probe(const char *deed, const char *place) {
    if (g_str_equal(deed, "truncate")) {
        return truncate(place, 0) == 0;
    }
    if (g_str_equal(deed, "open-to-truncate")) {
        return open(place, O_RDONLY | O_TRUNC) >= 0;
    }
    if (g_str_equal(deed, "chmod")) {
        return syscall(SYS_fchmodat, AT_FDCWD, place, 0776) == 0;
    }
    Address address;
    socklen_t length = address_of(place, &address);
    int family = address.any.sa_family;
    if (g_str_equal(deed, "connect")) {
        return connect(socket(family, SOCK_STREAM, 0), &address.any, length) == 0;
    }
    int ends[2] = {socket(family, SOCK_DGRAM, 0)};
    return (ends[0] >= 0 || socketpair(family, SOCK_DGRAM, 0, ends) == 0) &&
           sendto(ends[0], "x", 1, 0, &address.any, length) == 1;
}

static int run_under(const char *mechanism) {
    g_setenv("UIRLAB_CONFINE", mechanism, TRUE);
    g_setenv("OUR_VARIABLE", "swordfish", TRUE);
    g_autoptr(GError) error = NULL;
    confinement = confinement_open(
        &(ConfineOptions){.disk = 16 * MEBIBYTE, .processes = MOST_PROCESSES}, &error);
    if (!confinement) {
        printf("skipped, as user %d: %s\n", (int)getuid(), error->message);
        return 0;
    }
    puts(confinement_describe(confinement));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_own_folders_work),
        cmocka_unit_test(secrets_cannot_be_read_or_run),
        cmocka_unit_test(one_sandbox_cannot_see_another),
        cmocka_unit_test(nothing_outside_can_be_changed),
        cmocka_unit_test(no_listener_can_be_reached),
        cmocka_unit_test(other_processes_are_out_of_reach),
        cmocka_unit_test(children_die_with_the_program),
        cmocka_unit_test(each_limit_holds_and_spares_the_next_program),
        cmocka_unit_test(a_course_among_the_tools_stays_secret),
        cmocka_unit_test(what_would_be_unsafe_is_refused),
    };
    const struct CMUnitTest landlock_tests[] = {cmocka_unit_test(the_first_landlock_is_enough)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    if (confinement->mechanism == MECHANISM_LANDLOCK) {
        failed += cmocka_run_group_tests(landlock_tests, NULL, NULL);
    }
    confinement_free(confinement);
    return failed;
}

static int run_as(uid_t user) {
    pid_t child = fork();
    if (child == 0) {
        bool changed = user == getuid() || (setgroups(0, NULL) == 0 && setgid(user) == 0 &&
                                            setuid(user) == 0 && prctl(PR_SET_DUMPABLE, 1) == 0);
        exit(!changed || chdir("/") != 0 || run_under("bubblewrap") + run_under("landlock") > 0);
    }
    int status = 1;
    waitpid(child, &status, 0);
    return status != 0;
}

int main(int argc, char **argv) {
    if (argc == 3) {
        return !probe(argv[1], argv[2]);
    }
    return run_as(getuid()) + (getuid() == 0 ? run_as(NOBODY) : 0);
}
