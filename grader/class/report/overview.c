// The instructor's page: one file with no script in it. All text goes in through `put`, which
// escapes it.

#include "class/report/reports.h"

enum { BINS = 10, MOST_TESTS_SHOWN = 15, MOST_RANKS_SHOWN = 20 };

static const char opening[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
    "'unsafe-inline'\">\n"
    "<style>\n"
    ":root { color-scheme: light dark; --bar: #4478b8; --rule: #8884; --faint: #777; }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 62em; margin: 2em auto; padding: 0 "
    "1em; }\n"
    "h1 { margin-bottom: .2em; } h2 { margin: 1.8em 0 .5em; font-size: 1.2em; }\n"
    "p, th { color: var(--faint); } a { color: var(--bar); }\n"
    "table { border-collapse: collapse; width: 100%; }\n"
    "th, td { text-align: left; vertical-align: top; padding: .3em .8em .3em 0; border-bottom: 1px "
    "solid var(--rule); }\n"
    "th { font-weight: 500; } td { overflow-wrap: anywhere; min-width: 4em; }\n"
    ".number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }\n"
    ".status { white-space: nowrap; } .open { color: #c9500a; font-weight: 600; }\n"
    ".figures { display: flex; flex-wrap: wrap; gap: .5em 2.2em; margin-top: 1.2em; }\n"
    ".figures b { display: block; font-size: 1.7em; }\n"
    ".histogram { display: flex; align-items: end; gap: 4px; text-align: center; }\n"
    ".histogram > div { flex: 1; min-width: 0; }\n"
    ".histogram small { display: block; border-top: 1px solid var(--rule); color: var(--faint); "
    "white-space: nowrap; overflow: hidden; }\n"
    ".bar { background: var(--bar); } td .bar { height: .8em; margin-top: .3em; }\n"
    "</style>\n";

G_GNUC_PRINTF(2, 3) static void put(GString *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, text);
}

static int compare_scores(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

// The class's final scores, from the lowest on.
static GArray *sorted_scores(const Class *class) {
    GArray *scores = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint index = 0; index < class->students->len; index++) {
        const Student *student = class->students->pdata[index];
        if (student->score != NO_SCORE && student->standing != STANDING_UNMATCHED) {
            g_array_append_val(scores, student->score);
        }
    }
    g_array_sort(scores, compare_scores);
    return scores;
}

static void put_figures(GString *page, const Class *class, const GArray *scores) {
    put(page, "<div class=\"figures\"><div><b>%u</b>students</div><div><b>%u</b>have a score</div>",
        class->students->len, scores->len);
    if (scores->len > 0) {
        const int *sorted = &g_array_index(scores, int, 0);
        double sum = 0;
        for (guint index = 0; index < scores->len; index++) {
            sum += sorted[index];
        }
        int middle_two = sorted[(scores->len - 1) / 2] + sorted[scores->len / 2];
        put(page, "<div><b>%g</b>median, of %d</div><div><b>%.0f</b>mean</div>", middle_two / 2.0,
            class->max_score, sum / scores->len);
    }
    put(page, "</div>\n");
}

static void put_histogram(GString *page, const Class *class, const GArray *scores) {
    guint bins[BINS + 1] = {0}, tallest = 1;
    for (guint index = 0; index < scores->len; index++) {
        guint *bin =
            &bins[MIN((gint64)g_array_index(scores, int, index) * BINS / class->max_score, BINS)];
        ++*bin;
        tallest = MAX(tallest, *bin);
    }
    put(page, "<h2>Scores</h2>\n<div class=\"histogram\">\n");
    for (int bin = 0; bin <= BINS; bin++) {
        g_autofree char *range =
            bin == BINS ? g_strdup("100")
                        : g_strdup_printf("%d–%d", bin * 100 / BINS, (bin + 1) * 100 / BINS - 1);
        put(page,
            "<div>%u<div class=\"bar\" style=\"height: %.1fem\"></div><small>%s%%</small></div>\n",
            bins[bin], 10.0 * bins[bin] / tallest, range);
    }
    put(page, "</div>\n");
}

static void put_who(GString *page, const Student *student) {
    g_autofree char *folder = feedback_folder_name(student->id);
    g_autofree char *link = g_uri_escape_string(folder, NULL, FALSE);
    put(page, "<td><a href=\"feedback/%s/feedback.txt\"><bdi>%s</bdi></a><td><bdi>%s</bdi>", link,
        student->id, student->name);
}

static void put_student(GString *page, const Student *student) {
    g_autofree char *score = reports_points(student->score);
    g_autofree char *remarks = reports_remarks(student);
    put(page, "<tr>");
    put_who(page, student);
    put(page, "<td class=\"number\">%s<td class=\"status%s\">%s<td>%s\n", score,
        student->standing > STANDING_OVERRIDDEN ? " open" : "", standing_name(student->standing),
        remarks);
}

#define STUDENTS_TABLE "<table>\n<tr><th>Id<th>Name<th class=\"number\">Score<th>Status<th>Why\n"

static void put_looks(GString *page, const Class *class) {
    g_autoptr(GPtrArray) students = reports_who_needs_look(class);
    put(page, "<h2>Who needs a look</h2>\n");
    put(page, students->len > 0 ? STUDENTS_TABLE : "<p>Nobody.</p>\n");
    for (guint index = 0; index < students->len; index++) {
        put_student(page, students->pdata[index]);
    }
    g_string_append(page, students->len > 0 ? "</table>\n" : "");
}

static guint failures_of(GHashTable *failures, const char *name) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(failures, name));
}

static int compare_failures(const void *left, const void *right, void *failures) {
    int order = (int)failures_of(failures, right) - (int)failures_of(failures, left);
    return order ? order : strcmp(left, right);
}

static void put_failures(GString *page, const Class *class) {
    g_autoptr(GList) names = g_list_sort_with_data(g_hash_table_get_keys(class->failures),
                                                   compare_failures, class->failures);
    put(page, "<h2>The most failed tests</h2>\n");
    if (!names) {
        put(page, "<p>No compiler that builds fails a test.</p>\n");
        return;
    }
    put(page,
        "<table>\n<tr><th>Test<th class=\"number\">Fail it<th style=\"width: 30%%\">Of the %zu "
        "that build\n",
        class->built);
    int shown = 0;
    for (const GList *name = names; name && shown++ < MOST_TESTS_SHOWN; name = name->next) {
        guint count = failures_of(class->failures, name->data);
        put(page,
            "<tr><td>%s<td class=\"number\">%u<td><div class=\"bar\" style=\"width: "
            "%.1f%%\"></div>\n",
            (const char *)name->data, count, 100.0 * count / (double)class->built);
    }
    put(page, "</table>\n");
}

static int compare_speeds(const void *left_pointer, const void *right_pointer) {
    const Student *left = *(Student *const *)left_pointer,
                  *right = *(Student *const *)right_pointer;
    return (left->speed > right->speed) - (left->speed < right->speed);
}

static void put_leaderboard(GString *page, const Class *class) {
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    for (guint index = 0; index < class->students->len; index++) {
        Student *student = class->students->pdata[index];
        if (student->speed > 0) {
            g_ptr_array_add(ranked, student);
        }
    }
    g_ptr_array_sort(ranked, compare_speeds);
    put(page, "<h2>Speed leaderboard</h2>\n");
    if (ranked->len == 0) {
        put(page, "<p>The week has no timed kernels, or nobody has them all right.</p>\n");
        return;
    }
    put(page,
        "<p>Speed against the lab's solution: the geometric mean over the week's timed kernels, "
        "for the %u with all of them right. Higher is faster.</p>\n"
        "<table>\n<tr><th>Rank<th>Id<th>Name<th class=\"number\">Speed<th style=\"width: 30%%\">\n",
        ranked->len);
    const Student *best = ranked->pdata[0];
    for (guint index = 0, rank = 0; index < MIN(ranked->len, MOST_RANKS_SHOWN); index++) {
        const Student *student = ranked->pdata[index];
        rank = student->speed > ((const Student *)ranked->pdata[rank])->speed ? index : rank;
        put(page, "<tr><td>%u", rank + 1);
        put_who(page, student);
        put(page,
            "<td class=\"number\">%.2f×<td><div class=\"bar\" style=\"width: %.1f%%\"></div>\n",
            1 / student->speed, 100 * best->speed / student->speed);
    }
    put(page, "</table>\n");
}

static void put_list(GString *page, const char *heading, const GPtrArray *lines) {
    if (lines->len > 0) {
        put(page, "<h2>%s</h2>\n<ul>\n", heading);
        for (guint index = 0; index < lines->len; index++) {
            put(page, "<li>%s\n", (const char *)lines->pdata[index]);
        }
        put(page, "</ul>\n");
    }
}

bool overview_write(const Class *class, const GPtrArray *moves, GError **error) {
    g_autoptr(GString) page = g_string_new(opening);
    g_autoptr(GArray) scores = sorted_scores(class);
    g_autofree char *confinement = class_join(class->confinements, " ");
    const Week *week = class->week;
    put(page, "<title>Week %d: %s</title>\n<h1>Week %d: %s</h1>\n", week->number, week->title,
        week->number, week->title);
    put(page, "<p>For the instructor: this page names students and hidden tests. %s</p>\n",
        confinement);
    put_figures(page, class, scores);
    put_histogram(page, class, scores);
    put_looks(page, class);
    put_list(page, "Moved since the last run", moves);
    put_failures(page, class);
    put_leaderboard(page, class);
    put_list(page, "Notes", class->notices);
    put(page, "<h2>Everybody</h2>\n" STUDENTS_TABLE);
    for (guint index = 0; index < class->students->len; index++) {
        put_student(page, class->students->pdata[index]);
    }
    put(page, "</table>\n</html>\n");
    g_autofree char *path = class_path(class, "overview.html");
    return g_file_set_contents(path, page->str, (gssize)page->len, error);
}
