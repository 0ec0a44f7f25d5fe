// The file is read afresh for each change, since `watch` and `hint` may both be running.

#include "workspace/journal.h"

#include "support/json_file.h"

#define JOURNAL ".uirlab/progress.json"

enum { JOURNAL_FORMAT = 1 };

static cJSON *read_journal(const Workspace *workspace) {
    g_autofree char *path = workspace_path(workspace, JOURNAL);
    cJSON *journal = json_file_read(path, JOURNAL_FORMAT, NULL);
    return journal ? journal : json_file_new(JOURNAL_FORMAT);
}

int journal_get(const Workspace *workspace, const char *section, const char *key) {
    g_autoptr(cJSON) journal = read_journal(workspace);
    return json_count(json_field(journal, section), key);
}

void journal_set(const Workspace *workspace, const char *section, const char *key, int count) {
    g_autoptr(cJSON) journal = read_journal(workspace);
    cJSON *counts = json_field(journal, section);
    if (!cJSON_IsObject(counts)) {
        cJSON_DeleteItemFromObjectCaseSensitive(journal, section);
        counts = cJSON_AddObjectToObject(journal, section);
    }
    cJSON_DeleteItemFromObjectCaseSensitive(counts, key);
    cJSON_AddNumberToObject(counts, key, count);
    g_autofree char *path = workspace_path(workspace, JOURNAL);
    json_file_write(path, journal, NULL);
}
