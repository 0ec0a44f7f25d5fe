// The CSV files. Each is replaced in one step.

#include "class/report/reports.h"

#include "support/files.h"

static bool write_csv(const Class *class, const char *name, const GString *csv, GError **error) {
    g_autofree char *path = class_path(class, name);
    return g_file_set_contents(path, csv->str, (gssize)csv->len, error);
}

static char *with_decimals(int hundredths) {
    return hundredths == NO_SCORE ? g_strdup("")
                                  : g_strdup_printf("%d.%02d", hundredths / 100, hundredths % 100);
}

static void append_student(GString *csv, const Class *class, const Student *student) {
    char *cells[] = {
        g_strdup(student->id),
        g_strdup(student->name),
        reports_points(student->score),
        reports_points(class->max_score),
        g_strdup(standing_name(student->standing)),
        with_decimals(class_scale(class, student->score)),
        reports_points(student->earned),
        reports_points(student->pending),
        reports_points(student->correctness),
        g_strdup(student->late ? "yes" : ""),
        reports_points(student->days_late > 0 ? student->days_late : NO_SCORE),
        reports_points(student->penalty > 0 ? student->penalty : NO_SCORE),
        class_join(student->notes, "; "),
        class_join(student->flags, "; "),
        NULL,
    };
    sheet_append_line(csv, cells);
}

// A missing student's cell may hold the instructor's own entry.
static bool keeps_cell(const Student *student) {
    return (student->enrolled->excused && !student->override) ||
           (student->standing == STANDING_MISSING && student->score == NO_SCORE);
}

static bool write_upload(const Class *class, GError **error) {
    g_autofree char *path = class_path(class, "upload.csv");
    if (!class_fills_roster(class)) {
        files_remove(path); // it would be out of date
        return true;
    }
    for (guint index = 0; index < class->students->len; index++) {
        const Student *student = class->students->pdata[index];
        if (student->enrolled && !keeps_cell(student)) {
            roster_fill(class->roster, student->enrolled, class_scale(class, student->score));
        }
    }
    return roster_write(class->roster, path, error);
}

bool gradebook_write(const Class *class, GError **error) {
    g_autoptr(GString) csv = g_string_new("id,name,score,max_score,status,lms_score,earned,pending,"
                                          "correctness,late,days_late,penalty,notes,flags\n");
    for (guint index = 0; index < class->students->len; index++) {
        append_student(csv, class, class->students->pdata[index]);
    }
    return write_csv(class, "grades.csv", csv, error) && write_upload(class, error);
}

typedef struct {
    const char *id, *name, *status; // the status is "" for a student who is not there
    int score, correctness;
} Mark;

static Mark mark_from(const cJSON *old) {
    return (Mark){json_text(old, "id"), json_text(old, "name"), json_text(old, "status"),
                  json_count(old, "score"), json_count(old, "correctness")};
}

static char *describe_mark(Mark mark) {
    return mark.score == NO_SCORE ? g_strdup(*mark.status ? mark.status : "not listed")
                                  : g_strdup_printf("%d (%s)", mark.score, mark.status);
}

static void compare(Mark old, Mark new, GString *csv, GPtrArray *moves) {
    if (old.score == new.score && g_str_equal(old.status, new.status)) {
        return;
    }
    const Mark *named = *new.status ? &new : &old;
    sheet_append_line(
        csv, (char *[]){g_strdup(named->id), g_strdup(named->name), reports_points(old.score),
                        reports_points(new.score), g_strdup(old.status), g_strdup(new.status),
                        reports_points(old.correctness), reports_points(new.correctness), NULL});
    g_autofree char *from = describe_mark(old);
    g_autofree char *to = describe_mark(new);
    class_remark(moves, "%s: from %s to %s", named->id, from, to);
}

bool gradebook_write_changes(const Class *class, const cJSON *before, GPtrArray *moves,
                             GError **error) {
    g_autoptr(GString) csv = g_string_new(
        "id,name,old_score,new_score,old_status,new_status,old_correctness,new_correctness\n");
    g_autoptr(GHashTable) left = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *old;
    cJSON_ArrayForEach(old, before) {
        g_hash_table_insert(left, (char *)json_text(old, "id"), (cJSON *)old);
    }
    for (guint index = 0; before && index < class->students->len; index++) {
        const Student *student = class->students->pdata[index];
        compare(mark_from(g_hash_table_lookup(left, student->id)),
                (Mark){student->id, student->name, standing_name(student->standing), student->score,
                       student->correctness},
                csv, moves);
        g_hash_table_remove(left, student->id);
    }
    cJSON_ArrayForEach(old, before) {
        if (g_hash_table_contains(left, json_text(old, "id"))) {
            compare(mark_from(old), mark_from(NULL), csv, moves);
        }
    }
    return write_csv(class, "changes.csv", csv, error);
}
