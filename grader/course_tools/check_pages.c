// Checks the form of a week's lessons, and that no page gives an exercise away.

#include "course_tools/checks.h"

#include "course_tools/links.h"
#include "course_tools/solution.h"
#include "course_tools/standards.h"

#include <stdio.h>

// A page may share an idiom with a solution, but not this many characters in a row of lines.
enum { GIVEAWAY_CHARACTERS = 80 };

static GPtrArray *code_lines(Material *material, const char *part) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (int week = 1; week <= material->last_week; week++) {
        g_autofree char *folder = material_path(material, part, week, NULL);
        g_autoptr(GPtrArray) paths = material_list(folder, "*.?");
        for (guint i = 0; i < paths->len; i++) {
            solution_add_code_lines(material, paths->pdata[i], lines);
        }
    }
    return lines;
}

// Every line of the compiler. Its value is NULL if students are given that line.
static GHashTable *answer_lines(Material *material) {
    static char secret;
    GHashTable *answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) solved = code_lines(material, "solutions");
    g_autoptr(GPtrArray) given = code_lines(material, "starter");
    for (guint i = 0; i < solved->len; i++) {
        g_hash_table_insert(answers, g_strdup(solved->pdata[i]), &secret);
    }
    for (guint i = 0; i < given->len; i++) {
        g_hash_table_insert(answers, g_strdup(given->pdata[i]), NULL);
    }
    return answers;
}

static void check_no_answers(Material *material, const Page *page, GHashTable *answers) {
    size_t run = 0;
    for (int i = 0; i < page->count; i++) {
        g_autofree char *line = solution_code_line(page->lines[i]);
        void *is_secret = NULL;
        if (line && !g_hash_table_lookup_extended(answers, line, NULL, &is_secret)) {
            run = 0;
        } else if (is_secret && run < GIVEAWAY_CHARACTERS) {
            run += strlen(line);
            if (run >= GIVEAWAY_CHARACTERS) {
                material_problem(material, page->path, i + 1, "this code is from a solution");
            }
        }
    }
}

// The page without its blocks.
static char *prose_of(const Page *page) {
    GString *prose = g_string_new(NULL);
    for (int i = 0; i < page->count; i++) {
        if (page->kinds[i] == LINE_PROSE) {
            g_string_append_printf(prose, "%s\n", page->lines[i]);
        }
    }
    return g_string_free(prose, false);
}

static int count_matches(const char *pattern, const char *text) {
    g_auto(GStrv) matches = markdown_matches(pattern, text);
    return (int)g_strv_length(matches);
}

static int count_words(const char *prose) {
    g_auto(GStrv) pieces = g_regex_split_simple("<!--.*-->|</?[a-z]+>|\\]\\([^)]*\\)", prose, 0, 0);
    g_autofree char *visible = g_strjoinv(" ", pieces);
    int count = 0;
    bool is_in_word = false;
    for (const char *at = visible; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool starts = !is_in_word && g_unichar_isalnum(letter);
        count += starts;
        is_in_word = (is_in_word || starts) && !g_unichar_isspace(letter);
    }
    return count;
}

static void check_questions(Material *material, int week, const char *path, const char *prose) {
    g_auto(GStrv) section = markdown_matches("(?ms)^## Check yourself$(.*?)(?:^## |\\z)", prose);
    g_auto(GStrv) questions = g_regex_split_simple("(?m)^(?:\\*\\*\\d+\\.|\\d+\\. +\\*\\*)",
                                                   section[0] ? section[0] : "\n", 0, 0);
    int count = (int)g_strv_length(questions) - 1; // the first piece comes before any question
    for (int i = 1; i <= count; i++) {
        if (!g_regex_match_simple(
                "(?s)<summary>Hint</summary>\\s*[^<\\s].*<summary>Answer</summary>"
                "\\s*[^<\\s].*</details>",
                questions[i], 0, 0)) {
            material_problem(material, path, 0, "question %d needs a Hint and then an Answer", i);
        }
    }
    standards_require(material, week, path, "\"Check yourself\" questions", count);
}

// Returns the number of its words.
static int check_lesson(Material *material, int week, const Page *page, int pictures) {
    g_autofree char *prose = prose_of(page);
    int words = count_words(prose);
    standards_require(material, week, page->path, "words", words);
    standards_require(material, week, page->path, "pictures", pictures);
    standards_require(material, week, page->path, "planted bugs shown",
                      count_matches("(?m)^ *(<!-- *bug:)", prose));
    standards_require(material, week, page->path, "\"Code it\" sections",
                      count_matches("(?m)^(## Code it)$", prose));
    check_questions(material, week, page->path, prose);
    return words;
}

static void check_contents(Material *material, int week, const GPtrArray *paths) {
    g_autofree char *path = material_path(material, "lessons", week, "README.md");
    g_autofree char *contents = material_read(material, path);
    for (guint i = 0; contents && i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        g_autofree char *link = g_strconcat("](", name, NULL);
        if (!g_str_equal(name, "README.md") && !strstr(contents, link)) {
            material_problem(material, path, 0, "it has no link to %s", name);
        }
    }
}

static void check_lab(Material *material, int week) {
    g_autofree char *path = material_path(material, "lessons", week, "lab.md");
    g_autofree char *lab = material_read(material, path);
    g_autoptr(GPtrArray) exercises = solution_exercises(material, week);
    g_auto(GStrv) mentioned = markdown_matches("\\b(\\d+\\.\\d+)\\b", lab ? lab : "");
    for (guint i = 0; lab && i < exercises->len; i++) {
        if (!g_strv_contains((const char *const *)mentioned, exercises->pdata[i])) {
            material_problem(material, path, 0, "it leaves out exercise %s",
                             (char *)exercises->pdata[i]);
        }
    }
}

void check_pages(Material *material, int week) {
    g_autoptr(GPtrArray) paths = pages_of_week(material, week);
    g_autoptr(GHashTable) answers = answer_lines(material);
    int lessons = 0, words = 0;
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(Page) page = page_read(material, paths->pdata[i]);
        if (!page) {
            continue;
        }
        int pictures = links_check(material, page);
        check_no_answers(material, page, answers);
        if (week >= 0 && g_ascii_isdigit(strrchr(page->path, '/')[1])) {
            words += check_lesson(material, week, page, pictures);
            lessons++;
        }
    }
    if (week < 0) {
        return;
    }
    g_autofree char *folder = material_path(material, "lessons", week, NULL);
    standards_require(material, week, folder, "lessons", lessons);
    check_contents(material, week, paths);
    if (week >= 1 && week <= material->last_week) {
        check_lab(material, week);
    }
    printf("week %d: %d lessons in %d words\n", week, lessons, words);
}
