// From a rendered kernel to its results. The contracts are in runtime.h.
#include "runtime.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "integers.h"
#include "render_c.h"

// A bool is one byte, and the others are four.
static const char print_function[] =
    "\n#include <stdio.h>\n#include <string.h>\n\n"
    "static void print(int slot, const void *array, size_t bytes, size_t element_size) {\n"
    "    for (const char *at = array; at < (const char *)array + bytes; at += element_size) {\n"
    "        uint32_t bits = (uint32_t)*at;\n"
    "        if (element_size == sizeof bits) memcpy(&bits, at, sizeof bits);\n"
    "        printf(\"%d %08x\\n\", slot, (unsigned)bits);\n"
    "    }\n"
    "}\n\n";

// Exercise 2.12: generate main.
void runtime_write_main(const Program *program, Text *out) {
    Text arguments = text_new(out->arena), prints = text_new(out->arena);
    text_print(out, "%s", print_function);
    for (int i = 0; i < program->parameters.count; i++) {
        const Array *array = program->parameters.items[i];
        const char *name = array->name;
        text_print(out, "static _Alignas(64) %s %s[%" PRId64 "] = %s;\n", c_type(array->dtype),
                   name, array->count, array->contents ? c_initialiser(out->arena, array) : "{0}");
        text_print(&arguments, "%s%s", i > 0 ? ", " : "", name);
        text_print(&prints, "    print(%" PRId32 ", %s, sizeof %s, sizeof *%s);\n", array->slot,
                   name, name, name);
    }
    text_print(out, "\nint main(void) {\n    kernel(%s);\n%s    return 0;\n}\n", arguments.data,
               prints.data);
}

// Exercise 2.13: read one array back.
bool runtime_read_slot(const char **cursor, int32_t slot, int64_t count, int32_t *elements) {
    char prefix[16];
    size_t length = (size_t)snprintf(prefix, sizeof prefix, "%" PRId32 " ", slot);
    for (int64_t i = 0; i < count; i++) {
        const char *line = *cursor + strspn(*cursor, "\r\n");
        if (strncmp(line, prefix, length) != 0) {
            return false;
        }
        const char *digits = line + length;
        if (strspn(digits, "0123456789abcdefABCDEF") != 8 || strcspn(digits, "\r\n") != 8) {
            return false;
        }
        elements[i] = integer_wrap(strtoll(digits, NULL, 16));
        *cursor = digits + 8;
    }
    return true;
}

static const char *execute_in(const char *folder, Text source, const char *const *const *commands,
                              Text *output) {
    if (!folder_write(folder, RUNTIME_SOURCE_NAME, source)) {
        return text_format(source.arena, "cannot write in %s: %s", folder, strerror(errno));
    }
    const char *error = NULL;
    for (int i = 0; !error && commands[i]; i++) {
        Text unwanted = text_new(source.arena);
        Text *printed = commands[i + 1] ? &unwanted : output;
        ProcessResult result =
            process_run(commands[i], folder, RUNTIME_LIMIT_MILLISECONDS, printed);
        error = runtime_failure(commands[i][0], result, *printed);
    }
    return error;
}

// Exercise 2.15: build and run in a folder that is always removed.
const char *runtime_execute(Text source, const char *const *const *commands, Text *output) {
    interrupt_defer();
    const char *folder = folder_create(source.arena);
    const char *error = NULL;
    if (folder) {
        error = execute_in(folder, source, commands, output);
        folder_remove(folder);
    } else {
        error = text_format(source.arena, "cannot make a folder under TMPDIR: %s", strerror(errno));
    }
    interrupt_resume();
    return error;
}
