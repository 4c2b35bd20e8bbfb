/*
 * Rejoins the lines that unwrap.h left apart for want of a prefix or the usual width, where a rule
 * knows the whole. That takes a search for each pair, so only a text's first lines are tried: a
 * paste is short, and a long file was not wrapped.
 */
#ifndef RDT_LOG_PASTE_MEND_H
#define RDT_LOG_PASTE_MEND_H

#include "log/format/emitter.h"

#define RDT_MENDED_LINES 200
#define RDT_MAX_MENDED_PARTS 3

/* Set `emitter` and the heaps of the buffers, and leave the rest zero. */
struct rdt_mender {
	struct rdt_emitter *emitter;
	struct rdt_buf held; /* the waiting lines, end to end */
	struct rdt_buf whole;
	size_t lens[RDT_MAX_MENDED_PARTS], count;
	uint64_t first_line;
};

/* Whether two lines start with the same four bytes, as those of one rank or program do. */
static inline bool rdt_has_same_label(struct rdt_str before, struct rdt_str text)
{
	before = rdt_skip_margin(before);
	text = rdt_skip_margin(text);
	return before.len > 3 && text.len > 3 && rdt_begins(before.ptr, text.ptr);
}

/* Sends the entry, or keeps a copy until the next shows whether it goes on. */
void rdt_mender_take(struct rdt_mender *mender, const struct rdt_entry *entry);
void rdt_mender_flush(struct rdt_mender *mender);

static inline void rdt_mender_add(struct rdt_mender *mender, const struct rdt_entry *entry)
{
	if (entry->line > RDT_MENDED_LINES && !mender->count)
		rdt_emitter_send(mender->emitter, entry);
	else
		rdt_mender_take(mender, entry);
}

#endif
