// The safetensors format: the header's length in eight bytes, a JSON header that gives each
// tensor's dtype, shape and place, and then the tensors' bytes.

#ifndef GENERATE_SAFETENSORS_H
#define GENERATE_SAFETENSORS_H

#include "support/bits.h"
#include "support/json_file.h"

typedef struct {
    const char *name, *dtype; // such as "F32"
    int rank;
    size_t shape[MOST_AXES];
    size_t count;         // of elements
    size_t offset, bytes; // in the file
} Tensor;

typedef struct {
    char *path;
    int descriptor;
    const cJSON *metadata; // an object of strings, or NULL
    GArray *tensors;       // of Tensor, in the file's order
    cJSON *header;
} Safetensors;

// Reads the header, and checks that the tensors fill the rest of the file exactly. NULL on failure.
Safetensors *safetensors_open(const char *path, GError **error);
void safetensors_close(Safetensors *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Safetensors, safetensors_close)

// The tensor of that name, or NULL.
const Tensor *safetensors_find(const Safetensors *file, const char *name);

// Whether a tensor is F32, F16 or BF16, and has that shape. `source` is what asks for the shape:
// "config.json".
bool safetensors_expect(const Safetensors *file, const Tensor *tensor, int rank,
                        const size_t *shape, const char *source, GError **error);

// Reads `count` elements of such a tensor, from element `first` on. All widen to f32 exactly.
bool safetensors_read(const Safetensors *file, const Tensor *tensor, size_t first, size_t count,
                      float *numbers, GError **error);

// A file that is being put together in memory.
typedef struct {
    cJSON *header;
    cJSON *metadata; // for the caller to add strings to
    GString *data;
} SafetensorsDraft;

SafetensorsDraft safetensors_draft(void);
void safetensors_add(SafetensorsDraft *draft, const char *name, int rank, const size_t *shape,
                     const float *numbers);

// Replaces the file in one step, and frees the draft.
bool safetensors_save(SafetensorsDraft *draft, const char *path, GError **error);

#endif
