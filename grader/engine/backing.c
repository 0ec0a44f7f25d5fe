// From the options to the two compilers, and from a run's result to its exit status.

#include "engine/backing.h"

#include "commands/commands.h"
#include "commands/options.h"
#include "support/files.h"
#include "support/interrupt.h"

bool backing_open(Backing *backing, const BackingOptions *options, int week, GError **error) {
    *backing = (Backing){.checks = options->check};
    if (options->reference && (options->compiler || options->folder)) {
        return error_set(error, "--reference goes with neither DIR nor --compiler");
    }
    const Course *course = backing->course = course_open(error);
    if (!course) {
        return false;
    }
    int last = MAX(course_last_week(course)->number, FIRST_TRAINING_WEEK);
    uint64_t asked = 0, threads = g_get_num_processors();
    if (!options_number("--week", options->week, FIRST_TRAINING_WEEK, (uint64_t)last, &asked,
                        error) ||
        !options_number("-j", options->threads, 1, OPTIONS_MOST_JOBS, &threads, error) ||
        !(backing->folder = files_temporary_folder(error))) {
        return false;
    }
    backing->threads = (int)threads;
    GradeOptions reference = {.compiler = course->reference};
    GradeOptions chosen = {.folder = options->folder,
                           .compiler = options->reference ? reference.compiler : options->compiler,
                           .week = (int)asked,
                           .jobs = backing->threads};
    week = week == LATEST_WEEK ? last : week;
    return compiler_find(&backing->compiler, course, chosen, week, backing->folder, error) &&
           compiler_find(&backing->reference, course, reference, week, backing->folder, error);
}

void backing_close(Backing *backing) {
    compiler_close(&backing->compiler);
    compiler_close(&backing->reference);
    if (backing->folder) {
        files_remove(backing->folder);
    }
    g_free(backing->folder);
    g_clear_pointer(&backing->course, course_free);
}

int backing_conclude(const Result *result, FILE *stream, GError **error) {
    if (result->status == STATUS_PASS) {
        return EXIT_PASSED;
    }
    g_autofree char *message = result_message(result);
    if (!status_is_failure(result->status) || interrupt_signal()) {
        error_set(error, "%s", interrupt_signal() ? "interrupted" : message);
        return EXIT_TROUBLE;
    }
    fprintf(stream, "\n%s: %s\n", status_name(result->status), message);
    return EXIT_FAILED;
}

const char *backing_assurance(const Backing *backing) {
    if (backing->checks) {
        return ", equal to the reference's after every step";
    }
    return backing->compiler.is_reference ? "" : " (--check compares them with the reference's)";
}
