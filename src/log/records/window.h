/*
 * Applies --since and --until. A line with no time is left out only if the lines on both sides of
 * it are, so after one that is left out it has to wait for the next.
 */
#ifndef RDT_LOG_RECORDS_WINDOW_H
#define RDT_LOG_RECORDS_WINDOW_H

#include "log/records/spool.h"
#include "log/records/tally.h"

/* Set the first three, `waiting.held.heap` and `calendar`, and leave the rest zero. */
struct rdt_window {
	const struct rdt_selection *selection;
	void (*deliver)(void *self, struct rdt_peeled_line *line);
	void *self;
	struct rdt_spool waiting;     /* lines whose side the next time will tell */
	struct rdt_calendar calendar; /* for the stamps of programs */
	struct rdt_moment last;       /* of the last line that had a time */
	enum rdt_side side;           /* of that line */
	enum rdt_side untimed_side;   /* of the lines without one that are being delivered */
};

/* Delivers the line, now or later but in order. `calendar` is that of the last line's host. */
void rdt_window_take(struct rdt_window *window, struct rdt_peeled_line *line,
                     const struct rdt_calendar *calendar);
void rdt_window_flush(struct rdt_window *window);
/* Of the line being delivered, once it is placed. */
enum rdt_side rdt_window_side(struct rdt_window *window, const struct rdt_peeled_line *line,
                              const struct rdt_timeline *timeline, struct rdt_tally *tally);

#endif
