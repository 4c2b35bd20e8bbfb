/* Reads the dates that log tools write. Nothing here depends on our own locale or zone. */
#ifndef RDT_LOG_FORMAT_DATES_H
#define RDT_LOG_FORMAT_DATES_H

#include "log/format/lines.h"
#include "util/value.h"

struct rdt_date {
	/*
	 * As written, since 1970; or since New Year in a leap year, if no year is written.
	 * RDT_UNKNOWN for a date whose month we cannot read.
	 */
	int64_t local_us;
	int32_t zone_s; /* east of UTC; 0 unless has_zone */
	bool has_year, has_zone;
};

/* Whether they differ in their time alone. */
static inline bool rdt_dates_alike(const struct rdt_date *a, const struct rdt_date *b)
{
	return a->zone_s == b->zone_s && a->has_year == b->has_year && a->has_zone == b->has_zone;
}

/* A date that names no zone is taken as UTC. */
static inline int64_t rdt_date_utc_us(const struct rdt_date *date)
{
	return date->local_us - date->zone_s * RDT_SECOND_US;
}

/* A date as it stands in a line. */
struct rdt_written_date {
	struct rdt_date date;
	struct rdt_str seconds; /* with their fraction; empty if there are none */
	size_t fraction_digits;
	bool comma;  /* before the fraction */
	bool spaced; /* an ISO date with a blank in place of its T */
	bool zulu;
};

/* "09:14", "09:14:07" or "09:14:07.104233", as a time on the first day. */
bool rdt_take_time_of_day(struct rdt_str *text, struct rdt_written_date *out);
/* "2026-03-03" */
bool rdt_take_iso_day(struct rdt_str *text, int64_t *midnight_us);
/* "2026-03-03T09:14:07.104233+01:00". The seconds, fraction and zone are optional. */
bool rdt_take_iso_date(struct rdt_str *text, struct rdt_written_date *out);
/* "Mar  3 09:14:07" with the month in any language, and perhaps a year before or after the time. */
bool rdt_take_syslog_date(struct rdt_str *text, struct rdt_written_date *out);
/* "Tue 2026-03-03 09:14:07 CET" */
bool rdt_take_full_date(struct rdt_str *text, struct rdt_written_date *out);
/* "1772525647.104233" */
#define RDT_EPOCH_DIGITS 10
bool rdt_take_epoch(struct rdt_str *text, struct rdt_written_date *out);
/* All of `text` as names, a day, a time and perhaps a year, in the order of any locale. */
bool rdt_read_local_date(struct rdt_str text, struct rdt_written_date *out);

/* Puts a time of day on that day, or makes it RDT_UNKNOWN. Year 0 stands for none. */
void rdt_date_set_day(struct rdt_date *date, uint32_t year, uint32_t month, uint32_t day);
int64_t rdt_new_year_us(int32_t year);
int32_t rdt_year_of(int64_t time_us);
/* Since New Year, as if in a leap year: as a date that has no year is kept. */
int64_t rdt_time_of_year(int64_t time_us);
bool rdt_is_leap_year(int32_t year);

#endif
