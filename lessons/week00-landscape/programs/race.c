// The two stopwatches of race.sh. Both count processor time, and leave out time spent waiting.
//   race NAME                     times the kernel that it was linked with
//   race NAME SHORT LONG EXTRA    times two commands, of which LONG makes EXTRA more passes
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { COUNT = 4194240, KERNEL_RUNS = 20, COMMAND_RUNS = 3 };

void kernel(int32_t *x, int32_t *y);

static _Alignas(64) int32_t x[COUNT], y[COUNT];

static double time_kernel(void) {
    for (int i = 0; i < COUNT; i++) {
        x[i] = i;
    }
    double best = 0;
    for (int run = 0; run < KERNEL_RUNS; run++) {
        clock_t start = clock();
        kernel(x, y);
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        best = run == 0 || seconds < best ? seconds : best;
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        if ((uint32_t)y[i] != i * i) {
            fputs("the kernel's squares are wrong\n", stderr);
            exit(1);
        }
    }
    return best;
}

static double seconds_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static double time_command(const char *command) {
    double best = 0;
    for (int run = 0; run < COMMAND_RUNS; run++) {
        double start = seconds_of_children();
        if (system(command) != 0) {
            fprintf(stderr, "this failed: %s\n", command);
            exit(1);
        }
        double seconds = seconds_of_children() - start;
        best = run == 0 || seconds < best ? seconds : best;
    }
    return best;
}

int main(int argc, char **argv) {
    if (argc != 2 && argc != 5) {
        fputs("run race.sh, which runs this\n", stderr);
        return 2;
    }
    double seconds = argc == 2
                         ? time_kernel()
                         : (time_command(argv[3]) - time_command(argv[2])) / strtod(argv[4], NULL);
    printf("%-14s%8.2f ms%8.2f ns an element\n", argv[1], seconds * 1e3, seconds * 1e9 / COUNT);
    return 0;
}
