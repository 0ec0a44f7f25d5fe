// An array is saved under the name "slot.N". A hash of all the numbers guards against damage.

#include "train/checkpoint.h"

#include "support/files.h"

#define FORMAT "1"
#define FORMAT_KEY "uirlab_checkpoint"
#define LOSSES "losses"

bool checkpoint_open(const Checkpoint *checkpoint, size_t most_steps, Safetensors **file,
                     GError **error) {
    const char *path = checkpoint->path;
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        return true;
    }
    if (!(*file = safetensors_open(path, error))) {
        return false;
    }
    const cJSON *metadata = (*file)->metadata;
    const Tensor *losses = safetensors_find(*file, LOSSES);
    if (!losses || !g_str_equal(json_text(metadata, FORMAT_KEY), FORMAT)) {
        return error_set(error, "%s is not a checkpoint of format " FORMAT, path);
    }
    if (!g_str_equal(json_text(metadata, "text"), checkpoint->text_hash)) {
        return error_set(error, "%s was trained on another text, or the text has changed", path);
    }
    if (!g_str_equal(json_text(metadata, "settings"), checkpoint->settings)) {
        return error_set(error, "%s was trained with other options: %s", path,
                         json_text(metadata, "settings"));
    }
    return losses->count <= most_steps ||
           error_set(error, "%s is at step %zu already, which is past --steps %zu", path,
                     losses->count, most_steps);
}

static bool load_tensor(const Safetensors *file, const char *name, const Array *array,
                        float *numbers, GChecksum *hash, GError **error) {
    const Tensor *tensor = safetensors_find(file, name);
    if (!tensor) {
        return error_set(error, "%s is damaged: it has no tensor %s", file->path, name);
    }
    bool is_read =
        safetensors_expect(file, tensor, array->rank, array->shape, "the model", error) &&
        safetensors_read(file, tensor, 0, array->count, numbers, error);
    g_checksum_update(hash, (const guchar *)numbers,
                      is_read ? (gssize)(array->count * sizeof *numbers) : 0);
    return is_read;
}

bool checkpoint_load(const Safetensors *file, const Engine *engine, Record *record,
                     GError **error) {
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    size_t steps = record->steps_done = record->steps_resumed =
        safetensors_find(file, LOSSES)->count;
    Array losses = {.rank = 1, .shape = {steps}, .count = steps};
    bool is_read = load_tensor(file, LOSSES, &losses, record->losses, hash, error);
    for (size_t slot = 0; is_read && slot < engine->signature.array_count; slot++) {
        const Array *array = &engine->signature.arrays[slot];
        g_autofree char *name = g_strdup_printf("slot.%zu", slot);
        is_read = !array->written ||
                  load_tensor(file, name, array, engine_floats(engine, slot), hash, error);
    }
    return is_read &&
           (g_str_equal(g_checksum_get_string(hash), json_text(file->metadata, "sha256")) ||
            error_set(error, "%s is damaged: its numbers do not match its hash", file->path));
}

bool checkpoint_save(const Checkpoint *checkpoint, const Engine *engine, const Record *record,
                     GError **error) {
    SafetensorsDraft draft = safetensors_draft();
    safetensors_add(&draft, LOSSES, 1, &record->steps_done, record->losses);
    for (size_t slot = 0; slot < engine->signature.array_count; slot++) {
        const Array *array = &engine->signature.arrays[slot];
        g_autofree char *name = g_strdup_printf("slot.%zu", slot);
        if (array->written) {
            safetensors_add(&draft, name, array->rank, array->shape, engine_floats(engine, slot));
        }
    }
    g_autofree char *hash = g_compute_checksum_for_data(
        G_CHECKSUM_SHA256, (const guchar *)draft.data->str, draft.data->len);
    cJSON_AddStringToObject(draft.metadata, FORMAT_KEY, FORMAT);
    cJSON_AddStringToObject(draft.metadata, "settings", checkpoint->settings);
    cJSON_AddStringToObject(draft.metadata, "text", checkpoint->text_hash);
    cJSON_AddStringToObject(draft.metadata, "sha256", hash);
    return safetensors_save(&draft, checkpoint->path, error);
}
