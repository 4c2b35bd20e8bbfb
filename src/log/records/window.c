#include "log/records/window.h"

#include "log/format/program_stamp.h"

/* The ranks of a job write their lines a little out of order. */
#define MAX_DISORDER_US RDT_MINUTE_US

/* `calendar` is for a date that lacks its year. */
static bool read_own_stamp(const struct rdt_window *window, const struct rdt_peeled_line *line,
                           struct rdt_calendar *calendar, struct rdt_moment *moment)
{
	moment->since_boot_us = RDT_UNKNOWN;
	if (!rdt_selection_date(window->selection) ||
	    !rdt_read_program_stamp(line->text, &moment->date))
		return false;
	rdt_calendar_complete(calendar, &moment->date);
	return true;
}

/* Placing a line may end the scope of those that wait, so its time is needed before that. */
static bool time_before_placing(const struct rdt_window *window, const struct rdt_peeled_line *line,
                                const struct rdt_calendar *host_calendar, struct rdt_moment *moment)
{
	struct rdt_calendar calendar = window->calendar;

	if (!rdt_prefix_is_timed(line->prefix))
		return read_own_stamp(window, line, &calendar, moment);
	*moment = (struct rdt_moment){ line->prefix->kernel_us, line->prefix->wall };
	calendar = *host_calendar;
	if (moment->date.local_us != RDT_UNKNOWN)
		rdt_calendar_complete(&calendar, &moment->date);
	return true;
}

static bool steps_back(int64_t from_us, int64_t to_us, int64_t slack_us)
{
	return from_us != RDT_UNKNOWN && to_us != RDT_UNKNOWN && to_us < from_us - slack_us;
}

/* Where the lines lie that have no time, and stand between the last that had one and `next`. */
static enum rdt_side side_between(const struct rdt_window *window, const struct rdt_moment *next)
{
	enum rdt_side side = rdt_side_of(window->selection, next);

	if (side == RDT_SIDE_AFTER)
		return window->side == RDT_SIDE_AFTER ? side : RDT_SIDE_UNKNOWN;
	if (side != RDT_SIDE_BEFORE)
		return RDT_SIDE_UNKNOWN;
	/* Another boot or another job begins, and the one before may have gone on for long. */
	if (window->side &&
	    (steps_back(window->last.since_boot_us, next->since_boot_us, RDT_MAX_STEP_BACK_US) ||
	     steps_back(window->last.date.local_us, next->date.local_us, MAX_DISORDER_US)))
		return window->side == RDT_SIDE_AFTER ? RDT_SIDE_AFTER : RDT_SIDE_UNKNOWN;
	return side;
}

static void release(struct rdt_window *window, enum rdt_side side)
{
	window->untimed_side = side;
	rdt_spool_drain(&window->waiting, window->deliver, window->self);
}

void rdt_window_flush(struct rdt_window *window)
{
	if (window->waiting.count)
		release(window, window->side == RDT_SIDE_AFTER ? RDT_SIDE_AFTER : RDT_SIDE_UNKNOWN);
}

void rdt_window_take(struct rdt_window *window, struct rdt_peeled_line *line,
                     const struct rdt_calendar *calendar)
{
	struct rdt_moment moment;

	if (time_before_placing(window, line, calendar, &moment)) {
		if (window->waiting.count)
			release(window, side_between(window, &moment));
		window->deliver(window->self, line);
	} else if (window->side == RDT_SIDE_INSIDE) {
		window->untimed_side = RDT_SIDE_INSIDE;
		window->deliver(window->self, line);
	} else {
		rdt_spool_add(&window->waiting, line);
		if (window->waiting.held.len >= RDT_SPOOL_HELD_BYTES)
			rdt_window_flush(window);
	}
}

enum rdt_side rdt_window_side(struct rdt_window *window, const struct rdt_peeled_line *line,
                              const struct rdt_timeline *timeline, struct rdt_tally *tally)
{
	const struct rdt_calendar *calendar = &timeline->host->calendar;
	struct rdt_moment moment;

	if (rdt_prefix_is_timed(line->prefix))
		moment = rdt_moment_of(line->prefix, &timeline->clock);
	else if (read_own_stamp(window, line, &window->calendar, &moment))
		calendar = &window->calendar;
	else
		return window->untimed_side;
	if (!tally->guessed_year && calendar->guessed && calendar->started &&
	    moment.date.local_us != RDT_UNKNOWN)
		tally->guessed_year = rdt_year_of(moment.date.local_us);
	window->last = moment;
	window->side = rdt_side_of(window->selection, &moment);
	tally->selection.has_clock |= window->side != RDT_SIDE_UNKNOWN;
	return window->side;
}
