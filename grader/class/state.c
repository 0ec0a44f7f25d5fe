// The system releases the lock when we die, so kill -9 leaves nothing to clear away by hand.

#include "class/state.h"

#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { STATE_FORMAT = 1 };

static char *state_file(const State *state) {
    return g_build_filename(state->folder, "class.json", NULL);
}

static State *state_new(const char *out) {
    State *state = g_new(State, 1);
    g_autofree char *folder = g_build_filename(out, "private", NULL);
    *state = (State){.folder = files_absolute(folder), .lock = -1};
    return state;
}

State *state_read(const char *out, GError **error) {
    State *state = state_new(out);
    g_autofree char *path = state_file(state);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        state->json = json_file_read(path, STATE_FORMAT, error);
    } else {
        error_set(error, "%s is not the --out folder of `uirlab class`", out);
    }
    if (!state->json) {
        state_free(state);
        return NULL;
    }
    return state;
}

static bool check_nothing_is_replaced(const char *out, GError **error) {
    static const char *const names[] = {"grades.csv",    "upload.csv", "changes.csv",
                                        "overview.html", "feedback",   "student-tests",
                                        "pool",          "pool.csv",   "pool.json"};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        g_autofree char *path = g_build_filename(out, names[index], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            return error_set(error, "%s would be replaced; choose a new folder for --out", path);
        }
    }
    return true;
}

static bool take_lock(State *state, const char *out, GError **error) {
    g_autofree char *path = g_build_filename(state->folder, "lock", NULL);
    state->lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (state->lock < 0) {
        return error_set(error, "cannot write %s: %s", path, g_strerror(errno));
    }
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(state->lock, F_SETLK, &whole) == 0 || (errno != EAGAIN && errno != EACCES) ||
           error_set(error, "another uirlab is at work in %s", out);
}

static bool renew_scratch(State *state, GError **error) {
    const char *old = json_string(state->json, "scratch");
    if (old && files_is_temporary(old)) {
        files_remove(old);
    }
    if (!(state->scratch = files_temporary_folder(error))) {
        return false;
    }
    g_chmod(state->scratch, 0711); // confined programs, as other users, have their folders in it
    return state_remember(state, "scratch", state->scratch, error);
}

static bool check_purpose(const State *state, const ClassOptions *options, GError **error) {
    const char *command = json_text(state->json, "command");
    int week = json_count(state->json, "week");
    return (week == options->week && g_str_equal(command, options->command)) ||
           error_set(error,
                     "%s holds the grades of week %d from `uirlab %s`; choose another folder",
                     options->out, week, command);
}

static bool take_over(State *state, const ClassOptions *options, GError **error) {
    const char *out = options->out;
    g_autofree char *path = state_file(state);
    if ((!g_file_test(state->folder, G_FILE_TEST_EXISTS) &&
         !check_nothing_is_replaced(out, error)) ||
        !files_make_folder(state->folder, error) || !take_lock(state, out, error)) {
        return false;
    }
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        state->json = json_file_read(path, STATE_FORMAT, error);
    } else if (check_nothing_is_replaced(out, error)) {
        state->json = json_file_new(STATE_FORMAT);
        cJSON_AddStringToObject(state->json, "command", options->command);
        cJSON_AddNumberToObject(state->json, "week", options->week);
    }
    return state->json && check_purpose(state, options, error) && renew_scratch(state, error);
}

State *state_open(const ClassOptions *options, GError **error) {
    State *state = state_new(options->out);
    if (!take_over(state, options, error)) {
        state_free(state);
        return NULL;
    }
    return state;
}

bool state_remember(State *state, const char *key, const char *text, GError **error) {
    cJSON_DeleteItemFromObjectCaseSensitive(state->json, key);
    if (text) {
        cJSON_AddStringToObject(state->json, key, text);
    }
    g_autofree char *path = state_file(state);
    return json_file_write(path, state->json, error);
}

static cJSON *describe_student(const Student *student) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "id", student->id);
    cJSON_AddStringToObject(object, "name", student->name);
    cJSON_AddStringToObject(object, "status", standing_name(student->standing));
    cJSON_AddNumberToObject(object, "score", student->score);
    cJSON_AddNumberToObject(object, "correctness", student->correctness);
    const Entry *entry = student->entries->len == 1 ? student->entries->pdata[0] : NULL;
    if (entry && entry->digest) {
        cJSON_AddStringToObject(object, "sources", entry->digest);
    }
    return object;
}

bool state_finish(State *state, const Class *class, GError **error) {
    cJSON_DeleteItemFromObjectCaseSensitive(state->json, "regrading");
    cJSON_DeleteItemFromObjectCaseSensitive(state->json, "students");
    cJSON *students = cJSON_AddArrayToObject(state->json, "students");
    for (guint index = 0; index < class->students->len; index++) {
        cJSON_AddItemToArray(students, describe_student(class->students->pdata[index]));
    }
    g_autofree char *current = g_path_get_basename(class->settings.folder);
    return state_remember(state, "results", current, error);
}

void state_free(State *state) {
    if (state->scratch) {
        files_remove(state->scratch);
    }
    if (state->lock >= 0) {
        close(state->lock);
    }
    cJSON_Delete(state->json);
    g_free(state->scratch);
    g_free(state->folder);
    g_free(state);
}
