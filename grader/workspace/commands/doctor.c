// `uirlab doctor`: tries each tool for real, and says what to install.

#include "course/course.h"
#include "support/files.h"
#include "support/text.h"
#include "workspace/entry.h"
#include "workspace/zip.h"

#include <stdio.h>

typedef struct {
    const char *what;
    const char *script; // run by sh in an empty folder, with uirc's path as $0
    const char *advice;
} Probe;

#define INSTALL(apt, brew) "apt-get install " apt ", or brew install " brew

// setup.sh has seen that these build. Whether they run depends on the kernel and the container.
static const Probe essentials[] = {
    {"the reference compiler builds and runs a program",
     "echo '%b = buffer 1 slot=0 dtype=i32 %t = assert (load (index %b 0)) 0' > try.uir && "
     "\"$0\" run try.uir",
     "run `make` in the course's folder; TMPDIR must be writable and allow programs to run"},
};

static const Probe extras[] = {
    {"the sanitizers run, and catch a bad pointer (make SANITIZE=1)",
     "echo 'int main(int n, char **v) { int a[2] = {0}, *p = a; return p[n]; }' > try.c && "
     "clang -fsanitize=address,undefined try.c -o try && ./try && "
     "./try overflow 2>&1 | grep -q stack-buffer-overflow",
     "they fail under a debugger or `ulimit -v`; an old clang on a new kernel may need "
     "`sudo sysctl vm.mmap_rnd_bits=28`"},
    {"line numbers in the sanitizers' reports",
     "command -v \"$(clang -print-prog-name=llvm-symbolizer)\" || command -v addr2line || "
     "command -v atos",
     INSTALL("llvm", "llvm")},
    {"a debugger", "command -v gdb || command -v lldb", INSTALL("gdb", "llvm")},
    {"Graphviz, for pictures of graphs", "echo 'digraph {}' | dot -Tsvg",
     INSTALL("graphviz", "graphviz")},
    {"Python 3.10 or later, for --lang python",
     "python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'", INSTALL("python3", "python")},
    {"OCaml, for --lang ocaml", "echo 'let () = ()' > try.ml && ocamlopt try.ml -o try && ./try",
     INSTALL("ocaml-nox", "ocaml")},
    {"WebGPU, for WGSL in weeks 8 and 9",
     "printf '// plan: format 1\\n// plan: launch k grid 1 1 1 block 1 1 1\\n"
     "@compute @workgroup_size(1) fn k() {}\\n' > try.wgsl && : > none && "
     "\"$0\" launch try.wgsl none none",
     "run `make setup-gpu` in the course's folder"},
    {"an NVIDIA GPU and nvcc, to time CUDA", "nvidia-smi -L && nvcc --version",
     "no grade needs them: CUDA is graded on the CPU"},
    {"uirlab is on your PATH", "command -v uirlab",
     "add the folder that holds it to PATH, in ~/.bashrc or ~/.zshrc"},
};

static Process run_shell(const char *folder, const char *const *arguments) {
    return process_run(&(ProcessSpec){
        .arguments = arguments, .limits = {60, 2048 * MEBIBYTE, MEBIBYTE}, .folder = folder});
}

static void print_finding(bool works, const char *what, const char *advice) {
    printf("  %-8s %s\n", works ? "ok" : "missing", what);
    if (!works) {
        printf("           %s\n", advice);
    }
    fflush(stdout);
}

static bool run_probes(const Probe *probes, size_t count, const Course *course,
                       const char *folder) {
    bool all_work = true;
    for (size_t index = 0; index < count; index++) {
        const Probe *probe = &probes[index];
        Process process =
            run_shell(folder, (const char *[]){"sh", "-c", probe->script, course->reference, NULL});
        print_finding(process_succeeded(&process), probe->what, probe->advice);
        all_work &= process_succeeded(&process);
        process_free(&process);
    }
    return all_work;
}

static bool check_setup(const Course *course, const char *folder) {
    g_autofree char *script = g_build_filename(course->root, "grader", "setup.sh", NULL);
    Process process = run_shell(folder, (const char *[]){"sh", script, "--check", NULL});
    g_autofree char *out = text_safe(process.out.bytes, process.out.length);
    g_autofree char *err = text_safe(process.err.bytes, process.err.length);
    printf("%s%s", out, err);
    bool passed = process_succeeded(&process);
    process_free(&process);
    return passed;
}

static int examine(char **operands, void *context, GError **error) {
    (void)operands, (void)context;
    g_autoptr(Course) course = course_open(error);
    g_autofree char *folder = course ? files_temporary_folder(error) : NULL;
    if (!folder) {
        return EXIT_TROUBLE;
    }
    puts("Needed:");
    bool ready = check_setup(course, folder);
    ready &= run_probes(essentials, G_N_ELEMENTS(essentials), course, folder);
    puts("\nOptional:");
    run_probes(extras, G_N_ELEMENTS(extras), course, folder);
    print_finding(zip_is_available(), "uirlab was built with libarchive, for `uirlab pack`",
                  ZIP_ADVICE);
    files_remove(folder);
    puts(ready ? "\nEverything that the course needs works." : "\nSomething needed is missing.");
    return ready ? EXIT_PASSED : EXIT_FAILED;
}

int command_doctor(char **arguments) {
    const Syntax syntax = {
        .summary = "Checks the tools that the course uses, and says what to install.",
        .notes = "Exit status: 0 if all that is needed works, and otherwise 1.",
    };
    return options_run(&syntax, arguments, examine, NULL);
}
