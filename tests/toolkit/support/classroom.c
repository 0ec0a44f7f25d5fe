// Helpers for the tests of `uirlab class`.

#include "support/classroom.h"

#include "confine/confine.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>

bool classroom_can_confine(void) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Confinement) trial = confinement_open(&(ConfineOptions){0}, &error);
    if (!trial) {
        printf("skipped: %s\n", error->message);
    }
    return trial != NULL;
}

const char *classroom_new(void) {
    const char *room = toolkit_path(toolkit_folder(), "Zoë's class");
    const char *week = graded_week(toolkit_path(room, "course"), "week01-a", "\"run\": 1000", "");
    toolkit_write(week, "run/add.uir", MATCH_PROGRAM);
    toolkit_write(week, "run/rejected_add.uir", REJECTED_PROGRAM);
    toolkit_write(week, "run/mul.uir", "%a = mul 2 3\n%t = assert %a 6\n");
    toolkit_write(week, "run/rejected_mul.uir", "%a = mul 2 true\n%t = assert %a 6\n");
    g_mkdir_with_parents(toolkit_path(room, "class"), 0700);
    return room;
}

const char *classroom_add_timed_week(const char *room) {
    const char *week = graded_week(toolkit_path(room, "course"), "week02-b", "\"timed\": 1000", "");
    toolkit_write(week, "timed/twice.uir",
                  "%a = buffer 1 slot=0 dtype=i32\n%b = buffer 1 slot=1 dtype=i32\n"
                  "%s = store (index %b 0) (xor (load (index %a 0)) 5)\n");
    return "if [ $1 = render ]; then\n"
           "    echo 'void kernel(int *a, int *b) { *b = *a ^ 5; }'; exit\n"
           "fi\n" RIGHT_SCRIPT;
}

void classroom_submit(const char *room, const char *folder, const char *body) {
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, folder, -1);
    g_autofree char *text = g_strdup_printf("#!/bin/sh\n%s\n# %s\n", body, name);
    toolkit_write_script(toolkit_path(room, folder), "compile", text);
}

void classroom_policy(const char *room, const char *members) {
    g_autofree char *text = g_strdelimit(g_strdup_printf("{'format': 1, %s}", members), "'", '"');
    toolkit_write(room, "policy.json", text);
}

const char *classroom_read(const char *room, const char *path) {
    g_autofree char *text = toolkit_read(toolkit_path(room, path));
    return g_intern_string(text);
}

static void add_member(struct archive *archive, const char *path, const char *text) {
    struct archive_entry *entry = archive_entry_new();
    bool is_link = g_str_equal(text, "<link>"), is_device = g_str_equal(text, "<device>");
    size_t length = is_link || is_device ? 0 : strlen(text);
    archive_entry_copy_pathname(entry, path);
    archive_entry_set_mode(entry, (is_link ? AE_IFLNK : is_device ? AE_IFCHR : AE_IFREG) | 0644);
    archive_entry_copy_symlink(entry, is_link ? "elsewhere" : NULL);
    archive_entry_set_size(entry, (la_int64_t)length);
    assert_true(archive_write_header(archive, entry) >= ARCHIVE_WARN);
    assert_int_equal(archive_write_data(archive, text, length), length);
    archive_entry_free(entry);
}

void classroom_archive(const char *room, const char *name, const char *const *members) {
    struct archive *archive = archive_write_new();
    archive_write_set_format_by_name(archive, g_str_has_suffix(name, ".tar") ? "pax" : "zip");
    assert_int_equal(archive_write_open_filename(archive, toolkit_path(room, name)), ARCHIVE_OK);
    for (; *members; members += 2) {
        add_member(archive, members[0], members[1]);
    }
    assert_int_equal(archive_write_free(archive), ARCHIVE_OK);
}
