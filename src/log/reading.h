/* What the parts of the reader share. */
#ifndef RDT_LOG_READING_H
#define RDT_LOG_READING_H

#include "log/format/entries.h"
#include "log/overlap.h"
#include "log/reader.h"
#include "log/replay.h"
#include "log/scopes.h"
#include "log/source/digest.h"
#include "log/tally.h"

/* The source being read. */
struct rdt_reading_state {
	struct rdt_source *source; /* NULL between sources */
	struct rdt_heap *heap;
	struct rdt_entries *entries;
	struct rdt_digest digest;
	struct rdt_peeler peeler;
	bool boot_announced; /* for the next line */
	bool was_duplicate;  /* the last line */
};

/* Of --since and --until. */
struct rdt_window {
	struct rdt_moment last;       /* of the last line that had a time */
	enum rdt_side side;           /* of that line */
	enum rdt_side untimed_side;   /* of the lines without one that are being delivered */
	struct rdt_spool waiting;     /* lines whose side the next time will tell */
	struct rdt_calendar calendar; /* for the stamps of programs */
};

/* The source whose records are being sent: the one being read, unless there is a replay. */
struct rdt_delivery {
	struct rdt_source *source; /* NULL between sources */
	struct rdt_tally tally;
	struct rdt_str hints;          /* for this line; a NULL pointer if it was not skimmed */
	struct rdt_timeline *timeline; /* of the last line */
	struct rdt_window window;
};

struct rdt_reader {
	struct rdt_heap *heap;
	struct rdt_reader_options options;
	bool selecting;
	struct rdt_record_sink sink;
	struct rdt_notes *notes;
	struct rdt_sources sources;
	struct rdt_tracker tracker;
	struct rdt_buf message; /* one that had to be rewritten */
	struct rdt_selection_tally selected;
	struct rdt_overlap overlap;
	struct rdt_skimmer *skimmer; /* NULL if there is to be no reading ahead */
	struct rdt_lookup lookup;
	struct rdt_replay *replay; /* NULL while lines are delivered as they come */
	struct rdt_reading_state now;
	struct rdt_delivery delivery;
};

/* Takes any line whose prefixes are peeled. */
void rdt_reader_take(struct rdt_reader *reader, const struct rdt_entry *entry,
                     struct rdt_prefix *prefix);
/* For a struct rdt_entry_sink. */
void rdt_reader_take_entry(void *self, const struct rdt_entry *whole);
/* Likewise. Returns how many lines it took; the first has this `number`. */
size_t rdt_reader_take_skimmed(void *self, const struct rdt_skimmed *lines, size_t count,
                               uint64_t number);

/* reader_records.c */
void rdt_reader_begin_delivery(struct rdt_reader *reader, struct rdt_source *source,
                               struct rdt_str host);
void rdt_reader_deliver(struct rdt_reader *reader, struct rdt_peeled_line *line);
/* Does nothing between sources. */
void rdt_reader_end_delivery(struct rdt_reader *reader);

/* reader_window.c. It delivers the line, now or later but in order. */
void rdt_window_take(struct rdt_reader *reader, struct rdt_peeled_line *line);
void rdt_window_flush(struct rdt_reader *reader);
/* Of the line being delivered, once it is placed. */
enum rdt_side rdt_window_side(struct rdt_reader *reader, const struct rdt_peeled_line *line,
                              const struct rdt_timeline *timeline);

static inline void rdt_reader_select(struct rdt_reader *reader, struct rdt_peeled_line *line)
{
	if (rdt_selects_times(&reader->options.selection))
		rdt_window_take(reader, line);
	else
		rdt_reader_deliver(reader, line);
}

static inline void rdt_scope_move_clock(struct rdt_scope *scope, const struct rdt_clock *clock)
{
	scope->now_us = scope->logged_us = clock->now_us;
	scope->since_boot = clock->since_boot;
	scope->wall_offset_us = clock->offset_us;
	scope->wall_has_year = clock->wall.has_year;
}

#endif
