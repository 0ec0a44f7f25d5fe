// Ids are entered before aliases, so that no login can take the place of an id.

#include "class/students.h"

#include "support/files.h"

static void entry_free(void *pointer) {
    Entry *entry = pointer;
    g_free(entry->digest);
    g_free(entry->refusal);
    g_free(entry);
}

void student_free(void *pointer) {
    Student *student = pointer;
    g_free(student->test_feedback);
    g_free(student->id);
    g_free(student->name);
    g_ptr_array_unref(student->entries);
    g_ptr_array_unref(student->flags);
    g_ptr_array_unref(student->notes);
    g_free(student);
}

// macOS writes an accent in a file's name as a character of its own, hence the normal form.
static char *key_of(const char *id) {
    size_t digits = strspn(id, "0123456789");
    if (digits > 0 && (!id[digits] || g_str_equal(id + digits, ".0"))) {
        size_t zeros = MIN(strspn(id, "0"), digits - 1);
        return g_strndup(id + zeros, digits - zeros);
    }
    g_autofree char *valid = g_utf8_make_valid(id, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_ALL_COMPOSE);
}

Student *students_find(const Class *class, const char *id) {
    g_autofree char *key = key_of(id);
    return g_hash_table_lookup(class->by_key, key);
}

static Student *add_student(Class *class, const char *id, const char *name) {
    Student *student = g_new(Student, 1);
    *student = (Student){.id = g_strdup(id),
                         .name = g_strdup(name),
                         .entries = g_ptr_array_new_with_free_func(entry_free),
                         .flags = g_ptr_array_new_with_free_func(g_free),
                         .notes = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(class->students, student);
    g_hash_table_replace(class->by_key, key_of(id), student);
    return student;
}

static bool has_id(const Student *student, const char *id) {
    g_autofree char *key = key_of(id);
    g_autofree char *own = key_of(student->id);
    return g_str_equal(key, own);
}

// An alias that two students share leads to neither.
static void add_aliases(Class *class, Student *student) {
    const GPtrArray *aliases = student->enrolled->aliases;
    for (guint index = 0; index < aliases->len; index++) {
        const char *alias = aliases->pdata[index];
        g_autofree char *key = key_of(alias);
        void *other = NULL;
        bool is_taken = g_hash_table_lookup_extended(class->by_key, key, NULL, &other);
        if (*alias && other != student && !(other && has_id(other, alias))) {
            g_hash_table_replace(class->by_key, g_steal_pointer(&key), is_taken ? NULL : student);
        }
    }
}

static bool enrol(Class *class, GError **error) {
    const GPtrArray *listed = class->roster->students;
    for (guint index = 0; index < listed->len; index++) {
        const Enrolled *enrolled = listed->pdata[index];
        if (students_find(class, enrolled->id)) {
            return sheet_error(class->roster->sheet, enrolled->row, error,
                               "the id %s is in the roster twice", enrolled->id);
        }
        add_student(class, enrolled->id, enrolled->name)->enrolled = enrolled;
    }
    if (class->roster->layout != LAYOUT_PLAIN && !class_fills_roster(class)) {
        class_remark(class->notices,
                     "There is no upload.csv, since the roster does not say what full "
                     "marks are. Give the policy \"lms\": {\"points\": N}.");
    }
    for (guint index = 0; index < listed->len; index++) {
        add_aliases(class, class->students->pdata[index]);
    }
    return true;
}

static bool share_a_word(const char *left, const char *right) {
    g_auto(GStrv) left_words = g_str_tokenize_and_fold(left, NULL, NULL);
    g_auto(GStrv) right_words = g_str_tokenize_and_fold(right, NULL, NULL);
    bool shared = !*right_words;
    for (char **word = left_words; *word; word++) {
        shared |= g_strv_contains((const char *const *)right_words, *word);
    }
    return shared;
}

// An LMS's number means something only in that LMS's own sheet. In another it could be anybody's.
static bool may_be(const Class *class, const Handin *handin, const Student *student) {
    if (!class->roster || !student->enrolled || handin->layout == LAYOUT_PLAIN) {
        return true;
    }
    Layout layout = class->roster->layout;
    return has_id(student, handin->id) &&
           (layout == handin->layout ||
            (layout == LAYOUT_PLAIN &&
             (handin->layout == LAYOUT_CANVAS || share_a_word(handin->name, student->name))));
}

static Student *find_owner(Class *class, const Handin *handin, const char *named, GError **error) {
    Student *student = students_find(class, named ? named : handin->id);
    if (student && (named || may_be(class, handin, student))) {
        return student;
    }
    if (named && class->roster) {
        error_set(error, "%s gives %s to %s, who is not in the roster", class->policy->path,
                  handin->label, named);
        return NULL;
    }
    return add_student(class, named ? named : student ? handin->label : handin->id, handin->name);
}

static bool assign_handins(Class *class, GError **error) {
    const GPtrArray *handins = class->download->handins;
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint index = 0; index < handins->len; index++) {
        const Handin *handin = handins->pdata[index];
        const cJSON *rule = json_field(class->policy->submissions, handin->label);
        g_hash_table_add(labels, handin->label);
        if (cJSON_IsNull(rule)) {
            class_remark(class->notices, "The policy sets aside %s.", handin->label);
            continue;
        }
        Student *owner = find_owner(class, handin, cJSON_GetStringValue(rule), error);
        if (!owner) {
            return false;
        }
        Entry *entry = g_new0(Entry, 1);
        entry->handin = handin;
        g_ptr_array_add(owner->entries, entry);
    }
    const cJSON *rule;
    cJSON_ArrayForEach(rule, class->policy->submissions) {
        if (!g_hash_table_contains(labels, rule->string)) {
            return error_set(error, "%s: \"submissions\" names %s, which is not among them",
                             class->policy->path, rule->string);
        }
    }
    return true;
}

static Student *find_subject(const Class *class, const char *key, const cJSON *rule,
                             GError **error) {
    Student *student = students_find(class, rule->string);
    if (!student) {
        error_set(error, "%s: \"%s\" names %s, who is in neither the roster nor the submissions",
                  class->policy->path, key, rule->string);
    }
    return student;
}

static bool assign_rules(const Class *class, GError **error) {
    const Policy *policy = class->policy;
    const cJSON *rule;
    cJSON_ArrayForEach(rule, policy->overrides) {
        Student *student = find_subject(class, "overrides", rule, error);
        if (!student || student->override) {
            return student &&
                   error_set(error, "%s: %s has two overrides", policy->path, student->id);
        }
        student->override = rule;
    }
    cJSON_ArrayForEach(rule, policy->extensions) {
        Student *student = find_subject(class, "extensions", rule, error);
        if (!student || student->extension.known) {
            return student &&
                   error_set(error, "%s: %s has two extensions", policy->path, student->id);
        }
        moment_parse(rule->valuestring, policy->zone, &student->extension, NULL);
    }
    return true;
}

bool students_gather(Class *class, GError **error) {
    return (!class->roster || enrol(class, error)) && assign_handins(class, error) &&
           assign_rules(class, error);
}
