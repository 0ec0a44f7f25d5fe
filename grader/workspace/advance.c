// Delivers the kit of every week so far, and takes away the given files that are in it no more.

#include "workspace/advance.h"

#include "workspace/deliver.h"

#include <glib/gstdio.h>
#include <stdio.h>

// Left in place, such a file would be built as one of the student's.
static void withdraw_given_files(Workspace *workspace, const Kit *kit) {
    for (cJSON *item = workspace->given->child, *next; item; item = next) {
        next = item->next;
        if (g_tree_lookup(kit->given, item->string)) {
            continue;
        }
        g_autofree char *path = workspace_path(workspace, item->string);
        g_autoptr(GBytes) present = contents_read(path, NULL);
        g_autofree char *hash = present ? contents_hash(present) : NULL;
        if (hash && g_strcmp0(hash, item->valuestring) == 0 && g_unlink(path) == 0) {
            g_autofree char *shown = workspace_shown_path(workspace, item->string);
            printf("Removed %s, which the course no longer gives.\n", shown);
        }
        cJSON_Delete(cJSON_DetachItemViaPointer(workspace->given, item));
    }
}

static void print_new_exercises(const Workspace *workspace, int old_week) {
    if (workspace->language->layered) {
        puts("Nothing that you wrote has changed. These have the new exercises:");
        g_auto(Kit) kit = kit_new();
        for (int week = old_week + 1; week <= workspace->week; week++) {
            kit_add_week(&kit, workspace, week, NULL);
        }
        FOR_EACH_FILE(file, kit.starting) {
            printf("  %s\n", file_path(file));
        }
    } else {
        puts("Nothing that you wrote has changed. The lab sheet says what to add.");
    }
    printf("`uirlab grade --week %d` still grades the week before.\n", workspace->week - 1);
}

bool advance_to(Workspace *workspace, int week, GError **error) {
    int old_week = workspace->week;
    workspace->week = week;
    g_auto(Kit) kit = kit_new();
    if (!kit_add_all(&kit, workspace, error)) {
        return false;
    }
    withdraw_given_files(workspace, &kit);
    if (!deliver(workspace, &kit, error)) {
        return false;
    }
    if (week > old_week) {
        print_new_exercises(workspace, old_week);
    } else {
        puts("Every given file that you have not edited is now as the course has it.");
    }
    return true;
}
