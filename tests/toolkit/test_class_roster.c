// Rosters, the sheets that go back to an LMS, and lateness.

#include "class/roster/moment.h"
#include "support/classroom.h"

#define WITH_ROSTER GRADE_CLASS " --roster roster.csv"
#define WITH_POLICY WITH_ROSTER " --policy policy.json"

static const char *room_of_two(const char *first, const char *second) {
    const char *room = classroom_new();
    ARCHIVE(room, first, "compile", "#!/bin/sh\n" RIGHT_SCRIPT);
    ARCHIVE(room, second, "compile", "#!/bin/sh\n" HALF_SCRIPT);
    return room;
}

static const char *refusal_of(const char *room, const char *roster) {
    toolkit_write(room, "roster.csv", roster);
    return IN_ROOM(room, 2, WITH_ROSTER);
}

static void a_roster_as_excel_saves_it_gives_the_same(G_GNUC_UNUSED void **state) {
    const char *room = room_of_two("class/007.zip", "class/Bo.zip");
    toolkit_write(room, "roster.csv", "id,name\n7,\"Ada, L\"\nbo,Bo\ncy,Cy\n");
    IN_ROOM(room, 0, WITH_ROSTER);
    assert_row(room, "7,\"Ada, L\",1000,1000,graded,");
    assert_row(room, "bo,Bo,500,1000,graded,");
    assert_row(room, "cy,Cy,,1000,missing,");
    const char *clean = classroom_read(room, "out/grades.csv");
    static const char *const saved[] = {
        "\xef\xbb\xbfSpring, week 1;;\r\n;;\r\nName;Student ID;\r\nAda, L;7;\r\n;;\r\nBo; bo "
        ";\r\nCy;cy;",
        "sep=\t\nID\tNAME\n\n7\tAda, L\nbo\tBo\ncy\tCy\n\n",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(saved); index++) {
        toolkit_write(room, "roster.csv", saved[index]);
        IN_ROOM(room, 0, WITH_ROSTER);
        assert_string_equal(classroom_read(room, "out/grades.csv"), clean);
    }
    assert_contains(refusal_of(room, "who,what\na,b\n"), "found no header");
    assert_contains(refusal_of(room, "id,name\r\n7,A\r\n\r\n07,B\r\n"),
                    "row 4: the id 07 is in the roster twice");
    assert_contains(refusal_of(room, "id,name\n7,Ada, L\n"), "row 2: it has more cells");
    assert_contains(refusal_of(room, "id,name\n7,\"Ada\nbo,Bo\n"),
                    "row 2: a quote is never closed");
    assert_contains(refusal_of(room, "id,name\n,Ada\n"), "row 2: it has no student's id");
    assert_contains(refusal_of(room, "id,name\n1.23E+11,Ada\n"), "has rounded the id");
    assert_contains(refusal_of(room, "id,name\n7,Zo\xeb\n"), "is not UTF-8");
}

static void a_canvas_gradebook_is_filled_in(G_GNUC_UNUSED void **state) {
    const char *room = room_of_two("class/ada_101_1_a.zip", "class/bo_LATE_102_2_a.zip");
    classroom_submit(room, "class/cy-login", RIGHT_SCRIPT);
    ARCHIVE(room, "class/stranger_999_3_a.zip", "compile", "#!/bin/sh\n" RIGHT_SCRIPT);
#define GRADEBOOK(ada, bo, cy)                                                                     \
    "Student;ID;SIS Login ID;Section;Week 1 (51);Week 10 (52);Final Score\r\n"                     \
    "    Points Possible;;;;7,5;10;(read only)\r\n"                                                \
    "L, Ada;101;ada;A;" ada ";3,5;80\r\nB, Bo;102;bo;A;" bo ";;\r\nC, Cy;103;cy-login;A;" cy       \
    ";;\r\nD, Di;104;di;A;EX;;\r\n"
    assert_contains(refusal_of(room, GRADEBOOK("", "1", "")), "say with --column");
    classroom_policy(
        room, "'late': {'flat_percent': 10}, 'lms': {'column': 'Week 1'}, 'missing': 'zero'");
    IN_ROOM(room, 0, WITH_POLICY);
    assert_string_equal(classroom_read(room, "out/upload.csv"), GRADEBOOK("7,50", "3,37", "7,50"));
    assert_row(room, "102,\"B, Bo\",450,1000,late,3.37,");
    assert_row(room, "999,stranger,1000,1000,unmatched,");

    // The mark does not tell who was within the grace. An override needs no telling.
#define GRACE "'late': {'flat_percent': 10, 'grace_minutes': 5}, 'lms': {'column': 'Week 1'}"
    classroom_policy(room, GRACE);
    assert_contains(IN_ROOM(room, 3, WITH_POLICY),
                    "102: marked late, but there is no hand-in time");
    classroom_policy(room, GRACE ", 'overrides': {'bo': {'score': 600, 'reason': 'was ill'}}");
    IN_ROOM(room, 0, WITH_POLICY);
    assert_row(room, "102,\"B, Bo\",600,1000,overridden,4.50,500,0,500,yes,,,");

    // 999 of 1,000 is not full marks, and what is not known is no zero.
    classroom_policy(room, "'late': {'percent_a_day': 10}, 'lms': {'column': '(51)', 'points': 1},"
                           "'overrides': {'ada': {'score': 999, 'reason': 'a slip'}}");
    IN_ROOM(room, 3, WITH_POLICY);
    assert_string_equal(classroom_read(room, "out/upload.csv"), GRADEBOOK("0,99", "", "1,00"));
    assert_contains(
        refusal_of(room, "Student,ID,Section,A (1)\nPoints Possible,,,\"1,000\"\nA,1,,\n"),
        "cannot tell how many points '1,000' is");
    toolkit_write(room, "roster.csv", "Student,ID,Section,A (1)\nAda,101,,\n");
    assert_contains(IN_ROOM(room, 0, WITH_ROSTER " && test ! -e out/upload.csv"),
                    "what full marks are");
}

static void a_moodle_worksheet_is_filled_in_whatever_its_language(G_GNUC_UNUSED void **state) {
    const char *room = room_of_two("class/Ada L_11_assignsubmission_file_a.zip",
                                   "class/Bo B_12_assignsubmission_file_a.zip");
#define GERMAN(ada, bo)                                                                               \
    "\xef\xbb\xbf"                                                                                    \
    "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Geändert,Geändert (Bewertung)\n" \
    "Teilnehmer/in11,Ada L,Abgegeben," ada ",\"1.000,00\",Ja,-,-\n"                                   \
    "Teilnehmer/in12,Bo B,Abgegeben," bo ",\"1.000,00\",Ja,-,-\n"
    toolkit_write(room, "roster.csv", GERMAN("", ""));
    IN_ROOM(room, 0, WITH_ROSTER);
    assert_string_equal(classroom_read(room, "out/upload.csv"),
                        GERMAN("\"1000,00\"", "\"500,00\""));

    toolkit_write(
        room, "roster.csv",
        "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)\n"
        "Participant 11,Ada L,Submitted - 1 day late,,20.00,\"Friday, 5 February 2027, 1:05 PM\"\n"
        "Participant 12,Bo B,Submitted,,20.00,\"Wednesday, 3 February 2027, 12:10 AM\"\n");
    classroom_policy(
        room, "'deadline': '2027-02-03 12:00', 'late': {'percent_a_day': 10, 'flat_percent': 50}");
    IN_ROOM(room, 0, WITH_POLICY);
    assert_row(room, "11,Ada L,500,1000,late,10.00,");
    IN_ROOM(room, 0, WITH_POLICY " --times roster.csv");
    assert_row(room, "11,Ada L,700,1000,late,14.00,");
    assert_row(room, "12,Bo B,500,1000,graded,10.00,");

    toolkit_write(room, "roster.csv", "Grade,Maximum grade,Identifier\n,5,Participant 12\n");
    IN_ROOM(room, 0, WITH_ROSTER);
    assert_contains(classroom_read(room, "out/upload.csv"), "\n2.50,5,Participant 12\n");
    assert_contains(IN_ROOM(room, 2, WITH_POLICY), "nothing says who was late");

    // Moodle's numbers are not the students' own.
    toolkit_write(room, "roster.csv", "id,name\n11,Somebody Else\n12.0,\"B, Bo\"\n");
    assert_contains(IN_ROOM(room, 0, WITH_ROSTER), "1 graded, 1 missing, 1 unmatched");
}

static void lateness_comes_from_the_times(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    static const char *const folders[] = {"class/a", "class/b", "class/c",
                                          "class/d", "class/e", "class/f"};
    for (size_t index = 0; index < G_N_ELEMENTS(folders); index++) {
        toolkit_write(toolkit_path(room, folders[index]), "compile", "#!/bin/sh\n" RIGHT_SCRIPT);
    }
    toolkit_write(
        room, "times.csv",
        "id,time\na,2027-02-04T05:04:00Z\nb,2027-02-04T05:04:01Z\nc,2027-02-05 01:00 -05:00\n"
        "d,2027-02-05T12:00:00Z\ne,2028-01-01T00:00Z\nghost,2027-01-01T00:00Z\n");
    classroom_policy(room, "'deadline': '2027-02-03T23:59-05:00', 'times': 'times.csv',"
                           "'late': {'percent_a_day': 10, 'grace_minutes': 5},"
                           "'extensions': {'d': '2027-02-06T00:00Z'}");
    assert_contains(IN_ROOM(room, 3, GRADE_CLASS " --policy policy.json"), "a time for 'ghost'");
    assert_row(room, "a,a,1000,1000,graded,");
    assert_row(room, "b,b,900,1000,late,");
    assert_row(room, "c,c,800,1000,late,");
    assert_row(room, "d,d,1000,1000,graded,");
    assert_row(room, "e,e,0,1000,late,");
    assert_row(room, "f,f,,1000,pending,");
    assert_contains(classroom_read(room, "out/feedback/c/feedback.txt"), "2 days late");

    toolkit_write(room, "times.csv", "id,time\na,2027-02-04 05:04\n");
    assert_contains(IN_ROOM(room, 2, GRADE_CLASS " --policy policy.json"), "\"time_zone\"");
    classroom_policy(room, "'late': {'flat_percent': 10}");
    assert_contains(IN_ROOM(room, 2, GRADE_CLASS " --policy policy.json"),
                    "nothing says who was late");
}

static void a_moment_has_one_meaning_or_is_refused(G_GNUC_UNUSED void **state) {
    static const char *const same[] = {"2027-02-13 23:05",
                                       "2027/2/13 23:05:00",
                                       "2027-02-13T22:05:00.000Z",
                                       "13.02.2027 23:05",
                                       "2/13/2027 11:05 PM",
                                       "13/02/2027 23:05",
                                       "Feb 13, 2027 at 11:05pm",
                                       "2027-02-13 17:05:00 -0500",
                                       "Sat, 13 Feb 2027 22:05:00 GMT",
                                       "1802556300"};
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier("+01:00");
    Moment moment;
    for (size_t index = 0; index < G_N_ELEMENTS(same); index++) {
        assert_true(moment_parse(same[index], zone, &moment, NULL));
        assert_int_equal(moment.seconds, 1802556300);
    }
    static const char *const doubtful[] = {"2/3/2027 10:00",       "2027-02-13",
                                           "2027-02-30 10:00",     "13/02/27 10:00",
                                           "2027-02-13 10:00 IST", "46431.5"};
    for (size_t index = 0; index < G_N_ELEMENTS(doubtful); index++) {
        assert_false(moment_parse(doubtful[index], zone, &moment, NULL));
    }
}

static void names_and_output_stay_text(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    classroom_submit(room, "class/<img src=x>\033[2J$(touch ran)", "exit 0");
    classroom_submit(room, "class/loud", "printf '\\033[2J\\377\\000</td>' >&2; exit 9");
    toolkit_write(
        room, "roster.csv",
        "Student,ID,Section,A (1)\nPoints Possible,,,5\n=1+1,loud,,\n<script>,../../up,,\n");
    assert_lacks(IN_ROOM(room, 0, WITH_ROSTER), "\033");
    assert_row(room, "loud,'=1+1,0,");
    assert_contains(classroom_read(room, "out/upload.csv"), "\n'=1+1,loud,,0.00\n");
    const char *page = classroom_read(room, "out/overview.html");
    assert_contains(page, "&lt;script&gt;");
    assert_lacks(page, "<script");
    assert_lacks(page, "<img");
    assert_contains(classroom_read(room, "out/feedback/loud/feedback.txt"), "\\xff\\x00</td>");
    assert_string_equal(IN_ROOM(room, 0, "find .. -name ran -o -name up"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_roster_as_excel_saves_it_gives_the_same),
        cmocka_unit_test(a_canvas_gradebook_is_filled_in),
        cmocka_unit_test(a_moodle_worksheet_is_filled_in_whatever_its_language),
        cmocka_unit_test(lateness_comes_from_the_times),
        cmocka_unit_test(a_moment_has_one_meaning_or_is_refused),
        cmocka_unit_test(names_and_output_stay_text),
    };
    return classroom_can_confine() ? cmocka_run_group_tests(tests, NULL, NULL) : 0;
}
