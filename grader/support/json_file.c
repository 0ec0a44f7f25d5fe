// A thin layer over cJSON.

#include "support/json_file.h"

#include "support/files.h"

cJSON *json_file_new(int format) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", format);
    return root;
}

cJSON *json_parse(const char *path, const char *text, GError **error) {
    const char *stop = text;
    cJSON *root = cJSON_ParseWithOpts(text, &stop, true);
    if (!root) {
        int line = 1;
        for (const char *cursor = text; cursor < stop; cursor++) {
            line += *cursor == '\n';
        }
        error_set(error, "%s:%d: this is not valid JSON", path, line);
    }
    return root;
}

cJSON *json_read(const char *path, GError **error) {
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, error) ? json_parse(path, text, error) : NULL;
}

cJSON *json_file_parse(const char *path, const char *text, int format, GError **error) {
    g_autoptr(cJSON) root = json_parse(path, text, error);
    if (!root) {
        return NULL;
    }
    int found = json_count(root, "format");
    if (found < 0) {
        error_set(error, "%s: its \"format\" must be %d", path, format);
    } else if (found != format) {
        error_set(error, "%s has format %d, but this uirlab reads format %d", path, found, format);
    }
    return found == format ? g_steal_pointer(&root) : NULL;
}

cJSON *json_file_read(const char *path, int format, GError **error) {
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, error)
               ? json_file_parse(path, text, format, error)
               : NULL;
}

char *json_print(const cJSON *root) {
    char *printed = cJSON_Print(root);
    if (!printed) {
        g_error("out of memory"); // as any allocation of GLib's would
    }
    char *text = g_strconcat(printed, "\n", NULL);
    cJSON_free(printed);
    return text;
}

bool json_file_write(const char *path, const cJSON *root, GError **error) {
    g_autofree char *text = json_print(root);
    return g_file_set_contents(path, text, -1, error);
}

cJSON *json_field(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

int json_count(const cJSON *object, const char *key) {
    double value = cJSON_GetNumberValue(json_field(object, key));
    return value >= 0 && value <= G_MAXINT && value == (int)value ? (int)value : -1;
}

double json_number(const cJSON *object, const char *key) {
    const cJSON *item = json_field(object, key);
    return cJSON_IsNumber(item) ? item->valuedouble : 0;
}

const char *json_string(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_field(object, key));
}

const char *json_text(const cJSON *object, const char *key) {
    const char *text = json_string(object, key);
    return text ? text : "";
}
