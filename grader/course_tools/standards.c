// Looks a count up in the standards. Of the rows for one thing, the last that has begun holds.

#include "course_tools/standards.h"

static const char standards_path[] = "tests/standards.json";

static int number_or(const cJSON *row, const char *key, int otherwise) {
    return cJSON_IsNumber(json_field(row, key)) ? json_field(row, key)->valueint : otherwise;
}

void standards_require(Material *material, int week, const char *path, const char *what,
                       int count) {
    g_autoptr(cJSON) standards = material_read_json(material, standards_path);
    const cJSON *rows = json_field(standards, "standards"), *row;
    int least = 0, most = G_MAXINT;
    bool is_known = false;
    cJSON_ArrayForEach(row, rows) {
        bool is_about_it = g_str_equal(json_text(row, "of"), what);
        is_known = is_known || is_about_it;
        if (is_about_it && number_or(row, "from_week", 0) <= week) {
            least = number_or(row, "least", 0);
            most = number_or(row, "most", G_MAXINT);
        }
    }
    if (standards && !is_known) {
        material_problem(material, standards_path, 0, "it has no row for \"%s\"", what);
    } else if (count < least || count > most) {
        material_problem(material, path, 0, "%s: %d, but the standard is at %s %d", what, count,
                         count < least ? "least" : "most", count < least ? least : most);
    }
}
