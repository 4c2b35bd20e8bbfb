/*
 * In: the peeled lines of the logs of one machine, log after log.
 * Out: which of them an earlier log held.
 * Uses: log/format, core, util.
 *
 * Counts once what several logs of one machine hold, such as dmesg and the journal. A message is
 * passed over as often as an earlier log had it at that time, and no more, so true repeats stay.
 */
#ifndef RDT_LOG_OVERLAP_OVERLAP_H
#define RDT_LOG_OVERLAP_OVERLAP_H

#include "core/meaning.h"
#include "core/notes.h"
#include "log/overlap/copies.h"

/* What to add to this log's times to get an earlier log's, as lines with one text show it. */
struct rdt_alignment {
	bool trusted;
	int64_t offset_us;
	int64_t candidate_us; /* another, on which the last `run` such lines agree */
	uint32_t run;
	bool run_is_known; /* a rule knows one of them */
};

/* What has been learnt about the log being read. */
struct rdt_overlap_log {
	struct rdt_alignment dates, stamps;
	bool shares_dates; /* a line has been found again by its date */
	int64_t shift_us;  /* from that line's date, as written, to the earlier log's */
	bool past_end;     /* it has had the last kernel message of the earlier logs */
};

/* Set `copies.heap` and perhaps `lookup`, and leave the rest zero. */
struct rdt_overlap {
	struct rdt_copies copies;
	struct rdt_lookup lookup;
	uint32_t log;  /* from 1; 0 while only one log is read, and nothing need be asked */
	uint32_t logs; /* of every machine so far */
	struct rdt_overlap_log now;
	size_t newest; /* one more than the index of the latest copy that is the kernel's */
	size_t end;    /* the same for the earlier logs, or 0 if none is known to end last */
	int32_t zones_s[4];
	size_t zone_count;
	bool full;
	uint64_t shared_lines;
};

/* What follows, its rotations included, is another log of the same machine. */
void rdt_overlap_next_log(struct rdt_overlap *overlap);
/* Whether an earlier log had this line. */
bool rdt_overlap_seen(struct rdt_overlap *overlap, const struct rdt_prefix *line);
/* For a line such as "message repeated 5 times": how many of those no earlier log had. */
uint32_t rdt_overlap_new_repeats(struct rdt_overlap *overlap, const struct rdt_prefix *line,
                                 uint32_t count);
/* Notes what was passed over, and forgets the machine. */
void rdt_overlap_end(struct rdt_overlap *overlap, struct rdt_notes *notes);

#endif
