// A workspace's grade reuses the work of earlier ones, and that changes no result.

#include "support/student.h"

#define ADD_FLOAT "\"$COURSE\"/tests/toolkit/kernels/add_float.uir"
#define GRADE_SMALL "UIRLAB_COURSE=../small PATH=$PWD/../bin:$PATH uirlab grade"

// A workspace in week 3 of ../small, where week 2 has one render test and week 3 one pair.
static const char *start(void) {
    const char *workspace = student_starts("--lang python");
    const char *course = toolkit_path(workspace, "../small");
    graded_week(course, "week01-graphs", "", "");
    graded_week(course, "week02-runtime", "", "");
    const char *week = graded_week(course, "week03-loops", "\"run\": 9, \"earlier_weeks\": 1", "");
    toolkit_write(week, "run/a.uir", MATCH_PROGRAM);
    toolkit_write(week, "run/rejected_a.uir", REJECTED_PROGRAM);
    student_runs(workspace, 0,
                 "uirlab next && uirlab next && rm Makefile && cd ../small && "
                 "ln -s \"$COURSE\"/grader \"$COURSE\"/starter . && cd tests/week02* && "
                 "mkdir render && cp " ADD_FLOAT " render");
    return workspace;
}

// Puts a script in ../bin that notes each call of the tool in ../calls.
static void spy_on(const char *workspace, const char *tool) {
    g_autofree char *real = g_find_program_in_path(tool);
    g_autofree char *script = g_strdup_printf(
        "#!/bin/sh\necho \"$*\" >> '%s/../calls'\nexec '%s' \"$@\"\n", workspace, real);
    toolkit_write_script(toolkit_path(workspace, "../bin"), tool, script);
}

static const char *calls_in(const char *workspace, int status, const char *command) {
    toolkit_write(workspace, "../calls", "");
    student_runs(workspace, status, command);
    return student_runs(workspace, 0, "cat ../calls");
}

static void an_earlier_kernel_is_checked_again_when_anything_changes(void **state) {
    (void)state;
    const char *workspace = start();
    spy_on(workspace, "nm");
    toolkit_write_script(workspace, "compile",
                         "#!/bin/sh\n[ $1 = render ] || exec uirc \"$@\"\ncat kernel.txt\n");
    student_runs(workspace, 0, "uirc --week 3 render " ADD_FLOAT " > kernel.txt");
    assert_contains(calls_in(workspace, 0, GRADE_SMALL), ".o");
    assert_string_equal(calls_in(workspace, 0, GRADE_SMALL), "");
    assert_contains(calls_in(workspace, 0, GRADE_SMALL " -k add_float"), ".o");
    assert_contains(calls_in(workspace, 0, GRADE_SMALL " --seed 2"), ".o");

    student_runs(workspace, 0, "sed -i s/1.5/2.5/ ../small/tests/*/render/add_float.uir");
    for (int again = 0; again < 2; again++) {
        assert_contains(student_runs(workspace, 1, GRADE_SMALL), "wrong f32 values");
    }
    student_runs(workspace, 0, "uirc --week 3 render ../small/tests/*/render/*.uir > kernel.txt");
    student_runs(workspace, 0, GRADE_SMALL);
    toolkit_write(workspace, "kernel.txt", "void kernel(void) {}\n");
    student_runs(workspace, 1, GRADE_SMALL);
}

#define GRADE_ONE GRADE_SMALL " -j1 -k run/a"

// The compiler answers rightly only if the program that it builds from main.txt exits with 0.
static void clang_is_called_only_for_what_is_new(void **state) {
    (void)state;
    const char *workspace = start();
    spy_on(workspace, "clang");
    toolkit_write_script(workspace, "compile",
                         "#!/bin/sh\nwork=$(mktemp -d); cp main.txt $work/main.c; cp *.h $work\n"
                         "(cd $work && clang $FLAG -c main.c && clang main.o -o $work/a && ./a) ||"
                         " exit 9\nexec uirc \"$@\"\n");
    toolkit_write(workspace, "status.h", "#define STATUS 0\n");
    toolkit_write(workspace, "main.txt", "int main(void) { return __OPTIMIZE__ - 1; }\n");
    assert_contains(calls_in(workspace, 0, "FLAG=-O1 " GRADE_ONE), "main.o -o");
    assert_lacks(calls_in(workspace, 0, "FLAG=-O1 " GRADE_ONE), "main.");
    assert_contains(student_runs(workspace, 1, "FLAG=-O0 " GRADE_ONE), "undeclared identifier");

    toolkit_write(workspace, "main.txt", "int main(void) { return 1; }\n");
    student_runs(workspace, 1, "FLAG=-O1 " GRADE_ONE);
    toolkit_write(workspace, "main.txt", "#warning again\nint main(void) { return 1; }\n");
    for (int again = 0; again < 2; again++) {
        assert_contains(student_runs(workspace, 1, GRADE_ONE), "warning: again");
    }
    toolkit_write(workspace, "main.txt",
                  "#include \"status.h\"\nint main(void) { return STATUS; }\n");
    student_runs(workspace, 0, GRADE_ONE);
    toolkit_write(workspace, "status.h", "#define STATUS 1\n");
    student_runs(workspace, 1, GRADE_ONE);
}

static void the_solutions_runtime_is_spared_its_calls(void **state) {
    (void)state;
    const char *workspace = start();
    spy_on(workspace, "clang");
    spy_on(workspace, "cc");
    toolkit_write_script(workspace, "compile", "#!/bin/sh\nexec uirc --week 2 \"$@\"\n");
    assert_contains(calls_in(workspace, 0, GRADE_ONE), "kernel.c -o kernel.o");
    assert_lacks(calls_in(workspace, 0, GRADE_ONE), "kernel.");
}

// While the tool is at work, another run of the compiler writes its own main.c, or its own program.
static void files_that_were_overwritten_are_not_kept(void **state) {
    (void)state;
    static const char *const races[] = {"echo 'int main(void) { return 2; }' >main.c; clang \"$@\"",
                                        "clang \"$@\"; cp /bin/true a"};
    for (size_t index = 0; index < G_N_ELEMENTS(races); index++) {
        const char *folder = toolkit_folder();
        g_autofree char *tool = g_strconcat("#!/bin/sh\n", races[index], "\n", NULL);
        toolkit_write_script(folder, "tool", tool);
        student_runs(folder, 7,
                     "export UIRLAB_CACHE=$PWD/cache; for tool in ./tool $(command -v clang); do "
                     "rm -f a; echo 'int main(void) { return 7; }' >main.c; "
                     "uirlab --stand-in recipe $tool main.c -o a; done; ./a");
    }
}

static void headers_from_the_environment_are_read_each_time(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    toolkit_write(folder, "main.c", "#include <status.h>\nint main(void) { return STATUS; }\n");
    student_runs(folder, 7,
                 "for status in 2 7; do rm -f a; echo \"#define STATUS $status\" >status.h; "
                 "CPATH=. uirlab --stand-in recipe $(command -v clang) main.c -o a; done; ./a");
}

static void nothing_in_the_cache_grows_without_bound(void **state) {
    (void)state;
    const char *workspace = student_starts("--lang python");
    const char *left = student_runs(
        workspace, 0,
        "export UIRLAB_CACHE=$PWD/../cache\n"
        "for part in failed kernels-format-1 workspaces-format-1; do\n"
        "    mkdir -p ../cache/$part/old && truncate -s 600M ../cache/$part/old/large\n"
        "    touch -t 200001010000 ../cache/$part/old/large ../cache/$part/old\n"
        "done\n"
        "uirlab grade -k int_hex > /dev/null 2>&1; find ../cache -name old");
    assert_string_equal(left, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_earlier_kernel_is_checked_again_when_anything_changes),
        cmocka_unit_test(clang_is_called_only_for_what_is_new),
        cmocka_unit_test(the_solutions_runtime_is_spared_its_calls),
        cmocka_unit_test(files_that_were_overwritten_are_not_kept),
        cmocka_unit_test(headers_from_the_environment_are_read_each_time),
        cmocka_unit_test(nothing_in_the_cache_grows_without_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
