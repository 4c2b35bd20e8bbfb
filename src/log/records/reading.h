/*
 * In: the entries of each source, or its skimmed lines.
 * Out: the records that are selected, and notes on what was lost or left out.
 * Uses: log/boots, log/overlap, log/format, log/paste, log/fast, core, util.
 */
#ifndef RDT_LOG_RECORDS_READING_H
#define RDT_LOG_RECORDS_READING_H

#include "log/format/entries.h"
#include "log/overlap/overlap.h"
#include "log/records/digest.h"
#include "log/records/replay.h"

/* The source being read. */
struct rdt_reading_state {
	struct rdt_source *source; /* NULL between sources */
	struct rdt_heap *heap;
	struct rdt_entries *entries;
	struct rdt_digest digest;
	struct rdt_peeler peeler;
	struct rdt_str with_lead; /* the next line's message, if a lead was taken off it */
	bool boot_announced;      /* for the next line */
	bool was_duplicate;       /* the last line */
};

struct rdt_reader {
	struct rdt_heap *heap;
	struct rdt_reader_options options;
	struct rdt_notes *notes;
	struct rdt_sources sources;
	struct rdt_overlap overlap;
	struct rdt_reader_aids aids;
	struct rdt_replay *replay; /* NULL while lines are delivered as they come */
	struct rdt_reading_state now;
	struct rdt_delivery delivery;
};

/* Takes any line whose prefixes are peeled. `hints` has a NULL pointer unless they are known. */
void rdt_reader_take(struct rdt_reader *reader, const struct rdt_entry *entry,
                     struct rdt_prefix *prefix, struct rdt_str hints);
/* Takes off a lead that hides a known message. Returns the hints for what is left. */
struct rdt_str rdt_reader_drop_lead(const struct rdt_reader *reader, struct rdt_str *message,
                                    struct rdt_str hints);
/* For a struct rdt_entry_sink. */
void rdt_reader_take_entry(void *self, const struct rdt_entry *whole);
/* Likewise. The first line has this `number`. */
void rdt_reader_take_skimmed(void *self, const struct rdt_skimmed *lines, size_t count,
                             uint64_t number);

#endif
