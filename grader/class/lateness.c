// A time, where there is one, counts for more than the download's mark.

#include "class/lateness.h"

#include "class/students.h"
#include "support/files.h"

#define TIME_HEADINGS                                                                              \
    "time submittedat submissiontime submitted timestamp handintime handedin "                     \
    "lastmodifiedsubmission datetime date"

enum { SECONDS_A_DAY = 86400, SECONDS_A_MINUTE = 60 };

static bool is_header(const Sheet *sheet) {
    return sheet_column(sheet, ID_HEADINGS) != NO_COLUMN &&
           sheet_column(sheet, TIME_HEADINGS) != NO_COLUMN;
}

static Moment deadline_of(const Class *class, const Student *student) {
    return student->extension.known ? student->extension : class->policy->deadline;
}

static bool read_time(Class *class, const Sheet *sheet, guint row, const char *id, const char *text,
                      GError **error) {
    g_autofree char *participant =
        g_str_has_prefix(id, "Participant ") ? roster_participant(id) : NULL;
    Student *student = students_find(class, participant ? participant : id);
    g_autoptr(GError) refusal = NULL;
    Moment moment;
    if (!moment_parse(text, class->policy->zone, &moment, &refusal)) {
        return sheet_error(sheet, row, error, "%s", refusal->message);
    }
    if (!student) {
        class_remark(class->notices, "%s has a time for '%s', who is not in the class.",
                     sheet->path, id);
        return true;
    }
    if (student->handed_in.known && student->handed_in.seconds != moment.seconds) {
        return sheet_error(sheet, row, error,
                           "this is a second time for %s; keep the one that counts", id);
    }
    if (moment.has_zone != deadline_of(class, student).has_zone) {
        return sheet_error(sheet, row, error,
                           "only one of '%s' and its deadline says its time zone; "
                           "give the policy a \"time_zone\"",
                           text);
    }
    student->handed_in = moment;
    return true;
}

static bool read_times(Class *class, const char *path, GError **error) {
    g_autoptr(Sheet) sheet = sheet_read(path, is_header, "the columns `id` and `time`", error);
    if (!sheet) {
        return false;
    }
    int id_column = sheet_column(sheet, ID_HEADINGS),
        time_column = sheet_column(sheet, TIME_HEADINGS);
    for (guint row = 1; row < sheet->rows->len; row++) {
        g_autofree char *id = sheet_cell(sheet, row, id_column);
        g_autofree char *text = sheet_cell(sheet, row, time_column);
        if (*text && !g_str_equal(text, "-") && !read_time(class, sheet, row, id, text, error)) {
            return false;
        }
    }
    return true;
}

// Whether the LMS marks what is late, so that what is not marked was in time.
static bool is_marked(const Class *class, const Handin *handin) {
    return handin->layout == LAYOUT_CANVAS ||
           (class->roster && class->roster->status_column != NO_COLUMN);
}

static bool has_penalty(const Policy *policy) {
    return policy->percent_a_day > 0 || policy->flat_percent > 0;
}

bool lateness_prepare(Class *class, GError **error) {
    const Policy *policy = class->policy;
    const char *path = class->options->times ? class->options->times : policy->times;
    class->has_times = path != NULL;
    if (path) {
        return policy->deadline.known
                   ? read_times(class, path, error)
                   : error_set(error, "hand-in times need a \"deadline\" in the policy");
    }
    bool any_marked = false;
    for (guint index = 0; index < class->download->handins->len; index++) {
        any_marked |= is_marked(class, class->download->handins->pdata[index]);
    }
    return any_marked || !has_penalty(policy) ||
           error_set(error,
                     "%s has a late penalty, but nothing says who was late; give the hand-in "
                     "times with --times",
                     policy->path);
}

static int judge_by_time(const Class *class, Student *student) {
    const Policy *policy = class->policy;
    gint64 over = student->handed_in.seconds - deadline_of(class, student).seconds;
    student->late = over > (gint64)policy->grace_minutes * SECONDS_A_MINUTE;
    if (!student->late) {
        return 0;
    }
    student->days_late = (int)((over + SECONDS_A_DAY - 1) / SECONDS_A_DAY);
    class_remark(student->notes, "%d day%s late", student->days_late,
                 student->days_late == 1 ? "" : "s");
    return policy->percent_a_day != NOT_SET
               ? (int)MIN((gint64)policy->percent_a_day * student->days_late, 100)
               : MAX(policy->flat_percent, 0);
}

int lateness_judge(const Class *class, Student *student) {
    const Policy *policy = class->policy;
    const Handin *handin = ((const Entry *)student->entries->pdata[0])->handin;
    if (student->handed_in.known) {
        return judge_by_time(class, student);
    }
    student->late = handin->late || (student->enrolled && student->enrolled->late);
    if (!student->late) {
        if (!has_penalty(policy) || !class->has_times || is_marked(class, handin)) {
            return 0;
        }
        class_remark(student->notes, "there is no hand-in time");
        return NO_SCORE;
    }
    if (student->extension.known) {
        class_remark(student->notes, "marked late, but has an extension");
        class_remark(student->flags,
                     "with no hand-in time, the extension is taken to have been met");
        student->late = false;
        return 0;
    }
    if (has_penalty(policy) && (policy->flat_percent == NOT_SET || policy->grace_minutes > 0)) {
        class_remark(student->notes, "marked late, but there is no hand-in time to tell %s",
                     policy->grace_minutes > 0 ? "if it is within the grace" : "by how many days");
        return NO_SCORE;
    }
    class_remark(student->notes, "marked late");
    return MAX(policy->flat_percent, 0);
}
