/* Puts the lines of one boot on one clock, whichever times each of them has. */
#ifndef RDT_LOG_FORMAT_CLOCK_H
#define RDT_LOG_FORMAT_CLOCK_H

#include "log/format/prefix.h"

/* Stamps from different CPUs, and dates from different programs, arrive a little out of order. */
#define RDT_MAX_STEP_BACK_US (3 * RDT_SECOND_US)

/* Supplies the year that a host's dates lack. */
struct rdt_calendar {
	int32_t year; /* 0 while nothing has told it */
	int32_t years_passed;
	int64_t last_us; /* the last date without a year */
	int64_t full_us; /* the last date with one, if it came later; else 0 */
	int64_t near_us; /* while `guessed`: the date that `year` was taken from */
	bool started, leap_day_seen;
	bool guessed; /* neither the user nor a line has told the year */
	bool resumes; /* the next date is the first of another log, which may reach far back */
};

/* For logs that begin in `year`. If that is 0, they are taken to be near `near`, unless NULL. */
struct rdt_calendar rdt_calendar_from(int32_t year, const struct rdt_date *near);

/*
 * Gives the date a year. has_year stays false where nothing tells it, and the first such year
 * is then counted as 1970.
 */
void rdt_calendar_complete(struct rdt_calendar *calendar, struct rdt_date *date);

/* How long after `b` is `a`. Both have been completed, and zones count if both have one. */
int64_t rdt_date_gap_us(const struct rdt_date *a, const struct rdt_date *b);

/* Every time here is RDT_UNKNOWN until a line gives it. */
struct rdt_clock {
	int64_t now_us;           /* the latest time */
	int64_t line_us;          /* the time of the last line that had one */
	int64_t kernel_us;        /* the latest stamp on a line of the kernel's own */
	int64_t offset_us;        /* the wall time less ours */
	int64_t former_offset_us; /* before the wall clock last stepped back */
	int64_t minute_us;        /* the last heading of `dmesg -e` */
	struct rdt_date wall;     /* the last date */
	bool since_boot;          /* otherwise it counts from the first dated line */
	bool anchored;            /* a line has had both a stamp and a date */
};

void rdt_clock_init(struct rdt_clock *clock);
int64_t rdt_clock_read_dates(struct rdt_clock *clock, const struct rdt_prefix *prefix);

/* Returns the line's time, or RDT_UNKNOWN. Its date has been through the calendar. */
static inline int64_t rdt_clock_read(struct rdt_clock *clock, const struct rdt_prefix *prefix)
{
	int64_t time_us = prefix->kernel_us;

	if (time_us == RDT_UNKNOWN)
		return rdt_clock_read_dates(clock, prefix);
	clock->since_boot = true;
	clock->line_us = time_us;
	if (prefix->origin != RDT_ORIGIN_PROGRAM) {
		/* RDT_UNKNOWN is below every time. */
		if (time_us > clock->kernel_us)
			clock->kernel_us = time_us;
		/* Other lines may have run ahead, and the kernel knows best. */
		clock->now_us = clock->kernel_us;
	} else if (time_us > clock->now_us) {
		clock->now_us = time_us;
	}
	if (prefix->wall.local_us != RDT_UNKNOWN) {
		clock->wall = prefix->wall;
		clock->offset_us = rdt_date_utc_us(&prefix->wall) - time_us;
		clock->former_offset_us = RDT_UNKNOWN;
		clock->anchored = true;
	}
	return time_us;
}

#endif
