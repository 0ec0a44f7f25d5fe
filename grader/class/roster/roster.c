// Canvas's headings are fixed. Moodle's are translated, so its sheet is also known by its shape.

#include "class/roster/roster.h"

#include "class/pattern.h"
#include "support/files.h"

enum { NO_POINTS = -1, MOST_HUNDREDTHS = 100000000 };

static void enrolled_free(void *pointer) {
    Enrolled *student = pointer;
    g_free(student->id);
    g_free(student->name);
    g_ptr_array_unref(student->aliases);
    g_free(student);
}

static bool cell_matches(const Sheet *sheet, guint row, int column, const char *pattern) {
    g_autofree char *cell = sheet_cell(sheet, row, column);
    return pattern_fits(pattern, cell);
}

// Hundredths, from 7, 7.5, 7,50, 1,000.00 or 1.000,00. The ambiguous 1,000 is NO_POINTS.
static int points_in(const Sheet *sheet, guint row, int column) {
    if (!cell_matches(sheet, row, column,
                      "^(\\d{1,6}([.,]\\d\\d?0*)?|\\d{1,3}[ ']\\d{3}|\\d{1,3}([., "
                      "'])\\d{3}(?!\\3)[.,]\\d\\d?)$")) {
        return NO_POINTS;
    }
    g_autofree char *cell = g_strdelimit(sheet_cell(sheet, row, column), ",", '.');
    const char *mark = strrchr(cell, '.');
    double digits = 0, scale = 1;
    for (const char *cursor = cell; *cursor; cursor++) {
        if (g_ascii_isdigit(*cursor)) {
            digits = 10 * digits + (*cursor - '0');
            scale *= mark && cursor > mark ? 10 : 1;
        }
    }
    bool is_ambiguous = mark && strlen(mark + 1) == 3;
    return is_ambiguous ? NO_POINTS : (int)MIN(100 * digits / scale, MOST_HUNDREDTHS);
}

char *roster_participant(const char *cell) {
    g_autoptr(GMatchInfo) match = pattern_match("^\\D+(?<number>\\d+)$", cell);
    return match ? pattern_part(match, "number") : NULL;
}

// Moodle's "Maximum grade": one number in every row, right after a column of grades or blanks.
static bool is_maximum(const Sheet *sheet, int column) {
    int first = points_in(sheet, 1, column);
    for (guint row = 1; first > 0 && row < sheet->rows->len; row++) {
        if (points_in(sheet, row, column) != first ||
            !cell_matches(sheet, row, column - 1, "^[-\\d.,' ]*$")) {
            return false;
        }
    }
    return first > 0;
}

static int find_moodle_ids(const Sheet *sheet) {
    return MAX(sheet_column(sheet, "identifier"), 0);
}

static int find_moodle_grades(const Sheet *sheet) {
    if (sheet->rows->len < 2 || !cell_matches(sheet, 1, find_moodle_ids(sheet), "^\\D+\\d+$")) {
        return NO_COLUMN;
    }
    if (sheet_column(sheet, "identifier") != NO_COLUMN &&
        sheet_column(sheet, "grade") != NO_COLUMN) {
        return sheet_column(sheet, "grade");
    }
    // At least three columns follow the maximum. A list with its own ids is no worksheet.
    bool is_list = sheet_column(sheet, "name") != NO_COLUMN && sheet_column(sheet, "id") == 0;
    for (int column = 2; !is_list && column + 3 < sheet_width(sheet); column++) {
        if (is_maximum(sheet, column) && !is_maximum(sheet, column + 1)) {
            return column - 1;
        }
    }
    return NO_COLUMN;
}

static Layout layout_of(const Sheet *sheet) {
    if (sheet_column(sheet, "student") != NO_COLUMN && sheet_column(sheet, "id") != NO_COLUMN &&
        sheet_column(sheet, "section") != NO_COLUMN) {
        return LAYOUT_CANVAS;
    }
    return find_moodle_grades(sheet) == NO_COLUMN ? LAYOUT_PLAIN : LAYOUT_MOODLE;
}

static bool is_header(const Sheet *sheet) {
    return layout_of(sheet) != LAYOUT_PLAIN || sheet_column(sheet, ID_HEADINGS) != NO_COLUMN;
}

static bool has_part(const char *text, const char *part) {
    g_autofree char *folded_text = g_utf8_casefold(text, -1);
    g_autofree char *folded_part = g_utf8_casefold(part, -1);
    return strstr(folded_text, folded_part) != NULL;
}

static bool find_assignment(Roster *roster, const char *wanted, GError **error) {
    const Sheet *sheet = roster->sheet;
    g_autoptr(GString) all = g_string_new(NULL);
    g_autofree char *title = g_strconcat(wanted ? wanted : "", " (", NULL);
    int matches = 0, titled = 0, titled_column = NO_COLUMN;
    for (int column = 0; column < sheet_width(sheet); column++) {
        g_autofree char *heading = sheet_cell(sheet, 0, column);
        if (!cell_matches(sheet, 0, column, "\\(\\d+\\)$")) {
            continue;
        }
        g_string_append_printf(all, "\n  %s", heading);
        if (g_str_has_prefix(heading, title)) { // "Week 1" is not "Week 10"
            titled++;
            titled_column = column;
        }
        if (!wanted || has_part(heading, wanted)) {
            matches++;
            roster->grade_column = column;
        }
    }
    roster->grade_column = titled == 1 ? titled_column : roster->grade_column;
    if (all->len == 0) {
        return error_set(error,
                         "%s has no assignment's column, such as \"Week 3 (1234)\". Make "
                         "the assignment in Canvas, and export the gradebook again",
                         sheet->path);
    }
    return matches == 1 || titled == 1 ||
           error_set(error, "%s: say with --column which one of these is to be filled in:%s",
                     sheet->path, all->str);
}

static bool read_maximum(Roster *roster, guint row, int column, GError **error) {
    g_autofree char *cell = sheet_cell(roster->sheet, row, column);
    roster->hundredths = *cell ? points_in(roster->sheet, row, column) : 0;
    return roster->hundredths != NO_POINTS ||
           sheet_error(roster->sheet, row, error,
                       "cannot tell how many points '%s' is; write it as 1000 or 7.5", cell);
}

// The sheet's own numbers tell. Where none has decimals, semicolons go with decimal commas.
static char find_decimal_mark(const Roster *roster) {
    const Sheet *sheet = roster->sheet;
    for (guint row = 1; row < sheet->rows->len; row++) {
        for (int column = roster->grade_column; column <= roster->grade_column + 1; column++) {
            g_autofree char *cell = sheet_cell(sheet, row, column);
            if (strpbrk(cell, ".,") && points_in(sheet, row, column) != NO_POINTS) {
                return *strpbrk(g_strreverse(cell), ".,");
            }
        }
    }
    return sheet->separator == ';' ? ',' : '.';
}

static char *read_name(const Roster *roster, guint row) {
    const Sheet *sheet = roster->sheet;
    if (roster->name_column != NO_COLUMN) {
        return sheet_cell(sheet, row, roster->name_column);
    }
    g_autofree char *first = sheet_cell(sheet, row, roster->first_name_column);
    g_autofree char *last = sheet_cell(sheet, row, roster->last_name_column);
    return g_strstrip(g_strconcat(first, " ", last, NULL));
}

static void add_student(Roster *roster, guint row, char *id, const GArray *alias_columns) {
    const Sheet *sheet = roster->sheet;
    Enrolled *student = g_new(Enrolled, 1);
    *student =
        (Enrolled){.id = id,
                   .name = read_name(roster, row),
                   .aliases = g_ptr_array_new_with_free_func(g_free),
                   .late = cell_matches(sheet, row, roster->status_column, "(?i)\\blate\\b"),
                   .excused = cell_matches(sheet, row, roster->grade_column, "(?i)^ex(cused)?$"),
                   .row = row};
    for (guint index = 0; index < alias_columns->len; index++) {
        char *alias = sheet_cell(sheet, row, g_array_index(alias_columns, int, index));
        g_ptr_array_add(student->aliases, alias);
        g_ptr_array_add(student->aliases, g_strndup(alias, strcspn(alias, "@")));
    }
    g_ptr_array_add(roster->students, student);
}

static GArray *find_alias_columns(const Sheet *sheet) {
    static const char *const headings[] = {
        "sisuserid",          "sisloginid",           "idnumber", "username", "login loginid",
        "email emailaddress", "github githubusername"};
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(int));
    for (size_t index = 0; index < G_N_ELEMENTS(headings); index++) {
        int column = sheet_column(sheet, headings[index]);
        g_array_append_vals(columns, &column, column != NO_COLUMN);
    }
    return columns;
}

static bool read_students(Roster *roster, GError **error) {
    const Sheet *sheet = roster->sheet;
    bool is_moodle = roster->layout == LAYOUT_MOODLE;
    int id_column = is_moodle ? find_moodle_ids(sheet) : sheet_column(sheet, ID_HEADINGS);
    g_autofree char *heading = sheet_cell(sheet, 0, id_column);
    g_autoptr(GArray) alias_columns = find_alias_columns(sheet);
    for (guint row = 1; row < sheet->rows->len; row++) {
        g_autofree char *cell = sheet_cell(sheet, row, id_column);
        g_autofree char *id = is_moodle ? roster_participant(cell) : g_strdup(cell);
        if (roster->layout == LAYOUT_CANVAS && !*cell &&
            cell_matches(sheet, row, roster->name_column, "(?i)^(points possible)?$")) {
            if (cell_matches(sheet, row, roster->name_column, ".") &&
                !read_maximum(roster, row, roster->grade_column, error)) {
                return false;
            }
        } else if (!id || !*id || g_str_equal(id, heading)) {
            return sheet_error(sheet, row, error, "it has no student's id under \"%s\"", heading);
        } else if (cell_matches(sheet, row, id_column, "^\\d[.,]\\d+[eE]\\+\\d+$")) {
            return sheet_error(sheet, row, error, "a spreadsheet has rounded the id to %s", cell);
        } else {
            add_student(roster, row, g_steal_pointer(&id), alias_columns);
        }
    }
    return roster->students->len > 0 || error_set(error, "%s lists no students", sheet->path);
}

static bool read_columns(Roster *roster, const char *wanted, GError **error) {
    const Sheet *sheet = roster->sheet;
    roster->name_column = sheet_column(sheet, "name fullname studentname student");
    roster->first_name_column = sheet_column(sheet, "firstname givenname");
    roster->last_name_column = sheet_column(sheet, "lastname surname familyname");
    if (roster->layout == LAYOUT_CANVAS) {
        roster->name_column = sheet_column(sheet, "student");
        return find_assignment(roster, wanted, error);
    }
    if (roster->layout == LAYOUT_PLAIN) {
        return true;
    }
    if (sheet_column(sheet, "identifier") !=
        NO_COLUMN) { // `status` is a word of other languages too
        roster->status_column = sheet_column(sheet, "status");
    } else if (roster->name_column == NO_COLUMN) {
        roster->name_column = 1;
    }
    roster->grade_column = find_moodle_grades(sheet);
    int maximum = sheet_column(sheet, "maximumgrade");
    bool is_english = sheet_column(sheet, "grade") == roster->grade_column;
    return read_maximum(roster, 1, is_english ? maximum : roster->grade_column + 1, error);
}

Roster *roster_read(const char *path, const char *column, GError **error) {
    Sheet *sheet = sheet_read(path, is_header, "columns such as `id` and `name`", error);
    if (!sheet) {
        return NULL;
    }
    Roster *roster = g_new(Roster, 1);
    *roster = (Roster){.sheet = sheet,
                       .layout = layout_of(sheet),
                       .students = g_ptr_array_new_with_free_func(enrolled_free),
                       .grade_column = NO_COLUMN,
                       .status_column = NO_COLUMN};
    if (!read_columns(roster, column, error) || !read_students(roster, error)) {
        roster_free(roster);
        return NULL;
    }
    roster->decimal_mark = find_decimal_mark(roster);
    return roster;
}

void roster_fill(Roster *roster, const Enrolled *student, int hundredths) {
    g_autofree char *text =
        g_strdup_printf("%d%c%02d", hundredths / 100, roster->decimal_mark, hundredths % 100);
    sheet_set_cell(roster->sheet, student->row, roster->grade_column, hundredths < 0 ? "" : text);
}

// Both systems match rows by id. Other cells may well start with a dash, and must stay as they are.
bool roster_write(Roster *roster, const char *path, GError **error) {
    for (guint row = 1; row < roster->sheet->rows->len; row++) {
        const GPtrArray *cells = ((const Row *)roster->sheet->rows->pdata[row])->cells;
        for (int column = 0; column < (int)cells->len; column++) {
            const char *cell = cells->pdata[column];
            if (column == roster->name_column ||
                (*cell && strchr("=+-@", *cell) && strpbrk(cell, "=(|"))) {
                g_autofree char *defused = sheet_defuse(cell);
                sheet_set_cell(roster->sheet, row, column, defused);
            }
        }
    }
    return sheet_write(roster->sheet, path, error);
}

void roster_free(Roster *roster) {
    sheet_free(roster->sheet);
    g_ptr_array_unref(roster->students);
    g_free(roster);
}
