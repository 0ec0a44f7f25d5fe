// JSON files that have a "format" version.

#ifndef SUPPORT_JSON_FILE_H
#define SUPPORT_JSON_FILE_H

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

// Other people's JSON, which has no format of ours. NULL, with an error that names the file and the
// line, if it is not valid. The second is for text that has been read from `path`.
cJSON *json_read(const char *path, GError **error);
cJSON *json_parse(const char *path, const char *text, GError **error);

// An object that holds only its format.
cJSON *json_file_new(int format);

// NULL, with an error that names the file, unless it holds an object of that format.
cJSON *json_file_read(const char *path, int format, GError **error);

// The same for text that has been read from `path`.
cJSON *json_file_parse(const char *path, const char *text, int format, GError **error);

// Indented text that ends in a newline. Free it with g_free.
char *json_print(const cJSON *root);

// Replaces the file in one step.
bool json_file_write(const char *path, const cJSON *root, GError **error);

// A member, or NULL. Here and below, `object` may be NULL.
cJSON *json_field(const cJSON *object, const char *key);

// A member that is a whole number from 0 up, or else -1.
int json_count(const cJSON *object, const char *key);

// A member that is a number, or else 0.
double json_number(const cJSON *object, const char *key);

// A member that is a string, or else NULL.
const char *json_string(const cJSON *object, const char *key);

// A member that is a string, or else "".
const char *json_text(const cJSON *object, const char *key);

#endif
