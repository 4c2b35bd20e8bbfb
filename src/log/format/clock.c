#include "log/format/clock.h"

#include <stdlib.h>

#define LEAP_DAY_US (59 * RDT_DAY_US)
#define HALF_YEAR_US (183 * RDT_DAY_US)
#define NEARLY_A_YEAR_US (360 * RDT_DAY_US)
#define YEAR_US (366 * RDT_DAY_US)
/* How long before the end of one log another of its host may begin. */
#define MAX_REACH_US (300 * RDT_DAY_US)
/* A log and a date that are this close across New Year are not a year apart. */
#define NEAR_US (45 * RDT_DAY_US)
/* These keep every sum of times far from overflow, whatever a log says. */
#define MAX_YEARS_PASSED 1000
#define MAX_TIME_US (INT64_C(1) << 59)

struct rdt_calendar rdt_calendar_from(int32_t year, const struct rdt_date *near)
{
	if (year || !near)
		return (struct rdt_calendar){ .year = year };
	return (struct rdt_calendar){ .year = rdt_year_of(near->local_us),
		                      .near_us = near->local_us,
		                      .guessed = true };
}

/* The years to add to a time of year that is `gap_us` after the end of another log. */
static int32_t years_between_logs(int64_t gap_us)
{
	return (gap_us < -MAX_REACH_US) - (gap_us > HALF_YEAR_US);
}

int64_t rdt_date_gap_us(const struct rdt_date *a, const struct rdt_date *b)
{
	int64_t zones_us = a->has_zone && b->has_zone ? (a->zone_s - b->zone_s) * RDT_SECOND_US : 0;

	if (a->has_year == b->has_year)
		return a->local_us - b->local_us - zones_us;
	int64_t gap_us = rdt_time_of_year(a->local_us) - rdt_time_of_year(b->local_us);

	return gap_us + years_between_logs(gap_us) * YEAR_US - zones_us;
}

static void count_years(struct rdt_calendar *calendar, int64_t time_us)
{
	if (calendar->full_us) {
		calendar->year = rdt_year_of(calendar->full_us);
		calendar->years_passed = 0;
		calendar->last_us = calendar->full_us - rdt_new_year_us(calendar->year);
		calendar->full_us = 0;
		calendar->started = true;
		calendar->guessed = false;
	}
	if (!calendar->started && calendar->guessed) {
		int64_t gap_us = time_us - rdt_time_of_year(calendar->near_us);

		calendar->year += (gap_us < NEAR_US - YEAR_US) - (gap_us > YEAR_US - NEAR_US);
	} else if (calendar->started && calendar->resumes) {
		if (abs(calendar->years_passed) < MAX_YEARS_PASSED)
			calendar->years_passed += years_between_logs(time_us - calendar->last_us);
	} else if (calendar->started && time_us < calendar->last_us - HALF_YEAR_US &&
	           calendar->years_passed < MAX_YEARS_PASSED) {
		calendar->years_passed++;
		calendar->leap_day_seen = false;
	} else if (calendar->years_passed > 0 && time_us > calendar->last_us + NEARLY_A_YEAR_US) {
		calendar->years_passed--; /* a straggler from New Year's Eve */
	}
	calendar->started = true;
	calendar->resumes = false;
	calendar->last_us = time_us;
}

void rdt_calendar_complete(struct rdt_calendar *calendar, struct rdt_date *date)
{
	int64_t time_us = date->local_us;

	if (date->has_year) {
		calendar->full_us = time_us;
		calendar->resumes = false;
		return;
	}
	count_years(calendar, time_us);

	int32_t year = (calendar->year ? calendar->year : 1970) + calendar->years_passed;

	if (time_us >= LEAP_DAY_US + RDT_DAY_US) {
		if (!calendar->leap_day_seen && !(calendar->year && rdt_is_leap_year(year)))
			time_us -= RDT_DAY_US;
	} else if (time_us >= LEAP_DAY_US) {
		calendar->leap_day_seen = true;
	}
	date->local_us = rdt_new_year_us(year) + time_us;
	date->has_year = calendar->year != 0;
}

void rdt_clock_init(struct rdt_clock *clock)
{
	*clock = (struct rdt_clock){
		.now_us = RDT_UNKNOWN,
		.line_us = RDT_UNKNOWN,
		.kernel_us = RDT_UNKNOWN,
		.offset_us = RDT_UNKNOWN,
		.former_offset_us = RDT_UNKNOWN,
		.minute_us = RDT_UNKNOWN,
		.wall.local_us = RDT_UNKNOWN,
	};
}

static int64_t or_zero(int64_t time_us)
{
	return time_us == RDT_UNKNOWN ? 0 : time_us;
}

/* Ours never follows the wall clock back: NTP, or the end of summer time, moves the offset. */
static int64_t read_wall(struct rdt_clock *clock, int64_t wall_us)
{
	int64_t now_us = or_zero(clock->now_us), earliest_us = now_us - RDT_MAX_STEP_BACK_US;

	/* The step back was only a line that was delivered late. */
	if (clock->former_offset_us != RDT_UNKNOWN &&
	    wall_us - clock->former_offset_us >= earliest_us) {
		clock->offset_us = clock->former_offset_us;
		clock->former_offset_us = RDT_UNKNOWN;
	}
	if (clock->offset_us == RDT_UNKNOWN || wall_us - clock->offset_us < earliest_us) {
		if (clock->former_offset_us == RDT_UNKNOWN)
			clock->former_offset_us = clock->offset_us;
		clock->offset_us = wall_us - now_us;
	}
	return wall_us > clock->offset_us ? wall_us - clock->offset_us : 0;
}

/*
 * `dmesg -e` hides the step to the first line of each minute. The shortest step that fits is
 * taken, so that no timeout is seen that did not happen.
 */
static int64_t read_minute(struct rdt_clock *clock, int64_t minute_us)
{
	int64_t time_us = or_zero(clock->line_us);

	if (clock->minute_us != RDT_UNKNOWN && minute_us > clock->minute_us + RDT_MINUTE_US)
		time_us += minute_us - clock->minute_us - RDT_MINUTE_US;
	clock->minute_us = minute_us;
	clock->offset_us = minute_us - time_us;
	return time_us;
}

int64_t rdt_clock_read_dates(struct rdt_clock *clock, const struct rdt_prefix *prefix)
{
	int64_t time_us;

	if (prefix->wall.local_us != RDT_UNKNOWN) {
		int64_t wall_us = rdt_date_utc_us(&prefix->wall);

		clock->wall = prefix->wall;
		time_us = prefix->minute_only ? read_minute(clock, wall_us)
		                              : read_wall(clock, wall_us);
	} else if (prefix->delta_us != RDT_UNKNOWN) {
		time_us = or_zero(clock->line_us) + prefix->delta_us;
	} else {
		return RDT_UNKNOWN;
	}
	time_us = time_us < 0 ? 0 : RDT_MIN(time_us, MAX_TIME_US);
	clock->line_us = time_us;
	if (time_us > clock->now_us)
		clock->now_us = time_us;
	return time_us;
}
