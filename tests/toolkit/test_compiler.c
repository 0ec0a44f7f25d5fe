// The reference compiler as a command: bad files, the stated limits, and what it leaves behind.

#include "support/toolkit.h"

#include <signal.h>

static const char two_floats[] = "%b = buffer 2 slot=3 dtype=f32 data=[0.3 nan]\n"
                                 "%t = assert (load (index %b 0)) 0.3\n";

static const char *program(const char *text) {
    return toolkit_write(toolkit_folder(), "p.uir", text);
}

static void check(Process process, int code, const char *message) {
    assert_exit(process, code);
    assert_contains(process.err.bytes, message);
    process_free(&process);
}

static void assert_empty(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    assert_null(g_dir_read_name(listing));
}

static void saving_a_file_another_way_changes_nothing(void **state) {
    (void)state;
    g_auto(GStrv) lines = g_strsplit(two_floats, "\n", 0);
    g_autofree char *windows = g_strconcat("\xef\xbb\xbf", lines[0], "\r\n\r\n", lines[1], NULL);
    const char *texts[] = {two_floats, windows};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        Process process = RUN(toolkit_uirc(), "run", program(texts[i]));
        assert_exit(process, 0);
        assert_string_equal(process.out.bytes, "3 3e99999a\n3 7fc00000\n");
        process_free(&process);
    }
}

static void a_message_has_a_place_and_is_safe_to_print(void **state) {
    (void)state;
    check(RUN(toolkit_uirc(), "run", program("\n%a = add 1 \x1b[2J\n")), 2,
          "p.uir:2:12: rejected: '\\x1b'");
    check(RUN(toolkit_uirc(), "run", program("")), 2, "p.uir:1:1: rejected:");
    check(RUN(toolkit_uirc(), "run", program("\xff\xfe%")), 2, "UTF-16");
    check(RUN(toolkit_uirc(), "run", program("# old\r%t = assert 1 1\r")), 2, "CR alone");
}

static void a_mismatch_says_why_nan_is_not_nan(void **state) {
    (void)state;
    check(RUN(toolkit_uirc(), "run", program("%t = assert nan nan\n")), 1,
          "expects nan, which equals nothing");
    check(RUN(toolkit_uirc(), "run", program("%t = assert nan 1.0\n")), 1, "expects 1.0\n");
}

static void trouble_of_our_own_is_no_verdict(void **state) {
    (void)state;
    const char *folder = toolkit_folder(), *path = program(two_floats);
    g_autofree char *no_tools = g_strconcat("PATH=", folder, NULL);
    check(RUN(toolkit_uirc(), "run", toolkit_path(folder, "absent.uir")), 5, "cannot read");
    check(RUN(toolkit_uirc(), "run", folder), 5, "Is a directory");
    check(RUN("env", no_tools, toolkit_uirc(), "run", path), 5, "Install clang");
    check(RUN("env", "TMPDIR=/nonexistent", toolkit_uirc(), "run", path), 5, "TMPDIR");
    check(RUN(toolkit_uirc(), "run", path, "--week", "99"), 5, "has weeks 1 to");
    check(RUN(toolkit_uirc(), "render", "--target", "cobol", path), 5, "no target named");
    check(RUN("sh", "-c", "\"$0\" run \"$1\" >/dev/full", toolkit_uirc(), path), 5, "cannot write");
}

static void a_command_refuses_what_it_cannot_do(void **state) {
    (void)state;
    const char *path = program(two_floats);
    check(RUN(toolkit_uirc(), "repeat", "0", path), 5, "TIMES is a whole number");
    check(RUN(toolkit_uirc(), "repeat", "2", path, "--interpret"), 5, "cannot take --interpret");
    check(RUN(toolkit_uirc(), "recipe", "convolution", "99999", "99999", "50000"), 5, "2^31");
}

static void a_known_integer_needs_no_clang_after_week_2(void **state) {
    (void)state;
    g_autofree char *no_tools = g_strconcat("PATH=", toolkit_folder(), NULL);
    const char *path = program("%t = assert (add 1 2) 4\n");
    check(RUN("env", no_tools, toolkit_uirc(), "--week", "3", "run", path), 1, "mismatch");
    check(RUN("env", no_tools, toolkit_uirc(), "--week", "2", "run", path), 5, "Install clang");
}

// Runs a program with `script` in place of clang, and checks that no temporary file is left.
static Process run_with_clang(const char *script) {
    const char *tools = toolkit_folder(), *temporary = toolkit_folder();
    toolkit_write_script(tools, "clang", script);
    g_autofree char *path = g_strdup_printf("PATH=%s:%s", tools, g_getenv("PATH"));
    g_autofree char *tmpdir = g_strconcat("TMPDIR=", temporary, NULL);
    Process process = RUN("env", path, tmpdir, "sh", "-c", "\"$0\" run \"$1\"; exit $?",
                          toolkit_uirc(), program(two_floats));
    assert_empty(temporary);
    assert_false(process.left_children);
    return process;
}

static void temporary_files_go_on_every_path(void **state) {
    (void)state;
    check(run_with_clang("#!/bin/sh\nPATH=${PATH#*:} exec clang \"$@\"\n"), 0, "");
    check(run_with_clang("#!/bin/sh\ntouch \"$TMPDIR/x.o\"; echo no good >&2; exit 1\n"), 5,
          "no good");
    check(run_with_clang("#!/bin/sh\nkill -SEGV $$\n"), 5, "killed by signal");
    check(run_with_clang("#!/bin/sh\nkill -TERM $PPID; exec sleep 600\n"), 128 + SIGTERM, "");
}

static void check_limit(const char *first, const char *line, int most, const char *message) {
    check(RUN(toolkit_uirc(), "render", toolkit_write_tower(first, line, most, "")), 0, "");
    check(RUN(toolkit_uirc(), "render", toolkit_write_tower(first, line, most + 1, "")), 3,
          message);
}

static void each_limit_is_where_the_reference_says(void **state) {
    (void)state;
    check_limit("%v0 = 1\n", "%v@ = [%v^]\n", 32, "rank");
    check_limit("%v0 = 1\n", "%v@ = call %v^\n", 256, "calls are nested");
    check_limit("%v0 = 0\n", "%v@ = add %v^ (load (buffer [] slot=@ dtype=i32))\n", 16384,
                "buffers");
    check_limit("%b = buffer [] slot=0 dtype=i32\n%r = range 1 slot=0\n%v0 = store %b 1\n",
                "%v@ = end (call %v^ %r) %r\n", 64, "loops are nested");
    check(RUN(toolkit_uirc(), "render", toolkit_write_tower("%v =", " [", 4097, "")), 3, "nested");
    check(RUN(toolkit_uirc(), "render", toolkit_write_tower("%v = [", " @", (1 << 20) + 1, "")), 3,
          "nodes");
    check(RUN(toolkit_uirc(), "render", "/dev/zero"), 3, "longer than");
    check(RUN(toolkit_uirc(), "render",
              toolkit_write_tower("%v0 = 1\n", "%v@ = call %v^ (call %v^)\n", 60, "")),
          3, "inlined");
    check(RUN(toolkit_uirc(), "run",
              program("%t = assert (load (index (alloc 300000000 slot=0 dtype=i32) 0)) 0")),
          3, "elements of memory");
}

static void the_depth_of_a_graph_is_no_limit(void **state) {
    (void)state;
    const char *chain = toolkit_write_tower("%v0 = load (buffer [] slot=0 dtype=i32)\n",
                                            "%v@ = xor %v^ @\n", 100000, "");
    const char *commands[] = {"render", "simplify"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Process process = RUN(toolkit_uirc(), commands[i], chain);
        assert_exit(process, 0);
        assert_contains(process.out.bytes, " 100000");
        process_free(&process);
    }
}

// Each level uses the one below twice, at different indices.
static void reusing_a_tensor_does_not_multiply_the_code(void **state) {
    (void)state;
    const char *levels[] = {
        "%v@ = max %v^ (permute %v^ [1 0])\n",
        "%v@ = gather %v^ (index %v^ 0)\n",
        "%v@ = reshape (gather (reshape %v^ 64) (reshape %v^ 64)) [8 8]\n",
        "%v@ = max (pad (shrink %v^ [1 0] [7 8]) [0 0] [8 8]) %v^\n",
        "%v@ = mod (reduce [%v^ (mul %v^ 3)] op=add pop=1) 8\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        const char *first = "%v0 = mod (load (buffer [8 8] slot=0 dtype=i32)) 8\n";
        Process process = RUN(toolkit_uirc(), "--week", "6", "render",
                              toolkit_write_tower(first, levels[i], 200, ""));
        assert_exit(process, 0);
        assert_in_range(process.out.length, 200, 200 * 4000);
        process_free(&process);
    }
}

// A sweep for each of these gradients would pass the limit on the steps of their walks.
static void the_gradients_of_one_loss_share_a_sweep(void **state) {
    (void)state;
    g_autoptr(GString) slopes = g_string_new("%all = [");
    for (int n = 0; n < 10000; n++) {
        g_string_append_printf(slopes, " (gradient %%v10000 %%v%d)", n);
    }
    g_string_append(slopes, "]\n%t = assert (reduce %all op=add pop=1) 10000.0\n");
    const char *path =
        toolkit_write_tower("%v0 = 1.5\n", "%v@ = add %v^ @.0\n", 10000, slopes->str);
    check(RUN(toolkit_uirc(), "--interpret", "run", path), 0, "");
}

static void a_shared_sweep_blames_the_gradient_at_fault(void **state) {
    (void)state;
    const char *path = program("%x = 2.0\n%y = call (mul 3.0 3.0) %x\n%loss = mul %y %y\n"
                               "%good = gradient %loss %y\n%bad = gradient %loss %x\n"
                               "%both = add %good %bad\n");
    check(RUN(toolkit_uirc(), "render", path), 2, "p.uir:5:8: rejected: a gradient cannot pass");
}

// With many memories that are not used in one sequence, the check looks for a short cut.
static void the_ordering_rule_holds_among_many_memories(void **state) {
    (void)state;
    const char *endings[] = {
        "%t = after %e100 (store (after %m %first) %old)",
        "%t = after %e100 %first (store %m 2)",
        "%t = after %old %e100 (store (after %m %first) 2)",
        "%t = after (load %m) %e100 %first",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        const char *path = toolkit_write_tower(
            "%m = alloc [] slot=0 dtype=i32\n%first = store %m 1\n"
            "%old = load (after %m %first)\n"
            "%e0 = store (buffer [] slot=0 dtype=i32) %old\n",
            "%e@ = after %e^ (store (alloc [] slot=@ dtype=i32) 1)\n", 100, endings[i]);
        check(RUN(toolkit_uirc(), "render", path), i == 0 ? 0 : 2, i == 0 ? "" : "alloc in slot 0");
    }
}

static void a_batch_goes_on_past_a_file_that_cannot_be_read(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    toolkit_write(folder, "good.uir", "%t = assert 1 1");
    toolkit_write(folder, "-odd.uir", "%t = assert 1 2");
    Process process =
        RUN_IN(folder, toolkit_uirc(), "good.uir", "absent.uir", "--week=1", "--", "-odd.uir");
    assert_string_equal(process.out.bytes, "MATCH good.uir\nMISMATCH -odd.uir\n");
    check(process, 5, "absent.uir");
}

// The grader builds at -O2, where clang 14 needs the renderer's help with these.
static void an_optimised_kernel_keeps_the_sign_of_zero(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    toolkit_write(folder, "p.uir",
                  "%x = load (buffer [] slot=0 dtype=f32)\n"
                  "%computed = mul (load (alloc [] slot=0 dtype=f32)) -1.0\n"
                  "%r = [(where (cmplt %x 0.0) -0.0 %x) (where (cmplt 0.0 %x) %computed %x)\n"
                  "      (max %x -0.0) (max %computed %x)]\n");
    const char *script = "\"$0\" --week 2 show main p.uir >main.c\n"
                         "sed 's/^void kernel/__attribute__((weak)) &/' main.c >p.c\n"
                         "clang -O2 p.c && ./a.out";
    Process process = RUN_IN(folder, "sh", "-ec", script, toolkit_uirc());
    assert_exit(process, 0);
    assert_string_equal(process.out.bytes,
                        "0 00000000\n-1 00000000\n-1 00000000\n-1 00000000\n-1 00000000\n");
    process_free(&process);
}

static void a_gradient_can_be_frozen_on_its_inputs(void **state) {
    (void)state;
    const char *path = program(
        "%x = buffer 3 slot=0 dtype=f32\n%g = gradient (reduce (recip %x) op=add pop=1) %x\n");
    Process frozen = RUN(toolkit_uirc(), "--week", "6", "oracle", "freeze", "1", "moderate", path);
    assert_exit(frozen, 0);
    assert_contains(frozen.out.bytes, "data=[");
    check(RUN(toolkit_uirc(), "--week", "6", "render", program(frozen.out.bytes)), 0, "");
    process_free(&frozen);
}

static void every_stage_can_be_shown(void **state) {
    (void)state;
    const char *path = program("%b = buffer 4 slot=0 dtype=i32\n%i = range 4 slot=0\n"
                               "%e = end (store (index %b %i) (add (mul 2 3) %i)) %i\n");
    const char *stages[][2] = {
        {"graph", "mul 2 3"},   {"dot", "digraph"},         {"rewrites", "fold literals"},
        {"rewrite", "add 6 %"}, {"lower", "below 4"},       {"name", "value0 = "},
        {"c", "void kernel("},  {"main", "int main(void)"}, {"llvm-O0", "alloca"},
        {"llvm-O2", "@kernel"}, {"asm-O0", "kernel:"},      {"asm-O2", "kernel:"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        Process process = RUN(toolkit_uirc(), "--week", "3", "show", stages[i][0], path);
        assert_exit(process, 0);
        assert_contains(process.out.bytes, stages[i][1]);
        process_free(&process);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_a_file_another_way_changes_nothing),
        cmocka_unit_test(a_message_has_a_place_and_is_safe_to_print),
        cmocka_unit_test(a_mismatch_says_why_nan_is_not_nan),
        cmocka_unit_test(trouble_of_our_own_is_no_verdict),
        cmocka_unit_test(a_command_refuses_what_it_cannot_do),
        cmocka_unit_test(a_known_integer_needs_no_clang_after_week_2),
        cmocka_unit_test(temporary_files_go_on_every_path),
        cmocka_unit_test(each_limit_is_where_the_reference_says),
        cmocka_unit_test(the_depth_of_a_graph_is_no_limit),
        cmocka_unit_test(reusing_a_tensor_does_not_multiply_the_code),
        cmocka_unit_test(the_gradients_of_one_loss_share_a_sweep),
        cmocka_unit_test(a_shared_sweep_blames_the_gradient_at_fault),
        cmocka_unit_test(the_ordering_rule_holds_among_many_memories),
        cmocka_unit_test(a_batch_goes_on_past_a_file_that_cannot_be_read),
        cmocka_unit_test(an_optimised_kernel_keeps_the_sign_of_zero),
        cmocka_unit_test(a_gradient_can_be_frozen_on_its_inputs),
        cmocka_unit_test(every_stage_can_be_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
