// Finds each marker in a page, works out its block's text, and writes or compares it.

#include "course_tools/lessons.h"

#include "course_tools/bugs.h"
#include "course_tools/c_items.h"
#include "course_tools/markdown.h"
#include "support/files.h"
#include "support/text.h"

// A marker and its fenced block.
typedef struct {
    Material *material;
    FillOptions options;
    const Page *page;
    int marker; // the index of its line
    int opening,
        next; // the indexes of the fence and of the line after the block; equal if no block
    int indent;
    const char *argument;
    const char *old; // what the block holds now
} Block;

#define BLOCK_PROBLEM(block, ...)                                                                  \
    material_problem((block)->material, (block)->page->path, (block)->marker + 1, __VA_ARGS__)

static char *fill_file(const Block *block) {
    g_auto(GStrv) words = g_strsplit(block->argument, " ", 2);
    g_autofree char *relative = g_build_filename(block->page->folder, words[0], NULL);
    g_autofree char *path = g_canonicalize_filename(relative, block->material->root);
    g_autofree char *solutions = g_build_filename(block->material->root, "solutions/", NULL);
    if (g_str_has_prefix(path, solutions) || !material_has(path)) {
        BLOCK_PROBLEM(block, "%s %s", words[0],
                      g_str_has_prefix(path, solutions) ? "is a solution" : "does not exist");
        return NULL;
    }
    g_autofree char *text = material_read(block->material, relative);
    if (!text || !words[1]) {
        return g_steal_pointer(&text);
    }
    g_autoptr(GArray) items = c_items_split(text);
    const CItem *item = c_items_find(items, g_strstrip(words[1]));
    if (!item) {
        BLOCK_PROBLEM(block, "%s does not declare %s", words[0], words[1]);
        return NULL;
    }
    return g_strndup(item->comment, (size_t)(item->end - item->comment));
}

// A sample must succeed. It may be a timing, so it gets the real processor, and any GPU.
static char *run_command(const Block *block, bool is_sample) {
    enum { SHELL_CANNOT_RUN = 126 }; // from here up, the shell speaks: not found, or a signal
    g_autofree char *script = g_strconcat(
        "exec 2>&1\n", is_sample ? "unset UIR_CPU UIR_THREADS\n" : "export CUDA_VISIBLE_DEVICES=\n",
        block->argument, NULL);
    g_auto(Process) shell = material_run(block->material, block->page->folder, NULL,
                                         (const char *const[]){"sh", "-c", script, NULL});
    if (shell.end != PROCESS_EXITED || shell.code >= (is_sample ? 1 : SHELL_CANNOT_RUN)) {
        material_process_problem(block->material, block->page->path, block->marker + 1,
                                 "this command", &shell);
        return NULL;
    }
    g_autofree char *output = text_safe(shell.out.bytes, shell.out.length);
    return g_strdup_printf("$ %s\n%s", block->argument, output);
}

static char *fill_run(const Block *block) {
    return run_command(block, false);
}

static char *fill_sample(const Block *block) {
    g_autofree char *prompt = g_strdup_printf("$ %s\n", block->argument);
    bool keeps_old = g_str_has_prefix(block->old, prompt) && !block->options.with_samples;
    if (keeps_old && !block->options.only_check) {
        return g_strdup(block->old);
    }
    g_autofree char *fresh = run_command(block, true);
    return g_strdup(fresh && keeps_old ? block->old : fresh);
}

// "NAME" in a week's lessons, and "WEEK NAME" anywhere.
static char *fill_bug(const Block *block) {
    g_auto(GStrv) words = g_strsplit(block->argument, " ", 2);
    int week = words[1] ? (int)g_ascii_strtoll(words[0], NULL, 10)
                        : material_week_of(block->material, block->page->path);
    if (week < 1 || week > block->material->last_week) {
        BLOCK_PROBLEM(block, "say which week's bug this is, as in `bug: 2 NAME`");
        return NULL;
    }
    char *report = bugs_report(block->material, week, words[1] ? words[1] : words[0]);
    if (!report) {
        BLOCK_PROBLEM(block, "so this block cannot be filled");
    }
    return report;
}

static const struct {
    const char *marker;
    char *(*fill)(const Block *block); // NULL on failure
    const char *language;              // for a new fence; NULL for the file's own
} fillers[] = {
    {"file", fill_file, NULL},
    {"run", fill_run, "console"},
    {"sample", fill_sample, "console"},
    {"bug", fill_bug, "text"},
};

static void replace_all(char **text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *old = *text;
    *text = g_regex_replace(regex, old, -1, 0, replacement, 0, NULL);
}

static void replace_folder(char **text, const char *folder, const char *rest,
                           const char *replacement) {
    g_autofree char *literal = g_regex_escape_string(folder, -1);
    g_autofree char *pattern = g_strconcat("(?<![\\w.])", literal, rest, NULL);
    replace_all(text, pattern, replacement);
}

// Makes text the same on every machine: paths start at the top of the checkout, the grader's time
// and a kernel's stack are left out, and lines end cleanly. Takes `text`, and returns NULL on
// failure.
static char *portable(const Block *block, char *text) {
    g_autofree char *cache = files_cache_folder(NULL);
    replace_folder(&text, cache, "/\\S*/", "~/.cache/uirlab/.../");
    replace_folder(&text, block->material->programs, "/", "");
    replace_folder(&text, block->material->root, "/", "");
    replace_all(&text, "(: \\d+ passed.*) in [0-9.]+ s$", "\\1");
    replace_all(&text, "\\d+( bytes of scratch \\(\\d+ static, )\\d+", "...\\1...");
    replace_all(&text, "(came +)\\d+( bytes of machine code)", "\\1...\\2");
    replace_all(&text, "[ \\t]+$", "");
    g_autofree char *clean = g_strchomp(text), *marked = g_strdup(clean);
    replace_folder(&marked, block->material->root, "\\b", "");
    replace_folder(&marked, g_get_tmp_dir(), "/uir\\w*-", "");
    if (!g_str_equal(marked, clean)) {
        BLOCK_PROBLEM(block, "this block would show a path of this machine:\n%s", clean);
        return NULL;
    }
    return g_strconcat(clean, *clean ? "\n" : "", NULL);
}

// Finds the block right below the marker, and returns what it holds. One further down is the
// marker's only if it is empty, since it may be the author's own.
static char *locate(Block *block) {
    const Page *page = block->page;
    int at = block->marker + 1;
    while (at < page->count && page->lines[at][strspn(page->lines[at], " ")] == '\0') {
        at++;
    }
    bool has_fence = at < page->count && page->kinds[at] == LINE_OPENS_BLOCK &&
                     (at == block->marker + 1 || page->kinds[at + 1] == LINE_CLOSES_BLOCK);
    block->opening = block->next = has_fence ? at : block->marker + 1;
    block->indent = (int)strspn(page->lines[block->marker], " ");
    GString *old = g_string_new(NULL);
    if (has_fence) {
        for (at++; page->kinds[at] == LINE_IN_BLOCK; at++) {
            size_t indent = MIN(strspn(page->lines[at], " "), (size_t)block->indent);
            g_string_append_printf(old, "%s\n", page->lines[at] + indent);
        }
        block->next = at + 1;
    }
    return g_string_free(old, false);
}

static char *fence_language(const Block *block, const char *by_default) {
    if (block->opening < block->next) {
        const char *fence = block->page->lines[block->opening];
        return g_strdup(fence + strspn(fence, " `~"));
    }
    g_auto(GStrv) extension = markdown_matches("^\\S*\\.(\\w+)(?: |$)", block->argument);
    const char *own = !extension[0] ? "text" : g_str_equal(extension[0], "h") ? "c" : extension[0];
    return g_strdup(by_default ? by_default : own);
}

static void append_block(GString *out, const Block *block, const char *language, const char *text) {
    g_autoptr(GString) fence = g_string_new("```");
    while (strstr(text, fence->str)) {
        g_string_append_c(fence, '`');
    }
    g_string_append_printf(out, "%*s%s%s\n", block->indent, "", fence->str, language);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; line[0] && line[1]; line++) {
        g_string_append_printf(out, "%*s%s\n", **line ? block->indent : 0, "", *line);
    }
    g_string_append_printf(out, "%*s%s\n", block->indent, "", fence->str);
}

static void report_drift(const Block *block, const char *fresh) {
    size_t line = 0;
    for (size_t i = 0; fresh[i] && fresh[i] == block->old[i]; i++) {
        line = fresh[i] == '\n' ? i + 1 : line;
    }
    const char *shown = block->old + line, *real = fresh + line;
    BLOCK_PROBLEM(block,
                  "this block is out of date; run `uirlab course lessons %s`\n"
                  "it shows:  %.*s\nshould be: %.*s",
                  block->page->path, (int)strcspn(shown, "\n"), shown, (int)strcspn(real, "\n"),
                  real);
}

// Appends the block as it should be. Returns false, having appended nothing, if it stays as it is.
static bool refill(Block *block, const char *marker, GString *out) {
    for (size_t i = 0; i < G_N_ELEMENTS(fillers); i++) {
        if (!g_str_equal(marker, fillers[i].marker)) {
            continue;
        }
        char *text = fillers[i].fill(block);
        g_autofree char *fresh = text ? portable(block, text) : NULL;
        if (!fresh || g_str_equal(fresh, block->old)) {
            return false;
        }
        if (block->options.only_check) {
            report_drift(block, fresh);
            return false;
        }
        g_autofree char *language = fence_language(block, fillers[i].language);
        append_block(out, block, language, fresh);
        return true;
    }
    return BLOCK_PROBLEM(block, "a marker is file, run, sample or bug, not %s", marker);
}

void lessons_fill(Material *material, const char *path, FillOptions options) {
    g_autoptr(Page) page = page_read(material, path);
    g_autoptr(GString) out = g_string_new(NULL);
    bool is_changed = false;
    for (int i = 0; page && i < page->count; i++) {
        if (i + 1 < page->count || *page->lines[i]) {
            g_string_append_printf(out, "%s\n", page->lines[i]);
        }
        g_auto(GStrv) marker = page_marker(page, i);
        if (marker) {
            Block block = {material, options, page, .marker = i, .argument = marker[1]};
            g_autofree char *old = locate(&block);
            block.old = old;
            if (refill(&block, marker[0], out)) {
                is_changed = true;
                i = block.next - 1;
            }
        }
    }
    if (!is_changed) {
        return;
    }
    // Commands take a while, and what the author saved meanwhile must not be lost.
    g_autofree char *before = g_strjoinv("\n", page->lines), *now = material_read(material, path);
    if (now && g_str_equal(before, now)) {
        material_update(material, path, out->str, false, "lessons");
    } else {
        material_problem(material, path, 0, "it changed while its blocks were filled; run again");
    }
}
