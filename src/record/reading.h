/* What the parts of the reader share. */
#ifndef RDT_RECORD_READING_H
#define RDT_RECORD_READING_H

#include "record/digest.h"
#include "record/entries.h"
#include "record/overlap.h"
#include "record/reader.h"
#include "record/scopes.h"
#include "record/tally.h"

/* The source being read. */
struct rdt_reading_state {
	struct rdt_source *source; /* NULL between sources */
	struct rdt_heap *heap;
	struct rdt_entries *entries;
	struct rdt_digest digest;
	struct rdt_peeler peeler;
	struct rdt_tally tally;
	struct rdt_str
		hints; /* for the line being delivered; a NULL pointer if it was not skimmed */
	struct rdt_timeline *timeline; /* of the last line */
	bool in_trace;                 /* the last line with a prefix was a trace's */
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
	struct rdt_reading_state now;
};

/* Takes any line whose prefixes are peeled. */
void rdt_reader_take(struct rdt_reader *reader, const struct rdt_entry *entry,
                     struct rdt_prefix *prefix);
/* For a struct rdt_entry_sink. */
void rdt_reader_take_entry(void *self, const struct rdt_entry *whole);
/* Likewise. Returns how many lines it took; the first has this `number`. */
size_t rdt_reader_take_skimmed(void *self, const struct rdt_skimmed *lines, size_t count,
                               uint64_t number);

static inline void rdt_scope_move_clock(struct rdt_scope *scope, const struct rdt_clock *clock)
{
	scope->now_us = scope->logged_us = clock->now_us;
	scope->since_boot = clock->since_boot;
	scope->wall_offset_us = clock->offset_us;
	scope->wall_has_year = clock->wall.has_year;
}

#endif
