// Labelled images, read from the four idx files that MNIST and Fashion-MNIST come as.

#ifndef TRAIN_DATASET_H
#define TRAIN_DATASET_H

#include <glib.h>
#include <stdbool.h>

enum { CLASS_COUNT = 10 };

typedef struct {
    size_t count, pixel_count; // images, and pixels in each; both at least 1
    guint8 *pixels;            // [count, pixel_count]
    guint8 *labels;            // [count], each less than CLASS_COUNT
} Examples;

typedef struct {
    Examples training, test; // with images of one size
} Dataset;

// Reads the files in `folder`, compressed or not. NULL means where Debian puts Fashion-MNIST. An
// error names the file at fault. Free the data set in either case.
bool dataset_read(Dataset *dataset, const char *folder, GError **error);
void dataset_free(Dataset *dataset);

#endif
