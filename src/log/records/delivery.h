/* Places each peeled line in its host and boot, and sends its record if it is selected. */
#ifndef RDT_LOG_RECORDS_DELIVERY_H
#define RDT_LOG_RECORDS_DELIVERY_H

#include "log/boots/boots.h"
#include "log/records/window.h"

struct rdt_delivery {
	const struct rdt_reader_options *options;
	struct rdt_record_sink sink;
	struct rdt_notes *notes;
	bool selecting;
	struct rdt_boots boots;
	const struct rdt_boots *counted; /* in an earlier pass over the same lines, or NULL */
	struct rdt_buf message;          /* one that had to be rewritten */
	struct rdt_selection_tally selected;

	struct rdt_source *source; /* NULL between sources */
	struct rdt_tally tally;
	struct rdt_timeline *timeline; /* of the last line */
	struct rdt_window window;
};

/* It must be zeroed, and borrows `options`. */
void rdt_delivery_init(struct rdt_delivery *delivery, struct rdt_heap *heap,
                       const struct rdt_reader_options *options, struct rdt_record_sink sink,
                       struct rdt_notes *notes);
void rdt_delivery_begin(struct rdt_delivery *delivery, struct rdt_source *source,
                        struct rdt_str host);
/* The line may have to wait for the next that has a time: see window.h. */
void rdt_delivery_take(struct rdt_delivery *delivery, struct rdt_peeled_line *line);
/* Does nothing between sources. */
void rdt_delivery_end(struct rdt_delivery *delivery);

static inline void rdt_scope_move_clock(struct rdt_scope *scope, const struct rdt_clock *clock)
{
	scope->now_us = scope->logged_us = clock->now_us;
	scope->since_boot = clock->since_boot;
	scope->wall_offset_us = clock->offset_us;
	scope->wall_has_year = clock->wall.has_year;
}

#endif
