// Fuzzes what `uirlab class` reads: the names of submissions, dates, rosters, times and policies.
#include "class/intake/sources.h"
#include "class/lateness.h"
#include "class/students.h"
#include "parsers.h"

#include <archive.h>
#include <archive_entry.h>

enum { MOST_NESTING = 6 };

static void require_one_line(const char *text) {
    require_safe(text);
    REQUIRE(!text || !strpbrk(text, "\n\t"));
}

static void require_inside(const char *path) {
    g_autofree char *framed = g_strconcat("/", path, "/", NULL);
    REQUIRE(g_utf8_validate(path, -1, NULL) && *path != '/');
    REQUIRE(!strstr(framed, "/../") && !strstr(framed, "/./"));
}

static GString *make_archive(Span lines, int depth);

// A line is a name, and perhaps a tab and some contents. An @ in front of the name makes it a link.
// Contents that start with + become an archive, with ; for its line ends and : for its tabs.
static void add_entry(struct archive *archive, Span line, int depth) {
    g_autofree char *name = g_strndup(line.start, line.length);
    size_t length = strcspn(name, "\t");
    size_t size = name[length] ? line.length - length - 1 : 0;
    name[length] = '\0';
    g_autoptr(GString) contents = g_string_new_len(line.start + line.length - size, (gssize)size);
    if (*contents->str == '+' && depth < MOST_NESTING) {
        g_autoptr(GString) inner = contents;
        g_strdelimit(g_strdelimit(inner->str, ";", '\n'), ":", '\t');
        contents = make_archive((Span){inner->str + 1, inner->len - 1}, depth + 1);
    }
    bool is_link = *name == '@';
    unsigned type = is_link ? AE_IFLNK : g_str_has_suffix(name, "/") ? AE_IFDIR : AE_IFREG;
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name + is_link);
    archive_entry_set_filetype(entry, type);
    archive_entry_set_symlink(entry, is_link ? "elsewhere" : NULL);
    archive_entry_set_size(entry, (la_int64_t)contents->len);
    if (archive_write_header(archive, entry) >= ARCHIVE_WARN) {
        archive_write_data(archive, contents->str, contents->len);
    }
    archive_entry_free(entry);
}

static la_ssize_t append_bytes(struct archive *archive, void *out, const void *bytes,
                               size_t count) {
    (void)archive;
    g_string_append_len(out, bytes, (gssize)count);
    return (la_ssize_t)count;
}

static GString *make_archive(Span lines, int depth) {
    GString *out = g_string_new(NULL);
    struct archive *archive = archive_write_new();
    archive_write_set_format_gnutar(archive);
    archive_write_set_bytes_per_block(archive, 0);
    REQUIRE(archive_write_open(archive, out, NULL, append_bytes, NULL) == ARCHIVE_OK);
    for (Span line; text_next_line(&lines, &line);) {
        add_entry(archive, line, depth);
    }
    archive_write_free(archive);
    return out;
}

static Download *open_download(Span lines) {
    g_autoptr(GString) archive = make_archive(lines, 0);
    g_autofree char *path = fuzz_write("download.tar", (Span){archive->str, archive->len});
    GError *error = NULL;
    Download *download = download_open(path, USUAL_QUOTA, NULL, &error);
    require_reason(download, &error);
    return download;
}

static void check_sources(const Handin *handin) {
    GError *error = NULL;
    g_autoptr(Sources) sources = sources_read(handin, USUAL_QUOTA, &error);
    if (require_reason(sources, &error)) {
        FOR_EACH_FILE(file, sources->files) {
            require_inside(file_path(file));
        }
    }
}

static void fuzz_names(Span input) {
    g_autoptr(Download) download = open_download(input);
    for (guint index = 0; download && index < download->handins->len; index++) {
        const Handin *handin = download->handins->pdata[index];
        REQUIRE(*handin->label && *handin->id);
        require_one_line(handin->label);
        require_one_line(handin->id);
        require_one_line(handin->name);
        require_one_line(handin->refusal);
        check_sources(handin);
    }
}

static void fuzz_path(Span input) {
    const char *fault = NULL;
    g_autofree char *path = unpack_clean_path(input.start, &fault);
    require_inside(path);
    g_autofree char *again = unpack_clean_path(path, &fault);
    REQUIRE(fault || g_str_equal(path, again));
}

// Callers have made the text valid. A moment that was read is read the same in ISO 8601.
static void fuzz_moment(Span input) {
    g_autofree char *text = text_safe_line(input.start);
    GError *error = NULL;
    Moment moment, again;
    if (require_reason(moment_parse(text, NULL, &moment, &error), &error)) {
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(moment.seconds);
        g_autofree char *plain = time ? g_date_time_format(time, "%0Y-%m-%dT%TZ") : NULL;
        REQUIRE(!plain || g_date_time_get_year(time) < 1000 ||
                (moment_parse(plain, NULL, &again, NULL) && again.seconds == moment.seconds));
    }
}

static Roster *open_roster(Span text) {
    g_autofree char *path = fuzz_write("roster.csv", text);
    GError *error = NULL;
    Roster *roster = roster_read(path, "Week 3", &error);
    require_reason(roster, &error);
    return roster;
}

// A sheet that is filled in must still list the same students.
static void fuzz_roster(Span input) {
    g_autoptr(Roster) roster = open_roster(input);
    for (guint index = 0; roster && index < roster->students->len; index++) {
        const Enrolled *student = roster->students->pdata[index];
        REQUIRE(*student->id && roster->hundredths >= 0);
        require_one_line(student->id);
        require_one_line(student->name);
        if (roster->layout != LAYOUT_PLAIN) {
            roster_fill(roster, student, 750 + (int)index);
        }
    }
    if (roster && roster->layout != LAYOUT_PLAIN) {
        g_autofree char *path = g_build_filename(fuzz_folder(), "filled.csv", NULL);
        REQUIRE(roster_write(roster, path, NULL));
        g_autoptr(Roster) filled = roster_read(path, "Week 3", NULL);
        REQUIRE(!filled || filled->layout != roster->layout ||
                filled->students->len == roster->students->len);
    }
}

// A policy names files, which must be ours.
static Policy *open_policy(Span text) {
    if (fuzz_count(text, "..") + fuzz_count(text, "\"/") + fuzz_count(text, "\\") > 0) {
        return NULL;
    }
    g_free(fuzz_write("hidden/week3/run/test.uir", text));
    g_autofree char *path = fuzz_write("policy.json", text);
    GError *error = NULL;
    Policy *policy = policy_read(path, &error);
    REQUIRE(policy || strstr(error->message, path));
    require_reason(policy, &error);
    return policy;
}

static void fuzz_policy(Span input) {
    g_free(fuzz_write("times.csv", input));
    g_autoptr(Policy) policy = open_policy(input);
    if (policy) {
        REQUIRE(policy->percent_a_day <= 100 && policy->flat_percent <= 100);
        REQUIRE(policy->quota.files > 0 && policy->hundredths >= 0);
        policy_weigh(policy, &(Week){0});
    }
}

// The parts are a policy, its times, a download and a roster.
static void fuzz_class(Span input) {
    Span policy = fuzz_take(&input);
    g_free(fuzz_write("times.csv", fuzz_take(&input)));
    ClassOptions options = {0};
    Class class = class_new(&options);
    class.policy = open_policy(policy);
    class.download = class.policy ? open_download(fuzz_take(&input)) : NULL;
    class.roster = class.download ? open_roster(input) : NULL;
    GError *error = NULL;
    bool is_read =
        class.download &&
        require_reason(students_gather(&class, &error) && lateness_prepare(&class, &error), &error);
    guint placed = 0;
    for (guint index = 0; is_read && index < class.students->len; index++) {
        Student *student = class.students->pdata[index];
        placed += student->entries->len;
        int penalty = student->entries->len == 1 ? lateness_judge(&class, student) : 0;
        REQUIRE(penalty >= NO_SCORE && penalty <= 100);
    }
    // No hand-in is lost, unless the policy sets it aside.
    REQUIRE(!is_read || class.policy->submissions || placed == class.download->handins->len);
    class_free(&class);
}

const Parser parsers[] = {
    {'n', fuzz_names},
    {'a', fuzz_path},
    {'d', fuzz_moment},
    {'r', fuzz_roster},
    {'p', fuzz_policy},
    {'c', fuzz_class},
    {0},
};
