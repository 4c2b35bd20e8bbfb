#include "output/screen/scrollback.h"

/* Both rings are written in order, so the oldest line is always the one in the way. */
struct rdt_kept_slot {
	uint64_t line;
	int64_t time_us;
	struct rdt_kept_times times;
	const struct rdt_scope *scope;
	uint64_t offset; /* in all the text so far; modulo the ring's size, in the ring */
	uint32_t source;
	uint32_t len : 31, bare : 1;
};

static struct rdt_kept_slot *slot_at(const struct rdt_scrollback *kept, uint64_t index)
{
	return &kept->slots[index % RDT_SCROLLBACK_LINES];
}

void rdt_scrollback_add(struct rdt_scrollback *kept, const struct rdt_record *record,
                        struct rdt_kept_times times)
{
	const struct rdt_line *line = &record->line;
	size_t len = RDT_MIN(line->text.len, RDT_SCROLLBACK_BYTES / 64);
	size_t room = RDT_SCROLLBACK_BYTES - kept->used % RDT_SCROLLBACK_BYTES;

	if (!kept->slots) {
		kept->text = rdt_realloc(kept->heap, NULL, RDT_SCROLLBACK_BYTES);
		kept->slots = rdt_realloc(kept->heap, NULL,
		                          RDT_SCROLLBACK_LINES * sizeof(struct rdt_kept_slot));
	}
	/* A syslog line that holds several messages comes once for each. */
	if (kept->end && slot_at(kept, kept->end - 1)->line == line->at.line &&
	    slot_at(kept, kept->end - 1)->source == line->at.source &&
	    rdt_str_equal(rdt_scrollback_line(kept, kept->end - 1).text, line->text))
		return;
	if (len > room)
		kept->used += room;
	while (kept->first < kept->end &&
	       (kept->end - kept->first == RDT_SCROLLBACK_LINES ||
	        kept->used + len - slot_at(kept, kept->first)->offset > RDT_SCROLLBACK_BYTES))
		kept->first++;
	if (len)
		memcpy(kept->text + kept->used % RDT_SCROLLBACK_BYTES, line->text.ptr, len);
	*slot_at(kept, kept->end++) = (struct rdt_kept_slot){
		.line = line->at.line,
		.time_us = line->at.time_us,
		.times = times,
		.scope = record->scope,
		.offset = kept->used,
		.source = line->at.source,
		.len = len & INT32_MAX,
		.bare = record->enveloped && record->message.len == line->text.len,
	};
	kept->used += len;
}

struct rdt_kept_line rdt_scrollback_line(const struct rdt_scrollback *kept, uint64_t index)
{
	const struct rdt_kept_slot *slot = slot_at(kept, index);

	return (struct rdt_kept_line){
		.source = slot->source,
		.line = slot->line,
		.time_us = slot->time_us,
		.text = { kept->text + slot->offset % RDT_SCROLLBACK_BYTES, slot->len },
		.bare = slot->bare,
		.scope = slot->scope,
		.times = slot->times,
	};
}

/* No binary search: records sent over UDP are reordered, so line numbers need not rise. */
bool rdt_scrollback_find(const struct rdt_scrollback *kept, uint32_t source, uint64_t line,
                         uint64_t *index)
{
	for (*index = kept->first; *index < kept->end; ++*index)
		if (slot_at(kept, *index)->line == line && slot_at(kept, *index)->source == source)
			return true;
	return false;
}
