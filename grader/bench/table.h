// What `uirlab bench` prints.

#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "bench/machine.h"
#include "bench/rates.h"

#include <stdio.h>

// `rates` is an array of Rate.
void table_print(const GArray *rates, const Machine *machine, FILE *stream);

#endif
