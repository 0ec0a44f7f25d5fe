// The program that runs the exercises' tests, each in a child process. See support.h.
#include "support.h"

#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// Processor time finds an endless loop soon, and a busy machine does not use it up.
// Builds with sanitizers define this, and are several times slower.
#ifdef ARENA_CHUNK_SIZE
enum { PROCESSOR_SECONDS = 20, CLOCK_SECONDS = 60 };
#else
enum { PROCESSOR_SECONDS = 4, CLOCK_SECONDS = 20 };
#endif

enum { FILE_BYTES = 32 << 20, DETAIL_LINES = 40 };
enum { EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

typedef enum { TEST_PASSED, TEST_FAILED, TEST_SKIPPED, TEST_ENDINGS } Ending;

#define QUOTE(...) #__VA_ARGS__
#define QUOTE_EXPANDED(...) QUOTE(__VA_ARGS__)

Exercise EXERCISES;
static Exercise *const exercises[] = {EXERCISES};
static const char exercise_names[] = QUOTE_EXPANDED(EXERCISES);

int support_setup(void **state) {
    *state = calloc(1, sizeof(Arena));
    return *state ? 0 : -1;
}

int support_teardown(void **state) {
    arena_free(*state);
    free(*state);
    return 0;
}

void support_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    fail();
    abort(); // cmocka has jumped away already, but does not declare that it does
}

void support_skip(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(EXIT_SKIPPED);
}

void check_number(int64_t got, int64_t expected, const char *format, ...) {
    if (got != expected) {
        va_list arguments;
        va_start(arguments, format);
        vfprintf(stderr, format, arguments);
        va_end(arguments);
        support_fail(": expected %" PRId64 ", got %" PRId64, expected, got);
    }
}

_Noreturn static void give_up(const char *what) {
    fprintf(stderr, "error: cannot %s: %s\n", what, strerror(errno));
    exit(EXIT_USAGE);
}

_Noreturn static void be_child(Exercise *exercise, const char *folder, FILE *log) {
    setpgid(0, 0);
    dup2(fileno(log), STDOUT_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    setenv("TMPDIR", folder, 1);
    unsetenv("CMOCKA_MESSAGE_OUTPUT");
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){PROCESSOR_SECONDS, PROCESSOR_SECONDS + 1});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){FILE_BYTES, FILE_BYTES});
    alarm(CLOCK_SECONDS);
    int failures = exercise();
    // A wrong exit(0) in the code under test must not look like a pass.
    puts(failures == 0 ? "\n[   DONE   ]" : "");
    exit(failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void wake(int signal_number) {
    (void)signal_number;
}

// False if Ctrl-C or its kin came first. Either way the child's process group is then gone.
static bool await_child(pid_t child, int *status) {
    const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction before[COUNT_OF(interrupts)];
    for (int i = 0; i < COUNT_OF(interrupts); i++) {
        sigaction(interrupts[i], &(struct sigaction){.sa_handler = wake}, &before[i]);
    }
    setpgid(child, child);
    bool has_ended = waitpid(child, status, 0) == child;
    kill(-child, SIGKILL);
    for (int i = 0; i < COUNT_OF(interrupts); i++) {
        sigaction(interrupts[i], &before[i], NULL);
    }
    return has_ended;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts, (void)kind, (void)walk;
    remove(path);
    return 0;
}

// Returns the child's status, as waitpid gives it.
static int run_apart(Arena *arena, Exercise *exercise, FILE *log) {
    const char *parent = getenv("TMPDIR");
    Text folder = text_new(arena);
    text_print(&folder, "%s/uir-exercise-XXXXXX", parent && parent[0] ? parent : "/tmp");
    if (!mkdtemp(folder.data)) {
        give_up("make a folder under TMPDIR");
    }
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        be_child(exercise, folder.data, log);
    }
    int status = 0;
    bool has_ended = child > 0 && await_child(child, &status);
    int cause = errno;
    nftw(folder.data, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    if (!has_ended) {
        errno = cause;
        give_up("finish the tests");
    }
    return status;
}

// What is worth showing of a child's output.
typedef struct {
    Text details;
    int lines;
    const char *test; // the one that is running, until a detail has been put under its name
    bool is_done;
} Report;

static void add_detail(Report *report, const char *line) {
    if (++report->lines > DETAIL_LINES) {
        text_print(&report->details, "%s", report->lines == DETAIL_LINES + 1 ? "    ...\n" : "");
        return;
    }
    if (report->test) {
        text_print(&report->details, "  %s:\n", report->test);
        report->test = NULL;
    }
    text_print(&report->details, "    ");
    for (const unsigned char *at = (const unsigned char *)line; *at; at++) {
        text_print(&report->details, *at >= ' ' && *at <= '~' ? "%c" : "\\x%02x", *at);
    }
    text_print(&report->details, "\n");
}

// cmocka starts each of its own lines with a tag such as "[ RUN      ] ".
static void read_line(Report *report, const char *line) {
    enum { TAG = 12 };
    if (line[0] != '[' || strlen(line) < TAG || line[TAG - 1] != ']') {
        add_detail(report, line);
    } else if (strncmp(line, "[ RUN      ] ", TAG + 1) == 0) {
        report->test = text_format(report->details.arena, "%s", line + TAG + 1);
    } else if (strncmp(line, "[  ERROR   ] --- ", TAG + 5) == 0 && !strstr(line, "Failure!")) {
        add_detail(report, line + TAG + 5);
    } else if (strcmp(line, "[   DONE   ]") == 0) {
        report->is_done = true;
    }
}

static Report read_log(Arena *arena, FILE *log) {
    Report report = {.details = text_new(arena)};
    char line[1024];
    rewind(log);
    while (fgets(line, sizeof line, log)) {
        line[strcspn(line, "\n")] = '\0';
        if (line[0] && !strstr(line, " FAILED TEST(S)")) {
            read_line(&report, line);
        }
    }
    return report;
}

static const char *explain_signal(Arena *arena, int signal_number) {
    switch (signal_number) {
    case SIGXCPU:
        return "it computed for too long: is a loop endless, or the same work done many times?";
    case SIGALRM:
        return "it waited for too long: does it wait for something that never comes?";
    case SIGXFSZ:
        return "it printed too much: is a loop endless?";
    case SIGSEGV:
        return "it crashed with a segmentation fault: is a recursion too deep?";
    default:
        return text_format(arena, "it was killed by signal %d (%s)", signal_number,
                           strsignal(signal_number));
    }
}

static Ending run_exercise(Arena *arena, Exercise *exercise, const char *number) {
    FILE *log = tmpfile();
    if (!log) {
        give_up("make a temporary file");
    }
    int status = run_apart(arena, exercise, log);
    Report report = read_log(arena, log);
    fclose(log);

    int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (code == EXIT_SUCCESS && report.is_done) {
        printf("pass %s\n", number);
        return TEST_PASSED;
    }
    if (code == EXIT_SKIPPED) {
        printf("skip %s\n%s", number, report.details.data);
        return TEST_SKIPPED;
    }
    if (WIFSIGNALED(status)) {
        report.lines = 0; // this line is shown however many came before it
        add_detail(&report, explain_signal(arena, WTERMSIG(status)));
    } else if (code == EXIT_SUCCESS || report.lines == 0) {
        add_detail(&report, text_format(arena, "it exited early, with code %d", code));
    }
    if (strstr(report.details.data, "egmentation fault")) {
        text_print(&report.details, "    to see where: make test SANITIZE=1 ONLY=%s\n", number);
    }
    printf("%s %s\n%s", code == EXIT_TODO ? "todo" : "fail", number, report.details.data);
    return TEST_FAILED;
}

// "1.3" for the exercise whose function is test_1_03.
static const char *number_of(Arena *arena, int index) {
    const char *name = exercise_names;
    for (int i = 0; i < index; i++) {
        name += strcspn(name, ",") + 1;
    }
    char *rest;
    long week = strtol(name + strcspn(name, "0123456789"), &rest, 10);
    return text_format(arena, "%ld.%ld", week, strtol(rest + 1, NULL, 10));
}

static int find_exercise(Arena *arena, const char *number) {
    for (int index = 0; index < COUNT_OF(exercises); index++) {
        if (strcmp(number_of(arena, index), number) == 0) {
            return index;
        }
    }
    fprintf(stderr, "error: there is no exercise %s; they run from %s to %s\n",
            slice_quote(arena, slice_of(number)), number_of(arena, 0),
            number_of(arena, COUNT_OF(exercises) - 1));
    exit(EXIT_USAGE);
}

int main(int argc, char **argv) {
    Arena arena = {0};
    int count = argc > 1 ? argc - 1 : COUNT_OF(exercises);
    int *chosen = NEW(&arena, int, count);
    for (int i = 0; i < count; i++) {
        chosen[i] = argc > 1 ? find_exercise(&arena, argv[i + 1]) : i;
    }
    int endings[TEST_ENDINGS] = {0};
    for (int i = 0; i < count; i++) {
        endings[run_exercise(&arena, exercises[chosen[i]], number_of(&arena, chosen[i]))]++;
    }
    if (endings[TEST_SKIPPED] > 0) {
        printf("%d skipped\n", endings[TEST_SKIPPED]);
    }
    printf("%d passed, %d failed\n", endings[TEST_PASSED], endings[TEST_FAILED]);
    arena_free(&arena);
    return endings[TEST_FAILED] == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
