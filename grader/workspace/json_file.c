// A thin layer over cJSON.

#include "workspace/json_file.h"

#include "support/files.h"

cJSON *json_file_new(int format) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", format);
    return root;
}

cJSON *json_file_read(const char *path, int format, GError **error) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error)) {
        return NULL;
    }
    g_autoptr(cJSON) root = cJSON_ParseWithOpts(text, NULL, true);
    int found = json_count(root, "format");
    if (found < 0) {
        error_set(error, "%s is damaged: it is not JSON with a \"format\"", path);
    } else if (found != format) {
        error_set(error, "%s has format %d, but this uirlab reads format %d", path, found, format);
    }
    return found == format ? g_steal_pointer(&root) : NULL;
}

bool json_file_write(const char *path, const cJSON *root, GError **error) {
    char *printed = cJSON_Print(root);
    if (!printed) {
        return error_set(error, "cannot write %s: out of memory", path);
    }
    g_autofree char *text = g_strconcat(printed, "\n", NULL);
    cJSON_free(printed);
    return g_file_set_contents(path, text, -1, error);
}

int json_count(const cJSON *object, const char *key) {
    double value = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return value >= 0 && value <= G_MAXINT && value == (int)value ? (int)value : -1;
}

const char *json_string(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}
