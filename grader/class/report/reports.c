// Goes through the students once, and ends with the summary in the terminal.

#include "class/report/reports.h"

#include "class/marks.h"
#include "report/style.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/text.h"

enum { MOST_LINES_SHOWN = 20 };

char *reports_points(int points) {
    return points == NO_SCORE ? g_strdup("") : g_strdup_printf("%d", points);
}

char *reports_remarks(const Student *student) {
    g_autofree char *notes = class_join(student->notes, "; ");
    g_autofree char *flags = class_join(student->flags, "; ");
    return g_strconcat(notes, *notes && *flags ? "; " : "", flags, NULL);
}

// One build error fails every test, and says nothing about any of them.
static void count_transcript(Class *class, const Transcript *transcript) {
    if (!g_ptr_array_find_with_equal_func(class->confinements, transcript->confinement, g_str_equal,
                                          NULL)) {
        g_ptr_array_add(class->confinements, g_strdup(transcript->confinement));
    }
    class->built += transcript->built;
    for (guint index = 0; transcript->built && index < transcript->grade->tests->len; index++) {
        const Test *test = transcript->grade->tests->pdata[index];
        if (status_is_failure(test->result.status)) {
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(class->failures, test->name));
            g_hash_table_insert(class->failures, g_strdup(test->name), GUINT_TO_POINTER(count + 1));
        }
    }
}

// Feedback that is left from a hand-in which has since been given to somebody must not go out.
static void remove_other_feedback(const Class *class, GHashTable *current) {
    g_autofree char *folder = class_path(class, "feedback");
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[index], NULL);
        if (!g_hash_table_contains(current, names->pdata[index])) {
            feedback_remove(path);
        }
    }
}

static bool mark_students(Class *class, GError **error) {
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint index = 0; index < class->students->len; index++) {
        Student *student = class->students->pdata[index];
        g_autoptr(Transcript) transcript = marks_give(class, student);
        if (transcript) {
            count_transcript(class, transcript);
        }
        if (interrupt_signal() || !feedback_write(class, student, transcript, error)) {
            return false;
        }
        g_hash_table_add(folders, feedback_folder_name(student->id));
    }
    remove_other_feedback(class, folders);
    return true;
}

static void print_list(const char *heading, const GPtrArray *lines, const char *file, Style style) {
    if (lines->len > 0) {
        printf("%s%s%s\n", style.strong, heading, style.plain);
    }
    for (guint index = 0; index < MIN(lines->len, MOST_LINES_SHOWN); index++) {
        printf("  %s\n", (const char *)lines->pdata[index]);
    }
    if (lines->len > MOST_LINES_SHOWN) {
        printf("  and %u more, in %s\n", lines->len - MOST_LINES_SHOWN, file);
    }
    fputs(lines->len > 0 ? "\n" : "", stdout);
}

GPtrArray *reports_who_needs_look(const Class *class) {
    GPtrArray *students = g_ptr_array_new();
    for (int standing = STANDING_COUNT; standing-- > 0;) {
        bool is_unusual = standing == STANDING_BUILD_ERROR || standing > STANDING_OVERRIDDEN;
        for (guint index = 0; index < class->students->len; index++) {
            Student *student = class->students->pdata[index];
            if ((int)student->standing == standing &&
                (is_unusual || student->flags->len > 0 ||
                 (student->earned == 0 && !student->override))) {
                g_ptr_array_add(students, student);
            }
        }
    }
    return students;
}

static void print_looks(const Class *class, Style style) {
    g_autoptr(GPtrArray) students = reports_who_needs_look(class);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (guint index = 0; index < students->len; index++) {
        const Student *student = students->pdata[index];
        g_autofree char *remarks = reports_remarks(student);
        class_remark(lines, "%-11s %s: %s", standing_name(student->standing), student->id, remarks);
    }
    print_list("Need a look", lines, "overview.html", style);
}

static void print_summary(const Class *class, const cJSON *before, const GPtrArray *moves) {
    Style style = style_for(stdout);
    print_looks(class, style);
    print_list("Moved since the last run", moves, "changes.csv", style);
    print_list("Notes", class->notices, "overview.html", style);
    size_t counts[STANDING_COUNT] = {0};
    for (guint index = 0; index < class->students->len; index++) {
        counts[((const Student *)class->students->pdata[index])->standing]++;
    }
    printf("%sWeek %d: %s.%s %u student%s", style.strong, class->week->number, class->week->title,
           style.plain, class->students->len, class->students->len == 1 ? "" : "s");
    for (Standing standing = 0; standing < STANDING_COUNT; standing++) {
        if (counts[standing] > 0) {
            printf(", %zu %s", counts[standing], standing_name(standing));
        }
    }
    printf(".\nSubmissions run now: %zu. Results reused: %zu.%s\n", class->graded, class->reused,
           before && moves->len == 0 ? " No score has moved." : "");
    for (guint index = 0; index < class->confinements->len; index++) {
        puts(class->confinements->pdata[index]);
    }
    if (counts[STANDING_PENDING] > 0) {
        printf("%sSome scores are pending.%s Mend the cause, and run the same command again.\n",
               style.doubt, style.plain);
    }
    g_autofree char *out = text_safe_line(class->options->out);
    printf("In %s: grades.csv, %soverview.html and feedback/.\n", out,
           class_fills_roster(class) ? "upload.csv for the LMS, " : "");
}

bool reports_write(Class *class, const cJSON *before, GError **error) {
    g_autoptr(GPtrArray) moves = g_ptr_array_new_with_free_func(g_free);
    bool written = mark_students(class, error) && gradebook_write(class, error) &&
                   gradebook_write_changes(class, before, moves, error) &&
                   overview_write(class, moves, error);
    if (written) {
        print_summary(class, before, moves);
    }
    return written;
}
