// An idx file is two zero bytes, an element type, a rank, each axis's length in four bytes with
// the highest first, and then the elements.

#include "train/dataset.h"

#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

#define DEBIAN_FOLDER "/usr/share/datasets/fashion-mnist"

enum { UNSIGNED_BYTES = 0x08, MOST_MEBIBYTES = 512, MOST_PIXELS = 16384 };

typedef struct {
    char *path;
    size_t count, item_size; // the first axis's length, and the product of the others'
    guint8 *elements;
} Idx;

static void idx_clear(Idx *idx) {
    g_free(idx->path);
    g_free(idx->elements);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Idx, idx_clear)

// Takes over the bytes of `contents` if they are sound.
static bool parse(Idx *idx, Output *contents, size_t rank, GError **error) {
    const guint8 *bytes = (const guint8 *)contents->bytes;
    const guint8 magic[] = {0, 0, UNSIGNED_BYTES, (guint8)rank};
    size_t header_size = sizeof magic + rank * sizeof(guint32);
    if (contents->length < header_size || memcmp(bytes, magic, sizeof magic) != 0) {
        return error_set(error, "%s is not an idx file of %s", idx->path,
                         rank == 1 ? "labels" : "images");
    }
    guint32 lengths[] = {1, 1, 1};
    for (size_t axis = 0; axis < rank; axis++) {
        memcpy(&lengths[axis], bytes + sizeof magic + axis * sizeof(guint32), sizeof(guint32));
        lengths[axis] = GUINT32_FROM_BE(lengths[axis]);
    }
    guint64 item_size = (guint64)lengths[1] * lengths[2];
    if (lengths[0] == 0 || item_size == 0) {
        return error_set(error, "%s holds nothing", idx->path);
    }
    if (item_size > MOST_PIXELS) {
        return error_set(error, "%s has images of more than %d pixels", idx->path, MOST_PIXELS);
    }
    guint64 promised = lengths[0] * item_size, found = contents->length - header_size;
    if (found != promised) {
        return error_set(error,
                         "%s is too %s: its header promises %" G_GUINT64_FORMAT
                         " bytes of data, and it has %" G_GUINT64_FORMAT,
                         idx->path, found < promised ? "short" : "long", promised, found);
    }
    idx->count = lengths[0];
    idx->item_size = item_size;
    idx->elements = memmove(g_steal_pointer(&contents->bytes), bytes + header_size, found);
    return true;
}

static bool explain_gzip(const Process *gzip, const char *path, GError **error) {
    if (gzip->end == PROCESS_OUTPUT) {
        return error_set(error, "%s holds more than %d MiB", path, MOST_MEBIBYTES);
    }
    if (gzip->end == PROCESS_EXITED) {
        g_autofree char *complaint = text_excerpt(gzip->err.bytes, gzip->err.length);
        return error_set(error, "%s is damaged or unreadable (%s)", path, g_strstrip(complaint));
    }
    g_autofree char *how = process_describe(gzip);
    return error_set(error, "cannot read %s: gzip %s", path, how);
}

static bool read_idx(Idx *idx, const char *folder, const char *name, size_t rank, GError **error) {
    g_autofree char *plain = g_build_filename(folder, name, NULL);
    bool is_plain = g_file_test(plain, G_FILE_TEST_IS_REGULAR);
    idx->path = g_strconcat(plain, is_plain ? "" : ".gz", NULL);
    if (!g_file_test(idx->path, G_FILE_TEST_IS_REGULAR)) {
        return error_set(error, "%s is missing", idx->path);
    }
    // With -f, gzip passes on a file that is not compressed.
    Process gzip = process_run(&(ProcessSpec){
        .arguments = (const char *const[]){"gzip", "-dcf", "--", idx->path, NULL},
        .limits = {.seconds = 60, .memory = 256 * MEBIBYTE, .output = MOST_MEBIBYTES * MEBIBYTE},
    });
    bool is_read = process_succeeded(&gzip) ? parse(idx, &gzip.out, rank, error)
                                            : explain_gzip(&gzip, idx->path, error);
    process_free(&gzip);
    return is_read;
}

// `like`, unless NULL, holds images whose size these must have.
static bool read_examples(Examples *examples, const char *folder, const char *prefix,
                          const Examples *like, GError **error) {
    g_autofree char *images_name = g_strconcat(prefix, "-images-idx3-ubyte", NULL);
    g_autofree char *labels_name = g_strconcat(prefix, "-labels-idx1-ubyte", NULL);
    g_auto(Idx) images = {0};
    g_auto(Idx) labels = {0};
    if (!read_idx(&images, folder, images_name, 3, error) ||
        !read_idx(&labels, folder, labels_name, 1, error)) {
        return false;
    }
    if (like && images.item_size != like->pixel_count) {
        return error_set(error, "%s has images of %zu pixels, but those for training have %zu",
                         images.path, images.item_size, like->pixel_count);
    }
    if (labels.count != images.count) {
        return error_set(error, "%s has %zu labels, for %zu images", labels.path, labels.count,
                         images.count);
    }
    for (size_t index = 0; index < labels.count; index++) {
        if (labels.elements[index] >= CLASS_COUNT) {
            return error_set(error, "%s gives image %zu the label %d; labels go from 0 to %d",
                             labels.path, index, labels.elements[index], CLASS_COUNT - 1);
        }
    }
    *examples = (Examples){images.count, images.item_size, g_steal_pointer(&images.elements),
                           g_steal_pointer(&labels.elements)};
    return true;
}

bool dataset_read(Dataset *dataset, const char *folder, GError **error) {
    *dataset = (Dataset){0};
    const char *place = folder ? folder : DEBIAN_FOLDER;
    if (!g_file_test(place, G_FILE_TEST_IS_DIR)) {
        return error_set(error,
                         "there is no folder %s. On Debian and Ubuntu, `sudo apt-get install "
                         "dataset-fashion-mnist` installs Fashion-MNIST; elsewhere, give --data "
                         "a folder that holds its four idx files",
                         place);
    }
    return read_examples(&dataset->training, place, "train", NULL, error) &&
           read_examples(&dataset->test, place, "t10k", &dataset->training, error);
}

void dataset_free(Dataset *dataset) {
    g_free(dataset->training.pixels);
    g_free(dataset->training.labels);
    g_free(dataset->test.pixels);
    g_free(dataset->test.labels);
}
