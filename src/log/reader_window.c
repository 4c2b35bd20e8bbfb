/*
 * Applies --since and --until. A line with no time is left out only if the lines on both sides of
 * it are, so after one that is left out it has to wait for the next.
 */
#include "log/format/program_stamp.h"
#include "log/reading.h"

/* The ranks of a job write their lines a little out of order. */
#define MAX_DISORDER_US RDT_MINUTE_US

/* `calendar` is for a date that lacks its year. */
static bool read_own_stamp(const struct rdt_reader *reader, const struct rdt_peeled_line *line,
                           struct rdt_calendar *calendar, struct rdt_moment *moment)
{
	moment->since_boot_us = RDT_UNKNOWN;
	if (!rdt_selection_date(&reader->options.selection) ||
	    !rdt_read_program_stamp(line->text, &moment->date))
		return false;
	rdt_calendar_complete(calendar, &moment->date);
	return true;
}

/* As far as the line shows it before it is placed, which could end the scope of those that wait. */
static bool foresee(const struct rdt_reader *reader, const struct rdt_peeled_line *line,
                    struct rdt_moment *moment)
{
	struct rdt_calendar calendar = reader->delivery.window.calendar;

	if (!rdt_prefix_is_timed(line->prefix))
		return read_own_stamp(reader, line, &calendar, moment);
	*moment = (struct rdt_moment){ line->prefix->kernel_us, line->prefix->wall };
	calendar = reader->tracker.host->calendar;
	if (moment->date.local_us != RDT_UNKNOWN)
		rdt_calendar_complete(&calendar, &moment->date);
	return true;
}

static bool steps_back(int64_t from_us, int64_t to_us, int64_t slack_us)
{
	return from_us != RDT_UNKNOWN && to_us != RDT_UNKNOWN && to_us < from_us - slack_us;
}

/* Where the lines lie that have no time, and stand between the last that had one and `next`. */
static enum rdt_side side_between(const struct rdt_reader *reader, const struct rdt_moment *next)
{
	const struct rdt_window *window = &reader->delivery.window;
	enum rdt_side side = rdt_side_of(&reader->options.selection, next);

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

static void take_waiting(void *self, struct rdt_peeled_line *line)
{
	rdt_reader_deliver(self, line);
}

static void release(struct rdt_reader *reader, enum rdt_side side)
{
	struct rdt_window *window = &reader->delivery.window;
	struct rdt_str hints = reader->delivery.hints;

	window->untimed_side = side;
	reader->delivery.hints.ptr = NULL;
	rdt_spool_drain(&window->waiting, take_waiting, reader);
	reader->delivery.hints = hints;
}

void rdt_window_flush(struct rdt_reader *reader)
{
	if (reader->delivery.window.waiting.count)
		release(reader, reader->delivery.window.side == RDT_SIDE_AFTER ? RDT_SIDE_AFTER
		                                                               : RDT_SIDE_UNKNOWN);
}

void rdt_window_take(struct rdt_reader *reader, struct rdt_peeled_line *line)
{
	struct rdt_window *window = &reader->delivery.window;
	struct rdt_moment moment;

	if (foresee(reader, line, &moment)) {
		if (window->waiting.count)
			release(reader, side_between(reader, &moment));
		rdt_reader_deliver(reader, line);
	} else if (window->side == RDT_SIDE_INSIDE) {
		window->untimed_side = RDT_SIDE_INSIDE;
		rdt_reader_deliver(reader, line);
	} else {
		rdt_spool_add(&window->waiting, line);
		if (window->waiting.held.len >= RDT_SPOOL_HELD_BYTES)
			rdt_window_flush(reader);
	}
}

enum rdt_side rdt_window_side(struct rdt_reader *reader, const struct rdt_peeled_line *line,
                              const struct rdt_timeline *timeline)
{
	struct rdt_window *window = &reader->delivery.window;
	const struct rdt_calendar *calendar = &timeline->host->calendar;
	struct rdt_tally *tally = &reader->delivery.tally;
	struct rdt_moment moment;

	if (rdt_prefix_is_timed(line->prefix))
		moment = rdt_moment_of(line->prefix, &timeline->clock);
	else if (read_own_stamp(reader, line, &window->calendar, &moment))
		calendar = &window->calendar;
	else
		return window->untimed_side;
	if (!tally->guessed_year && calendar->guessed && calendar->started &&
	    moment.date.local_us != RDT_UNKNOWN)
		tally->guessed_year = rdt_year_of(moment.date.local_us);
	window->last = moment;
	window->side = rdt_side_of(&reader->options.selection, &moment);
	tally->selection.has_clock |= window->side != RDT_SIDE_UNKNOWN;
	return window->side;
}
