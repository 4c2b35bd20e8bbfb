/*
 * Nearly every line of a big log begins as the one before it did: with the same prefixes but for
 * the seconds of their times, or with none. Such a line is skimmed here, without being peeled.
 * Anything in doubt is left to the peeler.
 */
#ifndef RDT_LOG_FAST_ALIKE_H
#define RDT_LOG_FAST_ALIKE_H

#include "log/fast/zeroed_table.h"
#include "log/format/framing.h"

/* In order, the lines of a piece that are not steady or may have candidates. */
struct rdt_lines_to_hint {
	size_t count;
	struct rdt_line_to_hint {
		struct rdt_skimmed *line;
		const struct rdt_zeroed_entry *entry;
	} at[RDT_MAX_PIECE_LINES];
};

/* Where the lines are. They begin before `limit`, in a text that goes on to `end`. */
struct rdt_alike_text {
	const char *limit, *end;
	const struct rdt_framing_starts *forms;
	struct rdt_zeroed_table *table;
	struct rdt_lines_to_hint *to_hint;
};

/*
 * Fills in up to `room` lines that follow lines[-1] and are like it, and returns how many. `prefix`
 * is what the peeler found in that line.
 */
typedef size_t rdt_skim_alike_fn(const struct rdt_prefix *prefix, struct rdt_skimmed *lines,
                                 size_t room, const struct rdt_alike_text *text);

/* The quickest for this CPU, or without `vectors` the portable one. */
rdt_skim_alike_fn *rdt_choose_alike(bool vectors);

#endif
