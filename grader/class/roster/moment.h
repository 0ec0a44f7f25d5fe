// Dates with a time of day, as people and programs write them.

#ifndef CLASS_ROSTER_MOMENT_H
#define CLASS_ROSTER_MOMENT_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool known;
    bool has_zone; // without one, it can be compared only with another that has none
    gint64 seconds;
} Moment;

// Reads "2027-02-03 23:59", "3.2.2027 23:59:30" or "Wed, Feb 3, 2027, 11:59 PM", and so on, with
// an offset or else in `zone`, which may be NULL. It refuses 3/2/2027, which has two meanings.
bool moment_parse(const char *text, GTimeZone *zone, Moment *moment, GError **error);

#endif
