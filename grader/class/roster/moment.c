// One pattern takes a moment apart, and GDateTime checks the parts.

#include "class/roster/moment.h"

#include "class/pattern.h"
#include "support/files.h"

enum { MONTHS = 12 };

static const char pattern[] =
    "(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?"
    "(?:(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)"
    "|(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?(?<year>\\d{4})"
    "|(?<day>\\d\\d?)[ -](?<name>[a-z]{3})[a-z]*[ -](?<year>\\d{4})"
    "|(?<name>[a-z]{3})[a-z]*\\.? (?<day>\\d\\d?),? (?<year>\\d{4})"
    "|(?<month>\\d\\d?)(?<either>[-/])(?<day>\\d\\d?)[-/](?<year>\\d{4}))"
    "(?:T|,?\\s+|\\s+at\\s+)(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,]\\d+)?)?"
    "\\s*+(?:(?<half>[ap])\\.?m\\.?)?\\s*"
    "(?:(?<utc>Z|UTC|GMT)?(?<offset>[-+]\\d\\d(?::?\\d\\d)?)?)$";

static int number(const GMatchInfo *match, const char *name) {
    g_autofree char *text = pattern_part(match, name);
    return (int)g_ascii_strtoll(text, NULL, 10);
}

static int month_of(const GMatchInfo *match) {
    static const char *const names[MONTHS] = {"jan", "feb", "mar", "apr", "may", "jun",
                                              "jul", "aug", "sep", "oct", "nov", "dec"};
    g_autofree char *name = pattern_part(match, "name");
    for (int index = 0; index < MONTHS; index++) {
        if (g_ascii_strcasecmp(name, names[index]) == 0) {
            return index + 1;
        }
    }
    return number(match, "month");
}

static int hour_of(const GMatchInfo *match) {
    g_autofree char *half = pattern_part(match, "half");
    int hour = number(match, "hour");
    return *half ? hour % 12 + (g_ascii_tolower(*half) == 'p' ? 12 : 0) : hour;
}

static GTimeZone *zone_of(const GMatchInfo *match, GTimeZone *usual) {
    g_autofree char *offset = pattern_part(match, "offset");
    if (*offset) {
        return g_time_zone_new_identifier(offset);
    }
    return usual && !pattern_has_part(match, "utc") ? g_time_zone_ref(usual)
                                                    : g_time_zone_new_utc();
}

bool moment_parse(const char *text, GTimeZone *zone, Moment *moment, GError **error) {
    if (pattern_fits("^[0-9]{10}$", text)) { // as `git log --format=%ct` prints
        *moment = (Moment){true, true, g_ascii_strtoll(text, NULL, 10)};
        return true;
    }
    g_autoptr(GMatchInfo) match = pattern_match(pattern, text);
    if (!match) {
        return error_set(error, "'%s' is not a date with a time, such as 2027-02-03 23:59", text);
    }
    int month = month_of(match), day = number(match, "day");
    if (pattern_has_part(match, "either") && month != day && MAX(month, day) <= MONTHS) {
        return error_set(error,
                         "in '%s', either number may be the month; write the year first, "
                         "as in 2027-02-03 23:59",
                         text);
    }
    bool swapped = pattern_has_part(match, "either") && month > MONTHS;
    g_autoptr(GTimeZone) own = zone_of(match, zone);
    g_autoptr(GDateTime) time =
        own ? g_date_time_new(own, number(match, "year"), swapped ? day : month,
                              swapped ? month : day, hour_of(match), number(match, "minute"),
                              number(match, "second"))
            : NULL;
    if (!time) {
        return error_set(error, "there is no such moment as '%s'", text);
    }
    *moment =
        (Moment){true, zone || pattern_has_part(match, "utc") || pattern_has_part(match, "offset"),
                 g_date_time_to_unix(time)};
    return true;
}
