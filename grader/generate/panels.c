// The file is a stamp, which is a hash of all that it was made from, and then the weights. Its date
// is that of its last use.

#include "generate/panels.h"

#include "generate/safetensors.h"
#include "kernels/cache.h"
#include "support/files.h"
#include "support/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

#define FORMAT "1"

#define ROOM_FOR_OTHERS ((size_t)2 << 30) // in the cache, beside the newest model

enum { ALIGNMENT = 64, STAMP_BYTES = 32, WRITE_BYTES = 8 << 20 };

typedef struct {
    const Config *config;
    const Safetensors *source;
    GArray *weights;
    size_t panel;
    FILE *out;
} Conversion;

// The token table is also the last matrix, and some writers keep it only under that name.
static const Tensor *find_tensor(const Safetensors *source, const char *name) {
    g_autofree char *longer = g_strconcat("transformer.", name, NULL);
    const Tensor *tensor = safetensors_find(source, name);
    tensor = tensor ? tensor : safetensors_find(source, longer);
    return tensor || !g_str_equal(name, "wte.weight") ? tensor
                                                      : safetensors_find(source, "lm_head.weight");
}

static bool check_tensors(const Conversion *work, GError **error) {
    const Safetensors *source = work->source;
    for (guint index = 0; index < work->weights->len; index++) {
        const Weight *weight = &g_array_index(work->weights, Weight, index);
        const Tensor *tensor = find_tensor(source, weight->name);
        if (!tensor) {
            return error_set(error, "%s has no tensor %s, which config.json calls for",
                             source->path, weight->name);
        }
        if (!safetensors_expect(source, tensor, weight->rank, weight->shape, "config.json",
                                error)) {
            return false;
        }
    }
    g_autofree char *beyond = g_strdup_printf("h.%zu.ln_1.weight", work->config->layers);
    return !find_tensor(source, beyond) ||
           error_set(error, "%s has more layers than the %zu that config.json gives", source->path,
                     work->config->layers);
}

static void lay_out(Constants *constants, const Conversion *work) {
    constants->count = work->weights->len;
    constants->offsets = g_new0(size_t, constants->count);
    constants->bytes = ALIGNMENT;
    for (guint index = 0; index < work->weights->len; index++) {
        const Weight *weight = &g_array_index(work->weights, Weight, index);
        size_t rows = weight->layout == LAYOUT_TRANSPOSED_PANELS
                          ? config_padded_vocabulary(work->config)
                          : weight->shape[0];
        size_t bytes = rows * (weight->rank == 2 ? weight->shape[1] : 1) * sizeof(float);
        constants->offsets[index] = constants->bytes;
        constants->bytes += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }
}

// Elements past the tensor's end are zeros.
static bool read_finite(const Conversion *work, const Tensor *tensor, size_t first, size_t count,
                        float *numbers, GError **error) {
    size_t present = MIN(count, tensor->count - first);
    memset(numbers + present, 0, (count - present) * sizeof(float));
    if (!safetensors_read(work->source, tensor, first, present, numbers, error)) {
        return false;
    }
    int flaws = 0;
    for (size_t index = 0; index < present; index++) {
        flaws |= !isfinite(numbers[index]);
    }
    return !flaws || error_set(error, "%s is damaged: %s holds NaN or infinity", work->source->path,
                               tensor->name);
}

// From [out, in], a panel's rows at a time, since this is by far the largest tensor.
static bool write_transposed(const Conversion *work, const Tensor *tensor, GError **error) {
    size_t in = tensor->shape[1], count = work->panel * in;
    float *rows = g_new(float, 2 * count), *panel = rows + count;
    size_t first = 0;
    for (; first < tensor->count && read_finite(work, tensor, first, count, rows, error);
         first += count) {
        for (size_t k = 0; k < in; k++) {
            for (size_t column = 0; column < work->panel; column++) {
                panel[k * work->panel + column] = rows[column * in + k];
            }
        }
        fwrite(panel, sizeof(float), count, work->out);
    }
    g_free(rows);
    return first >= tensor->count;
}

static bool write_weight(const Conversion *work, const Weight *weight, GError **error) {
    const Tensor *tensor = find_tensor(work->source, weight->name);
    if (weight->layout == LAYOUT_TRANSPOSED_PANELS) {
        return write_transposed(work, tensor, error);
    }
    g_autofree float *numbers = g_new(float, tensor->count);
    if (!read_finite(work, tensor, 0, tensor->count, numbers, error)) {
        return false;
    }
    // A plain tensor is one panel of one row.
    size_t columns = weight->layout == LAYOUT_PANELS ? weight->shape[1] : tensor->count;
    size_t panel = weight->layout == LAYOUT_PANELS ? work->panel : tensor->count;
    for (size_t column = 0; column < columns; column += panel) {
        for (size_t at = column; at < tensor->count; at += columns) {
            fwrite(numbers + at, sizeof(float), panel, work->out);
        }
    }
    return true;
}

static void pad_to(FILE *out, size_t offset) {
    for (long at = ftell(out); at >= 0 && (size_t)at < offset && fputc(0, out) != EOF; at++) {
    }
}

static bool write_weights(const Conversion *work, const Constants *constants, const char *stamp,
                          GError **error) {
    fwrite(stamp, 1, STAMP_BYTES, work->out);
    for (guint index = 0; index < work->weights->len && !ferror(work->out); index++) {
        pad_to(work->out, constants->offsets[index]);
        if (interrupt_signal()) {
            return error_set(error, "interrupted");
        }
        if (!write_weight(work, &g_array_index(work->weights, Weight, index), error)) {
            return false;
        }
    }
    pad_to(work->out, constants->bytes);
    return true;
}

static bool cannot_write(const char *path, GError **error) {
    return error_set(error, "cannot write %s: %s; UIRLAB_CACHE chooses another folder", path,
                     g_strerror(errno));
}

// The file gets its name only once it is whole and on the disk.
static bool convert(Conversion *work, const Constants *constants, const char *path,
                    const char *stamp, GError **error) {
    g_autofree char *partial = g_strconcat(path, ".XXXXXX", NULL);
    int descriptor = g_mkstemp_full(partial, O_WRONLY | O_CLOEXEC, 0600);
    if (descriptor < 0) {
        return cannot_write(path, error);
    }
    char *buffer = g_malloc(WRITE_BYTES); // large writes let the system use large pages
    work->out = fdopen(descriptor, "w");
    setvbuf(work->out, buffer, _IOFBF, WRITE_BYTES);
    bool is_done = write_weights(work, constants, stamp, error) &&
                   ((fflush(work->out) == 0 && !ferror(work->out) && fsync(descriptor) == 0 &&
                     g_rename(partial, path) == 0) ||
                    cannot_write(path, error));
    fclose(work->out);
    g_free(buffer);
    g_unlink(partial);
    return is_done;
}

// Any change to a file changes its ctime, even one that keeps its size and puts its date back.
static char *make_stamp(const Conversion *work) {
    struct stat status = {0};
    fstat(work->source->descriptor, &status);
    int64_t facts[] = {status.st_size, (int64_t)status.st_ino, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec, (int64_t)work->panel};
    return cache_key("panels", facts, sizeof facts);
}

static bool open_if_current(Constants *constants, const char *path, const char *stamp) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    char found[STAMP_BYTES];
    if (read(descriptor, found, sizeof found) != sizeof found ||
        memcmp(found, stamp, sizeof found) != 0 ||
        lseek(descriptor, 0, SEEK_END) != (off_t)constants->bytes) {
        close(descriptor);
        return false;
    }
    futimens(descriptor, NULL);
    constants->descriptor = descriptor;
    return true;
}

static bool open_converted(Conversion *work, Constants *constants, const char *folder,
                           GError **error) {
    g_autofree char *cache = files_cache_folder("weights-format-" FORMAT);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = cache_key("folder", absolute, strlen(absolute));
    g_autofree char *path = g_build_filename(cache, name, NULL);
    g_autofree char *stamp = make_stamp(work);
    if (open_if_current(constants, path, stamp)) {
        return true;
    }
    // Room is made first, in case the disk is nearly full.
    g_mkdir_with_parents(cache, 0700);
    cache_prune(cache, ROOM_FOR_OTHERS);
    return convert(work, constants, path, stamp, error) &&
           (open_if_current(constants, path, stamp) ||
            error_set(error, "another run has just replaced %s; try again", path));
}

bool panels_open(Constants *constants, const char *folder, const Config *config, GError **error) {
    *constants = (Constants){0};
    g_autofree char *path = g_build_filename(folder, "model.safetensors", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return error_set(
            error, "there is no %s; weights in shards or in pytorch_model.bin are not read", path);
    }
    g_autoptr(Safetensors) source = safetensors_open(path, error);
    g_autoptr(GArray) weights = config_weights(config);
    Conversion work = {config, source, weights, .panel = config_panel(config)};
    if (!source || !check_tensors(&work, error)) {
        return false;
    }
    lay_out(constants, &work);
    return open_converted(&work, constants, folder, error);
}

void panels_close(Constants *constants) {
    if (constants->descriptor > 0) {
        close(constants->descriptor);
    }
    g_free(constants->offsets);
}
