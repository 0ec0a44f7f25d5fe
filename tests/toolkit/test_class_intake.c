// What `uirlab class` makes of the files that students hand in.

#include "support/classroom.h"

#define RIGHT ("#!/bin/sh\n" RIGHT_SCRIPT)
#define HALF ("#!/bin/sh\n" HALF_SCRIPT)

static void how_it_was_packed_changes_no_score(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    toolkit_write(room, "class/folder/compile", RIGHT);
    toolkit_write(room, "class/folder/from\\windows e\xcc\x81 \xff.txt", "");
    toolkit_write(room, "class/checkout/.git/HEAD", "ref: refs/heads/main\n");
    toolkit_write(room, "class/checkout/main.sh", RIGHT);
    ARCHIVE(room, "class/finder.zip", "__MACOSX/hw 1/._compile", "x", "hw 1/.DS_Store", "x",
            "hw 1/compile", RIGHT);
    ARCHIVE(room, "class/windows.zip", "a\\b\\compile",
            "\xef\xbb\xbf#!/bin/sh\r\n./helper \"$@\"\r\n", "a\\b\\helper", RIGHT);
    ARCHIVE(room, "class/tarred.tar", "./compile", RIGHT, ".venv/bin/python", "<link>");
    toolkit_write(room, "class/nested/report.txt", "See the zip.\n");
    ARCHIVE(room, "class/nested/code.zip", "compile", RIGHT);
    ARCHIVE(room, "class/nested/report.docx", "word/document.xml", "<a/>");
    IN_ROOM(room, 0,
            "ln -s main.sh class/checkout/compile && gzip class/tarred.tar && " GRADE_CLASS);
    assert_row(room, "checkout,checkout,1000,1000,graded,");
    assert_row(room, "finder,finder,1000,1000,graded,");
    assert_row(room, "folder,folder,1000,1000,graded,");
    assert_row(room, "nested,nested,1000,1000,graded,");
    assert_row(room, "tarred,tarred,1000,1000,graded,");
    assert_row(room, "windows,windows,1000,1000,graded,");
    assert_contains(classroom_read(room, "out/grades.csv"), "has the very same files as finder");
}

static void a_bad_archive_is_refused_for_its_student_alone(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    g_autofree char *large = g_strnfill(MEBIBYTE + 1, 'x');
    classroom_submit(room, "class/good", RIGHT_SCRIPT);
    ARCHIVE(room, "class/up.zip", "compile", RIGHT, "a/../../escaped", "x");
    ARCHIVE(room, "class/absolute.tar", "compile", RIGHT, toolkit_path(room, "escaped"), "x");
    ARCHIVE(room, "class/link.zip", "compile", RIGHT, "l", "<link>");
    ARCHIVE(room, "class/device.tar", "compile", RIGHT, "d", "<device>");
    ARCHIVE(room, "class/large.zip", "compile", RIGHT, "big", large);
    ARCHIVE(room, "class/sum.zip", "compile", RIGHT, "a", large + 100, "b", large + 100);
    ARCHIVE(room, "class/many.zip", "compile", RIGHT, "a", "", "b", "", "c", "", "d", "");
    ARCHIVE(room, "class/clash.zip", "compile", RIGHT, "a", "", "a/b", "");
    ARCHIVE(room, "class/two.zip", "old/compile", HALF, "new/compile", RIGHT);
    classroom_submit(room, "class/outward", RIGHT_SCRIPT);
    classroom_policy(room, "'limits': {'submission_mib': 1, 'submission_files': 4}");
    const char *said =
        IN_ROOM(room, 0,
                "head -c 70 class/up.zip > class/cut.zip && "
                "ln -s ../good/compile class/outward/peek && " GRADE_CLASS " --policy policy.json");
    assert_contains(said, "1 graded, 11 refused");
    assert_contains(said, "up: a/../../escaped has `..` in its path");
    assert_contains(said, "escaped has an absolute path");
    assert_contains(said, "link: l is a link");
    assert_contains(said, "device: d is a device");
    assert_contains(said, "large: big is larger than 1 MiB");
    assert_contains(said, "sum: it is larger than 1 MiB");
    assert_contains(said, "many: it holds more than 4 files");
    assert_contains(said, "clash: a is both a file and a folder");
    assert_contains(said, "two: it holds two projects, new/ and old/");
    assert_contains(said, "cut: the archive is damaged");
    assert_contains(said, "outward: peek is a link");
    assert_row(room, "up,up,,1000,refused,");
    assert_row(room, "good,good,1000,");
    assert_string_equal(IN_ROOM(room, 0, "find .. -name escaped"), "");
}

static void a_canvas_download_is_read_as_it_comes(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    ARCHIVE(room, "class/lovelaceada_101_9001_hw.tar", "compile", RIGHT);
    ARCHIVE(room, "class/王芳_LATE_102_9002_hw_1_2.zip", "compile", HALF);
    toolkit_write(room, "class/loose_103_9003_Makefile-1", "compile: main.sh\n\tcp $< $@\n");
    toolkit_write(room, "class/loose_103_9004_main-2.sh", RIGHT);
    IN_ROOM(room, 0,
            "for n in 1 2; do head -c 9 /dev/zero >class/loose_103_91${n}_plot-$n.png; done");
    toolkit_write(room, "class/typed_104_text.html", "<p>My dog ate it.</p>");
    ARCHIVE(room, "class/twice_105_9005_a.zip", "compile", RIGHT);
    ARCHIVE(room, "class/twice_105_9006_b.zip", "compile", HALF);
    toolkit_write(room, "class/again_106_9008_compile", HALF);
    toolkit_write(room, "class/again_106_9500_compile-1", RIGHT);
    toolkit_write(room, "class/same_107_10000_compile", RIGHT);
    toolkit_write(room, "class/same_107_9009_compile", HALF);
    ARCHIVE(room, "class/LATE_anon_x7Yq2_9007_hw.zip", "compile", RIGHT);
    IN_ROOM(room, 0,
            "cd class && gzip *.tar && mv *.tar.gz lovelaceada_101_9001_hw.tar-1.gz && cd .. && "
            "tar cf download class && uirlab class download --week 1 --out out");
    assert_row(room, "101,lovelaceada,1000,1000,graded,");
    assert_row(room, "102,王芳,500,1000,late,");
    assert_row(room, "103,loose,1000,1000,graded,");
    assert_row(room, "104,typed,,1000,refused,");
    assert_row(room, "105,twice,,1000,duplicate,");
    assert_row(room, "106,again,,1000,refused,,,,,,,,\"it has compile twice, once as compile-1;");
    assert_row(room, "107,same,,1000,refused,");
    assert_row(room, "x7Yq2,anon,1000,1000,late,");
    assert_contains(classroom_read(room, "out/grades.csv"), "twice_105_9006_b.zip earns 500");

    classroom_policy(room, "'submissions': {'twice_105_9005_a.zip': null}");
    const char *said = IN_ROOM(room, 0, GRADE_CLASS " --policy policy.json");
    assert_contains(said, "105: from duplicate to 500 (graded)");
    assert_contains(said, "The policy sets aside twice_105_9005_a.zip");
}

static void a_moodle_download_is_read_in_each_of_its_forms(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    ARCHIVE(room, "download.zip", "Ada L_11_assignsubmission_file_/compile", RIGHT,
            "Ada L_11_assignsubmission_onlinetext_/onlinetext.html", "Hello",
            "Bo O'B_12_assignsubmission_file/compile", HALF, "Cy_13_assignsubmission_file_compile",
            RIGHT, "Di_14_assignsubmission_file/compile", RIGHT,
            "Di_14_assignsubmission_file/../Bo O'B_12_assignsubmission_file/compile", "spoilt");
    IN_ROOM(room, 0, "uirlab class download.zip --week 1 --out out");
    assert_row(room, "11,Ada L,1000,1000,graded,");
    assert_row(room, "12,Bo O'B,500,1000,graded,");
    assert_row(room, "13,Cy,1000,1000,graded,");
    assert_row(room, "14,Di,,1000,refused,");
}

static void only_what_is_built_from_source_counts(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    toolkit_write(room, "class/stale/Makefile", "compile:\n\tfalse\n");
    toolkit_write_script(room, "class/stale/compile", RIGHT);
    toolkit_write(room, "class/packed/Makefile", "compile:\n\tgunzip <data >$@; chmod +x $@\n");
    classroom_submit(room, "class/objects", RIGHT_SCRIPT);
    classroom_submit(room, "class/copied", RIGHT_SCRIPT);
    IN_ROOM(
        room, 0,
        "mkdir class/carrier && cp \"$(command -v uirc)\" class/carrier/compile && "
        "gzip -1 <class/carrier/compile >class/packed/data && cp /bin/true class/objects/a.out && "
        "ln -s \"$COURSE/solutions\" \"$COURSE/starter\" course && "
        "sed 's/^ *//' \"$COURSE\"/solutions/week01-*/bounds.c >class/copied/mine.c "
        "&& " GRADE_CLASS);
    const char *grades = classroom_read(room, "out/grades.csv");
    assert_row(room, "stale,stale,0,1000,build_error,");
    assert_row(room, "carrier,carrier,0,1000,build_error,");
    assert_row(room, "packed,packed,0,1000,");
    assert_row(room, "objects,objects,1000,1000,graded,");
    assert_contains(grades, "carries a copy of the reference: compile");
    assert_contains(grades, "carries a built program, which was not used: a.out");
    assert_contains(grades,
                    "has a copy of the reference's source: solutions/week01-graphs/bounds.c");
    assert_lacks(classroom_read(room, "out/feedback/copied/feedback.txt"), "copy");
}

static void a_slip_on_the_command_line_loses_nothing(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    assert_contains(IN_ROOM(room, 2, GRADE_CLASS), "class: it holds no submissions");
    classroom_submit(room, "class/ada", RIGHT_SCRIPT);
    assert_contains(IN_ROOM(room, 2, "uirlab class class/ada -w 1 -o out"),
                    "this is one submission");
    assert_contains(IN_ROOM(room, 2, "uirlab class nowhere -w 1 -o out"), "no such folder or file");
    assert_contains(IN_ROOM(room, 2, "uirlab class class -w 1"), "where the results go");
    toolkit_write(room, "mine/grades.csv", "precious");
    assert_contains(IN_ROOM(room, 2, "uirlab class class -w 1 -o mine"), "would be replaced");
    assert_string_equal(classroom_read(room, "mine/grades.csv"), "precious");

    IN_ROOM(room, 0, "cd class && uirlab class . -w 1 -o out");
    assert_contains(IN_ROOM(room, 0, "cd class && uirlab class . -w 1 -o out"),
                    "1 student, 1 graded.");
    classroom_add_timed_week(room);
    assert_contains(IN_ROOM(room, 2, "uirlab class class -w 2 -o class/out"), "grades of week 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(how_it_was_packed_changes_no_score),
        cmocka_unit_test(a_bad_archive_is_refused_for_its_student_alone),
        cmocka_unit_test(a_canvas_download_is_read_as_it_comes),
        cmocka_unit_test(a_moodle_download_is_read_in_each_of_its_forms),
        cmocka_unit_test(only_what_is_built_from_source_counts),
        cmocka_unit_test(a_slip_on_the_command_line_loses_nothing),
    };
    return classroom_can_confine() ? cmocka_run_group_tests(tests, NULL, NULL) : 0;
}
