// Loads the library, gives its plan arrays to work on, and writes them out again.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "emulator.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum { MOST_NAMES = 1 << 16, LEAST_GAP = 1 << 20, FIRST_VARIABLE = 4 };

Machine machine;

static struct {
    Region arrays[MOST_NAMES];
    int counters[MOST_NAMES];
    int array_count;
    uint32_t sectors;
    FILE *input;
} plan;

void *memory_reserve(size_t bytes) {
    void *memory =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    require(memory != MAP_FAILED, "mmap");
    return memory;
}

void uirlab_declare(const char *name, size_t element_bytes, size_t count, bool is_scratch) {
    // With wide gaps, a stray index lands outside every array, and nearest to its own.
    size_t bytes = element_bytes * count, gap = (bytes / LEAST_GAP + 1) * LEAST_GAP * 4;
    unsigned shift = element_bytes == WORD_BYTES ? 2 : 0;
    Region *array = &plan.arrays[plan.array_count++];
    *array = (Region){.start = (char *)memory_reserve(gap + bytes + gap) + gap,
                      .bytes = bytes,
                      .shadow = memory_reserve(count * sizeof(Shadow)),
                      .shift = shift,
                      .grain = shift,
                      .starts_unset = is_scratch,
                      .first_unit = plan.sectors,
                      .name = name};
    plan.sectors += (uint32_t)(bytes / SECTOR_BYTES + 1);
    if (!is_scratch) {
        words_read(plan.input, array->start, element_bytes, count);
    }
    accesses_add_region(*array);
}

void *uirlab_array(int index) {
    return plan.arrays[index].start;
}

void uirlab_set_counter(int index, int value) {
    plan.counters[index] = value;
}

int uirlab_counter(int index) {
    return plan.counters[index];
}

static int add_segments(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    (void)context;
    for (int index = 0; object->dlpi_addr == machine.library && index < object->dlpi_phnum;
         index++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[index];
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W)) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            accesses_add_region((Region){.start = (char *)(machine.library + segment->p_vaddr),
                                         .bytes = segment->p_memsz,
                                         .space = SPACE_CONSTANT});
        }
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_X)) {
            accesses_allow_code(segment->p_vaddr + segment->p_memsz);
        }
    }
    return 0;
}

static void add_shared_variables(char *library, char **words) {
    for (uint32_t first_word = 0; words[0]; words += 3) {
        size_t bytes = strtoull(words[2], NULL, 16);
        accesses_add_region((Region){.start = library + strtoull(words[1], NULL, 16),
                                     .bytes = bytes,
                                     .shadow = memory_reserve(bytes * sizeof(Shadow)),
                                     .shift = 2,
                                     .grain = 2,
                                     .space = SPACE_SHARED,
                                     .starts_unset = true,
                                     .first_unit = first_word,
                                     .name = words[0]});
        first_word += (uint32_t)(bytes / WORD_BYTES / BANK_COUNT + 1) * BANK_COUNT;
    }
}

static void call(void *library, const char *symbol) {
    void (*function)(void);
    *(void **)&function = dlsym(library, symbol);
    require(function != NULL, symbol);
    function();
}

static void *load(const char *path, char **variables) {
    void *library = dlopen(path, RTLD_NOW);
    Dl_info found;
    if (!library || !dladdr(dlsym(library, "uirlab_plan"), &found)) {
        fprintf(stderr, "%s\n", dlerror());
        exit(EXIT_OWN_FAULT);
    }
    machine.library = (uintptr_t)found.dli_fbase;
    accesses_add_region((Region){
        .start = (char *)uirlab_places, .bytes = sizeof uirlab_places, .space = SPACE_CONSTANT});
    dl_iterate_phdr(add_segments, NULL);
    add_shared_variables(found.dli_fbase, variables);
    return library;
}

static void write_buffers(const char *path) {
    FILE *output = fopen(path, "wb");
    require(output != NULL, path);
    for (const Region *array = plan.arrays; array < plan.arrays + plan.array_count; array++) {
        if (!array->starts_unset) {
            words_write(output, array->start, (size_t)1 << array->shift,
                        array->bytes >> array->shift);
        }
    }
    require(fclose(output) == 0, path);
}

int main(int argc, char **argv) {
    require(argc >= FIRST_VARIABLE && (argc - FIRST_VARIABLE) % 3 == 0, "arguments");
    plan.input = fopen(argv[2], "rb");
    require(plan.input != NULL, argv[2]);
    void *library = load(argv[1], argv + FIRST_VARIABLE);
    call(library, "uirlab_arrays");
    clock_t start = clock();
    call(library, "uirlab_plan");
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    write_buffers(argv[3]);
    accesses_print_counts();
    printf("span %llu\nseconds %.6f\n", (unsigned long long)machine.span, seconds);
    return 0;
}
