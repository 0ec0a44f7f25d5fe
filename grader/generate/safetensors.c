// Reads and writes safetensors files. Nothing in a header is believed until it has been checked.

#include "generate/safetensors.h"

#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); // as the files are

#define METADATA "__metadata__"
#define LARGEST_NUMBER 0x1p53 // that JSON's doubles hold exactly

enum { LENGTH_BYTES = sizeof(uint64_t), LONGEST_HEADER = 16 << 20 };

static const char *const float_dtypes[] = {"F32", "F16", "BF16", NULL};

static bool read_bytes(const Safetensors *file, size_t offset, size_t count, void *bytes,
                       GError **error) {
    for (size_t done = 0; done < count;) {
        ssize_t got =
            pread(file->descriptor, (char *)bytes + done, count - done, (off_t)(offset + done));
        if (got <= 0) {
            return error_set(error, "cannot read %s: %s", file->path,
                             got == 0 ? "it is truncated" : g_strerror(errno));
        }
        done += (size_t)got;
    }
    return true;
}

// Returns how many whole numbers a JSON array holds, or -1 if it is anything else.
static int read_numbers(const cJSON *array, int most, size_t *numbers) {
    int count = 0;
    const cJSON *item;
    cJSON_ArrayForEach(item, array) {
        double value = cJSON_GetNumberValue(item);
        if (count == most || !(value >= 0 && value <= LARGEST_NUMBER) ||
            value != (double)(size_t)value) {
            return -1;
        }
        numbers[count++] = (size_t)value;
    }
    return cJSON_IsArray(array) ? count : -1;
}

static bool add_tensor(Safetensors *file, const cJSON *entry, size_t data_start, GError **error) {
    Tensor tensor = {entry->string, json_string(entry, "dtype"), .count = 1};
    tensor.rank = read_numbers(json_field(entry, "shape"), MOST_AXES, tensor.shape);
    size_t ends[2];
    bool is_sound = tensor.dtype && tensor.rank >= 0 &&
                    read_numbers(json_field(entry, "data_offsets"), 2, ends) == 2 &&
                    ends[0] <= ends[1];
    for (int axis = 0; is_sound && axis < tensor.rank; axis++) {
        is_sound = g_size_checked_mul(&tensor.count, tensor.count, tensor.shape[axis]);
    }
    if (!is_sound) {
        return error_set(error, "%s is damaged: %s lacks a valid dtype, shape or data_offsets",
                         file->path, tensor.name);
    }
    tensor.offset = data_start + ends[0];
    tensor.bytes = ends[1] - ends[0];
    g_array_append_val(file->tensors, tensor);
    return true;
}

static int by_place(const void *left, const void *right) {
    const Tensor *a = left, *b = right;
    return a->offset != b->offset ? (a->offset < b->offset ? -1 : 1)
                                  : (a->bytes > 0) - (b->bytes > 0);
}

static bool check_places(const Safetensors *file, size_t data_start, size_t size, GError **error) {
    g_array_sort(file->tensors, by_place);
    size_t end = data_start;
    for (guint index = 0; index < file->tensors->len; index++) {
        const Tensor *tensor = &g_array_index(file->tensors, Tensor, index);
        if (tensor->offset != end) {
            return error_set(error, "%s is inconsistent: %s %s the tensor before it", file->path,
                             tensor->name,
                             tensor->offset < end ? "overlaps" : "leaves a gap after");
        }
        end += tensor->bytes;
    }
    return end == size ||
           error_set(error, "%s is %s: it has %zu bytes, and its header describes %zu", file->path,
                     size < end ? "truncated" : "too long", size, end);
}

// Returns where the data starts, or 0.
static size_t read_header(Safetensors *file, size_t size, GError **error) {
    struct {
        uint64_t length;
        char opener;
    } front;
    if (!read_bytes(file, 0, LENGTH_BYTES + 1, &front, error)) {
        return 0;
    }
    if (memcmp(&front, "version h", LENGTH_BYTES + 1) == 0) {
        return error_set(error, "%s is a Git LFS pointer; `git lfs pull` fetches the real file",
                         file->path);
    }
    if (front.opener != '{' || front.length > LONGEST_HEADER) {
        return error_set(error, "%s is not a safetensors file", file->path);
    }
    if (front.length > size - LENGTH_BYTES) {
        return error_set(error, "%s is truncated: it ends inside its header", file->path);
    }
    g_autofree char *text = g_malloc0(front.length + 1);
    if (!read_bytes(file, LENGTH_BYTES, front.length, text, error)) {
        return 0;
    }
    file->header = json_parse(file->path, text, NULL);
    return file->header
               ? LENGTH_BYTES + front.length
               : error_set(error, "%s is damaged: its header is not valid JSON", file->path);
}

static bool read_layout(Safetensors *file, GError **error) {
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0) {
        return error_set(error, "cannot read %s: %s", file->path, g_strerror(errno));
    }
    size_t data_start = read_header(file, (size_t)status.st_size, error);
    if (data_start == 0) {
        return false;
    }
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *entry;
    cJSON_ArrayForEach(entry, file->header) {
        if (!g_hash_table_add(names, entry->string)) {
            return error_set(error, "%s is damaged: it has %s twice", file->path, entry->string);
        }
        if (g_str_equal(entry->string, METADATA)) {
            file->metadata = entry;
        } else if (!add_tensor(file, entry, data_start, error)) {
            return false;
        }
    }
    return check_places(file, data_start, (size_t)status.st_size, error);
}

Safetensors *safetensors_open(const char *path, GError **error) {
    Safetensors *file = g_new0(Safetensors, 1);
    file->path = g_strdup(path);
    file->tensors = g_array_new(FALSE, FALSE, sizeof(Tensor));
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (!read_layout(file, error)) {
        g_clear_pointer(&file, safetensors_close);
    }
    return file;
}

void safetensors_close(Safetensors *file) {
    if (file->descriptor >= 0) {
        close(file->descriptor);
    }
    g_array_unref(file->tensors);
    cJSON_Delete(file->header);
    g_free(file->path);
    g_free(file);
}

const Tensor *safetensors_find(const Safetensors *file, const char *name) {
    for (guint index = 0; index < file->tensors->len; index++) {
        const Tensor *tensor = &g_array_index(file->tensors, Tensor, index);
        if (g_str_equal(tensor->name, name)) {
            return tensor;
        }
    }
    return NULL;
}

static char *describe_shape(int rank, const size_t *shape) {
    GString *text = g_string_new("[");
    for (int axis = 0; axis < rank; axis++) {
        g_string_append_printf(text, "%s%zu", axis > 0 ? ", " : "", shape[axis]);
    }
    return g_string_free(g_string_append_c(text, ']'), FALSE);
}

static size_t element_bytes(const Tensor *tensor) {
    return g_str_equal(tensor->dtype, "F32") ? sizeof(float) : sizeof(uint16_t);
}

bool safetensors_expect(const Safetensors *file, const Tensor *tensor, int rank,
                        const size_t *shape, const char *source, GError **error) {
    g_autofree char *found = describe_shape(tensor->rank, tensor->shape);
    g_autofree char *wanted = describe_shape(rank, shape);
    if (!g_strv_contains(float_dtypes, tensor->dtype)) {
        return error_set(error, "%s: %s has the dtype %s, and only F32, F16 and BF16 are supported",
                         file->path, tensor->name, tensor->dtype);
    }
    size_t size = element_bytes(tensor);
    if (tensor->bytes % size != 0 || tensor->bytes / size != tensor->count) {
        return error_set(error, "%s is inconsistent: %s has the shape %s, but %zu bytes",
                         file->path, tensor->name, found, tensor->bytes);
    }
    return g_str_equal(found, wanted) ||
           error_set(error, "%s: %s has the shape %s, but %s needs %s", file->path, tensor->name,
                     found, source, wanted);
}

// F16 is a sign, 5 bits of exponent with a bias of 15, and 10 bits of fraction.
static float widen_f16(uint32_t bits) {
    uint32_t sign = bits >> 15, exponent = bits >> 10 & 0x1f, fraction = bits & 0x3ff;
    if (exponent == 0) {
        return (float)fraction * (sign ? -0x1p-24f : 0x1p-24f);
    }
    exponent = exponent == 0x1f ? 0xff : exponent - 15 + 127;
    return bits_as_float(sign << 31 | exponent << 23 | fraction << 13);
}

// BF16 is the upper half of an f32.
static float widen_bf16(uint32_t bits) {
    return bits_as_float(bits << 16);
}

bool safetensors_read(const Safetensors *file, const Tensor *tensor, size_t first, size_t count,
                      float *numbers, GError **error) {
    size_t size = element_bytes(tensor), offset = tensor->offset + first * size;
    if (size == sizeof(float)) {
        return read_bytes(file, offset, count * size, numbers, error);
    }
    uint16_t *halves = g_new0(uint16_t, count);
    bool is_read = read_bytes(file, offset, count * size, halves, error);
    bool is_f16 = g_str_equal(tensor->dtype, "F16");
    for (size_t index = 0; index < count; index++) {
        numbers[index] = is_f16 ? widen_f16(halves[index]) : widen_bf16(halves[index]);
    }
    g_free(halves);
    return is_read;
}

SafetensorsDraft safetensors_draft(void) {
    cJSON *header = cJSON_CreateObject();
    return (SafetensorsDraft){header, cJSON_AddObjectToObject(header, METADATA),
                              g_string_new(NULL)};
}

static void add_numbers(cJSON *entry, const char *key, int count, const size_t *numbers) {
    cJSON *array = cJSON_AddArrayToObject(entry, key);
    for (int index = 0; index < count; index++) {
        cJSON_AddItemToArray(array, cJSON_CreateNumber((double)numbers[index]));
    }
}

void safetensors_add(SafetensorsDraft *draft, const char *name, int rank, const size_t *shape,
                     const float *numbers) {
    size_t bytes = sizeof(float);
    for (int axis = 0; axis < rank; axis++) {
        bytes *= shape[axis];
    }
    cJSON *entry = cJSON_AddObjectToObject(draft->header, name);
    cJSON_AddStringToObject(entry, "dtype", "F32");
    add_numbers(entry, "shape", rank, shape);
    add_numbers(entry, "data_offsets", 2, (size_t[]){draft->data->len, draft->data->len + bytes});
    g_string_append_len(draft->data, (const char *)numbers, (gssize)bytes);
}

bool safetensors_save(SafetensorsDraft *draft, const char *path, GError **error) {
    char *printed = cJSON_PrintUnformatted(draft->header);
    uint64_t length = (strlen(printed) + LENGTH_BYTES - 1) / LENGTH_BYTES * LENGTH_BYTES;
    g_autoptr(GString) whole = g_string_new_len((const char *)&length, LENGTH_BYTES);
    g_string_append_printf(whole, "%-*s", (int)length, printed); // spaces align the data
    g_string_append_len(whole, draft->data->str, (gssize)draft->data->len);
    cJSON_free(printed);
    cJSON_Delete(draft->header);
    g_string_free(draft->data, TRUE);
    return g_file_set_contents(path, whole->str, (gssize)whole->len, error);
}
